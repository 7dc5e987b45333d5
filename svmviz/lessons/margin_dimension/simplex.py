"""The view of a regular simplex, the shape that reaches the bound of Thm 4.2.4."""

from itertools import combinations

import numpy as np

from svmviz.kit import STAGE, Axis, Context, Dots, Floats, Frame, Label, Linear, Mark, Panel, Role
from svmviz.kit import Segments, TrainingSet, drawing, plain
from svmviz.lessons.margin_dimension import ladder
from svmviz.theory import shattering


def view(size: int, ctx: Context) -> Frame:
    """The `size` unit vectors of as many dimensions, in their worst labelling."""
    corners = np.eye(size)
    # By symmetry, a labelling's margin depends only on the size of its smaller class.
    labellings = [np.where(np.arange(size) < blue, 1.0, -1.0) for blue in range(1, size // 2 + 1)]
    margins = [
        ctx.solver.fit(corners, labels, slot=f"simplex {number}").margin
        for number, labels in enumerate(labellings)
    ]
    gamma = min(margins)
    labels = labellings[margins.index(gamma)]
    blue = int((labels > 0).sum())
    variance = float(shattering.spread(corners, Linear()).mean())
    return Frame(
        f"These {size} points are all equally far apart. The labelling with the thinnest margin "
        rf"has {blue} blue and {size - blue} orange. Its ratio $\mathrm{{Var}}/\gamma^2$ is "
        f"{plain(variance / gamma**2, 4)}, the least that any {size} points can have.",
        readouts=ladder.readouts(size, variance, gamma),
        panels=[ladder.chart(size, variance, gamma)],
        training_set=TrainingSet(
            corners, labels, about="These are the unit vectors, in their worst labelling."
        ),
        stage=_flat_drawing(labels),
    )


def _flat_drawing(labels: Floats) -> Panel:
    """The corners round a circle, with every edge between them."""
    size = len(labels)
    angles = np.pi / 2 + 2 * np.pi * np.arange(size) / size
    corners = (4 * np.column_stack([np.cos(angles), np.sin(angles)])).round(3)
    edges = np.array(list(combinations(range(size), 2)))
    caption = f"drawn flat: in {size - 1} dimensions, all edges are equal" if size > 3 else ""
    marks: list[Mark] = [
        Segments(Role.WIRE, corners[edges[:, 0]], corners[edges[:, 1]]),
        *drawing.hulls(corners, labels, labelled=False),
        Dots(Role.PLUS, corners[labels > 0]),
        Dots(Role.MINUS, corners[labels < 0]),
        Label(Role.WIRE, (0, -4.8), caption),
    ]
    bare = Axis(ticks="none")
    return Panel("stage", "", window=STAGE, marks=marks, x=bare, y=bare, equal=True)
