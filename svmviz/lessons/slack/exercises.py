"""The exercises of /slack."""

from dataclasses import replace
from itertools import count

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.controls import LAMBDA
from svmviz.kit.dice import Dice
from svmviz.kit.movable import NO_POINT
from svmviz.kit.scenes import as_point, as_vector, listing, opening, with_handles, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.slack import TEXT
from svmviz.lessons.slack.own_line import OWN_YF
from svmviz.lessons.slack.view import LESSON
from svmviz.portable.chance import Chance
from svmviz.scene.frame import BOARD
from svmviz.scene.notation import BOX, REGULARISATION, THRESHOLD
from svmviz.scene.numbers import apart, as_fraction, plain
from svmviz.scene.scene import Point, Scene
from svmviz.svm.arithmetic import Floats
from svmviz.svm.solution import SVM, fit

OWN_LINE = Show(
    layers=("own", "optimum", "slack"), numbers=("width_term", "slack_term", "your_cost")
)
STAIRCASE = Show(
    layers=("boundary", "band", "slack", "box"), unlabelled=("boundary", "band"), small="staircase"
)

_OWN = opening(LESSON, view="own")
_TO_CORNER = with_points(opening(LESSON), [(3, 1), (4, 4)], [(-4, 0), (-4.5, -3)])
_CORNER = 0.2  # the λ that solves that scene
# For each of these λ, the scaled points are short decimals, and three digits show λ² exactly.
_CORNERS = (0.04, 0.05, 0.08, 0.1, 0.16, 0.2, 0.25, 0.4, 0.5, 0.8, 1.6, 2.0, 2.5, 4.0, 5.0, 8.0)
_TO_MATCH = with_points(
    _OWN, [(-3, 1), (-1, 3), (-4, 3.5), (1, -1), (1, 4)], [(3, 0), (1, -3), (4, -3), (-1, 0.5)]
)
_FIELDS = ("z₁", "z₂", "z₃", "z₄")
_LABELS = np.array([1, 1, -1, -1])  # of the four points to be worked by hand


def _corner_problem(scene: Scene, lam: float) -> Variant:
    """No point of `scene` has slack, and its largest α is the square of `lam`."""
    largest = plain(lam**2)
    return Variant(
        "Leave the points where they are. Find the value of ⟦λ¦C⟧ at which some point has its α "
        "at the [limit](limit), and yet has no [slack](slack). The value must be exact, so type "
        "it beside the slider.",
        scene,
        scene.with_params(lam=lam),
        working=(
            f"At first no point has slack, and the largest α is {largest}. Lowering the limit "
            "changes nothing until it reaches that α. Any lower, and the point gets slack. So the "
            f"limit {BOX} must be exactly {largest}. Type {REGULARISATION.equals(lam)}."
        ),
    )


def _own_corner_problem(dice: Dice) -> Variant:
    """Points that are k times as far apart need a λ that is k times as small."""
    lam = dice.pick(_CORNERS)
    blue, behind_blue, orange, behind_orange = _TO_CORNER.data.points
    behind_blue, behind_orange = dice.shaken([behind_blue, behind_orange], 0.4, 0.2)
    points = dice.motion(1).of_points([blue, behind_blue, orange, behind_orange])
    X = np.round(_CORNER / lam * np.array(points), 6)
    scene = _TO_CORNER.but(data=_TO_CORNER.data.but(points=X.tolist()).fitted())
    at_first = float(f"{lam * dice.decimal(2, 4, 0.1):.2g}")
    return _corner_problem(scene.with_params(lam=at_first), lam)


def _is_on_the_corner(attempt: Attempt) -> None:
    svm = attempt.svm
    largest = svm.alpha.max()
    need(
        len(svm.at_box),
        f"The largest α is {apart(largest, svm.C)}, below the limit {BOX} = "
        f"{apart(svm.C, largest)}.",
    )
    least = svm.slack[svm.at_box].min()
    need(least < 1e-9, f"Every point whose α is at the limit has slack, at least {plain(least)}.")


def _fit_of(scene: Scene) -> SVM:
    return fit(*scene.data.arrays(), lam=LAMBDA.read(scene))


def _cheapest_problem(scene: Scene, svm: SVM, *, centre: Point, edge: Point) -> Variant:
    """`svm` is the scene's fit, and `centre` and `edge` are places for the handles that pass."""
    least = svm.certificate.primal
    return Variant(
        "Leave the points where they are. Drag the two handles until your [cost](cost) is at most "
        "5% more than the least cost.",
        scene,
        with_handles(scene, centre=centre, edge=edge),
        working=(
            f"The least cost is {plain(least, 4)}, so yours may be up to {plain(1.05 * least, 4)}. "
            f"Put the purple handle on the SVM’s line, near {as_point(centre)}. Pull the blue "
            "handle away from it at a right angle to that line, on the blue side. The cost is "
            f"lowest when the handles are about {plain(svm.margin, 2)} apart, with the blue one "
            f"near {as_point(edge)}."
        ),
    )


def _own_cheapest_problem(dice: Dice) -> Variant:
    points = dice.motion(0.5, 0.1).of_points(dice.shaken(_TO_MATCH.data.points, 0.3, 0.1))
    scene = with_points(_OWN, points[:5], points[5:]).with_params(lam=dice.decimal(0.5, 0.7, 0.05))
    svm = _fit_of(scene)
    to_the_edge = svm.w * svm.margin**2
    on_the_line = svm.b * to_the_edge
    centre, edge = (np.round([on_the_line, on_the_line + to_the_edge], 2) + 0.0).tolist()
    return _cheapest_problem(scene, svm, centre=tuple(centre), edge=tuple(edge))


def _is_nearly_cheapest(attempt: Attempt) -> None:
    attempt.keep("lam", "view")
    need(attempt.get("your_cost") is not None, "The two handles must be apart to make a line.")
    own = attempt["your_cost"]
    most = 1.05 * attempt["primal"]
    need(own <= most, f"Your cost is {apart(own, most)}. It must be at most {apart(most, own)}.")


def _article_cost_problem(seed: int) -> Variant:
    for draw in count():
        rng = Chance([seed, draw])
        X = rng.integers(-4, 5, (4, 2)).astype(float)
        centre = rng.integers(-1, 2, 2).astype(float)
        reach = rng.choice([-1, 1], 2) * (1 + seed % 2)
        if _suits_paper(X, centre, reach):
            break
    return _cost_problem(X, centre, reach, lam=2.0)


def _own_cost_problem(dice: Dice) -> Variant:
    while True:
        X = np.array(dice.grid_points(4, reach=4))
        centre = np.array([dice.whole(-1, 1), dice.whole(-1, 1)])
        reach = np.array([2 * dice.sign(), 2 * dice.sign()])
        if _suits_paper(X, centre, reach):
            # With a large λ, ½‖w‖² would be lost in rounding the cost to three digits.
            return _cost_problem(X, centre, reach, lam=0.5)


def _suits_paper(X: Floats, centre: Floats, reach: Floats) -> bool:
    """Four different points that are varied, and a b that is not 0."""
    yf = _LABELS * ((X - centre) @ reach) / (reach @ reach)
    return bool(_is_varied(yf) and reach @ centre != 0 and len(np.unique(X, axis=0)) == 4)


def _cost_problem(X: Floats, centre: Floats, reach: Floats, lam: float) -> Variant:
    """The score is 0 at `centre`, and +1 after a further step of `reach`."""
    w = reach / (reach @ reach)
    b = float(w @ centre)
    f = (X - centre) @ w
    scene = with_points(_OWN, X[:2], X[2:]).with_params(lam=lam)
    slack = np.maximum(0, 1 - _LABELS * f)
    cost = w @ w / 2 + lam**2 * slack.sum()
    return Variant(
        f"Take the score f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧, with w = {as_vector(w)} and b = "
        f"{THRESHOLD.fraction(b)}. Find the [slack](slack) of each point. Then "
        f"find the [cost](cost), with {BOX} = {plain(lam**2)}.\n\n{listing(scene)}",
        with_handles(scene, centre=tuple(centre.tolist()), edge=tuple((centre + reach).tolist())),
        {**dict(zip(_FIELDS, map(as_fraction, slack), strict=True)), "cost": as_fraction(cost)},
        working=_cost_working(w=w, f=f, slack=slack, C=lam**2, cost=cost),
    )


def _is_varied(yf: Floats) -> bool:
    """One error, a point inside the band on its own side, and a point well clear of the band."""
    is_inside = (yf > 0) & (yf < 1)
    return bool(np.count_nonzero(yf < 0) == 1 and is_inside.any() and (yf > 1).any())


def _cost_working(*, w: Floats, f: Floats, slack: Floats, C: float, cost: float) -> str:
    def listed(values: Floats) -> str:
        *first, last = map(as_fraction, values)
        return f"{', '.join(first)} and {last}"

    first_term = as_fraction(float(w @ w) / 2)
    total = as_fraction(slack.sum())
    return (
        f"At the four points, the scores f are {listed(f)}. Change the sign for the two orange "
        f"points, to get y·f: {listed(_LABELS * f)}.\n\n"
        "The slack is 1 − y·f, or 0 if that is negative. So the slacks are "
        f"{listed(slack)}, and their total is {total}.\n\n"
        f"Since ½‖w‖² = {first_term}, the cost is {first_term} + {plain(C)} × {total} = "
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
        TEXT["cheapest"],
        problem=lambda _: _cheapest_problem(
            _TO_MATCH, _fit_of(_TO_MATCH), centre=(-0.2, 0.3), edge=(-1.6, 2.1)
        ),
        own_problem=_own_cheapest_problem,
        check=_is_nearly_cheapest,
        movable=NO_POINT,
        show=replace(OWN_LINE, numbers=("width_term", "slack_term", "your_cost", "primal")),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=_article_cost_problem,
        own_problem=_own_cost_problem,
        check=_is_the_cost,
        variants=6,
        show=replace(OWN_LINE, layers=("own", "slack", "errors")),
    ),
    Exercise(
        TEXT["corner"],
        problem=lambda _: _corner_problem(_TO_CORNER, _CORNER),
        own_problem=_own_corner_problem,
        check=_is_on_the_corner,
        movable=NO_POINT,
        show=replace(
            STAIRCASE,
            controls=(LAMBDA.path,),
            numbers=("largest",),
            large="staircase",
            small=BOARD,
        ),
    ),
)
