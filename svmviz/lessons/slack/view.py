"""The notes on slack, and (4.2): the staircase, and what other lines and other powers cost."""

import math

import numpy as np

from svmviz.data.points import two_classes
from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, views
from svmviz.kit.lesson import Layer, Lesson, staged
from svmviz.lessons.slack import costs
from svmviz.scene.frame import Axis, Column, Curves, Frame, Label, Mark, Panel, Polygons, Table
from svmviz.scene.notation import BOX
from svmviz.scene.numbers import count, plain
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.solution import SVM, read_request
from svmviz.svm.squared_slack import SquaredSlackSVM, as_hard_margin

VIEW = views(staircase="Staircase", own="Your line", saddle="Saddle", powers="p = 1 and 2")


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    svm = ctx.solver.fit(X, y, LAMBDA.read(scene))
    shown = {
        "staircase": _staircase,
        "own": costs.own_line,
        "saddle": costs.saddle,
        "powers": _powers,
    }
    frame = shown[str(VIEW.read(scene))](svm, scene, ctx)
    frame.board = frame.board or [
        *(fields.decision(svm, ctx) or []),
        *drawing.slack_segments(svm),
        *drawing.badges(svm),
    ]
    frame.columns = frame.columns or [Column("z", svm.slack), Column("α", svm.alpha)]
    return frame


def _staircase(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    yf, C = svm.y * svm.training_decision, svm.C
    window = Window(min(yf.min(), 0) - 0.4, max(yf.max(), 2) + 0.4, -0.15 * C, 1.25 * C)
    stairs = np.array([(window.left, C), (1, C), (1, 0), (window.right, 0)])
    marks: list[Mark] = [
        Polygons(Role.WRONG_SIDE, [window._replace(right=0).corners]),
        Curves(Role.CIRCLE, [stairs]),
        *drawing.small_points(np.column_stack([yf, svm.alpha]), svm.y, drawing.BEADS),
        Label(Role.WITNESS, (0, 0.15 * C), "errors", toward=(-1, 0)),
        Label(Role.CEILING, (1, C), f"α = {BOX}", toward=(1, 0)),
    ]
    top, bottom = len(svm.at_box), len(svm.y) - len(svm.support)
    columns = [
        Column("y·f", yf),
        Column("z", svm.slack),
        Column("α", svm.alpha),
        Column("β = C − α", C - svm.alpha),
    ]
    return Frame(
        f"Every point is on the staircase: {bottom} on the floor (α = 0), "
        f"{len(svm.support) - top} on the riser (y·f = 1) and {top} on the top step (α = C). "
        f"{count(np.count_nonzero(svm.slack), 'has', 'have')} slack, and {parts.mistakes(svm)}.",
        readouts=[readout("primal", r"\text{½}\|w\|^2 + C\sum z_i", svm.certificate.primal)],
        panels=[
            Panel("staircase", "Each point at (y·f, α)", window=window, marks=marks),
            Table("multipliers", columns),
        ],
    )


def _powers(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    points, kernel = as_hard_margin(read_request(svm.X, svm.y, svm.kernel, LAMBDA.read(scene)))
    squared = SquaredSlackSVM(ctx.solver.fit(points, svm.y, kernel=kernel, slot="squared"))
    board: list[Mark] = []
    for rule, role, name, share in (
        (svm, Role.BOUNDARY, "p = 1", 0.85),
        (squared, Role.DUAL, "p = 2", 0.2),
    ):
        if math.isfinite(rule.margin):
            line = drawing.level_line(rule.w, rule.b, ctx.window)
            board += [
                Curves(role, [line]),
                *drawing.line_label(role, line, name, ctx.window, side=1, share=share),
            ]
    worst = int(squared.slack.argmax())
    reach = 1.2 * max(2, svm.slack.max(), squared.slack[worst])
    z = np.linspace(0, reach, 2)
    marks: list[Mark] = [
        Curves(Role.PRIMAL, [np.array([(0, 0), (0, svm.C), (reach, svm.C)])]),
        Curves(Role.DUAL, [np.column_stack([z, 2 * svm.C * z])]),
        *drawing.small_points(np.column_stack([svm.slack, svm.alpha]), svm.y, drawing.BEADS),
        *drawing.small_points(
            np.column_stack([squared.slack, squared.alpha]), svm.y, drawing.BEADS
        ),
        Label(Role.PRIMAL, (0.75 * reach, svm.C), "p = 1: α ≤ C", toward=(0, 1)),
        Label(
            Role.DUAL, (0.6 * reach, 1.2 * svm.C * reach), "p = 2: α = 2Cz", toward=(-1, 2 * svm.C)
        ),
    ]
    window = Window(-0.04 * reach, reach, -0.08 * svm.C * reach, 2 * svm.C * reach)
    lineless = " Where w = 0 there is no line to draw." * (
        math.isinf(svm.margin) or math.isinf(squared.margin)
    )
    return Frame(
        f"Point {worst + 1} pulls hardest under p = 2, with α = {plain(squared.alpha[worst])}, and "
        f"its pull grows with its slack. Under p = 1 it has α = {plain(svm.alpha[worst])}, and no "
        f"point can pull harder than C = {plain(svm.C)}.{lineless}",
        board=board + drawing.numbers(Role.SUPPORT, svm.X, np.array([worst]), np.array([(0, 1)])),
        readouts=[
            readout("w", r"p = 1:\quad w", svm.w),
            readout("w_squared", r"p = 2:\quad w", squared.w),
            readout(
                "thresholds",
                r"(b\ \text{for}\ p = 1,\ b\ \text{for}\ p = 2)",
                ctx.notation.b_sign * np.array([svm.b, squared.b]),
            ),
        ],
        panels=[
            Panel(
                "pull",
                "Each point's pull α against its slack",
                window=window,
                marks=marks,
                x=Axis("slack z"),
            )
        ],
        columns=[Column("α, p=1", svm.alpha), Column("α, p=2", squared.alpha)],
    )


_PLUS = [(-1, 3.5), (1.5, 1.5), (2, 3.5), (4, 0), (0.3, 0.5), (3.5, 2.5)]
_MINUS = [(-3.5, 0.5), (-1.5, -1), (-3.5, -2.5), (1, -3), (-1.5, -3.5), (0.5, -1)]

LESSON = Lesson(
    try_this="Drag a point through the band and watch it climb the stairs. Then try each view.",
    opening=Scene(
        lesson="slack",
        data=Data.of(two_classes([*_PLUS, (-2.5, -0.2)], _MINUS), "lesson"),
        params={"view": "staircase", "lam": 0.6},
        handles={"centre": (-1, 1.3), "edge": (-0.5, 2.3)},
    ),
    view=view,
    readouts=(
        "primal",
        "w",
        "w_squared",
        "thresholds",
        "your_b",
        "your_terms",
        "your_cost",
        "G",
        "G_doubled",
    ),
    controls=(VIEW, LAMBDA),
    scenes=(
        staged("flat", "A flat optimum", two_classes([(2, 0)], [(-2, 0)]), view="own", lam=0.3),
        staged(
            "inside",
            "Slack, no error",
            two_classes([(1, 0), (3, 2)], [(-1, 0), (-3, -2)]),
            view="staircase",
            lam=0.4,
        ),
        staged(
            "corner",
            "α = C, no slack",
            two_classes([(1, 1), (3, 2)], [(-1, -1), (-2, -3)]),
            view="staircase",
            lam=0.5,
        ),
        staged(
            "idle",
            "On the margin, α = 0",
            two_classes([(2, 0), (2, 2)], [(0, 0)]),
            view="staircase",
            lam=1,
        ),
        staged(
            "outlier",
            "A far outlier",
            two_classes([*_PLUS, (-4.5, -4.5)], _MINUS),
            view="powers",
            lam=1,
        ),
    ),
    layers=(
        parts.BOUNDARY,
        parts.BAND,
        Layer("own", "your line", (Role.OWN_LINE, Role.OWN_BAND, Role.OWN_DISTANCE)),
        Layer("optimum", "the optimum", (Role.GHOST,)),
        Layer("squared", "p = 2", (Role.DUAL,)),
        *parts.STATES,
        parts.SLACK,
    ),
    point_limit=500,
    script=(
        'print("slack =", svm.slack, "  w at p = 2:", svmviz.fit_squared_slack(X, y, lam=lam).w)'
    ),
)
