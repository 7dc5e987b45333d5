"""The view of /slack that puts each point at (y·f, α), on the staircase of (4.2)."""

import numpy as np

from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.scene.frame import Column, Curves, Frame, Label, Mark, Panel, Polygons, Table
from svmviz.scene.notation import BOX
from svmviz.scene.numbers import count
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.solution import SVM


def view(svm: SVM, ctx: Context) -> Frame:
    return Frame(
        _sentence(svm),
        board=solution_marks(svm, ctx),
        readouts=[readout("primal", r"\text{½}\|w\|^2 + C\sum z_i", svm.certificate.primal)],
        panels=[_chart(svm), _table(svm)],
        columns=solution_columns(svm),
    )


def solution_marks(svm: SVM, ctx: Context) -> list[Mark]:
    """The boundary and its band, the slack, and the state of each point."""
    return [*(fields.decision(svm, ctx) or []), *drawing.slack_segments(svm), *drawing.badges(svm)]


def solution_columns(svm: SVM) -> list[Column]:
    return [Column("z", svm.slack), Column("α", svm.alpha)]


def _sentence(svm: SVM) -> str:
    at_zero = len(svm.y) - len(svm.support)
    at_limit = len(svm.at_box)
    between = len(svm.support) - at_limit
    return (
        f"Every point is on the staircase: {at_zero} on the floor (α = 0), "
        f"{between} on the riser (y·f = 1) and {at_limit} on the top step (α = C). "
        f"{count(np.count_nonzero(svm.slack), 'has', 'have')} slack, and {parts.mistakes(svm)}."
    )


def _chart(svm: SVM) -> Panel:
    yf = svm.y * svm.training_decision
    C = svm.C
    window = Window(
        left=min(yf.min(), 0) - 0.4, right=max(yf.max(), 2) + 0.4, bottom=-0.15 * C, top=1.25 * C
    )
    stairs = np.array([(window.left, C), (1, C), (1, 0), (window.right, 0)])
    marks: list[Mark] = [
        Polygons(Role.WRONG_SIDE, [window._replace(right=0).corners]),
        Curves(Role.CIRCLE, [stairs]),
        *drawing.small_points(np.column_stack([yf, svm.alpha]), svm.y, drawing.BEADS),
        Label(Role.WITNESS, (0, 0.15 * C), "errors", toward=(-1, 0)),
        Label(Role.CEILING, (1, C), f"α = {BOX}", toward=(1, 0)),
    ]
    return Panel("staircase", "Each point at (y·f, α)", window=window, marks=marks)


def _table(svm: SVM) -> Table:
    columns = [
        Column("y·f", svm.y * svm.training_decision),
        *solution_columns(svm),
        Column("β = C − α", svm.C - svm.alpha),
    ]
    return Table("multipliers", columns)
