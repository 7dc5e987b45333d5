"""The steps of /compression."""

from dataclasses import replace

import numpy as np

from svmviz.kit import Attempt, Badges, Curves, Data, Floats, Gaussian, Guide, Recipe, Role, Show
from svmviz.kit import Step, moving, opening
from svmviz.lessons.compression import TEXT
from svmviz.lessons.compression.exercises import EXERCISES
from svmviz.lessons.compression.view import LESSON, sets_a_whole_class_aside

_START = opening(LESSON)
_LARGE = Recipe(name="overlap", size=600, noise=0, seed=3)

_RINGS = Show(layers=("boundary", "J"), unlabelled=("boundary",), numbers=("J",))
_BOUND = replace(_RINGS, numbers=("J", "errors", "bound"))


def _boundary(attempt: Attempt) -> list[Floats]:
    for mark in attempt.frame.board:
        if isinstance(mark, Curves) and mark.role is Role.BOUNDARY:
            return mark.parts
    return []


def _keeps_its_rule(attempt: Attempt) -> bool:
    return np.allclose(_boundary(attempt), _boundary(attempt.before))


def _moved_a_ringed_point(attempt: Attempt) -> bool:
    for mark in attempt.before.frame.board:
        if isinstance(mark, Badges) and mark.role is Role.NAMED:
            return bool(np.isin(attempt.moved, mark.index).any())
    return False


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["shadow"],
            start=_START,
            solution=moving(_START, 199, (-3, -3)),
            done=_keeps_its_rule,
            show=replace(_RINGS, layers=("boundary",), numbers=("errors",)),
        ),
        Step(
            TEXT["few"],
            start=_START,
            solution=moving(_START, 107, (1.3, -0.1)),
            done=_moved_a_ringed_point,
            show=_RINGS,
        ),
        Step(
            TEXT["drop"],
            start=_START,
            solution=_START.with_params(lam=0.02),
            done=lambda now: sets_a_whole_class_aside(now.svm),
            show=replace(_RINGS, layers=("boundary", "J", "box"), controls=("params.lam",)),
        ),
        Step(
            TEXT["luck"],
            start=_START,
            solution=opening(LESSON, "reseed"),
            done=lambda now: now.scene.seed != now.start.seed,
            show=replace(_BOUND, controls=("reseed",)),
        ),
        Step(
            TEXT["eta"],
            start=_START,
            solution=_START.with_params(eta=0.1),
            done=lambda now: now["J"] == 2 and now.setting("eta") > 0,
            show=replace(_BOUND, controls=("params.eta",)),
        ),
        Step(
            TEXT["rich"],
            start=_START,
            solution=_START.but(kernel=Gaussian(1)),
            done=lambda now: now["J"] == 14 and now.get("bound") is None,
            show=replace(_BOUND, layers=("field", "boundary", "J")),
        ),
        Step(
            TEXT["more"],
            start=_START,
            solution=_START.but(data=Data.of(_LARGE.make(), "lesson", _LARGE)),
            done=lambda now: now["J"] == 3 and round(now["bound"], 2) == 0.57,
            show=_BOUND,
        ),
    ),
    exercises=EXERCISES,
)
