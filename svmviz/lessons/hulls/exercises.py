"""The exercises of /hulls."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from svmviz.kit.answers import ROUNDING
from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.dice import Dice
from svmviz.kit.movable import ONE_POINT, only
from svmviz.kit.scenes import as_point, as_vector, by_hand, listing, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.hulls import TEXT
from svmviz.lessons.hulls.view import LESSON
from svmviz.scene.notation import THRESHOLD
from svmviz.scene.numbers import apart, as_fraction, plain
from svmviz.scene.scene import Point, Scene
from svmviz.svm.arithmetic import Floats
from svmviz.svm.hulls import closest_points_of
from svmviz.svm.solution import SVM, fit

ARROW = Show(
    layers=("hulls", "v", "boundary", "band", "support", "idle"),
    unlabelled=("hulls", "boundary", "band", "support"),
    numbers=("v", "margin"),
)
SCORE = replace(
    ARROW,
    unlabelled=("hulls", "boundary", "support"),
    numbers=("v", "w", "margin"),
)


_START = opening(LESSON)
_TO_DOUBLE = with_points(_START, [(1, 1), (4, 3), (2, 4.5)], [(-1, -1), (-4, -1), (-1, -4)])
_TO_IDLE = with_points(_START, [(2, 0), (4, 3), (4, -2)], [(-2, 0), (-4, 2), (-4, -3)])
_SNAPPED = (-4, -2, 0, 2, 4)  # the grid lines that even a small board has
_SLANTS = ((2, 2), (3, 3), (2, 1), (4, 2))  # of a v* whose band has edges through many grid points
_ARROWS_BY_HAND = ((2, 1), (2, 2), (3, 1), (3, 2), (3, 3), (4, 1), (4, 2), (4, 3))


def _with_either_colour(dice: Dice, one: list[Point], other: list[Point]) -> Scene:
    """The dice choose which group is blue, and number the points within each."""
    plus, minus = dice.shuffled([dice.shuffled(one), dice.shuffled(other)])
    return with_points(_START, plus, minus)


def _doubling_problem(scene: Scene, corner: Point, to: Point) -> Variant:
    """For three points of each class. `corner` holds an end of v*, and hides behind the others."""
    number = scene.data.points.index(corner) + 1
    colour, other = ("blue", "orange") if number <= 3 else ("orange", "blue")
    first, second = (k for k in ((1, 2, 3) if number <= 3 else (4, 5, 6)) if k != number)
    svm = fit(*scene.data.arrays())
    ends = closest_points_of(svm)
    return Variant(
        "Move one point, so that the margin becomes at least twice what it is now.",
        scene,
        moving(scene, number, to),
        working=(
            f"At first v* runs from {as_point(ends.minus)} to {as_point(ends.plus)}. The margin "
            f"is half its length, {plain(svm.margin)}. It can only grow if one end of v* moves. "
            f"Point #{number} goes to {as_point(to)}, behind the other {colour} points. The "
            f"{colour} hull now begins at the edge from #{first} to #{second}, which is more "
            f"than twice as far from the {other} hull."
        ),
    )


def _own_doubling_problem(dice: Dice) -> Variant:
    motion = dice.motion(0.3, 0.1)
    corner, facing = motion.of_points(dice.shaken([(0.7, 0.7), (-0.7, -0.7)], 0.2, 0.1))
    behind_corner = motion.of_points(dice.shaken([(4, 2.6), (2, 4.2)], 0.3, 0.1))
    behind_facing = motion.of_points(dice.shaken([(-3.5, -1), (-1, -3.5)], 0.4, 0.1))
    scene = _with_either_colour(dice, [corner, *behind_corner], [facing, *behind_facing])
    return _doubling_problem(scene, corner, to=motion.of_point((4, 4)))


def _doubled(attempt: Attempt) -> None:
    ratio = attempt["margin"] / attempt.before["margin"]
    need(ratio >= 2 - 1e-9, f"The margin is {apart(ratio, 2)} times what it was, and must reach 2.")


def _idle_problem(scene: Scene, spare: Point, to: Point, *, is_named: bool) -> Variant:
    """v* joins two corners, and `to` is on the edge of the band that is nearer to `spare`.

    If the spare point is named, no other point may move.
    """
    number = scene.data.points.index(spare) + 1
    is_blue = scene.data.labels[number - 1] > 0
    ends = closest_points_of(fit(*scene.data.arrays()))
    colour, other, end = (
        ("blue", "orange", ends.plus) if is_blue else ("orange", "blue", ends.minus)
    )
    if is_named:
        ask = f"Move only #{number}, so that it gets a dashed ring."
    else:
        ask = "Arrange the points so that one of them gets a dashed ring."
    return Variant(
        "A point can touch the edge of the band without holding an end of v*. The line would stay "
        f"where it is without that point, and its ring is dashed.\n\n{ask}",
        scene,
        moving(scene, number, to),
        working=(
            f"v* runs from {as_point(ends.minus)} to {as_point(ends.plus)}. So the {colour} edge "
            f"of the band goes through {as_point(end)}, at a right angle to v* = "
            f"{as_point(ends.v)}. A step of {as_point(to - end)} is at that angle, and leads to "
            f"{as_point(to)}.\n\nMove #{number} there. It now touches the band. But it is further "
            f"from the {other} hull than {as_point(end)} is, so v* has not changed."
        ),
        given={"point": number} if is_named else {},
    )


def _own_idle_problem(dice: Dice) -> Variant:
    while True:
        one, other = _facing_corners(dice, _SLANTS)
        across, up = np.subtract(one[0], other[0])
        on_the_edge = [
            (x1, x2)
            for x1, x2 in product(_SNAPPED, repeat=2)
            if across * (x1 - one[0][0]) + up * (x2 - one[0][1]) == 0 and (x1, x2) != one[0]
        ]
        if on_the_edge:
            scene = _with_either_colour(dice, one, other)
            return _idle_problem(scene, one[1], dice.pick(on_the_edge), is_named=True)


def _facing_corners(dice: Dice, arrows: Sequence[Point]) -> tuple[list[Point], list[Point]]:
    """Two groups of three grid points. The shortest arrow between them joins their first points.

    It is one of `arrows`, turned or mirrored. The other points are clear of the band.
    """
    while True:
        v = np.array(dice.motion(0).of_vector(dice.pick(arrows)))
        tip, *others = dice.grid_points(81, reach=4)
        tail = (tip[0] - v[0], tip[1] - v[1])
        ahead = [point for point in others if v @ point >= v @ tip + 3]
        behind = [point for point in others if v @ point <= v @ tail - 3]
        if tail in others and len(ahead) >= 4 and len(behind) >= 4:
            return [tip, *ahead[:2]], [tail, *behind[:2]]


def _has_idle_support(attempt: Attempt) -> None:
    svm = attempt.svm
    attempt.keep_apart()
    if number := attempt.given.get("point"):
        need(number - 1 in svm.on_margin, f"#{number} does not touch the band yet.")
        need(number - 1 not in svm.support, f"#{number} touches the band, but helps to hold v*.")
    need(
        len(svm.on_margin) > len(svm.support),
        f"{len(svm.on_margin)} points touch the band, and v* needs every one of them.",
    )


def _hyperplane_problem(scene: Scene, svm: SVM) -> Variant:
    b = THRESHOLD.fraction(svm.b)
    return Variant(
        "Find w = (w₁, w₂) and b for the widest band, with the [score](score) "
        f"f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧ equal to +1 and −1 on its edges.\n\n{listing(scene)}",
        scene,
        {"w₁": as_fraction(svm.w[0]), "w₂": as_fraction(svm.w[1]), "b": b},
        working=_hyperplane_working(svm, b),
    )


def _own_hyperplane_problem(dice: Dice) -> Variant:
    while True:
        plus, minus = _facing_corners(dice, _ARROWS_BY_HAND)
        # If the ends of v* are equally far from (0, 0), then b = 0.
        if np.dot(plus[0], plus[0]) != np.dot(minus[0], minus[0]):
            scene = with_points(_START, dice.shuffled(plus), dice.shuffled(minus))
            return _hyperplane_problem(scene, fit(*scene.data.arrays()))


def _hyperplane_working(svm: SVM, b: str) -> str:
    ends = closest_points_of(svm)
    plus, minus, v, w = map(as_vector, (ends.plus, ends.minus, ends.v, svm.w))
    return (
        f"The hulls come closest at {plus} in the blue hull and {minus} in the orange one. The "
        f"first minus the second is v* = {v}, and ‖v*‖² = "
        f"{as_fraction(float(ends.v @ ends.v))}.\n\nSo w = 2v*/‖v*‖² = {w}.\n\nAt the blue end, "
        f"⟦⟨w, x⟩¦w·x⟧ = {as_fraction(float(svm.w @ ends.plus))}. The score must be +1 there, so "
        f"b = {b}."
    )


def _fault_of(w: Floats, attempt: Attempt) -> str:
    """Why this is not the canonical w: its direction, or its length."""
    scores, widest = attempt.X @ w, attempt.svm.margin
    gap = scores[attempt.y > 0].min() - scores[attempt.y < 0].max()
    if gap <= 0:
        return "Along your w, the blue points are not all ahead of the orange ones."
    margin = gap / (2 * np.hypot(*w))
    rounding = ROUNDING * abs(w) @ np.ptp(attempt.X, axis=0)
    if abs(gap - 2) > rounding or math.isclose(margin, widest):
        return (
            f"With your w, f climbs by {apart(gap, 2)} from the one class to the other. Across "
            "the band it must climb by 2."
        )
    return f"Your w allows a margin of {apart(margin, widest)}. Another direction does better."


def _is_the_hyperplane(attempt: Attempt) -> None:
    svm, sign = attempt.svm, attempt.notation.b_sign
    w, b = np.array([float(attempt.number(name)) for name in ("w₁", "w₂")]), attempt.number("b")
    if not (attempt.gave("w₁", svm.w[0]) and attempt.gave("w₂", svm.w[1])):
        raise Wrong(_fault_of(w, attempt))
    nearest = (attempt.X @ svm.w - sign * float(b))[attempt.y > 0].min().round(12)
    need(
        attempt.gave("b", sign * svm.b),
        f"w is right. With your b, f is {apart(nearest, 1)} at the nearest blue point, and not 1.",
    )


EXERCISES = (
    Exercise(
        TEXT["double"],
        problem=lambda _: _doubling_problem(_TO_DOUBLE, corner=(1, 1), to=(4, 4)),
        own_problem=_own_doubling_problem,
        check=_doubled,
        movable=ONE_POINT,
        show=ARROW,
    ),
    Exercise(
        TEXT["idle"],
        problem=lambda _: _idle_problem(_TO_IDLE, spare=(4, 3), to=(2, 2), is_named=False),
        own_problem=_own_idle_problem,
        check=_has_idle_support,
        movable=lambda given: only(given.get("point")),
        show=replace(ARROW, tools=("snap", "type")),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda seed: _hyperplane_problem(*by_hand(LESSON, seed, carrying=2 + seed % 2)),
        own_problem=_own_hyperplane_problem,
        check=_is_the_hyperplane,
        variants=8,
        show=replace(SCORE, numbers=("v", "w", "b")),
    ),
)
