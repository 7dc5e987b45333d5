"""Two views of /slack: the cost of one's own line, and the saddle point."""

import math

import contourpy
import numpy as np

from svmviz.kit import drawing
from svmviz.kit.context import Context
from svmviz.kit.lesson import Unsolved
from svmviz.kit.shades import shading
from svmviz.scene.frame import (
    Axis,
    Badges,
    Column,
    Curves,
    Dots,
    Frame,
    Handle,
    Label,
    Mark,
    Panel,
    Segments,
)
from svmviz.scene.notation import THRESHOLD
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.lines import cheapest_thresholds, cost, lagrangian
from svmviz.svm.solution import SVM

_HANDLES: list[Mark] = [
    Handle(Role.OWN_LINE, "centre", "A point of your line"),
    Handle(Role.PLUS, "edge", "The nearest point of your band's +1 edge"),
]


def own_line(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    X, y, window = svm.X, svm.y, ctx.window
    centre, edge = np.array(scene.handles["centre"]), np.array(scene.handles["edge"])
    reach = edge - centre
    if np.hypot(*reach) < 1e-6 * window.size.min():
        raise Unsolved(
            "The two handles lie on one spot. Pull them apart to make a band.", board=_HANDLES
        )
    w = reach / (reach @ reach)
    b = round(float(w @ centre), 12)
    yf = (y * ((X - centre) @ w)).round(12)
    slack, own = np.maximum(0, 1 - yf), cost(X, y, w, b, C=svm.C)
    loose, line = np.flatnonzero(slack), drawing.level_line(w, b, window)
    board: list[Mark] = [
        drawing.strip(Role.OWN_BAND, w, b - 1, b + 1, window),
        Curves(Role.OWN_LINE, [line]),
        *drawing.line_label(Role.OWN_LINE, line, "your line", window, side=-1),
        Segments(Role.SLACK, X[loose], X[loose] + np.outer((y * slack)[loose], reach), loose),
        Segments(Role.OWN_DISTANCE, centre[None], edge[None]),
        Badges(Role.ERROR, np.flatnonzero((y * yf >= 0) != (y > 0))),
    ]
    if math.isfinite(svm.margin):
        best = drawing.level_line(svm.w, svm.b, window)
        board += [
            Curves(Role.GHOST, [best]),
            *drawing.line_label(Role.GHOST, best, "optimum", window, side=1, share=0.15),
        ]
    low, high = (round(end, 12) for end in cheapest_thresholds(X, y, w))
    bottom = f"for any {THRESHOLD.between(low, high)}, where as many + as − points have slack"
    return Frame(
        f"Your line costs {plain(own)}, against {plain(svm.certificate.primal)} for the "
        "optimum. With "
        "your w, the cost is least "
        f"{f'at b = {THRESHOLD.value(low)}' if math.isclose(low, high) else bottom}.",
        board=board + _HANDLES,
        readouts=[
            readout("your_b", r"\text{your}\ b", ctx.notation.b_sign * b, digits=4),
            readout(
                "your_terms",
                r"\text{your}\ (\text{½}\|w\|^2,\ C\sum z_i)",
                (w @ w / 2, svm.C * slack.sum()),
                digits=5,
            ),
            readout("your_cost", r"\text{your cost}", own, digits=4),
            readout("primal", r"\text{the least cost}", svm.certificate.primal, digits=4),
        ],
        panels=[_cost_against_b(svm, w, b, ctx.notation.b_sign)],
        columns=[Column("your y·f", yf), Column("your z", slack)],
    )


def _cost_against_b(svm: SVM, own_w: Floats, own_b: float, sign: int) -> Panel:
    X, y = svm.X, svm.y
    bottoms = [cheapest_thresholds(X, y, own_w), svm.b_interval]
    left, right = min(own_b, *np.ravel(bottoms)) - 0.8, max(own_b, *np.ravel(bottoms)) + 0.8
    marks: list[Mark] = []
    for w, role, bottom, name in (
        (own_w, Role.OWN_LINE, bottoms[0], "your w"),
        (svm.w, Role.GHOST, bottoms[1], "optimal w"),
    ):
        scores = X @ w
        b = np.unique(np.clip([left, right, *(scores - y)], left, right))  # the kinks
        costs = w @ w / 2 + svm.C * np.maximum(0, 1 - y * (scores - b[:, None])).sum(axis=1)
        floor = np.column_stack([sign * np.array(bottom), np.interp(bottom, b, costs)])
        marks += [
            Curves(role, [np.column_stack([sign * b, costs])]),
            Curves(Role.FLAT_BOTTOM, [floor]),
            Label(
                role,
                floor.mean(axis=0),
                name,
                toward=(0, 1 if role is Role.OWN_LINE else -1),
                gap=4,
            ),
        ]
    own = cost(X, y, own_w, own_b, C=svm.C)
    marks.append(Dots(Role.SUPPORT_DOT, np.array([(sign * own_b, own)])))
    left, right = sorted([sign * left, sign * right])
    return Panel(
        "cost",
        "The cost against b, with w held still",
        window=Window(left, right, 0.7 * svm.certificate.primal, 1.3 * own),
        marks=marks,
        x=Axis("b"),
    )


def saddle(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    """G on the slice (t·w*, t·b*, z*) against s·α*."""
    best, norm_squared = svm.certificate.primal, svm.margin**-2
    window, steps = Window(0, 2, 0, 2), np.linspace(0, 2, 41)
    t, s = np.meshgrid(steps, steps)
    rise = (t - 1) * (t + 1 - 2 * s) / 2 * (norm_squared > 0)  # G − G*, in units of ‖w*‖²
    tracer = contourpy.contour_generator(steps, steps, rise, line_type="Separate")
    levels = [
        np.asarray(part).round(3)
        for level in (-0.3, -0.1, 0.1, 0.3, 0.7)
        for part in tracer.lines(level)
    ]
    marks: list[Mark] = [
        shading(3 * rise, window),
        Curves(Role.WIRE, levels),
        Curves(Role.PRIMAL, [np.array([(0, 1), (2, 1)])]),
        Curves(Role.DUAL, [np.array([(1, 0), (1, 2)])]),
        Dots(Role.CLOSEST, np.array([(1, 1)])),
        Label(Role.PRIMAL, (0.45, 1), "α*: no w is lower", toward=(0, 1)),
        Label(Role.DUAL, (1, 0.25), "w*: no α is higher", toward=(1, 0)),
    ]
    doubled = lagrangian(svm.X, svm.y, 2 * svm.w, 2 * svm.b, svm.slack, svm.alpha, C=svm.C)
    sentence = (
        f"At the optimum G = {plain(best)}. Along the solid line, α stays and any other w raises "
        "G. Along the dashed one, w stays and no α raises it. Blue is above that value, and "
        "orange below."
    )
    if not norm_squared:
        sentence = (
            f"Here w = 0, so scaling it changes nothing: G = {plain(best)} all over this slice."
        )
    return Frame(
        sentence,
        readouts=[
            readout("G", r"G(\alpha^*, w^*) = \text{primal} = \text{dual}", best),
            readout("G_doubled", r"G(\alpha^*, 2w^*)", doubled),
        ],
        panels=[
            Panel(
                "saddle",
                "G, with α* times s (up) and w* times t",
                window=window,
                marks=marks,
                x=Axis("t"),
            )
        ],
    )
