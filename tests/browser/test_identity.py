"""The name, the one menu, the penguin, the offer of saved points, and a lesson's progress."""

import pytest
from playwright.sync_api import expect

from svmviz.scene.identity import NAME
from tests.browser.harness import Board

LIGHT, DARK = "rgb(255, 255, 255)", "rgb(14, 17, 23)"
# From the bill's base, which is at 0, to its tip; and its height. In the drawing's millimetres.
BILL_SIZE = "(bill) => { const { x, width, height } = bill.getBBox(); return [x + width, height] }"


def assert_paper(board, colour):
    for part in (".stApp", ".pinned"):
        expect(board.page.locator(part)).to_have_css("background-color", colour)


def test_the_bill_is_to_scale_and_a_solved_step_shows(board):
    page, handle = board.open().page, board.element.locator("[data-handle]")
    bird = page.get_by_test_id("penguin")
    for by in [(-500, -150), (300, 330)]:
        board.drag(board.centre_of(handle), by)
        length, depth = board.scene()["handles"]["new_point"]
        assert bird.locator(".bill").evaluate(BILL_SIZE) == pytest.approx([length, depth], abs=0.01)
        expect(bird.get_by_role("img")).to_contain_text(f"depth {depth:.1f} mm")

    board.press("Start the first course")
    progress, onward = page.get_by_role("progressbar"), page.locator(".next.primary")
    expect(bird).to_contain_text("length 53.0 mm")
    expect(progress).to_have_attribute("aria-valuenow", "0")
    expect(onward).to_have_count(0)
    board.drag(board.centre_of(handle), (-300, -150))
    expect(bird).not_to_contain_text("length 53.0 mm")
    expect(progress).to_have_attribute("aria-valuenow", "1")
    expect(onward).to_have_count(1)


def test_a_new_visit_offers_the_saved_points_and_they_have_no_bird(board):
    expect(board.open().page.get_by_role("button", name="Open my points")).to_be_hidden()
    board.go_to("hulls").page.mouse.click(*board.spot(0.1, 0.1))
    own = board.settle().scene()["data"]["points"]
    later = Board(board.page.context.new_page(), board.url).open()
    expect(later.page.get_by_test_id("penguin")).to_be_visible()
    assert later.press("Open my points").scene()["data"]["points"] == own
    expect(later.page.get_by_test_id("penguin")).to_be_hidden()
    expect(later.page.get_by_role("button", name="Open my points")).to_be_hidden()


def test_the_one_menu_takes_over_the_theme_from_streamlits_own(new_board, streamlit):
    board = new_board(streamlit.url)
    page = board.page
    page.add_init_script("""localStorage["stActiveTheme-/-v2"] ??= '"Dark"'""")
    assert_paper(board.open(), DARK)
    expect(page).to_have_title(f"Start · {NAME}")
    expect(page.get_by_role("link", name=NAME, exact=True)).to_be_visible()
    expect(page.get_by_test_id("stMainMenu")).to_be_hidden()
    board.open_more().get_by_label("Theme").select_option("system")
    assert_paper(board, LIGHT)
    board.open_menu("Reference").locator(".list a:visible").first.click()
    expect(page.locator(".reference")).to_be_visible()
    board.open_more().get_by_label("Theme").select_option("dark")
    assert_paper(board.open("hulls"), DARK)
