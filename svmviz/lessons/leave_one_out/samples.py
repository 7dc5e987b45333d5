"""The second view of /leave-one-out: the lemma and the theorem, over many samples."""

import math
from dataclasses import replace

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
_SERIES = (
    ("leave_one_out", r"\text{leave-one-out at}\ m + 1", "leave-one-out", Role.DUAL, Role.OWN_BAND),
    ("risk", r"\text{true risk at}\ m", "true risk", Role.SLACK, Role.WRONG_SIDE),
    ("support_rate", r"N_{SV}/(m + 1)", "N_{SV}/(m + 1)", Role.PRIMAL, Role.BAND),
)


def view(scene: Scene, lam: float, ctx: Context) -> Frame:
    name, m, total = str(POPULATION.read(scene)), int(SIZE.read(scene)), int(TRIALS.read(scene))
    population = POPULATIONS[name]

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
            show=lambda done: _frame(done, total, stage, boxed=math.isfinite(lam)),
        ).run(ctx)
    except NotSeparable:
        raise Unsolved(
            f"A sample of “{name}” is not separable under this kernel. Make ⟦λ¦C⟧ finite, or "
            "change the kernel."
        ) from None
    X, y, _, _ = first
    frame.training_set = TrainingSet(
        X[:-1], y[:-1], lam=lam, kernel=scene.kernel, about="This is the first sample."
    )
    return frame


def _first_sample(sample: Sample, scene: Scene, lam: float, ctx: Context) -> Panel:
    X, y, fresh, truth = sample
    marks = sample_dots(fresh, truth, (Role.SPECK_PLUS, Role.SPECK_MINUS))
    if abs(y[:-1].sum()) < len(y) - 1:
        svm = ctx.solver.fit(X[:-1], y[:-1], lam, scene.kernel, slot="sample")
        marks += rule_on_stage(svm, ctx)
    marks += sample_dots(X[:-1], y[:-1], (Role.PLUS, Role.MINUS))
    marks.append(
        Label(
            Role.BOUNDARY, (0, 4.9), "the first sample, and the fresh points that measure its risk"
        )
    )
    return Panel("stage", "", window=STAGE, marks=marks, equal=True)


def _frame(done: list[tuple[float, ...]], total: int, stage: Panel, boxed: bool) -> Frame:
    title, axis = "Running means, ± two standard errors", Axis("samples", log=True)
    if len(done) < 2:
        return Frame(
            f"The means appear once 2 of the {total:,} samples have been drawn.",
            readouts=[blank(readout(name, latex, 0)) for name, latex, *_ in _SERIES],
            panels=[Panel("means", title, window=Window(2, total + 1, 0, 1), marks=[], x=axis)],
            stage=stage,
        )
    values, sizes = np.array(done), np.arange(1, len(done) + 1)[:, None]
    means = values.cumsum(axis=0) / sizes
    errors = 2 * np.sqrt(
        np.maximum((values**2).cumsum(axis=0) / sizes - means**2, 0) / np.maximum(sizes - 1, 1)
    )
    shown = np.unique(np.geomspace(2, len(done), 90).round().astype(int))
    marks: list[Mark] = []
    readouts = []
    for k, (name, latex, text, line, band) in enumerate(_SERIES):
        mean, error = means[shown - 1, k], errors[shown - 1, k]
        edges = np.column_stack(
            [np.r_[shown, shown[::-1]], np.r_[mean + error, (mean - error)[::-1]]]
        )
        marks += [Polygons(band, [edges]), Curves(line, [np.column_stack([shown, mean])])]
        marks.append(
            Label(line, (shown[-1] ** 0.8, mean[-1]), text, toward=(0, -1 if k == 1 else 1), gap=4)
        )
        readouts.append(readout(name, latex, mean[-1], digits=3, error=error[-1]))
    loo, risk, support = means[-1]
    gap = abs(loo - risk) / (
        np.std(values[:, 0] - values[:, 1], ddof=1) / math.sqrt(len(done)) or 1
    )
    caveat = " The theorem is stated for a hard margin." * boxed
    return Frame(
        f"Over {len(done)} samples, leave-one-out averages {percent(loo)} and the true risk "
        f"{percent(risk)}: "
        f"{plain(gap, 2)} standard errors apart. The bound averages {percent(support)}.{caveat}",
        readouts=readouts,
        panels=[
            Panel(
                "means",
                title,
                window=Window(2, total + 1, 0, 1.35 * means[-1].max() or 1),
                marks=marks,
                x=axis,
            )
        ],
        stage=stage,
    )
