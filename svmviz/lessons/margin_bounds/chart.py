"""The view of all the course's bounds against N, on one sample."""

import math
from dataclasses import replace
from itertools import chain

import numpy as np

from svmviz.kit import Axis, Curves, Dots, Label, Panel, Polygons, Role, Window, no_guarantee_line
from svmviz.kit import runs
from svmviz.theory.large_sample import LARGEST_N, Scoring, Study

_SERIES = (
    ("support", "support vectors", Role.RIVAL),
    ("compression", "compression", Role.DOTTED_RIVAL),
    ("transductive", "empty band", Role.CIRCLE),
    ("pulled", "pulled in", Role.OWN_LINE),
    ("plain", "not pulled in", Role.PRIMAL),
    ("margin", "margin bound", Role.DUAL),
)
_LABEL_HEIGHT = 0.04  # as a share of the chart's height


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
    labels = []
    for name, title, role in _SERIES:
        points = np.column_stack([study.sizes, np.array(curves[name], dtype=float)])
        known = points[~np.isnan(points[:, 1])]
        marks += [Curves(role, runs(points)), Dots(Role.ORIGIN, known[known[:, 0] <= N])]
        if len(known):
            labels.append(Label(role, known[-1], title, toward=(1, 0)))
    marks += _spread_out(labels, window)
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
        x=Axis("number of training points $N$", log=True),
        y=Axis("bound on the error (1 is 100%)", log=True),
    )


def _spread_out(labels: list[Label], window: Window) -> list[Label]:
    """The labels from the top down, each lowered until it is clear of the one above."""
    least_ratio = (window.top / window.bottom) ** _LABEL_HEIGHT  # the axis is logarithmic
    highest_free = math.inf
    spread = []
    for label in sorted(labels, key=lambda label: -label.at[1]):
        height = min(label.at[1], highest_free)
        spread.append(replace(label, at=(label.at[0], height)))
        highest_free = height / least_ratio
    return spread
