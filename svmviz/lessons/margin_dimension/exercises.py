"""The exercises of /margin-dimension."""

import math
from collections.abc import Sequence

import numpy as np

from svmviz.kit import ANYTHING, Attempt, Dice, Exercise, Gaussian, Movable, Point, Show, Variant
from svmviz.kit import Wrong, apart, as_fraction, as_point, as_vector, need, opening, plain
from svmviz.kit import with_points
from svmviz.lessons.margin_dimension import TEXT
from svmviz.lessons.margin_dimension.view import LESSON

_START = opening(LESSON)
_CROWDED = ((-2, 1), (0, 1), (2, 1), (-2, -1), (0, -1), (2, -1))
_SPREAD_OUT = ((-4, 3), (0, 4), (4, 3), (-4, -3), (0, -4), (4, -3))
_RING_RADIUS = 4.4  # six points round this circle are over 4 apart, and still on the board
# The longest side is level, so that the worst margin is a fraction.
_TRIANGLES = (
    ((1, 2), (-3, -1), (3, -1)),
    ((-1, 3), (-4, -2), (4, -2)),
    ((0, -2), (-4, 2), (2, 2)),
    ((2, 1), (-2, -1), (4, -1)),
    ((-2, -1), (-4, 2), (3, 2)),
    ((1, 4), (-3, -1), (4, -1)),
)


def _six_problem(
    crowded: Sequence[Point], spread_out: Sequence[Point], *, sigma: float, target: float
) -> Variant:
    """Every two of the points `spread_out` are at least 4 apart."""
    scene = _START.but(kernel=Gaussian(sigma))
    moves = [
        f"#{number} to ${as_point(point)}$"
        for number, point in enumerate(spread_out, start=1)
        if point != crowded[number - 1]
    ]
    return Variant(
        TEXT.say("six", sigma=f"{sigma:g}", target=target),
        with_points(scene, crowded[:3], crowded[3:]),
        with_points(scene, spread_out[:3], spread_out[3:]),
        working=TEXT.say(
            "six/working",
            moves=", ".join(moves),
            sigma=f"{sigma:g}",
            kernel_value=plain(math.exp(-(4**2) / sigma**2), 2),
            target=target,
        ),
        given={"target": target},
    )


def _own_six_problem(dice: Dice) -> Variant:
    """Three points stay where they are, so a friend's solution does not fit them."""
    turn = dice.whole(0, 59)
    angles = [math.radians(turn + 60 * corner) for corner in dice.shuffled(range(6))]
    ring = [(_on_ring(math.cos(angle)), _on_ring(math.sin(angle))) for angle in angles]
    huddle = dice.shaken([(-1, -0.5), (0, 1), (1, -0.5)], most=0.3, step=0.1)
    problem = _six_problem(
        [*huddle, *ring[3:]],
        ring,
        sigma=dice.decimal(1.9, 2.2, 0.1),
        target=dice.decimal(0.385, 0.395, 0.005),
    )
    return problem._replace(
        text=TEXT.say("six/own", question=problem.text),
        given={**problem.given, "fixed": [4, 5, 6]},
    )


def _on_ring(share: float) -> float:
    return round(_RING_RADIUS * share, 1) + 0.0  # + 0.0 turns −0 into 0


def _shatters_six(attempt: Attempt) -> None:
    attempt.keep("view", "kernel")
    need(len(attempt.y) == 6, TEXT.say("six/not-six", size=len(attempt.y)))
    gamma, target = attempt["gamma"], attempt.given["target"]
    need(gamma >= target, TEXT.say("six/too-thin", gamma=apart(gamma, target), target=target))


def _own_triangle_problem(dice: Dice) -> Variant:
    """The longest side is level, and exactly one coordinate of the mean is whole."""
    while True:
        left, middle, right = sorted(dice.shuffled(range(-6, 7))[:3])
        level, height = dice.whole(-2, 2), dice.whole(2, 7)
        # The square of the longer of the two sloping sides.
        second_squared = max(middle - left, right - middle) ** 2 + height**2
        is_whole = [(left + middle + right) % 3 == 0, height % 3 == 0]
        if second_squared < (right - left) ** 2 and sum(is_whole) == 1:
            corner = (middle, level + dice.sign() * height)
            return _triangle_problem([corner, (left, level), (right, level)])


def _triangle_problem(corners: Sequence[Point]) -> Variant:
    X = np.array(corners)
    places = ", ".join(f"#{number} ${as_vector(point)}$" for number, point in enumerate(X, start=1))
    height = abs(X[0, 1] - X[1, 1])
    mean = X.mean(axis=0)
    squares = ((X - mean) ** 2).sum(axis=1)
    gamma, variance = as_fraction(height / 2), as_fraction(squares.mean())
    return Variant(
        TEXT.say("by-hand", points=places),
        with_points(_START, X[:1], X[1:]),
        {"γ": gamma, "Var": variance},
        working=TEXT.say(
            "by-hand/working",
            height=height,
            gamma=gamma,
            mean=as_vector(mean),
            squares=", ".join(map(as_fraction, squares)),
            variance=variance,
        ),
    )


def _is_the_triangle(attempt: Attempt) -> None:
    _check_margin(attempt)
    _check_variance(attempt)


def _check_margin(attempt: Attempt) -> None:
    gamma, typed = attempt["gamma"], attempt.typed("γ")
    if attempt.gave("γ", gamma):
        return
    if attempt.gave("γ", 2 * gamma):
        raise Wrong(TEXT.say("by-hand/whole-width", typed=typed))
    if attempt.number("γ") > gamma:
        raise Wrong(TEXT.say("by-hand/margin-too-large", typed=typed))
    raise Wrong(TEXT.say("by-hand/margin-too-small", typed=typed))


def _check_variance(attempt: Attempt) -> None:
    variance, typed = attempt["variance"], attempt.typed("Var")
    if attempt.gave("Var", variance):
        return
    if attempt.gave("Var", 3 * variance):
        raise Wrong(TEXT.say("by-hand/sum-of-squares", typed=typed))
    if attempt.gave("Var", 1.5 * variance):
        raise Wrong(TEXT.say("by-hand/divided-by-two", typed=typed))
    if attempt.gave("Var", (attempt.X**2).sum() / 3):
        raise Wrong(TEXT.say("by-hand/from-the-origin", typed=typed))
    side = "large" if attempt.number("Var") > variance else "small"
    raise Wrong(TEXT.say("by-hand/wrong-variance", typed=typed, side=side))


EXERCISES = (
    Exercise(
        TEXT["six"],
        problem=lambda _: _six_problem(_CROWDED, _SPREAD_OUT, sigma=2, target=0.4),
        own_problem=_own_six_problem,
        check=_shatters_six,
        movable=lambda given: Movable(only=(1, 2, 3)) if "fixed" in given else ANYTHING,
        show=Show(
            layers=("field", "boundary", "band", "hulls"),
            unlabelled=("boundary", "band"),
            numbers=("gamma",),
        ),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _triangle_problem(_TRIANGLES[number]),
        own_problem=_own_triangle_problem,
        check=_is_the_triangle,
        variants=len(_TRIANGLES),
        show=Show(
            layers=("boundary", "band", "spread"),
            unlabelled=("boundary", "band"),
            numbers=("gamma", "variance"),
        ),
    ),
)
