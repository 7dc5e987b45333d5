"""The view of /why-margin that averages the test errors over many samples."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmviz.kit import Axis, Chance, Context, Curves, Dots, Experiment, Floats, Frame, Label, Mark
from svmviz.kit import Panel, Role, Scene, Slider, Window, count, count_readout, fit, percent
from svmviz.lessons.why_margin import one_sample
from svmviz.lessons.why_margin.trial import TEST_POINTS, Trial
from svmviz.theory.perceptron import MOST_UPDATES

TRIALS = Slider(
    "params.trials",
    symbol="samples",
    title="How many samples",
    span=(2, 500),
    limits=(2, 2000),
    step=1,
    when={"params.view": ("samples",)},
)


class Outcome(NamedTuple):
    """Of one sample. The errors count test points."""

    svm_errors: float
    perceptron_errors: float  # the mean of the twenty runs
    unfinished_runs: int


def outcome_of(trial: Trial) -> Outcome:
    """Fit the SVM to the trial's sample, and set it against the perceptron."""
    return Outcome(
        svm_errors=float(trial.wrong_for(fit(trial.X, trial.y)).sum()),
        perceptron_errors=float(trial.perceptron_errors.mean()),
        unfinished_runs=sum(not run.is_finished for run in trial.runs),
    )


def view(scene: Scene, ctx: Context) -> Frame:
    size, gap = int(one_sample.SIZE.read(scene)), one_sample.GAP.read(scene)
    total = int(TRIALS.read(scene))
    first = one_sample.view(scene, ctx)

    def next_outcome(done: object, rng: Chance) -> Outcome:
        return outcome_of(Trial(size, gap, rng))

    def show(done: list[Outcome]) -> Frame:
        frame = _frame(done, total)
        return replace(frame, stage=first.stage, training_set=first.training_set, large="means")

    experiment = Experiment(
        name="why-margin",
        inputs=(size, gap),
        seed=scene.seed,
        total=total,
        step=next_outcome,
        show=show,
    )
    return experiment.run(ctx)


def _frame(done: list[Outcome], total: int) -> Frame:
    svm = np.array([one.svm_errors for one in done]) / TEST_POINTS
    perceptron = np.array([one.perceptron_errors for one in done]) / TEST_POINTS
    sentence = f"The averages appear once the first of the {total:,} samples has been drawn."
    means = one_sample.error_readouts(None, None)
    wins = losses = None
    if done:
        wins, losses = int((svm < perceptron).sum()), int((svm > perceptron).sum())
        means = one_sample.error_readouts(svm.mean(), perceptron.mean())
        sentence = (
            f"Over {count(len(done), 'sample')}, the average test error is {percent(svm.mean())} "
            f"for the SVM and {percent(perceptron.mean())} for the perceptron. The SVM is the "
            f"better one on {wins} of the samples, and the worse one on {losses}."
        )
    if unfinished := sum(one.unfinished_runs for one in done):
        sentence += (
            f" The board stopped {count(unfinished, 'run')} after {MOST_UPDATES:,} updates, and "
            "tested the last line of each."
        )
    return Frame(
        sentence,
        readouts=[
            *means,
            count_readout("wins", wins, "win for the SVM", "wins for the SVM"),
            count_readout("losses", losses, "loss", "losses", role=Role.SMALL_CROSS),
        ],
        panels=[_means(100 * svm, 100 * perceptron, total), _pairs(100 * svm, 100 * perceptron)],
    )


def _means(svm: Floats, perceptron: Floats, total: int) -> Panel:
    marks: list[Mark] = []
    top = 5.0
    sizes = np.arange(1, len(svm) + 1)
    if len(svm):
        # Each name goes on the side of its curve that faces away from the other curve.
        named_at = round(0.8 * len(svm))
        svm_side = -1 if svm[:named_at].mean() <= perceptron[:named_at].mean() else 1
        series = (
            (perceptron, Role.RIVAL, "perceptron", -svm_side),
            (svm, Role.PRIMAL, "SVM", svm_side),
        )
        for errors, role, name, side in series:
            curve = np.column_stack([sizes, errors.cumsum() / sizes])
            place = curve[named_at - 1]
            marks += [Curves(role, [curve]), Label(role, place, name, toward=(0, side), gap=6)]
            top = max(top, 1.15 * curve[:, 1].max())
    return Panel(
        "means",
        "The average test error, as more samples come in",
        window=Window(1, total, 0, top),
        marks=marks,
        x=Axis("number of samples", ticks="whole"),
        y=Axis("average test error, in %"),
        note="" if marks else "The curves begin once the first samples are in.",
    )


def _pairs(svm: Floats, perceptron: Floats) -> Panel:
    top = 1.1 * max(svm.max(initial=5), perceptron.max(initial=5))
    places = np.column_stack([perceptron, svm])
    svm_loses = svm > perceptron
    marks: list[Mark] = [
        Curves(Role.GHOST, [np.array([(0, 0), (top, top)])]),
        Dots(Role.SMALL_DOT, places[~svm_loses]),
        Dots(Role.SMALL_CROSS, places[svm_loses]),
        Label(Role.GHOST, (0.25 * top, 0.85 * top), "the SVM is worse"),
        Label(Role.GHOST, (0.82 * top, 0.3 * top), "the SVM is better"),
    ]
    return Panel(
        "pairs",
        "Each mark is one sample",
        window=Window(-0.02 * top, top, -0.04 * top, top),
        marks=marks,
        x=Axis("the perceptron’s mean test error, in %"),
        y=Axis("the SVM’s test error, in %"),
    )
