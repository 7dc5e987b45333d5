"""Section 4.2.1: a rule that a few points fix cannot be far worse on new points."""

from typing import NamedTuple

import numpy as np

from svmviz.data.distributions import overlap
from svmviz.data.examples import Recipe
from svmviz.data.points import PointSet
from svmviz.kit import fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, SIGMA, Slider
from svmviz.kit.generalising import (
    KERNEL,
    bound_readout,
    bound_text,
    looks_of,
    no_guarantee_line,
    percent,
    reseed,
    runs,
)
from svmviz.kit.lesson import Layer, Lesson, Unsolved, staged
from svmviz.scene.frame import (
    Axis,
    Badges,
    Curves,
    Drag,
    Frame,
    Label,
    Later,
    Mark,
    Panel,
    Readout,
    SliderNote,
    Table,
)
from svmviz.scene.notation import REGULARISATION
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.training_set import TrainingSet
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats, Indices
from svmviz.svm.budget import Undecided, within
from svmviz.svm.kernels import Kernel, Linear
from svmviz.svm.solution import fit
from svmviz.theory import bounds
from svmviz.theory.compression import Compression, NoCompressionSet, compress, split

ETA = Slider(
    "params.eta",
    symbol="η",
    title="η, as a share of the largest α",
    span=(0, 0.99),
    limits=(0, 0.999),
    step=0.01,
)
EPS = 0.05
_LAMBDAS = [float(f"{lam:.3g}") for lam in np.geomspace(*LAMBDA.span, 25)]
_TITLES = {"size": "|J| against ⟦λ¦C⟧", "risks": "The bound and the errors against ⟦λ¦C⟧"}


class Halves(NamedTuple):
    X: Floats
    y: Floats
    train: Indices
    shadow: Indices

    def scores(self, packed: Compression) -> tuple[float, float, float | None]:
        """The training error, the shadow error and its bound."""
        r1 = len(packed.errors) / len(self.train)
        r2 = float(np.mean(packed.rule.predict(self.X[self.shadow]) != self.y[self.shadow]))
        return r1, r2, bounds.compression(N=len(self.train), k=1, j=len(packed.J), r1=r1, eps=EPS)


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    halves, lam, share, kernel = (
        Halves(X, y, *split(len(y), scene.seed)),
        LAMBDA.read(scene),
        ETA.read(scene),
        scene.kernel,
    )
    train = halves.train
    if len(set(y[train])) < 2:
        raise Unsolved("The training half holds one class only. Add points, or split them anew.")
    training_set = TrainingSet(
        X[train], y[train], lam=lam, kernel=kernel, about="This is the training half.", index=train
    )
    boxed = ctx.solver.fit(X[train], y[train], lam, kernel)
    frame = Frame(
        "",
        board=[Badges(Role.AT_BOX, train[boxed.at_box])],
        panels=_charts(halves, kernel, share, lam, ctx),
        training_set=training_set,
    )
    frame.looks = looks_of(
        y * np.isin(np.arange(len(y)), [*train, *halves.shadow]), ~np.isin(np.arange(len(y)), train)
    )
    try:
        with within(ctx.clock.deadline):  # settling a faint sign can take long
            packed = compress(
                boxed, share, lambda A, b, slot: ctx.solver.fit(A, b, kernel=kernel, slot=slot)
            )
            r1, r2, bound = halves.scores(packed)
    except NoCompressionSet as reason:
        frame.sentence = f"There is no compression set, and so no bound: {reason}."
        frame.readouts = _readouts(None, None, None, None)
        return frame
    frame.sentence = (
        f"With {len(boxed.at_box)} dropped at the box, {len(packed.J)} of the {len(train)} "
        "training points "
        f"fix the rule. It errs on {percent(r2)} of the faint shadow points, and the bound on that "
        f"{bound_text(bound)}."
    )
    frame.board = [
        *(fields.decision(packed.rule, ctx) or []),
        *frame.board,
        Badges(Role.WITNESS_RING, train[packed.J]),
    ]
    frame.readouts = _readouts(len(packed.J), r1, r2, bound)
    frame.slider_notes = [SliderNote(ETA.path, f"keeps α > {plain(packed.eta, 2)}")]
    return frame


def _readouts(
    size: int | None, r1: float | None, r2: float | None, bound: float | None
) -> list[Readout]:
    errors = None if r1 is None or r2 is None else (r1, r2)
    return [
        readout("J", "|J|", size),
        readout("errors", r"(\text{training},\ \text{shadow})\ \text{error}", errors, digits=4),
        bound_readout("bound", rf"\text{{its bound}}\ (\epsilon = {EPS})", bound),
    ]


def _sweep(halves: Halves, kernel: Kernel, share: float) -> Floats:
    """|J|, r₁, r₂ and the bound at each λ; NaN where there is no compression set."""
    rows, boxed = np.full((len(_LAMBDAS), 4), np.nan), None
    X, y = halves.X[halves.train], halves.y[halves.train]
    for row, lam in zip(rows, _LAMBDAS, strict=True):
        boxed = fit(X, y, lam=lam, kernel=kernel, warm=boxed)
        try:
            packed = compress(boxed, share, lambda A, b, _: fit(A, b, kernel=kernel))
        except NoCompressionSet:
            continue
        r1, r2, bound = halves.scores(packed)
        row[:] = len(packed.J), r1, r2, bound or 1
    return rows


def _charts(
    halves: Halves, kernel: Kernel, share: float, lam: float, ctx: Context
) -> list[Panel | Table | Later]:
    try:
        rows = ctx.cache.recall(
            "sweep", lambda: _sweep(halves, kernel, share), *halves, kernel, share, live=False
        )
    except Undecided:
        return [Later(name, title) for name, title in _TITLES.items()]

    def series(column: int, role: Role, text: str, side: int, share: float) -> list[Mark]:
        pieces = runs(np.column_stack([_LAMBDAS, rows[:, column]]))
        label = (
            [Label(role, pieces[-1][int(share * len(pieces[-1]))], text, toward=(0, side))]
            if pieces and text
            else []
        )
        return [Curves(role, pieces), *label]

    def chart(name: str, top: float, marks: list[Mark], up: Axis) -> Panel:
        cursor = Curves(Role.OWN_LINE, [np.array([(lam, -top), (lam, top)])])
        drags = [Drag(LAMBDA.path, axis=0, limits=LAMBDA.span)]
        return Panel(
            name,
            _TITLES[name],
            window=Window(*LAMBDA.span, -0.05 * top, top),
            marks=[*marks, cursor],
            x=Axis.of(REGULARISATION, log=True),
            y=up,
            drags=drags,
        )

    risks = [
        *no_guarantee_line(*LAMBDA.span, at=10),
        *series(3, Role.PRIMAL, "bound", -1, 0.5),
        *series(1, Role.GHOST, "training", 1, 0.55),
        *series(2, Role.SLACK, "shadow", 1, 0.85),
    ]
    most = float(np.nan_to_num(rows[:, 0]).max())
    return [
        chart("size", 1.2 * most + 1, series(0, Role.PRIMAL, "", 1, 0), Axis(ticks="whole")),
        chart("risks", 1.3, risks, Axis()),
    ]


_OPENING = Recipe(name="overlap", size=200, noise=0, seed=3)


def _few(positives: int) -> PointSet:
    """Sixteen points, with this many positive ones in each half of the first split."""
    y = -np.ones(16)
    for half in split(16, seed=0):
        y[half[:positives]] = 1
    return PointSet(overlap(np.random.default_rng(1), y).round(1), y)


LESSON = Lesson(
    try_this=(
        "Drag a ringed point, then any other. Drag ⟦λ¦C⟧ down until there is no compression set."
    ),
    opening=Scene(
        lesson="compression",
        data=Data.of(_OPENING.make(), "lesson", _OPENING),
        params={"lam": 0.5, "eta": 0.0},
    ),
    view=view,
    readouts=("J", "errors", "bound"),
    controls=(KERNEL, SIGMA, LAMBDA, ETA),
    actions=(reseed("Split into training and shadow anew"),),
    scenes=(
        staged("none", "Nothing left to refit", _few(4), kernel=Linear(), lam=0.1),
        staged("one", "One class left", _few(2), kernel=Linear(), lam=0.1),
    ),
    layers=(
        parts.FIELD,
        parts.BOUNDARY,
        parts.BAND,
        Layer("J", "J", (Role.WITNESS_RING,)),
        Layer("box", "at the box, so dropped", (Role.AT_BOX,)),
    ),
    point_limit=600,
)
