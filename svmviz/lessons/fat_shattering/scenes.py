"""From a family of functions to a scene and back, for the steps and the exercises."""

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import opening
from svmviz.lessons.fat_shattering.settings import family_of
from svmviz.lessons.fat_shattering.view import LESSON
from svmviz.scene.scene import Scene
from svmviz.theory.fat_shattering import Function


def scene_of(*family: Function, b: int = 5) -> Scene:
    cells = {
        f"f{i}x{x}": value
        for i, function in enumerate(family, start=1)
        for x, value in enumerate(function, start=1)
    }
    return opening(LESSON, size=len(family), n=len(family[0]), b=b, **cells)


def functions_on(attempt: Attempt) -> list[Function]:
    """From the settings, since each view has only some of the readouts."""
    return family_of(attempt.scene).functions
