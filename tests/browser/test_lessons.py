"""The lessons, as a user meets them."""

import pytest
from playwright.sync_api import expect

from svmviz.course.catalogue import about
from tests.catalogue import LESSONS

CLIPPED = """(all) => all
  .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 8)
  .map((e) => e.textContent)"""


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_each_lesson_opens_whole_and_asks_no_other_host(board, lesson):
    asked = []
    board.page.on("request", lambda request: asked.append(request.url))
    board.open(about(lesson.name).address)
    expect(board.points).to_have_count(len(lesson.opening.data.points))
    for part in (".board", ".toolbar", ".readouts", ".panels", "footer"):
        box = board.page.locator(f".lesson {part}").bounding_box()
        assert box["y"] + box["height"] <= 768, part
    assert (
        board.page.locator(".sentence, .side, [data-readout], figcaption").evaluate_all(CLIPPED)
        == []
    )
    expect(board.page.locator(".st-key-words .katex").first).to_be_attached()
    expect(board.page.locator(".katex-error")).to_have_count(0)
    assert [
        url for url in asked if not url.startswith((board.url, f"blob:{board.url}", "data:"))
    ] == []


def test_penguins(board):
    page = board.open("hulls").press("Penguins").page
    expect(board.points).to_have_count(274)
    expect(page.locator("[data-readout=margin] dd")).to_have_text("0.380789")
    expect(page.locator(".examples")).to_contain_text("Palmer Station")

    line, (support, *_) = board.role("boundary").get_attribute("d"), board.readout("S")
    board.drag(board.pixel_of(support), (6, 6), release=False)
    expect(board.role("boundary")).not_to_have_attribute("d", line)
    page.mouse.up()

    page.get_by_role("combobox", name="across").select_option("bill depth (mm)")
    page.get_by_role("combobox", name="up").select_option("body mass (g)")
    board.settle().press("Stretch the picture (bends angles)")
    expect(page.get_by_test_id("units")).to_contain_text("Stretched")
    expect(page.locator("[data-readout=margin] dd")).to_have_text("0.857140")
    measured = board.scene()["data"]["points"]
    assert board.press("Standardised").readout("margin") != pytest.approx(0.85714, abs=0.01)
    expect(page.get_by_test_id("units")).to_contain_text("a different problem")
    assert board.press("Stretched").scene()["data"]["points"] == measured


def test_meeting_hulls_lead_on_to_the_box(board):
    board.open("hulls").press("Overlap")
    assert (board.readout("v"), board.readout("margin")) == ([0, 0], None)
    expect(board.role("overlap")).to_have_count(1)
    expect(board.role("witness")).to_have_count(1)
    board.page.get_by_role("link", name="Allow errors with the box").click()
    expect(board.sentence).to_contain_text("some slack stays at every λ")
    assert board.page.url.endswith("/box")


def test_the_box_plays_and_its_mark_gives_the_canonical_hyperplane(board):
    page = board.open("box").page
    page.get_by_role("button", name="canonical from").click()
    expect(board.sentence).to_contain_text("This is the canonical hyperplane")
    w = board.settle().readout("w")
    board.type_value("params.lam", 0.02)
    page.get_by_role("button", name="Play λ").click()
    expect(page.locator("[data-control='params.lam'] input[type=text]")).to_have_value("100")
    assert board.settle().readout("w") == w
    assert board.press("Undo").scene()["params"]["lam"] == 0.02


def test_scrambled_labels_are_separated_until_two_share_a_spot(board):
    margin = board.open("gaussian").readout("margin")
    board.press("Scramble the labels")
    assert board.readout("errors") == 0
    assert board.readout("margin") < margin / 100
    expect(board.role("boundary")).to_have_count(1)
    expect(board.press("Put two labels on one spot").sentence).to_contain_text("Not separable")


def test_the_start_page_has_kernels_layers_and_a_map(board):
    page = board.open().press("Circles").page
    expect(board.sentence).to_contain_text("The hulls meet")
    assert board.press("polynomial").readout("errors") == 0
    board.press("Gaussian").type_value("kernel.sigma", 1.25).press("linear").press("Gaussian")
    assert board.scene()["kernel"] == {"kind": "gaussian", "sigma": 1.25, "g": "x"}
    expect(board.element.locator("canvas.field")).to_be_visible()
    expect(board.press("field").element.locator("canvas.field")).to_be_hidden()
    page.get_by_test_id("stMain").get_by_role("link", name="The box constraint").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The box constraint")
