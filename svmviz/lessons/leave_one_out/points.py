"""The view of /leave-one-out on the user's points: a ghost boundary for each that is left out."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.kit import Axis, Badges, Choice, Column, Context, Curves, Floats, Frame, Label, Linear
from svmviz.kit import Mark, NotSeparable, Option, Panel, Polygons, Role, SVM, Scene, Unsolved
from svmviz.kit import Window, count, drawing, fields, parts, percent_readout
from svmviz.theory.leave_one_out import Fold, LeaveOneOut, folds, misclassified, summarise

GHOSTS = Choice(
    "params.ghosts",
    title="Ghost boundaries",
    options=(Option("all at once", "all"), Option("on hover", "hover")),
    when={"params.view": ("points",)},
)
NODES = 80  # along each side of the grid on which a curved boundary is traced
_DRAFT_NODES = 36  # in mid-drag
_MOST_CORNERS = 30_000  # of all the ghosts together; more would be a blur
_LARGEST_SCORE = 3  # the chart draws a larger y·f at this value


class _Ghosts(NamedTuple):
    curves: list[Floats]
    left_out: list[int]  # the point that each curve does without
    fits_drawn: int


def view(scene: Scene, lam: float, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    try:
        svm = ctx.solver.fit(X, y, lam, scene.kernel)
    except NotSeparable:
        raise Unsolved(
            "These points are not separable with this kernel, so there is no hard margin. Lower "
            r"$\reg$ from $\infty$."
        ) from None
    inputs = (X, y, lam, scene.kernel, ctx.clock.is_draft)
    refits = ctx.cache.recall("folds", lambda: list(folds(svm._optimum)), *inputs)
    result = summarise(svm._optimum, refits)

    when_kept = y * svm.training_decision
    when_left_out = when_kept.copy()
    for fold in refits:
        when_left_out[fold.held_out] = y[fold.held_out] * fold.value

    ghosts = _ghosts(refits, ctx)
    ghost_role = Role.GHOST_THREAD if GHOSTS.read(scene) == "all" else Role.UNSEEN
    rule = fields.decision(svm, ctx) or []
    return Frame(
        _sentence(svm, result, refits, ghosts.fits_drawn),
        board=[
            *(mark for mark in rule if mark.role in (Role.BOUNDARY, Role.FIELD)),
            Curves(ghost_role, ghosts.curves, np.array(ghosts.left_out, dtype=int)),
            *_loose_threshold(svm, refits, ctx),
            Badges(Role.SUPPORT, svm.support),
            Badges(Role.ERROR, misclassified(result, y)),
            Badges(Role.WITNESS_RING, result.ties),
        ],
        readouts=[
            percent_readout(
                "leave_one_out", r"\text{leave-one-out error}", result.rate, role=Role.ERROR
            ),
            percent_readout("support_rate", r"\text{its bound}\ N_{SV}/m", result.support_rate),
            percent_readout("training_error", r"\text{training error}", len(svm.errors) / len(y)),
        ],
        panels=[_kept_and_left_out(when_kept, when_left_out, y)],
        columns=[
            Column(r"$y \cdot f$", when_kept),
            Column(r"$y \cdot f$, left out", when_left_out),
        ],
    )


def _sentence(svm: SVM, result: LeaveOneOut, refits: list[Fold], fits_drawn: int) -> str:
    wrong = len(misclassified(result, svm.y))
    outcome = count(wrong, "is", "are") if wrong else "none is"
    sentences = [
        f"Each of the {len(svm.y)} points is left out in turn, and {outcome} then misclassified."
    ]
    if len(result.ties):
        sentences.append(_about_ties(result, svm.y))
    if result.rate > result.support_rate:
        sentences.append("Here $w = 0$, and the ties make the error exceed its bound.")
    elif not len(result.ties):
        sentences.append(f"Only the {len(svm.support)} ringed support vectors can fail this test.")
    if any(fold.optimum is None for fold in refits):
        sentences.append("A point that is alone in its class has no ghost, and always fails.")
    elif fits_drawn < len(refits):
        sentences.append(f"Only {fits_drawn} of the ghost boundaries are drawn.")
    else:
        sentences.append("A ghost is the boundary without one point.")
    return " ".join(sentences)


def _about_ties(result: LeaveOneOut, y: Floats) -> str:
    wrong = np.count_nonzero(y[result.ties] < 0)
    return (
        f"At {count(len(result.ties), 'point')} the score is exactly 0. Such a tie counts as blue, "
        f"which is wrong for {wrong or 'none'} of them."
    )


def _ghosts(refits: list[Fold], ctx: Context) -> _Ghosts:
    """The boundaries of the fits without one point, for as many fits as can be told apart."""
    nodes = _DRAFT_NODES if ctx.clock.is_draft else NODES
    curves: list[Floats] = []
    left_out: list[int] = []
    for fits_drawn, fold in enumerate(refits):
        if sum(map(len, curves)) > _MOST_CORNERS:
            return _Ghosts(curves, left_out, fits_drawn)
        if fold.optimum is None:
            continue
        for curve in fields.boundary(SVM(fold.optimum), ctx.window, nodes):
            curves.append(curve)
            left_out.append(fold.held_out)
    return _Ghosts(curves, left_out, len(refits))


def _loose_threshold(svm: SVM, refits: list[Fold], ctx: Context) -> list[Mark]:
    """A point with α = 0 can hold one end of the interval of b. Without it, the interval grows.

    This draws the strip of optimal lines without the first such point.
    """
    if not isinstance(svm.kernel, Linear) or math.isinf(svm.margin):
        return []
    for fold in refits:
        if fold.optimum is None or svm.alpha[fold.held_out] > 0:
            continue
        low, high = SVM(fold.optimum).b_interval
        if low < high:
            text = f"optimal lines without #{fold.held_out + 1}"
            return [
                drawing.strip(Role.B_INTERVAL, svm.w, low, high, ctx.window),
                Label(Role.B_INTERVAL, svm.X[fold.held_out], text, toward=(0, 1), gap=20),
            ]
    return []


def _kept_and_left_out(when_kept: Floats, when_left_out: Floats, y: Floats) -> Panel:
    """Each point's y·f in the whole fit, against its y·f in the fit without it."""
    places = np.column_stack([when_kept, when_left_out]).clip(-_LARGEST_SCORE, _LARGEST_SCORE)
    always_in_view = [(-0.5, -0.5), (1.5, 1.5)]
    window = Window.around(np.vstack([places, always_in_view]), padding=0.08)
    diagonal = np.array([(-9, -9), (9, 9)])
    marks: list[Mark] = [
        Polygons(Role.WRONG_SIDE, [window._replace(top=0).corners]),
        Curves(Role.CIRCLE, [diagonal]),
        *drawing.small_points(places, y, drawing.BEADS),
        Label(
            Role.WITNESS, (window.right, window.bottom / 2), "wrong when left out", toward=(-1, 0)
        ),
    ]
    return Panel(
        "held-out",
        "Kept and left out: each point’s score times its label",
        window=window,
        marks=marks,
        x=Axis(r"$y \cdot f$ when the point is kept"),
        y=Axis(r"$y \cdot f$ when it is left out"),
        note=f"Values beyond ±{_LARGEST_SCORE} are drawn at ±{_LARGEST_SCORE}.",
    )
