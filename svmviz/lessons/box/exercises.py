"""The exercises of /box."""

import math
from fractions import Fraction

import numpy as np

from svmviz.kit import NO_POINT, ONE_POINT, REGULARISATION, Attempt, Dice, Exercise, Floats, Point
from svmviz.kit import Scene, Show, Variant, Wrong, apart, as_fraction, as_point, as_vector, count
from svmviz.kit import fit, listing, moving, need, opening, plain, with_points
from svmviz.kit.answers import field_label
from svmviz.lessons.box import TEXT
from svmviz.lessons.box.view import LESSON, SLIDER

_START = opening(LESSON)
OUTLIER = 6  # the index of #7
_HOLDING = (6, 7, 8)  # the indices of the points that hold a narrow band
# Points that are k times as far apart need a λ that is k times as small.
_SCALES = (0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20)
_LAM_WITH_ERROR = 0.5  # at scale 1, the outlier is then misclassified
_LAM_WITH_SLACK = 3.1  # and here it only has slack
_LEAST_AREA = 6  # that four points enclose once they cancel, so that none lie in a row
_TO_CANCEL = with_points(_START, [(-3, 0), (1, 2)], [(0, -1), (3, -2)])
# A blue point, an orange one and λ. In only some of them does α reach the limit.
_PAIRS = (
    ((2, 1), (-1, 0), 0.2),
    ((1, 2), (0, 0), 0.5),
    ((3, 1), (-1, -1), 0.5),
    ((-1, 2), (1, -1), 0.3),
    ((1, -2), (-2, -1), 1.0),
    ((2, 3), (-2, 1), 0.1),
)


def _no_error_problem(scene: Scene, lam: float) -> Variant:
    """The outlier is misclassified in `scene`. At `lam` it only has slack."""
    slack = fit(*scene.data.arrays(), lam=lam).slack[OUTLIER]
    return Variant(
        TEXT.say("no-error"),
        scene,
        scene.with_params(lam=lam),
        working=TEXT.say(
            "no-error/working",
            start=REGULARISATION.equals(SLIDER.read(scene)),
            solving=REGULARISATION.equals(lam),
            slack=plain(slack),
        ),
    )


def _own_no_error_problem(dice: Dice) -> Variant:
    points = dice.shaken(_START.data.points, 0.2, 0.1)
    for index in _HOLDING:
        points[index] = _START.data.points[index]
    scale = dice.pick(_SCALES)
    X = np.round(scale * np.array(dice.motion(1, 0.5).of_points(points)), 6)
    scene = _START.but(data=_START.data.but(points=X.tolist()).fitted())
    at_first = float(f"{_LAM_WITH_ERROR / scale:.2g}")
    solving = float(f"{_LAM_WITH_SLACK / scale:.2g}")
    return _no_error_problem(scene.with_params(lam=at_first), solving)


def _has_slack_without_error(attempt: Attempt) -> None:
    errors = len(attempt.svm.errors)
    points_are = count(errors, "point is", "points are")
    setting = REGULARISATION.equals(attempt.lam)
    need(errors == 0, TEXT.say("no-error/errors", setting=setting, points_are=points_are))
    need(attempt.svm.slack.any(), TEXT.say("no-error/no-slack", setting=setting))


def _cancelling_problem(scene: Scene) -> Variant:
    """For two points of each class."""
    first, second, third, _ = scene.data.arrays()[0]
    total = first + second
    to = total - third
    return Variant(
        TEXT.say("cancel", points=listing(scene)),
        scene,
        moving(scene, 4, tuple(to.tolist())),
        working=TEXT.say(
            "cancel/working",
            first=as_vector(first),
            second=as_vector(second),
            total=as_vector(total),
            third=as_vector(third),
            to=as_vector(to),
            mean=as_vector(total / 2),
        ),
    )


def _own_cancelling_problem(dice: Dice) -> Variant:
    while True:
        first, second, third, fourth = np.array(dice.grid_points(4, reach=4))
        to = first + second - third
        (a, b), (c, d) = first - third, second - third
        is_spread = abs(a * d - b * c) >= _LEAST_AREA
        is_far = abs(to - fourth).min() >= 2
        if is_spread and is_far and abs(to).max() <= 4 and (first + second).any():
            return _cancelling_problem(with_points(_START, [first, second], [third, fourth]))


def _has_no_direction(attempt: Attempt) -> None:
    attempt.keep("lam")
    svm = attempt.svm
    need(math.isinf(svm.margin), TEXT.say("cancel/not-zero", w=as_point(svm.w)))


def _pair_problem(plus: Point, minus: Point, lam: float) -> Variant:
    scene = with_points(_START, [plus], [minus]).with_params(lam=lam)
    v = np.subtract(plus, minus)
    alpha = min(lam**2, 2 / (v @ v))
    return Variant(
        TEXT.say("by-hand", setting=REGULARISATION.equals(lam), points=listing(scene)),
        scene,
        {"α": as_fraction(alpha), "w₁": as_fraction(alpha * v[0]), "w₂": as_fraction(alpha * v[1])},
        working=_pair_working(v, limit=lam**2, alpha=alpha),
    )


def _own_pair_problem(dice: Dice) -> Variant:
    """The limit is near the top of the parabola, so only a comparison shows which one decides."""
    while True:
        plus, minus = dice.grid_points(2, reach=3)
        across, up = plus[0] - minus[0], plus[1] - minus[1]
        length_squared = across**2 + up**2
        lam = Fraction(dice.whole(2, 8), 10)
        limit, top = lam**2, Fraction(2, length_squared)
        is_near = limit != top and top / 3 <= limit <= 3 * top
        if across and up and 5 <= length_squared <= 26 and is_near:
            return _pair_problem(plus, minus, float(lam))


def _pair_working(v: Floats, *, limit: float, alpha: float) -> str:
    length_squared = float(v @ v)
    outcome = TEXT.say("by-hand/below") if alpha < limit else TEXT.say("by-hand/stopped")
    return TEXT.say(
        "by-hand/working",
        v=as_vector(v),
        length_squared=plain(length_squared),
        half=plain(length_squared / 2),
        top=as_fraction(2 / length_squared),
        outcome=outcome,
        limit=as_fraction(limit),
        alpha=as_fraction(alpha),
        w=as_vector(alpha * v),
    )


def _solves_the_pair(attempt: Attempt) -> None:
    svm = attempt.svm
    if not attempt.gave("α", svm.alpha[0]):
        alpha = float(attempt.number("α"))
        typed = attempt.typed("α")
        need(alpha >= 0, TEXT.say("by-hand/negative"))
        need(alpha <= svm.C, TEXT.say("by-hand/over-limit", typed=typed, limit=apart(svm.C, alpha)))
        better = "larger" if alpha < svm.alpha[0] else "smaller"
        raise Wrong(TEXT.say("by-hand/not-best", typed=typed, better=better))
    for name, value in zip(("w₁", "w₂"), svm.w, strict=True):
        symbol, typed = field_label(name), attempt.typed(name)
        need(attempt.gave(name, value), TEXT.say("by-hand/wrong-w", symbol=symbol, typed=typed))


EXERCISES = (
    Exercise(
        TEXT["no-error"],
        problem=lambda _: _no_error_problem(_START, lam=3.0),
        own_problem=_own_no_error_problem,
        check=_has_slack_without_error,
        movable=NO_POINT,
        show=Show(
            layers=("boundary", "band", "slack", "errors"),
            unlabelled=("boundary", "band"),
            controls=(SLIDER.path,),
            numbers=("total_slack",),
        ),
    ),
    Exercise(
        TEXT["cancel"],
        problem=lambda _: _cancelling_problem(_TO_CANCEL),
        own_problem=_own_cancelling_problem,
        check=_has_no_direction,
        movable=ONE_POINT,
        show=Show(
            layers=("boundary", "band", "box"),
            unlabelled=("boundary", "band"),
            numbers=("w",),
            tools=("snap", "type"),
        ),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _pair_problem(*_PAIRS[number]),
        own_problem=_own_pair_problem,
        check=_solves_the_pair,
        variants=len(_PAIRS),
        show=Show(
            layers=("boundary", "band", "slack", "support", "box"),
            unlabelled=("band",),
            numbers=("w", "dual"),
            small="alpha",
        ),
    ),
)
