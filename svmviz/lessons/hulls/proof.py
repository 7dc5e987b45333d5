"""Lemma 4.1.2."""

import math

import numpy as np

from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.proof_marks import arrow, named
from svmviz.kit.tasks import Line, Proof
from svmviz.scene.frame import Curves, Segments
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats
from svmviz.svm.hulls import closest_points_of
from svmviz.svm.witness import NotSeparable, Witness

_SLANT = 0.4  # the tangent of the angle by which another band is turned from the widest


def _hulls_meet(X: Floats, y: Floats, witness: Witness) -> list[Line]:
    hulls = drawing.hulls(X, y)
    meeting = drawing.meeting(X, y, witness)
    blue = named(X, *witness.plus)
    orange = named(X, *witness.minus)
    return [
        Line("Here the hulls share a point p, so v* = p − p = 0.", lit=meeting, shown=hulls),
        Line(
            "p is a weighted mean of positive points. So for any w, one of them has ⟦⟨w, x⟩¦w·x⟧ ≤ "
            "⟦⟨w, p⟩¦w·p⟧.",
            lit=blue,
            shown=hulls + meeting,
        ),
        Line(
            "It is also one of negative points, so one of those has ⟦⟨w, x⟩¦w·x⟧ ≥ ⟦⟨w, p⟩¦w·p⟧.",
            lit=orange,
            shown=hulls + meeting,
        ),
        Line(
            "No w puts all the positive points ahead, so no line separates. Pull the hulls apart "
            "for the other half of the lemma.",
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
    hulls = drawing.hulls(X, y)
    bridge = drawing.bridge(ends)
    band = drawing.hyperplane(svm.w, svm.b, ctx.window, "H")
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
    return [
        Line(
            "The hulls are convex. So is V, the set of all arrows from the orange hull to "
            "the blue one.",
            lit=hulls,
        ),
        Line(
            f"Let v* be the shortest of them. Here ‖v*‖ = {plain(length)}.", lit=bridge, shown=hulls
        ),
        Line(
            f"Take any arrow v of V, such as the one from #{j + 1} to #{i + 1}.",
            lit=other,
            shown=hulls + bridge,
        ),
        Line(
            "Slide both ends of v* a little towards those of v. They stay in the hulls, "
            "so the arrow "
            "cannot get shorter: a quarter of the way, it is "
            f"{plain(float(np.hypot(*(slid_tip - slid_tail))))}.",
            lit=[Segments(Role.ARROW_MINUS, slid_tail[None], slid_tip[None])],
            shown=hulls + bridge + other,
        ),
        Line(
            "At the start of that slide, the squared length changes at the rate 2⟦⟨v − v*, v*⟩¦(v "
            "− v*)·v*⟧. So "
            f"⟦⟨v, v*⟩¦v·v*⟧ ≥ ‖v*‖² for every v: here {plain(reach)} ≥ "
            f"{plain(length**2)}.",
            lit=other + bridge,
            shown=hulls,
        ),
        Line(
            "So no point lies between the two lines at right angles to v* through its ends. With w "
            "= 2v*/‖v*‖², they are 2 apart in ⟦⟨w, x⟩¦w·x⟧: this w is admissible.",
            lit=edges,
            shown=hulls + bridge,
        ),
        Line(
            "v* is a weighted mean of arrows from orange points to blue ones, so any admissible w "
            "has 2 ≤ ⟦⟨w, v*⟩¦w·v*⟧ ≤ ‖w‖·‖v*‖. In another direction, even the band through "
            f"the ends of v* is narrower: {plain(length / math.hypot(1, _SLANT))} here.",
            lit=[Curves(Role.GHOST, slanted)],
            shown=hulls + bridge,
        ),
        Line(
            "So 2v*/‖v*‖² is the shortest admissible w, and the margin is ‖v*‖/2 = "
            f"{plain(svm.margin)}. ∎",
            lit=band,
            shown=hulls + bridge,
        ),
    ]


PROOF = Proof(
    title="Lemma 4.1.2",
    claim="A line separates the classes exactly when v* ≠ 0, and then w = 2v*/‖v*‖².",
    lines=_lines,
)
