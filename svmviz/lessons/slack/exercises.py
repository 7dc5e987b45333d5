"""The exercises of /slack."""

from dataclasses import replace
from itertools import count

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.controls import LAMBDA
from svmviz.kit.scenes import as_fraction, as_vector, listing, opening, with_handles, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.slack.own_line import OWN_YF
from svmviz.lessons.slack.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.scene.notation import BOX, REGULARISATION, either
from svmviz.scene.numbers import apart, plain
from svmviz.svm.arithmetic import Floats

OWN_LINE = Show(
    layers=("own", "optimum", "slack"), numbers=("width_term", "slack_term", "your_cost")
)
STAIRCASE = Show(
    layers=("boundary", "band", "slack", "box"), unlabelled=("boundary", "band"), small="staircase"
)

_OWN = opening(LESSON, view="own")
_TO_CORNER = with_points(opening(LESSON), [(3, 1), (4, 4)], [(-4, 0), (-4.5, -3)])
_TO_MATCH = with_points(
    _OWN, [(-3, 1), (-1, 3), (-4, 3.5), (1, -1), (1, 4)], [(3, 0), (1, -3), (4, -3), (-1, 0.5)]
)
_FIELDS = ("z₁", "z₂", "z₃", "z₄")
_LAM_BY_HAND = 2.0
_C_BY_HAND = _LAM_BY_HAND**2


def _is_on_the_corner(attempt: Attempt) -> None:
    attempt.keep_points()
    svm = attempt.svm
    largest = svm.alpha.max()
    need(
        len(svm.at_box),
        f"The largest α is {apart(largest, svm.C)}, below the limit {BOX} = "
        f"{apart(svm.C, largest)}.",
    )
    least = svm.slack[svm.at_box].min()
    need(least < 1e-9, f"Every point whose α is at the limit has slack, at least {plain(least)}.")


def _is_nearly_cheapest(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("lam", "view")
    need(attempt.get("your_cost") is not None, "The two handles must be apart to make a line.")
    own = attempt["your_cost"]
    most = 1.05 * attempt["primal"]
    need(own <= most, f"Your cost is {apart(own, most)}. It must be at most {apart(most, own)}.")


def _cost_problem(seed: int) -> Variant:
    y = np.array([1, 1, -1, -1])
    for draw in count():
        rng = np.random.default_rng([seed, draw])
        X = rng.integers(-4, 5, (4, 2))
        centre = rng.integers(-1, 2, 2)
        reach = rng.choice([-1, 1], 2) * (1 + seed % 2)
        w = reach / (reach @ reach)
        b = w @ centre
        yf = y * ((X - centre) @ w)
        if _is_varied(yf) and b != 0 and len(np.unique(X, axis=0)) == 4:
            break
    scene = with_points(_OWN, X[:2], X[2:]).with_params(lam=_LAM_BY_HAND)
    slack = np.maximum(0, 1 - yf)
    cost = w @ w / 2 + _C_BY_HAND * slack.sum()
    return Variant(
        f"Take the score f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧, with w = {as_vector(w)} and b = "
        f"{either(as_fraction(b), as_fraction(-b))}. Find the [slack](slack) of each point. Then "
        f"find the [cost](cost), with {BOX} = {plain(_C_BY_HAND)}.\n\n{listing(scene)}",
        with_handles(scene, centre=tuple(centre.tolist()), edge=tuple((centre + reach).tolist())),
        {**dict(zip(_FIELDS, map(as_fraction, slack), strict=True)), "cost": as_fraction(cost)},
        working=_cost_working(w=w, f=y * yf, yf=yf, slack=slack, cost=cost),
    )


def _is_varied(yf: Floats) -> bool:
    """One error, a point inside the band on its own side, and a point well clear of the band."""
    is_inside = (yf > 0) & (yf < 1)
    return bool(np.count_nonzero(yf < 0) == 1 and is_inside.any() and (yf > 1).any())


def _cost_working(*, w: Floats, f: Floats, yf: Floats, slack: Floats, cost: float) -> str:
    def listed(values: Floats) -> str:
        *first, last = map(as_fraction, values)
        return f"{', '.join(first)} and {last}"

    first_term = as_fraction(float(w @ w) / 2)
    total = as_fraction(slack.sum())
    return (
        f"At the four points, the scores f are {listed(f)}. Change the sign for the two orange "
        f"points, to get y·f: {listed(yf)}.\n\n"
        "The slack is 1 − y·f, or 0 if that is negative. So the slacks are "
        f"{listed(slack)}, and their total is {total}.\n\n"
        f"Since ½‖w‖² = {first_term}, the cost is {first_term} + {plain(_C_BY_HAND)} × {total} = "
        f"{as_fraction(cost)}."
    )


def _is_the_cost(attempt: Attempt) -> None:
    given = attempt.before  # the handles may have been moved since
    yf = next(column.values for column in given.frame.columns if column.title == OWN_YF)
    for k, name in enumerate(_FIELDS):
        typed = float(attempt.number(name))
        need(typed >= 0, f"{name} is negative. A point that is clear of the band has no slack.")
        claim = f"y·f = {apart(1 - typed, 1, yf[k])}" if typed else "y·f ≥ 1"
        need(
            attempt.gave(name, max(0, 1 - yf[k])),
            f"{name} = {attempt.typed(name)} would mean {claim} at #{k + 1}. Work out y·f there "
            "again.",
        )
    slack_term = given["slack_term"]
    rest = round(float(attempt.number("cost")) - slack_term, 12)
    need(
        attempt.gave("cost", given["your_cost"]),
        f"The slacks are right. Your cost minus {BOX}·Σz is {plain(rest)}, but it should be ½‖w‖².",
    )


EXERCISES = (
    Exercise(
        name="cheapest",
        title="Within 5% of the least cost",
        problem=lambda _: Variant(
            "Leave the points where they are. Drag the two handles until your [cost](cost) is at "
            "most 5% more than the least cost.",
            _TO_MATCH,
            with_handles(_TO_MATCH, centre=(-0.2, 0.3), edge=(-1.6, 2.1)),
            working=(
                "The least cost is 1.216, so yours may be up to 1.277. Put the purple handle on "
                "the SVM’s line, near (−0.2, 0.3). Pull the blue handle away from it at a right "
                "angle to that line, on the blue side. The cost is lowest when the handles are "
                "about 2.2 apart, with the blue one near (−1.6, 2.1)."
            ),
        ),
        check=_is_nearly_cheapest,
        hint=(
            "Lay your line on the SVM’s line, with the blue handle on the blue side. Then change "
            "the width of your band, and watch the two terms of your cost."
        ),
        show=replace(OWN_LINE, numbers=("width_term", "slack_term", "your_cost", "primal")),
    ),
    Exercise(
        name="by-hand",
        title="A cost by hand",
        problem=_cost_problem,
        check=_is_the_cost,
        hint=(
            "Work out f at each point, and multiply it by the label y. The slack is 1 − y·f, or 0 "
            f"if that is negative. The cost is ½‖w‖² + {BOX}·Σz."
        ),
        variants=6,
        show=replace(OWN_LINE, layers=("own", "slack", "errors")),
    ),
    Exercise(
        name="corner",
        title="The corner of the staircase",
        problem=lambda _: Variant(
            "Leave the points where they are. Find the value of ⟦λ¦C⟧ at which some point has its "
            "α at the [limit](limit), and yet has no [slack](slack). The value must be exact, so "
            "type it beside the slider.",
            _TO_CORNER,
            _TO_CORNER.with_params(lam=0.2),
            working=(
                "At first no point has slack, and the largest α is 0.04. Lowering the limit "
                "changes nothing until it reaches that α. Any lower, and the point gets slack. So "
                f"the limit {BOX} must be exactly 0.04. Type {REGULARISATION.equals(0.2)}."
            ),
        ),
        check=_is_on_the_corner,
        hint=(
            f"Read the largest α while no point has slack. Then bring the limit {BOX} down to "
            "exactly that number."
        ),
        show=replace(
            STAIRCASE,
            controls=(LAMBDA.path,),
            numbers=("largest",),
            large="staircase",
            small=BOARD,
        ),
    ),
)
