"""The steps of /path."""

import math
from dataclasses import replace

import numpy as np

from svmviz.kit import BOARD, Attempt, Guide, Scene, Show, Step, opening
from svmviz.lessons.path import TEXT
from svmviz.lessons.path.exercises import EXERCISES, REDUCED
from svmviz.lessons.path.view import LESSON, MU, SLIDER

_START = opening(LESSON)
_SHRINK = opening(LESSON, view="shrink")
_RESCALE = opening(LESSON, view="rescale")

_PICKED_HULLS = Show(layers=("hulls", "full", "bridge", "boundary"), numbers=("mu",))


def _is_down_to_the_means(now: Attempt) -> bool:
    blue_mean = now.X[now.y > 0].mean(axis=0)
    orange_mean = now.X[now.y < 0].mean(axis=0)
    return math.isclose(now["gap"], math.dist(blue_mean, orange_mean))


def _has_the_same_scores(now: Attempt) -> bool:
    return np.allclose(now.svm.training_decision, now.before.svm.training_decision)


def _halved(scene: Scene) -> Scene:
    """In units twice as large. The window follows, or the copy would seem to shrink."""
    data = scene.data
    points = [(first / 2, second / 2) for first, second in data.points]
    return scene.but(data=data.but(points=points, window=[edge / 2 for edge in data.window]))


_STEPS = (
    Step(
        TEXT["margins"],
        start=_START,
        solution=_START.with_params(lam=2.0),
        done=lambda now: now["margin"] < 1,
        show=Show(
            layers=("boundary", "band"),
            controls=(SLIDER.path,),
            numbers=("margin",),
            relabel={"margin": r"\text{margin}"},
            large="margins",
            small=BOARD,
        ),
    ),
    Step(
        TEXT["counts"],
        start=_START,
        solution=_START.with_params(lam=2.0),
        done=lambda now: now["support"] <= 5,
        show=Show(
            layers=("boundary", "band", "support", "box", "errors"),
            controls=(SLIDER.path,),
            numbers=("support", "errors"),
            large="counts",
            small=BOARD,
        ),
    ),
    Step(
        TEXT["charts"],
        start=_START,
        solution=_START.with_params(lam=0.05),
        done=lambda now: now["support"] >= 16,
        show=Show(
            layers=("boundary", "band"),
            controls=(SLIDER.path,),
            numbers=("support",),
            large="alphas",
            small=BOARD,
        ),
    ),
    Step(
        TEXT["shrink"],
        start=_SHRINK,
        solution=_SHRINK.with_params(mu=0.4),
        done=lambda now: now["gap"] > 0,
        show=replace(REDUCED, controls=(MU.path,)),
    ),
    Step(
        TEXT["mean"],
        start=_SHRINK.with_params(mu=0.4),
        solution=_SHRINK.with_params(mu=0.125),
        done=_is_down_to_the_means,
        show=REDUCED,
        show_after=replace(REDUCED, controls=(MU.path,)),
    ),
    Step(
        TEXT["box"],
        start=_START,
        solution=_START.with_params(lam=1.0),
        done=lambda now: now["mu"] > now.before["mu"],
        show=_PICKED_HULLS,
        show_after=replace(_PICKED_HULLS, controls=(SLIDER.path,)),
    ),
    Step(
        TEXT["scale"],
        start=_RESCALE,
        solution=_halved(_RESCALE).with_params(lam=0.6),
        done=_has_the_same_scores,
        show=Show(layers=("boundary", "band"), unlabelled=("boundary", "band"), small="rescaled"),
    ),
)

GUIDE = Guide(TEXT, steps=_STEPS, exercises=EXERCISES)
