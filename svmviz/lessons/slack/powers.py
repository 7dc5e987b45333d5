"""The view of /slack that compares paying for the slack z with paying for z²."""

import math

import numpy as np

from svmviz.kit import Axis, Column, Context, Curves, Frame, Label, Mark, Panel, Readout, Role, SVM
from svmviz.kit import Window, drawing, plain, readout
from svmviz.svm.solution import read_request
from svmviz.svm.squared_slack import SquaredSlackSVM, as_hard_margin


def view(svm: SVM, lam: float, ctx: Context) -> Frame:
    points, kernel = as_hard_margin(read_request(svm.X, svm.y, svm.kernel, lam))
    squared = SquaredSlackSVM(ctx.solver.fit(points, svm.y, kernel=kernel, slot="squared"))
    worst = int(squared.slack.argmax())
    return Frame(
        _sentence(svm, squared, worst),
        board=[
            *_line(svm, ctx.window, role=Role.BOUNDARY, name="$p = 1$", share=0.85),
            *_line(squared, ctx.window, role=Role.RIVAL, name="$p = 2$", share=0.2),
            *drawing.numbers(Role.ORIGIN, svm.X, np.array([worst]), toward=np.array([(0, 1)])),
        ],
        readouts=_readouts(svm, squared, ctx),
        panels=[_chart(svm, squared)],
        columns=[
            Column(r"$\alpha$, $p = 1$", svm.alpha),
            Column(r"$\alpha$, $p = 2$", squared.alpha),
        ],
    )


def _sentence(svm: SVM, squared: SquaredSlackSVM, worst: int) -> str:
    sentence = (
        rf"With squared slack ($p = 2$), #{worst + 1} pushes hardest: its $\alpha$ is "
        rf"{plain(squared.alpha[worst])}, and grows with its slack. With $p = 1$ its $\alpha$ is "
        rf"{plain(svm.alpha[worst])}, and no $\alpha$ can exceed the limit "
        rf"$\boxlimit = {plain(svm.C)}$."
    )
    if math.isinf(svm.margin) or math.isinf(squared.margin):
        return f"{sentence} Where $w = 0$ there is no line to draw."
    return sentence


def _readouts(svm: SVM, squared: SquaredSlackSVM, ctx: Context) -> list[Readout]:
    thresholds = ctx.notation.b_sign * np.array([svm.b, squared.b])
    return [
        readout("largest", r"p = 1\text{: largest}\ \alpha", svm.alpha.max()),
        readout("largest_squared", r"p = 2\text{: largest}\ \alpha", squared.alpha.max()),
        readout("w", r"p = 1\text{:}\ w", svm.w),
        readout("w_squared", r"p = 2\text{:}\ w", squared.w),
        readout("thresholds", r"\text{their two}\ b", thresholds),
    ]


def _line(
    rule: SVM | SquaredSlackSVM, window: Window, *, role: Role, name: str, share: float
) -> list[Mark]:
    """A rule's boundary, if it has one, with its name `share` of the way along it."""
    if math.isinf(rule.margin):
        return []
    line = drawing.level_line(rule.w, rule.b, window)
    return [Curves(role, [line]), *drawing.line_label(role, line, name, window, share=share)]


def _chart(svm: SVM, squared: SquaredSlackSVM) -> Panel:
    """Each point twice: at (z, α) for the one rule, and for the other."""
    C = svm.C
    right = 1.2 * max(2, svm.slack.max(), squared.slack.max())
    top = 1.3 * max(2 * C, squared.alpha.max())
    slope = 2 * C  # of α against z, for p = 2
    marks: list[Mark] = [
        Curves(Role.PRIMAL, [np.array([(0, 0), (0, C), (right, C)])]),
        Curves(Role.RIVAL, [np.array([(0, 0), (right, slope * right)])]),
    ]
    for rule in (svm, squared):
        places = np.column_stack([rule.slack, rule.alpha])
        marks += drawing.small_points(places, svm.y, drawing.BEADS)
    marks += [
        Label(Role.PRIMAL, (0.75 * right, C), r"$p = 1$: $\alpha \le \boxlimit$", toward=(0, 1)),
        Label(
            Role.RIVAL,
            (0.85 * top / slope, 0.85 * top),
            r"$p = 2$: $\alpha = 2\boxlimit \slack$",
            toward=(-1, 0),
            gap=6,
        ),
    ]
    return Panel(
        "pull",
        "Push against slack",
        window=Window(left=-0.04 * right, right=right, bottom=-0.04 * top, top=top),
        marks=marks,
        x=Axis(r"slack $\slack$"),
        y=Axis(r"multiplier $\alpha$"),
    )
