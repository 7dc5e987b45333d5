"""The steps of /fat-shattering."""

from dataclasses import replace
from itertools import product

from svmviz.kit import Guide, Show, Step, opening
from svmviz.lessons.fat_shattering import TEXT
from svmviz.lessons.fat_shattering.exercises import EXERCISES, functions_on, scene_of
from svmviz.lessons.fat_shattering.pairs import dimension
from svmviz.lessons.fat_shattering.view import LESSON
from svmviz.theory.fat_shattering import largest_separated

_THREE_PATTERNS = ((1, 1), (1, 4), (4, 1))
_STEPS = opening(LESSON, "steps")
_NEAR = opening(LESSON, view="separated", edited=6)
_CUBE = scene_of(*product((1, 3), repeat=3), b=3)
_RISING_ON_FOUR = _STEPS.with_params(view="separated", n=4, size=5)

_GRID = Show(layers=("thresholds",))
_DIMENSION = replace(_GRID, numbers=("h",))


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["spare"],
            start=scene_of((2, 3, 2), (3, 4, 3)),
            solution=scene_of((2, 1, 2), (3, 4, 3)),
            done=lambda now: dimension(functions_on(now)) >= 1,
            show=_GRID,
        ),
        Step(
            TEXT["patterns"],
            start=scene_of((2, 2), *_THREE_PATTERNS),
            solution=scene_of((4, 4), *_THREE_PATTERNS),
            done=lambda now: dimension(functions_on(now)) >= 2,
            show=_GRID,
            show_after=_DIMENSION,
        ),
        Step(
            TEXT["steps"],
            start=_STEPS.with_params(size=4),
            solution=_STEPS,
            done=lambda now: now["h"] == 1 and now["pairs"] == 5,
            show=_DIMENSION,
        ),
        Step(
            TEXT["separated"],
            start=_NEAR,
            solution=_NEAR.with_params(f6x3=1),
            done=lambda now: len(largest_separated(functions_on(now))) >= 6,
            show=Show(numbers=("most",)),
        ),
        Step(
            TEXT["short"],
            start=_RISING_ON_FOUR,
            solution=opening(LESSON, "cube", view="separated"),
            done=lambda now: (now.before["most"], now["most"], now["h"]) == (5, 16, 4),
            show=Show(numbers=("most", "h"), large="family"),
        ),
        Step(
            TEXT["split"],
            start=_CUBE.with_params(view="split"),
            solution=_CUBE.with_params(view="split"),
            done=lambda now: now["halves"] == [3, 3] and now["union"] == 7,
            show=Show(numbers=("halves",), large="family"),
            show_after=Show(numbers=("halves", "union"), large="family"),
        ),
    ),
    exercises=EXERCISES,
    free=("view", "edited", "pair", "h"),
)
