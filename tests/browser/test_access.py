"""Names, contrast, focus, screen readers and motion."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import ROOT
from tests.browser.learning import go, guess, present, step_of
from tests.browser.test_files import PETS, shared, upload
from tests.catalogue import LESSONS

_SERIOUS = """async (element) => {
  const { violations, passes } = await axe.run(element);
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const faults = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  return [passes.length, faults];
}"""


def assert_accessible(page, selector=".lesson"):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    passed, faults = page.locator(selector).evaluate(_SERIOUS)
    assert (passed > 2, faults) == (True, []), page.url


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.thorough
def test_axe_finds_nothing_serious_in_any_lesson(new_board, theme):
    board = new_board(color_scheme=theme, reduced_motion="reduce").open()
    assert_accessible(board.page)
    for lesson in LESSONS:
        assert_accessible(go(board, lesson, "explore").page)
        assert_accessible(go(board, lesson, "learn").page)


@pytest.mark.parametrize("theme", ["light", pytest.param("dark", marks=pytest.mark.thorough)])
def test_axe_finds_nothing_serious_in_the_guide_the_dialogs_or_the_reference(new_board, theme):
    board = new_board(color_scheme=theme).open("hulls").open_tab("Points")
    page = board.page
    board.page.locator("[data-row='2'] input").first.click()
    assert_accessible(page)
    expect(upload(board, PETS.encode())).to_contain_text("2 points")
    assert_accessible(page)
    shared(board.press("Close"))
    page.get_by_text("Embed it in a course page").click()
    assert_accessible(page)
    assert_accessible(board.press("Close").press_more("Export").page)
    guess(board.press("Close").press("Learn"), step_of("hulls", "inside"), right=False)
    page.locator(".term").first.click()
    assert_accessible(page)
    assert_accessible(go(board, "hulls", "proof").page)
    assert_accessible(go(board, "hulls", "exercise=by-hand").press("Check").page)
    assert_accessible(present(board.press("Explore")).page)
    for address in ("statements", "symbols", "corrections"):
        page.goto(f"{board.url}/{address}")
        expect(page.locator(".reference math").first).to_be_visible()
        assert_accessible(page, ".reference")


def test_every_stop_of_the_tab_key_shows_its_focus(board):
    board.open("path").more_tools().open_tab("All examples")
    board.page.get_by_role("button", name="Learn").focus()
    stops = []
    for _ in range(70):
        board.page.keyboard.press("Tab")
        if (focused := board.page.locator(".lesson :focus")).count():
            stops.append(
                focused.evaluate(
                    "e => [e.outerHTML.slice(0, 80), getComputedStyle(e).outlineStyle]"
                )
            )
    assert len(stops) > 45
    assert [name for name, outline in stops if outline == "none"] == []


def test_a_drag_is_announced_once_it_is_over(board):
    announcer = board.open("hulls").page.get_by_test_id("announcer")
    expect(announcer).to_contain_text("2.83")
    announcer.evaluate(
        "e => new MutationObserver(() => window.heard = (window.heard ?? 0) + 1).observe(e, "
        "{childList: true})"
    )
    frames = board.frames()
    board.drag(board.pixel_of(6), (40, -40))
    expect(announcer).to_have_text(board.sentence.inner_text())
    assert board.page.evaluate("window.heard") == 1 < board.frames() - frames


def test_with_reduced_motion_play_is_a_row_of_stills(new_board):
    board = new_board(reduced_motion="reduce").open("lift").type_value("params.lift", 0)
    frames = board.frames()
    board.press("Play lift")
    expect(board.page.locator("[data-control='params.lift'] [type=text]")).to_have_value("1")
    assert board.settle().frames() - frames <= 8
