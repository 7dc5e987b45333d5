"""The view of one sample: from its margin to h, and from h to the bound."""

import numpy as np

from svmviz.kit.generalising import bound_readout, bound_text, no_guarantee_line, percent
from svmviz.scene.frame import Axis, Curves, Frame, Label, Panel
from svmviz.scene.numbers import plain
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.theory import bounds
from svmviz.theory.transduction import Transduction


def view(result: Transduction, *, N: int, k: int, eps: float, is_revealed: bool) -> Frame:
    """All but the board. The shadow error shows only once its labels are revealed."""
    if result.refit is None or result.h is None:
        bound = radius_and_margin = None
        sentence = (
            "The boxed rule gives every point one label, so there is no margin and no guarantee."
        )
    else:
        bound = bounds.transductive(N=N, k=k, h=result.h, r1=result.r1, eps=eps)
        radius_and_margin = (result.R, result.refit.margin)
        sentence = (
            "Refitted to its own labels on all the points, the rule has R/γ = "
            f"{plain(result.R / result.refit.margin)}, so h = {result.h}. The bound on the shadow "
            f"error {bound_text(bound)}."
        )
    if is_revealed:
        sentence += f" The error is {percent(result.r2)}."
    return Frame(
        sentence,
        readouts=[
            readout("radius_and_margin", r"(R, \gamma)", radius_and_margin),
            readout("h", r"\text{the least}\ h\ \text{with}\ \gamma \ge R\gamma_h", result.h),
            readout("r1", r"\text{training error}\ r_1", result.r1),
            bound_readout("bound", r"\text{bound on the shadow error}", bound),
            readout("r2", r"\text{shadow error}\ r_2", result.r2 if is_revealed else None),
        ],
        panels=[_against_h(result, N=N, k=k, eps=eps, is_revealed=is_revealed)],
    )


def _against_h(result: Transduction, *, N: int, k: int, eps: float, is_revealed: bool) -> Panel:
    """What a wider or a thinner margin would have given. No guarantee is drawn as 1."""
    dimensions = np.unique(np.geomspace(2, max(N, 3), 16).round()).astype(int).tolist()
    curve = np.array(
        [(h, bounds.transductive(N=N, k=k, h=h, r1=result.r1, eps=eps) or 1) for h in dimensions]
    )
    left, right = 1.8, 1.5 * max(N, result.h or 0)
    marks = [*no_guarantee_line(left, right, at=4), Curves(Role.PRIMAL, [curve])]
    if result.h is not None:
        marks.append(Curves(Role.OWN_LINE, [np.array([(result.h, -1), (result.h, 2)])]))
    if is_revealed:
        marks.append(Curves(Role.SLACK, [np.array([(left, result.r2), (right, result.r2)])]))
        marks.append(Label(Role.SLACK, (right**0.8, result.r2), "shadow error", toward=(0, 1)))
    return Panel(
        "against-h",
        "The bound against h, and this sample’s h",
        window=Window(left, right, -0.08, 1.25),
        marks=marks,
        x=Axis(log=True),
    )
