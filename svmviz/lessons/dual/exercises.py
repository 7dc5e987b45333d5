"""The exercises of /dual."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.kit.answers import ROUNDING, agree
from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.dice import Dice
from svmviz.kit.movable import only
from svmviz.kit.scenes import as_point, as_vector, by_hand, listing, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.dual import TEXT
from svmviz.lessons.dual.forces import BLEND
from svmviz.lessons.dual.paper import two_against_one
from svmviz.lessons.dual.view import LESSON
from svmviz.scene.numbers import apart, as_fraction, plain
from svmviz.scene.scene import Point, Scene
from svmviz.svm.solution import SVM, fit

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
        f"Move only #4, the orange point at {as_point(load)}, so that #1 at {as_point(first)} "
        f"pushes between {low} and {high} times as hard as #2 at {as_point(second)}.",
        scene,
        moving(scene, 4, to),
        working=(
            f"For #1 to push {ratio} times as hard as #2, it must be {ratio} times as close to #4, "
            f"measured along the band. The two blue points are {plain(distance)} apart. Split "
            f"that into 1 part and {ratio} parts, which gives {plain(part)} and "
            f"{plain(ratio * part)}. So #4 belongs {plain(part)} along from #1, at {as_point(to)}."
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
    need(attempt.setting("view") == "solution", "Go back to the view “The forces”.")
    first, second = attempt.svm.alpha[:2]
    need(first > 0 and second > 0, "#1 and #2 must both push, and now one of them has α = 0.")
    ratio = first / second
    low, high = attempt.given["low"], attempt.given["high"]
    need(low <= ratio <= high, f"#1 pushes {apart(ratio, low, high)} times as hard as #2.")


def _many_problem(scene: Scene, plank: Sequence[Point], to: Point, *, is_named: bool) -> Variant:
    """`plank` has the scene's points in the order of `PLANK`. Moving its third solves the problem.

    If that point is named, no other may move.
    """
    first, second, spare, load = (scene.data.points.index(point) + 1 for point in plank[:4])
    colour = "blue" if scene.data.labels[spare - 1] > 0 else "orange"
    edge = f"x₁ = {plain(to[0])}" if plank[0][0] == plank[1][0] else f"x₂ = {plain(to[1])}"
    which = f"only #{spare}" if is_named else "at most two points"
    return Variant(
        f"Move {which}, so that more than one set of [forces α](alpha) gives the same band. No two "
        "points may share a spot.",
        scene,
        moving(scene, spare, to),
        working=(
            f"The {colour} edge of the band is the line {edge}. Move #{spare} on to it, to "
            f"{as_point(to)}. Now #{first} and #{second} can carry the load of #{load} between "
            f"them. So can #{first} and #{spare}, since #{load} lies between these two as well. "
            "Any mix of the two ways also works."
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
    need(attempt.setting("view") == "solution", "Go back to the view “The forces”.")
    attempt.keep_apart()
    svm = attempt.svm
    need(
        not svm.alpha_is_unique,
        f"The {len(svm.on_margin)} points that touch the band can share the load in only one way.",
    )


def _alpha_problem(scene: Scene, svm: SVM) -> Variant:
    return Variant(
        f"The widest band has the score f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧, with w = "
        f"{as_vector(svm.w)} and b = ⟦{as_fraction(svm.b)}¦{as_fraction(-svm.b)}⟧. Find the "
        f"[multiplier α](alpha) of each point.\n\n{listing(scene)}",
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
    scores = ", ".join(map(as_fraction, svm.training_decision))
    first, second, third = (f"#{index + 1}" for index in svm.support)
    blue = [index for index in svm.support if svm.y[index] > 0]
    orange = [index for index in svm.support if svm.y[index] < 0]
    blue_total = " + ".join(_FIELDS[index] for index in blue)
    orange_total = " + ".join(_FIELDS[index] for index in orange)
    added = " + ".join(_FIELDS[index] + as_vector(svm.X[index]) for index in blue)
    subtracted = " − ".join(_FIELDS[index] + as_vector(svm.X[index]) for index in orange)
    answers = ", ".join(f"{_FIELDS[i]} = {as_fraction(svm.alpha[i])}" for i in svm.support)
    return (
        f"The six scores are {scores}. Only {first}, {second} and {third} have +1 or −1 and touch "
        "the band, so the other three have α = 0.\n\n"
        f"The two classes push equally hard, so {blue_total} = {orange_total}. The sum for w gives "
        "two more equations, one for each coordinate:\n\n"
        f"{added} − {subtracted} = {as_vector(svm.w)}\n\n"
        f"The three equations have the solution {answers}."
    )


def _are_the_alphas(attempt: Attempt) -> None:
    svm, y = attempt.svm, attempt.y
    if all(map(attempt.gave, _FIELDS, svm.alpha)):
        return
    alpha = np.array([float(attempt.number(name)) for name in _FIELDS])
    need(alpha.min() >= 0, "No α is negative: the sign comes from y.")
    for k in np.flatnonzero(alpha):
        need(
            k in svm.on_margin,
            f"You gave #{k + 1} a force. But its score is "
            f"{apart(svm.training_decision[k], y[k])}, so it does not touch the band.",
        )
    plus, minus = alpha[y > 0].sum(), alpha[y < 0].sum()
    need(
        agree(plus, minus),
        f"Your blue forces add up to {apart(plus, minus)}, and your orange ones to "
        f"{apart(minus, plus)}. The two totals must be equal.",
    )
    w = ((alpha * y) @ attempt.X).round(12)
    rounding = ROUNDING * alpha @ abs(attempt.X) + 1e-12
    need(
        (abs(w - svm.w) <= rounding).all(),
        f"With your α, the terms αyx add up to ({plain(w[0], 4)}, {plain(w[1], 4)}), which is "
        "not w.",
    )
    raise Wrong("Your α nearly solve the equations, but not all are right to three digits.")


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
        problem=lambda seed: _alpha_problem(*by_hand(LESSON, seed, carrying=3)),
        own_problem=_own_alpha_problem,
        check=_are_the_alphas,
        variants=6,
        show=replace(FORCES, numbers=("w",)),
    ),
)
