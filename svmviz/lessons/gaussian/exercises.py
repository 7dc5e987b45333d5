"""The exercises of /gaussian."""

import math
from collections.abc import Sequence
from dataclasses import replace

from svmviz.kit.answers import agree
from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.dice import Dice
from svmviz.kit.movable import NO_POINT, ONE_POINT
from svmviz.kit.scenes import as_point, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.gaussian import TEXT
from svmviz.lessons.gaussian.view import LESSON
from svmviz.scene.notation import WIDTH
from svmviz.scene.numbers import apart, as_fraction, plain
from svmviz.scene.scene import Point, Scene
from svmviz.scene.window import Window
from svmviz.svm.kernels import Gaussian

RULE = Show(layers=("field", "boundary"), unlabelled=("boundary",))
SUPPORT = replace(RULE, layers=("field", "boundary", "support"))
MARGIN = {"margin": r"\text{margin in feature space}"}

_START = opening(LESSON)
# Spread widely, so that a width that suits one student's points seldom suits another's.
_SCALES = (
    *(0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9),
    *(1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 4.5, 5),
)
_TO_SQUEEZE = ([(-3, 0), (-1, 0), (-2, 3)], [(3, 0), (2, 3), (2, -3)])
_ISLANDS = [(x, y) for y in (3, 0, -3) for x in (-3, 0, 3)]
_CLASS_SIZES = ((1, 3), (3, 2), (2, 4), (5, 3), (2, 3), (4, 1))
# The answers depend only on the sizes of the classes, so a whole course needs larger classes.
_EIGHT_PLACES = (-4.2, -3, -1.8, -0.6, 0.6, 1.8, 3, 4.2)
_MANY_ISLANDS = [(x, -y) for y in _EIGHT_PLACES for x in _EIGHT_PLACES]


def sigma_of(attempt: Attempt) -> float:
    kernel = attempt.scene.kernel
    return kernel.sigma if isinstance(kernel, Gaussian) else math.nan


def _width_problem(scene: Scene, scale: float, target: float) -> Variant:
    """`scene` has the opening's points, `scale` times as far apart.

    Scaling the points and σ alike leaves K as it was, so the margins hold for every scale.
    """
    wide, best, narrow = (round(scale * sigma, 6) for sigma in (3, 1.5, 0.8))
    return Variant(
        "Bumps of any width separate these points, but some widths give a larger "
        "[margin](margin) than others. Change only ⟦σ¦γ⟧, so that the margin is at least "
        f"{plain(target)}.",
        scene.but(kernel=Gaussian(float(wide))),
        scene.but(kernel=Gaussian(best)),
        working=(
            f"Try some widths, and watch the margin. It is 0.215 at {WIDTH.equals(wide)}, "
            f"where the bumps are wide. It rises to 0.267 at {WIDTH.equals(best)}, which is "
            "enough. With still narrower bumps it falls again, to 0.228 at "
            f"{WIDTH.equals(narrow)}. The best bumps are about as wide as the gap between the "
            "classes."
        ),
        given={"margin": target},
    )


def _own_width(dice: Dice) -> Variant:
    scale = dice.pick(_SCALES)
    points = dice.motion(0).of_points([(scale * x, scale * y) for x, y in _START.data.points])
    window = Window(*(scale * side for side in _START.data.window))
    # The recipe goes, because its test points would not be scaled with these.
    data = _START.data.but(points=points, window=window, recipe=None)
    return _width_problem(_START.but(data=data), scale, target=dice.decimal(0.26, 0.265, 0.001))


def _is_wide(attempt: Attempt) -> None:
    attempt.keep("lam")
    margin, target = attempt["margin"], attempt.given["margin"]
    need(
        margin >= target,
        f"At {WIDTH.equals(sigma_of(attempt))} the margin is {apart(margin, target)}, and must "
        f"reach {plain(target)}.",
    )


def _squeeze_problem(plus: Sequence[Point], minus: Sequence[Point], target: float) -> Variant:
    start = with_points(_START, plus, minus)
    gap = 4 * target  # with the opening's σ = 3, this leaves the margin just below the target
    place = (round(plus[1][0] - gap, 6), plus[1][1])
    K = float(start.kernel([plus[1]], [place])[0, 0])
    distance = math.sqrt(2 - 2 * K)
    return Variant(
        f"Move one point, so that the [margin](margin) falls below {plain(target)}. The classes "
        "must still be [separable](separable).",
        start,
        moving(start, 4, place),
        working=(
            f"Move the orange point #4 to {as_point(place)}, only "
            f"{plain(gap)} from the blue point #2. With {WIDTH.equals(3)}, the kernel between them "
            f"is K = {K:.4f}. So their images are √(2 − 2K) = {distance:.3f} apart.\n\n"
            "The band must fit between these two images, so the margin is at most "
            f"{distance / 2:.3f}. The points are on different spots, so they are still separable."
        ),
        given={"margin": target},
    )


def _own_squeeze(dice: Dice) -> Variant:
    motion = dice.motion(0.8, 0.1)
    plus, minus = (
        dice.shuffled(motion.of_points(dice.shaken(side, 0.5, 0.1))) for side in _TO_SQUEEZE
    )
    return _squeeze_problem(plus, minus, target=dice.decimal(0.04, 0.07, 0.005))


def _is_squeezed(attempt: Attempt) -> None:
    attempt.keep("kernel", "lam")
    margin, target = attempt["margin"], attempt.given["margin"]
    need(
        margin < target,
        f"The margin is {apart(margin, target)}, and must fall below {plain(target)}.",
    )


def _own_islands(dice: Dice) -> Variant:
    blue, orange = dice.shuffled(range(2, 31))[:2]  # they differ, so b is not 0
    return _islands_problem(blue, orange, _MANY_ISLANDS, sigma=0.25)


def _islands_problem(blue: int, orange: int, places: Sequence[Point], sigma: float) -> Variant:
    total = blue + orange
    scene = with_points(_START, places[:blue], places[blue:total]).but(kernel=Gaussian(sigma))
    b = (orange - blue) / total
    answers = {
        "blue α": as_fraction(1 + b),
        "orange α": as_fraction(1 - b),
        "b": f"⟦{as_fraction(b)}¦{as_fraction(-b)}⟧",
    }
    return Variant(
        f"There are {total} points, {blue} blue and {orange} orange. The [bumps](bump) are so "
        "narrow that you may take K as 0 between different points. The margin is hard, and the "
        "[score](score) is\n\n"
        "f(x) = Σ α_i y_i K(x_i, x) ⟦−¦+⟧ b\n\n"
        "Find the [multiplier α](alpha) of a blue point, that of an orange point, and b.",
        scene,
        answers,
        working=(
            "At a blue point only its own bump counts, and the score is +1. So α ⟦−¦+⟧ b = 1, and "
            "the blue α is 1 ⟦+¦−⟧ b. At an orange point, −α ⟦−¦+⟧ b = −1, so the orange α is "
            "1 ⟦−¦+⟧ b.\n\n"
            "The two classes must have the same total α:\n\n"
            f"{blue} × (1 ⟦+¦−⟧ b) = {orange} × (1 ⟦−¦+⟧ b)\n\n"
            f"This gives b = {answers['b']}. So the blue α is {answers['blue α']}, and the orange "
            f"α is {answers['orange α']}."
        ),
    )


def _solves_the_islands(attempt: Attempt) -> None:
    b = -float(attempt.y.mean())
    sign = attempt.notation.b_sign
    blue = float(attempt.number("blue α"))
    orange = float(attempt.number("orange α"))
    if attempt.gave("blue α", 1 + b) and attempt.gave("orange α", 1 - b):
        score = round(1 + b - sign * float(attempt.number("b")), 12)
        need(
            attempt.gave("b", sign * b),
            f"Both α are right. With your b, the score is {apart(score, 1)} at a blue point, and "
            "must be +1.",
        )
        return
    need(min(blue, orange) >= 0, "No α is negative. The sign of a bump comes from its label y.")
    blue_total = blue * (attempt.y > 0).sum()
    orange_total = orange * (attempt.y < 0).sum()
    need(
        agree(blue_total, orange_total),
        f"Your α add up to {apart(blue_total, orange_total)} on the blue points, and to "
        f"{apart(orange_total, blue_total)} on the orange ones. The two totals must be equal.",
    )
    need(
        agree(blue + orange, 2),
        f"Your α balance, but the score changes by {apart(blue + orange, 2)} from an orange point "
        "to a blue one. It must rise by 2.",
    )
    raise Wrong("Your α nearly solve the equations, but not both are right to three digits.")


EXERCISES = (
    Exercise(
        TEXT["width"],
        problem=lambda _: _width_problem(_START, scale=1, target=0.26),
        own_problem=_own_width,
        check=_is_wide,
        movable=NO_POINT,
        show=replace(RULE, controls=("kernel.sigma",), numbers=("margin",), relabel=MARGIN),
    ),
    Exercise(
        TEXT["squeeze"],
        problem=lambda _: _squeeze_problem(*_TO_SQUEEZE, target=0.05),
        own_problem=_own_squeeze,
        check=_is_squeezed,
        movable=ONE_POINT,
        show=replace(RULE, numbers=("margin",), relabel=MARGIN),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda seed: _islands_problem(*_CLASS_SIZES[seed], _ISLANDS, sigma=0.6),
        own_problem=_own_islands,
        check=_solves_the_islands,
        variants=len(_CLASS_SIZES),
        show=replace(SUPPORT, numbers=("alpha_max", "b")),
    ),
)
