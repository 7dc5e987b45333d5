"""Lemma 4.1.1 and Def 4.1.1: a line of one's own against the widest band."""

from typing import NamedTuple

import numpy as np
import shapely

from svmviz.data.points import two_classes
from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import Choice, Option
from svmviz.kit.lesson import Action, Layer, Lesson, Unsolved, staged
from svmviz.scene.frame import (
    Badges,
    Column,
    Curves,
    Dots,
    Frame,
    Handle,
    Label,
    Link,
    Mark,
    Panel,
    Polygons,
    Segments,
)
from svmviz.scene.numbers import count, plain
from svmviz.scene.scene import Data, Refusal, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.lines import Direction, best_threshold
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable

REVEAL = Choice(
    "params.reveal",
    title="The optimum",
    options=(Option("hidden", False), Option("revealed", True)),
)
_HANDLES: list[Mark] = [
    Handle(Role.OWN_LINE, name, f"The {name} handle of your line") for name in ("first", "second")
]


class OwnLine(NamedTuple):
    """The user's line, as ⟨normal, x⟩ = offset with a unit normal towards the + class."""

    normal: Floats
    offset: float
    distances: Floats  # negative on the wrong side
    best: Direction


def _own_line(scene: Scene) -> OwnLine:
    X, y = parts.both_classes(scene, _HANDLES)
    first, second = np.array(scene.handles["first"]), np.array(scene.handles["second"])
    if not (length := np.hypot(*(second - first))):
        raise Unsolved(
            "The two handles lie on one spot. Pull them apart to make a line.", board=_HANDLES
        )
    across = np.array([first[1] - second[1], second[0] - first[0]]) / length
    normal = max((across, -across), key=lambda way: best_threshold(X, y, way).gap)
    distances = y * ((X - first) @ normal)
    noise = 1e-14 * max(abs(X).max(), abs(first).max())
    distances[abs(distances) < noise] = 0
    best = best_threshold(X, y, normal)
    return OwnLine(
        normal,
        normal @ first,
        distances,
        best if abs(best.gap) > noise else Direction(best.b, 0, 0),
    )


def view(scene: Scene, ctx: Context) -> Frame:
    line, (X, y), revealed = _own_line(scene), scene.data.arrays(), REVEAL.read(scene)
    board, margin = _own_marks(line, X, y, ctx.window), float(line.distances.min())
    try:
        svm: SVM | None = ctx.solver.fit(X, y)
    except NotSeparable as verdict:
        svm, board = None, drawing.hulls(X, y) + drawing.meeting(X, y, verdict.witness) + board
    shown = svm if revealed else None
    if shown:
        board = drawing.hyperplane(shown.w, shown.b, ctx.window, "H") + board
    # The shortest w of this direction that lies in A_Z, or the unit vector if none does.
    length = 1 / line.best.margin if line.best.gap > 0 else 1
    sign = ctx.notation.b_sign
    return Frame(
        _sentence(line, svm, shown),
        board=board + _HANDLES,
        readouts=[
            readout("your_margin", r"\text{your margin}", margin, digits=4),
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
        panels=[_w_space(scene.data, line, svm, shown is not None)],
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


def _own_marks(line: OwnLine, X: Floats, y: Floats, window: Window) -> list[Mark]:
    normal, offset, distances, best = line
    own, ideal = (drawing.level_line(normal, level, window) for level in (offset, best.b))
    margin = distances.min()
    marks: list[Mark] = []
    if margin > 0:
        marks.append(drawing.strip(Role.OWN_BAND, normal, offset - margin, offset + margin, window))
    if best.gap > 0:
        side = 1 if best.b > offset else -1
        marks += [
            Curves(Role.GHOST, [ideal]),
            *drawing.line_label(Role.GHOST, ideal, "b_w", window, side=side, share=0.25),
        ]
    nearest = np.flatnonzero(distances <= margin + 1e-9 * abs(margin))
    feet = X[nearest] - np.outer(y[nearest] * distances[nearest], normal)
    return [
        *marks,
        Curves(Role.OWN_LINE, [own]),
        *drawing.line_label(
            Role.OWN_LINE, own, "your line", window, side=-1 if best.b > offset else 1, share=0.25
        ),
        Segments(Role.OWN_DISTANCE, X[nearest], feet, nearest),
        Badges(Role.ERROR, np.flatnonzero(distances < 0)),
    ]


def _w_space(data: Data, line: OwnLine, svm: SVM | None, revealed: bool) -> Panel:
    """A_Z is where ⟨w, v⟩ ≥ 2 for every corner v of X₊ − X₋."""
    reach = max(11 / data.window.size.max(), 1.7 / svm.margin if svm else 0)
    window, origin = Window(-reach, reach, -reach, reach), np.zeros((1, 2))
    marks: list[Mark] = [Curves(Role.GHOST, [np.array([(0, 0), 4 * reach * line.normal])])]
    if svm:
        wide = Window.around(window.corners, padding=1)
        halves = [
            drawing.strip(Role.BAND, v, 2, np.inf, wide).parts[0]
            for v in drawing.difference(*data.arrays())
        ]
        region = shapely.intersection_all(shapely.polygons(halves))
        inside = svm.w * 0.85 * reach * svm.margin
        marks += [
            Polygons(Role.DIFFERENCE, [shapely.get_coordinates(region)]),
            Label(Role.DIFFERENCE, inside, "A_Z"),
        ]
    if svm and revealed:
        marks += [
            Polygons(Role.CIRCLE, [drawing.circle(origin[0], 1 / svm.margin)]),
            Dots(Role.SUPPORT_DOT, svm.w[None]),
            Label(Role.SUPPORT_DOT, svm.w, "w_Z", toward=_away(svm.w, line.normal)),
        ]
    if line.best.gap > 0:
        marks.append(Polygons(Role.WIRE, [drawing.circle(origin[0], 1 / line.best.margin)]))
        w = line.normal / line.best.margin
        marks += [
            Segments(Role.V_STAR, origin, w[None]),
            Label(Role.V_STAR, w, "your w", toward=_away(w, svm.w if svm else w)),
        ]
    else:
        marks.append(Label(Role.GHOST, 0.6 * reach * line.normal, "your direction"))
    marks.append(Dots(Role.ORIGIN, origin))
    note = "" if svm else "no w is admissible"
    return Panel(
        "w-space",
        "The space of w: the region that separates",
        window=window,
        marks=marks,
        equal=True,
        note=note,
    )


def _away(w: Floats, other: Floats) -> Floats:
    """At a right angle to w, on the side where `other` is not."""
    across = np.array([-w[1], w[0]])
    return -across if across @ other > 0 else across


def slide_to_best(scene: Scene) -> Scene:
    try:
        line = _own_line(scene)
    except Unsolved as unsolved:
        raise Refusal(unsolved.sentence) from None
    shift = (line.best.b - line.offset) * line.normal
    moved = {
        name: [float(f"{v:.12g}") for v in place + shift] for name, place in scene.handles.items()
    }
    return scene.but(handles=moved)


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
