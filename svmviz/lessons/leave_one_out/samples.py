"""The view of /leave-one-out that checks the lemma and the theorem on many samples."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmviz.kit import POPULATION, Axis, Chance, Context, Curves, Experiment, Floats, Frame, Label
from svmviz.kit import Mark, NotSeparable, Panel, Polygons, Readout, Role, Scene, Slider, Window
from svmviz.kit import percent, percent_readout
from svmviz.lessons.leave_one_out import one_sample
from svmviz.theory.populations import POPULATIONS
from svmviz.theory.risk_experiment import draw_sample, measure

TRIALS = Slider(
    "params.trials",
    symbol="samples",
    title="How many samples",
    span=(10, 3000),
    limits=(2, 10_000),
    step=1,
    when={"params.view": ("samples",)},
)


class _Series(NamedTuple):
    """One of the three numbers of a `Trial`, as a readout and as a curve."""

    name: str
    latex: str
    label: str
    line: Role
    band: Role
    label_side: int  # +1 above the curve, −1 below it


_SHADING = "The shading is two standard errors either side of each mean."
_SERIES = (
    _Series(
        name="leave_one_out",
        latex=r"\text{mean leave-one-out error}",
        label="leave-one-out error",
        line=Role.SLACK,
        band=Role.WRONG_SIDE,
        label_side=1,
    ),
    _Series(
        name="risk",
        latex=r"\text{mean risk}",
        label="risk",
        line=Role.RIVAL,
        band=Role.NOISE,
        label_side=-1,
    ),
    _Series(
        name="support_rate",
        latex=r"\text{mean bound}\ N_{SV}/(m + 1)",
        label="bound $N_{SV}/(m + 1)$",
        line=Role.PRIMAL,
        band=Role.BAND,
        label_side=1,
    ),
)
_TOPS = (5, 20, 50, 120)  # of the chart, in per cent; so few that a change of m is seen to matter
_HEADROOM = 1.2  # the top is at least this many times the highest mean
_LABEL_ALONG = 0.85  # how far along its curve a label stands, on the logarithmic axis
_CORNERS = 90  # of each curve, at most


def view(scene: Scene, lam: float, ctx: Context) -> Frame:
    source = str(POPULATION.read(scene))
    m = int(one_sample.SIZE.read(scene))
    total = int(TRIALS.read(scene))
    first_sample = one_sample.view(scene, lam, ctx)

    def next_trial(done: object, rng: Chance) -> tuple[float, ...]:
        trial = measure(draw_sample(POPULATIONS[source], m, rng), scene.kernel, lam)
        return tuple(map(float, trial))

    def show(done: list[tuple[float, ...]]) -> Frame:
        return replace(
            _frame(done, total, is_soft=math.isfinite(lam)),
            stage=first_sample.stage,
            training_set=first_sample.training_set,
            large="means",
        )

    experiment = Experiment(
        name="leave-one-out",
        inputs=(source, m, scene.kernel, lam),
        seed=scene.seed,
        total=total,
        step=next_trial,
        show=show,
    )
    try:
        return experiment.run(ctx)
    except NotSeparable:
        raise one_sample.not_separable(source) from None


def _frame(done: list[tuple[float, ...]], total: int, is_soft: bool) -> Frame:
    if len(done) < 2:
        return Frame(
            f"The means appear once 2 of the {total:,} samples have been drawn.",
            readouts=[percent_readout(series.name, series.latex, None) for series in _SERIES],
            panels=[_chart([], total, top=100)],
        )
    trials = np.array(done)
    means, errors = _running_means(trials)
    marks: list[Mark] = []
    readouts = []
    for series, mean, error in zip(_SERIES, means.T, errors.T, strict=True):
        marks += _curve(series, 100 * mean, 100 * error)
        readouts.append(_mean_readout(series, mean[-1], error[-1]))
    top = next(top for top in _TOPS if top >= 100 * _HEADROOM * means[-1].max())
    return Frame(
        _sentence(len(trials), means[-1], is_soft),
        readouts=readouts,
        panels=[_chart(marks, total, top)],
    )


def _running_means(trials: Floats) -> tuple[Floats, Floats]:
    """Row k has the means of the first k + 1 rows of `trials`, and twice their standard errors."""
    sizes = np.arange(1, len(trials) + 1)[:, None]
    # Measured from the first row, equal values have a variance of exactly 0, with no rounding.
    offsets = trials - trials[0]
    mean_offsets = offsets.cumsum(axis=0) / sizes
    mean_squares = (offsets**2).cumsum(axis=0) / sizes
    variances = np.maximum(mean_squares - mean_offsets**2, 0)
    return trials[0] + mean_offsets, 2 * np.sqrt(variances / np.maximum(sizes - 1, 1))


def _mean_readout(series: _Series, mean: float, error: float) -> Readout:
    text = f"{percent(mean)} ± {100 * error:.2f}%"
    share = percent_readout(series.name, series.latex, mean, role=series.line)
    return replace(share, shown=f"<math><mtext>{text}</mtext></math>", numbers=None)


def _curve(series: _Series, means: Floats, errors: Floats) -> list[Mark]:
    """A running mean, with its band and its label."""
    sizes = np.unique(np.geomspace(2, len(means), _CORNERS).round().astype(int))
    mean, error = means[sizes - 1], errors[sizes - 1]
    upper_edge = np.column_stack([sizes, mean + error])
    lower_edge = np.column_stack([sizes, mean - error])
    near_the_end = np.searchsorted(sizes, sizes[-1] ** _LABEL_ALONG)
    label_place = (sizes[near_the_end], mean[near_the_end])
    return [
        Polygons(series.band, [np.vstack([upper_edge, lower_edge[::-1]])]),
        Curves(series.line, [np.column_stack([sizes, mean])]),
        Label(series.line, label_place, series.label, toward=(0, series.label_side), gap=4),
    ]


def _chart(marks: list[Mark], total: int, top: float) -> Panel:
    return Panel(
        "means",
        "The means, as more samples come in",
        window=Window(2, total + 1, 0, top),
        marks=marks,
        x=Axis("number of samples", log=True),
        y=Axis("mean so far, in %"),
        note=_SHADING if marks else "The curves begin once the first samples are in.",
    )


def _sentence(size: int, means: Floats, is_soft: bool) -> str:
    leave_one_out, risk, support_rate = map(percent, means)
    sentence = (
        f"Over {size:,} samples, the mean leave-one-out error is {leave_one_out} and the mean risk "
        f"is {risk}. In the long run the two are equal. Their bound has a mean of {support_rate}."
    )
    if is_soft:
        return f"{sentence} The theorem promises that bound only for a hard margin."
    return sentence
