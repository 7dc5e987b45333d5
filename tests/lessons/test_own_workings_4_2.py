"""Where a student's own problem quotes a number from a table, the board shows the same one."""

import re

import pytest

from svmviz.course.catalogue import guide_of
from svmviz.course.homework.own_numbers import OWN_VARIANTS, own_problem_of
from svmviz.course.verdicts import judge_exercise
from svmviz.kit.scenes import moving
from svmviz.scene.markup import as_plain
from svmviz.scene.notation import CHAPTER
from tests.catalogue import attempt_at


def exercise_named(lesson, name):
    return next(one for one in guide_of(lesson).exercises if one.name == name)


def some_problems(lesson, name):
    exercise = exercise_named(lesson, name)
    return [own_problem_of(exercise, variant) for variant in range(0, OWN_VARIANTS, 64)]


def board(scene):
    return attempt_at(scene, scene)


def test_the_tuned_bound():
    for problem in some_problems("compression", "tune"):
        opened, solved = board(problem.start), board(problem.solution)
        assert opened.get("bound") is None
        working = as_plain(CHAPTER.expand(problem.working))
        assert f"J has {opened['J']} points" in working
        assert f"|J| = {solved['J']}." in working
        assert f"is {solved['errors'][0]:.0%}, and the bound is {solved['bound']:.0%}" in working


def test_the_first_m_that_gets_the_support_vectors_right():
    for problem in some_problems("features", "relapse"):
        assert f"reaches 0 at m = {board(problem.start)['first_m']}." in as_plain(problem.text)
    for problem in some_problems("features", "elsewhere"):
        first = int(re.search(r"from m = (\d+) on", as_plain(problem.working))[1])
        assert board(problem.start.with_params(few=first - 1)).get("errors") is None
        assert board(problem.start.with_params(few=first)).get("errors") is not None


def test_the_margin_dimension_of_the_circles():
    for problem in some_problems("transductive", "circles"):
        assert f"h = {board(problem.solution)['h']} " in as_plain(problem.working)


def test_the_radius_and_the_margin_are_on_the_safe_side():
    for problem in some_problems("transductive", "by-hand"):
        R, gamma = board(problem.start)["radius_and_margin"]
        assert problem.given["R"] >= R
        assert problem.given["γ"] <= gamma


@pytest.mark.parametrize(
    ("lesson", "name"),
    [
        ("leave-one-out", "tight"),
        ("shattering", "twelve"),
        ("margin-dimension", "six"),
    ],
)
def test_a_point_that_must_stay_may_not_move(lesson, name):
    problem = some_problems(lesson, name)[0]
    places = zip(problem.start.data.points, problem.solution.data.points, strict=True)
    index, (x, y) = next((k, then) for k, (then, now) in enumerate(places) if then == now)
    attempt = attempt_at(moving(problem.solution, index + 1, (x + 0.01, y)), problem.start)
    outcome = judge_exercise(exercise_named(lesson, name), problem, attempt)
    assert re.match("Leave #|Move only #", outcome.reason)


@pytest.mark.parametrize("name", ["three-places", "thin"])
def test_a_function_that_must_stay_may_not_change(name):
    problem = some_problems("fat-shattering", name)[0]
    cell = f"f{problem.given['fixed'][0]}x1"
    changed = problem.solution.with_params(**{cell: 2 if problem.start.params[cell] == 1 else 1})
    attempt = attempt_at(changed, problem.start)
    outcome = judge_exercise(exercise_named("fat-shattering", name), problem, attempt)
    assert outcome.reason.startswith("Do not change the board")
