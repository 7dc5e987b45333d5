"""The view of all the course's bounds against N, on one sample."""

import math
from itertools import chain

import numpy as np

from svmviz.kit.generalising import no_guarantee_line, runs
from svmviz.scene.frame import Axis, Curves, Dots, Label, Panel, Polygons
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.theory.large_sample import LARGEST_N, Scoring, Study

_SERIES = (
    ("support", "N_{SV}/N", Role.CURVE_PLUS),
    ("compression", "compression", Role.CURVE_MINUS),
    ("transductive", "Prop 4.2.5", Role.CIRCLE),
    ("pulled", "Cor 4.2.9", Role.OWN_LINE),
    ("plain", "Thm 4.2.8", Role.PRIMAL),
    ("margin", "margin bound", Role.WITNESS_SPOKE),
)


def stage(study: Study, pulled: Scoring, N: int) -> Panel:
    """A curve for each bound, measured up to N and extrapolated past it."""
    curves = {**study.others, "pulled": pulled.curve, "plain": study.plain.curve}
    errors = [*study.errors.values(), pulled.shadow_error, study.plain.shadow_error]
    # A logarithmic axis has no zero, so errors of 0 are drawn at its foot.
    positive_values = [value for value in chain(errors, *curves.values()) if value]
    foot = min([0.1, *positive_values]) / 2
    window = Window(100, 30 * LARGEST_N, foot / 3, 5)
    marks = [
        Polygons(Role.BAND, [window._replace(left=N).corners]),
        *no_guarantee_line(window.left, window.right, at=2000),
    ]
    for name, title, role in _SERIES:
        points = np.column_stack([study.sizes, np.array(curves[name], dtype=float)])
        known = points[~np.isnan(points[:, 1])]
        marks += [Curves(role, runs(points)), Dots(Role.ORIGIN, known[known[:, 0] <= N])]
        if len(known):
            marks.append(Label(role, known[-1], title, toward=(1, 0)))
    crosses = np.column_stack([np.full(len(errors), N), np.maximum(errors, foot)])
    caption = "measured shadow errors" if any(errors) else "measured shadow errors: all 0"
    marks += [
        Dots(Role.WITNESS, crosses),
        Label(Role.WITNESS, crosses[crosses[:, 1].argmax()], caption, toward=(-1, 0), gap=6),
        Label(Role.BAND, (math.sqrt(N * window.right), 1), "extrapolated", toward=(0, 1)),
    ]
    return Panel(
        "stage",
        "",
        window=window,
        marks=marks,
        x=Axis("number of training points N", log=True),
        y=Axis("bound on the error (1 is 100%)", log=True),
    )
