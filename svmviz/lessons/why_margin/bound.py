"""The view of /why-margin that sets the numbers of updates against their bound."""

from dataclasses import replace

import numpy as np

from svmviz.kit import Axis, Badges, Context, Curves, Floats, Frame, Label, Mark, Panel, Role, Scene
from svmviz.kit import Segments, count_readout, drawing, parts, plain, readout
from svmviz.lessons.why_margin import twenty
from svmviz.theory.perceptron import MOST_UPDATES, Perceptron, Run


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    svm = twenty.widest_band(X, y, ctx)
    runs = twenty.runs_on(X, y, scene.seed, ctx)
    perceptron = Perceptron(X, y)
    bound = perceptron.bound(svm.margin)
    finished = [len(run.picks) for run in runs if run.is_finished]
    most = max(finished) if len(finished) == len(runs) else None
    sentence = (
        f"The radius is {plain(perceptron.radius / svm.margin)} times the margin, so no run can "
        f"make more than {plain(bound)} updates."
    )
    if most:
        sentence += f" The longest of these {twenty.RUNS} runs made {most:,}."
    return Frame(
        sentence + twenty.cut_off(runs),
        board=[
            *twenty.svm_marks(svm, ctx.window),
            *_circle(X, perceptron),
            Badges(Role.SUPPORT, svm.on_margin),
        ],
        readouts=[
            readout("radius", r"\text{radius}\ R", perceptron.radius),
            readout("margin", r"\text{the SVM’s margin}", svm.margin),
            readout("bound", r"\text{bound}\ 4(R/\text{margin})^2", bound),
            count_readout(
                "most_updates", most, "update in the longest run", "updates in the longest run"
            ),
        ],
        panels=[_chart(runs, bound)],
    )


def _circle(X: Floats, perceptron: Perceptron) -> list[Mark]:
    """The circle round the points, with its radius drawn to the furthest one."""
    centre = perceptron.centre
    arrows = X - centre
    longest = arrows[np.hypot(*arrows.T).argmax()]
    return [
        Curves(Role.CIRCLE, [drawing.circle(centre, perceptron.radius)]),
        Segments(Role.CIRCLE, centre[None], (centre + longest)[None]),
        Label(Role.CIRCLE, centre + 0.7 * longest, "$R$", toward=(-longest[1], longest[0])),
        *twenty.centre_marks(centre),
    ]


def _chart(runs: list[Run], bound: float) -> Panel:
    updates = np.array([len(run.picks) for run in runs], dtype=float)
    was_stopped = np.array([not run.is_finished for run in runs])
    marks = [
        *twenty.judged_stems(np.arange(len(runs)), updates, was_stopped, foot=1),
        *twenty.level(Role.CEILING, bound, rf"$\text{{bound}} = {plain(bound)}$"),
    ]
    span = (1, bound**1.3)  # on a logarithmic axis, this leaves room for the label
    panel = twenty.chart("bound", "The updates of each run", marks, Axis("updates", log=True), span)
    if was_stopped.any():
        return replace(panel, note=f"A cross marks a run that was stopped at {MOST_UPDATES:,}.")
    return panel
