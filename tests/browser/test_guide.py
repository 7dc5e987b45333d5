"""A student's way through steps, exercises, proofs and the reference pages."""

import re
import unicodedata

import pytest
from playwright.sync_api import expect

from svmviz.course.catalogue import about, guide_of
from svmviz.course.glossary import glossary
from svmviz.scene.notation import CHAPTER, USUAL
from tests.browser.learning import (
    PHONE,
    assert_at,
    exercise_of,
    feedback,
    go,
    guess,
    open_stop,
    progress,
    step_of,
    words,
)

BY_HAND = exercise_of("hulls", "by-hand")
DOUBLE = exercise_of("hulls", "double")


def answer(board, answers):
    for name, text in answers.items():
        board.page.locator(f"input[name='{name}']").fill(text)
    return board.press("Check")


def right_answers(variant, notation=CHAPTER):
    return {name: notation.expand(text) for name, text in BY_HAND.problem(variant).solution.items()}


def test_a_step_takes_a_prediction_and_notices_a_move(board):
    inside, shortest = step_of("hulls", "inside"), step_of("hulls", "shortest")
    wrong = guess(board.open("hulls?step=inside"), inside, right=False)
    expect(feedback(board)).to_contain_text(words(wrong.fault))
    guess(board, inside, right=True)
    expect(feedback(board.press("Next"))).to_be_empty()
    board.drag(board.pixel_of(6), (10, 0))
    expect(feedback(board)).to_be_empty()
    board.drag(board.pixel_of(6), (40, -50))
    expect(feedback(board)).to_contain_text(words(f"✓ {shortest.then}"))
    moved = board.readout("margin")
    board.page.reload()
    assert board.settle().readout("margin") == moved
    expect(board.page.locator(".tick:visible")).to_have_count(2)
    assert progress(board, "hulls") == ["inside", "shortest"]


def test_a_step_shows_only_what_it_declares(board):
    expect(board.open("hulls?step=inside").role("hull_plus")).to_have_count(1)
    expect(board.role("v_star")).to_have_count(0)
    expect(board.page.locator("[data-readout]")).to_have_count(1)
    count = board.points.count()
    board.page.mouse.click(*board.spot(0.1, 0.1))
    expect(board.settle().points).to_have_count(count)
    expect(board.press("Next").role("v_star")).not_to_have_count(0)


def test_a_term_has_its_marks_colour_lights_it_and_is_defined_on_a_tap(new_board):
    board = new_board(has_touch=True).open("hulls?step=shortest")
    term = open_stop(board).locator("[data-term=v-star]").first
    arrow, lights = board.role("v_star").first, board.element.locator(".lights > *")
    colour = arrow.evaluate("mark => getComputedStyle(mark).stroke")
    expect(term).to_have_css("color", colour)
    expect(lights).to_have_count(0)
    term.hover()
    expect(lights.first).to_have_attribute("d", arrow.get_attribute("d"))
    board.page.mouse.move(0, 0)
    expect(lights).to_have_count(0)

    definition = board.page.locator(".definition")
    term.tap()
    expect(definition).to_contain_text(words(glossary()["v-star"].means))
    expect(definition).to_be_in_viewport(ratio=1)
    expect(lights).not_to_have_count(0)
    open_stop(board).get_by_role("heading").tap()
    expect(definition).to_have_count(0)
    term.press("Enter")
    expect(definition).to_be_visible()
    term.press("Escape")
    expect(definition).to_have_count(0)


def test_learn_leaves_the_students_own_points_alone(board):
    board.open("hulls").load_example("Moons").drag(board.pixel_of(0), (20, 20))
    mine = board.scene()["data"]
    board.press("Learn").drag(board.pixel_of(1), (30, 0))
    board.more(f"Next lesson: {about('dual').title}").click()
    assert_at(board, f"step={guide_of('dual').steps[0].name}")
    expect(board.open("box").points).to_have_count(len(mine["points"]))
    assert board.open("hulls").scene()["data"] == mine


def test_a_wrong_answer_gets_a_reason_and_then_a_hint(board):
    board.open("hulls?exercise=double").press("Check")
    expect(feedback(board)).to_contain_text("Not yet. The margin is 1 times")
    expect(feedback(board)).not_to_contain_text("Hint:")
    expect(feedback(board.press("Check"))).to_contain_text(words(f"Hint: {DOUBLE.hint}"))
    board.drag(board.pixel_of(0), (190, -190))
    expect(feedback(board.press("Check"))).to_have_text("✓ That is right.")
    assert progress(board, "hulls") == ["double"]
    expect(feedback(board.press("Undo"))).not_to_contain_text("right")


@pytest.mark.parametrize(("notation", "sign"), [("chapter", ""), ("usual", "-")])
def test_an_exercise_by_hand_hides_the_answer_and_takes_fractions(board, notation, sign):
    board.open(f"hulls?exercise=by-hand&notation={notation}")
    expect(board.page.locator("[data-readout]")).to_have_count(0)
    expect(board.role("boundary")).to_have_count(0)
    answers = right_answers(0)
    above, _, below = answers["b"].partition("/")
    answer(board, {**answers, "b": f"{above}/{sign}{below or 1}"})
    expect(feedback(board)).to_contain_text("That is right")
    expect(board.role("boundary")).to_have_count(1)


def test_an_unreadable_answer_costs_no_try_and_a_changed_one_loses_its_verdict(board):
    answer(board.open("?exercise=by-hand"), {"margin": "two"})
    expect(feedback(board)).to_have_text(
        "Not yet. Type a number for margin, such as 2, −0.25 or 3/4."
    )
    expect(feedback(answer(board, {"margin": "25e-1"}))).to_contain_text("That is right")
    board.page.locator("input[name=margin]").fill("3")
    expect(feedback(board.settle())).to_be_empty()


def test_a_shown_solution_follows_the_notation_and_passes_its_check(board):
    answer(board.open("hulls?exercise=by-hand"), dict.fromkeys(right_answers(0), "7"))
    board.press("Check").press("Show a solution")
    expect(board.page.locator("input[name=b]")).to_have_value(right_answers(0)["b"])
    board.choose_notation("usual")
    expect(board.page.locator("input[name=b]")).to_have_value(right_answers(0, USUAL)["b"])
    expect(feedback(board.press("Check"))).to_contain_text("Here is one solution")
    expect(feedback(board)).not_to_contain_text("Not yet")


def test_a_shown_solution_shows_its_working_and_does_not_count(board):
    working = board.open("hulls?exercise=by-hand").page.get_by_test_id("working")
    expect(working).to_be_hidden()
    board.press("Hint").press("Show a solution")
    expect(working).to_contain_text(words(BY_HAND.problem(0).working))
    answer(board.press("Start again"), right_answers(0))
    expect(feedback(board)).to_contain_text("you have seen the solution")
    assert progress(board, "hulls") == []
    answer(board.press("Another"), right_answers(1))
    assert progress(board, "hulls") == ["by-hand"]


def test_a_shown_solution_is_one_only_until_a_point_moves(board):
    board.open("hulls?exercise=double").press("Check").press("Check")
    expect(feedback(board.press("Show a solution"))).to_contain_text("Here is one solution")
    board.drag(board.pixel_of(0), (-60, 60))
    expect(feedback(board)).not_to_contain_text("Here is one solution")


def test_a_step_lets_no_point_be_erased_that_it_needs(board):
    count = board.open("leave-one-out?step=ghosts").points.count()
    board.page.mouse.click(*board.pixel_of(7))
    board.page.keyboard.press("Delete")
    board.page.mouse.click(*board.pixel_of(7), button="right")
    expect(board.settle().points).to_have_count(count)
    expect(feedback(board)).to_be_empty()


def test_a_step_says_why_a_move_that_it_did_not_ask_for_will_not_do(board):
    board.open("box?step=outlier").type_value("params.lam", 0.001)
    expect(feedback(board)).to_contain_text(re.compile("Not yet.*most of the points are inside"))
    expect(feedback(board.press("Undo"))).to_be_empty()


def test_an_exercise_is_done_by_touch_on_a_phone(new_board):
    board = new_board(**PHONE, has_touch=True, is_mobile=True).open("hulls?exercise=double")
    (x, y), screen = board.pixel_of(0), board.page.context.new_cdp_session(board.page)
    for k, kind in enumerate(["touchStart", *["touchMove"] * 6]):
        finger = [{"x": x + 15 * k, "y": y - 15 * k}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": finger})
    board.settle()  # a finger that lifts while it moves is a fling, which swallows the next tap
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    board.settle().page.get_by_role("button", name="Check").tap()
    expect(feedback(board)).to_contain_text("That is right")


def test_work_on_an_exercise_outlives_explore_a_switch_and_a_reload(board):
    answer(board.open("hulls?exercise=by-hand"), dict.fromkeys(right_answers(0), "2/3"))
    board.press("Check").choose_notation("usual").press("Explore").press("Learn").page.reload()
    expect(board.page.locator("input[name=b]")).to_have_value("2/3")
    expect(feedback(board)).to_contain_text("Hint:")


def test_a_link_does_not_cost_the_points_drawn_in_a_lesson(board):
    board.open("dual").drag(board.pixel_of(0), (20, 20))
    mine = board.scene()["data"]["points"]
    board.page.goto(f"{board.url}/statements")
    board.page.get_by_role("link", name="Proposition 4.1.4").click()
    expect(board.settle().points).to_have_count(3)
    board.page.reload()
    assert board.settle().load_example("Use my points").scene()["data"]["points"] == mine


def test_a_proof_follows_the_students_own_points(board):
    go(board.open("hulls").load_example("Two points"), "hulls", "proof").press("Next line")
    line = board.page.get_by_test_id("proof-line")
    expect(line).to_contain_text(words(r"$\|v^*\| = 5$."))
    expect(board.role("glow")).not_to_have_count(0)
    board.drag(board.pixel_of(0), (0, 60))
    expect(line).not_to_contain_text(words(r"$\|v^*\| = 5$."))


def letters_in(locator):
    """A browser puts italic letters of their own in place of a formula's."""
    return unicodedata.normalize("NFKC", locator.inner_text())


def test_the_switch_changes_the_numbers_the_slider_and_the_words(board):
    b, column = board.open("box").readout("b"), board.page.locator(".side")
    assert "λ" in letters_in(column)
    assert "λ" in letters_in(board.press("Learn").page.locator(".learn"))
    assert "λ" not in letters_in(board.choose_notation("usual").page.locator(".learn"))
    assert board.press("Explore").readout("b") == -b
    assert "λ" not in letters_in(column)
    expect(column.locator("[data-control='params.lam'] input[type=text]")).to_have_value("0.25")
    board.load_example("At the limit, no slack").type_value("params.lam", 0.2)
    assert board.readout("w") == [0.4, 0.4]
    board.choose_notation("chapter")
    expect(column.locator("[data-control='params.lam'] .beside")).to_have_text(
        words(r"$C = \lambda^2 = 0.2$")
    )


def test_the_reference_pages_load_their_scenes(board):
    board.page.goto(f"{board.url}/statements")
    board.page.get_by_role("link", name="Proposition 4.2.1").click()
    assert board.settle().readout("radon") is not None
    board.page.goto(f"{board.url}/corrections")
    board.page.get_by_role("link", name="The printed b fails").click()
    assert board.settle().readout("primal") == 1.5
