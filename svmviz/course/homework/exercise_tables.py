"""The [[exercise]] tables of a course file."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TypeAlias, get_args

from pydantic import AfterValidator, Field, StrictBool

from svmviz.course.catalogue import guide_of, lesson_named, render
from svmviz.course.file_parts import Faults, SceneSource, Title, no_such
from svmviz.course.homework.rules import (
    MAX_TEXT_LENGTH,
    Condition,
    Reading,
    Relation,
    Rules,
    changes_offered_by,
)
from svmviz.course.homework.sheets import OwnExercise
from svmviz.kit.context import Context
from svmviz.kit.tasks import Answers
from svmviz.scene.frame import Frame
from svmviz.scene.notation import Notation, NotationName
from svmviz.scene.scene import Refusal, Scene, Value
from svmviz.scene.user_text import as_markup
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort

_OPENING_SECONDS = 60
_LARGEST_ANSWER = 1e30  # that a student can type


def _has_sound_formulas(text: str) -> str:
    as_markup(text)
    return text


def _is_plain(words: str) -> str:
    if set(words) & set("_[]⟦"):
        raise ValueError("Leave out _ and square brackets. For a subscript, write w₁ or w1.")
    return words


def _suits_an_address(name: str) -> str:
    if not all(character in "abcdefghijklmnopqrstuvwxyz0123456789-" for character in name):
        raise ValueError("Use only the letters a to z, digits and hyphens.")
    return name


Text: TypeAlias = Annotated[
    str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_has_sound_formulas)
]
Slug: TypeAlias = Annotated[
    str, Field(min_length=1, max_length=40), AfterValidator(_suits_an_address)
]
_Words: TypeAlias = Annotated[str, Field(min_length=1, max_length=60), AfterValidator(_is_plain)]
_Number: TypeAlias = Annotated[float, Field(strict=True)]
_Place: TypeAlias = Annotated[int, Field(ge=1, strict=True)]


class _ConditionTable(Value):
    readout: str
    part: _Place | None = None
    called: _Words | None = None
    at_least: _Number | None = None
    at_most: _Number | None = None
    above: _Number | None = None
    below: _Number | None = None
    equals: _Number | None = None
    times_opening: StrictBool = False


class _NumberTable(Value):
    name: _Words
    readout: str | None = None
    part: _Place | None = None
    value: _Number | None = None


class _SolutionTable(SceneSource):
    answers: dict[str, str | _Number] | None = None
    working: Text = ""


class ExerciseTable(SceneSource):
    name: Slug
    title: Title
    question: Annotated[Text, Field(min_length=1)]
    hint: Text = ""
    may_change: list[str] = Field(default_factory=list, max_length=40)
    move_at_most: _Place | None = None
    chart: str = ""
    condition: tuple[_ConditionTable, ...] = Field(default=(), max_length=10)
    number: tuple[_NumberTable, ...] = Field(default=(), max_length=10)
    solution: _SolutionTable


def own_exercises(
    tables: tuple[ExerciseTable, ...], folder: Path, notation: NotationName, faults: Faults
) -> list[OwnExercise]:
    """Those that are sound. The mistakes of the others are added to `faults`."""
    exercises = []
    for position, table in enumerate(tables):
        place = ("exercise", position)
        with faults.at(*place, "name"):
            if table.name in [earlier.name for earlier in tables[:position]]:
                raise Refusal("Another exercise has this name.")
        if exercise := _Reader(table, folder, notation, faults, place).exercise():
            exercises.append(exercise)
    return exercises


class _Reader:
    """Turns one table into an exercise. Ratios and readouts become plain numbers on the way."""

    def __init__(
        self,
        table: ExerciseTable,
        folder: Path,
        notation: NotationName,
        faults: Faults,
        place: tuple[str, int],
    ) -> None:
        self._table, self._folder, self._notation = table, folder, notation
        self._faults, self._place = faults, place

    def exercise(self) -> OwnExercise | None:
        table, earlier_faults = self._table, len(self._faults)
        with self._faults.at(*self._place, table.scene_key):
            start = table.scene(self._folder)
            opening = _opening_frame(start, self._notation)
        if len(self._faults) > earlier_faults:
            return None

        self._check_names(start, opening)
        with self._faults.at(*self._place):
            _check_kind(table)
        conditions: list[Condition] = []
        for position, condition in enumerate(table.condition):
            with self._faults.at(*self._place, "condition", position):
                conditions += _conditions_of(condition, start, opening)
        numbers: dict[str, float] = {}
        for position, number in enumerate(table.number):
            with self._faults.at(*self._place, "number", position):
                if number.name in numbers:
                    raise Refusal("Another number has this name.")
                numbers[number.name] = _right_value(number, start, opening)
        with self._faults.at(*self._place, "solution"):
            solution = _solution_of(table, start, self._folder)
        if len(self._faults) > earlier_faults:
            return None

        rules = Rules(
            title=table.title,
            question=table.question,
            start=start,
            notation=self._notation,
            may_change=tuple(table.may_change),
            move_at_most=table.move_at_most,
            chart=table.chart,
            conditions=tuple(conditions),
            numbers=numbers,
        )
        working = table.solution.working
        return OwnExercise(
            name=table.name, rules=rules, hint=table.hint, solution=solution, working=working
        )

    def _check_names(self, start: Scene, opening: Frame) -> None:
        table, guide = self._table, guide_of(start.lesson)
        with self._faults.at(*self._place, "name"):
            taken = [step.name for step in guide.steps] + [one.name for one in guide.exercises]
            if table.name in taken:
                raise Refusal(f"The lesson {start.lesson!r} has a task of this name already.")
        offered = changes_offered_by(lesson_named(start.lesson))
        for position, word in enumerate(table.may_change):
            with self._faults.at(*self._place, "may_change", position):
                if word not in offered:
                    raise Refusal(f"There is no {word!r} here. Try {', '.join(offered)}.")
        charts = [panel.name for panel in opening.panels]
        with self._faults.at(*self._place, "chart"):
            if table.chart and table.chart not in charts:
                raise Refusal(no_such("chart", table.chart, charts))


def _opening_frame(start: Scene, notation: NotationName) -> Frame:
    deadline = Deadline(_OPENING_SECONDS)
    ctx = Context(start.data.window, Effort.FULL, deadline, notation=Notation(notation))
    frame = render(start, ctx)
    if ctx.clock.unfinished:
        raise Refusal(f"This scene takes over {_OPENING_SECONDS} s to work out.")
    return frame


def _check_kind(table: ExerciseTable) -> None:
    if bool(table.condition) == bool(table.number):
        raise Refusal("Give either [[exercise.condition]] tables or [[exercise.number]] tables.")
    if table.number and table.may_change:
        raise Refusal("With numbers to give, the board stays as it is. Leave out may_change.")
    if table.move_at_most and "points" not in table.may_change:
        raise Refusal('move_at_most needs "points" in may_change.')


def _reading_of(readout: str, part: int | None, start: Scene) -> Reading:
    if readout not in (known := lesson_named(start.lesson).readouts):
        raise Refusal(no_such("readout", readout, known))
    return Reading(readout=readout, part=part)


def _opening_value(reading: Reading, opening: Frame) -> float:
    value = reading.on(opening)
    if value is None or not math.isfinite(value):
        raise Refusal(f"On the opening board, {reading.readout!r} is not a finite number.")
    return value


def _conditions_of(table: _ConditionTable, start: Scene, opening: Frame) -> Iterator[Condition]:
    reading = _reading_of(table.readout, table.part, start)
    reading.on(opening)  # refuses a part that it does not have
    unit = _opening_value(reading, opening) if table.times_opening else 1
    plain_name = f"“{table.readout.replace('_', ' ')}”"
    called = table.called or (f"part {table.part} of {plain_name}" if table.part else plain_name)
    bounds = {relation: getattr(table, relation) for relation in get_args(Relation)}
    if all(bound is None for bound in bounds.values()):
        raise Refusal(f"Give at least one of {', '.join(bounds)}.")
    for relation, bound in bounds.items():
        if bound is not None:
            if not math.isfinite(bound * unit):
                raise Refusal(f"{relation} is too large.")
            yield Condition(reading=reading, called=called, relation=relation, bound=bound * unit)


def _right_value(table: _NumberTable, start: Scene, opening: Frame) -> float:
    if table.readout is not None and table.value is None:
        value = _opening_value(_reading_of(table.readout, table.part, start), opening)
    elif table.value is not None and table.readout is None:
        value = table.value
    else:
        raise Refusal("Give either a readout or a value.")
    if abs(value) > _LARGEST_ANSWER or 0 < abs(value) < 1 / _LARGEST_ANSWER:
        raise Refusal("An answer must be 0, or from 10⁻³⁰ to 10³⁰ in size.")
    return value


def _solution_of(table: ExerciseTable, start: Scene, folder: Path) -> Scene | Answers:
    given = table.solution
    if not table.number:
        solution = given.scene(folder)
        if solution.lesson != start.lesson:
            raise Refusal(f"It is a scene of {solution.lesson!r}, not of {start.lesson!r}.")
        return solution
    names = [number.name for number in table.number]
    if given.answers is None or set(given.answers) != set(names):
        raise Refusal(f"Give answers, with one for each of {', '.join(names)}.")
    return {name: str(given.answers[name]).removesuffix(".0") for name in names}
