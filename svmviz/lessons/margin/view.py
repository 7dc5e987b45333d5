"""Lemma 4.1.1 and Def 4.1.1: a line of one's own against the widest band."""

import numpy as np

from svmviz.data.points import two_classes
from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import Choice, Option
from svmviz.kit.lesson import Action, Layer, Lesson, staged
from svmviz.lessons.margin.own_line import HANDLES, OwnLine, line_marks, line_of, slide_to_best
from svmviz.lessons.margin.w_space import w_space
from svmviz.scene.frame import Column, Frame, Link
from svmviz.scene.numbers import count, plain
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable

REVEAL = Choice(
    "params.reveal",
    title="The optimum",
    options=(Option("hidden", False), Option("revealed", True)),
)


def view(scene: Scene, ctx: Context) -> Frame:
    line = line_of(scene)
    X, y = scene.data.arrays()
    board = line_marks(line, X, y, ctx.window)
    try:
        svm: SVM | None = ctx.solver.fit(X, y)
    except NotSeparable as verdict:
        svm = None
        board = drawing.hulls(X, y) + drawing.meeting(X, y, verdict.witness) + board
    shown = svm if REVEAL.read(scene) else None
    if shown:
        board = drawing.hyperplane(shown.w, shown.b, ctx.window, "H") + board
    # The shortest w of this direction that lies in A_Z, or the unit vector if none does.
    length = 1 / line.best.margin if line.best.gap > 0 else 1
    sign = ctx.notation.b_sign
    return Frame(
        _sentence(line, svm, shown),
        board=board + HANDLES,
        readouts=[
            readout("your_margin", r"\text{your margin}", line.margin, digits=4),
            readout("your_w", r"\text{your}\ w", length * line.normal, digits=4),
            readout(
                "thresholds",
                r"(\text{your}\ b,\ \text{the best}\ b_w)",
                sign * length * np.array([line.offset, line.best.b]),
                digits=4,
            ),
            readout(
                "margin", r"\text{widest margin} = 1/\|w_Z\|", shown and shown.margin, digits=4
            ),
        ],
        panels=[w_space(scene.data, line, svm, is_revealed=shown is not None)],
        columns=[Column("distance", line.distances)],
        link=None if svm else Link("box", "Allow errors with the box"),
    )


def _sentence(line: OwnLine, svm: SVM | None, shown: SVM | None) -> str:
    margin, best = float(line.distances.min()), line.best.margin
    if svm is None:
        return "The hulls meet, so no line separates the classes, and the region A is empty."
    if margin > 0:
        text = f"Your line has a margin of {plain(margin)}."
    elif margin == 0:
        text = "Your line passes through a point, so it has no margin."
    else:
        text = (
            f"Your line leaves {count(np.count_nonzero(line.distances < 0), 'point')} on "
            "the wrong side."
        )
    if best <= 0:
        text += " No line of this direction separates the classes: turn it."
    elif margin < 0.999 * best:
        text += f" Slid to the best threshold, it would have a margin of {plain(best)}."
    else:
        text += " It sits at the best threshold for its direction."
    if shown:
        share = np.floor(1000 * max(margin, 0) / shown.margin + 1e-6) / 10
        text += f" The widest is {plain(shown.margin)}, and you have {share:g}% of it."
    return text


_OPENING = two_classes(
    plus=[(-1, 3.5), (1.5, 1.5), (2, 3.5), (4, 0.5), (3.5, 2.5)],
    minus=[(-3.5, 0.5), (-1.5, -1), (-3.5, -2.5), (1, -3), (-1.5, -3.5)],
)

LESSON = Lesson(
    try_this=(
        "Drag the two purple handles to widen your band as far as you can. Then reveal the optimum."
    ),
    opening=Scene(
        lesson="margin",
        data=Data.of(_OPENING, "lesson"),
        params={"reveal": False},
        handles={"first": (-3, 2.3), "second": (3, 0)},
    ),
    view=view,
    readouts=("your_margin", "your_w", "thresholds", "margin"),
    controls=(REVEAL,),
    actions=(Action("best", "Slide my line to the best threshold", slide_to_best),),
    scenes=(
        staged(
            "close",
            "Hulls about to meet",
            two_classes([(-2, 3), (3, 2), (0, -0.7)], [(-3, -1), (3, -1), (0, -4)]),
        ),
    ),
    layers=(
        Layer("own", "your line and band", (Role.OWN_LINE, Role.OWN_BAND, Role.OWN_DISTANCE)),
        Layer("best", "its best threshold", (Role.GHOST,)),
        Layer("optimum", "the optimum", (*parts.BOUNDARY.roles, *parts.BAND.roles)),
        parts.HULLS,
        parts.ERRORS,
    ),
)
