"""The exercises of /loss."""

from collections.abc import Iterable, Sequence

import numpy as np

from svmviz.kit import LAMBDA, NO_POINT, THRESHOLD, Attempt, Dice, Exercise, Point, Scene, Show
from svmviz.kit import Variant, as_point, as_vector, count, fit, listing, need, opening, plain
from svmviz.kit import with_handles, with_points
from svmviz.lessons.loss import TEXT, chart
from svmviz.lessons.loss.view import LESSON

_OWN = opening(LESSON, view="own")
# The names of the answer boxes.
_ZERO_ONE = "total 0–1 loss"
_HINGE = "total hinge loss"
_COST = "cost"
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
_STRAY = 7  # the number of the SVM's bad error in the opening
_NEAR_MISS = 14  # of its other error
_NEIGHBOUR = 6  # of the blue point beside that one
_CLEAR_OF_THE_LINE = 0.0123  # a score; it is not round, so that none equals it
# The handles of a line that gets only the stray wrong, and a second place on that line.
_BETTER_LINE = ((1, 0), (2.6, 0.8), (0, 2))


def _listed(values: Iterable[float]) -> str:
    return ", ".join(plain(value) for value in values)


def _own_rule_problem(dice: Dice) -> Variant:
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
    (on_line,) = np.flatnonzero(scores == 0)
    verdict = "right" if y[on_line] > 0 else "wrong"
    return Variant(
        TEXT.say(
            "by-hand",
            w=as_vector(w),
            b_equals=THRESHOLD.equals(b),
            limit=plain(C),
            points=listing(scene),
        ),
        scene,
        {_ZERO_ONE: plain(zero_one.sum()), _HINGE: plain(hinge.sum()), _COST: plain(cost, 6)},
        working=TEXT.say(
            "by-hand/working",
            scores=_listed(scores),
            on_line=on_line + 1,
            verdict=verdict,
            zero_one=_listed(zero_one),
            errors=plain(zero_one.sum()),
            yf=_listed(y * scores),
            hinge=_listed(hinge),
            total_hinge=plain(hinge.sum()),
            penalty=plain(w @ w / 2),
            limit=plain(C),
            cost=plain(cost, 6),
        ),
    )


def _has_the_totals(attempt: Attempt) -> None:
    need(
        attempt.whole(_ZERO_ONE) == attempt["your_zero_one"],
        TEXT.say("by-hand/wrong-zero-one", typed=attempt.typed(_ZERO_ONE)),
    )
    need(
        attempt.gave(_HINGE, attempt["your_hinge"]),
        TEXT.say("by-hand/wrong-hinge", typed=attempt.typed(_HINGE)),
    )
    need(
        attempt.gave(_COST, attempt["your_cost"]),
        TEXT.say("by-hand/wrong-cost", typed=attempt.typed(_COST)),
    )


def _fewer_errors_problem(start: Scene, better_line: Sequence[Point]) -> Variant:
    centre, edge, further = better_line
    return Variant(
        TEXT.say("fewer-errors"),
        start,
        with_handles(start, centre=centre, edge=edge),
        working=TEXT.say(
            "fewer-errors/working",
            stray=_STRAY,
            near_miss=_NEAR_MISS,
            neighbour=_NEIGHBOUR,
            centre=as_point(centre),
            further=as_point(further),
        ),
    )


def _own_fewer_errors_problem(dice: Dice) -> Variant:
    """The article's points, nudged and turned. A nudge is too small to cross the better line."""
    motion = dice.motion(0.5, 0.1)
    blue = _OWN.data.labels.count(1)
    handles = {name: motion.of_point(place) for name, place in _OWN.handles.items()}
    while True:
        points = motion.of_points(dice.shaken(_OWN.data.points, 0.2, 0.1))
        start = with_handles(with_points(_OWN, points[:blue], points[blue:]), **handles)
        if _has_the_two_errors(start):
            return _fewer_errors_problem(start, motion.of_points(_BETTER_LINE))


def _has_the_two_errors(scene: Scene) -> bool:
    """Whether the SVM errs on just the stray and the near miss, with no point on its line."""
    svm = fit(*scene.data.arrays(), lam=LAMBDA.read(scene))
    is_clear = abs(svm.training_decision).min() > _CLEAR_OF_THE_LINE
    return bool(is_clear) and (svm.errors + 1).tolist() == [_STRAY, _NEAR_MISS]


def _has_fewer_errors(attempt: Attempt) -> None:
    attempt.keep("lam", "view")
    yours, of_svm = attempt["your_zero_one"], attempt["total_zero_one"]
    need(
        yours < of_svm,
        TEXT.say("fewer-errors/not-fewer", yours=count(yours, "error"), of_svm=of_svm),
    )


EXERCISES = (
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _rule_problem(*_RULES[number]),
        own_problem=_own_rule_problem,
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
        problem=lambda _: _fewer_errors_problem(_OWN, _BETTER_LINE),
        own_problem=_own_fewer_errors_problem,
        check=_has_fewer_errors,
        movable=NO_POINT,
        show=Show(
            layers=("own", "optimum", "errors"),
            numbers=("your_zero_one", "total_zero_one", "your_cost", "primal"),
        ),
    ),
)
