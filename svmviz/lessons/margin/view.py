"""Lemma 4.1.1 and Def 4.1.1: a line of one's own against the widest band."""

import numpy as np

from svmviz.kit import BOARD, Action, Column, Context, Data, Frame, Layer, Lesson, Link
from svmviz.kit import NotSeparable, Role, SVM, Scene, count, drawing, parts, plain, readout, staged
from svmviz.kit import switch, two_classes
from svmviz.lessons.margin import ramp, scores
from svmviz.lessons.margin.own_line import HANDLES, OwnLine, line_marks, line_of, slide_to_best
from svmviz.lessons.margin.w_space import w_space

REVEAL = switch("params.reveal", title="Show the widest band")


def view(scene: Scene, ctx: Context) -> Frame:
    line = line_of(scene)
    X, y = scene.data.arrays()
    length = scores.length_of_w(scene, line)
    board = [
        *line_marks(line, X, y, ctx.window),
        *scores.w_arrow(scene, line, length),
        *scores.point_numbers(scene, line, length),
    ]
    try:
        svm: SVM | None = ctx.solver.fit(X, y)
    except NotSeparable as verdict:
        svm = None
        board = drawing.hulls(X, y) + drawing.meeting(X, y, verdict.witness) + board
    shown = svm if REVEAL.read(scene) else None
    if shown:
        board = drawing.hyperplane(shown.w, shown.b, ctx.window, "best line") + board
    thresholds = ctx.notation.b_sign * length * np.array([line.offset, line.best.b])
    w_map = w_space(scene.data, line, svm, length=length, is_revealed=shown is not None)
    has_ramp = ramp.SWITCH.read(scene)
    return Frame(
        _sentence(line, svm, shown),
        board=board + HANDLES,
        readouts=[
            readout("your_margin", r"\text{your margin}", line.margin, role=Role.OWN_LINE),
            readout("margin", r"\text{widest margin}", shown.margin if shown else None),
            readout("your_w", r"\text{your}\ w", length * line.normal, role=Role.OWN_LINE),
            readout("length", r"\text{length}\ \|w\|", length, role=Role.OWN_LINE),
            readout("your_b", r"\text{your}\ b", thresholds[0], role=Role.OWN_LINE),
            readout("best_b", r"\text{the best}\ b", thresholds[1]),
            readout("thresholds", r"(\text{your}\ b,\ \text{the best}\ b)", thresholds),
        ],
        panels=[ramp.panel(scene, line, length, ctx), w_map] if has_ramp else [w_map],
        columns=[Column("distance", line.distances)],
        large=ramp.NAME if has_ramp else BOARD,
        link=None if svm else Link("box", "How to allow errors"),
    )


def _sentence(line: OwnLine, svm: SVM | None, shown: SVM | None) -> str:
    if svm is None:
        return "The two classes overlap, so no line separates them."
    if line.margin > 0:
        text = f"Your line has a margin of {plain(line.margin)}."
    elif line.margin == 0:
        text = "Your line passes through a point, so it has no margin."
    else:
        wrong = np.count_nonzero(line.distances < 0)
        text = f"Your line leaves {count(wrong, 'point')} on the wrong side."
    if not line.can_separate:
        text += " Sliding it cannot separate the classes, so turn it."
    elif line.is_centred:
        text += " It lies halfway between the classes, so sliding it will not help."
    else:
        text += (
            f" If you slide it without turning it, its margin can reach {plain(line.best.margin)}."
        )
    if shown:
        # Rounded down, so that only the best line has 100%.
        share = np.floor(1000 * max(line.margin, 0) / shown.margin + 1e-6) / 10
        text += f" The widest margin is {plain(shown.margin)}, and you have {share:g}% of it."
    return text


_OPENING = two_classes(
    plus=[(-1, 3.5), (1.5, 1.5), (2, 3.5), (4, 0.5), (3.5, 2.5)],
    minus=[(-3.5, 0.5), (-1.5, -1), (-3.5, -2.5), (1, -3), (-1.5, -3.5)],
)

LESSON = Lesson(
    opening=Scene(
        lesson="margin",
        data=Data.of(_OPENING, "lesson"),
        params={
            "reveal": False,
            "numbers": "none",
            "scaling": "automatic",
            "length": 1.0,
            "ramp": False,
            "turn": 18.0,
            "tilt": 20.0,
        },
        handles={"first": (-3, 2.3), "second": (3, 0)},
    ),
    view=view,
    readouts=("your_margin", "your_w", "length", "your_b", "best_b", "thresholds", "margin"),
    controls=(REVEAL, ramp.SWITCH, scores.NUMBERS, scores.SCALING, scores.LENGTH),
    actions=(Action("best", "Slide my line to its best place", slide_to_best),),
    scenes=(
        staged(
            "close",
            "Classes that almost touch",
            two_classes([(-2, 3), (3, 2), (0, -0.7)], [(-3, -1), (3, -1), (0, -4)]),
        ),
    ),
    layers=(
        Layer("own", "your line and band", (Role.OWN_LINE, Role.OWN_BAND, Role.OWN_DISTANCE)),
        Layer("w", "weight vector $w$", (Role.OWN_ARROW,)),
        Layer("best", "its best place", (Role.GHOST,)),
        Layer("optimum", "the widest band", (*parts.BOUNDARY.roles, *parts.BAND.roles)),
        parts.HULLS,
        parts.MEETING,
        parts.ERRORS,
    ),
    examples=("pair", "blobs"),
)
