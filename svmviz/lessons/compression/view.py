"""Section 4.2.1: a rule that a few points fix cannot be far worse on new points."""

import numpy as np

from svmviz.data.distributions import overlap
from svmviz.kit import KERNEL, LAMBDA, SIGMA, Badges, Chance, Context, Data, Floats, Frame, Layer
from svmviz.kit import Lesson, Linear, PointSet, Readout, Recipe, Role, Scene, Slider, SliderNote
from svmviz.kit import SVM, TrainingSet, Unsolved, bound_text, fields, looks_of, parts, percent
from svmviz.kit import percent_bound, percent_readout, plain, readout, reseed, staged, within
from svmviz.lessons.compression.charts import charts
from svmviz.lessons.compression.halves import ErrorsAndBound, Halves
from svmviz.theory.compression import NoCompressionSet, compress, split

ETA = Slider(
    "params.eta",
    symbol=r"$\eta$",
    word="drop below",
    title=r"$\eta$, which drops the points with a small $\alpha$",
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
        raise Unsolved("The training set has only one class. Add points, or press “Split anew”.")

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
    frame.board = [*rule, set_aside, Badges(Role.NAMED, train[compression.J])]
    frame.readouts = _readouts(scores)
    frame.slider_notes = [SliderNote(ETA.path, rf"keeps $\alpha > {plain(compression.eta, 2)}$")]
    return frame


def sets_a_whole_class_aside(soft: SVM) -> bool:
    """Whether the points below their limit lack a class, so that no hard margin can be fitted."""
    labels_left = np.delete(soft.y, soft.at_box)
    return len(set(labels_left)) < 2


def _looks(halves: Halves) -> list[Role]:
    """Shadow points are faint. Of an odd number of points, one is in neither half, and is grey."""
    everyone = np.arange(len(halves.y))
    is_training = np.isin(everyone, halves.train)
    is_shadow = np.isin(everyone, halves.shadow)
    labels = np.where(is_training | is_shadow, halves.y, 0)
    return looks_of(labels, faint=is_shadow)


def _sentence(soft: SVM, scores: ErrorsAndBound) -> str:
    return (
        f"The {scores.size} ringed points, out of {len(soft.y)} training points, are enough to "
        f"rebuild the boundary. It gets {percent(scores.test_error)} of the faint test points "
        f"wrong. The bound on that error {bound_text(scores.bound)}."
    )


def _readouts(scores: ErrorsAndBound | None) -> list[Readout]:
    size = errors = bound = None
    if scores:
        size = scores.size
        errors = (scores.training_error, scores.test_error)
        bound = scores.bound
    return [
        readout("J", r"\text{size}\ |J|", size),
        percent_readout("errors", r"\text{training error, test error}", errors),
        percent_bound("bound", r"\text{bound on the test error}", bound),
    ]


_OPENING = Recipe(name="overlap", size=200, noise=0, seed=3)


def _few(positives: int) -> PointSet:
    """Sixteen points, with this many positive ones in each half of the first split."""
    y = -np.ones(16)
    for half in split(16, seed=0):
        y[half[:positives]] = 1
    return PointSet(overlap(Chance(1), y).round(1), y)


LESSON = Lesson(
    opening=Scene(
        lesson="compression",
        data=Data.of(_OPENING.make(), "lesson", _OPENING),
        params={"lam": 0.5, "eta": 0.0},
    ),
    view=view,
    readouts=("J", "errors", "bound"),
    controls=(KERNEL, SIGMA, LAMBDA, ETA),
    actions=(reseed("Split anew"),),
    scenes=(
        staged("none", "Nothing left to refit", _few(4), kernel=Linear(), lam=0.1),
        staged("one", "One class left", _few(2), kernel=Linear(), lam=0.1),
    ),
    layers=(
        parts.FIELD,
        parts.BOUNDARY,
        parts.BAND,
        Layer("J", "compression set $J$", (Role.NAMED,)),
        Layer("box", "at its limit, so set aside", (Role.AT_BOX,)),
    ),
    point_limit=600,
)
