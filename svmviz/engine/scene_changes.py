"""A page is sent a task's scene as the parts that differ from the opening, which are few."""

from typing import Annotated, Any, TypeAlias

from svmviz.course.catalogue import lesson_named
from svmviz.scene.scene import Scene

SceneChanges: TypeAlias = Annotated[dict[str, Any], "some fields of a Scene"]


def changes_in(scene: Scene) -> SceneChanges:
    opening = lesson_named(scene.lesson).opening
    return {key: part for key, part in scene if part != getattr(opening, key)}
