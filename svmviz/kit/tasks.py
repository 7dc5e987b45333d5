"""What a guide declares. docs/adding-a-lesson.md shows one being written.

A task's `name` is what progress is stored under, and its address, so it never changes.

Texts are plain, with a blank line between paragraphs. An underscore lowers the next character or a
group in braces, and [some words](key) refers to a term of the glossary.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from svmviz.kit.attempt import Attempt
from svmviz.kit.context import Context
from svmviz.kit.dice import Dice
from svmviz.kit.movable import ANYTHING, NO_POINT, NOTHING, Movable
from svmviz.kit.show import Show
from svmviz.scene.frame import BOARD, Mark
from svmviz.scene.notation import Notation
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role

Answers: TypeAlias = dict[str, str]
_TERM = re.compile(r"\[([^\[\]]+)\]\(([a-z][a-z0-9-]*)\)")


def terms_in(text: str) -> list[str]:
    """The keys of the terms that a text refers to."""
    return [key for _, key in _TERM.findall(text)]


def without_terms(text: str) -> str:
    """The words alone, for a file."""
    return _TERM.sub(r"\1", text)


def points_named_in(text: str) -> set[int]:
    """The indices of the points that a text calls #1, #2 and so on."""
    return {int(number) - 1 for number in re.findall(r"#(\d+)", text)}


class Guess(NamedTuple):
    text: str
    fault: str = ""  # why it is wrong; the one right guess has none


@dataclass(frozen=True, kw_only=True)
class Step:
    """Asks for a move, or with `guesses` for a prediction.

    A move is made when `done` holds, and only what `solution` changes has been changed. `then`
    must be true of every such board. `done` may give a reply to a wrong move, through `need`.

    A right guess brings `solution` onto the board, and the tests use `done` to check its claim.
    """

    name: str
    title: str
    text: str
    ask: str  # the instruction or the question, which stays in view on a phone
    then: str  # what to take from it
    start: Scene
    solution: Scene
    done: Callable[[Attempt], object]
    may_move: Movable | None = None  # where `then` needs more to stay still than is usual
    guesses: tuple[Guess, ...] = ()
    show: Show
    show_after: Show | None = None  # once it is done, if the answer needs more
    deeper: bool = False  # it needs duality or a proof, and a beginner may pass it over

    @property
    def movable(self) -> Movable:
        """The points that the instruction names, or none if the move needs no point to change."""
        if self.may_move:
            return self.may_move
        if self.guesses:
            return ANYTHING
        before, after = self.start.data.points, self.solution.data.points
        if before == after:
            return NO_POINT
        if len(before) != len(after):
            return ANYTHING
        named = [k + 1 for k in sorted(points_named_in(self.ask)) if before[k] != after[k]]
        return Movable(only=tuple(named)) if named else ANYTHING


class Variant(NamedTuple):
    text: str
    start: Scene
    solution: Scene | Answers  # with answers, these are the fields, and the board hides its own
    working: str  # how that solution is found, step by step
    # The problem's numbers that are not in its scene, such as a target. The check can read them.
    given: Mapping[str, Any] = MappingProxyType({})


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`check` raises `Wrong`, through `need`.

    `problem` gives the article's problems, one for each number below `variants`. `own_problem`
    gives a student's own for homework, and the same dice must give the same one in every release.
    """

    name: str
    title: str
    problem: Callable[[int], Variant]
    own_problem: Callable[[Dice], Variant]
    check: Callable[[Attempt], None]
    # What may move on the board. A function gets the problem's `given`.
    movable: Movable | Callable[[Mapping[str, Any]], Movable] = ANYTHING
    hint: str
    variants: int = 1
    show: Show
    deeper: bool = False
    notation: Notation | None = None  # in which it is checked, if not the reader's

    def movable_in(self, problem: Variant) -> Movable:
        if isinstance(problem.solution, dict):
            return NOTHING
        return self.movable if isinstance(self.movable, Movable) else self.movable(problem.given)


class Line(NamedTuple):
    """One line of a proof. It lights up `lit`, over the quiet marks `shown`."""

    text: str
    lit: Sequence[Mark] = ()
    shown: Sequence[Mark] = ()
    looks: list[Role] | None = None


@dataclass(frozen=True, kw_only=True)
class Proof:
    title: str
    claim: str
    lines: Callable[[Scene, Context], list[Line]]


@dataclass(frozen=True, kw_only=True)
class Front:
    """What the site's front page says and shows, beside the lesson's opening scene."""

    title: str
    text: str
    show: Show


@dataclass(frozen=True, kw_only=True)
class Guide:
    steps: tuple[Step, ...]
    exercises: tuple[Exercise, ...]
    proof: Proof | None = None
    front: Front | None = None  # only for the first lesson
    free: tuple[str, ...] = ()  # settings, or "labels", that the student may change in any step

    @property
    def shows(self) -> list[Show]:
        shows = [step.show for step in self.steps] + [task.show for task in self.exercises]
        shows += [step.show_after for step in self.steps if step.show_after]
        return [*shows, self.front.show] if self.front else shows

    def summary_show(self, large: str, steps: Sequence[str] | None = None) -> Show:
        """All the layers that a beginner has met, with the picture `large` if they have met it.

        `steps` names those that their article has, if it lacks some.
        """
        read = [step for step in self.steps if steps is None or step.name in steps]
        met = [step.show_after or step.show for step in read if not step.deeper]
        layers = {layer for show in met for layer in show.layers}
        labelled = {layer for show in met for layer in show.layers if layer not in show.unlabelled}
        return Show(
            layers=tuple(sorted(layers)),
            unlabelled=tuple(sorted(layers - labelled)),
            large=large if any(large in (show.large, show.small) for show in met) else BOARD,
        )
