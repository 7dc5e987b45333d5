"""The exercises of /dual."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.kit import THRESHOLD, Attempt, Dice, Exercise, Point, Scene, Show, SVM, Variant, Wrong
from svmviz.kit import apart, as_fraction, as_point, as_vector, by_hand, fit, listing, moving, need
from svmviz.kit import only, opening, plain, with_points
from svmviz.kit.answers import ROUNDING, agree
from svmviz.lessons.dual import TEXT
from svmviz.lessons.dual.forces import BLEND
from svmviz.lessons.dual.paper import two_against_one
from svmviz.lessons.dual.view import LESSON

BAND = Show(layers=("boundary", "band", "support", "idle"), unlabelled=("boundary", "band"))
FORCES = replace(BAND, layers=(*BAND.layers, "forces"))

_START = opening(LESSON)
# #1 and #2 carry the load of #4. The other three are clear of the band.
PLANK = with_points(_START, [(-3, 1.5), (3, 1.5), (1, 3.5)], [(0, -1.5), (-2, -3.5), (2, -4)])
# For each ratio of two forces, the range that passes. Each leaves about the same room to drag in.
_ACCEPTED = {2: (1.8, 2.2), 3: (2.7, 3.3), 4: (3.5, 4.5)}
_FIELDS = ("α₁", "α₂", "α₃", "α₄", "α₅", "α₆")


def _lever_problem(scene: Scene, ratio: int, to: Point) -> Variant:
    """#4 is to share its load between #1 and #2, and does so in this ratio at the place `to`."""
    first, second, _, load, *_ = scene.data.points
    low, high = _ACCEPTED[ratio]
    distance = math.dist(first, second)
    part = distance / (ratio + 1)
    return Variant(
        TEXT.say(
            "lever",
            load=as_point(load),
            first=as_point(first),
            second=as_point(second),
            low=low,
            high=high,
        ),
        scene,
        moving(scene, 4, to),
        working=TEXT.say(
            "lever/working",
            ratio=ratio,
            distance=plain(distance),
            near=plain(part),
            far=plain(ratio * part),
            place=as_point(to),
        ),
        given={"low": low, "high": high},
    )


def _own_lever_problem(dice: Dice) -> Variant:
    ratio = dice.pick(list(_ACCEPTED))
    part = round(dice.decimal(5, 7, 0.1) / (ratio + 1), 1)
    plank = _level_plank(dice, length=part * (ratio + 1))
    first, load = plank[0], plank[3]
    motion = dice.motion(0.8, 0.1)
    points = motion.of_points(plank)
    to = motion.of_point((first[0] + part, load[1]))
    return _lever_problem(with_points(_START, points[:3], points[3:]), ratio, to)


def _level_plank(dice: Dice, length: float) -> list[Point]:
    """Six points in the order of `PLANK`, with the first two this far apart."""
    margin = dice.decimal(1, 1.8, 0.1)
    left = -round(length / 2, 1)
    behind = dice.shaken([(1.2, 3.4), (-2, -3.4), (2, -3.6)], 0.4, 0.1)
    return [(left, margin), (left + length, margin), behind[0], (0, -margin), *behind[1:]]


def _shares_as_asked(attempt: Attempt) -> None:
    need(attempt.setting("view") == "solution", TEXT.say("lever/other-view"))
    first, second = attempt.svm.alpha[:2]
    need(first > 0 and second > 0, TEXT.say("lever/one-pushes"))
    ratio = first / second
    low, high = attempt.given["low"], attempt.given["high"]
    need(low <= ratio <= high, TEXT.say("lever/wrong-ratio", ratio=apart(ratio, low, high)))


def _many_problem(scene: Scene, plank: Sequence[Point], to: Point, *, is_named: bool) -> Variant:
    """`plank` has the scene's points in the order of `PLANK`. Moving its third solves the problem.

    If that point is named, no other may move.
    """
    first, second, spare, load = (scene.data.points.index(point) + 1 for point in plank[:4])
    colour = "blue" if scene.data.labels[spare - 1] > 0 else "orange"
    edge = f"x_1 = {plain(to[0])}" if plank[0][0] == plank[1][0] else f"x_2 = {plain(to[1])}"
    which = f"only #{spare}" if is_named else "at most two points"
    return Variant(
        TEXT.say("many", which=which),
        scene,
        moving(scene, spare, to),
        working=TEXT.say(
            "many/working",
            colour=colour,
            edge=edge,
            place=as_point(to),
            first=first,
            second=second,
            spare=spare,
            load=load,
        ),
        given={"point": spare} if is_named else {},
    )


def _own_many_problem(dice: Dice) -> Variant:
    level = _level_plank(dice, length=dice.decimal(5, 7, 0.2))
    first, spare = level[0], level[2]
    motion = dice.motion(0.8, 0.1)
    plank = motion.of_points(level)
    plus, minus = dice.shuffled([dice.shuffled(plank[:3]), dice.shuffled(plank[3:])])
    to = motion.of_point((spare[0], first[1]))
    return _many_problem(with_points(_START, plus, minus), plank, to, is_named=True)


def _has_many_alphas(attempt: Attempt) -> None:
    need(attempt.setting("view") == "solution", TEXT.say("lever/other-view"))
    attempt.keep_apart()
    svm = attempt.svm
    need(not svm.alpha_is_unique, TEXT.say("many/one-way", touching=len(svm.on_margin)))


def _alpha_problem(scene: Scene, svm: SVM) -> Variant:
    return Variant(
        TEXT.say("by-hand", w=as_vector(svm.w), b=THRESHOLD.fraction(svm.b), points=listing(scene)),
        scene,
        dict(zip(_FIELDS, map(as_fraction, svm.alpha), strict=True)),
        working=_alpha_working(svm),
    )


def _own_alpha_problem(dice: Dice) -> Variant:
    plus, minus = dice.shuffled([dice.shuffled(group) for group in two_against_one(dice)])
    scene = with_points(_START, plus, minus)
    return _alpha_problem(scene, fit(*scene.data.arrays()))


def _alpha_working(svm: SVM) -> str:
    """For three support vectors. The blue points come first."""
    alpha = {index: rf"\alpha_{index + 1}" for index in svm.support}
    first, second, third = svm.support + 1
    blue = [index for index in svm.support if svm.y[index] > 0]
    orange = [index for index in svm.support if svm.y[index] < 0]
    return TEXT.say(
        "by-hand/working",
        scores=", ".join(map(as_fraction, svm.training_decision)),
        first=first,
        second=second,
        third=third,
        blue_total=" + ".join(alpha[i] for i in blue),
        orange_total=" + ".join(alpha[i] for i in orange),
        added=" + ".join(alpha[i] + as_vector(svm.X[i]) for i in blue),
        subtracted=" - ".join(alpha[i] + as_vector(svm.X[i]) for i in orange),
        w=as_vector(svm.w),
        answers=", ".join(f"${alpha[i]} = {as_fraction(svm.alpha[i])}$" for i in svm.support),
    )


def _are_the_alphas(attempt: Attempt) -> None:
    svm, y = attempt.svm, attempt.y
    if all(map(attempt.gave, _FIELDS, svm.alpha)):
        return
    alpha = np.array([float(attempt.number(name)) for name in _FIELDS])
    need(alpha.min() >= 0, TEXT.say("by-hand/negative"))
    for k in np.flatnonzero(alpha):
        score = apart(svm.training_decision[k], y[k])
        need(k in svm.on_margin, TEXT.say("by-hand/not-touching", point=k + 1, score=score))
    plus, minus = alpha[y > 0].sum(), alpha[y < 0].sum()
    need(
        agree(plus, minus),
        TEXT.say("by-hand/unbalanced", blue=apart(plus, minus), orange=apart(minus, plus)),
    )
    w = ((alpha * y) @ attempt.X).round(12)
    rounding = ROUNDING * alpha @ abs(attempt.X) + 1e-12
    need(
        (abs(w - svm.w) <= rounding).all(),
        TEXT.say("by-hand/wrong-sum", across=plain(w[0], 4), up=plain(w[1], 4)),
    )
    raise Wrong(TEXT.say("by-hand/nearly"))


EXERCISES = (
    Exercise(
        TEXT["lever"],
        problem=lambda _: _lever_problem(PLANK, ratio=4, to=(-1.8, -1.5)),
        own_problem=_own_lever_problem,
        check=_shares_as_asked,
        movable=only(4),
        show=FORCES,
    ),
    Exercise(
        TEXT["many"],
        problem=lambda _: _many_problem(PLANK, PLANK.data.points, to=(1, 1.5), is_named=False),
        own_problem=_own_many_problem,
        check=_has_many_alphas,
        movable=lambda given: only(given.get("point"), at_most=2),
        show=replace(FORCES, controls=(BLEND.path,), tools=("type",)),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _alpha_problem(*by_hand(LESSON, number, carrying=3)),
        own_problem=_own_alpha_problem,
        check=_are_the_alphas,
        variants=6,
        show=replace(FORCES, numbers=("w",)),
    ),
)
