"""A student's way through steps, exercises, proofs and the reference pages."""

import json

import pytest
from playwright.sync_api import expect

from svmviz.course.catalogue import about, guide_of
from svmviz.scene.notation import CHAPTER, USUAL
from tests.browser.test_files import FORMATS
from tests.catalogue import LESSONS


def guided(board):
    board.page.get_by_role("button", name="Guided steps").click()
    return board.settle()


def feedback(board):
    return board.page.get_by_test_id("feedback")


def test_a_step_takes_a_prediction_and_notices_a_move(board):
    guided(board.open("hulls")).press("grows")
    expect(feedback(board)).to_contain_text("Only the outline")
    board.press("stays as it is").press("Next")
    expect(feedback(board)).to_be_empty()
    board.drag(board.pixel_of(6), (10, 0))
    expect(feedback(board)).to_be_empty()
    board.drag(board.pixel_of(6), (40, -50))
    expect(feedback(board)).to_contain_text("Lemma 4.1.2")
    moved = board.readout("margin")
    board.page.reload()
    assert board.settle().readout("margin") == moved
    expect(board.page.get_by_role("button", name="Guided steps")).to_contain_text("2/7")


def test_the_guide_leaves_the_students_own_points_alone(board):
    board.open("hulls").press("Moons").drag(board.pixel_of(0), (20, 20))
    mine = board.scene()["data"]
    guided(board).drag(board.pixel_of(1), (30, 0))
    board.press("Clear").press("Next lesson: Forces in balance").page.wait_for_url("**/dual")
    expect(board.page.get_by_role("button", name="step 1")).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(board.open("box").press("Free play").points).to_have_count(len(mine["points"]))
    assert board.open("hulls").scene()["data"] == mine


def test_a_wrong_answer_gets_a_reason_and_then_a_hint(board):
    guided(board.open("hulls")).press("Exercises").press("Check")
    expect(feedback(board)).to_have_text(
        "Not yet. The margin is 1 times what it was, and must reach 2."
    )
    expect(feedback(board.press("Check"))).to_contain_text("Hint:")
    board.drag(board.pixel_of(0), (190, -190))
    expect(feedback(board.press("Check"))).to_have_text("✓ That is right.")
    expect(feedback(board.press("Undo"))).not_to_contain_text("right")


@pytest.mark.parametrize(("notation", "sign"), [("chapter", ""), ("usual", "-")])
def test_an_exercise_by_hand_hides_the_answer_and_takes_fractions(board, notation, sign):
    board.open("hulls").page.get_by_label("Notation").select_option(notation)
    guided(board.settle()).press("Exercises").press("exercise 3")
    expect(board.page.locator("[data-readout]")).to_have_count(0)
    expect(board.role("boundary")).to_have_count(0)
    solution = guide_of("hulls").exercises[2].problem(0).solution
    chapters_b = solution["b"][1:].partition("¦")[0]
    for name, text in {
        **solution,
        "b": f"{chapters_b}/{sign}1"
        if "/" not in chapters_b
        else chapters_b.replace("/", f"/{sign}"),
    }.items():
        board.page.locator(f"input[name='{name}']").fill(text)
    expect(feedback(board.press("Check"))).to_contain_text("That is right")
    expect(board.role("boundary")).to_have_count(1)


def test_an_unreadable_answer_costs_no_try_and_a_changed_one_loses_its_verdict(board):
    guided(board.open()).press("Exercises").press("exercise 3")
    field = board.page.locator("input[name=margin]")
    field.fill("two")
    expect(feedback(board.press("Check").press("Check"))).to_have_text(
        "Not yet. Give margin as a number, such as 2, −0.25 or 3/4."
    )
    expect(board.page.get_by_role("button", name="Hint")).to_be_hidden()
    field.fill("25e-1")
    expect(feedback(board.press("Check"))).to_contain_text("That is right")
    field.fill("3")
    expect(feedback(board.settle())).to_be_empty()


def test_a_shown_solution_follows_the_notation_and_passes_its_check(board):
    guided(board.open("hulls")).press("Exercises").press("exercise 3")
    for name in ("w₁", "w₂", "b"):
        board.page.locator(f"input[name='{name}']").fill("7")
    board.press("Check").press("Check").press("Show a solution")
    b = guide_of("hulls").exercises[2].problem(0).solution["b"]
    expect(board.page.locator("input[name=b]")).to_have_value(CHAPTER.say(b))
    board.page.get_by_label("Notation").select_option("usual")
    expect(board.page.locator("input[name=b]")).to_have_value(USUAL.say(b))
    expect(feedback(board.settle().press("Check"))).to_contain_text("Here is one solution")


def test_a_shown_solution_is_one_only_until_a_point_moves(board):
    guided(board.open("hulls")).press("Exercises").press("Check").press("Check")
    expect(feedback(board.press("Show a solution"))).to_contain_text("Here is one solution")
    board.drag(board.pixel_of(0), (-60, 60))
    expect(feedback(board)).not_to_contain_text("Here is one solution")


def test_a_step_says_why_erasing_its_point_will_not_do(board):
    guided(board.open("leave-one-out")).press("step 2").press("Erase")
    board.page.mouse.click(*board.pixel_of(7))
    expect(feedback(board.settle())).to_contain_text("Do not add or erase a point")
    expect(feedback(board.press("Undo"))).to_be_empty()


def test_an_exercise_is_done_by_touch_on_a_phone(new_board):
    board = new_board(width=390, height=844, has_touch=True, is_mobile=True).open("hulls")
    for name in ("Guided steps", "Exercises"):
        board.page.get_by_role("button", name=name).tap()
    (x, y), screen = board.settle().pixel_of(0), board.page.context.new_cdp_session(board.page)
    for k, kind in enumerate(["touchStart", *["touchMove"] * 6]):
        finger = [{"x": x + 18 * k, "y": y - 18 * k}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": finger})
    board.settle()  # a finger that lifts while it moves is a fling, which swallows the next tap
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    board.settle().page.get_by_role("button", name="Check").tap()
    expect(feedback(board)).to_contain_text("That is right")


def test_work_on_an_exercise_outlives_free_play_a_switch_and_a_reload(board):
    guided(board.open("hulls")).press("Exercises").press("exercise 3")
    for name in ("w₁", "w₂", "b"):
        board.page.locator(f"input[name='{name}']").fill("2/3")
    board.press("Check").press("Check").page.get_by_label("Notation").select_option("usual")
    guided(board.settle().press("Free play")).page.reload()
    expect(board.page.locator("input[name=b]")).to_have_value("2/3")
    expect(feedback(board)).to_contain_text("Hint:")


def test_a_link_does_not_cost_the_points_drawn_in_a_lesson(board):
    board.open("dual").drag(board.pixel_of(0), (20, 20))
    mine = board.scene()["data"]["points"]
    board.page.goto(f"{board.url}/statements")
    board.page.get_by_role("link", name="Proposition 4.1.4").click()
    expect(board.settle().points).to_have_count(3)
    board.page.reload()
    assert board.settle().press("Use my points").scene()["data"]["points"] == mine


def test_a_proof_follows_the_students_own_points(board):
    guided(board.open("hulls").press("Two points")).press("Proof").press("Next")
    current = board.page.locator("[aria-current=step]")
    expect(current).to_contain_text("‖v*‖ = 5.")
    expect(board.role("glow")).not_to_have_count(0)
    board.drag(board.pixel_of(0), (0, 60))
    expect(current).not_to_contain_text("‖v*‖ = 5.")


def test_next_leads_through_every_step_of_the_course(board):
    guided(board.open())
    for lesson in LESSONS.values():
        expect(board.page.get_by_role("heading", level=1)).to_have_text(about(lesson.name).title)
        for number, step in enumerate(guide_of(lesson.name).steps):
            right = next((k for k, guess in enumerate(step.guesses) if not guess.fault), None)
            chosen = (
                board.page.get_by_text("Show me")
                if right is None
                else board.page.locator(".card .guess").nth(right)
            )
            chosen.click()
            expect(feedback(board)).to_contain_text("✓")
            expect(board.page.get_by_label(f"step {number + 1}, done")).to_be_visible()
            board.page.locator(".onward .next").click()
        board.press("Exercises").page.locator(".chips button").last.click()
        if lesson.name != "margin-bounds":
            board.page.get_by_role("button", name="Next lesson", exact=True).click()
    expect(board.page.locator(".onward .next")).to_be_hidden()


def test_frozen_progress_and_preferences_open(board):
    records = json.loads((FORMATS / "browser-v1.json").read_text())
    board.open().page.evaluate(
        "all => Object.entries(all).forEach(([k, v]) => localStorage[k] = JSON.stringify(v))",
        records,
    )
    assert board.open("hulls").readout("b") == -0.5
    expect(guided(board).page.get_by_role("button", name="step 3")).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(board.open().press("Progress").page.locator(".progress")).to_contain_text("the hulls3/7")


def test_the_switch_changes_the_numbers_the_slider_and_the_words(board):
    b, words = board.open("box").readout("b"), board.page.locator(".st-key-words")
    assert "λ" in words.inner_text()
    board.page.get_by_label("Notation").select_option("usual")
    assert board.settle().readout("b") == -b
    assert "λ" not in words.inner_text() + board.page.locator(".side").inner_text()
    expect(board.page.get_by_label("C, the box, typed")).to_have_value("0.25")
    board.press("At the box, no slack").type_value("params.lam", 0.2)
    assert board.readout("w") == [0.4, 0.4]
    board.page.get_by_label("Notation").select_option("chapter")
    expect(board.page.locator(".side .beside")).to_have_text("C = λ² = 0.2")


def test_the_reference_pages_load_their_scenes(board):
    board.page.goto(f"{board.url}/statements")
    board.page.get_by_role("row", name="Proposition 4.2.1").get_by_role("link").click()
    assert board.settle().readout("radon") is not None
    board.page.goto(f"{board.url}/corrections")
    board.page.get_by_role("link", name="The printed b fails").click()
    assert board.settle().readout("primal") == 1.5
