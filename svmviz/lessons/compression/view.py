"""Section 4.2.1: a rule that a few points fix cannot be far worse on new points."""

import numpy as np

from svmviz.data.distributions import overlap
from svmviz.data.examples import Recipe
from svmviz.data.points import PointSet
from svmviz.kit import fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, SIGMA, Slider
from svmviz.kit.generalising import KERNEL, bound_readout, bound_text, looks_of, percent, reseed
from svmviz.kit.lesson import Layer, Lesson, Unsolved, staged
from svmviz.lessons.compression.charts import charts
from svmviz.lessons.compression.halves import EPS, Halves, Scores
from svmviz.scene.frame import Badges, Frame, Readout, SliderNote
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.training_set import TrainingSet
from svmviz.scene.typeset import readout
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import within
from svmviz.svm.kernels import Linear
from svmviz.svm.solution import SVM
from svmviz.theory.compression import NoCompressionSet, compress, split

ETA = Slider(
    "params.eta",
    symbol="η",
    title="η, as a share of the largest α",
    span=(0, 0.99),
    limits=(0, 0.999),
    step=0.01,
)


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    lam = LAMBDA.read(scene)
    share = ETA.read(scene)
    kernel = scene.kernel
    train, shadow = split(len(y), scene.seed)
    halves = Halves(X, y, train, shadow)
    if len(set(y[train])) < 2:
        raise Unsolved("The training half holds one class only. Add points, or split them anew.")

    def hard_fit(points: Floats, labels: Floats, slot: str) -> SVM:
        return ctx.solver.fit(points, labels, kernel=kernel, slot=slot)

    soft = ctx.solver.fit(X[train], y[train], lam, kernel)
    set_aside = Badges(Role.AT_BOX, train[soft.at_box])
    training_set = TrainingSet(
        X[train], y[train], lam=lam, kernel=kernel, about="This is the training half.", index=train
    )
    frame = Frame(
        "",
        board=[set_aside],
        readouts=_readouts(None),
        panels=charts(halves, ctx, kernel=kernel, share=share, lam=lam),
        looks=_looks(halves),
        training_set=training_set,
    )
    try:
        with within(ctx.clock.deadline):  # settling a faint sign can take long
            compression = compress(soft, share, hard_fit)
            scores = halves.scores(compression)
    except NoCompressionSet as reason:
        frame.sentence = f"There is no compression set, and so no bound: {reason}."
        return frame
    rule = fields.decision(compression.rule, ctx) or []
    frame.sentence = _sentence(soft, scores)
    frame.board = [*rule, set_aside, Badges(Role.WITNESS_RING, train[compression.J])]
    frame.readouts = _readouts(scores)
    frame.slider_notes = [SliderNote(ETA.path, f"keeps α > {plain(compression.eta, 2)}")]
    return frame


def _looks(halves: Halves) -> list[Role]:
    """Shadow points are faint. Of an odd number of points, one is in neither half, and is grey."""
    everyone = np.arange(len(halves.y))
    is_training = np.isin(everyone, halves.train)
    is_shadow = np.isin(everyone, halves.shadow)
    labels = np.where(is_training | is_shadow, halves.y, 0)
    return looks_of(labels, faint=is_shadow)


def _sentence(soft: SVM, scores: Scores) -> str:
    return (
        f"With {len(soft.at_box)} dropped at the box, {scores.size} of the {len(soft.y)} training "
        f"points fix the rule. It errs on {percent(scores.test_error)} of the faint shadow points, "
        f"and the bound on that {bound_text(scores.bound)}."
    )


def _readouts(scores: Scores | None) -> list[Readout]:
    size = errors = bound = None
    if scores:
        size = scores.size
        errors = (scores.training_error, scores.test_error)
        bound = scores.bound
    return [
        readout("J", "|J|", size),
        readout("errors", r"(\text{training},\ \text{shadow})\ \text{error}", errors),
        bound_readout("bound", rf"\text{{its bound}}\ (\epsilon = {EPS})", bound),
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
