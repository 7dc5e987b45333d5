"""The exercises of /transductive."""

import math
from collections.abc import Mapping
from typing import Any

from svmviz.kit import ANYTHING, Attempt, Dice, Exercise, Gaussian, Movable, Show, Variant, Wrong
from svmviz.kit import apart, attempt_at, need, opening, percent, plain
from svmviz.lessons.transductive import TEXT
from svmviz.lessons.transductive.view import LESSON
from svmviz.theory import bounds

_START = opening(LESSON, trials=20)
_SIZES = (400, 1000, 200, 600, 1500, 300)
# At σ = 3 the circles have this margin dimension, for every N and k of these problems.
_CIRCLES_H = 10
_LEEWAY = 0.2  # percentage points from the solution's bound up to a student's target
_LAYERS = ("training", "shadow", "errors", "boundary", "band")


def _circles_bound(N: int, k: int, eps: float) -> float:
    """At σ = 3, in per cent."""
    return 100 * (bounds.transductive(N=N, k=k, h=_CIRCLES_H, r1=0, eps=eps) or 1)


def _circles_problem(*, N: int, k: int, eps: float, target: float) -> Variant:
    """The solution takes k shadow points for each training point."""
    start = _START.with_params(population="circles", N=N, eps=eps)
    return Variant(
        TEXT.say("circles", N=N, target=f"{target:g}"),
        start,
        start.but(kernel=Gaussian(3)).with_params(k=k),
        working=TEXT.say(
            "circles/working",
            h=_CIRCLES_H,
            first_bound=plain(_circles_bound(N, 1, eps)),
            k=k,
            factor=plain((k + 1) / k),
            bound=plain(_circles_bound(N, k, eps)),
        ),
        given={"target": target},
    )


def _own_circles_problem(dice: Dice) -> Variant:
    """There is a limit on k, or else the largest k would solve every student's problem."""
    N, k, eps = 10 * dice.whole(30, 60), dice.whole(2, 4), dice.decimal(0.01, 0.1, 0.01)
    target = round(_circles_bound(N, k, eps) + _LEEWAY, 1)
    problem = _circles_problem(N=N, k=k, eps=eps, target=target)
    return problem._replace(
        text=TEXT.say("circles/own", question=problem.text, eps=eps, k=k),
        given={**problem.given, "largest k": k},
    )


def _with_its_largest_k(given: Mapping[str, Any]) -> Movable:
    return Movable(ceilings={"k": given["largest k"]}) if "largest k" in given else ANYTHING


def _certifies_circles(attempt: Attempt) -> None:
    attempt.keep("view", "seed", "N", "eps")
    need(attempt.setting("population") == "circles", TEXT.say("circles/other-source"))
    training_error = attempt["r1"]
    need(attempt.get("h"), TEXT.say("circles/no-margin"))
    h, bound, target = attempt["h"], attempt.get("bound"), attempt.given["target"]
    need(
        bound is not None,
        TEXT.say("circles/no-guarantee", h=f"{h:,}", training_error=percent(training_error)),
    )
    need(
        100 * bound < target,
        TEXT.say("circles/too-high", h=h, bound=apart(100 * bound, target), target=f"{target:g}"),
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
    return problem._replace(working=TEXT.say("by-hand/own-working", working=problem.working))


def _dimension_and_bound(N: int, R: float, gamma: float) -> tuple[int, float]:
    h = bounds.margin_dimension(R / gamma)
    return h, bounds.transductive(N=N, k=1, h=h, r1=0, eps=0.05) or 1


def _bound_problem(N: int, R: float, gamma: float) -> Variant:
    h, exact_bound = _dimension_and_bound(N, R, gamma)
    bound = plain(exact_bound, 4)
    d = h * math.log(2 * math.e * N / h) + math.log(h * (h + 1) / 0.05)
    return Variant(
        TEXT.say("by-hand", N=N, R=plain(R, 4), gamma=plain(gamma, 4)),
        _START.with_params(N=N),
        {"h": str(h), "B": bound},
        working=TEXT.say(
            "by-hand/working",
            least_ratio=plain((R / gamma) ** 2, 4),
            smaller_h=h - 1,
            smaller_ratio=plain(bounds.variance_ratio(h - 1), 4),
            h=h,
            ratio=plain(bounds.variance_ratio(h), 4),
            N=N,
            next_h=h + 1,
            d=plain(d, 4),
            bound=bound,
        ),
        given={"R": round(R, 9), "γ": round(gamma, 9)},
    )


def _is_the_bound(attempt: Attempt) -> None:
    R, gamma, h = attempt.given["R"], attempt.given["γ"], attempt.whole("h")
    least_h, bound = _dimension_and_bound(int(attempt.setting("N")), R, gamma)
    need(h >= 2, TEXT.say("by-hand/below-the-ladder"))
    least_margin = R * bounds.gamma(h)
    rung, margin = apart(least_margin, gamma, digits=4), apart(gamma, least_margin, digits=4)
    need(h >= least_h, TEXT.say("by-hand/h-too-small", h=h, rung=rung, margin=margin))
    need(h == least_h, TEXT.say("by-hand/h-too-large", h=h, rung=rung))
    typed = attempt.typed("B")
    if attempt.gave_share("B", bound):
        return
    need(not attempt.gave("B", bound / 2), TEXT.say("by-hand/no-factor", typed=typed))
    exponent = -math.log1p(-bound / 2)  # d/N
    need(not attempt.gave("B", 2 * exponent), TEXT.say("by-hand/no-exponential", typed=typed))
    side = "large" if attempt.number("B") > bound else "small"
    raise Wrong(TEXT.say("by-hand/wrong-bound", typed=typed, side=side))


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
        problem=lambda number: _measured_problem(_SIZES[number]),
        own_problem=_own_bound_problem,
        check=_is_the_bound,
        variants=len(_SIZES),
        show=Show(layers=(*_LAYERS, "ball"), numbers=("radius_and_margin", "h", "bound")),
    ),
)
