"""The exercises of /features."""

import math
from collections.abc import Sequence

import numpy as np

from svmviz.kit import BOARD, NO_POINT, Attempt, Badges, Dice, Exercise, Floats, Point, Role, Scene
from svmviz.kit import Show, Variant, as_fraction, as_vector, count, need, opening, with_points
from svmviz.lessons.features import TEXT
from svmviz.lessons.features.turns import FAILURES_ELSEWHERE, RELAPSES, Failure, turned
from svmviz.lessons.features.view import LESSON

_START = opening(LESSON)
_PAIRS = (
    ((1, 0), (2, 3)),
    ((0, 1), (1, 3)),
    ((3, 1), (1, 0)),
    ((1, 2), (-1, 3)),
    ((2, 0), (3, -3)),
)
_PRODUCTS = ("first product", "second product")
_EVERY_LAYER = ("field", "boundary", "exact", "support", "errors")


def _relapse_problem(scene: Scene, failure: Failure, *, exactly: bool) -> Variant:
    """With `exactly`, the number of wrong support vectors must be that of `failure`."""
    first, m, wrong = failure
    start = scene.but(seed=1).with_params(m=1.0)
    how_many = f"exactly {count(wrong, 'support vector is', 'support vectors are')}"
    return Variant(
        TEXT.say("relapse", first=first, how_many=how_many if exactly else "a support vector is"),
        start,
        start.with_params(m=float(m)),
        working=TEXT.say("relapse/working", first=first, m=m, wrong=count(wrong, "support vector")),
        given={"wrong": wrong} if exactly else {},
    )


def _own_relapse_problem(dice: Dice) -> Variant:
    degrees, failure = dice.pick(list(RELAPSES.items()))
    return _relapse_problem(turned(degrees, dice), failure, exactly=True)


def _relapses(attempt: Attempt) -> None:
    attempt.keep("kernel", "seed", "view")
    m = int(attempt.setting("m"))
    first = attempt["first_m"]
    need(m > first, TEXT.say("relapse/too-early", m=m, first=first))
    badges = [mark for mark in attempt.frame.board if isinstance(mark, Badges)]
    wrong = next(badge.index for badge in badges if badge.role is Role.ERROR)
    ringed = int(np.isin(wrong, attempt.svm.support).sum())
    need(ringed, TEXT.say("relapse/all-right", m=m))
    _check_how_many(attempt, ringed, m)


def _check_how_many(attempt: Attempt, wrong: int, m: int) -> None:
    """If the problem names no number, any will do."""
    asked = attempt.given.get("wrong", wrong)
    need(wrong == asked, TEXT.say("relapse/other-count", m=m, wrong=wrong, asked=asked))


def _elsewhere_problem(scene: Scene, failure: Failure, *, exactly: bool) -> Variant:
    """With `exactly`, the number of wrong points must be that of `failure`."""
    first, m, wrong = failure
    start = scene.with_params(view="finite", few=1.0)
    how_many = f"exactly {count(wrong, 'other point')}" if exactly else "another point"
    return Variant(
        TEXT.say("elsewhere", how_many=how_many),
        start,
        start.with_params(few=float(m)),
        working=TEXT.say(
            "elsewhere/working",
            before_first=first - 1,
            first=first,
            m=m,
            wrong=count(wrong, "other point is", "other points are"),
        ),
        given={"wrong": wrong} if exactly else {},
    )


def _own_elsewhere_problem(dice: Dice) -> Variant:
    degrees, failure = dice.pick(list(FAILURES_ELSEWHERE.items()))
    return _elsewhere_problem(turned(degrees, dice), failure, exactly=True)


def _fails_elsewhere(attempt: Attempt) -> None:
    attempt.keep("kernel", "view")
    m = int(attempt.setting("few"))
    errors = attempt.get("errors")
    need(errors is not None, TEXT.say("elsewhere/not-separable", m=m))
    need(errors, TEXT.say("elsewhere/all-right", m=m))
    _check_how_many(attempt, errors, m)


def _cosines(X: Floats) -> Floats:
    """A row for each point, and a column for each wave. At whole coordinates they are ±1 or ±½."""
    return np.asarray(np.cos(math.pi * X / 3).round(9))


def _products(X: Floats) -> Floats:
    """For each wave, its value at the first point times its value at the second."""
    at_first, at_second = _cosines(X)
    return np.asarray(2 * at_first * at_second)


def _own_waves_problem(dice: Dice) -> Variant:
    """The points differ in both coordinates. The products differ in size, so the mean is not 0."""
    while True:
        pair = dice.grid_points(2, reach=6)
        X = np.array(pair, dtype=float)
        first, second = _products(X)
        if (X[0] != X[1]).all() and abs(first) != abs(second):
            return _waves_problem(pair)


def _waves_problem(pair: Sequence[Point]) -> Variant:
    X = np.array(pair, dtype=float)
    products = _products(X)
    answers = dict(zip(_PRODUCTS, map(as_fraction, products), strict=True))
    answers["estimate"] = as_fraction(products.mean())
    return Variant(
        TEXT.say("by-hand", first=as_vector(X[0]), second=as_vector(X[1])),
        with_points(_START, X[:1], X[1:]),
        answers,
        working=_waves_working(X),
    )


def _waves_working(X: Floats) -> str:
    products = _products(X)

    def wave(order: str, axis: int) -> str:
        one, other = map(as_fraction, X[:, axis])
        one_cosine, other_cosine = map(as_fraction, _cosines(X)[:, axis])
        return TEXT.say(
            "by-hand/wave",
            order=order,
            axis=axis + 1,
            one=one,
            other=other,
            one_cosine=one_cosine,
            other_cosine=other_cosine,
            product=as_fraction(products[axis]),
        )

    return TEXT.say(
        "by-hand/working",
        first_wave=wave("first", axis=0),
        second_wave=wave("second", axis=1),
        estimate=as_fraction(products.mean()),
    )


def _estimates_the_kernel(attempt: Attempt) -> None:
    products = _products(attempt.X)
    for name, product in zip(_PRODUCTS, products, strict=True):
        need(not attempt.gave(name, product / 2), TEXT.say("by-hand/no-factors", product=name))
        need(
            attempt.gave(name, product),
            TEXT.say("by-hand/wrong-product", product=name, typed=attempt.typed(name)),
        )
    need(
        attempt.gave("estimate", products.mean()),
        TEXT.say("by-hand/wrong-estimate", typed=attempt.typed("estimate")),
    )


EXERCISES = (
    Exercise(
        TEXT["relapse"],
        problem=lambda _: _relapse_problem(_START, Failure(first=9, m=20, wrong=3), exactly=False),
        own_problem=_own_relapse_problem,
        check=_relapses,
        movable=NO_POINT,
        show=Show(
            layers=_EVERY_LAYER,
            unlabelled=("boundary",),
            controls=("params.m",),
            large="errors",
            small=BOARD,
        ),
    ),
    Exercise(
        TEXT["elsewhere"],
        problem=lambda _: _elsewhere_problem(_START, Failure(first=4, m=7, wrong=3), exactly=False),
        own_problem=_own_elsewhere_problem,
        check=_fails_elsewhere,
        movable=NO_POINT,
        show=Show(
            layers=_EVERY_LAYER,
            unlabelled=("boundary",),
            controls=("params.few",),
            numbers=("errors",),
            sentence=True,
        ),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _waves_problem(_PAIRS[number]),
        own_problem=_own_waves_problem,
        check=_estimates_the_kernel,
        variants=len(_PAIRS),
        show=Show(),
    ),
)
