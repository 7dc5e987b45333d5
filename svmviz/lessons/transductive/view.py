"""Prop 4.2.5: a bound on the shadow error, from a margin over training and shadow points."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, SIGMA, Choice, Option, Slider, views
from svmviz.kit.experiments import Experiment
from svmviz.kit.generalising import (
    EPSILON,
    KERNEL,
    POPULATION,
    STAGE,
    bound_readout,
    bound_text,
    no_guarantee_line,
    percent,
    reseed,
    rule_on_stage,
    sample_dots,
)
from svmviz.kit.lesson import Layer, Lesson
from svmviz.scene.frame import Axis, Curves, Dots, Frame, Label, Panel, Polygons
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.training_set import TrainingSet
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Linear
from svmviz.theory import bounds
from svmviz.theory.populations import POPULATIONS
from svmviz.theory.transduction import Transduction, transduce

VIEW = views(one="One sample", many="Many samples")
SIZE = Slider(
    "params.N",
    symbol="N",
    title="N, the training size",
    span=(20, 2000),
    limits=(2, 2000),
    whole=True,
)
RATIO = Slider(
    "params.k", symbol="k", title="k: the shadow has kN points", span=(1, 4), limits=(1, 4), step=1
)
REVEAL = Choice(
    "params.reveal",
    title="Shadow labels",
    options=(Option("hidden", False), Option("revealed", True)),
    when=VIEW.at("one"),
)
TRIALS = Slider(
    "params.trials",
    symbol="samples",
    title="How many samples",
    span=(10, 300),
    limits=(2, 1000),
    step=1,
    when=VIEW.at("many"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    name, N, k = str(POPULATION.read(scene)), int(SIZE.read(scene)), int(RATIO.read(scene))
    lam, eps = LAMBDA.read(scene), EPSILON.read(scene)
    inputs = (name, N, k, scene.kernel, lam)

    def draw(rng: Generator) -> tuple[Floats, Floats, Transduction]:
        X, y = POPULATIONS[name].draw(rng, (k + 1) * N)
        return X, y, transduce(X, y, N, scene.kernel, lam)

    def one_sample(done: object, rng: Generator) -> tuple[int | None, float, float]:
        _, _, result = draw(rng)
        return result.h, result.r1, result.r2

    def bound_of(h: int | None, r1: float) -> float | None:
        return None if h is None else bounds.transductive(N=N, k=k, h=h, r1=r1, eps=eps)

    X, y, first = ctx.cache.recall(
        "first", lambda: draw(np.random.default_rng(scene.seed)), *inputs, scene.seed
    )
    training_set = TrainingSet(
        X[:N], y[:N], lam=lam, kernel=scene.kernel, about="This is the training sample."
    )
    many = VIEW.read(scene) == "many"
    revealed = many or bool(REVEAL.read(scene))
    stage = _stage(X, y, N, first, revealed, ctx)
    if not many:
        frame = _one(first, bound_of(first.h, first.r1), revealed, stage)
        chart = _against_h(first, N, k, eps, revealed)
        return replace(frame, panels=[chart], training_set=training_set)
    total = int(TRIALS.read(scene))

    def show(done: list[tuple[int | None, float, float]]) -> Frame:
        return _many(np.array([(bound_of(h, r1) or 1, r2) for h, r1, r2 in done]), total, stage)

    frame = Experiment(
        name="transductive", inputs=inputs, seed=scene.seed, total=total, step=one_sample, show=show
    ).run(ctx)
    return replace(frame, training_set=training_set)


def _stage(
    X: Floats, y: Floats, N: int, result: Transduction, revealed: bool, ctx: Context
) -> Panel:
    shadow = (Role.SPECK_PLUS, Role.SPECK_MINUS) if revealed else (Role.SPECK, Role.SPECK)
    marks = sample_dots(X[N:], y[N:], shadow) + sample_dots(
        X[:N], y[:N], (Role.SMALL_PLUS, Role.SMALL_MINUS)
    )
    if refit := result.refit:
        marks = rule_on_stage(refit, ctx) + marks
        marks.append(Dots(Role.SUPPORT, X[refit.support]))
        if refit.kernel == Linear():
            ball = drawing.circle(X.mean(axis=0), result.R)
            marks += [
                Polygons(Role.DUAL, [ball]),
                Label(Role.DUAL, ball[18], "radius R", toward=(-1, 1)),
            ]
    if revealed:
        marks.append(Dots(Role.SMALL_CROSS, X[N:][(result.guessed != y)[N:]][:300]))
    return Panel("stage", "", window=STAGE, marks=marks, equal=True)


def _one(result: Transduction, bound: float | None, revealed: bool, stage: Panel) -> Frame:
    gamma = result.refit and result.refit.margin
    if gamma is None:
        sentence = (
            "The boxed rule gives every point one label, so there is no margin and no guarantee."
        )
    else:
        sentence = (
            "Refitted to its own labels on all the points, the rule has R/γ = "
            f"{plain(result.R / gamma)}, "
            f"so h = {result.h}. The bound on the shadow error {bound_text(bound)}."
        )
    if revealed:
        sentence += f" The error is {percent(result.r2)}."
    return Frame(
        sentence,
        readouts=[
            readout("radius_and_margin", r"(R, \gamma)", gamma and (result.R, gamma), digits=5),
            readout("h", r"\text{the least}\ h\ \text{with}\ \gamma \ge R\gamma_h", result.h),
            readout("r1", r"\text{training error}\ r_1", result.r1, digits=4),
            bound_readout("bound", r"\text{bound on the shadow error}", bound),
            readout("r2", r"\text{shadow error}\ r_2", result.r2 if revealed else None, digits=4),
        ],
        stage=stage,
    )


def _against_h(result: Transduction, N: int, k: int, eps: float, revealed: bool) -> Panel:
    """What a wider or a thinner margin would have given."""
    sizes = np.unique(np.geomspace(2, max(N, 3), 16).round()).astype(int).tolist()
    curve = np.array(
        [(h, bounds.transductive(N=N, k=k, h=h, r1=result.r1, eps=eps) or 1) for h in sizes]
    )
    right = 1.5 * max(N, result.h or 0)
    marks = [*no_guarantee_line(1.8, right, at=4), Curves(Role.PRIMAL, [curve])]
    if result.h:
        marks.append(Curves(Role.OWN_LINE, [np.array([(result.h, -1), (result.h, 2)])]))
    if revealed:
        marks.append(Curves(Role.SLACK, [np.array([(1.8, result.r2), (right, result.r2)])]))
        marks.append(Label(Role.SLACK, (right**0.8, result.r2), "shadow error", toward=(0, 1)))
    return Panel(
        "against-h",
        "The bound against h, and this sample’s h",
        window=Window(1.8, right, -0.08, 1.25),
        marks=marks,
        x=Axis(log=True),
    )


def _many(results: Floats, total: int, stage: Panel) -> Frame:
    marks = no_guarantee_line(0, total + 1, at=0.8 * total)
    sentence, means = f"None of the {total:,} samples has been scored yet.", [None, None]
    if len(results):
        limits, errors = results.T
        number, useful = np.arange(len(results)) + 1, limits < 1
        marks += [
            Dots(Role.SMALL_DOT, np.column_stack([number, limits])),
            Dots(Role.SMALL_CROSS, np.column_stack([number, errors])),
            Label(Role.SMALL_DOT, (0.15 * total, limits.mean()), "bound", toward=(0, -1), gap=6),
            Label(
                Role.SMALL_CROSS,
                (0.45 * total, errors.mean()),
                "shadow error",
                toward=(0, 1),
                gap=6,
            ),
        ]
        sentence = (
            f"The bound gave no guarantee in any of {len(results)} samples. The shadow error "
            f"averaged {percent(errors.mean())}."
        )
        means = [limits[useful].mean() if useful.any() else None, errors.mean()]
        if useful.any():
            gap = (limits - errors)[useful].min()
            closest = (
                f"never came closer than {plain(100 * gap)} points"
                if gap >= 0
                else f"was passed {np.count_nonzero(errors > limits)} times"
            )
            sentence = (
                f"In {useful.sum()} of {len(results)} samples the bound gave a guarantee. It "
                f"{closest}, for an error of {percent(errors.mean())} on average."
            )
    return Frame(
        sentence,
        readouts=[
            readout("bound", r"\text{mean bound, where it says something}", means[0], digits=4),
            readout("r2", r"\text{mean shadow error}", means[1], digits=4),
        ],
        panels=[
            Panel(
                "samples",
                "Sample by sample",
                window=Window(0, total + 1, -0.08, 1.25),
                marks=marks,
                x=Axis(ticks="whole"),
            )
        ],
        stage=stage,
    )


LESSON = Lesson(
    try_this=(
        "Reveal the shadow labels and compare. How small can N be before the bound says nothing?"
    ),
    opening=Scene(
        lesson="transductive",
        params={
            "view": "one",
            "population": "blobs",
            "N": 400.0,
            "k": 1.0,
            "eps": 0.05,
            "lam": 1.0,
            "reveal": False,
            "trials": 100.0,
        },
    ),
    view=view,
    readouts=("radius_and_margin", "h", "r1", "bound", "r2"),
    controls=(VIEW, POPULATION, KERNEL, SIGMA, LAMBDA, SIZE, RATIO, EPSILON, REVEAL, TRIALS),
    actions=(reseed("Draw again"),),
    layers=(
        Layer("training", "training", (Role.SMALL_PLUS, Role.SMALL_MINUS)),
        Layer("shadow", "shadow", (Role.SPECK, Role.SPECK_PLUS, Role.SPECK_MINUS)),
        Layer("errors", "error", (Role.SMALL_CROSS,)),
        parts.FIELD,
        parts.BOUNDARY,
        parts.BAND,
        parts.ON_MARGIN,
        Layer("ball", "ball", (Role.DUAL,)),
    ),
    point_limit=0,
)
