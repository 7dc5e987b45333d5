"""The steps of /margin-dimension."""

import math
from dataclasses import replace

from svmviz.kit import Attempt, Gaussian, Guide, Linear, Show, Step, moving, opening, with_points
from svmviz.lessons.margin_dimension import TEXT
from svmviz.lessons.margin_dimension.exercises import EXERCISES
from svmviz.lessons.margin_dimension.view import LESSON

_START = opening(LESSON)
_SMALL = with_points(_START, [(-0.5, 1)], [(-2, -1), (2, -1)])
_SIMPLEX = _START.with_params(view="simplex", n=4)
_FOUR = opening(LESSON, "four")

_BAND = Show(
    layers=("boundary", "band", "width"), unlabelled=("boundary", "band"), numbers=("gamma",)
)
_SPREAD = replace(
    _BAND, layers=("boundary", "band", "spread"), numbers=("gamma", "variance", "ratio")
)
_CURVED = Show(
    layers=("field", "boundary", "band", "hulls"),
    unlabelled=("boundary", "band"),
    numbers=("gamma",),
)


def _own_points(attempt: Attempt, size: int) -> bool:
    return attempt.setting("view") == "points" and len(attempt.y) == size


def _is_triangle(attempt: Attempt) -> bool:
    return _own_points(attempt, 3) and attempt.scene.kernel == Linear()


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["worst"],
            start=_START,
            solution=moving(_START, 1, (-0.5, 4)),
            done=lambda now: _is_triangle(now) and now["gamma"] > 2,
            show=_BAND,
        ),
        Step(
            TEXT["scale"],
            start=_SMALL,
            solution=with_points(_START, [(-1, 2)], [(-4, -2), (4, -2)]),
            done=lambda now: math.isclose(now["ratio"], now.before["ratio"]),
            show=_SPREAD,
        ),
        Step(
            TEXT["floor"],
            start=_START,
            solution=opening(LESSON, "equilateral"),
            done=lambda now: _is_triangle(now) and now["gamma"] > 0 and now["ratio"] < 2,
            show=_SPREAD,
        ),
        Step(
            TEXT["simplex"],
            start=_SIMPLEX,
            solution=_SIMPLEX.with_params(n=12),
            done=lambda now: now.setting("view") == "simplex" and now["ratio"] > 10,
            show=Show(controls=("params.n",), numbers=("ratio",)),
        ),
        Step(
            TEXT["ladder"],
            start=_SIMPLEX,
            solution=_SIMPLEX.with_params(n=10),
            done=lambda now: math.isclose(now["ratio"], 3**2),
            show=Show(large="ladder"),
            show_after=Show(large="ladder", controls=("params.n",)),
        ),
        Step(
            TEXT["gaussian"],
            start=_FOUR,
            solution=_FOUR.but(kernel=Gaussian(1.8)),
            done=lambda now: _own_points(now, 4) and now["gamma"] > 0 and now["ratio"] < 3.1,
            show=replace(
                _CURVED, controls=("kernel", "kernel.sigma"), numbers=("gamma", "ratio", "bound")
            ),
        ),
    ),
    exercises=EXERCISES,
    free=("labels",),
)
