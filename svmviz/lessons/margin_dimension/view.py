"""Thm 4.2.4 and (4.6): points that are shattered with a margin must be spread out."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from svmviz.data.points import two_classes
from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import SIGMA, Slider, views
from svmviz.kit.generalising import KERNEL, STAGE, looks_of
from svmviz.kit.lesson import Lesson, Unsolved, staged
from svmviz.scene.frame import Axis, Dots, Frame, Label, Mark, Panel, Readout, Segments
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.training_set import TrainingSet
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.hulls import closest_points_of
from svmviz.svm.kernels import Gaussian, Linear
from svmviz.svm.solution import SVM
from svmviz.theory import bounds, shattering

VIEW = views(points="Your points", simplex="A regular simplex")
CORNERS = Slider(
    "params.n",
    symbol="n",
    title="n, the number of corners",
    span=(2, 24),
    limits=(2, 100),
    step=1,
    when=VIEW.at("simplex"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    if VIEW.read(scene) == "simplex":
        return _simplex(int(CORNERS.read(scene)), ctx)
    (X, _), kernel = scene.data.arrays(), scene.kernel
    if len(X) < 2:
        raise Unsolved(
            "Place at least two points. Their labels do not matter: all labellings are tried."
        )
    size, variance = len(X), float(shattering.spread(X, kernel).mean())
    outcomes = shattering.outcomes(
        size, lambda labels, slot: ctx.solver.fit(X, labels, kernel=kernel, slot=slot)
    )
    margins = {mask: o.margin if isinstance(o, SVM) else 0.0 for mask, o in outcomes.items()}
    gamma = min(margins.values())
    mask = next(mask for mask, margin in margins.items() if margin <= gamma * (1 + 1e-9))
    worst, labels = outcomes[mask], shattering.labels_of(mask, size)
    training_set = TrainingSet(X, labels, kernel=kernel, about="This is the worst labelling.")
    if isinstance(worst, SVM):
        board = fields.decision(worst, ctx) or []
        if kernel == Linear():
            board += drawing.hulls(X, labels, labelled=False) + drawing.bridge(
                closest_points_of(worst), "2γ"
            )
        sentence = (
            f"The worst labelling, shown, has the margin γ = {plain(gamma)}. So Var/γ² = "
            f"{plain(variance / gamma**2, 4)}, and for {size} points it cannot be below "
            f"{plain(bounds.variance_ratio(size), 4)}."
        )
    elif kernel == Linear():
        board = drawing.hulls(X, labels, labelled=False) + drawing.meeting(X, labels, worst)
        cause = (
            "Four points in the plane always have such a labelling; under a Gaussian, distinct "
            "ones have none."
        )
        sentence = (
            "In the labelling shown the hulls meet, so γ = 0. "
            f"{cause if size > 3 else 'These points are in line.'}"
        )
    else:
        board, sentence = (
            drawing.clash(X[worst.plus[0]]),
            "Two points share a spot, so γ = 0 under any kernel.",
        )
    return Frame(
        sentence,
        board=board,
        readouts=_readouts(size, variance, gamma),
        panels=[_ladder(size, variance, gamma)],
        looks=looks_of(labels),
        training_set=training_set,
    )


def _readouts(size: int, variance: float, gamma: float) -> list[Readout]:
    return [
        readout("gamma", r"\text{the worst margin}\ \gamma", gamma),
        readout("variance", r"\text{Var}", variance),
        readout("ratio", r"\text{Var}/\gamma^2", variance / gamma**2 if gamma else math.inf),
        readout(
            "bound", rf"\text{{its bound}}\ 1/\gamma_{{{size}}}^2", bounds.variance_ratio(size)
        ),
    ]


def _ladder(size: int, variance: float, gamma: float) -> Panel:
    last = max(10, size + 2)
    rungs = np.array([(h, bounds.gamma(h)) for h in range(2, last + 1)])
    own = np.array([size, gamma / math.sqrt(variance) if gamma else 0])
    half = np.array([0.4, 0])
    marks: list[Mark] = [
        Segments(Role.PRIMAL, rungs - half, rungs + half),
        Label(Role.PRIMAL, rungs[-3], "γ_h", toward=(0, 1)),
        Dots(Role.CLOSEST, own[None]),
        Label(Role.CLOSEST, own, "γ/√Var", toward=(0, -1 if own[1] > 0.12 else 1)),
    ]
    title = "The ladder: h points never rise above γₕ"
    return Panel(
        "ladder",
        title,
        window=Window(1.3, last + 0.7, -0.04, 1.08),
        marks=marks,
        x=Axis("h", ticks="whole"),
    )


def _simplex(size: int, ctx: Context) -> Frame:
    """By symmetry a labelling's margin depends only on the size of its smaller class."""
    corners = np.eye(size)
    splits = [np.where(np.arange(size) < few, 1.0, -1.0) for few in range(1, size // 2 + 1)]
    margins = [
        ctx.solver.fit(corners, labels, slot=f"simplex {k}").margin
        for k, labels in enumerate(splits)
    ]
    gamma, labels = min(margins), splits[int(np.argmin(margins))]
    variance, few = float(shattering.spread(corners, Linear()).mean()), int((labels > 0).sum())
    training_set = TrainingSet(
        corners, labels, about="These are the unit vectors, in their worst labelling."
    )
    angles = np.pi / 2 + 2 * np.pi * np.arange(size) / size
    flat = (4 * np.column_stack([np.cos(angles), np.sin(angles)])).round(3)
    ends = np.array(list(combinations(range(size), 2)))
    marks: list[Mark] = [
        Segments(Role.WIRE, flat[ends[:, 0]], flat[ends[:, 1]]),
        *drawing.hulls(flat, labels, labelled=False),
        Dots(Role.PLUS, flat[labels > 0]),
        Dots(Role.MINUS, flat[labels < 0]),
        Label(
            Role.BOUNDARY,
            (0, -4.8),
            "a flat drawing: in truth all the edges are equal" if size > 3 else "",
        ),
    ]
    bare = Axis(ticks="none")
    return Frame(
        f"Solved in {size} dimensions for every size of class, the worst labelling is "
        f"{few} against "
        f"{size - few}. It gives Var/γ² = {plain(variance / gamma**2, 5)}: the bound is reached.",
        readouts=_readouts(size, variance, gamma),
        panels=[_ladder(size, variance, gamma)],
        training_set=training_set,
        stage=Panel("stage", "", window=STAGE, marks=marks, x=bare, y=bare, equal=True),
    )


_FOUR = two_classes([(-2, 2), (2, -2)], [(2, 2), (-2, -2)])

LESSON = Lesson(
    try_this=(
        "Drag a corner to make Var/γ² as small as you can. Which triangle reaches 16/9 = 1.7778?"
    ),
    opening=Scene(
        lesson="margin-dimension",
        data=Data.of(two_classes([(-0.5, 1.5)], [(-3, -2), (3, -2)]), "lesson"),
        params={"view": "points", "n": 5.0},
    ),
    view=view,
    readouts=("gamma", "variance", "ratio", "bound"),
    controls=(
        VIEW,
        replace(KERNEL, when=VIEW.at("points")),
        replace(SIGMA, when=VIEW.at("points")),
        CORNERS,
    ),
    scenes=(
        staged(
            "equilateral",
            "Equilateral",
            two_classes([(0, 3.196152)], [(-3, -2), (3, -2)]),
            kernel=Linear(),
            view="points",
        ),
        staged("four", "Four points, lines", _FOUR, kernel=Linear(), view="points"),
        staged("four-gaussian", "Four points, Gaussian", _FOUR, kernel=Gaussian(3), view="points"),
    ),
    layers=(parts.HULLS, parts.FIELD, parts.BOUNDARY, parts.BAND),
    point_limit=8,
)
