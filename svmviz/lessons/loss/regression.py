"""The view of /loss that sets logistic regression beside the SVM.

The SVM would be the same without its far points. Logistic regression would not, so it is fitted
twice, with them and without them.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmviz.kit import Column, Context, Curves, Floats, Frame, Indices, Label, Mark, Readout, Role
from svmviz.kit import Scene, SVM, Unsolved, Window, count, drawing, plain, readout
from svmviz.lessons.loss import chart
from svmviz.lessons.loss.settings import followed_note, followed_point
from svmviz.lessons.loss.svm_losses import svm_marks
from svmviz.theory.logistic import Logistic, NotConverged, fit_logistic

_DECIMALS = 5  # a smaller turn or change in y·f could be the rounding of the fits


class Effect(NamedTuple):
    """How the far points move the line of logistic regression."""

    turn: float  # in degrees
    shift: float  # at the place on the old line that is nearest to the mean of the other points


def view(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    X, y = svm.X, svm.y
    point = followed_point(scene)
    far = far_points(svm)
    near = np.delete(np.arange(len(y)), far)
    try:
        fitted = fit_logistic(X, y, svm.C)
        without_far = fit_logistic(X[near], y[near], svm.C)
    except NotConverged:
        raise Unsolved(
            "Logistic regression did not converge here, so only the SVM is drawn. Try a smaller "
            r"$\reg$, or bring the farthest points closer.",
            board=svm_marks(svm, point, ctx),
        ) from None

    effect = _effect(without_far, fitted, X[near].mean(axis=0))
    lines = _named_lines(svm, fitted, without_far if len(far) else None, ctx.window)
    hinge = chart.hinge_of(svm)
    logistic = chart.logistic(y * fitted.scores)
    svm_trust = ctx.solver.trust()
    return Frame(
        _sentence(fitted, len(far), effect),
        board=[*_svm_marks(svm, point, ctx), *lines],
        readouts=_readouts(svm, fitted, effect, ctx),
        panels=[chart.chart("Each rule with its own loss", [hinge, logistic], y, point)],
        columns=[
            Column(r"SVM $y \cdot f$", hinge.yf),
            Column("hinge", hinge.values),
            Column(r"logistic $y \cdot f$", logistic.yf),
            Column("logistic", logistic.values),
        ],
        slider_notes=[followed_note(scene)],
        trust=svm_trust and f"SVM {svm_trust}, logistic checked in float64",
        given=ctx.notation.expand(
            r"Logistic regression minimises "
            r"$\tfrac12\|w\|^2 + \boxlimit \sum \ln(1 + \exp(-y \cdot f))$ on the same points."
        ),
    )


def far_points(svm: SVM) -> Indices:
    """The points with y·f > 1, which can all go without changing the SVM.

    Where many b are equally good, that must hold for each of them. Otherwise the point would set
    an end of their range, and so move the middle one, which is drawn.
    """
    low, high = svm.b_interval
    least_yf = svm.y * svm.training_decision - (high - low) / 2
    return np.flatnonzero((least_yf.round(_DECIMALS) > 1) & (svm.alpha == 0))


def _effect(old: Logistic, new: Logistic, mean: Floats) -> Effect | None:
    """None unless both rules have a line."""
    if old.is_flat or new.is_flat:
        return None
    sine = old.w[0] * new.w[1] - old.w[1] * new.w[0]
    turn = math.degrees(math.atan2(abs(sine), old.w @ new.w))
    on_old_line = mean - (old.w @ mean - old.b) * old.w / (old.w @ old.w)
    new_score = round(float(new.w @ on_old_line - new.b), _DECIMALS)
    return Effect(turn=round(turn, _DECIMALS), shift=abs(new_score) / math.hypot(*new.w))


def _sentence(fitted: Logistic, far: int, effect: Effect | None) -> str:
    if fitted.is_flat:
        return (
            "Logistic regression gives all the points the same score here, to nine decimal "
            "places. So it has no line to draw."
        )
    if far == 0:
        return (
            "No point is far enough for the SVM to ignore it. Add a point well outside the band, "
            "on its own side, and watch both lines."
        )
    ignored = f"The SVM ignores {count(far, 'far point')}, outside the band."
    if effect is None:
        return f"{ignored} With only the other points, logistic regression would have no line."
    if effect == (0, 0):
        return f"{ignored} Here the effect on logistic regression is too small to measure."
    return (
        f"{ignored} Logistic regression does not: its line turns by {plain(effect.turn, 2)}° and "
        f"shifts by {plain(effect.shift, 2)}, from the grey dotted line to the dashed one."
    )


def _svm_marks(svm: SVM, followed: int, ctx: Context) -> list[Mark]:
    """The band without its levels of f, which would be of only one of the three rules."""
    levels = (Role.BOUNDARY, Role.MARGIN_PLUS, Role.MARGIN_MINUS)
    marks = svm_marks(svm, followed, ctx)
    return [mark for mark in marks if not (isinstance(mark, Label) and mark.role in levels)]


def _named_lines(svm: SVM, fitted: Logistic, ghost: Logistic | None, window: Window) -> list[Mark]:
    """The lines of logistic regression with and without the far points, and every line's name."""
    marks: list[Mark] = []
    if math.isfinite(svm.margin):
        marks += _name(Role.BOUNDARY, "SVM", svm, fitted, window, share=0.12)
    if ghost and not ghost.is_flat:
        marks.append(Curves(Role.DOTTED_RIVAL, [drawing.level_line(ghost.w, ghost.b, window)]))
        marks += _name(Role.DOTTED_RIVAL, "without far points", ghost, fitted, window, share=0.78)
    if not fitted.is_flat:
        marks.append(Curves(Role.RIVAL, [drawing.level_line(fitted.w, fitted.b, window)]))
        marks += _name(Role.RIVAL, "logistic regression", fitted, svm, window, share=0.88)
    return marks


def _name(
    role: Role, text: str, rule: SVM | Logistic, other: SVM | Logistic, window: Window, share: float
) -> list[Label]:
    """A name `share` of the way along a rule's line, on the side away from the other rule's."""
    line = drawing.level_line(rule.w, rule.b, window)
    visible = drawing.visible_part(line, window)
    if not len(visible):
        return []
    place = visible[0] + share * (visible[-1] - visible[0])
    side = 1 if other.w @ place >= other.b else -1
    labels = drawing.line_label(role, line, text, window, side, share)
    return [replace(label, has_leader=True) for label in labels]  # five lines lie close together


def _readouts(svm: SVM, fitted: Logistic, effect: Effect | None, ctx: Context) -> list[Readout]:
    sign = ctx.notation.b_sign
    # Rounded, so that an entry which should be 0 does not show as 10⁻¹⁷.
    w = np.where(abs(fitted.w) < 1e-12 * abs(fitted.w).max(), 0, fitted.w)
    return [
        readout("w", r"\text{SVM}\ w", svm.w),
        readout("b", r"\text{SVM}\ b", sign * svm.b),
        readout("logistic_w", r"\text{logistic}\ w", w),
        readout("logistic_b", r"\text{logistic}\ b", sign * round(fitted.b, 12)),
        readout("turn", r"\text{turn in degrees}", effect.turn if effect else None, digits=3),
        readout("shift", r"\text{shift}", effect.shift if effect else None, digits=3),
    ]
