"""The notes' leave-one-out error: one ghost boundary for each point that is removed."""

import math
from dataclasses import replace

import numpy as np

from svmviz.data.points import two_classes
from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, SIGMA, Choice, Option, views
from svmviz.kit.generalising import KERNEL, reseed
from svmviz.kit.lesson import Layer, Lesson, Unsolved, staged
from svmviz.lessons.leave_one_out import samples as many
from svmviz.scene.frame import Axis, Badges, Column, Curves, Frame, Label, Mark, Panel, Polygons
from svmviz.scene.numbers import count
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Linear
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable
from svmviz.theory.leave_one_out import Fold, LeaveOneOut, folds, misclassified, summarise

VIEW = views(points="Your points", samples="Many samples")
GHOSTS = Choice(
    "params.ghosts",
    title="Ghosts",
    options=(Option("all at once", "all"), Option("on hover", "hover")),
    when=VIEW.at("points"),
)
SLIDER = replace(LAMBDA, infinite=True)
_MOST_CORNERS = 30_000


def view(scene: Scene, ctx: Context) -> Frame:
    lam = SLIDER.read(scene)
    if VIEW.read(scene) == "samples":
        return many.view(scene, lam, ctx)
    X, y = parts.both_classes(scene)
    try:
        svm = ctx.solver.fit(X, y, lam, scene.kernel)
    except NotSeparable:
        raise Unsolved(
            "These points are not separable under this kernel. Make ⟦λ¦C⟧ finite."
        ) from None
    refits = ctx.cache.recall(
        "folds", lambda: list(folds(svm._optimum)), X, y, lam, scene.kernel, ctx.clock.is_draft
    )
    result, size = summarise(svm._optimum, refits), len(y)
    held_out = y * svm.training_decision
    for fold in refits:
        held_out[fold.held_out] = y[fold.held_out] * fold.value
    ghosts, drawn = _ghosts(refits, ctx)
    role = Role.GHOST_THREAD if GHOSTS.read(scene) == "all" else Role.UNSEEN
    wrong = misclassified(result, y)
    verdict = f"Only the {len(svm.support)} with α > 0 can be errors."
    if result.rate > result.support_rate:
        verdict = "With w = 0, the ties take the rate past N_SV/m."
    if any(fold.optimum is None for fold in refits):
        verdict += " A fold of one class has no ghost, and predicts that class."
    if drawn < len(refits):
        verdict += f" Only {drawn} ghosts are drawn."
    return Frame(
        f"Left out in turn, {count(len(wrong), 'point is', 'points are')} misclassified, of {size}."
        f"{_ties_sentence(result, y)} {verdict}",
        board=[
            *(
                mark
                for mark in fields.decision(svm, ctx) or []
                if mark.role in (Role.BOUNDARY, Role.FIELD)
            ),
            Curves(
                role, [part for _, part in ghosts], np.array([index for index, _ in ghosts], int)
            ),
            *_loose_thresholds(svm, refits, ctx),
            Badges(Role.SUPPORT, svm.support),
            Badges(Role.ERROR, wrong),
            Badges(Role.WITNESS_RING, result.ties),
        ],
        readouts=[
            readout("leave_one_out", r"\text{leave-one-out error}", result.rate, digits=4),
            readout("support_rate", r"N_{SV}/m", result.support_rate, digits=4),
            readout("training_error", r"\text{training error}", len(svm.errors) / size, digits=4),
        ],
        panels=[_before_and_after(svm, held_out)],
        columns=[Column("y·f", y * svm.training_decision), Column("left out", held_out)],
    )


def _ties_sentence(result: LeaveOneOut, y: Floats) -> str:
    ties, wrong = len(result.ties), np.count_nonzero(y[result.ties] < 0)
    if not ties:
        return ""
    return (
        f" At {count(ties, 'point')} f is exactly 0. Such a tie predicts +1, which is wrong for "
        f"{wrong or 'none'} of them."
    )


def _ghosts(refits: list[Fold], ctx: Context) -> tuple[list[tuple[int, Floats]], int]:
    """The boundaries of the fits without one point, until they are a blur, and how many fits."""
    ghosts: list[tuple[int, Floats]] = []
    for done, fold in enumerate(refits):
        if sum(len(part) for _, part in ghosts) > _MOST_CORNERS:
            return ghosts, done
        curves = fold.optimum and fields.boundary(
            SVM(fold.optimum), ctx.window, 36 if ctx.clock.is_draft else 80
        )
        ghosts += [(fold.held_out, part) for part in curves or []]
    return ghosts, len(refits)


def _loose_thresholds(svm: SVM, refits: list[Fold], ctx: Context) -> list[Mark]:
    """A point with α = 0 can hold one end of the interval of b. Without it, the interval grows."""
    marks: list[Mark] = []
    for fold in refits if isinstance(svm.kernel, Linear) and math.isfinite(svm.margin) else []:
        if fold.optimum and not svm.alpha[fold.held_out] and not marks:
            low, high = SVM(fold.optimum).b_interval
            text = f"optimal lines without #{fold.held_out + 1}"
            if low < high:
                marks.append(drawing.strip(Role.B_INTERVAL, svm.w, low, high, ctx.window))
                marks.append(
                    Label(Role.B_INTERVAL, svm.X[fold.held_out], text, toward=(0, 1), gap=20)
                )
    return marks


def _before_and_after(svm: SVM, held_out: Floats) -> Panel:
    at = np.column_stack([svm.y * svm.training_decision, held_out])
    window = Window.around(np.vstack([at.clip(-3, 3), [(-0.5, -0.5), (1.5, 1.5)]]), padding=0.08)
    marks: list[Mark] = [
        Polygons(Role.WRONG_SIDE, [window._replace(top=0).corners]),
        Curves(Role.CIRCLE, [np.array([(-9, -9), (9, 9)])]),
        *drawing.small_points(at.clip(-3, 3), svm.y, drawing.BEADS),
        Label(
            Role.WITNESS, (window.right, window.bottom / 2), "leave-one-out errors", toward=(-1, 0)
        ),
    ]
    return Panel(
        "held-out",
        "y·f at each point when it is left out",
        window=window,
        marks=marks,
        x=Axis("y·f when it is kept, within ±3"),
    )


_OPENING = two_classes(
    plus=[
        (-1, 3.5),
        (1.5, 1.5),
        (2, 3.5),
        (4, 0.5),
        (3.5, 2.5),
        (-2, 1.8),
        (-0.3, 1.7),
        (3.6, -0.9),
    ],
    minus=[(-4, -0.4), (-1.5, -1.5), (-3.5, -2.5), (1, -3), (-1.5, -3.5), (0.3, -0.9), (-2.7, -1)],
)

LESSON = Lesson(
    try_this="In “Your points”, point at a ringed point to light up the boundary without it.",
    opening=Scene(
        lesson="leave-one-out",
        data=Data.of(_OPENING, "lesson"),
        params={
            "view": "points",
            "ghosts": "all",
            "lam": None,
            "population": "halves",
            "m": 20.0,
            "trials": 1000.0,
        },
    ),
    view=view,
    readouts=("leave_one_out", "support_rate", "training_error", "risk"),
    controls=(VIEW, KERNEL, SIGMA, SLIDER, GHOSTS, *many.CONTROLS),
    actions=(replace(reseed("Draw other samples"), when=VIEW.at("samples")),),
    scenes=(
        staged(
            "middle",
            "Why the middle b",
            two_classes([(-1, 0)], [(0, 0), (1, 0)]),
            kernel=Linear(),
            view="points",
            lam=0.6,
        ),
        staged(
            "ties",
            "Ties at w = 0",
            two_classes([(0, 0)] * 2, [(0, 0)] * 3),
            kernel=Linear(),
            view="points",
            lam=1,
        ),
    ),
    layers=(
        parts.FIELD,
        parts.BOUNDARY,
        Layer("ghosts", "ghosts", (Role.GHOST_THREAD,)),
        Layer("support", "α > 0", (Role.SUPPORT,)),
        Layer("errors", "leave-one-out error", (Role.ERROR,)),
        Layer("ties", "tie", (Role.WITNESS_RING,)),
    ),
    point_limit=300,
    script="print(svmviz.leave_one_out(X, y, lam=lam, kernel=kernel))",
)
