"""The view of the user's own points, in the labelling that has the thinnest margin."""

import numpy as np

from svmviz.kit import Context, Dots, Floats, Frame, Kernel, Label, Linear, Mark, Role, Scene
from svmviz.kit import Segments, SVM, TrainingSet, Unsolved, Witness, drawing, fields, looks_of
from svmviz.kit import plain
from svmviz.lessons.margin_dimension import ladder
from svmviz.svm.hulls import closest_points_of
from svmviz.theory import bounds, shattering


def view(scene: Scene, ctx: Context) -> Frame:
    X, _ = scene.data.arrays()
    size = len(X)
    if size < 2:
        raise Unsolved(
            "Place at least two points. Their colours do not matter, since the board tries them "
            "all."
        )
    variance = float(shattering.spread(X, scene.kernel).mean())
    gamma, labels, worst = _worst_labelling(X, scene.kernel, ctx)
    if isinstance(worst, SVM):
        board = _band(worst, ctx)
        sentence = (
            f"Of all the ways to colour these {size} points, this one has the thinnest margin, "
            rf"$\gamma = {plain(gamma)}$. The ratio $\mathrm{{Var}}/\gamma^2$ is "
            f"{plain(variance / gamma**2, 4)}. No {size} points can bring it below "
            f"{plain(bounds.variance_ratio(size), 4)}."
        )
    elif scene.kernel == Linear():
        board = drawing.hulls(X, labels, labelled=False) + drawing.meeting(X, labels, worst)
        sentence = (
            "With these colours the hulls meet, so no line separates them and the margin "
            rf"$\gamma$ is 0. {_why_hulls_meet(size)}"
        )
    else:
        board = drawing.clash(X[worst.plus[0]])
        sentence = (
            r"Two points share a spot. No kernel can separate them, so the margin $\gamma$ is 0."
        )
    if scene.kernel == Linear():
        board += _spokes(X)
    return Frame(
        sentence,
        board=board,
        readouts=ladder.readouts(size, variance, gamma),
        panels=[ladder.chart(size, variance, gamma)],
        looks=looks_of(labels),
        training_set=TrainingSet(
            X, labels, kernel=scene.kernel, about="This is the worst labelling."
        ),
    )


def _worst_labelling(
    X: Floats, kernel: Kernel, ctx: Context
) -> tuple[float, Floats, SVM | Witness]:
    """The thinnest margin, the labels that have it, and their fit or the reason for having none."""
    outcomes = shattering.outcomes(
        len(X), lambda labels, slot: ctx.solver.fit(X, labels, kernel=kernel, slot=slot)
    )
    margins = {
        mask: outcome.margin if isinstance(outcome, SVM) else 0.0
        for mask, outcome in outcomes.items()
    }
    gamma = min(margins.values())
    # Of labellings that tie, take the first, so that rounding does not choose the picture.
    worst = next(mask for mask, margin in margins.items() if margin <= gamma * (1 + 1e-9))
    return gamma, shattering.labels_of(worst, len(X)), outcomes[worst]


def _band(svm: SVM, ctx: Context) -> list[Mark]:
    marks = fields.decision(svm, ctx) or []
    if svm.kernel == Linear():
        marks += drawing.hulls(svm.X, svm.y, labelled=False)
        marks += drawing.bridge(closest_points_of(svm), r"$2\gamma$")
    return marks


def _why_hulls_meet(size: int) -> str:
    if size <= 3:
        return "These points lie on one line."
    return "In the plane, this happens to any four or more points. Try the Gaussian kernel."


def _spokes(X: Floats) -> list[Mark]:
    """The distances whose mean square is Var. Another kernel has them in its feature space."""
    mean = X.mean(axis=0)
    return [
        Segments(Role.GHOST, np.tile(mean, (len(X), 1)), X),
        Dots(Role.SUPPORT_DOT, mean[None]),
        Label(Role.SUPPORT_DOT, mean, "mean", toward=(0, -1)),
    ]
