"""Lemma 4.1.2."""

import math

import numpy as np

from svmviz.kit import Context, Curves, Floats, Line, NotSeparable, Proof, Role, Scene, Segments
from svmviz.kit import Witness, drawing, named, parts, plain
from svmviz.kit.proof_marks import arrow
from svmviz.lessons.hulls import TEXT
from svmviz.svm.hulls import closest_points_of

_SLANT = 0.4  # the tangent of the angle by which another band is turned from the widest
_SLIDE = 0.25  # of the way from v* to another arrow; the text says "a quarter"


def _hulls_meet(X: Floats, y: Floats, witness: Witness) -> list[Line]:
    hulls = drawing.hulls(X, y, labelled=False)
    meeting = drawing.meeting(X, y, witness)
    blue = named(X, *witness.plus)
    orange = named(X, *witness.minus)
    return [
        Line(TEXT.say("proof/shared-point"), lit=meeting, shown=hulls),
        Line(TEXT.say("proof/blue-behind"), lit=blue, shown=hulls + meeting),
        Line(TEXT.say("proof/orange-ahead"), lit=orange, shown=hulls + meeting),
        Line(TEXT.say("proof/no-line"), lit=blue + orange, shown=hulls),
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
    other = arrow(Role.ARROW_PLUS, X[j], X[i], "$v$")
    reach = X[i] @ ends.v - X[j] @ ends.v  # ⟨v, v*⟩
    slid_tail = ends.minus + _SLIDE * (X[j] - ends.minus)
    slid_tip = ends.plus + _SLIDE * (X[i] - ends.plus)

    turned = ends.v + _SLANT * np.array([-ends.v[1], ends.v[0]])
    slanted = [
        drawing.level_line(turned, turned @ end, ctx.window) for end in (ends.plus, ends.minus)
    ]
    slid_length = float(np.hypot(*(slid_tip - slid_tail)))
    return [
        Line(TEXT.say("proof/convex"), lit=hulls),
        Line(TEXT.say("proof/shortest", length=plain(length)), lit=bridge, shown=hulls),
        Line(
            TEXT.say("proof/any-arrow", orange=j + 1, blue=i + 1), lit=other, shown=hulls + bridge
        ),
        Line(
            TEXT.say("proof/slide", length=plain(slid_length)),
            lit=[Segments(Role.ARROW_MINUS, slid_tail[None], slid_tip[None])],
            shown=hulls + bridge + other,
        ),
        Line(
            TEXT.say("proof/reach", reach=plain(reach), length_squared=plain(length**2)),
            lit=other + bridge,
            shown=hulls,
        ),
        Line(TEXT.say("proof/edges"), lit=edges, shown=hulls + bridge),
        Line(
            TEXT.say("proof/other-band", width=plain(length / math.hypot(1, _SLANT))),
            lit=[Curves(Role.GHOST, slanted)],
            shown=hulls + bridge,
        ),
        Line(TEXT.say("proof/widest", margin=plain(svm.margin)), lit=band, shown=hulls + bridge),
    ]


PROOF = Proof(TEXT["proof"], lines=_lines)
