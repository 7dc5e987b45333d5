"""The exercises of /margin-bounds."""

import math
from itertools import count

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.dice import Dice
from svmviz.kit.movable import Movable
from svmviz.kit.scenes import opening, with_handles
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.margin_bounds import TEXT
from svmviz.lessons.margin_bounds.view import LESSON
from svmviz.scene.numbers import apart, plain
from svmviz.scene.scene import Scene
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
        f"You can afford only {budget:,} training points. Set N to {budget:,} or less, and choose "
        f"the circle so that the [bound](bound) of Corollary 4.2.9 is below {target}%.",
        start,
        _scene(budget, radius=2),
        working=(
            f"More points always help, so take all {budget:,}. Then shrink the circle. With "
            "R_{max} = 3, the best cut has an h of about 29, and the bound is still too high. At "
            f"R_{{max}} = 2, h is down to about 19, and the bound is below {target}%. A smaller "
            "circle gains almost nothing more."
        ),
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
    need(attempt.setting("noise") == 0, "Leave the share of wrong labels at 0.")
    need(attempt.setting("view") in ("sample", "chart"), "Go back to the view “Pulled in”.")
    N, bound = attempt.setting("N"), attempt.get("corollary_bound")
    target = attempt.given["target"]
    need(bound is not None, f"With N = {N:,.0f} and this circle, the corollary gives no guarantee.")
    need(
        100 * bound < target,
        f"The corollary gives {apart(100 * bound, target)}%, and it must be below {target}%.",
    )


def _least_h(radius: float, margin: float) -> int:
    return next(h for h in count(2) if 4 * radius * bounds.gamma(h) < margin)


def _cut_problem(*, N: int, radius: float, margin: float) -> Variant:
    h = _least_h(radius, margin)
    bound = _corollary(N, h, r1=0)
    B = plain(bound, 4)
    d = -N * math.log1p(-bound / 2)  # the formula for B, solved for d
    return Variant(
        f"The points are pulled in to [R_{{max}}](r-max) = {radius:g}. Take the least training "
        f"margin to be {margin:g}. For a dimension h, the [cut](cut) lies at 4R_{{max}}γ_h. "
        "Here 1/γ_h² is h − 1 for even h, and (h − 1)(1 − 1/h²) for odd h.\n\nFind the least h "
        "whose cut is below that margin. Then find the bound B, as a decimal with "
        f"three digits. Use N = {N:,}, n = 2N and ε = 0.05.\n\nd = ln(20n)·(h·log₂(4en/h) + 1) "
        "+ ln(2h(h + 1)·16/ε)\n\nB = 2(1 − exp(−d/N))",
        _scene(N, radius),
        {"h": str(h), "B": B},
        working=(
            f"1/γ_h² must be above (4·{radius:g}/{margin:g})² = "
            f"{plain((4 * radius / margin) ** 2, 4)}. For h = {h - 1} it is only "
            f"{plain(bounds.variance_ratio(h - 1), 4)}, and for h = {h} it is "
            f"{plain(bounds.variance_ratio(h), 4)}. So h = {h}.\n\nWith this h and n = {2 * N:,}, "
            f"the formula gives d = {d:,.0f}. So B = 2(1 − exp(−{d:,.0f}/{N:,})) = {B}."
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
    return problem._replace(
        working=(
            f"{problem.working}\n\nYour margin is on the safe side. The board tries every cut on "
            "the exact margins, so its h and its bound can be smaller."
        )
    )


def _is_the_cut(attempt: Attempt) -> None:
    radius, margin = attempt.start.handles["radius"][1], attempt.given["margin"]
    h, least_h = attempt.whole("h"), _least_h(radius, margin)
    need(h >= 2, "The ladder of margins starts at h = 2.")
    place = apart(4 * radius * bounds.gamma(h), margin, digits=4)
    cut = f"With h = {h} the cut is at {place}."
    need(h >= least_h, f"{cut} That is not below {margin:g}.")
    need(h == least_h, f"{cut} That is low enough, but a smaller h will do too.")
    bound, typed = _corollary(int(attempt.setting("N")), h, r1=0), attempt.typed("B")
    if attempt.gave_share("B", bound):
        return
    need(
        not attempt.gave("B", bound / 2), f"{typed} is 1 − exp(−d/N), and the factor 2 is missing."
    )
    side = "large" if attempt.number("B") > bound else "small"
    raise Wrong(f"h is right, but {typed} is too {side}. One log has base 2.")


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
        problem=lambda seed: _cut_problem(N=200_000, radius=_RADII[seed], margin=_LEAST_MARGIN),
        own_problem=_own_cut_problem,
        check=_is_the_cut,
        variants=len(_RADII),
        show=Show(numbers=_NUMBERS, large="margins"),
    ),
)
