"""The example sheet in the app, from a student's ID to the lecturer's marks."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from svmviz.course.tutor import exercise_in
from svmviz.scene.notation import USUAL
from svmviz.scene.sharing import from_link
from tests.browser import sheets
from tests.browser.axe import assert_accessible
from tests.browser.fitting import SMALL_PHONE, assert_a_phone_can_read_and_then_work
from tests.browser.harness import BareServer
from tests.browser.learning import feedback, open_stop, words
from tests.catalogue import opening
from tests.homework.students import EXAMPLE, problem_for, solution_for
from tests.homework.test_grading import FORMATS, rows_of

SHEET = "homework?sheet=week-1"
_PRACTICE = """
[[sheet]]
name = "practice"
title = "<i>Practice</i> a_b"
hints = false
solutions = true
exercises = [{ name = "start/by-hand" }]
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    course = tmp_path_factory.mktemp("course") / "course.toml"
    course.write_text(EXAMPLE.read_text(encoding="utf-8") + _PRACTICE, encoding="utf-8")
    with BareServer(env={"SVMVIZ_COURSE": str(course)}) as running:
        yield running


@pytest.fixture(scope="module")
def items():
    return sheets.example_items()


def on_sheet(board, student=None, address=SHEET):
    board.page.goto(f"{board.url}/{address}")
    if student:
        sheets.give_id(board.page, student)
    return board.page


def standing(page):
    return page.get_by_test_id("standing")


def change_id(page, student):
    page.get_by_role("button", name="Change the ID").click()
    sheets.give_id(page, student)


def test_a_phone_can_read_and_do_each_exercise(new_board, items):
    phone = new_board(**SMALL_PHONE, has_touch=True, is_mobile=True)
    page = on_sheet(phone, "ab1001")
    for item in items.values():
        exercise, _ = exercise_in(item.task_for("ab1001"), item.lesson)
        assert_a_phone_can_read_and_then_work(sheets.open_exercise(phone, item), exercise.show)
        sheets.back_to_sheet(page)


def test_three_students_get_their_true_marks(board, items, tmp_path):
    page = on_sheet(board, "AB 1001")
    for item in items.values():
        sheets.solve(board, "ab 1001", item)
    expect(standing(page)).to_have_text("8 of 8 done, for 20 of 20 marks.")
    sheets.download_hand_in(page, tmp_path / "right.json")

    change_id(page, "ab1002")
    expect(standing(page)).to_have_text("0 of 8 done, for 0 of 20 marks.")
    sheets.solve(board, "ab1002", items["hulls/double"])
    sheets.solve(board, "ab1002", items["two-pairs"])
    sheets.open_exercise(board, items["imbalance/rates"])
    sheets.type_answers(board, solution_for("ab 1001", items["imbalance/rates"]))
    expect(feedback(board.press("Check"))).to_contain_text("Not yet.")
    sheets.back_to_sheet(page)
    expect(sheets.row_of(page, items["imbalance/rates"])).to_contain_text("Begun")
    sheets.download_hand_in(page, tmp_path / "partly.json")

    change_id(page, "ab1003")
    sheets.solve(board, "ab1003", items["box/no-error"])
    edited = sheets.download_hand_in(page, tmp_path / "edited.json")
    edited["answers"] = {key: [*edited["answers"].get(key, []), {"done": True}] for key in items}
    (tmp_path / "edited.json").write_text(json.dumps(edited))

    totals = {row["student"]: row["total"] for row in rows_of(tmp_path, tmp_path)}
    assert totals == {"AB 1001": "20", "ab1002": "5", "ab1003": "2"}


def test_work_outlasts_a_visit_and_a_right_answer_outlasts_more_moves(board, items):
    page, item = on_sheet(board, "zoë"), items["squeeze-the-band"]
    assert_accessible(page, ".homework")
    sheets.open_exercise(board, item)
    expect(open_stop(board).locator(".prose math")).to_have_text("1/‖w‖")
    expect(feedback(board.press("Hint"))).to_contain_text("Hint: Which points touch")
    expect(page.get_by_role("button", name="Show a solution")).to_be_hidden()
    assert_accessible(page)
    board.drag(board.pixel_of(0), (-20, -20))
    place = board.pixel_of(0)
    page.reload()
    assert board.settle().pixel_of(0) == place

    sheets.make_solution(board.press("Start again"), "zoë", item)
    expect(feedback(board.press("Check"))).to_have_text("✓ That is right.")
    expect(page.get_by_test_id("working")).to_be_hidden()
    margin = board.readout("margin")
    board.press("Start again")
    expect(open_stop(board)).to_contain_text("Your right answer is kept")
    page.go_back()
    expect(standing(page)).to_have_text("1 of 8 done, for 3 of 20 marks.")
    assert sheets.open_exercise(board, item).readout("margin") == margin


def test_a_hand_in_restores_the_work_and_a_bad_one_loses_nothing(board, items, tmp_path):
    page = on_sheet(board)
    page.locator("[type=file]").set_input_files(FORMATS / "hand-in-v2.json")
    expect(standing(page)).to_have_text("8 of 8 done, for 20 of 20 marks.")
    frozen = json.loads((FORMATS / "hand-in-v2.json").read_bytes())
    for content, cause in (
        ("{", "cannot be read as JSON"),
        (json.dumps(frozen | {"sheet": "practice"}), "for another sheet, “<i>Practice</i> a_b”"),
        (" " * 1_000_001, "larger than 1 MB"),
    ):
        (tmp_path / "bad.json").write_text(content)
        page.locator("[type=file]").set_input_files(tmp_path / "bad.json")
        expect(page.locator(".homework .message[role=status]")).to_contain_text(cause)
    assert sheets.download_hand_in(page, tmp_path / "again.json") == frozen
    sheets.open_exercise(board, items["hulls/double"])
    expect(feedback(board.press("Check"))).to_have_text("✓ That is right.")


def restore(page, path):
    page.locator("[type=file]").set_input_files(path)
    expect(page.locator(".homework")).to_contain_text("is restored")


def test_unchecked_answers_of_two_devices_and_two_tabs_are_all_kept(board, items, tmp_path):
    page, item = on_sheet(board, "al"), items["two-pairs"]
    in_file, box = page.get_by_test_id("in-file"), page.locator("input[name=b]")
    sheets.type_answers(sheets.open_exercise(board, item), {"b": "1"})
    sheets.back_to_sheet(page)
    expect(in_file).to_contain_text("not been downloaded yet")
    sheets.download_hand_in(page, tmp_path / "first.json")
    expect(in_file).to_contain_text("All your work is in the file")

    page.evaluate("localStorage.clear()")
    restore(on_sheet(board), tmp_path / "first.json")
    sheets.open_exercise(board, item)
    with page.context.new_page() as other_tab:
        other_tab.goto(page.url)
        expect(other_tab.locator("input[name=b]")).to_have_value("1")
        sheets.type_answers(board, item.own.solution)
        other_tab.locator("input[name=b]").fill("2")
    expect(page.get_by_test_id("other-answers")).to_contain_text("Another answer: b = 2")
    expect(board.press("Open it").page.locator("input[name=b]")).to_have_value("2")
    sheets.back_to_sheet(page)
    restore(page, tmp_path / "first.json")
    expect(in_file).to_contain_text("not been downloaded yet")
    answers = sheets.download_hand_in(page, tmp_path / "first.json")["answers"][item.key]
    assert sorted(answer["typed"]["b"] for answer in answers) == ["-2/5", "1", "2"]
    assert [row["total"] for row in rows_of(tmp_path, tmp_path)] == ["3"]
    sheets.open_exercise(board, item)
    expect(box).not_to_have_value("1")


def test_a_changed_course_keeps_the_answers_and_says_what_changed(board, items, tmp_path):
    text = EXAMPLE.read_text(encoding="utf-8").replace('"usual"', '"chapter"')
    text = text.replace('"week-1"', '"margins"').replace('"two-pairs"', '"pairs"')
    text = text.replace("at_least = 0.25", "at_least = 0.49")
    (tmp_path / "course.toml").write_text(
        text.replace('{ name = "loss/', '# { name = "loss/'), "utf-8"
    )
    with BareServer(env={"SVMVIZ_COURSE": str(tmp_path / "course.toml")}) as changed:
        page = board.page
        page.goto(f"{changed.url}/homework")
        restore(page, FORMATS / "hand-in-v2.json")
        expect(standing(page)).to_have_text("6 of 7 done, for 14 of 17 marks.")
        expect(page.locator(".course-change")).to_contain_text(
            ["has changed “Squeeze the band”", "“loss/by-hand” is no longer on this sheet"]
        )
        assert_accessible(page, ".homework")
        page.locator("[data-exercise=pairs]").click()
        expect(page.get_by_test_id("other-answers")).to_contain_text("notation has changed")
        sheets.back_to_sheet(page)
        sheets.open_exercise(board, items["squeeze-the-band"])
        expect(page.get_by_test_id("other-answers")).to_contain_text("has changed this exercise")
        expect(feedback(board.press("Open it").press("Check"))).to_contain_text("Not yet.")
        sheets.back_to_sheet(page)
        kept = sheets.download_hand_in(page, tmp_path / "again.json")["answers"]
        page.goto("about:blank")
    frozen = json.loads((FORMATS / "hand-in-v2.json").read_bytes())["answers"]
    assert kept == {key.removeprefix("two-"): answers for key, answers in frozen.items()}


def test_the_frozen_hand_in_of_version_1_restores(board):
    restore(on_sheet(board), FORMATS / "hand-in-v1.json")
    expect(standing(board.page)).to_have_text("8 of 8 done, for 20 of 20 marks.")


def test_the_frozen_storage_opens(board):
    stored = (FORMATS / "homework-storage-v1.json").read_text(encoding="utf-8")
    board.page.add_init_script(f"localStorage['svmviz.homework'] = {json.dumps(stored)}")
    expect(standing(on_sheet(board))).to_have_text("8 of 8 done, for 20 of 20 marks.")


def test_a_solution_that_was_seen_gets_no_marks(board):
    board.open("hulls").open_menu().get_by_role("link", name="Homework").click()
    page = board.page
    page.get_by_role("link", name="<i>Practice</i> a_b").click()
    sheets.give_id(page, "<b>x</b>")
    page.locator("[data-exercise]").click()
    expect(standing(page)).to_have_text("<b>x</b> · 0 of 1 mark")
    expect(page.get_by_role("button", name="Hint")).to_be_hidden()
    board.settle().press("Show a solution, for no marks")
    seen = page.locator(".answers input").input_value()
    board.press("Start again").page.locator(".answers input").fill(seen)
    expect(feedback(board.press("Check"))).to_contain_text("so it gets no marks")
    sheets.back_to_sheet(page)
    expect(page.locator("[data-exercise]")).to_contain_text("Solution seen")


def test_an_address_gives_a_students_own_problem(board, items):
    item = items["loss/by-hand"]
    board.open("loss?exercise=by-hand&student=AB1002")
    expect(open_stop(board)).to_contain_text(words(problem_for("ab1002", item).text, USUAL))
    expect(board.press("Hint").page.get_by_role("button", name="Show a solution")).to_be_hidden()
    sheets.type_answers(board, solution_for("ab1002", item))
    expect(feedback(board.press("Check"))).to_have_text("✓ That is right.")
    board.press_more("Share")
    expect(board.page.get_by_label("The link", exact=True)).to_have_value(
        f"{board.url}/loss?exercise=by-hand&student=AB1002&notation=usual&route=first-course"
    )

    board.open("loss?exercise=by-hand")
    expect(board.page.locator(".answers input").first).to_have_value("")
    expect(board.press("Hint").page.get_by_role("button", name="Show a solution")).to_be_visible()
    board.open("loss?exercise=by-hand&student=")
    expect(board.page.locator(".notice.warning")).to_contain_text("The student's ID is empty.")


def test_a_lecturers_exercise_is_in_its_lesson_and_share_writes_its_toml(board, items):
    board.open("hulls?exercise=two-pairs")
    sheets.type_answers(board, items["two-pairs"].own.solution)
    expect(feedback(board.press("Check"))).to_have_text("✓ That is right.")

    board.press("Explore").press_more("Share").page.get_by_text("Set it as an exercise").click()
    box = board.page.get_by_label("The exercise as TOML", exact=True)
    expect(box).not_to_have_value("")
    (table,) = tomllib.loads(box.input_value())["exercise"]
    assert from_link(table["link"]) == opening("hulls")
