"""The two routes, and what a course file chooses of each lesson."""

import json
import re

import pytest

from svmviz.course.catalogue import about, guide_of
from svmviz.course.glossary import glossary
from svmviz.course.order import NAMES
from svmviz.course.routes import FIRST_COURSE, THE_CHAPTER, Contents
from svmviz.course.syllabus import Course, read_course
from svmviz.course.tutor import Task, problem_of, tutor
from svmviz.engine.pages import page_json
from svmviz.kit.context import Context
from svmviz.kit.tasks import terms_in
from svmviz.scene.frame import Label, Panel
from svmviz.scene.notation import USUAL
from svmviz.scene.theme import Role
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort
from tests.browser.harness import ROOT
from tests.catalogue import LESSONS

DUALITY = re.compile(r"multiplier|\bdual|lagrang|\bKKT\b|α|\\alpha", re.IGNORECASE)
# It says that α is the height of a bump. From there on a text may use the letter for that.
BUMPS = ("lift", "bumps")


def texts_on(route, lesson):
    """Each text of the lesson's article on the route, in order, with the name of its stop."""
    guide, contents = guide_of(lesson), route.contents(lesson)
    steps = {step.name: step for step in guide.steps}
    exercises = {exercise.name: exercise for exercise in guide.exercises}
    for step in map(steps.get, contents.steps):
        guesses = [text for guess in step.guesses for text in guess]
        yield step.name, " ".join([step.title, step.text, step.ask, *guesses, step.then])
    for section in f"\n{about(lesson).text}".split("\n## "):
        if contents.deeper or not section.startswith(("Going deeper: ", "Corrections: ")):
            yield "summary", section
    for exercise in map(exercises.get, contents.exercises):
        for variant in range(exercise.variants):
            text, _, _, working = problem_of(exercise, variant)
            yield exercise.name, " ".join([exercise.title, text, exercise.hint, working])


def terms_not_introduced(route):
    """A term is introduced where the lesson that defines it first uses it."""
    introduced, too_early = set(), set()
    for lesson in route.lessons:
        for stop, text in texts_on(route, lesson):
            used = set(terms_in(text))
            introduced |= {key for key in used if glossary()[key].lesson == lesson}
            too_early |= {(lesson, stop, key) for key in used - introduced}
    return too_early


def shown(scene, task):
    ctx = Context(scene.data.window, Effort.FULL, Deadline(60), notation=USUAL)
    return tutor(scene, ctx, task)[0]


def words_of_figure(frame):
    """The labels, the captions and the numbers' names."""
    panels = [one for one in (*frame.panels, frame.stage) if isinstance(one, Panel)]
    marks = [*frame.board, *(mark for panel in panels for mark in panel.marks)]
    words = [mark.text for mark in marks if isinstance(mark, Label)]
    words += [text for panel in panels for text in (panel.title, panel.x.title, panel.y.title)]
    return " ".join([frame.sentence, *words, *(readout.latex for readout in frame.readouts)])


def course_from(tmp_path, text):
    (tmp_path / "course.toml").write_text(text, encoding="utf-8")
    return read_course(tmp_path / "course.toml")


@pytest.mark.parametrize("route", Course().routes, ids=lambda route: route.name)
def test_every_term_has_been_introduced_earlier_on_the_route(route):
    assert terms_not_introduced(route) == set()


def test_a_route_that_skips_a_lesson_is_seen_to_lack_its_terms(tmp_path):
    (route,) = course_from(tmp_path, 'title = "a"\n[[part]]\ntitle = "b"\nlessons = ["box"]').routes
    assert ("box", "ceiling", "alpha") in terms_not_introduced(route)


def test_the_first_course_has_no_duality_in_its_texts_or_its_figures():
    found, has_met_bumps = [], False
    for lesson in FIRST_COURSE.lessons:
        steps = {step.name: step for step in guide_of(lesson).steps}
        for stop, text in [("card", about(lesson).summary), *texts_on(FIRST_COURSE, lesson)]:
            has_met_bumps = has_met_bumps or (lesson, stop) == BUMPS
            parts = [text, *(glossary()[key].means for key in terms_in(text))]
            if stop in steps:
                task = Task(kind="step", name=stop, solved=True)
                parts.append(words_of_figure(shown(steps[stop].solution, task)))
            words = set(DUALITY.findall(USUAL.say(" ".join(parts))))
            allowed = {"α", r"\alpha"} if has_met_bumps else set()
            found += [(lesson, stop, word) for word in words - allowed]
    assert found == []


@pytest.mark.parametrize("lesson", FIRST_COURSE.lessons)
def test_a_lesson_of_the_first_course_does_not_count_on_its_neighbours(lesson):
    """They differ from one route to the other."""
    for stop, text in texts_on(THE_CHAPTER, lesson):
        assert not re.search(r"\bthe\s+(last|previous|next)\s+lesson\b", text, re.IGNORECASE), stop


def test_the_summary_shows_nothing_from_a_step_that_the_route_leaves_out():
    def roles(route):
        task = Task(kind="summary", steps=route.contents("box").steps)
        return {mark.role for mark in shown(LESSONS["box"].opening, task).board}

    assert roles(THE_CHAPTER) - roles(FIRST_COURSE) == {Role.AT_BOX}


def test_the_first_course_names_only_tasks_that_exist_and_none_that_goes_deeper():
    for lesson in FIRST_COURSE.lessons:
        guide, contents = guide_of(lesson), FIRST_COURSE.contents(lesson)
        for tasks, names in ((guide.steps, contents.steps), (guide.exercises, contents.exercises)):
            assert names, lesson
            assert names == [task.name for task in tasks if task.name in names and not task.deeper]
        assert not contents.deeper


def test_the_chapter_has_its_four_parts_whole():
    assert list(THE_CHAPTER.parts) == ["Separating", "The soft margin", "Kernels", "Generalisation"]
    assert THE_CHAPTER.contents("box") == Contents(
        steps=["outlier", "slack", "price", "ceiling", "interval", "duality"],
        exercises=["no-error", "cancel", "by-hand"],
        deeper=True,
    )
    assert THE_CHAPTER.selections == {}


def test_the_route_decides_the_neighbours():
    assert [THE_CHAPTER.neighbours(name) for name in ("start", "hulls", "margin-bounds")] == [
        (None, "margin"),
        ("margin", "dual"),
        ("fat-shattering", None),
    ]
    assert FIRST_COURSE.neighbours("hulls")[1] == "box"
    assert FIRST_COURSE.neighbours("dual") == ("start", None)


@pytest.mark.parametrize(
    ("page", "chosen", "expected"),
    [
        ("box", (None, None), ("chapter", "chapter")),
        ("start", (None, None), ("chapter", "chapter")),
        ("imbalance", (None, None), ("usual", "first-course")),
        ("box", (None, "first-course"), ("usual", "first-course")),
        ("dual", (None, "first-course"), ("usual", "first-course")),
        ("box", ("chapter", "first-course"), ("chapter", "first-course")),
        ("imbalance", (None, "chapter"), ("chapter", "chapter")),
    ],
)
def test_a_page_has_the_chosen_route_and_its_notation(page, chosen, expected):
    setup = json.loads(page_json(page, *chosen))
    (current,) = (route["name"] for route in setup["site"]["routes"] if route["is_current"])
    assert (setup["notation"], current) == expected


def test_a_course_file_with_no_part_has_every_lesson_in_its_own_notation(tmp_path):
    course = course_from(tmp_path, 'title = "a"')
    assert course.lessons == NAMES
    assert [route.notation for route in course.routes] == ["chapter", "chapter"]


def test_a_choice_with_no_part_holds_on_both_routes_and_changes_nothing_else(tmp_path):
    first, chapter = course_from(tmp_path, 'title = "a"\n[lesson.box]\nexercises = []').routes
    for route, usual in ((first, FIRST_COURSE), (chapter, THE_CHAPTER)):
        assert route.contents("box").exercises == []
        assert route.contents("box").steps == usual.contents("box").steps


def test_the_frozen_choice_of_steps_opens():
    course = read_course(ROOT / "tests/formats/course-steps-v1.toml")
    (route,) = course.routes
    assert course.route_for("box", "first-course") is route
    assert route.contents("box") == Contents(
        steps=["price", "outlier", "duality"], exercises=["cancel"], deeper=False
    )
    assert route.contents("hulls").steps == []
    assert route.contents("hulls").exercises == THE_CHAPTER.contents("hulls").exercises
    assert "ray" in route.contents("lift").steps
    assert "floor" not in route.contents("gaussian").steps
