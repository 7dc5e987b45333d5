"""Thm 4.2.8, the margin bound after it and Cor 4.2.9, on a sample large enough for them."""

import math
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np

from svmviz.kit import drawing
from svmviz.kit.context import Context
from svmviz.kit.controls import Slider, views
from svmviz.kit.experiments import Experiment
from svmviz.kit.generalising import (
    bound_readout,
    bound_text,
    no_guarantee_line,
    percent,
    reseed,
    runs,
    sample_dots,
)
from svmviz.kit.lesson import Layer, Lesson
from svmviz.lessons.margin_bounds import small
from svmviz.scene.frame import (
    Axis,
    Curves,
    Dots,
    Frame,
    Handle,
    Label,
    Later,
    Mark,
    Panel,
    Polygons,
    Segments,
)
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.training_set import TrainingSet
from svmviz.scene.typeset import blank, readout
from svmviz.scene.window import Window
from svmviz.theory import bounds, large_sample
from svmviz.theory.large_sample import BINS, RADII, STEPS, LargeSample, Scoring, Study

VIEW = views(sample="The sample", chart="All the bounds against N", small="Too few points")
_LARGE = VIEW.at("sample", "chart")
SIZE = Slider(
    "params.N",
    symbol="N",
    title="N, the training size; the shadow is as large",
    span=(1000, 500_000),
    limits=(1000, 500_000),
    whole=True,
    when=_LARGE,
)
NOISE = Slider(
    "params.noise",
    symbol="flipped",
    title="The share of labels flipped",
    span=(0, 0.1),
    limits=(0, 0.2),
    step=0.005,
    when=_LARGE,
)
_STAGE = Window(-17, 17, -17, 17)
_HANDLE = Handle(Role.OWN_LINE, "radius", "R max")
_SERIES = (
    ("support", "N_{SV}/N", Role.CURVE_PLUS),
    ("compression", "compression", Role.CURVE_MINUS),
    ("transductive", "Prop 4.2.5", Role.CIRCLE),
    ("pulled", "Cor 4.2.9", Role.OWN_LINE),
    ("plain", "Thm 4.2.8", Role.PRIMAL),
    ("margin", "margin bound", Role.SLACK),
)


def view(scene: Scene, ctx: Context) -> Frame:
    if VIEW.read(scene) == "small":
        return small.view(ctx)
    N, noise = int(SIZE.read(scene)), NOISE.read(scene)

    @cache
    def sample() -> LargeSample:
        """Too large to keep, so a run that is continued draws it again from the seed."""
        return LargeSample(N, noise, scene.seed)

    def show(done: list[Scoring | Study]) -> Frame:
        if done and isinstance(done[-1], Study):
            return _frame(done[-1], N, scene, ctx)
        return _unfinished_frame(N)

    return Experiment(
        name="margin-bounds",
        inputs=(N, noise),
        seed=scene.seed,
        total=STEPS,
        step=lambda done, rng: sample().step(done),
        show=show,
    ).run(ctx)


def _unfinished_frame(N: int) -> Frame:
    return Frame(
        f"The bounds appear once all {2 * N:,} points have been scored, in {STEPS} steps.",
        readouts=[blank(readout(name, latex, 0)) for name, latex in _READOUTS.items()],
        panels=[Later("margins", "The training margins"), Later("quantiser", "The quantiser ζ")],
        stage=Panel("stage", "", window=_STAGE, marks=[], equal=True),
    )


def _frame(study: Study, N: int, scene: Scene, ctx: Context) -> Frame:
    in_chart = VIEW.read(scene) == "chart"
    training_set = TrainingSet(
        *study.first, lam=1.0, about="The hyperplane is fitted to these, the first training points."
    )
    atom = int(abs(RADII - math.hypot(*scene.handles["radius"])).argmin())
    pulled, plainly = study.pulled[atom], study.plain
    quantile, corollary = (
        scoring.best.bound if scoring.best else None for scoring in (plainly, pulled)
    )
    sentence = (
        f"The shadow error is {percent(plainly.shadow_error)}. With the true R = "
        f"{plain(plainly.R)}, Thm 4.2.8 "
        f"{bound_text(quantile)}. With the strays pulled in to {plain(pulled.R)}, Cor 4.2.9 "
        f"{bound_text(corollary)}."
    )
    if in_chart:
        sentence = (
            f"The dots come from parts of this sample, up to N = {N:,}. In the grey, the "
            "curves hold its figures and extrapolate. "
            f"The shadow error is {percent(plainly.shadow_error)}."
        )
    values = (quantile, study.others["margin"][study.sizes.index(N)], corollary)
    return Frame(
        sentence,
        training_set=training_set,
        readouts=[
            readout(
                "errors", _READOUTS["errors"], (plainly.shadow_error, pulled.shadow_error), digits=4
            ),
            *(
                bound_readout(name, _READOUTS[name], value)
                for name, value in zip(list(_READOUTS)[1:], values, strict=True)
            ),
        ],
        panels=[_histogram(pulled), _quantiser(pulled)],
        stage=_chart(study, pulled, N) if in_chart else _sample(study, pulled),
    )


_READOUTS = {
    "errors": r"\text{shadow error (as drawn, pulled in)}",
    "quantile_bound": r"\text{Theorem 4.2.8}",
    "margin_bound": r"\text{the margin bound}",
    "corollary_bound": rf"\text{{Corollary 4.2.9 (prior weight 1/{len(RADII)})}}",
}


def _sample(study: Study, pulled: Scoring) -> Panel:
    moved = large_sample.pull_in(study.X, pulled.R)
    strays, origin = (moved != study.X).any(axis=1), np.zeros(2)
    marks: list[Mark] = [Polygons(Role.WIRE, [drawing.circle(origin, radius) for radius in RADII])]
    if pulled.best:
        marks.append(
            drawing.strip(
                Role.BAND, study.w, study.b - pulled.best.cut, study.b + pulled.best.cut, _STAGE
            )
        )
    true = drawing.circle(origin, study.plain.R)
    marks += [
        Curves(Role.BOUNDARY, [drawing.level_line(study.w, study.b, _STAGE)]),
        Polygons(Role.GHOST, [true]),
        Segments(Role.GHOST_THREAD, study.X[strays].round(2), moved[strays].round(2)),
        *sample_dots(study.X[strays], study.y[strays], (Role.SPECK_PLUS, Role.SPECK_MINUS)),
        *sample_dots(moved, study.y, (Role.SMALL_PLUS, Role.SMALL_MINUS)),
        Polygons(Role.OWN_LINE, [drawing.circle(origin, pulled.R)]),
        Label(Role.OWN_LINE, (0, -pulled.R), f"R_{{max}} = {plain(pulled.R)}", toward=(0, -1)),
        Label(Role.GHOST, true[18], "the true R", toward=(-1, 1)),
        _HANDLE,
    ]
    return Panel("stage", "", window=_STAGE, marks=marks, equal=True)


def _cut_marks(scoring: Scoring, bottom: float, top: float) -> list[Mark]:
    if scoring.best is None:
        return []
    cut = scoring.best.cut
    return [Curves(Role.OWN_LINE, [np.array([(cut, bottom), (cut, top)])])]


def _histogram(scoring: Scoring) -> Panel:
    top = 20 * scoring.histogram.max()
    outline = np.column_stack(
        [np.repeat(BINS, 2), np.r_[0.1, np.repeat(np.maximum(scoring.histogram, 0.1), 2), 0.1]]
    )
    marks = [Polygons(Role.DIFFERENCE, [outline]), *_cut_marks(scoring, 0.1, top)]
    title = "The training margins y·g, pulled in: no h gives a guarantee"
    if best := scoring.best:
        title = "The training margins y·g, pulled in"
        text = f"4Rγ_h, at the best h = {best.h}: {percent(best.r1)} below"
        marks.append(Label(Role.OWN_LINE, (best.cut, top**0.75), text, toward=(-1, 0)))
    return Panel(
        "margins", title, window=Window(BINS[0], BINS[-1], 0.5, top), marks=marks, y=Axis(log=True)
    )


def _quantiser(scoring: Scoring) -> Panel:
    marks = _cut_marks(scoring, -7, 7)
    step = scoring.R * bounds.gamma(scoring.best.h if scoring.best else 100)
    edges = np.r_[-99, step * np.arange(-4, 5, 2), 99]
    levels = bounds.quantise(edges[1:], step)
    marks.append(
        Segments(
            Role.PRIMAL, np.column_stack([edges[:-1], levels]), np.column_stack([edges[1:], levels])
        )
    )
    return Panel(
        "quantiser",
        "The quantiser ζ(g), in steps of 2Rγₕ" + ("" if scoring.best else ", here for h = 100"),
        window=Window(BINS[0], BINS[-1], -6.5, 6.5),
        marks=marks,
    )


def _chart(study: Study, pulled: Scoring, N: int) -> Panel:
    curves = {**study.others, "pulled": pulled.curve, "plain": study.plain.curve}
    errors = {**study.errors, "pulled": pulled.shadow_error, "plain": study.plain.shadow_error}
    sizes = np.array(study.sizes, dtype=float)
    # A logarithmic axis has no zero, so errors of 0 are drawn at its foot.
    floor = min(filter(None, [0.1, *errors.values(), *chain(*curves.values())])) / 2
    window = Window(100, 30 * large_sample.LARGEST_N, floor / 3, 5)
    marks = [
        Polygons(Role.BAND, [window._replace(left=N).corners]),
        *no_guarantee_line(*window[:2], at=2000),
    ]
    for name, text, role in _SERIES:
        points = np.column_stack([sizes, np.array(curves[name], dtype=float)])
        known = points[~np.isnan(points[:, 1])]
        marks += [Curves(role, runs(points)), Dots(Role.ORIGIN, known[known[:, 0] <= N])]
        if len(known):
            marks.append(Label(role, known[-1], text, toward=(1, 0)))
    measured = np.column_stack([np.full(len(errors), N), np.maximum(list(errors.values()), floor)])
    text = "measured shadow errors" + ": all 0" * (not any(errors.values()))
    marks += [
        Dots(Role.WITNESS, measured),
        Label(Role.WITNESS, measured[measured[:, 1].argmax()], text, toward=(-1, 0), gap=6),
        Label(Role.BAND, (math.sqrt(N * window.right), 1), "extrapolated", toward=(0, 1)),
    ]
    return Panel(
        "stage", "", window=window, marks=marks, x=Axis("N", log=True), y=Axis("bound", log=True)
    )


LESSON = Lesson(
    try_this=(
        "In “The sample”, drag the handle inwards. Why does the bound fall, while the error stays?"
    ),
    opening=Scene(
        lesson="margin-bounds",
        params={"view": "sample", "N": 200_000.0, "noise": 0.0},
        handles={"radius": (0, 5)},
    ),
    view=view,
    readouts=(
        "errors",
        "needed",
        "available",
        "printed",
        "margin_bound",
        "quantile_bound",
        "corollary_bound",
    ),
    controls=(VIEW, SIZE, NOISE),
    actions=(replace(reseed("Draw again"), when=_LARGE),),
    layers=(
        Layer("prior", "the radii of the prior", (Role.WIRE,)),
        Layer("moves", "pulled in", (Role.GHOST_THREAD,)),
    ),
    point_limit=0,
)
