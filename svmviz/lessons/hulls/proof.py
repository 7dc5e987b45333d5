"""Lemma 4.1.2."""

import math

import numpy as np

from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.proof_marks import arrow, named
from svmviz.kit.tasks import Line, Proof
from svmviz.lessons.hulls import TEXT
from svmviz.scene.frame import Curves, Segments
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats
from svmviz.svm.hulls import closest_points_of
from svmviz.svm.witness import NotSeparable, Witness

_SLANT = 0.4  # the tangent of the angle by which another band is turned from the widest


def _hulls_meet(X: Floats, y: Floats, witness: Witness) -> list[Line]:
    hulls = drawing.hulls(X, y, labelled=False)
    meeting = drawing.meeting(X, y, witness)
    blue = named(X, *witness.plus)
    orange = named(X, *witness.minus)
    return [
        Line(
            "Here the hulls share a point p. The arrow from p to p has no length, so v* = 0.",
            lit=meeting,
            shown=hulls,
        ),
        Line(
            "Take any direction w. The point p is a weighted mean of blue points. So at least one "
            "of them is no further along w than p is: ⟦⟨w, x⟩ ≤ ⟨w, p⟩¦w·x ≤ w·p⟧.",
            lit=blue,
            shown=hulls + meeting,
        ),
        Line(
            "But p is also a weighted mean of orange points. So one of those is at least as far "
            "along w as p is: ⟦⟨w, x⟩ ≥ ⟨w, p⟩¦w·x ≥ w·p⟧.",
            lit=orange,
            shown=hulls + meeting,
        ),
        Line(
            "So no w puts every blue point ahead of every orange one, and no line separates the "
            "classes. Pull the hulls apart to see the other half of the proof.",
            lit=blue + orange,
            shown=hulls,
        ),
    ]


def _leaning_pair(X: Floats, y: Floats, v: Floats) -> tuple[int, int]:
    """A blue and an orange point whose arrow leans away from v*, which shows the argument best."""
    blue = np.flatnonzero(y > 0)
    orange = np.flatnonzero(y < 0)
    across = np.array([-v[1], v[0]])
    pairs = [
        (int(blue[(X[blue] @ way).argmax()]), int(orange[(X[orange] @ way).argmin()]))
        for way in (across, -across, v)
    ]
    for i, j in pairs:
        if not np.allclose(X[i] - X[j], v):
            return i, j
    return pairs[0]


def _lines(scene: Scene, ctx: Context) -> list[Line]:
    X, y = parts.both_classes(scene)
    try:
        svm = ctx.solver.fit(X, y)
    except NotSeparable as verdict:
        return _hulls_meet(X, y, verdict.witness)
    ends = closest_points_of(svm)
    length = 2 * svm.margin
    hulls = drawing.hulls(X, y, labelled=False)
    bridge = drawing.bridge(ends)
    band = drawing.hyperplane(svm.w, svm.b, ctx.window, "boundary")
    edges = [mark for mark in band if isinstance(mark, Curves) and mark.role is not Role.BOUNDARY]

    i, j = _leaning_pair(X, y, ends.v)
    other = arrow(Role.ARROW_PLUS, X[j], X[i], "v")
    reach = X[i] @ ends.v - X[j] @ ends.v  # ⟨v, v*⟩
    slid_tail = ends.minus + 0.25 * (X[j] - ends.minus)
    slid_tip = ends.plus + 0.25 * (X[i] - ends.plus)

    turned = ends.v + _SLANT * np.array([-ends.v[1], ends.v[0]])
    slanted = [
        drawing.level_line(turned, turned @ end, ctx.window) for end in (ends.plus, ends.minus)
    ]
    slid_length = float(np.hypot(*(slid_tip - slid_tail)))
    return [
        Line(
            "Each hull is convex: if it holds two places, it holds the segment between them. We "
            "look at all the arrows from the orange hull to the blue one.",
            lit=hulls,
        ),
        Line(
            f"The shortest of these arrows is v*. Here ‖v*‖ = {plain(length)}. We first show that "
            "the band across v* is empty, and then that no band is wider.",
            lit=bridge,
            shown=hulls,
        ),
        Line(
            "Take any arrow v from an orange point to a blue point, such as the one from "
            f"#{j + 1} to #{i + 1}.",
            lit=other,
            shown=hulls + bridge,
        ),
        Line(
            "Slide the two ends of v* towards the ends of v. They stay in the hulls, so the arrow "
            "cannot become shorter than v*. A quarter of the way there, its length is "
            f"{plain(slid_length)}.",
            lit=[Segments(Role.ARROW_MINUS, slid_tail[None], slid_tip[None])],
            shown=hulls + bridge + other,
        ),
        Line(
            "As the slide begins, the squared length changes at the rate "
            "2⟦⟨v − v*, v*⟩¦(v − v*)·v*⟧. This cannot be negative, so ⟦⟨v, v*⟩¦v·v*⟧ ≥ ‖v*‖² (here "
            f"{plain(reach)} ≥ {plain(length**2)}). In words: v reaches at least as far in the "
            "direction of v* as v* does.",
            lit=other + bridge,
            shown=hulls,
        ),
        Line(
            "Draw a line through each end of v*, at a right angle to it. By the last step, no "
            "point lies between the two. With w = 2v*/‖v*‖² their scores are 2 apart, so they can "
            "be the edges +1 and −1 of a band.",
            lit=edges,
            shown=hulls + bridge,
        ),
        Line(
            "Any other empty band also lies between the hulls, so the score rises by at least 2 "
            "along v*. Its w therefore has 2 ≤ ⟦⟨w, v*⟩¦w·v*⟧ ≤ ‖w‖ × ‖v*‖, and its width 2/‖w‖ is "
            "at most ‖v*‖. The slanted band here has a width of only "
            f"{plain(length / math.hypot(1, _SLANT))}.",
            lit=[Curves(Role.GHOST, slanted)],
            shown=hulls + bridge,
        ),
        Line(
            "So the band across v* is the widest. It has w = 2v*/‖v*‖², and its margin is "
            f"‖v*‖/2 = {plain(svm.margin)}. ∎",
            lit=band,
            shown=hulls + bridge,
        ),
    ]


PROOF = Proof(
    TEXT["proof"],
    lines=_lines,
)
