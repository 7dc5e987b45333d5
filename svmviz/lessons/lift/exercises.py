"""The exercises of /lift."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.dice import Dice
from svmviz.kit.movable import ONE_POINT
from svmviz.kit.scenes import as_point, listing, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.lift import TEXT
from svmviz.lessons.lift.feature_maps import FEATURE_MAPS
from svmviz.lessons.lift.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.scene.numbers import apart, as_fraction, plain
from svmviz.scene.scene import Point, Scene
from svmviz.svm.arithmetic import Floats
from svmviz.svm.solution import fit
from svmviz.svm.witness import NotSeparable

SPACE = Show(layers=("boundary",), unlabelled=("boundary",), large="space")
SPACE_AND_BOARD = replace(SPACE, small=BOARD)
BOARD_AND_SPACE = replace(SPACE, layers=("field", "boundary"), large=BOARD, small="space")
MARGIN = {"margin": r"\text{margin in feature space}"}

_START = opening(LESSON)
_CONE = opening(LESSON, map="cone")
_TO_DEFEAT = ([(1, 1), (-1, -1), (0.5, 1.5)], [(1, -1), (2, -1), (1, -2)])
_PAIRS = (
    ((1, 1), (1, -1)),
    ((2, 1), (1, 0)),
    ((1, 2), (-1, 1)),
    ((0, 2), (1, 1)),
    ((2, 1), (1, 2)),
    ((-1, 2), (0, 1)),
)


def close_up(scene: Scene) -> Scene:
    """The scene in the small window of the lesson's opening."""
    return scene.but(data=scene.data.but(window=_START.data.window))


def _defeat(plus: Sequence[Point], minus: Sequence[Point], number: int, place: Point) -> Variant:
    """It is solved by moving the point with this number to `place`, in the empty corner."""
    start = close_up(with_points(_START, plus, minus))
    height = place[0] * place[1]
    blue, orange = ("positive", "negative") if height < 0 else ("negative", "positive")
    return Variant(
        "The bowl lifts a point to the height x₁² + x₂², and the saddle lifts it to x₁x₂. "
        "Move one point, so that a plane can separate the classes on the saddle but not "
        "on the bowl. Use “Lift to” to see each of them.",
        start,
        moving(start, number, place),
        working=(
            f"The height x₁x₂ is {blue} for each blue point, and {orange} for each orange one. So "
            f"the saddle works as long as these signs stay. Move #{number} to "
            f"{as_point(place)}, where its height is {plain(height)}.\n\n"
            "Now each class lies in two opposite corners. Any circle round one class also "
            "takes in a point of the other, and no line works either. So the bowl fails."
        ),
    )


def _own_defeat(dice: Dice) -> Variant:
    """Blue lies on one diagonal. Orange lies on half of the other, and has a point to spare."""
    ahead, behind = dice.decimal(0.8, 1.3, 0.1), dice.decimal(0.8, 1.3, 0.1)
    plus = dice.shaken([(ahead, ahead), (-behind, -behind), (0.5, 1.7)], 0.1, 0.1)
    near, spare, far = dice.shaken([(0.6, -0.6), (2, -0.8), (1.6, -1.9)], 0.1, 0.1)
    # The circle through the two blue ends and this place passes near (1, −1), so it parts the
    # near orange point from the far one. Then no circle can separate the classes.
    reach = round(ahead * behind, 1)
    minus = dice.shuffled([near, spare, far])
    motion = dice.motion(0)
    return _defeat(
        motion.of_points(dice.shuffled(plus)),
        motion.of_points(minus),
        number=len(plus) + minus.index(spare) + 1,
        place=motion.of_point((-reach, reach)),
    )


def _separates(attempt: Attempt, lift: str) -> bool:
    try:
        fit(attempt.X, attempt.y, kernel=FEATURE_MAPS[lift].kernel)
    except NotSeparable:
        return False
    return True


def _defeats_the_bowl(attempt: Attempt) -> None:
    need(
        not _separates(attempt, "bowl"),
        "A plane still separates the classes on the bowl. On the board it is a circle or a line.",
    )
    need(
        _separates(attempt, "saddle"),
        "The hulls now meet on the bowl, but they also meet on the saddle.",
    )


def _squared_distance(K: Floats) -> float:
    """Between the images of two points, from their 2 × 2 Gram matrix."""
    return float(K[0, 0] - 2 * K[0, 1] + K[1, 1])


def _own_pair(dice: Dice) -> Variant:
    """The two points are neither at a right angle nor on one line through the origin."""
    while True:
        (p, q), (r, t) = dice.grid_points(2, reach=3)
        is_small = max(p * p + q * q, r * r + t * t) <= 13
        if is_small and p * r + q * t != 0 and p * t != q * r:
            return _pair_problem((p, q), (r, t))


def _pair_problem(plus: Point, minus: Point) -> Variant:
    scene = with_points(_CONE, [plus], [minus])
    K = FEATURE_MAPS["cone"].kernel([plus, minus], [plus, minus])
    square = _squared_distance(K)
    return Variant(
        "The [lift](feature-map) φ(x) = (x₁², x₂², √2x₁x₂) has the [kernel](kernel) "
        "K(x, x′) = ⟦⟨x, x′⟩²¦(x·x′)²⟧. There are only two points, so [v*](v-star) runs from the "
        "orange image to the blue one. Both points get the same [multiplier α](alpha), and "
        "w = αv*.\n\n"
        "Find K for the two points, then ‖v*‖², and then α for a hard margin.\n\n"
        f"{listing(scene)}",
        scene,
        {"K": as_fraction(K[0, 1]), "‖v*‖²": as_fraction(square), "α": as_fraction(2 / square)},
        working=_pair_working(K, inner_product=float(np.dot(plus, minus))),
    )


def _pair_working(K: Floats, inner_product: float) -> str:
    blue, between, orange = (as_fraction(entry) for entry in (K[0, 0], K[0, 1], K[1, 1]))
    square = _squared_distance(K)
    return (
        f"The inner product of the two points is {as_fraction(inner_product)}, and its square is "
        f"K = {between}. In the same way, K is {blue} for the blue point with itself, and {orange} "
        "for the orange point with itself. These are the squared lengths of the images.\n\n"
        f"So ‖v*‖² = {blue} − 2 × {between} + {orange} = {as_fraction(square)}.\n\n"
        "Along v* the score rises by ⟦⟨w, v*⟩¦w·v*⟧ = α‖v*‖². It must rise from −1 to +1, so "
        f"α = 2/‖v*‖² = {as_fraction(2 / square)}."
    )


def _solves_the_pair(attempt: Attempt) -> None:
    K = FEATURE_MAPS["cone"].kernel(attempt.X, attempt.X)
    square = _squared_distance(K)
    need(
        attempt.gave("K", K[0, 1]),
        f"K is not {attempt.typed('K')}. Take the inner product of the two points, then square it.",
    )
    need(
        attempt.gave("‖v*‖²", square),
        f"K is right, but ‖v*‖² is not {attempt.typed('‖v*‖²')}. Measure between the images, not "
        "on the board. The squared length of φ(x) is K(x, x).",
    )
    rise = float(attempt.number("α")) * square
    need(
        attempt.gave("α", 2 / square),
        f"With your α, the score changes by {apart(rise, 2)} from #2 to #1. It must rise by 2.",
    )


EXERCISES = (
    Exercise(
        TEXT["defeat"],
        problem=lambda _: _defeat(*_TO_DEFEAT, number=5, place=(-0.7, 0.7)),
        own_problem=_own_defeat,
        check=_defeats_the_bowl,
        movable=ONE_POINT,
        show=replace(BOARD_AND_SPACE, controls=("params.map",)),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda seed: _pair_problem(*_PAIRS[seed]),
        own_problem=_own_pair,
        check=_solves_the_pair,
        variants=len(_PAIRS),
        show=replace(SPACE_AND_BOARD, numbers=("kernel", "margin"), relabel=MARGIN),
    ),
)
