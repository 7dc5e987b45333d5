"""The steps of /transductive."""

from dataclasses import replace

from svmviz.kit import Attempt, Gaussian, Guide, Show, Step, opening
from svmviz.lessons.transductive import TEXT
from svmviz.lessons.transductive.exercises import EXERCISES
from svmviz.lessons.transductive.view import LESSON

_START = opening(LESSON, trials=20)
_REVEALED = _START.with_params(reveal=True)
_CIRCLES = _START.with_params(population="circles")

_RULE = Show(layers=("training", "shadow", "errors", "boundary"))
_BALL = Show(layers=(*_RULE.layers, "band", "ball"), numbers=("radius_and_margin",))
_BOUND = replace(_BALL, numbers=("h", "bound", "r2"))
_CURVED = Show(layers=(*_RULE.layers, "band", "field"), numbers=("h", "bound"))


def _bound(attempt: Attempt) -> float:
    """No guarantee counts as 1."""
    return float(attempt.get("bound") or 1)


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["shadow"],
            start=_START,
            solution=_REVEALED,
            done=lambda now: now.setting("reveal"),
            show=replace(_RULE, controls=("params.reveal",), numbers=("r2",)),
        ),
        Step(
            TEXT["measure"],
            start=_START,
            solution=_START,
            done=lambda now: now["h"] == 20,
            show=_BALL,
            show_after=replace(_BALL, numbers=("radius_and_margin", "h")),
        ),
        Step(
            TEXT["size"],
            start=_REVEALED,
            solution=_REVEALED.with_params(N=1000),
            done=lambda now: now.setting("N") > 400 and _bound(now) < 0.25,
            show=replace(_BOUND, controls=("params.N",)),
        ),
        Step(
            TEXT["thin"],
            start=_REVEALED,
            solution=_REVEALED.with_params(population="halves"),
            done=lambda now: now.get("bound") is None and now["h"] > 1e6 and now["r2"] < 0.025,
            show=_BOUND,
        ),
        Step(
            TEXT["many"],
            start=_START.with_params(eps=0.5),
            solution=_START.with_params(eps=0.5, view="many"),
            done=lambda now: now["r2"] == 0 and now["bound"] > 0.35,
            show=replace(_BALL, numbers=("bound",)),
            show_after=Show(large="samples", numbers=("bound", "r2")),
        ),
        Step(
            TEXT["kernel"],
            start=_CIRCLES,
            solution=_CIRCLES.but(kernel=Gaussian(3)),
            done=lambda now: now.scene.kernel == Gaussian(3) and _bound(now) < 1,
            show=replace(_CURVED, controls=("kernel",)),
            show_after=replace(_CURVED, controls=("kernel", "kernel.sigma")),
        ),
    ),
    exercises=EXERCISES,
    free=("reveal",),
)
