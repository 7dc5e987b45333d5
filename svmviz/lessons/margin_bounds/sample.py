"""The view of the sample: its points pulled into a circle, their margins, and the quantiser."""

import numpy as np

from svmviz.kit import drawing
from svmviz.kit.generalising import percent, sample_dots
from svmviz.scene.frame import Axis, Curves, Handle, Label, Mark, Panel, Polygons, Segments
from svmviz.scene.numbers import plain
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.theory import bounds
from svmviz.theory.large_sample import BINS, RADII, Scoring, Study, pull_in

WINDOW = Window(-17, 17, -17, 17)
_HANDLE = Handle(Role.OWN_LINE, "radius", "R max")
_EMPTY_BIN = 0.1  # a logarithmic axis has no zero
_H_WITHOUT_A_BEST = 100


def stage(study: Study, pulled: Scoring) -> Panel:
    """Some of the points, with those beyond `pulled.R` moved on to that circle."""
    moved = pull_in(study.X, pulled.R)
    is_stray = (moved != study.X).any(axis=1)
    origin = np.zeros(2)
    marks: list[Mark] = [Polygons(Role.WIRE, [drawing.circle(origin, radius) for radius in RADII])]
    if pulled.best:
        cut = pulled.best.cut
        marks.append(drawing.strip(Role.BAND, study.w, study.b - cut, study.b + cut, WINDOW))
    ball = drawing.circle(origin, study.plain.R)
    upper_left = ball[18]
    marks += [
        Curves(Role.BOUNDARY, [drawing.level_line(study.w, study.b, WINDOW)]),
        Polygons(Role.GHOST, [ball]),
        Segments(Role.GHOST_THREAD, study.X[is_stray].round(2), moved[is_stray].round(2)),
        *sample_dots(study.X[is_stray], study.y[is_stray], (Role.SPECK_PLUS, Role.SPECK_MINUS)),
        *sample_dots(moved, study.y, (Role.SMALL_PLUS, Role.SMALL_MINUS)),
        Polygons(Role.OWN_LINE, [drawing.circle(origin, pulled.R)]),
        Label(Role.OWN_LINE, (0, -pulled.R), f"R_{{max}} = {plain(pulled.R)}", toward=(0, -1)),
        Label(Role.GHOST, upper_left, "the true R", toward=(-1, 1)),
        _HANDLE,
    ]
    return Panel("stage", "", window=WINDOW, marks=marks, equal=True)


def histogram(scoring: Scoring) -> Panel:
    """The training margins, and the cut that gives the lowest bound."""
    top = 20 * scoring.histogram.max()
    heights = np.repeat(np.maximum(scoring.histogram, _EMPTY_BIN), 2)
    outline = np.column_stack([np.repeat(BINS, 2), [_EMPTY_BIN, *heights, _EMPTY_BIN]])
    marks = [Polygons(Role.DIFFERENCE, [outline]), *_cut_line(scoring, _EMPTY_BIN, top)]
    title = "The training margins y·g, pulled in: no h gives a guarantee"
    if best := scoring.best:
        title = "The training margins y·g, pulled in"
        text = f"4Rγ_h, at the best h = {best.h}: {percent(best.r1)} below"
        marks.append(Label(Role.OWN_LINE, (best.cut, top**0.75), text, toward=(-1, 0)))
    return Panel(
        "margins", title, window=Window(BINS[0], BINS[-1], 0.5, top), marks=marks, y=Axis(log=True)
    )


def quantiser(scoring: Scoring) -> Panel:
    """The staircase ζ by which the proof rounds g to six levels."""
    title = "The quantiser ζ(g), in steps of 2Rγₕ"
    if scoring.best:
        h = scoring.best.h
    else:
        h = _H_WITHOUT_A_BEST
        title += f", here for h = {h}"
    gamma = scoring.R * bounds.gamma(h)
    edges = np.array([-99, *(gamma * np.arange(-4, 5, 2)), 99])
    levels = bounds.quantise(edges[1:], gamma)
    stairs = Segments(
        Role.PRIMAL, np.column_stack([edges[:-1], levels]), np.column_stack([edges[1:], levels])
    )
    return Panel(
        "quantiser",
        title,
        window=Window(BINS[0], BINS[-1], -6.5, 6.5),
        marks=[*_cut_line(scoring, -7, 7), stairs],
    )


def _cut_line(scoring: Scoring, bottom: float, top: float) -> list[Mark]:
    if scoring.best is None:
        return []
    cut = scoring.best.cut
    return [Curves(Role.OWN_LINE, [np.array([(cut, bottom), (cut, top)])])]
