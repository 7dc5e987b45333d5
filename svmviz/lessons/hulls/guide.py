"""The steps and exercises of /hulls."""

import math
from dataclasses import replace

import numpy as np

from svmviz.kit.answers import ROUNDING
from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, as_vector, by_hand, listing, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.hulls.proof import PROOF
from svmviz.lessons.hulls.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.scene.numbers import apart
from svmviz.svm.arithmetic import Floats
from svmviz.svm.hulls import closest_points_of
from svmviz.svm.solution import SVM

_START = opening(LESSON)
_TO_DOUBLE = with_points(_START, [(1, 1), (4, 3), (2, 4.5)], [(-1, -1), (-4, -1), (-1, -4)])
_TO_IDLE = with_points(_START, [(2, 0), (4, 3), (4, -2)], [(-2, 0), (-4, 2), (-4, -3)])

_HULLS = Show(
    layers=("hulls", "boundary", "band"),
    unlabelled=("hulls", "boundary", "band"),
    numbers=("margin",),
    relabel={"margin": r"\text{margin}"},
)
_ARROW = Show(
    layers=("hulls", "v", "boundary", "band", "support", "idle"),
    unlabelled=("hulls", "boundary", "band", "support"),
    numbers=("v", "margin"),
)
_SCORE = replace(
    _ARROW,
    unlabelled=("hulls", "boundary", "support"),
    numbers=("v", "w", "margin"),
)


def _doubled(attempt: Attempt) -> None:
    attempt.move_at_most(1)
    ratio = attempt["margin"] / attempt.before["margin"]
    need(ratio >= 2 - 1e-9, f"The margin is {apart(ratio, 2)} times what it was, and must reach 2.")


def _has_idle_support(attempt: Attempt) -> None:
    svm = attempt.svm
    attempt.keep_apart()
    need(
        len(svm.on_margin) > len(svm.support),
        f"{len(svm.on_margin)} points touch the band, and v* needs every one of them.",
    )


def _hyperplane_problem(seed: int) -> Variant:
    scene, svm = by_hand(LESSON, seed, carrying=2 + seed % 2)
    b = f"⟦{as_fraction(svm.b)}¦{as_fraction(-svm.b)}⟧"
    return Variant(
        "Find w = (w₁, w₂) and b for the widest band, with the [score](score) "
        f"f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧ equal to +1 and −1 on its edges.\n\n{listing(scene)}",
        scene,
        {"w₁": as_fraction(svm.w[0]), "w₂": as_fraction(svm.w[1]), "b": b},
        working=_hyperplane_working(svm, b),
    )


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


GUIDE = Guide(
    steps=(
        Step(
            name="inside",
            title="Only the outline counts",
            text=(
                "So far you have looked for the widest [band](band) by trial and error. "
                "This lesson shows a direct way to find it.\n\nImagine a loop of string pulled "
                "tight round all the blue points. The shape inside it is the [convex hull](hull) "
                "of the blue class, or just its hull. The orange class has a hull too. A straight "
                "line that has all the blue points on one side has their whole hull on that side. "
                "So the band must fit between the two hulls."
            ),
            ask="Point #3 lies inside the blue hull. If it moves to (3, 2), the margin…",
            then=(
                "The point is still inside, so the hull has not changed. The band only ever "
                "touches the outline of a hull."
            ),
            start=_START,
            solution=moving(_START, 3, (3, 2)),
            done=lambda now: now["margin"] == now.before["margin"],
            guesses=(
                Guess("grows", "Only the outline of a hull can touch the band. Does it change?"),
                Guess("stays as it is"),
                Guess("shrinks", "The point is still inside the hull, so the hull is no larger."),
            ),
            show=_HULLS,
        ),
        Step(
            name="shortest",
            title="The shortest arrow",
            text=(
                "Draw an arrow from any place in the orange hull to any place in the blue hull. "
                "The shortest such arrow is called [v*](v-star), and ‖v*‖ is its length.\n\n"
                "This arrow has to cross every empty band between the classes. So no band can be "
                "wider than v* is long. One band is exactly that wide: the one at a right angle "
                "to v*. The [margin](margin) is half the width of the band, so it is ‖v*‖/2. The "
                "ringed points, the [support vectors](support-vector), hold the ends of the arrow."
            ),
            ask="Drag a ringed point towards the other class, until the margin is below 1.",
            then=(
                "Wherever the points go, the [boundary](boundary) cuts v* in half at a right "
                "angle. To find the SVM is to find the shortest arrow between the hulls."
            ),
            start=_START,
            solution=moving(_START, 7, (0.8, 0)),
            done=lambda now: now["margin"] < 1,
            show=_ARROW,
        ),
        Step(
            name="length",
            title="From the arrow to the rule",
            text=(
                "The rule gives each point x a [score](score) f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧. The "
                "vector [w](weight-vector) stands at a right angle to the boundary, and so does "
                "v*. So w points along v*, and only its length is left to find.\n\n"
                "The score must rise from −1 on the orange edge of the band to +1 on the blue "
                "edge. That is a rise of 2 over the distance ‖v*‖, so w has the length 2/‖v*‖. "
                "With its direction, this gives\n\n"
                "w = 2v*/‖v*‖²"
            ),
            ask="Here v* = (2, 2). If the hulls come half as far apart, w becomes…",
            then="In a narrow band the score must rise steeply. So a small margin means a long w.",
            start=_START,
            solution=moving(_START, 7, (1, 0)),
            done=lambda now: now["w"] == [2 * entry for entry in now.before["w"]],
            guesses=(
                Guess("half as long", "The score must still rise by 2, over half the distance."),
                Guess("twice as long"),
                Guess("four times as long", "‖v*‖² falls to a quarter, but v* itself is halved."),
            ),
            show=_SCORE,
        ),
        Step(
            name="meet",
            title="When the hulls meet",
            text=(
                "The hulls also tell us when no line can separate the classes.\n\n"
                "The second picture takes every arrow from the orange hull to the blue hull, and "
                "draws it from one starting point, 0. The tips of all these arrows fill the grey "
                "shape [V](all-arrows). The shortest arrow, v*, ends at the point of V that is "
                "nearest to 0. As the hulls come closer to each other, V comes closer to 0."
            ),
            ask="Drag an orange point into the blue hull, and watch V.",
            then=(
                "Now 0 is in V, so v* = 0. The cross marks a place that lies in both hulls. No "
                "line can have that place on both of its sides, so no line separates the classes."
            ),
            start=_START,
            solution=moving(_START, 7, (2.5, 1.5)),
            done=lambda now: now["v"] == [0, 0],
            show=Show(
                layers=("hulls", "v"),
                unlabelled=("hulls",),
                numbers=("v",),
                large=BOARD,
                small="difference",
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="double",
            title="Double the margin",
            problem=lambda _: Variant(
                "Move one point, so that the margin becomes at least twice what it is now.",
                _TO_DOUBLE,
                moving(_TO_DOUBLE, 1, (4, 4)),
                working=(
                    "At first v* runs from (−1, −1) to (1, 1), so the margin is √2 = 1.41. It can "
                    "only grow if one end of v* moves. Point #1 goes to (4, 4), behind the other "
                    "blue points. The blue hull now begins at the edge from #2 to #3, which is "
                    "more than twice as far from the orange hull."
                ),
            ),
            check=_doubled,
            hint=(
                "Each end of v* is a corner of its hull. Move one of these corners far back. "
                "Which part of that hull is then the nearest?"
            ),
            show=_ARROW,
        ),
        Exercise(
            name="idle",
            title="A spare support vector",
            problem=lambda _: Variant(
                "A point can touch the edge of the band without holding an end of v*. The line "
                "would stay where it is without that point, and its ring is dashed.\n\n"
                "Arrange the points so that one of them gets a dashed ring.",
                _TO_IDLE,
                moving(_TO_IDLE, 2, (2, 2)),
                working=(
                    "v* runs from (−2, 0) to (2, 0), so the blue edge of the band is the line "
                    "x₁ = 2. Move #2 on to that line, to (2, 2). It now touches the band. But it "
                    "is further from the orange hull than #1 is, so v* has not changed."
                ),
            ),
            check=_has_idle_support,
            hint=(
                "Put a point on the edge of the band without changing v*. Snap, or typed "
                "coordinates, make it exact."
            ),
            show=replace(_ARROW, tools=("snap", "type")),
        ),
        Exercise(
            name="by-hand",
            title="Find w and b by hand",
            problem=_hyperplane_problem,
            check=_is_the_hyperplane,
            hint=(
                "Sketch the hulls and find v*. It runs from a corner to a corner, or it meets an "
                "edge at a right angle. Then w = 2v*/‖v*‖². Last, choose b so that the score is "
                "+1 at the blue end of v*."
            ),
            variants=8,
            show=replace(_SCORE, numbers=("v", "w", "b")),
        ),
    ),
    proof=PROOF,
)
