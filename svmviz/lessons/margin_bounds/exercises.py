"""The exercises of /margin-bounds."""

import math
from itertools import count

from svmviz.kit import Attempt, Dice, Exercise, Movable, Scene, Show, Variant, Wrong, apart, need
from svmviz.kit import opening, plain, with_handles
from svmviz.lessons.margin_bounds import TEXT
from svmviz.lessons.margin_bounds.view import LESSON
from svmviz.theory import bounds, large_sample

_START = opening(LESSON)
# At these radii the opening sample's best cut is the first one below its least training margin.
_RADII = (5, 3.5, 7)
_LEAST_MARGIN = 2.285
_NUMBERS = ("h", "corollary_bound")


def _scene(N: int, radius: float) -> Scene:
    return with_handles(_START, radius=(0, radius)).with_params(N=N)


def _corollary(N: int, h: int, r1: float) -> float:
    """No guarantee counts as 1."""
    eps, nu = large_sample.EPS, large_sample.NU
    return bounds.margin_quantile(N=N, k=1, h=h, r1=r1, eps=eps, nu=nu) or 1


def _budget_problem(start: Scene, *, budget: int, target: int) -> Variant:
    return Variant(
        TEXT.say("tenth", budget=f"{budget:,}", target=target),
        start,
        _scene(budget, radius=2),
        working=TEXT.say("tenth/working", budget=f"{budget:,}", target=target),
        given={"budget": budget, "target": target},
    )


def _own_budget_problem(dice: Dice) -> Variant:
    budget = 250 * dice.whole(60, 200)
    start = _scene(2 * budget, radius=dice.pick((5, 6, 7, 8, 10, 12)))
    # This leaves room for an unlucky sample, and for a slider that stops a little short.
    reachable = _corollary(round(0.96 * budget), h=20, r1=0.001)
    return _budget_problem(start, budget=budget, target=math.ceil(100 * reachable))


def _makes_do(attempt: Attempt) -> None:
    attempt.keep("seed")
    need(attempt.setting("noise") == 0, TEXT.say("tenth/noise"))
    need(attempt.setting("view") in ("sample", "chart"), TEXT.say("tenth/other-view"))
    N, bound = attempt.setting("N"), attempt.get("corollary_bound")
    target = attempt.given["target"]
    need(bound is not None, TEXT.say("tenth/no-guarantee", N=f"{N:,.0f}"))
    need(
        100 * bound < target,
        TEXT.say("tenth/too-high", bound=apart(100 * bound, target), target=target),
    )


def _least_h(radius: float, margin: float) -> int:
    return next(h for h in count(2) if 4 * radius * bounds.gamma(h) < margin)


def _cut_problem(*, N: int, radius: float, margin: float) -> Variant:
    h = _least_h(radius, margin)
    bound = _corollary(N, h, r1=0)
    B = plain(bound, 4)
    d = -N * math.log1p(-bound / 2)  # the formula for B, solved for d
    return Variant(
        TEXT.say("by-hand", radius=f"{radius:g}", margin=f"{margin:g}", N=f"{N:,}"),
        _scene(N, radius),
        {"h": str(h), "B": B},
        working=TEXT.say(
            "by-hand/working",
            radius=f"{radius:g}",
            margin=f"{margin:g}",
            least_ratio=plain((4 * radius / margin) ** 2, 4),
            smaller_h=h - 1,
            smaller_ratio=plain(bounds.variance_ratio(h - 1), 4),
            h=h,
            ratio=plain(bounds.variance_ratio(h), 4),
            n=f"{2 * N:,}",
            d=f"{d:,.0f}",
            N=f"{N:,}",
            bound=B,
        ),
        given={"margin": margin},
    )


def _own_cut_problem(dice: Dice) -> Variant:
    """At these radii, every training margin on the board is above the one that is drawn here."""
    N, radius = 5000 * dice.whole(8, 18), dice.decimal(3.5, 5, 0.5)
    while True:
        margin = dice.decimal(2, 2.24, 0.01)
        if 0.1 < (4 * radius / margin) ** 2 % 1 < 0.9:  # so that rounding does not decide h
            break
    problem = _cut_problem(N=N, radius=radius, margin=margin)
    return problem._replace(working=TEXT.say("by-hand/own-working", working=problem.working))


def _is_the_cut(attempt: Attempt) -> None:
    radius, margin = attempt.start.handles["radius"][1], attempt.given["margin"]
    h, least_h = attempt.whole("h"), _least_h(radius, margin)
    need(h >= 2, TEXT.say("by-hand/below-the-ladder"))
    cut = apart(4 * radius * bounds.gamma(h), margin, digits=4)
    need(h >= least_h, TEXT.say("by-hand/h-too-small", h=h, cut=cut, margin=f"{margin:g}"))
    need(h == least_h, TEXT.say("by-hand/h-too-large", h=h, cut=cut))
    bound, typed = _corollary(int(attempt.setting("N")), h, r1=0), attempt.typed("B")
    if attempt.gave_share("B", bound):
        return
    need(not attempt.gave("B", bound / 2), TEXT.say("by-hand/no-factor", typed=typed))
    side = "large" if attempt.number("B") > bound else "small"
    raise Wrong(TEXT.say("by-hand/wrong-bound", typed=typed, side=side))


EXERCISES = (
    Exercise(
        TEXT["tenth"],
        problem=lambda _: _budget_problem(_START, budget=20_000, target=40),
        own_problem=_own_budget_problem,
        check=_makes_do,
        movable=lambda given: Movable(ceilings={"N": given["budget"]}),
        show=Show(layers=("ball", "cut", "moves"), controls=("params.N",), numbers=_NUMBERS),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _cut_problem(N=200_000, radius=_RADII[number], margin=_LEAST_MARGIN),
        own_problem=_own_cut_problem,
        check=_is_the_cut,
        variants=len(_RADII),
        show=Show(numbers=_NUMBERS, large="margins"),
    ),
)
