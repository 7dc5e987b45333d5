"""The exercises of /loss."""

from collections.abc import Iterable, Sequence

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.controls import LAMBDA
from svmviz.kit.dice import Dice
from svmviz.kit.movable import NO_POINT
from svmviz.kit.scenes import as_vector, listing, opening, with_handles, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.loss import TEXT, chart
from svmviz.lessons.loss.view import LESSON
from svmviz.scene.notation import BOX, THRESHOLD
from svmviz.scene.numbers import count, plain
from svmviz.scene.scene import Point, Scene
from svmviz.svm.arithmetic import Floats
from svmviz.svm.solution import fit

_OWN = opening(LESSON, view="own")
# The names of the answer boxes.
_ZERO_ONE, _HINGE, _COST = "total 0–1 loss", "total hinge loss", "cost"
# w, the chapter's b, two blue points and two orange ones. One point of each set has f = 0.
_RULES = (
    ((1, 0), 1, [(3, 1), (0, -2)], [(1, 2), (-2, -1)]),
    ((0.5, 0.5), 1, [(3, -1), (1, 2)], [(-2, 1), (2, 3)]),
    ((0, 0.5), -0.5, [(2, 3), (-3, -2)], [(3, -1), (0, -2)]),
    ((1, -1), -1, [(-1, 0), (-2, 1)], [(1, 4), (2, 1)]),
    ((-0.5, 0.5), 0.5, [(-3, 2), (0, 2)], [(2, 3), (1, 1)]),
    ((-1, 0), 1, [(-1, 3), (-4, -1)], [(-3, 1), (2, -2)]),
)
# With these, turned or mirrored, every score is a whole number or a half.
_OWN_W = ((1, 0), (0.5, 0), (0.5, 0.5), (1, 1))
# The numbers of the SVM's two errors in the opening, and of the blue point beside the second.
_STRAY, _NEAR_MISS, _NEIGHBOUR = 7, 14, 6
# The handles of a line that gets only the stray wrong, and a second place on that line.
_BETTER_LINE = ((1, 0), (2.6, 0.8), (0, 2))


def _listed(values: Iterable[float]) -> str:
    return ", ".join(plain(value) for value in values)


def _own_rule(dice: Dice) -> Variant:
    """One point has f = 0. Of the other three, the rule gets some right and some wrong."""
    w = dice.motion(0).of_vector(dice.pick(_OWN_W))
    b = dice.sign() * dice.pick((1, 2)) * max(map(abs, w))  # so the line meets the grid
    lam = dice.pick((0.5, 2.0))
    while True:
        points = dice.grid_points(4, reach=4)
        scores = [w[0] * x + w[1] * y - b for x, y in points]
        wrong = sum(label * score < 0 for label, score in zip((1, 1, -1, -1), scores, strict=True))
        if scores.count(0) == 1 and wrong in (1, 2) and max(map(abs, scores)) <= 4:
            return _rule_problem(w, b, points[:2], points[2:], lam)


def _rule_problem(
    normal: Point, b: float, plus: Sequence[Point], minus: Sequence[Point], lam: float = 0.5
) -> Variant:
    w = np.array(normal, dtype=float)
    reach = w / (w @ w)  # from the line to the edge of its band
    centre, edge = b * reach, (b + 1) * reach
    scene = with_points(_OWN, plus, minus).with_params(lam=lam)
    scene = with_handles(scene, centre=tuple(centre), edge=tuple(edge))
    X, y = scene.data.arrays()
    C = lam**2

    scores = X @ w - b
    zero_one = np.where((scores >= 0) == (y > 0), 0.0, 1.0)
    hinge = np.maximum(0, 1 - y * scores)
    cost = w @ w / 2 + C * hinge.sum()
    return Variant(
        f"A rule has the score f = ⟦⟨w, x⟩ − b¦w·x + b⟧, with w = {as_vector(w)} and "
        f"{THRESHOLD.equals(b)}. Where f = 0, it says blue. Find its total "
        "[0–1 loss](zero-one-loss), its total [hinge loss](hinge-loss), and its cost for "
        f"{BOX} = {plain(C)}.\n\n{listing(scene)}",
        scene,
        {_ZERO_ONE: plain(zero_one.sum()), _HINGE: plain(hinge.sum()), _COST: plain(cost, 6)},
        working=(
            f"The four scores are {_listed(scores)}. {_tie(scores, y)} So the 0–1 losses are "
            f"{_listed(zero_one)}, and their total is {plain(zero_one.sum())}.\n\n"
            f"The values of y·f are {_listed(y * scores)}. So the hinge losses are "
            f"{_listed(hinge)}, and their total is {plain(hinge.sum())}.\n\n"
            f"The penalty is ½‖w‖² = {plain(w @ w / 2)}. The cost is {plain(w @ w / 2)} + "
            f"{plain(C)} × {plain(hinge.sum())} = {plain(cost, 6)}."
        ),
    )


def _tie(scores: Floats, y: Floats) -> str:
    (on_line,) = np.flatnonzero(scores == 0)
    verdict = "right" if y[on_line] > 0 else "wrong"
    return f"#{on_line + 1} has f = 0, so the rule calls it blue, which is {verdict}."


def _has_the_totals(attempt: Attempt) -> None:
    need(
        attempt.whole(_ZERO_ONE) == attempt["your_zero_one"],
        f"The total 0–1 loss is not {attempt.typed(_ZERO_ONE)}. Count the points that the rule "
        "gets wrong. One point has f = 0: what does the rule call it?",
    )
    need(
        attempt.gave(_HINGE, attempt["your_hinge"]),
        f"The total hinge loss is not {attempt.typed(_HINGE)}. Each point adds 1 − y·f if that is "
        "positive, even if the rule gets it right.",
    )
    need(
        attempt.gave(_COST, attempt["your_cost"]),
        f"Both totals are right, but the cost is not {attempt.typed(_COST)}. Multiply the total "
        f"hinge loss by {BOX}, and add ½‖w‖².",
    )


def _fewer_errors(start: Scene, better_line: Sequence[Point]) -> Variant:
    centre, edge, further = better_line
    places = " and ".join(f"({_listed(place)})" for place in (centre, further))
    return Variant(
        "The SVM has the least [cost](cost). Does it also have the least total "
        "[0–1 loss](zero-one-loss)? Leave the points where they are, and move the handles "
        "until your line makes fewer errors than the SVM.",
        start,
        with_handles(start, centre=centre, edge=edge),
        working=(
            f"The SVM gets #{_STRAY} and #{_NEAR_MISS} wrong. Give up on #{_STRAY}, which lies "
            f"among the orange points. A line can pass between #{_NEAR_MISS} and #{_NEIGHBOUR}. "
            f"One such line goes through {places}, and it makes only one error.\n\n"
            "Its cost is higher than the SVM’s. The SVM makes the hinge loss and the penalty "
            "small, and that is not the same as making the fewest errors."
        ),
    )


def _own_fewer_errors(dice: Dice) -> Variant:
    """The article's points, nudged and turned. A nudge is too small to cross the better line."""
    motion = dice.motion(0.5, 0.1)
    blue = _OWN.data.labels.count(1)
    handles = {name: motion.of_point(place) for name, place in _OWN.handles.items()}
    while True:
        points = motion.of_points(dice.shaken(_OWN.data.points, 0.2, 0.1))
        start = with_handles(with_points(_OWN, points[:blue], points[blue:]), **handles)
        if _has_the_two_errors(start):
            return _fewer_errors(start, motion.of_points(_BETTER_LINE))


def _has_the_two_errors(scene: Scene) -> bool:
    """Whether the SVM errs on just the stray and the near miss, with no point on its line."""
    svm = fit(*scene.data.arrays(), lam=LAMBDA.read(scene))
    is_clear = abs(svm.training_decision).min() > 0.0123  # not round, so that no score equals it
    return bool(is_clear) and (svm.errors + 1).tolist() == [_STRAY, _NEAR_MISS]


def _has_fewer_errors(attempt: Attempt) -> None:
    attempt.keep("lam", "view")
    yours, of_svm = attempt["your_zero_one"], attempt["total_zero_one"]
    need(yours < of_svm, f"Your line makes {count(yours, 'error')}, and the SVM makes {of_svm}.")


EXERCISES = (
    Exercise(
        TEXT["by-hand"],
        problem=lambda seed: _rule_problem(*_RULES[seed]),
        own_problem=_own_rule,
        check=_has_the_totals,
        variants=len(_RULES),
        show=Show(
            layers=("own", "slack", "errors"),
            numbers=("your_zero_one", "your_hinge", "your_cost"),
            small=chart.NAME,
        ),
    ),
    Exercise(
        TEXT["fewer-errors"],
        problem=lambda _: _fewer_errors(_OWN, _BETTER_LINE),
        own_problem=_own_fewer_errors,
        check=_has_fewer_errors,
        movable=NO_POINT,
        show=Show(
            layers=("own", "optimum", "errors"),
            numbers=("your_zero_one", "total_zero_one", "your_cost", "primal"),
        ),
    ),
)
