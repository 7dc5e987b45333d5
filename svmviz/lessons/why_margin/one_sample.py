"""The view of /why-margin that tries the lines of one sample on new points."""

import numpy as np

from svmviz.kit import STAGE, Axis, Chance, Conditions, Context, Dots, Floats, Frame, Mark, Panel
from svmviz.kit import Readout, Role, SVM, Scene, Slider, TrainingSet, count, count_readout
from svmviz.kit import percent_readout, sample_dots
from svmviz.lessons.why_margin import twenty
from svmviz.lessons.why_margin.trial import TEST_POINTS, Trial

GENERATED: Conditions = {"params.view": ("test", "samples")}
SIZE = Slider(
    "params.size",
    symbol="training points",
    title="How many training points a sample has",
    span=(2, 60),
    limits=(2, 100),
    step=1,
    when=GENERATED,
)
GAP = Slider(
    "params.gap",
    symbol="gap",
    title="The width of the empty strip between the classes",
    span=(0.05, 2),
    limits=(0.05, 4),
    step=0.05,
    when=GENERATED,
)


def view(scene: Scene, ctx: Context) -> Frame:
    trial = Trial(int(SIZE.read(scene)), GAP.read(scene), Chance(scene.seed))
    svm = ctx.solver.fit(trial.X, trial.y, slot="sample")
    errors, svm_errors = trial.perceptron_errors, int(trial.wrong_for(svm).sum())
    better = int((errors < svm_errors).sum())
    return Frame(
        _sentence(errors, svm_errors, better) + twenty.cut_off(trial.runs),
        stage=_stage(trial, svm, has_winner=better > 0),
        readouts=[
            *error_readouts(svm_errors / TEST_POINTS, errors.mean() / TEST_POINTS),
            count_readout("better", better, "line beats the SVM", "lines beat the SVM"),
            count_readout(
                "failed",
                int((errors > 0).sum()),
                "perceptron line fails",
                "perceptron lines fail",
                role=Role.FAILED_LINE,
            ),
        ],
        panels=[_chart(100 * errors / TEST_POINTS, 100 * svm_errors / TEST_POINTS)],
        training_set=TrainingSet(trial.X, trial.y, about="This is the first sample."),
    )


def error_readouts(svm: float | None, perceptron: float | None) -> list[Readout]:
    """The two test errors. The perceptron's is a mean over its runs."""
    return [
        percent_readout("svm_error", r"\text{test error, SVM}", svm),
        percent_readout("perceptron_error", r"\text{mean test error, perceptron}", perceptron),
    ]


def _sentence(errors: Floats, svm_errors: int, better: int) -> str:
    fewest, most = int(errors.min()), int(errors.max())
    spread = f"from {fewest} to {most}" if fewest < most else f"{most or 'none'}"
    if better:
        verdict = f"On this sample, {count(better, 'of them beats', 'of them beat')} the SVM."
    else:
        verdict = "On this sample, none of them beats the SVM."
    return (
        f"Of the {TEST_POINTS} small test points, the SVM gets {svm_errors or 'none'} wrong. The "
        f"perceptron lines get {spread} wrong. {verdict}"
    )


def _stage(trial: Trial, svm: SVM, has_winner: bool) -> Panel:
    best = [trial.rules[trial.perceptron_errors.argmin()]] if has_winner else []
    marks: list[Mark] = [
        *sample_dots(trial.X_test, trial.y_test, (Role.SPECK_PLUS, Role.SPECK_MINUS)),
        *twenty.judged_lines(trial.rules, trial.perceptron_errors > 0, STAGE),
        *twenty.svm_marks(svm, STAGE),
        *twenty.named_lines(Role.RIVAL, best, "best perceptron", STAGE),
        Dots(Role.SMALL_CROSS, trial.X_test[trial.wrong_for(svm)]),
        *sample_dots(trial.X, trial.y, (Role.PLUS, Role.MINUS)),
    ]
    return Panel(
        "stage", "", window=STAGE, marks=marks, x=Axis("$x_1$"), y=Axis("$x_2$"), equal=True
    )


def _chart(errors: Floats, svm_error: float) -> Panel:
    marks = [
        *twenty.judged_stems(np.arange(twenty.RUNS), errors, errors > 0),
        *twenty.level(Role.PRIMAL, svm_error, "SVM"),
    ]
    top = 1.25 * max(errors.max(), svm_error, 2)
    up = Axis("test error, in %")
    return twenty.chart("errors", "The test error of each line", marks, up, (-0.05 * top, top))
