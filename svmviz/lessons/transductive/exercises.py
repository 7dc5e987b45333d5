"""The exercises of /transductive."""

import math
from collections.abc import Mapping
from typing import Any

from svmviz.kit.attempt import Attempt, Wrong, attempt_at, need
from svmviz.kit.dice import Dice
from svmviz.kit.generalising import percent
from svmviz.kit.movable import ANYTHING, Movable
from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.transductive import TEXT
from svmviz.lessons.transductive.view import LESSON
from svmviz.scene.numbers import apart, plain
from svmviz.svm.kernels import Gaussian
from svmviz.theory import bounds

_START = opening(LESSON, trials=20)
_SIZES = (400, 1000, 200, 600, 1500, 300)
# At σ = 3 the circles have this margin dimension, for every N and k of these problems.
_CIRCLES_H = 10
_LAYERS = ("training", "shadow", "errors", "boundary", "band")


def _circles_bound(N: int, k: int, eps: float) -> float:
    """At σ = 3, in per cent."""
    return 100 * (bounds.transductive(N=N, k=k, h=_CIRCLES_H, r1=0, eps=eps) or 1)


def _circles_problem(*, N: int, k: int, eps: float, target: float) -> Variant:
    """The solution takes k shadow points for each training point."""
    start = _START.with_params(population="circles", N=N, eps=eps)
    return Variant(
        f"Labels are expensive, so you have only N = {N} training points. [Shadow "
        "points](shadow) are free, and you may have k of them for each training "
        f"point.\n\nBring the [bound](bound) for these circles below {target:g}%.",
        start,
        start.but(kernel=Gaussian(3)).with_params(k=k),
        working=(
            "A line cannot separate the circles, so choose the Gaussian kernel. With σ = 3 it "
            f"gives h = {_CIRCLES_H} and a bound of {plain(_circles_bound(N, 1, eps))}%, which is "
            f"not yet enough.\n\nThe bound has a factor (k + 1)/k. Raise k from 1 to {k}, and this "
            f"factor falls from 2 to {plain((k + 1) / k)}. The rest grows only a little, so the "
            f"bound falls to {plain(_circles_bound(N, k, eps))}%."
        ),
        given={"target": target},
    )


def _own_circles_problem(dice: Dice) -> Variant:
    """There is a limit on k, or else the largest k would solve every student's problem."""
    N, k, eps = 10 * dice.whole(30, 60), dice.whole(2, 4), dice.decimal(0.01, 0.1, 0.01)
    target = round(_circles_bound(N, k, eps) + 0.2, 1)
    problem = _circles_problem(N=N, k=k, eps=eps, target=target)
    return problem._replace(
        text=f"{problem.text} Here ε = {eps}, and k may be at most {k}.",
        given={**problem.given, "largest k": k},
    )


def _with_its_largest_k(given: Mapping[str, Any]) -> Movable:
    return Movable(ceilings={"k": given["largest k"]}) if "largest k" in given else ANYTHING


def _certifies_circles(attempt: Attempt) -> None:
    attempt.keep("view", "seed", "N", "eps")
    need(attempt.setting("population") == "circles", "Keep drawing the points from “circles”.")
    training_error = attempt["r1"]
    need(attempt.get("h"), "This rule gives every point the same label, so it has no margin.")
    h, bound, target = attempt["h"], attempt.get("bound"), attempt.given["target"]
    need(
        bound is not None,
        f"With h = {h:,} and a training error of {percent(training_error)}, there is no guarantee.",
    )
    need(
        100 * bound < target,
        f"With h = {h} the bound is {apart(100 * bound, target)}%, and it must be below "
        f"{target:g}%.",
    )


def _measured_problem(N: int) -> Variant:
    """With R and γ as the board measures them."""
    scene = _START.with_params(N=N)
    R, gamma = attempt_at(LESSON, scene, scene)["radius_and_margin"]
    return _bound_problem(N, R, gamma)


def _own_bound_problem(dice: Dice) -> Variant:
    """R and γ hold for the board's sample, whose radius is below 4.5 and whose margin is over 1."""
    N = 100 * dice.whole(6, 15)
    while True:
        R, gamma = dice.decimal(4.5, 5.5, 0.1), dice.decimal(0.7, 1, 0.01)
        if 0.1 < (R / gamma) ** 2 % 1 < 0.9:  # so that a student's rounding does not decide h
            break
    problem = _bound_problem(N, R, gamma)
    return problem._replace(
        working=(
            f"{problem.working}\n\nYour R and γ are on the safe side. The board measures them "
            "exactly, so its h and its bound can be smaller."
        )
    )


def _dimension_and_bound(N: int, R: float, gamma: float) -> tuple[int, float]:
    h = bounds.margin_dimension(R / gamma)
    return h, bounds.transductive(N=N, k=1, h=h, r1=0, eps=0.05) or 1


def _bound_problem(N: int, R: float, gamma: float) -> Variant:
    h, exact_bound = _dimension_and_bound(N, R, gamma)
    bound = plain(exact_bound, 4)
    d = h * math.log(2 * math.e * N / h) + math.log(h * (h + 1) / 0.05)
    return Variant(
        f"There are N = {N} training points and as many shadow points, and ε = 0.05. A rule makes "
        f"no training error. For all the points, take R = {plain(R, 4)} and γ = "
        f"{plain(gamma, 4)}.\n\nFind the [margin dimension](margin-dimension): the least h with γ "
        "≥ Rγ_h. Here 1/γ_h² is h − 1 for even h, and (h − 1)(1 − 1/h²) for odd h. Then find the "
        "bound B, as a decimal with three digits.\n\nd = h·ln(2eN/h) + ln(h(h + 1)/ε)\n\nB = 2(1 "
        "− exp(−d/N))",
        _START.with_params(N=N),
        {"h": str(h), "B": bound},
        working=(
            f"1/γ_h² must be at least (R/γ)² = {plain((R / gamma) ** 2, 4)}. For h = {h - 1} it "
            f"is only {plain(bounds.variance_ratio(h - 1), 4)}, and for h = {h} it is "
            f"{plain(bounds.variance_ratio(h), 4)}. So h = {h}.\n\nThen d = {h}·ln(2e·{N}/{h}) + "
            f"ln({h}·{h + 1}/0.05) = {plain(d, 4)}, and B = 2(1 − exp(−{plain(d, 4)}/{N})) = "
            f"{bound}."
        ),
        given={"R": round(R, 9), "γ": round(gamma, 9)},
    )


def _is_the_bound(attempt: Attempt) -> None:
    R, gamma, h = attempt.given["R"], attempt.given["γ"], attempt.whole("h")
    least_h, bound = _dimension_and_bound(int(attempt.setting("N")), R, gamma)
    need(h >= 2, "The ladder of margins starts at h = 2.")
    rung = R * bounds.gamma(h)
    asked = f"With h = {h}, Rγ_h = {apart(rung, gamma, digits=4)}."
    margin = apart(gamma, rung, digits=4)
    need(h >= least_h, f"{asked} The margin, {margin}, is not that wide.")
    need(h == least_h, f"{asked} The margin is that wide, but a smaller h will do too.")
    typed = attempt.typed("B")
    if attempt.gave_share("B", bound):
        return
    for slip, reason in (
        (bound / 2, f"{typed} is 1 − exp(−d/N), and the factor 2 is missing."),
        (-2 * math.log1p(-bound / 2), f"{typed} is 2d/N, and the exponential is missing."),
    ):
        need(not attempt.gave("B", slip), reason)
    side = "large" if attempt.number("B") > bound else "small"
    raise Wrong(f"h is right, but {typed} is too {side}. ln is the natural log.")


EXERCISES = (
    Exercise(
        TEXT["circles"],
        problem=lambda _: _circles_problem(N=400, k=2, eps=0.05, target=25),
        own_problem=_own_circles_problem,
        check=_certifies_circles,
        movable=_with_its_largest_k,
        show=Show(
            layers=(*_LAYERS, "field"),
            controls=("kernel", "kernel.sigma", "params.k"),
            numbers=("h", "bound"),
        ),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda seed: _measured_problem(_SIZES[seed]),
        own_problem=_own_bound_problem,
        check=_is_the_bound,
        variants=len(_SIZES),
        show=Show(layers=(*_LAYERS, "ball"), numbers=("radius_and_margin", "h", "bound")),
    ),
)
