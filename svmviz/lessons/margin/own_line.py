"""The line that the user places by two handles: its geometry, and its marks on the board."""

from typing import NamedTuple

import numpy as np

from svmviz.kit import Badges, Curves, Floats, Handle, Mark, Refusal, Role, Scene, Segments
from svmviz.kit import Unsolved, Window, drawing, parts
from svmviz.svm.lines import Direction, best_threshold

_CENTRED = 0.999  # the share of its best margin at which a line counts as halfway
HANDLES: list[Mark] = [
    Handle(Role.OWN_LINE, name, f"The {name} handle of your line") for name in ("first", "second")
]


class OwnLine(NamedTuple):
    """The line ⟨normal, x⟩ = offset. The normal has length 1, and points to the blue side."""

    normal: Floats
    offset: float
    distances: Floats  # of each point, negative on the wrong side
    best: Direction  # the best threshold for this normal

    @property
    def margin(self) -> float:
        return float(self.distances.min())

    @property
    def is_centred(self) -> bool:
        """Whether it separates the classes, and lies halfway between them."""
        return self.can_separate and self.margin >= _CENTRED * self.best.margin

    @property
    def can_separate(self) -> bool:
        """Whether sliding the line, without turning it, can separate the classes."""
        return self.best.gap > 0


def line_of(scene: Scene) -> OwnLine:
    """The line through the handles. Raises `Unsolved` if they coincide, or a class is missing."""
    X, y = parts.both_classes(scene, HANDLES)
    first = np.array(scene.handles["first"])
    second = np.array(scene.handles["second"])
    length = np.hypot(*(second - first))
    if length == 0:
        raise Unsolved(
            "The two handles lie on one spot. Pull them apart to make a line.", board=HANDLES
        )
    across = np.array([first[1] - second[1], second[0] - first[0]]) / length
    normal = max((across, -across), key=lambda way: best_threshold(X, y, way).gap)

    # A point on the line must not fall to one side of it by rounding.
    rounding = 1e-14 * max(abs(X).max(), abs(first).max())
    distances = y * ((X - first) @ normal)
    distances[abs(distances) < rounding] = 0
    best = best_threshold(X, y, normal)
    if abs(best.gap) <= rounding:
        best = Direction(b=best.b, gap=0, margin=0)
    return OwnLine(normal=normal, offset=normal @ first, distances=distances, best=best)


def line_marks(line: OwnLine, X: Floats, y: Floats, window: Window) -> list[Mark]:
    """The line, its band, where it would best be slid to, and the points on its wrong side."""
    normal, offset, distances, best = line
    margin = line.margin
    side_of_best = 1 if best.b > offset else -1  # the two labels face away from each other
    marks: list[Mark] = []
    if margin > 0:
        nearest = np.flatnonzero(distances <= margin * (1 + 1e-9))
        feet = X[nearest] - np.outer(y[nearest] * distances[nearest], normal)
        marks += [
            drawing.strip(Role.OWN_BAND, normal, offset - margin, offset + margin, window),
            Segments(Role.OWN_DISTANCE, X[nearest], feet, nearest),
        ]
    if line.can_separate and not line.is_centred:
        slid = drawing.level_line(normal, best.b, window)
        marks.append(Curves(Role.GHOST, [slid]))
        marks += drawing.line_label(
            Role.GHOST, slid, "best place", window, side=side_of_best, share=0.25
        )
    own = drawing.level_line(normal, offset, window)
    return [
        *marks,
        Curves(Role.OWN_LINE, [own]),
        *drawing.line_label(
            Role.OWN_LINE, own, "your line", window, side=-side_of_best, share=0.25
        ),
        Badges(Role.ERROR, np.flatnonzero(distances < 0)),
    ]


def slide_to_best(scene: Scene) -> Scene:
    """The scene with the line at its best threshold. Raises `Refusal` if there is no line."""
    try:
        line = line_of(scene)
    except Unsolved as unsolved:
        raise Refusal(unsolved.sentence) from None
    shift = (line.best.b - line.offset) * line.normal
    moved = {
        name: [float(f"{coordinate:.12g}") for coordinate in place + shift]
        for name, place in scene.handles.items()
    }
    return scene.but(handles=moved)
