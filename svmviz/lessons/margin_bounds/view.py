"""Thm 4.2.8, the margin bound after it and Cor 4.2.9, on a sample large enough for them."""

import math
from dataclasses import replace
from functools import cache

from svmviz.kit import Context, Experiment, Frame, Label, Later, Layer, Lesson, Readout, Role, Scene
from svmviz.kit import Slider, TrainingSet, bound_text, percent, percent_bound, percent_readout
from svmviz.kit import plain, readout, reseed, views
from svmviz.lessons.margin_bounds import chart, sample, small
from svmviz.theory.large_sample import RADII, STEPS, LargeSample, Scoring, Study

VIEW = views(drawn="As drawn", sample="Pulled in", chart="All the bounds", small="Too few points")
_LARGE = VIEW.at("drawn", "sample", "chart")
SIZE = Slider(
    "params.N",
    symbol="training $N$",
    title="$N$, the number of training points",
    span=(1000, 500_000),
    limits=(1000, 500_000),
    whole=True,
    when=_LARGE,
)
NOISE = Slider(
    "params.noise",
    symbol="wrong labels",
    title="The share of wrong labels",
    span=(0, 0.1),
    limits=(0, 0.2),
    step=0.005,
    when=_LARGE,
)
_LABELS = {
    "shadow_error": r"\text{shadow error}",
    "errors": r"\text{shadow error (as drawn, pulled in)}",
    "h": r"\text{dimension}\ h\ \text{at the best cut}",
    "quantile_bound": r"\text{bound of Theorem 4.2.8}",
    "margin_bound": r"\text{margin bound}",
    "corollary_bound": r"\text{bound of Corollary 4.2.9}",
}
_AS_DRAWN = ("shadow_error", "h", "quantile_bound", "margin_bound")
_PULLED_IN = ("errors", "h", "corollary_bound", "quantile_bound", "margin_bound")


def view(scene: Scene, ctx: Context) -> Frame:
    if VIEW.read(scene) == "small":
        return small.view(ctx)
    N = int(SIZE.read(scene))
    noise = NOISE.read(scene)
    names = _AS_DRAWN if VIEW.read(scene) == "drawn" else _PULLED_IN

    @cache
    def drawn() -> LargeSample:
        """Too large to keep, so a run that is continued draws it again from the seed."""
        return LargeSample(N, noise, scene.seed)

    def show(done: list[Scoring | Study]) -> Frame:
        if done and isinstance(done[-1], Study):
            return _finished_frame(done[-1], N, scene, names)
        return _unfinished_frame(N, names)

    return Experiment(
        name="margin-bounds",
        inputs=(N, noise),
        seed=scene.seed,
        total=STEPS,
        step=lambda done, rng: drawn().step(done),
        show=show,
    ).run(ctx)


def _unfinished_frame(N: int, names: tuple[str, ...]) -> Frame:
    return Frame(
        f"The bounds appear once all {2 * N:,} points have been scored, in {STEPS} steps.",
        readouts=[readout(name, _LABELS[name], None) for name in names],
        panels=[
            Later("margins", sample.HISTOGRAM_TITLE),
            Later("quantiser", sample.QUANTISER_TITLE),
        ],
        stage=sample.stage([Label(Role.GHOST, (0, 0), "still scoring the points")]),
    )


def _finished_frame(study: Study, N: int, scene: Scene, names: tuple[str, ...]) -> Frame:
    """`names` are those of the readouts that the scene's view shows."""
    nearest_radius = int(abs(RADII - math.hypot(*scene.handles["radius"])).argmin())
    pulled = study.pulled[nearest_radius]
    error = f"The shadow error is {percent(study.plain.shadow_error)}."
    theorem = (
        f"The points reach out to $R = {plain(study.plain.R)}$, and the bound of Theorem 4.2.8 "
        f"{bound_text(_bound_of(study.plain))}."
    )
    if VIEW.read(scene) == "drawn":
        shown, stage = study.plain, sample.as_drawn(study)
        sentence = f"{error} {theorem}"
    elif VIEW.read(scene) == "sample":
        shown, stage = pulled, sample.pulled_in(study, pulled)
        sentence = (
            f"{error} {theorem} With the far points pulled in to {plain(pulled.R)}, the bound of "
            f"Corollary 4.2.9 {bound_text(_bound_of(pulled))}."
        )
    else:
        shown, stage = pulled, chart.stage(study, pulled, N)
        sentence = (
            f"Each curve is one bound, and lower is better. Up to $N = {N:,}$ they are worked out "
            f"on this sample. In the grey part they are only estimates. {error}"
        )
    readouts = _readouts(study, N=N, pulled=pulled, shown=shown)
    return Frame(
        sentence,
        stage=stage,
        readouts=[readouts[name] for name in names],
        panels=[sample.histogram(shown), sample.quantiser(shown)],
        training_set=TrainingSet(
            *study.first,
            lam=1.0,
            about="The hyperplane is fitted to these, the first training points.",
        ),
    )


def _readouts(study: Study, *, N: int, pulled: Scoring, shown: Scoring) -> dict[str, Readout]:
    """Those of every view, by name. h belongs to the scoring that is `shown`."""
    error = study.plain.shadow_error
    bounds = {
        "quantile_bound": _bound_of(study.plain),
        "margin_bound": study.others["margin"][study.sizes.index(N)],
        "corollary_bound": _bound_of(pulled),
    }
    readouts = [
        percent_readout("shadow_error", _LABELS["shadow_error"], error),
        percent_readout("errors", _LABELS["errors"], (error, pulled.shadow_error)),
        readout("h", _LABELS["h"], shown.best.h if shown.best else None),
        *(percent_bound(name, _LABELS[name], bound) for name, bound in bounds.items()),
    ]
    return {one.name: one for one in readouts}


def _bound_of(scoring: Scoring) -> float | None:
    return scoring.best.bound if scoring.best else None


LESSON = Lesson(
    opening=Scene(
        lesson="margin-bounds",
        params={"view": "sample", "N": 200_000.0, "noise": 0.0},
        handles={"radius": (0, 5)},
    ),
    view=view,
    readouts=(*_LABELS, "needed", "available", "printed"),
    controls=(VIEW, SIZE, NOISE),
    actions=(replace(reseed("Draw again"), when=_LARGE),),
    layers=(
        Layer("ball", "ball of radius $R$", (Role.GHOST,)),
        Layer("cut", "within the cut", (Role.WRONG_SIDE,)),
        Layer("moves", "pulled in", (Role.THREAD_PLUS, Role.THREAD_MINUS)),
        Layer("prior", "circles to choose from", (Role.WIRE,)),
    ),
    point_limit=0,
)
