"""The exercises of /gaussian."""

import math
from collections.abc import Sequence
from dataclasses import replace

from svmviz.kit import NO_POINT, ONE_POINT, THRESHOLD, Attempt, Dice, Exercise, Gaussian, Point
from svmviz.kit import Scene, Show, Variant, Window, Wrong, apart, as_fraction, as_point, moving
from svmviz.kit import need, opening, plain, with_points
from svmviz.kit.answers import agree
from svmviz.lessons.gaussian import TEXT
from svmviz.lessons.gaussian.view import LESSON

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
        TEXT.say("width", target=plain(target)),
        scene.but(kernel=Gaussian(float(wide))),
        scene.but(kernel=Gaussian(best)),
        working=TEXT.say("width/working", wide=wide, best=best, narrow=narrow),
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
    values = {"sigma": sigma_of(attempt), "margin": apart(margin, target), "target": plain(target)}
    need(margin >= target, TEXT.say("width/too-small", **values))


def _squeeze_problem(plus: Sequence[Point], minus: Sequence[Point], target: float) -> Variant:
    start = with_points(_START, plus, minus)
    gap = 4 * target  # with the opening's σ = 3, this leaves the margin just below the target
    place = (round(plus[1][0] - gap, 6), plus[1][1])
    K = float(start.kernel([plus[1]], [place])[0, 0])
    distance = math.sqrt(2 - 2 * K)
    return Variant(
        TEXT.say("squeeze", target=plain(target)),
        start,
        moving(start, 4, place),
        working=TEXT.say(
            "squeeze/working",
            place=as_point(place),
            gap=plain(gap),
            kernel=f"{K:.4f}",
            distance=f"{distance:.3f}",
            margin=f"{distance / 2:.3f}",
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
        TEXT.say("squeeze/too-large", margin=apart(margin, target), target=plain(target)),
    )


def _own_islands(dice: Dice) -> Variant:
    blue, orange = dice.shuffled(range(2, 31))[:2]  # they differ, so b is not 0
    return _islands_problem(blue, orange, _MANY_ISLANDS, sigma=0.25)


def _islands_problem(blue: int, orange: int, places: Sequence[Point], sigma: float) -> Variant:
    total = blue + orange
    scene = with_points(_START, places[:blue], places[blue:total]).but(kernel=Gaussian(sigma))
    b = (orange - blue) / total
    blue_alpha, orange_alpha = as_fraction(1 + b), as_fraction(1 - b)
    return Variant(
        TEXT.say("by-hand", total=total, blue=blue, orange=orange),
        scene,
        {"blue α": blue_alpha, "orange α": orange_alpha, "b": THRESHOLD.fraction(b)},
        working=TEXT.say(
            "by-hand/working",
            blue=blue,
            orange=orange,
            b=THRESHOLD.fraction(b),
            blue_alpha=blue_alpha,
            orange_alpha=orange_alpha,
        ),
    )


def _solves_the_islands(attempt: Attempt) -> None:
    b = -float(attempt.y.mean())
    sign = attempt.notation.b_sign
    blue = float(attempt.number("blue α"))
    orange = float(attempt.number("orange α"))
    if attempt.gave("blue α", 1 + b) and attempt.gave("orange α", 1 - b):
        score = round(1 + b - sign * float(attempt.number("b")), 12)
        need(attempt.gave("b", sign * b), TEXT.say("by-hand/wrong-b", score=apart(score, 1)))
        return
    need(min(blue, orange) >= 0, TEXT.say("by-hand/negative"))
    blue_total = blue * (attempt.y > 0).sum()
    orange_total = orange * (attempt.y < 0).sum()
    need(
        agree(blue_total, orange_total),
        TEXT.say(
            "by-hand/unbalanced",
            blue=apart(blue_total, orange_total),
            orange=apart(orange_total, blue_total),
        ),
    )
    need(agree(blue + orange, 2), TEXT.say("by-hand/wrong-rise", rise=apart(blue + orange, 2)))
    raise Wrong(TEXT.say("by-hand/nearly"))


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
        problem=lambda number: _islands_problem(*_CLASS_SIZES[number], _ISLANDS, sigma=0.6),
        own_problem=_own_islands,
        check=_solves_the_islands,
        variants=len(_CLASS_SIZES),
        show=replace(SUPPORT, numbers=("alpha_max", "b")),
    ),
)
