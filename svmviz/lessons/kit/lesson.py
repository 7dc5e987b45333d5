"""What a lesson declares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib.resources import files

from svmviz.data.points import PointSet
from svmviz.lessons.kit.builder import Builder
from svmviz.lessons.kit.context import Context
from svmviz.lessons.kit.controls import Choice, Conditions, Slider
from svmviz.scene.frame import Frame, Link, Mark, Readout
from svmviz.scene.scene import MAX_POINTS, Data, Parameter, Scene
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.kernels import Kernel

START = "start"


class Unsolved(Exception):
    """Raised by a view that has nothing to compute. Its readouts and panels are shown empty."""

    def __init__(
        self,
        sentence: str,
        board: Sequence[Mark] = (),
        link: Link | None = None,
        readouts: Sequence[Readout] = (),
    ) -> None:
        self.sentence, self.board, self.link = sentence, list(board), link
        self.readouts = {readout.name: readout for readout in readouts}  # those that it does have


@dataclass(frozen=True)
class Action:
    """A button that turns a scene into another."""

    name: str
    title: str
    apply: Callable[[Scene], Scene]
    when: Conditions = field(default_factory=dict)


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
    part: str  # of the course
    statements: str
    summary: str
    try_this: str
    opening: Scene
    view: Callable[[Scene, Context], Frame]
    controls: tuple[Slider | Choice | Builder, ...] = ()
    actions: tuple[Action, ...] = ()
    scenes: tuple[Action, ...] = ()  # special cases and counterexamples to load
    layers: tuple[Layer, ...] = ()
    point_limit: int = MAX_POINTS  # 0 for a lesson that shows no points of the user's
    follows: bool = False  # the user's points come here by themselves
    wide: bool = False  # the side panels get as much room as the board
    script: str = ""  # more lines for the exported script, which has X, y, lam, kernel and svm

    @property
    def address(self) -> str:
        return "" if self.name == START else self.name

    @property
    def words(self) -> str:
        name = self.name.replace("-", "_")
        return files("svmviz.lessons").joinpath(f"{name}.md").read_text(encoding="utf-8")


def staged(
    name: str,
    title: str,
    points: PointSet,
    kernel: Kernel | None = None,
    window: Window | None = None,
    **params: Parameter,
) -> Action:
    """An action that loads these points and settings."""
    data = Data.of(points, "lesson")
    data = data.but(window=window or data.window)
    return Action(
        name,
        title,
        lambda scene: scene.but(data=data, kernel=kernel or scene.kernel, seed=0).with_params(
            **params
        ),
    )
