"""The solution against λ, the reduced hulls behind it, and the scale identity of Cor 4.1.6."""

import math
from dataclasses import replace

import numpy as np

from svmviz.data.points import two_classes
from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, Slider, views
from svmviz.kit.lesson import Layer, Lesson, staged
from svmviz.lessons.path import charts
from svmviz.scene.frame import Frame, Mark, Panel, Polygons, SliderNote
from svmviz.scene.notation import REGULARISATION
from svmviz.scene.numbers import count, plain
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import RATIONAL, Floats, decimal, to_floats
from svmviz.svm.hulls import closest_points, closest_points_of
from svmviz.svm.reduced_hulls import parting_mu, reduced_hull

VIEW = views(path="Against ⟦λ¦C⟧", shrink="Shrink by μ", rescale="⟦λ¦C⟧ is a scale")
SLIDER = replace(LAMBDA, span=charts.SPAN, playable=True, when=VIEW.at("path", "rescale"))
MU = Slider(
    "params.mu",
    symbol="μ",
    title="μ, the most that one point may weigh",
    span=(0.05, 1),
    limits=(1e-4, 1),
    marked=True,
    when=VIEW.at("shrink"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    shown = {"path": _along_lambda, "shrink": _shrunk, "rescale": _rescaled}
    return shown[str(VIEW.read(scene))](X, y, scene, ctx)


def _reduced(X: Floats, y: Floats, mu: float) -> tuple[list[Floats], list[Mark]]:
    """The two reduced hulls, and their marks inside the outlines of the full ones."""
    plus, minus = (reduced_hull(X[y == sign], mu) for sign in (1, -1))
    full = Polygons(Role.WIRE, [drawing.hull_of(X[y == sign]) for sign in (1, -1)])
    return [plus, minus], [
        full,
        Polygons(Role.HULL_PLUS, [plus]),
        Polygons(Role.HULL_MINUS, [minus]),
    ]


def _along_lambda(X: Floats, y: Floats, scene: Scene, ctx: Context) -> Frame:
    lam = SLIDER.read(scene)
    svm = ctx.solver.fit(X, y, lam)
    mu = svm.C / (svm.alpha.sum() / 2)
    _, board = _reduced(X, y, mu)
    capped = f"With no point weighing more than μ = {plain(mu)}, the hulls"
    if math.isinf(svm.margin):
        sentence = f"{capped} still meet, so w = 0 and there is no boundary at this ⟦λ¦C⟧."
    else:
        bridge = closest_points_of(svm)
        board += [*drawing.hyperplane(svm.w, svm.b, ctx.window), *drawing.bridge(bridge, "w/s")]
        sentence = (
            f"{capped if mu < 1 else 'Here μ ≥ 1, so nothing is shrunk. The hulls'} are "
            f"{plain(float(np.hypot(*bridge.v)))} apart, and their shortest bridge runs along w. "
            f"{len(svm.support)} points have α > 0, and {parts.mistakes(svm)}."
        )
    return Frame(
        sentence,
        board=board + drawing.badges(svm),
        readouts=[
            readout("mu", r"\mu = C/s = 2C/\sum\alpha_i", mu, digits=4),
            parts.margin_readout(svm),
        ],
        panels=charts.panels(X, y, lam, ctx),
        columns=parts.point_columns(svm),
    )


def _shrunk(X: Floats, y: Floats, scene: Scene, ctx: Context) -> Frame:
    least = 1 / min(np.count_nonzero(y > 0), np.count_nonzero(y < 0))
    mu, parting = (
        max(MU.read(scene), least),
        ctx.cache.recall("parting", lambda: parting_mu(X, y), X, y),
    )
    (plus, minus), board = _reduced(X, y, mu)
    corners = two_classes(plus, minus)
    gap = 0.0
    if mu < parting * (1 - 1e-9):
        bridge = closest_points(corners.X, corners.y)
        gap = float(np.hypot(*bridge.v))
        board += drawing.bridge(bridge, "bridge")
        sentence = f"At μ = {plain(mu)} the reduced hulls are {plain(gap)} apart."
    else:
        board.append(drawing.overlap(plus, minus))
        sentence = f"At μ = {plain(mu)} the reduced hulls meet."
    note = SliderNote(MU.path, span=(float(least), 1) if least < 1 else None)
    never = parting <= least * (1 + 1e-9)
    if never:
        sentence += (
            " They never part, even when the smaller class is down to its mean: w = 0 at "
            "every ⟦λ¦C⟧."
        )
    else:
        note.band, note.mark_title = (float(least), min(parting, 1)), "⟦λ¦C⟧ reaches this"
        if math.isinf(parting):
            sentence += " The full hulls are apart too, so ⟦λ¦C⟧ reaches every μ."
        else:
            sentence += (
                f" They are apart below μ = {plain(parting)}, and no ⟦λ¦C⟧ gives a μ above that."
            )
    return Frame(
        sentence,
        board=board,
        readouts=[
            readout("gap", r"\text{the bridge’s length}", gap),
            readout("least_mu", r"\text{the least}\ \mu = 1/\min(N_+, N_-)", least),
            readout("parting_mu", r"\text{they part below}\ \mu", None if never else parting),
        ],
        panels=[charts.mu_panel(X, y, mu, math.inf if never else parting, ctx)],
        slider_notes=[note],
    )


def _rescaled(X: Floats, y: Floats, scene: Scene, ctx: Context) -> Frame:
    lam = SLIDER.read(scene)
    stretched = to_floats(RATIONAL.read_all(X) * decimal(lam))
    svm, unit = ctx.solver.fit(X, y, lam), ctx.solver.fit(stretched, y, 1, slot="rescaled")
    window = Window(*(lam * edge for edge in ctx.window))
    marks = drawing.small_points(stretched, y)
    if math.isfinite(unit.margin):
        marks += [
            mark for mark in drawing.hyperplane(unit.w, unit.b, window) if mark.kind != "label"
        ]
    return Frame(
        f"Two separate fits: the board with {REGULARISATION.equals(lam)}, and the panel with "
        f"{REGULARISATION.equals(1)} on the points multiplied by ⟦¦√C = ⟧{plain(lam)}. Only the "
        "numbers on the axes differ. In both, "
        f"{count(len(svm.support), 'point has', 'points have')} α > 0.",
        board=[*(fields.decision(svm, ctx) or []), *drawing.badges(svm)],
        readouts=[
            readout("w", r"\text{the board’s}\ w", svm.w),
            readout(
                "w_rescaled",
                ctx.notation.say(r"⟦\lambda¦\sqrt{C}⟧ \times \text{the panel’s}\ w"),
                lam * unit.w,
            ),
            readout(
                "thresholds",
                r"\text{their two}\ b",
                ctx.notation.b_sign * np.array([svm.b, unit.b]),
            ),
        ],
        panels=[
            Panel(
                "rescaled",
                "The points ⟦λx¦√C·x⟧, with the box 1",
                window=window,
                marks=marks,
                equal=not scene.data.stretched,
            )
        ],
        columns=parts.point_columns(svm),
    )


_OPENING = two_classes(
    plus=[
        (-1.5, 4),
        (2, 4.2),
        (4.3, 2.5),
        (4, -1),
        (1.7, 1.3),
        (-1.1, 0.9),
        (2, 0.9),
        (-1.5, -1.1),
    ],
    minus=[
        (-4.3, 1.5),
        (-4, -2.5),
        (-1.5, -4.2),
        (2, -3.8),
        (-2.5, -0.8),
        (0, -2.9),
        (-2.3, -2.1),
        (0, -1.4),
    ],
)

LESSON = Lesson(
    try_this=(
        "Drag the cursor across a chart. Then, under “Shrink by μ”, find where the hulls part."
    ),
    opening=Scene(
        lesson="path",
        data=Data.of(_OPENING, "lesson"),
        params={"view": "path", "lam": 0.3, "mu": 1.0},
    ),
    view=view,
    readouts=("mu", "margin", "gap", "least_mu", "parting_mu", "w", "w_rescaled", "thresholds"),
    controls=(VIEW, SLIDER, MU),
    scenes=(
        staged(
            "never",
            "Hulls that never part",
            two_classes([(3, 3), (-3, -3), (0, 0)], [(3, -3), (-3, 3)]),
            view="shrink",
            mu=1,
        ),
    ),
    layers=(
        Layer("hulls", "reduced", parts.HULLS.roles),
        Layer("full", "full hulls", (Role.WIRE,)),
        Layer("bridge", "bridge", parts.V_STAR.roles),
        parts.BOUNDARY,
        parts.BAND,
        *parts.STATES,
    ),
    point_limit=300,
    script='print("margins:", svmviz.box_path(X, y, np.logspace(-3, 3, 7)).margin)',
)
