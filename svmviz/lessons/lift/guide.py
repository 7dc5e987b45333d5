"""The steps of /lift."""

import math
from dataclasses import replace

import numpy as np

from svmviz.kit import BOARD, Attempt, Gaussian, Guide, Scene, Show, Step, moving, need, opening
from svmviz.kit import with_handles, with_points
from svmviz.lessons.lift import TEXT
from svmviz.lessons.lift.exercises import (
    BOARD_AND_SPACE,
    EXERCISES,
    MARGIN,
    SPACE,
    SPACE_AND_BOARD,
    close_up,
)
from svmviz.lessons.lift.feature_maps import FEATURE_MAPS
from svmviz.lessons.lift.view import LESSON

_START = opening(LESSON)
_CONE = opening(LESSON, map="cone", turn=25.0)
_MEET = opening(LESSON, "meet")


def _three_bumps(reach: float) -> Scene:
    """Three points in a row, on a slice that runs from −`reach` to `reach`."""
    scene = with_points(
        opening(LESSON, view="bumps", map="kernel", tilt=30.0), [(0, 0)], [(-0.9, 0), (0.9, 0)]
    )
    scene = close_up(scene).but(kernel=Gaussian(0.6))
    return with_handles(scene, start=(-reach, 0), end=(reach, 0))


def _plane_has_little_room(attempt: Attempt) -> bool:
    need(attempt.fitted, TEXT.say("curve/hulls-meet"))
    return bool(attempt["margin"] < 0.5)


def _is_level_at_the_ends(attempt: Attempt) -> bool:
    ends = [attempt.scene.handles["start"], attempt.scene.handles["end"]]
    return np.allclose(attempt.svm.decision(ends), -attempt.svm.b, rtol=0.02)


def _has_the_squared_inner_product(attempt: Attempt) -> bool:
    images = FEATURE_MAPS[attempt.setting("map")](attempt.X)
    return np.allclose(images @ images.T, (attempt.X @ attempt.X.T) ** 2)


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["rise"],
            start=_START.with_params(lift=0.0),
            solution=_START,
            done=lambda now: now.setting("lift") == 1,
            show=replace(SPACE, controls=("params.lift",)),
        ),
        Step(
            TEXT["curve"],
            start=_START,
            solution=moving(_START, 5, (1.3, -0.05)),
            done=_plane_has_little_room,
            show=replace(BOARD_AND_SPACE, numbers=("margin",), relabel=MARGIN),
        ),
        Step(
            TEXT["saddle"],
            start=opening(LESSON, "xor", map="bowl"),
            solution=opening(LESSON, "xor"),
            done=lambda now: now["margin"] > 0 and now.before.get("margin") is None,
            show=SPACE_AND_BOARD,
            show_after=SPACE,
        ),
        Step(
            TEXT["trick"],
            start=_CONE,
            solution=_CONE,
            done=_has_the_squared_inner_product,
            show=SPACE,
            show_after=replace(SPACE, numbers=("kernel",)),
        ),
        Step(
            TEXT["kernel"],
            start=_START,
            solution=_START.with_params(map="kernel"),
            done=lambda now: now.setting("map") == "kernel",
            show=replace(BOARD_AND_SPACE, small="", controls=("params.map",)),
            show_after=replace(
                BOARD_AND_SPACE, small="", controls=("params.map",), numbers=("kernel",)
            ),
        ),
        Step(
            TEXT["bumps"],
            start=_three_bumps(reach=1.3),
            solution=_three_bumps(reach=2.3),
            done=lambda now: _is_level_at_the_ends(now) and now.svm.b > 0,
            show=Show(large="landscape", small="bumps", numbers=("b",)),
        ),
        Step(
            TEXT["ray"],
            start=_MEET,
            solution=_MEET.with_params(map="saddle"),
            done=lambda now: math.isfinite(now["F"]),
            show=replace(
                SPACE,
                large="ray",
                small=BOARD,
                controls=("params.map",),
                numbers=("F",),
                relabel={"F": r"\text{lowest}\ F"},
            ),
        ),
    ),
    exercises=EXERCISES,
    free=("lift", "kernel"),
)
