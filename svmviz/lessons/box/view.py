"""Thm 4.1.5 and Cor 4.1.6: a ceiling on α buys a solution whether or not the hulls meet."""

import decimal
import math
from dataclasses import replace

import numpy as np

from svmviz.data.points import two_classes
from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA
from svmviz.kit.lesson import Lesson, Unsolved, staged
from svmviz.lessons.box import duality
from svmviz.scene.frame import (
    Column,
    Dots,
    Frame,
    Label,
    Mark,
    Readout,
    SliderNote,
)
from svmviz.scene.notation import BOX, REGULARISATION, THRESHOLD
from svmviz.scene.numbers import count
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import Undecided
from svmviz.svm.hulls import box_threshold_of
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable, Witness

SLIDER = replace(LAMBDA, infinite=True, playable=True, marked=True)


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    try:
        svm = ctx.solver.fit(X, y, SLIDER.read(scene))
    except NotSeparable as verdict:
        raise _no_hard_margin(X, y, verdict.witness, ctx) from None
    threshold = _threshold(X, y, ctx)
    return Frame(
        _sentence(svm, scene.data, threshold),
        board=_board(svm, ctx),
        readouts=_readouts(svm, ctx),
        panels=[parts.alpha_bars(svm.alpha, y, svm.C), duality.chart(svm)],
        columns=[Column("slack", svm.slack), Column("α", svm.alpha)],
        slider_notes=[_slider_note(threshold)],
    )


def _no_hard_margin(X: Floats, y: Floats, witness: Witness, ctx: Context) -> Unsolved:
    return Unsolved(
        "At ⟦λ¦C⟧ = ∞ no point may have slack. But the hulls meet, so every line leaves some, and "
        "costs ∞. With no ceiling on α, F grows without limit too. Any finite ⟦λ¦C⟧ has an answer.",
        board=[*drawing.hulls(X, y), *drawing.meeting(X, y, witness)],
        readouts=_optimal_values(math.inf, math.inf, ctx),
    )


def _threshold(X: Floats, y: Floats, ctx: Context) -> float | None:
    """√C*, with λ or C rounded up to four digits; inf if the hulls meet, None if time ran out."""
    try:
        least = box_threshold_of(ctx.solver.fit(X, y, slot="hard margin"))
    except NotSeparable:
        return math.inf
    except Undecided:
        return None

    form = ctx.notation.form_of(REGULARISATION)
    return form.stored(_rounded_up(form.shown(math.sqrt(least))))


def _rounded_up(value: float) -> float:
    """To four digits. Float error in the last places must not push it up to the next number."""
    four_digits = decimal.Context(prec=4, rounding=decimal.ROUND_CEILING)
    return float(four_digits.create_decimal(f"{value:.13g}"))


def _slider_note(threshold: float | None) -> SliderNote:
    if threshold is None or math.isinf(threshold):
        return SliderNote(SLIDER.path)
    title = f"canonical from {REGULARISATION.value(threshold, digits=4)}"
    return SliderNote(SLIDER.path, mark=threshold, mark_title=title)


def _sentence(svm: SVM, data: Data, threshold: float | None) -> str:
    low, high = svm.b_interval
    if math.isinf(svm.margin):
        return parts.constant_rule(svm, data)
    if low < high:
        return (
            "No point is on the margin, so nothing pins the line: every "
            f"{THRESHOLD.between(low, high)} costs the same. The purple strip holds all those "
            "lines, and the one drawn is the middle one."
        )
    if math.isinf(svm.C):
        same = (
            f" Every finite value from {REGULARISATION.equals(threshold, 4)} on gives it too."
            if threshold
            else ""
        )
        return (
            "At ⟦λ¦C⟧ = ∞ there is no ceiling, and no point may have slack. This is the hard "
            f"margin: the canonical hyperplane.{same}{parts.not_unique(svm)}"
        )
    if not svm.slack.any():
        return (
            "The ceiling is high enough that no point needs slack. This is the canonical "
            f"hyperplane, and a larger ⟦λ¦C⟧ leaves it where it is.{parts.not_unique(svm)}"
        )
    outlook = ""
    if threshold:
        outlook = f" From {REGULARISATION.equals(threshold, 4)} on, none needs slack."
        if math.isinf(threshold):
            outlook = " The hulls meet, so some slack stays at every ⟦λ¦C⟧."
    return (
        f"{count(np.count_nonzero(svm.slack), 'point has', 'points have')} slack, with α at the "
        f"ceiling {BOX}, and {parts.mistakes(svm)}.{outlook}"
        f"{parts.not_unique(svm)}"
    )


def _board(svm: SVM, ctx: Context) -> list[Mark]:
    marks = [*(fields.decision(svm, ctx) or []), *drawing.slack_segments(svm)]
    low, high = svm.b_interval
    if math.isinf(svm.margin):
        # w is the difference of the two classes' α-weighted means, times Σα/2.
        mean = np.average(svm.X, axis=0, weights=svm.alpha)
        text = "w = 0: both α-weighted means are here"
        marks += [Dots(Role.WITNESS, mean[None]), Label(Role.WITNESS, mean, text, toward=(0, 1))]
    elif low < high:
        edge = drawing.level_line(svm.w, low, ctx.window)
        marks.insert(1, drawing.strip(Role.B_INTERVAL, svm.w, low, high, ctx.window))
        marks += drawing.line_label(
            Role.B_INTERVAL, edge, "every optimal b", ctx.window, side=-1, share=0.2
        )
    return marks + drawing.badges(svm)


def _readouts(svm: SVM, ctx: Context) -> list[Readout]:
    return [
        readout("w", r"w = \sum \alpha_i y_i x_i", svm.w),
        parts.b_readout(svm, ctx),
        parts.margin_readout(svm),
        *_optimal_values(svm.certificate.primal, svm.certificate.dual, ctx),
    ]


def _optimal_values(primal: float, dual: float, ctx: Context) -> list[Readout]:
    cost = ctx.notation.say(r"\text{primal}\ ⟦C_\lambda¦\text{cost}⟧(w, b)")
    return [readout("primal", cost, primal), readout("dual", r"\text{dual}\ F(\alpha)", dual)]


_OPENING = two_classes(
    plus=[(0, 3), (2, 1), (3.5, -0.5), (2, 3.5), (4, 2), (1, 1.5), (-1, -0.2)],
    minus=[(0.5, -1.5), (-3, 0.5), (-4, -2), (-2, -1.5), (-2.5, -3.5), (0, -3.5), (2, -3)],
)

LESSON = Lesson(
    try_this="Press play and watch the bars leave the ceiling. What changes past the mark?",
    opening=Scene(lesson="box", data=Data.of(_OPENING, "lesson"), params={"lam": 0.5}),
    view=view,
    readouts=("w", "b", "margin", "primal", "dual"),
    controls=(SLIDER,),
    scenes=(
        staged("interval", "An interval of b", two_classes([(2, 0)], [(-2, 0)]), lam=0.3),
        staged("zero", "w = 0", two_classes([(2, 2), (-2, -2)], [(2, -2), (-2, 2)]), lam=1),
        staged("printed", "The printed b* fails", two_classes([(1, 0)], [(0, 0), (0, 1)]), lam=1),
        staged("no-slack", "At the box, no slack", two_classes([(1, 1)], [(-1, -1)]), lam=0.5),
        staged(
            "threshold",
            "C* below the largest α",
            two_classes([(2, 0), (2, 1)], [(0, 0), (0, 1)]),
            lam=1,
        ),
    ),
    layers=(parts.BOUNDARY, parts.BAND, *parts.STATES, parts.SLACK),
    follows=True,
    script='print("primal =", svm.certificate.primal, "  dual =", svm.certificate.dual)',
)
