"""What only a browser's layout can show about formulas, counts and empty charts."""

from playwright.sync_api import expect


def test_a_count_comes_before_its_words_and_an_emptied_chart_says_why(board):
    page = board.open("more-classes?explore").page
    number, words = (page.locator(f"[data-readout=pair_fits] {part}") for part in ("dd", "dt"))
    assert number.bounding_box()["x"] < words.bounding_box()["x"]
    assert number.evaluate("one => getComputedStyle(one, '::before').content") == "none"
    chart = board.picture("votes")
    board.press_tool("Clear")
    why = "Nothing to draw. This needs points of at least two classes."
    expect(chart.locator(".hint")).to_have_text(why)


def test_no_gap_follows_a_root_and_a_term_is_underlined(board):
    step = board.open("lift?step=trick").page.get_by_test_id("step")
    gap = step.locator("msqrt").first.evaluate(
        "root => root.nextElementSibling.getBoundingClientRect().left"
        " - root.lastElementChild.getBoundingClientRect().right"
    )
    assert 0 <= gap < 3
    expect(step.locator(".term:not(.two-sided)").first).to_have_css("border-bottom-style", "dotted")
