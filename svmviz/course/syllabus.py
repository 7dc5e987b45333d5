"""The course: its title, its lessons in order, and the lecturer's own scenes.

docs/teaching.md describes the TOML file that SVMVIZ_COURSE names.
"""

import os
import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StringConstraints, ValidationError

from svmviz.course.catalogue import checked, lesson_named
from svmviz.course.order import NAMES, START, THE_CHAPTER
from svmviz.scene.notation import NotationName
from svmviz.scene.scene import Refusal, Scene, Value
from svmviz.scene.sharing import from_file, from_link

SETTING = "SVMVIZ_COURSE"
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


class _Part(Value):
    title: Title
    lessons: list[str] = Field(min_length=1)


class _Scene(Value):
    title: Title
    caption: str = Field(default="", max_length=600)
    link: str | None = None
    file: str | None = None


class _File(Value):
    version: Literal[1] = 1
    title: Title
    notation: NotationName = "chapter"
    part: tuple[_Part, ...] = ()
    scene: tuple[_Scene, ...] = ()


class OwnScene(NamedTuple):
    title: str
    caption: str
    scene: Scene


@dataclass(frozen=True)
class Course:
    title: str = ""
    notation: NotationName = "chapter"  # until a user chooses
    parts: dict[str, list[str]] = field(default_factory=THE_CHAPTER.copy)
    scenes: list[OwnScene] = field(default_factory=list)

    @property
    def order(self) -> list[str]:
        return [START, *(name for names in self.parts.values() for name in names)]

    def neighbours(self, lesson: str) -> tuple[str | None, str | None]:
        """The previous and the next. A lesson outside the course leads back to the start."""
        if lesson not in self.order:
            return START, None
        padded, place = [None, *self.order, None], self.order.index(lesson)
        return padded[place], padded[place + 2]


class CourseError(ValueError):
    """Every mistake of a course file, one to a line, each under its key."""


def read_course(path: Path) -> Course:
    """Raises `CourseError`, which lists every mistake in the file."""
    try:
        given = _File.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        faults = [f"{_key(f['loc'])}: {_PLAINLY.get(f['type'], f['msg'])}" for f in error.errors()]
        raise CourseError("\n".join(faults)) from None
    except OSError as error:
        raise CourseError(f"It cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CourseError("It is not in UTF-8, as TOML must be.") from None
    except tomllib.TOMLDecodeError as error:
        raise CourseError(f"It is not TOML: {error}.") from None
    faults = _faults_of_parts(given.part)
    course = Course(
        given.title, given.notation, {p.title: p.lessons for p in given.part} or THE_CHAPTER
    )
    for number, entry in enumerate(given.scene, start=1):
        key = f"scene[{number}]" + (".file" if entry.link is None else ".link")
        try:
            scene = _scene_of(entry, path.parent)
            if scene.lesson not in course.order:
                raise Refusal(f"Its lesson, {scene.lesson!r}, is in no part of the course.")
            course.scenes.append(OwnScene(entry.title, entry.caption, scene))
        except Refusal as refusal:
            faults.append(f"{key}: {refusal}")
    if faults:
        raise CourseError("\n".join(faults))
    return course


_PLAINLY = {
    "extra_forbidden": "There is no such key.",
    "missing": "This key is needed.",
    "tuple_type": "Write each as a table in double brackets.",
}


def _key(place: tuple[int | str, ...]) -> str:
    """Counting from 1, as a reader of the file would."""
    return "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in place).removeprefix(".")


def _faults_of_parts(parts: tuple[_Part, ...]) -> list[str]:
    faults, seen = [], {START}
    for number, part in enumerate(parts):
        if part.title in [other.title for other in parts[:number]]:
            faults.append(f"{_key(('part', number, 'title'))}: Another part has this title.")
        for place, name in enumerate(part.lessons):
            key = _key(("part", number, "lessons", place))
            if name not in NAMES:
                near = get_close_matches(name, NAMES, 1) or NAMES[1:]
                faults.append(f"{key}: There is no lesson {name!r}. Try {', '.join(near)}.")
            elif name in seen:
                faults.append(f"{key}: {name!r} is in the course already.")
            seen.add(name)
    return faults


def _scene_of(entry: _Scene, folder: Path) -> Scene:
    if (entry.link is None) == (entry.file is None):
        raise Refusal("Give either a link or a file.")
    try:
        scene = (
            from_link(entry.link)
            if entry.link is not None
            else from_file((folder / str(entry.file)).read_bytes())
        )
    except OSError as error:
        raise Refusal(f"{entry.file!r} cannot be read: {error.strerror}.") from None
    scene = checked(scene)
    if len(scene.data.points) > (limit := lesson_named(scene.lesson).point_limit):
        raise Refusal(f"Its lesson takes at most {limit} points.")
    return scene


@cache
def the_course() -> Course:
    """Ends the program if the file has mistakes, since a half-read course would mislead."""
    if not (name := os.environ.get(SETTING)):
        return Course()
    try:
        return read_course(Path(name))
    except CourseError as error:
        raise SystemExit(f"The course file {name} ({SETTING}) cannot be used.\n{error}") from None
