"""The steps of /features."""

from dataclasses import replace

import numpy as np

from svmviz.kit import Attempt, Curves, Dots, Floats, Gaussian, Guide, Panel, Role, Show, Step
from svmviz.kit import opening
from svmviz.lessons.features import TEXT
from svmviz.lessons.features.exercises import EXERCISES
from svmviz.lessons.features.view import LESSON

_START = opening(LESSON)
_ONE_WAVE = opening(LESSON, m=1.0)
_FINITE = opening(LESSON, view="finite")
_PRIOR = _FINITE.with_params(source="prior", few=40.0)

_STRIPES = Show(layers=("field", "boundary"), unlabelled=("boundary",))
_BOTH_RULES = replace(
    _STRIPES, layers=("field", "boundary", "exact", "support", "errors"), numbers=("errors",)
)


def _corners(attempt: Attempt, role: Role) -> Floats:
    """Those of all the board's curves in this role."""
    curves = [mark for mark in attempt.frame.board if isinstance(mark, Curves)]
    return np.vstack([part for curve in curves if curve.role is role for part in curve.parts])


def _only_the_waves_changed(attempt: Attempt) -> bool:
    def is_kept(role: Role) -> bool:
        return np.array_equal(_corners(attempt, role), _corners(attempt.before, role))

    return is_kept(Role.RIVAL) and not is_kept(Role.BOUNDARY)


def _frequencies(attempt: Attempt) -> Floats:
    chart = next(panel for panel in attempt.frame.panels if isinstance(panel, Panel))
    dots = [mark for mark in chart.marks if isinstance(mark, Dots)]
    return next(mark.at for mark in dots if mark.role is Role.CLOSEST)


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["wave"],
            start=_ONE_WAVE,
            solution=opening(LESSON, "reseed", m=1.0),
            done=lambda now: now.scene.seed != now.start.seed,
            show=replace(_STRIPES, controls=("reseed",)),
        ),
        Step(
            TEXT["mean"],
            start=_ONE_WAVE,
            solution=_START,
            done=lambda now: now["errors"] == 0,
            show=replace(_BOTH_RULES, controls=("params.m",)),
        ),
        Step(
            TEXT["redraw"],
            start=_START,
            solution=opening(LESSON, "reseed"),
            done=_only_the_waves_changed,
            show=_BOTH_RULES,
        ),
        Step(
            TEXT["finite"],
            start=_FINITE.with_params(few=1.0),
            solution=_FINITE.with_params(few=4.0),
            done=lambda now: now["margin"] > 0,
            show=replace(_BOTH_RULES, controls=("params.few",)),
        ),
        Step(
            TEXT["frequencies"],
            start=_PRIOR,
            solution=_PRIOR.but(kernel=Gaussian(1.25)),
            done=lambda now: np.allclose(_frequencies(now), 2 * _frequencies(now.before)),
            show=Show(large="frequencies"),
        ),
    ),
    exercises=EXERCISES,
)
