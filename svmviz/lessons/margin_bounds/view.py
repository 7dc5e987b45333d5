"""Thm 4.2.8, the margin bound after it and Cor 4.2.9, on a sample large enough for them."""

import math
from dataclasses import replace
from functools import cache

from svmviz.kit.context import Context
from svmviz.kit.controls import Slider, views
from svmviz.kit.experiments import Experiment
from svmviz.kit.generalising import bound_readout, bound_text, percent, reseed
from svmviz.kit.lesson import Layer, Lesson
from svmviz.lessons.margin_bounds import chart, sample, small
from svmviz.scene.frame import Frame, Later, Panel
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.training_set import TrainingSet
from svmviz.scene.typeset import readout
from svmviz.theory.large_sample import RADII, STEPS, LargeSample, Scoring, Study

VIEW = views(sample="The sample", chart="All the bounds against N", small="Too few points")
_LARGE = VIEW.at("sample", "chart")
SIZE = Slider(
    "params.N",
    symbol="N",
    title="N, the training size; the shadow is as large",
    span=(1000, 500_000),
    limits=(1000, 500_000),
    whole=True,
    when=_LARGE,
)
NOISE = Slider(
    "params.noise",
    symbol="flipped",
    title="The share of labels flipped",
    span=(0, 0.1),
    limits=(0, 0.2),
    step=0.005,
    when=_LARGE,
)
_LABELS = {
    "errors": r"\text{shadow error (as drawn, pulled in)}",
    "quantile_bound": r"\text{Theorem 4.2.8}",
    "margin_bound": r"\text{the margin bound}",
    "corollary_bound": rf"\text{{Corollary 4.2.9 (prior weight 1/{len(RADII)})}}",
}


def view(scene: Scene, ctx: Context) -> Frame:
    if VIEW.read(scene) == "small":
        return small.view(ctx)
    N = int(SIZE.read(scene))
    noise = NOISE.read(scene)

    @cache
    def drawn() -> LargeSample:
        """Too large to keep, so a run that is continued draws it again from the seed."""
        return LargeSample(N, noise, scene.seed)

    def show(done: list[Scoring | Study]) -> Frame:
        if done and isinstance(done[-1], Study):
            return _finished_frame(done[-1], N, scene)
        return _unfinished_frame(N)

    return Experiment(
        name="margin-bounds",
        inputs=(N, noise),
        seed=scene.seed,
        total=STEPS,
        step=lambda done, rng: drawn().step(done),
        show=show,
    ).run(ctx)


def _unfinished_frame(N: int) -> Frame:
    return Frame(
        f"The bounds appear once all {2 * N:,} points have been scored, in {STEPS} steps.",
        readouts=[readout(name, latex, None) for name, latex in _LABELS.items()],
        panels=[Later("margins", "The training margins"), Later("quantiser", "The quantiser ζ")],
        stage=Panel("stage", "", window=sample.WINDOW, marks=[], equal=True),
    )


def _finished_frame(study: Study, N: int, scene: Scene) -> Frame:
    nearest_radius = int(abs(RADII - math.hypot(*scene.handles["radius"])).argmin())
    pulled = study.pulled[nearest_radius]
    if VIEW.read(scene) == "chart":
        stage = chart.stage(study, pulled, N)
        sentence = (
            f"The dots come from parts of this sample, up to N = {N:,}. In the grey, the "
            "curves hold its figures and extrapolate. "
            f"The shadow error is {percent(study.plain.shadow_error)}."
        )
    else:
        stage = sample.stage(study, pulled)
        sentence = (
            f"The shadow error is {percent(study.plain.shadow_error)}. With the true R = "
            f"{plain(study.plain.R)}, Thm 4.2.8 {bound_text(_bound_of(study.plain))}. With the "
            f"strays pulled in to {plain(pulled.R)}, Cor 4.2.9 {bound_text(_bound_of(pulled))}."
        )
    bounds = {
        "quantile_bound": _bound_of(study.plain),
        "margin_bound": study.others["margin"][study.sizes.index(N)],
        "corollary_bound": _bound_of(pulled),
    }
    return Frame(
        sentence,
        stage=stage,
        readouts=[
            readout("errors", _LABELS["errors"], (study.plain.shadow_error, pulled.shadow_error)),
            *(bound_readout(name, _LABELS[name], bound) for name, bound in bounds.items()),
        ],
        panels=[sample.histogram(pulled), sample.quantiser(pulled)],
        training_set=TrainingSet(
            *study.first,
            lam=1.0,
            about="The hyperplane is fitted to these, the first training points.",
        ),
    )


def _bound_of(scoring: Scoring) -> float | None:
    return scoring.best.bound if scoring.best else None


LESSON = Lesson(
    try_this=(
        "In “The sample”, drag the handle inwards. Why does the bound fall, while the error stays?"
    ),
    opening=Scene(
        lesson="margin-bounds",
        params={"view": "sample", "N": 200_000.0, "noise": 0.0},
        handles={"radius": (0, 5)},
    ),
    view=view,
    readouts=(
        "errors",
        "needed",
        "available",
        "printed",
        "margin_bound",
        "quantile_bound",
        "corollary_bound",
    ),
    controls=(VIEW, SIZE, NOISE),
    actions=(replace(reseed("Draw again"), when=_LARGE),),
    layers=(
        Layer("prior", "the radii of the prior", (Role.WIRE,)),
        Layer("moves", "pulled in", (Role.GHOST_THREAD,)),
    ),
    point_limit=0,
)
