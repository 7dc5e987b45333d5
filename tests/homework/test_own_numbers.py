"""Every exercise has enough problems, each can be solved, and none ever changes.

Each run solves every 32nd of them. SVMVIZ_EVERY_VARIANT=1 solves them all.
"""

import os
import re

import pytest

from svmviz.course.catalogue import checked, guide_of
from svmviz.course.homework.own_numbers import OWN_VARIANTS, own_problem_of, tidy_id, variant_for
from svmviz.course.order import NAMES
from svmviz.course.tutor import Task
from svmviz.scene.notation import CHAPTER, USUAL
from svmviz.scene.scene import Refusal
from tests.course.test_guides import verdict
from tests.homework.variants import fingerprints, frozen_file, student_with
from tests.seeded import break_generator

_SOLVED = range(0, OWN_VARIANTS, 1 if os.environ.get("SVMVIZ_EVERY_VARIANT") else 32)


@pytest.fixture(autouse=True)
def without_generator(monkeypatch):
    break_generator(monkeypatch)


every_exercise = pytest.mark.parametrize(
    ("lesson", "exercise"),
    [
        pytest.param(lesson, exercise, id=f"{lesson}/{exercise.name}")
        for lesson in NAMES
        for exercise in guide_of(lesson).exercises
    ],
)


@every_exercise
def test_it_has_200_different_problems_and_they_are_the_frozen_ones(lesson, exercise):
    found = fingerprints(exercise)
    assert len(set(found)) >= 200
    assert found == frozen_file(lesson, exercise).read_text().split()


@every_exercise
def test_its_problems_open_in_view_and_read_well_in_both_notations(lesson, exercise):
    for variant in range(OWN_VARIANTS):
        problem = own_problem_of(exercise, variant)
        left, right, bottom, top = problem.start.data.window
        solved = problem.start if isinstance(problem.solution, dict) else problem.solution
        for x, y in (*problem.start.data.points, *solved.data.points):
            assert left < x < right, variant
            assert bottom < y < top, variant
        for text in (problem.text, problem.working):
            assert not re.search(r"λ|\\lambda|\d\.\d{7}|\bnan\b|−0(?![.\d])", USUAL.expand(text)), (
                text
            )


@every_exercise
def test_a_problem_can_be_solved_and_does_not_open_solved(lesson, exercise):
    for variant in _SOLVED:
        _, start, solution, *_ = own_problem_of(exercise, variant)
        assert checked(start) == start
        student = student_with(variant, lesson, exercise.name)
        task = Task(kind="exercise", name=exercise.name, student=student, answers={})
        if isinstance(solution, dict):
            notation = (CHAPTER, USUAL)[_SOLVED.index(variant) % 2]
            right = {name: notation.expand(text) for name, text in solution.items()}
            solved = verdict(start, task.but(answers=right), notation)
            opened = verdict(start, task.but(answers=dict.fromkeys(right, "0")), notation)
        else:
            solved, opened = verdict(checked(solution), task), verdict(start, task)
        assert solved.passed, (variant, solved.reason)
        assert not opened.passed, variant


def test_an_id_gives_the_same_variant_in_every_release():
    ids = ("ab1234", "Zoë Müller", "李华")
    assert [variant_for(one, "hulls", "by-hand") for one in ids] == [248, 88, 137]


def test_case_spaces_and_the_form_of_a_letter_make_no_difference():
    assert tidy_id("  ZOE\u0308   Ａ1 ") == tidy_id("zoë a1") == "zoë a1"


@pytest.mark.parametrize(
    ("typed", "cause"), [(" ", "is empty"), ("x" * 256, "at most 255"), ("a\0b", "cannot be shown")]
)
def test_an_id_that_cannot_be_used_says_why(typed, cause):
    with pytest.raises(Refusal, match=cause):
        tidy_id(typed)
