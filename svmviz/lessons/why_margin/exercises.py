"""The exercises of /why-margin."""

from collections.abc import Sequence

import numpy as np

from svmviz.kit import ONE_POINT, Attempt, Dice, Exercise, Floats, Indices, Point, Scene, Show
from svmviz.kit import Variant, apart, as_fraction, as_point, as_vector, fit, listing, moving, need
from svmviz.kit import opening, plain, with_points
from svmviz.lessons.why_margin import TEXT
from svmviz.lessons.why_margin.shaking import SHAKE
from svmviz.lessons.why_margin.view import LESSON
from svmviz.theory.perceptron import Perceptron

_SHAKEN = opening(LESSON, shake=1.6, direction="worst")
_STRAY = 6  # the number of the blue point that keeps the band narrow
_SAFE_PLACE = (3.2, 0)
_UPDATES = 3
# Each set has a whole mean, and takes that many updates.
_PAPER_POINTS = (
    ((3, 3), (1, 4), (-3, -1), (3, -2)),
    ((-3, -2), (-3, 1), (4, 2), (2, -5)),
    ((-3, 3), (5, 4), (3, -3), (-1, -4)),
    ((-4, 2), (-5, -2), (2, -4), (3, 4)),
    ((0, -4), (4, -2), (0, 3), (-4, -1)),
    ((-3, 2), (-1, -4), (4, -2), (4, 4)),
    ((1, 3), (2, -3), (-3, -3), (-4, -1)),
    ((0, 3), (-4, -1), (0, -4), (4, -2)),
)
_LABELS = np.array([1.0, 1.0, -1.0, -1.0])


def _sturdy_problem(start: Scene, stray: int, place: Point) -> Variant:
    """It is solved by moving the point with the number `stray` to `place`."""
    solution = moving(start, stray, place)
    before, after = (fit(*scene.data.arrays()).margin for scene in (start, solution))
    shake = plain(SHAKE.read(start))
    return Variant(
        TEXT.say("sturdy", shake=shake),
        start,
        solution,
        working=TEXT.say(
            "sturdy/working",
            before=plain(before),
            shake=shake,
            stray=stray,
            place=as_point(place),
            after=plain(after),
        ),
    )


def _own_sturdy_problem(dice: Dice) -> Variant:
    """The article's points, nudged, scaled, turned and numbered anew. The shake scales too."""
    scale = dice.decimal(0.7, 1.05, 0.05)
    motion = dice.motion(0.4, 0.1)

    def placed(point: Point) -> Point:
        return motion.of_point((round(scale * point[0], 2), round(scale * point[1], 2)))

    points = [placed(point) for point in dice.shaken(_SHAKEN.data.points, 0.1, 0.1)]
    blue = _SHAKEN.data.labels.count(1)
    plus = dice.shuffled(points[:blue])
    shake = round(scale * dice.decimal(1.4, 1.55, 0.05), 2)
    start = with_points(_SHAKEN, plus, points[blue:]).with_params(shake=shake)
    return _sturdy_problem(start, plus.index(points[_STRAY - 1]) + 1, placed(_SAFE_PLACE))


def _survives(attempt: Attempt) -> None:
    attempt.keep("view", "shake", "direction")
    margin, shake = attempt["margin"], attempt.setting("shake")
    need(
        margin > shake, TEXT.say("sturdy/reached", margin=apart(margin, shake), shake=plain(shake))
    )


def _own_updates_problem(dice: Dice) -> Variant:
    """Four arrows that add up to zero are set round a whole centre, which is then their mean."""
    while True:
        # So few updates will do only if the classes are far apart along one axis.
        wide = _adding_to_zero(dice, total=dice.whole(6, 8))
        other = _adding_to_zero(dice, total=dice.whole(-6, 6))
        arrows = list(zip(wide, other, strict=True))
        if len(set(arrows)) == 4 and _takes_three_updates(arrows):
            break
    return _updates_problem(dice.motion(1).of_points(arrows))


def _adding_to_zero(dice: Dice, total: int) -> tuple[int, int, int, int]:
    """Four numbers from −4 to 4, of which the first two add up to `total`."""
    low, high = max(-4, total - 4), min(4, total + 4)
    first, third = dice.whole(low, high), dice.whole(low, high)
    return first, total - first, -third, third - total


def _takes_three_updates(arrows: Sequence[tuple[int, int]]) -> bool:
    """A run in whole numbers. Few draws pass, and `Perceptron` would be slow to try them all."""
    radius_squared = max(x * x + y * y for x, y in arrows)
    labelled = list(zip(arrows, (1, 1, -1, -1), strict=True))
    w1 = w2 = d = 0
    for made in range(_UPDATES + 1):
        wrong = [(x, y, label) for (x, y), label in labelled if label * (w1 * x + w2 * y + d) <= 0]
        if not wrong:
            return made == _UPDATES
        x, y, label = wrong[0]
        w1, w2, d = w1 + label * x, w2 + label * y, d + label * radius_squared
    return False


def _updates_problem(points: Sequence[Point]) -> Variant:
    X = np.array(points, dtype=float)
    perceptron = Perceptron(X, _LABELS)
    (run,) = perceptron.runs(np.arange(len(X))[None])
    scene = with_points(opening(LESSON, view="updates", update=len(run.picks)), X[:2], X[2:])
    rule = perceptron.rule_after(run.picks)
    return Variant(
        TEXT.say(
            "by-hand",
            centre=as_vector(perceptron.centre),
            radius_squared=as_fraction(perceptron.radius**2),
            points=listing(scene),
        ),
        scene,
        {"w₁": as_fraction(rule.w[0]), "w₂": as_fraction(rule.w[1]), "d": as_fraction(rule.d)},
        working=_updates_working(X, run.picks),
    )


def _updates_working(X: Floats, picks: Indices) -> str:
    perceptron = Perceptron(X, _LABELS)
    paragraphs = []
    for made, pick in enumerate(picks):
        before, after = (perceptron.rule_after(picks[:k]) for k in (made, made + 1))
        colour, verb = ("blue", "Add") if _LABELS[pick] > 0 else ("orange", "Subtract")
        paragraphs.append(
            TEXT.say(
                "by-hand/update",
                number=pick + 1,
                colour=colour,
                score=as_fraction(before.scores(X)[pick]),
                verb=verb,
                arrow=as_vector(X[pick] - perceptron.centre),
                w=as_vector(after.w),
                d=as_fraction(after.d),
            )
        )
    scores = ", ".join(map(as_fraction, perceptron.rule_after(picks).scores(X)))
    paragraphs.append(TEXT.say("by-hand/stop", scores=scores))
    return "\n\n".join(paragraphs)


def _is_the_last_rule(attempt: Attempt) -> None:
    w1, w2 = attempt["perceptron_w"]
    need(attempt.gave("w₁", w1) and attempt.gave("w₂", w2), TEXT.say("by-hand/wrong-w"))
    need(attempt.gave("d", attempt["d"]), TEXT.say("by-hand/wrong-d", typed=attempt.typed("d")))


EXERCISES = (
    Exercise(
        TEXT["sturdy"],
        problem=lambda _: _sturdy_problem(_SHAKEN, _STRAY, _SAFE_PLACE),
        own_problem=_own_sturdy_problem,
        check=_survives,
        movable=ONE_POINT,
        show=Show(layers=("boundary", "band", "discs"), numbers=("margin",)),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _updates_problem(_PAPER_POINTS[number]),
        own_problem=_own_updates_problem,
        check=_is_the_last_rule,
        variants=len(_PAPER_POINTS),
        show=Show(layers=("lines", "field"), numbers=("perceptron_w", "d")),
    ),
)
