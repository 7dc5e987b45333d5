"""The second view of /leave-one-out: the lemma and the theorem, over many samples."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from svmviz.kit.context import Context
from svmviz.kit.controls import Conditions, Slider
from svmviz.kit.experiments import Experiment
from svmviz.kit.generalising import POPULATION, STAGE, percent, rule_on_stage, sample_dots
from svmviz.kit.lesson import Unsolved
from svmviz.scene.frame import Axis, Curves, Frame, Label, Mark, Panel, Polygons
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.training_set import TrainingSet
from svmviz.scene.typeset import blank, readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.witness import NotSeparable
from svmviz.theory.populations import POPULATIONS
from svmviz.theory.risk_experiment import Sample, draw_sample, measure, samples

_HERE: Conditions = {"params.view": ("samples",)}
SIZE = Slider(
    "params.m",
    symbol="m",
    title="m, the size of a sample",
    span=(2, 100),
    limits=(1, 200),
    step=1,
    when=_HERE,
)
TRIALS = Slider(
    "params.trials",
    symbol="samples",
    title="How many samples",
    span=(10, 3000),
    limits=(2, 10_000),
    step=1,
    when=_HERE,
)
CONTROLS = (replace(POPULATION, when=_HERE), SIZE, TRIALS)


class _Series(NamedTuple):
    """One of the three numbers of a `Trial`, as a readout and as a curve."""

    name: str
    latex: str
    label: str
    line: Role
    band: Role
    label_side: int  # +1 above the curve, −1 below it


_SERIES = (
    _Series(
        name="leave_one_out",
        latex=r"\text{leave-one-out at}\ m + 1",
        label="leave-one-out",
        line=Role.DUAL,
        band=Role.OWN_BAND,
        label_side=1,
    ),
    _Series(
        name="risk",
        latex=r"\text{true risk at}\ m",
        label="true risk",
        line=Role.SLACK,
        band=Role.WRONG_SIDE,
        label_side=-1,
    ),
    _Series(
        name="support_rate",
        latex=r"N_{SV}/(m + 1)",
        label="N_{SV}/(m + 1)",
        line=Role.PRIMAL,
        band=Role.BAND,
        label_side=1,
    ),
)
_CORNERS = 90  # of each curve, at most


def view(scene: Scene, lam: float, ctx: Context) -> Frame:
    name = str(POPULATION.read(scene))
    population = POPULATIONS[name]
    m = int(SIZE.read(scene))
    total = int(TRIALS.read(scene))

    def one_sample(done: object, rng: Generator) -> tuple[float, ...]:
        trial = measure(draw_sample(population, m, rng), scene.kernel, lam)
        return tuple(map(float, trial))

    first = next(samples(population, m, scene.seed))
    try:
        stage = _first_sample(first, scene, lam, ctx)
        frame = Experiment(
            name="leave-one-out",
            inputs=(name, m, scene.kernel, lam),
            seed=scene.seed,
            total=total,
            step=one_sample,
            show=lambda done: _frame(done, total, stage, is_soft=math.isfinite(lam)),
        ).run(ctx)
    except NotSeparable:
        raise Unsolved(
            f"A sample of “{name}” is not separable under this kernel. Make ⟦λ¦C⟧ finite, or "
            "change the kernel."
        ) from None
    frame.training_set = TrainingSet(
        first.X[:m], first.y[:m], lam=lam, kernel=scene.kernel, about="This is the first sample."
    )
    return frame


def _first_sample(sample: Sample, scene: Scene, lam: float, ctx: Context) -> Panel:
    X, y = sample.X[:-1], sample.y[:-1]
    marks = sample_dots(sample.fresh, sample.truth, (Role.SPECK_PLUS, Role.SPECK_MINUS))
    if len(set(y)) == 2:
        svm = ctx.solver.fit(X, y, lam, scene.kernel, slot="sample")
        marks += rule_on_stage(svm, ctx)
    marks += sample_dots(X, y, (Role.PLUS, Role.MINUS))
    caption = "the first sample, and the fresh points that measure its risk"
    marks.append(Label(Role.BOUNDARY, (0, 4.9), caption))
    return Panel("stage", "", window=STAGE, marks=marks, equal=True)


def _frame(done: list[tuple[float, ...]], total: int, stage: Panel, is_soft: bool) -> Frame:
    if len(done) < 2:
        return Frame(
            f"The means appear once 2 of the {total:,} samples have been drawn.",
            readouts=[blank(readout(series.name, series.latex, 0)) for series in _SERIES],
            panels=[_chart([], total, top=1)],
            stage=stage,
        )
    trials = np.array(done)
    means, errors = _running_means(trials)
    marks: list[Mark] = []
    readouts = []
    for series, mean, error in zip(_SERIES, means.T, errors.T, strict=True):
        marks += _curve(series, mean, error)
        readouts.append(readout(series.name, series.latex, mean[-1], digits=3, error=error[-1]))
    return Frame(
        _sentence(trials, means[-1], is_soft),
        readouts=readouts,
        panels=[_chart(marks, total, top=1.35 * means[-1].max() or 1)],
        stage=stage,
    )


def _running_means(trials: Floats) -> tuple[Floats, Floats]:
    """Row k has the means of the first k + 1 rows of `trials`, and twice their standard errors."""
    sizes = np.arange(1, len(trials) + 1)[:, None]
    means = trials.cumsum(axis=0) / sizes
    mean_squares = (trials**2).cumsum(axis=0) / sizes
    variances = np.maximum(mean_squares - means**2, 0)
    return means, 2 * np.sqrt(variances / np.maximum(sizes - 1, 1))


def _curve(series: _Series, means: Floats, errors: Floats) -> list[Mark]:
    """A running mean, with its band and its label."""
    sizes = np.unique(np.geomspace(2, len(means), _CORNERS).round().astype(int))
    mean, error = means[sizes - 1], errors[sizes - 1]
    upper_edge = np.column_stack([sizes, mean + error])
    lower_edge = np.column_stack([sizes, mean - error])
    label_place = (sizes[-1] ** 0.8, mean[-1])
    return [
        Polygons(series.band, [np.vstack([upper_edge, lower_edge[::-1]])]),
        Curves(series.line, [np.column_stack([sizes, mean])]),
        Label(series.line, label_place, series.label, toward=(0, series.label_side), gap=4),
    ]


def _chart(marks: list[Mark], total: int, top: float) -> Panel:
    return Panel(
        "means",
        "Running means, ± two standard errors",
        window=Window(2, total + 1, 0, top),
        marks=marks,
        x=Axis("samples", log=True),
    )


def _sentence(trials: Floats, means: Floats, is_soft: bool) -> str:
    leave_one_out, risk, support_rate = means
    differences = trials[:, 0] - trials[:, 1]
    standard_error = np.std(differences, ddof=1) / math.sqrt(len(trials))
    gap = abs(leave_one_out - risk) / (standard_error or 1)
    sentence = (
        f"Over {len(trials)} samples, leave-one-out averages {percent(leave_one_out)} and the true "
        f"risk {percent(risk)}: {plain(gap, 2)} standard errors apart. The bound averages "
        f"{percent(support_rate)}."
    )
    if is_soft:
        return f"{sentence} The theorem is stated for a hard margin."
    return sentence
