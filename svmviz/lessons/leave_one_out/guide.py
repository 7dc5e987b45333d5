"""The steps of /leave-one-out."""

from dataclasses import replace

import numpy as np

from svmviz.kit import Attempt, Gaussian, Guide, Show, Step, moving, opening
from svmviz.lessons.leave_one_out import TEXT
from svmviz.lessons.leave_one_out.exercises import EXERCISES
from svmviz.lessons.leave_one_out.proof import PROOF
from svmviz.lessons.leave_one_out.view import LESSON

_TEN_POINTS = opening(LESSON, view="test", m=10.0).but(seed=2)
_START = opening(LESSON)
_WITHOUT_THE_LAST = _START.but(
    data=_START.data.but(points=_START.data.points[:-1], labels=_START.data.labels[:-1])
)
_SAMPLES = opening(LESSON, view="samples", trials=200.0)

_TESTED = Show(layers=("boundary", "test", "test-errors"), numbers=("training_error", "test_error"))
_RINGS = Show(layers=("boundary", "support"), unlabelled=("boundary",))
_GHOSTS = replace(_RINGS, layers=(*_RINGS.layers, "ghosts", "errors"))
_MEANS = Show(large="means", numbers=("leave_one_out", "risk", "support_rate"))


def _keeps_its_boundary(attempt: Attempt) -> bool:
    now, before = attempt.svm, attempt.before.svm
    return np.allclose([*now.w, now.b], [*before.w, before.b])


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["new-points"],
            start=_TEN_POINTS,
            solution=_TEN_POINTS,
            done=lambda now: (now["training_error"], now["test_error"]) == (0, 0.107),
            show=Show(layers=("boundary",), numbers=("training_error",)),
            show_after=_TESTED,
        ),
        Step(
            TEXT["test-set"],
            start=_TEN_POINTS,
            solution=_TEN_POINTS.with_params(m=50.0),
            done=lambda now: now.setting("m") >= 50,
            show=replace(_TESTED, controls=("params.m",)),
        ),
        Step(
            TEXT["idle"],
            start=_START,
            solution=_WITHOUT_THE_LAST,
            done=_keeps_its_boundary,
            show=_RINGS,
        ),
        Step(
            TEXT["ghosts"],
            start=_START,
            solution=moving(_START, 8, (3.6, 0)),
            done=lambda now: now.setting("view") == "points" and now["leave_one_out"] == 0,
            show=replace(_GHOSTS, numbers=("leave_one_out",)),
            show_after=replace(_GHOSTS, numbers=("leave_one_out", "support_rate")),
        ),
        Step(
            TEXT["memory"],
            start=_START.but(kernel=Gaussian(3)),
            solution=_START.but(kernel=Gaussian(0.5)),
            done=lambda now: (now.before["leave_one_out"], now["leave_one_out"]) == (0, 7 / 15),
            show=Show(
                layers=("field", "boundary", "support", "errors"),
                unlabelled=("boundary",),
                numbers=("training_error", "leave_one_out", "support_rate"),
            ),
        ),
        Step(
            TEXT["risk"],
            start=_SAMPLES.with_params(trials=10.0),
            solution=_SAMPLES,
            done=lambda now: now.setting("trials") >= 200 and now["risk"] >= 0,
            show=replace(_MEANS, controls=("params.trials",)),
        ),
        Step(
            TEXT["more"],
            start=_SAMPLES,
            solution=_SAMPLES.with_params(m=40.0),
            done=lambda now: 0.45 < now["support_rate"] / now.before["support_rate"] < 0.55,
            show=_MEANS,
        ),
    ),
    exercises=EXERCISES,
    proof=PROOF,
    free=("ghosts",),
)
