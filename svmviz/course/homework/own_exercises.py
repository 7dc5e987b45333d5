"""Turns the [[exercise]] tables of a course file into exercises."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from svmviz.course.catalogue import guide_of, lesson_named, render
from svmviz.course.file_parts import Faults, no_such
from svmviz.course.homework.exercise_tables import ConditionTable, ExerciseTable, NumberTable
from svmviz.course.homework.fingerprints import fingerprint_of, reads_alike
from svmviz.course.homework.rules import (
    Condition,
    Reading,
    Relation,
    Rules,
    changes_offered_by,
)
from svmviz.course.homework.sheets import Edition, OwnExercise
from svmviz.kit.context import Context
from svmviz.kit.tasks import Answers
from svmviz.scene.frame import Frame
from svmviz.scene.notation import Notation, NotationName
from svmviz.scene.scene import Refusal, Scene
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort

_OPENING_SECONDS = 60
_LARGEST_ANSWER = 1e30  # that a student can type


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
        if exercise := _exercise(table, folder, notation, faults, place):
            exercises.append(exercise)
    return exercises


def _exercise(
    table: ExerciseTable,
    folder: Path,
    notation: NotationName,
    faults: Faults,
    place: tuple[str, int],
) -> OwnExercise | None:
    earlier_faults = len(faults)
    reader = _Reader(table, folder, notation, faults, place)
    if not (start := reader.start()):
        return None
    problems = [reader.problem(start)]
    with faults.at(*place, "solution"):
        solution = _solution_of(table, start.scene, folder)
    if len(faults) > earlier_faults:
        return None  # its earlier versions would repeat its mistakes

    for position, earlier in enumerate(table.earlier):
        its_place = (*place, "earlier", position)
        reader = _Reader(
            table.as_in(earlier), folder, earlier.notation or notation, faults, its_place
        )
        if its_start := reader.start():
            problems.append(reader.problem(its_start))
            with faults.at(*its_place, earlier.scene_key):
                _check_lesson(its_start.scene, start.scene)
    editions: dict[str, Edition] = {}
    for fingerprint, edition in filter(None, problems):
        editions.setdefault(fingerprint, edition)
    if len(faults) > earlier_faults:
        return None
    return OwnExercise(
        name=table.name,
        rules=next(iter(editions.values()))[notation],
        hint=table.hint,
        solution=solution,
        working=table.solution.working,
        editions=editions,
    )


class _Start(NamedTuple):
    scene: Scene
    openings: dict[NotationName, Frame]


class _Reader:
    """Turns one table into rules. Ratios and readouts become plain numbers on the way."""

    def __init__(
        self,
        table: ExerciseTable,
        folder: Path,
        notation: NotationName,
        faults: Faults,
        place: tuple[str | int, ...],
    ) -> None:
        self._table, self._folder, self._notation = table, folder, notation
        self._faults, self._place = faults, place

    def start(self) -> _Start | None:
        with self._faults.at(*self._place, self._table.scene_key):
            scene = self._table.scene(self._folder)
            return _Start(scene, _opening_frames(scene))
        return None

    def problem(self, start: _Start) -> tuple[str, Edition] | None:
        """With its fingerprint."""
        table, earlier_faults = self._table, len(self._faults)
        scene, opening = start.scene, start.openings[self._notation]
        self._check_names(scene, opening)
        with self._faults.at(*self._place):
            _check_kind(table)
        conditions: list[Condition] = []
        for position, condition in enumerate(table.condition):
            with self._faults.at(*self._place, "condition", position):
                conditions += _conditions_of(condition, scene, opening)
        numbers: dict[NotationName, dict[str, float]] = {name: {} for name in start.openings}
        for position, number in enumerate(table.number):
            with self._faults.at(*self._place, "number", position):
                if number.name in numbers[self._notation]:
                    raise Refusal("Another number has this name.")
                for name, frame in start.openings.items():
                    numbers[name][number.name] = _right_value(number, scene, frame)
        if len(self._faults) > earlier_faults:
            return None

        rules = Rules(
            title=table.title,
            question=table.question,
            start=scene,
            notation=self._notation,
            may_change=tuple(table.may_change),
            move_at_most=table.move_at_most,
            chart=table.chart,
            conditions=tuple(conditions),
            numbers={},
        )
        # A bound on b or C would be another problem in the other notation, and perhaps easier.
        edition = {
            name: rules if conditions else rules.but(notation=name, numbers=right)
            for name, right in numbers.items()
        }
        is_neutral = all(reads_alike(one.reading, start.openings) for one in conditions)
        return fingerprint_of(table, scene, None if is_neutral else self._notation), edition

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


def _opening_frames(start: Scene) -> dict[NotationName, Frame]:
    ctx = Context(start.data.window, Effort.FULL, Deadline(_OPENING_SECONDS))
    frames = {
        name: render(start, ctx.with_notation(Notation(name))) for name in get_args(NotationName)
    }
    if ctx.clock.unfinished:
        raise Refusal(f"This scene takes over {_OPENING_SECONDS} s to work out.")
    return frames


def _check_lesson(scene: Scene, start: Scene) -> None:
    if scene.lesson != start.lesson:
        raise Refusal(f"It is a scene of {scene.lesson!r}, not of {start.lesson!r}.")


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


def _conditions_of(table: ConditionTable, start: Scene, opening: Frame) -> Iterator[Condition]:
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


def _right_value(table: NumberTable, start: Scene, opening: Frame) -> float:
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
        _check_lesson(solution, start)
        return solution
    names = [number.name for number in table.number]
    if given.answers is None or set(given.answers) != set(names):
        raise Refusal(f"Give answers, with one for each of {', '.join(names)}.")
    return {name: str(given.answers[name]).removesuffix(".0") for name in names}
