"""What a lesson declares."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files

from svmviz.data.points import PointSet
from svmviz.lessons.kit.context import Context
from svmviz.lessons.kit.controls import Control
from svmviz.scene.frame import Frame
from svmviz.scene.scene import Data, Parameter, Scene
from svmviz.scene.theme import Role

START = "start"


@dataclass(frozen=True)
class Action:
    """A button that turns a scene into another."""

    name: str
    title: str
    apply: Callable[[Scene], Scene]


@dataclass(frozen=True)
class Layer:
    """An entry of the key under the board, which also switches its roles on and off."""

    name: str
    title: str
    roles: tuple[Role, ...]


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    statements: str
    summary: str
    try_this: str
    opening: Scene
    view: Callable[[Scene, Context], Frame]
    controls: tuple[Control, ...] = ()
    actions: tuple[Action, ...] = ()
    scenes: tuple[Action, ...] = ()  # special cases and counterexamples to load
    layers: tuple[Layer, ...] = ()
    point_limit: int = 2000
    follows: bool = False  # the user's points come here by themselves

    @property
    def address(self) -> str:
        return "" if self.name == START else self.name

    @property
    def words(self) -> str:
        name = self.name.replace("-", "_")
        return files("svmviz.lessons").joinpath(f"{name}.md").read_text(encoding="utf-8")


def staged(name: str, title: str, points: PointSet, **params: Parameter) -> Action:
    """An action that loads these points and parameters."""
    data = Data.of(points, "lesson")
    return Action(name, title, lambda scene: scene.but(data=data).with_params(**params))
