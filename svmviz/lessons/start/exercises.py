"""The exercises of the first lesson."""

import math
from dataclasses import replace

import numpy as np

from svmviz.kit import NO_POINT, Attempt, Dice, Exercise, Point, Scene, Show, Variant, Wrong, apart
from svmviz.kit import as_point, listing, moving, need, only, opening, plain, with_points
from svmviz.lessons.start import TEXT
from svmviz.lessons.start.view import LESSON

BAND = Show(layers=("field", "boundary", "band"), unlabelled=("boundary",), numbers=("margin",))
RINGS = replace(BAND, layers=(*BAND.layers, "support", "idle"))

_START = opening(LESSON, new_point=False)
_TO_ERASE = with_points(_START, [(2, 1), (4, 3), (1, 4)], [(-4, -1), (-2, -3), (1, -4.5), (0, 0)])
_FOUR = with_points(_START, [(-2, 2), (2, 2)], [(-2, -2), (2, -2)])
# The distance within each pair is a short decimal.
_PAIRS = (((2, 3), (-1, -1)), ((4, 2), (-4, -4)), ((-3, 1), (3, -1.5)), ((-2, 4), (2.5, -2)))
# The short sides of right triangles whose long sides are short decimals, and all different.
_LEGS = (
    *((3, 4), (4.5, 6), (6, 8), (7.5, 10), (9, 12), (10.5, 14), (12, 16)),
    *((2.5, 6), (5, 12), (4, 7.5), (8, 15), (10, 10.5)),
)


def _erasing_problem(scene: Scene, in_the_way: Point, target: float) -> Variant:
    points, labels = list(scene.data.points), list(scene.data.labels)
    index = points.index(in_the_way)
    colour = "blue" if labels[index] > 0 else "orange"
    del points[index], labels[index]
    return Variant(
        TEXT.say("erase", target=plain(target)),
        scene,
        scene.but(data=scene.data.but(points=points, labels=labels)),
        working=TEXT.say("erase/working", colour=colour, point=as_point(in_the_way)),
        given={"target": target},
    )


def _own_erasing_problem(dice: Dice) -> Variant:
    """Six points leave room for a band, and a seventh stands near its middle."""
    margin = dice.decimal(2, 2.8, 0.1)
    right, up = dice.sign() * dice.whole(1, 5), dice.sign() * dice.whole(1, 5)
    length = math.sqrt(right**2 + up**2)

    def place(across: float, along: float) -> Point:
        """So far across the band from its middle, and so far along it."""
        x1 = (across * right - along * up) / length
        x2 = (across * up + along * right) / length
        return round(x1, 1) + 0.0, round(x2, 1) + 0.0

    def row_of_three(side: int) -> list[Point]:
        """The outer two are so little behind the first that erasing it gains too little."""
        return [
            place(side * margin, dice.decimal(-0.8, 0.8, 0.1)),
            place(side * (margin + dice.decimal(0.5, 1, 0.1)), dice.decimal(1.8, 2.7, 0.1)),
            place(side * (margin + dice.decimal(0.5, 1, 0.1)), -dice.decimal(1.8, 2.7, 0.1)),
        ]

    in_the_way = place(dice.decimal(0, 0.5, 0.1), dice.decimal(-1, 1, 0.1))
    three = dice.shuffled(row_of_three(1))
    four = dice.shuffled([*row_of_three(-1), in_the_way])
    plus, minus = dice.shuffled([three, four])
    return _erasing_problem(with_points(_START, plus, minus), in_the_way, round(margin - 0.2, 1))


def _is_wider_by_erasing(attempt: Attempt) -> None:
    attempt.keep("kernel", "lam")
    erased = len(attempt.before.y) - len(attempt.y)
    need(erased == 1, TEXT.say("erase/not-one"))
    margin, target = attempt["margin"], attempt.given["target"]
    need(
        margin > target,
        TEXT.say("erase/too-narrow", margin=apart(margin, target), target=plain(target)),
    )


def _defeating_problem(scene: Scene, point: Point, to: Point, *, is_named: bool) -> Variant:
    """Moving `point` solves it. If it is named, no other point may move."""
    number = scene.data.points.index(point) + 1
    colour, other = ("blue", "orange") if scene.data.labels[number - 1] > 0 else ("orange", "blue")
    which = TEXT.say("defeat/named", number=number) if is_named else TEXT.say("defeat/any")
    return Variant(
        TEXT.say("defeat", which=which),
        scene,
        moving(scene, number, to),
        working=TEXT.say(
            "defeat/working", colour=colour, point=as_point(point), to=as_point(to), other=other
        ),
        given={"point": number} if is_named else {},
    )


def _own_defeating_problem(dice: Dice) -> Variant:
    corners = dice.motion(1, 0.1).of_points(dice.shaken(_FOUR.data.points, 0.5, 0.1))
    first, second, point, partner = corners
    # As seen from its partner, the point goes a little beyond the middle of the other two.
    middle = np.add(first, second) / 2
    x1, x2 = np.round(middle + (middle - partner) / 5, 1).tolist()
    pairs = [dice.shuffled([first, second]), dice.shuffled([point, partner])]
    plus, minus = dice.shuffled(pairs)
    scene = with_points(_START, plus, minus)
    return _defeating_problem(scene, point, (x1 + 0.0, x2 + 0.0), is_named=True)


def _defeats_every_line(attempt: Attempt) -> None:
    attempt.keep("kernel", "lam")
    attempt.keep_apart()
    if svm := attempt.fitted:
        raise Wrong(TEXT.say("defeat/separable", margin=plain(svm.margin)))


def _pair_problem(plus: Point, minus: Point) -> Variant:
    scene = with_points(_START, [plus], [minus])
    across, up = (plain(abs(step)) for step in np.subtract(plus, minus))
    distance = math.dist(plus, minus)
    return Variant(
        TEXT.say("by-hand", points=listing(scene)),
        scene,
        {"margin": plain(distance / 2)},
        working=TEXT.say(
            "by-hand/working",
            across=across,
            up=up,
            distance=plain(distance),
            margin=plain(distance / 2),
        ),
    )


def _own_pair_problem(dice: Dice) -> Variant:
    across, up = dice.pick(_LEGS)
    corner = (-(across // 2), -(up // 2))
    plus, minus = dice.motion(2).of_points([(corner[0] + across, corner[1] + up), corner])
    return _pair_problem(plus, minus)


def _is_the_margin(attempt: Attempt) -> None:
    margin = attempt.svm.margin
    answer = float(attempt.number("margin"))
    typed = attempt.typed("margin")
    need(answer > 0, TEXT.say("by-hand/not-positive"))
    need(not attempt.gave("margin", 2 * margin), TEXT.say("by-hand/whole-width", typed=typed))
    fault = TEXT.say("by-hand/too-wide") if answer > margin else TEXT.say("by-hand/too-narrow")
    need(
        attempt.gave("margin", margin),
        TEXT.say("by-hand/wrong", typed=typed, width=apart(2 * answer, 2 * margin), fault=fault),
    )


EXERCISES = (
    Exercise(
        TEXT["erase"],
        problem=lambda _: _erasing_problem(_TO_ERASE, in_the_way=(0, 0), target=2.5),
        own_problem=_own_erasing_problem,
        check=_is_wider_by_erasing,
        movable=NO_POINT,
        show=replace(RINGS, tools=("erase",)),
    ),
    Exercise(
        TEXT["defeat"],
        problem=lambda _: _defeating_problem(_FOUR, (-2, -2), to=(-1, 4), is_named=False),
        own_problem=_own_defeating_problem,
        check=_defeats_every_line,
        movable=lambda given: only(given.get("point"), at_most=1),
        show=RINGS,
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _pair_problem(*_PAIRS[number]),
        own_problem=_own_pair_problem,
        check=_is_the_margin,
        variants=len(_PAIRS),
        show=RINGS,
    ),
)
