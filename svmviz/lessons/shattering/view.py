"""Prop 4.2.1 and Thms 4.2.2 and 4.2.3: the labellings that lines can make, and how many."""

import math
from itertools import combinations

import numpy as np

from svmviz.data.points import two_classes
from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import Choice, Option, Slider, views
from svmviz.kit.generalising import looks_of
from svmviz.kit.lesson import Lesson, Unsolved, staged
from svmviz.kit.tiles import Tiles
from svmviz.lessons.shattering.count import count_view
from svmviz.scene.frame import Badges, Column, Curves, Frame, Label, Mark, Polygons, SliderNote
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Gaussian, Kernel, Linear
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable, Witness
from svmviz.theory import shattering
from svmviz.theory.counting import phi
from svmviz.theory.shattering import labels_of

MOST_SHOWN = 6
VIEW = views(all="Every labelling", radon="Radon", count="The count", split="The split")
RULES = Choice(
    "params.rules",
    title="Rules",
    options=(Option("lines", "lines"), Option("Gaussian", "gaussian")),
    when=VIEW.at("all"),
)
FOUR = Slider(
    "params.four",
    symbol="four",
    title="Which four points",
    span=(1, 2),
    limits=(1, 30_000),
    step=1,
    stepper=True,
    when=VIEW.at("radon"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    (X, y), shown = scene.data.arrays(), VIEW.read(scene)
    if not len(y):
        raise Unsolved("The board is empty. Click or tap it to place a few points.")
    if shown == "radon":
        return _radon(X, scene)
    gaussian = shown == "all" and RULES.read(scene) == "gaussian"
    kernel = Gaussian(float(f"{(np.ptp(X, axis=0).max() or 1) / 2:.1g}")) if gaussian else Linear()
    board = _own_labelling(X, y, kernel, ctx)
    if shown == "count":
        return count_view(X, board, ctx)
    if len(y) > MOST_SHOWN:
        raise Unsolved(
            f"{len(y)} points have {2 ** len(y)} labellings. Thumbnails stop at {MOST_SHOWN} "
            "points; “The count” goes on.",
            board=board,
        )
    frame = _split(X) if shown == "split" else _every_labelling(X, y, kernel, ctx)
    frame.board += board
    return frame


def _own_labelling(X: Floats, y: Floats, kernel: Kernel, ctx: Context) -> list[Mark]:
    if abs(y.sum()) == len(y):
        return []
    try:
        picture = fields.decision(ctx.solver.fit(X, y, kernel=kernel), ctx) or []
        return [
            mark
            for mark in picture
            if mark.role in (Role.FIELD, Role.BOUNDARY) and mark.kind != "label"
        ]
    except NotSeparable as verdict:
        if kernel != Linear():
            return drawing.clash(np.asarray(verdict.witness.point))
        return drawing.hulls(X, y, labelled=False) + drawing.meeting(X, y, verdict.witness)


def _tiles(X: Floats) -> tuple[Tiles, Window]:
    around = Window.around(X, padding=0.22)
    (x, y), half = around.centre, around.size.max() / 2
    square = Window(x - half, x + half, y - half, y + half)
    tiles = Tiles(2 ** len(X), square)
    for mask in range(2 ** len(X)):
        labels = labels_of(mask, len(X))
        for role, sign in ((Role.SMALL_PLUS, 1), (Role.SMALL_MINUS, -1)):
            tiles.dots(mask, role, X, np.flatnonzero(labels == sign))
    return tiles, square


def _every_labelling(X: Floats, y: Floats, kernel: Kernel, ctx: Context) -> Frame:
    size, (tiles, window) = len(X), _tiles(X)
    outcomes = shattering.outcomes(
        size, lambda labels, slot: ctx.solver.fit(X, labels, kernel=kernel, slot=slot)
    )
    everyone, made = 2**size - 1, 0
    for mask in range(2 ** (size - 1)):
        outcome = outcomes.get(mask)
        curves = fields.boundary(outcome, window, 28) if isinstance(outcome, SVM) else []
        possible = outcome is None or isinstance(outcome, SVM)
        made += 2 * possible
        for tile in (mask, everyone ^ mask):
            tiles.background(tile, Role.TILE if possible else Role.TILE_FAILED)
            for curve in curves:
                tiles.add(tile, Curves, Role.THIN_BOUNDARY, curve)
            for role, sign in () if possible else ((Role.HULL_PLUS, 1), (Role.HULL_MINUS, -1)):
                tiles.add(tile, Polygons, role, drawing.hull_of(X[labels_of(tile, size) == sign]))
    tiles.background(sum(1 << index for index in np.flatnonzero(y > 0).tolist()), Role.TILE_CHOSEN)
    rules = "Lines" if kernel == Linear() else "Gaussian rules"
    verdict = (
        "they shatter these points"
        if made == 2**size
        else f"in the other {2**size - made}, shaded, the hulls meet"
    )
    return Frame(
        f"{rules} make {made} of the {2**size} labellings: {verdict}. The boldly framed one is "
        "on the board.",
        readouts=[readout("made", r"\text{labellings made}", made), readout("all", "2^n", 2**size)],
        panels=[tiles.panel("labellings", "Every labelling")],
    )


def _split(X: Floats) -> Frame:
    size, masks, (tiles, _) = len(X), shattering.half_planes(X), _tiles(X)
    last = np.array([size - 1])
    twinned, traces = shattering.split_at_last(masks, size)
    for mask in range(2**size):
        tiles.dots(mask, Role.SMALL_RING, X, last)
        tiles.background(
            mask,
            Role.TILE_LIT if mask in twinned else Role.TILE if mask in masks else Role.TILE_FAILED,
        )
    return Frame(
        f"Flip the last point, #{size}. Of the {len(masks)} labellings that lines make, "
        f"{len(twinned)} can "
        f"still be made (S′) and {len(masks) - len(twinned)} cannot (S″). So {len(masks)} = "
        f"{traces} + {len(twinned) // 2}.",
        board=[
            Badges(Role.SUPPORT, last),
            Label(Role.SUPPORT, X[-1], f"#{size}", toward=(0, 1), gap=8),
        ],
        readouts=[
            readout(
                "traces",
                rf"\text{{without the last point, at most}}\ \Phi_{{{size - 1}}}^3 = "
                rf"{phi(size - 1, 3)}:\ \ |S \cap X'|",
                traces,
            ),
            readout(
                "twins",
                rf"\text{{pairs in}}\ S',\ \text{{at most}}\ \Phi_{{{size - 1}}}^2 = "
                rf"{phi(size - 1, 2)}:\ \ |S' \cap X'|",
                len(twinned) // 2,
            ),
        ],
        panels=[
            tiles.panel(
                "labellings", "Every labelling", "solid frame: S′ · no frame: S″ · dotted: no line"
            )
        ],
    )


def _radon(X: Floats, scene: Scene) -> Frame:
    if len(X) < 4:
        raise Unsolved(
            "A Radon partition needs four points. Three that are not in line are shattered."
        )
    choices = math.comb(len(X), 4)
    number = min(int(FOUR.read(scene)), choices)
    four = next(
        np.array(c) for k, c in enumerate(combinations(range(len(X)), 4), start=1) if k == number
    )
    labels, witness = shattering.radon(X[four])
    shown, weights = np.zeros(len(X)), np.zeros(len(X))
    shown[four], weights[four] = labels, witness.weights
    whole = Witness(weights, four[witness.plus], four[witness.minus], witness.point)
    chosen = np.flatnonzero(shown)
    return Frame(
        f"Coloured like this, {parts.numbered(four.tolist())} have hulls that meet: "
        f"{parts.mixture(whole)}. "
        "No line makes this labelling, and any four points have one like it.",
        board=drawing.hulls(X[chosen], shown[chosen], labelled=False)
        + drawing.meeting(X, shown, whole),
        readouts=[readout("radon", r"\text{the Radon point}", witness.point)],
        columns=[Column("weight", weights)],
        slider_notes=[SliderNote(FOUR.path, f"of {choices}", span=(1, choices))],
        looks=looks_of(shown),
    )


def _ring(size: int) -> Floats:
    angles = 2 * np.pi * (np.arange(size) + 0.3) / size
    return np.asarray(np.column_stack([3.6 * np.cos(angles), 3.2 * np.sin(angles)]).round(1))


LESSON = Lesson(
    try_this=(
        "Try to place four points so that no thumbnail is shaded. Then switch to Gaussian rules."
    ),
    opening=Scene(
        lesson="shattering",
        data=Data.of(two_classes([(-3, 2), (2.5, 3)], [(3, -2), (-2, -3)]), "lesson"),
        params={"view": "all", "rules": "lines", "four": 1.0},
    ),
    view=view,
    readouts=("made", "all", "traces", "twins", "radon", "phi", "entropy_bound", "outer_bound"),
    controls=(VIEW, RULES, FOUR),
    scenes=(
        staged("three", "Three points", two_classes([(0, 3)], [(-3, -2), (3, -2)]), view="all"),
        staged("six", "Six points", two_classes(_ring(6)[:3], _ring(6)[3:])),
        staged(
            "twenty", "Twenty points", two_classes(_ring(20)[:10], _ring(20)[10:]), view="count"
        ),
        staged(
            "entropy",
            "Φ above the entropy bound",
            two_classes(_ring(4)[:2], _ring(4)[2:]),
            view="count",
        ),
    ),
    layers=(parts.FIELD, parts.BOUNDARY, parts.HULLS),
    point_limit=40,
)
