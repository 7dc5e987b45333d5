"""A student's own construction leaves room to solve it, and its working tells the truth."""

import numpy as np
import pytest

from svmviz.course.catalogue import guide_of
from svmviz.course.homework.own_numbers import OWN_VARIANTS, own_problem_of
from svmviz.course.verdicts import judge_exercise
from svmviz.kit.scenes import moving
from svmviz.svm.solution import fit
from tests.catalogue import attempt_at

_TRIED = range(0, OWN_VARIANTS, 32)


def exercise_named(lesson, name):
    return next(one for one in guide_of(lesson).exercises if one.name == name)


def problems(lesson, name):
    return [own_problem_of(exercise_named(lesson, name), variant) for variant in _TRIED]


def test_only_one_point_is_in_the_way():
    for problem in problems("start", "erase"):
        X, y = problem.start.data.arrays()
        margins = [fit(np.delete(X, k, axis=0), np.delete(y, k)).margin for k in range(len(y))]
        assert sum(margin > problem.given["target"] for margin in margins) == 1


def test_three_points_hold_the_widest_band():
    for problem in problems("margin", "widest"):
        svm = fit(*problem.start.data.arrays())
        assert len(svm.support) == len(svm.on_margin) == 3


@pytest.mark.parametrize(
    ("lesson", "name", "errors_before", "errors_after"),
    [("box", "no-error", 1, 0), ("path", "untidy", 1, 2)],
)
def test_the_slider_has_room_on_both_sides(lesson, name, errors_before, errors_after):
    for problem in problems(lesson, name):
        X, y = problem.start.data.arrays()
        assert len(fit(X, y, lam=problem.start.params["lam"]).errors) == errors_before
        for factor in (0.9, 1, 1.1):  # a notch is about 4%
            svm = fit(X, y, lam=factor * problem.solution.params["lam"])
            assert len(svm.errors) == errors_after
            assert svm.slack.any()


@pytest.mark.parametrize(
    ("lesson", "name"),
    [("start", "defeat"), ("hulls", "idle"), ("dual", "many"), ("path", "never")],
)
def test_only_the_named_point_may_move(lesson, name):
    for problem in problems(lesson, name):
        named = problem.given["point"]
        other = named % len(problem.start.data.points) + 1
        x1, x2 = problem.start.data.points[other - 1]
        attempt = attempt_at(moving(problem.solution, other, (x1 + 0.01, x2)), problem.start)
        verdict = judge_exercise(exercise_named(lesson, name), problem, attempt)
        assert verdict.reason.endswith("where it was. Press “Start again”.")
