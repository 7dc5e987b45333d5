"""The lessons by name. Each is read from its folder in svmviz/lessons/ when it is first needed."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.resources import files

from svmviz.course.order import NAMES, START
from svmviz.kit.context import Context
from svmviz.kit.lesson import Lesson
from svmviz.kit.rendering import apply_action, check_scene, render_lesson
from svmviz.kit.tasks import Guide
from svmviz.scene.frame import Frame
from svmviz.scene.scene import Refusal, Scene


@dataclass(frozen=True, kw_only=True)
class About:
    """What a lesson's text.md holds. The menus read it without importing the lesson."""

    name: str
    title: str
    statements: str  # of the two texts, that the lesson shows
    summary: str
    text: str  # Markdown, in both notations

    @property
    def address(self) -> str:
        return "" if self.name == START else self.name


def _folder(name: str) -> str:
    if name not in NAMES:
        raise Refusal(f"There is no lesson called {name!r}.")
    return name.replace("-", "_")


def lesson_file(name: str, file: str) -> str:
    """The text of a file in a lesson's folder."""
    return files("svmviz.lessons").joinpath(_folder(name), file).read_text(encoding="utf-8")


@cache
def about(name: str) -> About:
    """From the TOML between the two +++ lines of text.md, and the Markdown after them."""
    _, heading, text = lesson_file(name, "text.md").split("+++\n", maxsplit=2)
    return About(name=name, text=text.lstrip(), **tomllib.loads(heading))


@cache
def lesson_named(name: str) -> Lesson:
    """The `LESSON` of its view.py. Raises `Refusal` if there is no such lesson."""
    lesson: Lesson = import_module(f"svmviz.lessons.{_folder(name)}.view").LESSON
    return lesson


@cache
def guide_of(name: str) -> Guide:
    """The `GUIDE` of its guide.py. Making its scenes takes some solving."""
    guide: Guide = import_module(f"svmviz.lessons.{_folder(name)}.guide").GUIDE
    for show in guide.shows:
        show.check(lesson_named(name))
    return guide


def render(scene: Scene, ctx: Context) -> Frame:
    """`render_lesson`, for the lesson that the scene names."""
    return render_lesson(lesson_named(scene.lesson), scene, ctx)


def act(scene: Scene, action: str) -> Scene:
    """`apply_action`, for the lesson that the scene names."""
    return apply_action(lesson_named(scene.lesson), scene, action)


def checked(scene: Scene) -> Scene:
    """`check_scene`, for the lesson that the scene names."""
    return check_scene(lesson_named(scene.lesson), scene)


def completed(scene: Scene) -> Scene:
    """With the defaults of the lesson that it names."""
    return lesson_named(scene.lesson).with_defaults(scene)
