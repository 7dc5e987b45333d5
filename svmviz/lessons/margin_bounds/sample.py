"""The pictures of the sample, as drawn or pulled into a circle: its points and their margins."""

import numpy as np

from svmviz.kit import Axis, Curves, Handle, Label, Mark, Panel, Polygons, Role, Segments, Window
from svmviz.kit import drawing, percent, plain, sample_dots
from svmviz.theory import bounds
from svmviz.theory.large_sample import BINS, RADII, Scoring, Study, pull_in

_WINDOW = Window(-17, 17, -17, 17)
HISTOGRAM_TITLE = "The training margins"
QUANTISER_TITLE = "Rounding the score"
_ORIGIN = np.zeros(2)
_POINTS = (Role.SMALL_PLUS, Role.SMALL_MINUS)
_EMPTY_BIN = 0.1  # a logarithmic axis has no zero
_H_WITHOUT_A_BEST = 100


def stage(marks: list[Mark]) -> Panel:
    """The plane of the sample, with these marks on it."""
    return Panel(
        "stage", "", window=_WINDOW, marks=marks, x=Axis("$x_1$"), y=Axis("$x_2$"), equal=True
    )


def as_drawn(study: Study) -> Panel:
    """Some of the points, where they were drawn."""
    marks = [*_line_and_ball(study, study.plain), *sample_dots(study.X, study.y, _POINTS)]
    return stage(marks)


def pulled_in(study: Study, pulled: Scoring) -> Panel:
    """Some of the points, with those beyond `pulled.R` moved on to that circle."""
    moved = pull_in(study.X, pulled.R)
    is_stray = (moved != study.X).any(axis=1)
    threads = []
    for label, role in ((1, Role.THREAD_PLUS), (-1, Role.THREAD_MINUS)):
        rows = is_stray & (study.y == label)
        threads.append(Segments(role, study.X[rows].round(2), moved[rows].round(2)))
    marks: list[Mark] = [
        Polygons(Role.WIRE, [drawing.circle(_ORIGIN, radius) for radius in RADII]),
        *_line_and_ball(study, pulled),
        *threads,
        *sample_dots(study.X[is_stray], study.y[is_stray], (Role.SPECK_PLUS, Role.SPECK_MINUS)),
        *sample_dots(moved, study.y, _POINTS),
        Polygons(Role.OWN_LINE, [drawing.circle(_ORIGIN, pulled.R, sides=120)]),
        Label(Role.OWN_LINE, (0, -pulled.R), rf"$R_{{\max}} = {plain(pulled.R)}$", toward=(1, -1)),
        Handle(Role.OWN_LINE, "radius", "The radius of the circle"),
    ]
    return stage(marks)


def _line_and_ball(study: Study, scoring: Scoring) -> list[Mark]:
    """The boundary, the strip within the best cut, and the ball round the points as drawn."""
    marks: list[Mark] = []
    if scoring.best:
        cut = scoring.best.cut
        marks.append(drawing.strip(Role.WRONG_SIDE, study.w, study.b - cut, study.b + cut, _WINDOW))
    ball = drawing.circle(_ORIGIN, study.plain.R, sides=120)
    upper_left = ball[3 * len(ball) // 8]
    return [
        *marks,
        Curves(Role.BOUNDARY, [drawing.level_line(study.w, study.b, _WINDOW)]),
        Polygons(Role.GHOST, [ball]),
        Label(Role.GHOST, upper_left, f"$R = {plain(study.plain.R)}$", toward=(-1, 1)),
    ]


def histogram(scoring: Scoring) -> Panel:
    """The training margins, and the cut that gives the lowest bound."""
    window = Window(BINS[0], BINS[-1], 0.5, 20 * scoring.histogram.max())
    heights = np.repeat(np.maximum(scoring.histogram, _EMPTY_BIN), 2)
    outline = np.column_stack([np.repeat(BINS, 2), [_EMPTY_BIN, *heights, _EMPTY_BIN]])
    marks: list[Mark] = [Polygons(Role.DIFFERENCE, [outline])]
    if best := scoring.best:
        counted = f"errors: {percent(best.r1)}"
        marks += [
            Polygons(Role.WRONG_SIDE, [window._replace(right=best.cut).corners]),
            *_cut_line(scoring, window.bottom, window.top),
            Label(Role.SLACK, (best.cut, window.top**0.9), "cut", toward=(1, 0)),
            Label(Role.SLACK, (best.cut, window.top**0.9), counted, toward=(-1, 0)),
        ]
    return Panel(
        "margins",
        HISTOGRAM_TITLE,
        window=window,
        marks=marks,
        x=Axis("margin of a point"),
        y=Axis("number of training points", log=True),
        note="The bars at the ends also count all margins beyond them.",
    )


def quantiser(scoring: Scoring) -> Panel:
    """The staircase ζ by which the proof rounds g to six levels."""
    h = scoring.best.h if scoring.best else _H_WITHOUT_A_BEST
    gamma = scoring.R * bounds.gamma(h)
    edges = np.array([-99, *(gamma * np.arange(-4, 5, 2)), 99])
    levels = bounds.quantise(edges[1:], gamma)
    stairs = Segments(
        Role.PRIMAL, np.column_stack([edges[:-1], levels]), np.column_stack([edges[1:], levels])
    )
    return Panel(
        "quantiser",
        QUANTISER_TITLE,
        window=Window(BINS[0], BINS[-1], -6.5, 6.5),
        marks=[*_cut_line(scoring, -7, 7), stairs],
        x=Axis(r"score $g$, with $\|w\| = 1$"),
        y=Axis(r"rounded score $\zeta(g)$"),
        note=f"The proof rounds to six levels, here for $h = {h}$.",
    )


def _cut_line(scoring: Scoring, bottom: float, top: float) -> list[Mark]:
    if scoring.best is None:
        return []
    cut = scoring.best.cut
    return [Curves(Role.SLACK, [np.array([(cut, bottom), (cut, top)])])]
