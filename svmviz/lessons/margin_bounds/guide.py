"""The steps of /margin-bounds."""

import math
from dataclasses import replace

from svmviz.kit import BOARD, Attempt, Guide, Scene, Show, Step, opening, with_handles
from svmviz.lessons.margin_bounds import TEXT
from svmviz.lessons.margin_bounds.exercises import EXERCISES
from svmviz.lessons.margin_bounds.view import LESSON
from svmviz.theory import large_sample

# Each new N, noise or seed takes a job, so most scenes differ only in the handle.
_START = opening(LESSON)
_DRAWN = _START.with_params(view="drawn")
_N = 200_000

_PULLED = Show(layers=("ball", "cut", "moves"), numbers=("h", "corollary_bound"))
_MARGINS = Show(numbers=_PULLED.numbers, large="margins")


def _pulled_to(radius: float) -> Scene:
    return with_handles(_START, radius=(0, radius))


def _corollary(attempt: Attempt) -> float:
    """No guarantee counts as 1."""
    return float(attempt.get("corollary_bound") or 1)


def _share_with_margins(attempt: Attempt, low: float, high: float) -> float:
    """The share of the training points, as drawn, whose margins are in this range."""
    N = int(attempt.setting("N"))
    counts = large_sample.study(N, attempt.setting("noise"), attempt.scene.seed).plain.histogram
    starts = large_sample.BINS[:-1]
    return float(counts[(low <= starts) & (starts < high)].sum() / N)


def _compression_wins(attempt: Attempt) -> bool:
    study = large_sample.study(_N, 0.0, attempt.scene.seed)
    compression, transductive = (
        study.others[name][study.sizes.index(_N)] or 1 for name in ("compression", "transductive")
    )
    return compression < transductive < _corollary(attempt)


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["distances"],
            start=_DRAWN,
            solution=_DRAWN.with_params(noise=0.05),
            done=lambda now: _share_with_margins(now, -3.8, -2.2) > 0.045,
            show=Show(),
            show_after=Show(large="margins"),
        ),
        Step(
            TEXT["cut"],
            start=_DRAWN.with_params(N=400_000),
            solution=_DRAWN.with_params(N=400_000),
            done=lambda now: _share_with_margins(now, -math.inf, 4) > 0.99 and now["h"] == 769,
            show=Show(layers=("ball", "cut"), numbers=("h",), large="margins", small=BOARD),
        ),
        Step(
            TEXT["unseen"],
            start=_DRAWN,
            solution=_DRAWN.with_params(N=400_000),
            done=lambda now: now.get("quantile_bound") is not None,
            show=Show(
                layers=("ball", "cut"),
                controls=("params.N",),
                numbers=("shadow_error", "quantile_bound"),
            ),
        ),
        Step(
            TEXT["pull"],
            start=_pulled_to(10),
            solution=_pulled_to(3),
            done=lambda now: _corollary(now) < 0.1,
            show=_PULLED,
        ),
        Step(
            TEXT["limit"],
            start=_pulled_to(2),
            solution=_pulled_to(1),
            done=lambda now: math.isclose(_corollary(now), _corollary(now.before), rel_tol=0.01),
            show=replace(_PULLED, large="margins", small=BOARD),
        ),
        Step(
            TEXT["noise"],
            start=_pulled_to(3),
            solution=_pulled_to(3).with_params(noise=0.05),
            done=lambda now: _corollary(now.before) + 0.05 < _corollary(now) < 1,
            show=_MARGINS,
        ),
        Step(
            TEXT["compare"],
            start=_pulled_to(3),
            solution=_pulled_to(3).with_params(view="chart"),
            done=_compression_wins,
            show=replace(
                _PULLED,
                numbers=("corollary_bound",),
                relabel={"corollary_bound": r"\text{“pulled in” bound}"},
            ),
        ),
    ),
    exercises=EXERCISES,
    free=("view",),
)
