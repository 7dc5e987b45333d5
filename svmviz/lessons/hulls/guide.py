"""The steps and exercises of /hulls."""

import math

import numpy as np

from svmviz.kit.answers import ROUNDING
from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, by_hand, listing, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.hulls.proof import PROOF
from svmviz.lessons.hulls.view import LESSON
from svmviz.scene.numbers import apart
from svmviz.svm.arithmetic import Floats

_START = opening(LESSON)
_TO_DOUBLE = with_points(_START, [(1, 1), (4, 3), (2, 4.5)], [(-1, -1), (-4, -1), (-1, -4)])
_TO_IDLE = with_points(_START, [(2, 0), (4, 3), (4, -2)], [(-2, 0), (-4, 2), (-4, -3)])


def _doubled(attempt: Attempt) -> None:
    attempt.move_at_most(1)
    ratio = attempt["margin"] / attempt.before["margin"]
    need(ratio >= 2 - 1e-9, f"The margin is {apart(ratio, 2)} times what it was, and must reach 2.")


def _has_idle_support(attempt: Attempt) -> None:
    svm = attempt.svm
    attempt.keep_apart()
    need(len(svm.on_margin) > len(svm.support), f"All {len(svm.on_margin)} points of S have α > 0.")


def _hyperplane_problem(seed: int) -> Variant:
    scene, svm = by_hand(LESSON, seed, carrying=2 + seed % 2)
    b = f"⟦{as_fraction(svm.b)}¦{as_fraction(-svm.b)}⟧"
    return Variant(
        f"Find the canonical hyperplane, f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧. {listing(scene)}",
        scene,
        {"w₁": as_fraction(svm.w[0]), "w₂": as_fraction(svm.w[1]), "b": b},
    )


def _fault_of(w: Floats, attempt: Attempt) -> str:
    """Why this is not the canonical w: its direction, or its length."""
    scores, widest = attempt.X @ w, attempt.svm.margin
    gap = scores[attempt.y > 0].min() - scores[attempt.y < 0].max()
    if gap <= 0:
        return "Along your w, the positive points are not all ahead of the negative ones."
    margin = gap / (2 * np.hypot(*w))
    rounding = ROUNDING * abs(w) @ np.ptp(attempt.X, axis=0)
    if abs(gap - 2) > rounding or math.isclose(margin, widest):
        return (
            f"With your w, f climbs by {apart(gap, 2)} from the one class to the other. With the "
            "canonical w it climbs by 2."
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


GUIDE = Guide(
    steps=(
        Step(
            name="inside",
            title="Only the outline counts",
            text=(
                "A class’s hull is the shape of a rubber band stretched round its points. A line "
                "that has the points on one side has the whole hull there too."
            ),
            ask=(
                "Point #3 lies inside the blue hull, at (2, 2.5). If it moves to (3, 2), the "
                "margin…"
            ),
            then="The band touches the hulls’ outlines. A point inside has no say.",
            start=_START,
            solution=moving(_START, 3, (3, 2)),
            done=lambda now: now["margin"] == now.before["margin"],
            guesses=(
                Guess("grows", "Only the outline of a hull can touch the band. Does it change?"),
                Guess("stays as it is"),
                Guess("shrinks", "The point is still inside the hull, so the hull is no larger."),
            ),
        ),
        Step(
            name="shortest",
            title="The shortest arrow",
            text=(
                "v* is the shortest arrow from the orange hull to the blue one. Every empty band "
                "must be crossed by it, so none is wider than v* is long."
            ),
            ask="Drag a ringed point until the margin is below 1.",
            then=(
                "The margin is always ‖v*‖/2, and H cuts v* in half at a right angle. That is "
                "Lemma 4.1.2."
            ),
            start=_START,
            solution=moving(_START, 7, (0.8, 0)),
            done=lambda now: now["margin"] < 1,
        ),
        Step(
            name="length",
            title="From v* to w",
            text=(
                "w points along v*. Its length is chosen so that f climbs from −1 to +1 across "
                "the band, which makes w = 2v*/‖v*‖²."
            ),
            ask="Here v* = (2, 2). If the hulls come half as far apart, w becomes…",
            then="A narrow band means a steep f. The margin is 1/‖w‖.",
            start=_START,
            solution=moving(_START, 7, (1, 0)),
            done=lambda now: now["w"] == [2 * entry for entry in now.before["w"]],
            guesses=(
                Guess("half as long", "f must still climb by 2, now over half the distance."),
                Guess("twice as long"),
                Guess("four times as long", "‖v*‖² falls to a quarter, but v* above it halves."),
            ),
        ),
        Step(
            name="meet",
            title="When the hulls meet",
            text=(
                "The side panel gathers every arrow between the hulls into one set, V. v* is its "
                "nearest point to the origin."
            ),
            ask="Push an orange point into the blue hull.",
            then=(
                "Now 0 is in V, so v* = 0. The cross is a mixture of blue points and of orange "
                "ones, and no line can have it on both sides."
            ),
            start=_START,
            solution=moving(_START, 7, (2.5, 1.5)),
            done=lambda now: now["v"] == [0, 0],
        ),
    ),
    exercises=(
        Exercise(
            name="double",
            title="Double the margin",
            problem=lambda _: Variant(
                "Move one point so that the margin at least doubles.",
                _TO_DOUBLE,
                moving(_TO_DOUBLE, 1, (4, 4)),
            ),
            check=_doubled,
            hint=(
                "Both ends of v* are corners. Take one of them out of the way: what is the "
                "nearest part of its hull then?"
            ),
        ),
        Exercise(
            name="idle",
            title="A support vector with α = 0",
            problem=lambda _: Variant(
                "The points on the edges of the band are the support vectors, S. Each end of v* "
                "is a weighted mean of its class’s points, and a point’s α is in proportion to its "
                "weight. Arrange the points so that one is in S, yet has α = 0.",
                _TO_IDLE,
                moving(_TO_IDLE, 2, (2, 2)),
            ),
            check=_has_idle_support,
            hint=(
                "Put a point on the edge of the band without changing v*. Snap, or typed "
                "coordinates, make it exact."
            ),
        ),
        Exercise(
            name="by-hand",
            title="Find w and b by hand",
            problem=_hyperplane_problem,
            check=_is_the_hyperplane,
            hint=(
                "Sketch the hulls and find v*: from a corner to a corner, or to an edge at a "
                "right angle. Then w = 2v*/‖v*‖², and f = +1 at the blue end of v* gives b."
            ),
            variants=8,
        ),
    ),
    proof=PROOF,
)
