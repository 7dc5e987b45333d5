"""The steps of /kernels."""

import math
from dataclasses import replace

from svmviz.kit import BOARD, GO_BACK, Attempt, Gaussian, Guide, Linear, Show, Step, moving, need
from svmviz.kit import opening, with_handles, with_points
from svmviz.lessons.kernels import TEXT
from svmviz.lessons.kernels.exercises import BUILDER, EXERCISES, RULE
from svmviz.lessons.kernels.view import LESSON
from svmviz.svm.kernel_rules import Difference, Product, Sum

_START = opening(LESSON)
_FOUR = with_points(_START, [(-3, 2), (-2, 1)], [(1, -3), (2.5, -2.5)]).but(kernel=Gaussian(2))
_AROUND = _FOUR.with_params(view="around")
_FAR_OUT = with_handles(_AROUND, probe=(4, 0))
_UNEXPOSED = with_points(opening(LESSON, "hidden"), [(-1, 1), (-1, -1)], [(3.5, 0)])
_MERGED = opening(LESSON, "merge")


_SHADING = Show(layers=("field",), numbers=("kernel",))
_SHADING_AND_VALUE = replace(_SHADING, numbers=("kernel", "at_x"))


def _first_and_third(attempt: Attempt) -> float:
    """K between the points #1 and #3."""
    return float(attempt.scene.kernel(attempt.X, attempt.X)[0, 2])


def _joins_the_same_parts_by(rule: type[Product | Difference], now: Attempt) -> bool:
    kernel, parts = now.scene.kernel, (Gaussian(2), Linear())
    need(
        kernel in (Sum(*parts), Product(*parts), Difference(*parts)),
        TEXT.say("product/other-parts", go_back=GO_BACK),
    )
    return isinstance(kernel, rule)


def _tells_the_points_apart(now: Attempt) -> bool:
    need(isinstance(now.scene.kernel, Gaussian), TEXT.say("merge/not-gaussian", go_back=GO_BACK))
    return bool(now["margin"] > 0)


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["around"],
            start=_AROUND,
            solution=with_handles(_AROUND, probe=(0, 0)),
            done=lambda now: now["at_x"] == now.before["at_x"] == 1,
            show=replace(_SHADING, numbers=()),
            show_after=replace(_SHADING, numbers=("at_x",)),
        ),
        Step(
            TEXT["gram"],
            start=_FOUR,
            solution=moving(_FOUR, 3, (-3, 2.8)),
            done=lambda now: _first_and_third(now.before) < 0.005 and _first_and_third(now) > 0.8,
            show=Show(large="gram", small=BOARD),
        ),
        Step(
            TEXT["difference"],
            start=_FAR_OUT.but(kernel=Gaussian(2) + 0.1 * Linear()),
            solution=_FAR_OUT.but(kernel=Gaussian(2) - 0.1 * Linear()),
            done=lambda now: math.isclose(now["at_x"], -0.6),
            show=_SHADING_AND_VALUE,
        ),
        Step(
            TEXT["expose"],
            start=_UNEXPOSED,
            solution=moving(_UNEXPOSED, 3, (0.7, 0)),
            done=lambda now: now["negative"] < 0,
            show=replace(RULE, numbers=("negative",), small="gram"),
        ),
        Step(
            TEXT["product"],
            start=_START,
            solution=_START.but(kernel=Gaussian(2) * Linear()),
            done=lambda now: _joins_the_same_parts_by(Product, now),
            show=BUILDER,
        ),
        Step(
            TEXT["merge"],
            start=_MERGED,
            solution=_MERGED.but(kernel=Gaussian(2)),
            done=_tells_the_points_apart,
            show=BUILDER,
        ),
        Step(
            TEXT["eigenvalues"],
            start=_START,
            solution=_START.but(kernel=Gaussian(2) - Linear()),
            done=lambda now: _joins_the_same_parts_by(Difference, now),
            show=Show(large="eigenvalues", controls=("kernel",), numbers=("kernel",)),
        ),
    ),
    exercises=EXERCISES,
)
