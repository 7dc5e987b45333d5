"""The exercises of /features."""

import math

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import as_fraction, as_vector, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.features.view import LESSON
from svmviz.scene.frame import BOARD, Badges
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats

_START = opening(LESSON)
_FINITE = opening(LESSON, view="finite")
_TO_RELAPSE = _START.but(seed=1).with_params(m=1.0)
_PAIRS = (
    ((1, 0), (2, 3)),
    ((0, 1), (1, 3)),
    ((3, 1), (1, 0)),
    ((1, 2), (-1, 3)),
    ((2, 0), (3, -3)),
)
_PRODUCTS = ("first product", "second product")
_EVERY_LAYER = ("field", "boundary", "exact", "support", "errors")


def _relapses(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("kernel", "seed", "view")
    m = int(attempt.setting("m"))
    first = attempt["first_m"]
    need(m > first, f"m is {m}. It must be above {first}, the first m that gets them all right.")
    badges = [mark for mark in attempt.frame.board if isinstance(mark, Badges)]
    wrong = next(badge.index for badge in badges if badge.role is Role.ERROR)
    need(np.isin(wrong, attempt.svm.support).any(), f"At m = {m}, every support vector is right.")


def _fails_elsewhere(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("kernel", "view")
    m = int(attempt.setting("few"))
    errors = attempt.get("errors")
    need(errors is not None, f"At m = {m}, the support vectors are not separable yet.")
    need(errors, f"At m = {m}, all the other points are right too.")


def _cosines(X: Floats) -> Floats:
    """A row for each point, and a column for each wave. At whole coordinates they are ±1 or ±½."""
    return np.asarray(np.cos(math.pi * X / 3).round(9))


def _products(X: Floats) -> Floats:
    """For each wave, its value at the first point times its value at the second."""
    at_first, at_second = _cosines(X)
    return np.asarray(2 * at_first * at_second)


def _waves_problem(seed: int) -> Variant:
    X = np.array(_PAIRS[seed], dtype=float)
    products = _products(X)
    answers = dict(zip(_PRODUCTS, map(as_fraction, products), strict=True))
    answers["estimate"] = as_fraction(products.mean())
    return Variant(
        "Multiply the values that a random [wave](wave) takes at two points. The mean of such "
        "products, over many waves, is the [Gaussian kernel](gaussian) of the two points.\n\n"
        "Here only two waves were drawn. The first is √2·cos(πx₁/3), and the second is "
        f"√2·cos(πx₂/3). For each, find the product of its values at #1 {as_vector(X[0])} and #2 "
        f"{as_vector(X[1])}. What estimate of the kernel do they give?",
        with_points(_START, X[:1], X[1:]),
        answers,
        working=_waves_working(X),
    )


def _waves_working(X: Floats) -> str:
    products = _products(X)
    paragraphs = []
    for axis, (order, coordinate) in enumerate([("first", "x₁"), ("second", "x₂")]):
        one, other = map(as_fraction, X[:, axis])
        one_cosine, other_cosine = map(as_fraction, _cosines(X)[:, axis])
        paragraphs.append(
            f"The {order} wave reads {coordinate}, which is {one} at #1 and {other} at #2. The "
            f"cosines are {one_cosine} and {other_cosine}. Multiply them, and then by √2·√2 = 2, "
            f"to get {as_fraction(products[axis])}."
        )
    paragraphs.append(f"The estimate is the mean of the two: {as_fraction(products.mean())}.")
    return "\n\n".join(paragraphs)


def _estimates_the_kernel(attempt: Attempt) -> None:
    products = _products(attempt.X)
    for name, product in zip(_PRODUCTS, products, strict=True):
        need(not attempt.gave(name, product / 2), f"The {name} lacks the two factors of √2.")
        need(
            attempt.gave(name, product),
            f"The {name} is not {attempt.typed(name)}. The angle π/3 is 60°. Check the signs of "
            "the cosines.",
        )
    need(
        attempt.gave("estimate", products.mean()),
        "Both products are right, but the estimate is not "
        f"{attempt.typed('estimate')}. The kernel is a mean over waves.",
    )


EXERCISES = (
    Exercise(
        name="relapse",
        title="Right, then wrong again",
        problem=lambda _: Variant(
            "The chart counts the [support vectors](support-vector) that the mean of m "
            "[waves](wave) gets wrong. The count first reaches 0 at m = 9. Find a larger m at "
            "which a support vector is wrong again.",
            _TO_RELAPSE,
            _TO_RELAPSE.with_params(m=20.0),
            working=(
                "Follow the curve on from m = 9. It leaves 0 again at m = 12, and at m = 20 it "
                "shows 3 support vectors wrong. Each new wave is random, so it can make the mean "
                "worse. Only in the long run must the errors stop."
            ),
        ),
        check=_relapses,
        hint="Look for a place where the curve rises from 0. Slide m there, or type the number.",
        show=Show(
            layers=_EVERY_LAYER,
            unlabelled=("boundary",),
            controls=("params.m",),
            large="errors",
            small=BOARD,
        ),
    ),
    Exercise(
        name="elsewhere",
        title="Only the ringed points are promised",
        problem=lambda _: Variant(
            "This SVM on m [waves](wave) is fitted to the ringed points alone. Find an m at which "
            "it separates them, and yet gets another point wrong.",
            _FINITE.with_params(few=1.0),
            _FINITE.with_params(few=7.0),
            working=(
                "Raise m one at a time. Up to m = 3 the ringed points are not separable. With 4 or "
                "5 waves every point is right. With 6, 7 or 8, the ringed points are right but 3 "
                "others are wrong. The fit never looked at those."
            ),
        ),
        check=_fails_elsewhere,
        hint=(
            "Too few waves cannot separate the ringed points, and very many act like the "
            "Gaussian kernel. Go up one m at a time."
        ),
        show=Show(
            layers=_EVERY_LAYER,
            unlabelled=("boundary",),
            controls=("params.few",),
            numbers=("errors",),
            sentence=True,
        ),
    ),
    Exercise(
        name="by-hand",
        title="A kernel from two waves",
        problem=_waves_problem,
        check=_estimates_the_kernel,
        hint=(
            "The first wave reads only x₁, and the second only x₂. The estimate is the mean of "
            "the two products. With only two waves it can be far from the kernel, and even "
            "negative."
        ),
        variants=len(_PAIRS),
        show=Show(),
    ),
)
