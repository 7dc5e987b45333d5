"""Finds the people and the column of marks in a gradebook from Moodle or Canvas.

Moodle translates its headings, so its two files are known by the order and form of their cells.
"""

import re
import shlex
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from svmviz.course.homework.senders import Platform
from svmviz.data.tables.limits import printable, quoted
from svmviz.scene.scene import Refusal

NO_MARK = ("", "-")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_PARTICIPANT = re.compile(r"(?P<word>\D{3,})(?P<number>\d+)")
_TIME_OF_EXPORT = re.compile(r"\d{10}")  # in seconds since 1970
# "Assignment: Week 1 (Real)" in Moodle, and "Week 1 (5021)" in Canvas.
_GRADE_HEADING = re.compile(r"(?P<title>(?:[^:：]*[:：])?(?P<name>.*))[(（][^()]*[)）]")
_CANVAS_ASSIGNMENT = re.compile(r".*\(\d+\)")
_CANVAS_IDS = ("SIS User ID", "SIS Login ID", "Integration ID")
# Under "Grade can be changed". In any other language, Moodle itself passes over a locked row.
_NO = ("no", "non", "nein", "nee", "nej", "nei", "não", "nie", "ne", "ei", "нет", "否", "いいえ")


@dataclass(frozen=True)
class Person:
    row: int  # of the table, from 0
    label: str  # for the lecturer to read
    names: frozenset[str]  # as `letters_of` gives them
    ids: tuple[str, ...]  # what they may have typed as their ID
    number: str = ""  # as in the names of the platform's files
    is_locked: bool = False


@dataclass(frozen=True)
class PlatformBook:
    platform: Platform
    people: list[Person]
    column: int  # of the marks
    maximum: str  # as written, or empty if the file does not say


def platform_book(table: list[list[str]], wanted: list[str]) -> PlatformBook:
    """The column of marks is one that has a name in `wanted`. Raises `Refusal`."""
    if len(table) < 2:
        raise Refusal("It lists no students.")
    headings, *rows = [[cell.strip() for cell in cells] for cells in table]
    if headings[0] in ("Student", "LastName") and {"ID", "Section"} <= set(headings):
        return _canvas_gradebook(headings, rows, wanted)
    if all(_TIME_OF_EXPORT.fullmatch(cells[-1]) for cells in rows):
        return _moodle_gradebook(headings, rows, wanted)
    if all(_PARTICIPANT.fullmatch(cells[0]) for cells in rows):
        return _moodle_worksheet(rows)
    raise Refusal(
        "It is not Moodle's grading worksheet, nor a gradebook exported from Moodle or Canvas, "
        "or its rows or columns have been changed. Give the file as you downloaded it."
    )


def number_in(cell: str) -> float | None:
    """Neither platform writes a separator for thousands, so a comma is a decimal mark."""
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def letters_of(name: str) -> str:
    """Its letters and digits, since a platform drops the rest from the name of a file."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _canvas_gradebook(
    headings: list[str], rows: list[list[str]], wanted: list[str]
) -> PlatformBook:
    assignments = [k for k, heading in enumerate(headings) if _CANVAS_ASSIGNMENT.fullmatch(heading)]
    column = _column_named(wanted, headings, assignments)
    number = headings.index("ID")
    people = []
    for row, cells in enumerate(rows, start=1):
        if cells[number]:  # the other rows describe the assignments
            name = ", ".join(cells[:number])
            ids = tuple(cells[k] for k, heading in enumerate(headings) if heading in _CANVAS_IDS)
            people.append(Person(row, name, frozenset([letters_of(name)]), ids, cells[number]))
    maximum = next((cells[column] for cells in rows if cells[0] == "Points Possible"), "")
    return PlatformBook("Canvas", people, column, maximum)


def _moodle_gradebook(
    headings: list[str], rows: list[list[str]], wanted: list[str]
) -> PlatformBook:
    """The site's choice of user fields, then grades and feedback, and the time of the export."""
    first_grade = len(headings) - 1
    while first_grade > 0 and _GRADE_HEADING.fullmatch(headings[first_grade - 1]):
        first_grade -= 1
    grades = [
        k
        for k in range(first_grade, len(headings) - 1)
        if any(cells[k] == "-" or number_in(cells[k]) is not None for cells in rows)
    ]
    column = _column_named(wanted, headings, grades)
    people = []
    for row, cells in enumerate(rows, start=1):
        fields = cells[:first_grade]
        pairs = [pair for pair in pairwise(fields) if all(pair)]
        names = frozenset(letters_of(name) for a, b in pairs for name in (a + b, b + a))
        # The first two are usually the name, and Lee is nobody's ID.
        ids = tuple(one for k, one in enumerate(fields) if k > 1 or re.search(r"[\d@]", one))
        people.append(Person(row, " ".join(fields[:2]), names, ids))
    return PlatformBook("Moodle", people, column, maximum="")


def _moodle_worksheet(rows: list[list[str]]) -> PlatformBook:
    """The participant, any user fields, the status, the grade and its maximum, and more."""
    columns = list(zip(*rows, strict=True))
    grades = [k for k in range(2, len(columns) - 2) if _is_grade(*columns[k : k + 3])]
    has_scale = any("\n" in cells[0] and len(set(cells)) == 1 for cells in columns[:-3])
    if not grades or has_scale:
        raise Refusal(
            "Its grades and their maximum are not all numbers. If the assignment uses a scale, "
            "set its type of grade to Point. Then download the grading worksheet again."
        )
    column = grades[-1]
    people = []
    for row, cells in enumerate(rows, start=1):
        word = cells[0].rstrip("0123456789")
        is_blind = column == 2  # the status alone lies between the participant and the grade
        people.append(
            Person(
                row,
                label=cells[0] if is_blind else f"{cells[1]} ({cells[0]})",
                names=frozenset([letters_of(word), letters_of(cells[1])]),
                ids=tuple(cells[1 : column - 1]),
                number=cells[0].removeprefix(word),
                # The state of a marking workflow may come first.
                is_locked=any(cell.casefold() in _NO for cell in cells[column + 2 : column + 4]),
            )
        )
    return PlatformBook("Moodle", people, column, maximum=rows[0][column + 1])


def _is_grade(grades: tuple[str, ...], maxima: tuple[str, ...], after: tuple[str, ...]) -> bool:
    return (
        all(cell in NO_MARK or number_in(cell) is not None for cell in grades)
        and len(set(maxima)) == 1
        and number_in(maxima[0]) is not None
        and all(cell and number_in(cell) is None for cell in after)
    )


def _column_named(wanted: list[str], headings: list[str], columns: list[int]) -> int:
    if not columns:
        raise Refusal("It has no column of marks. Add the assignment, and export it again.")
    exact = [k for k in columns if headings[k] in wanted]
    names = set(map(letters_of, wanted))
    found = exact or [k for k in columns if names & _names_in(headings[k])]
    if len(found) == 1:
        return found[0]
    cause = "More than one column of marks is" if found else "No column of marks is"
    question = f"{cause} called {' or '.join(map(quoted, wanted))}. Choose one:"
    choices = [f"  --column {shlex.quote(printable(headings[k]))}" for k in found or columns]
    raise Refusal("\n".join([question, *choices]))


def _names_in(heading: str) -> set[str]:
    match = _GRADE_HEADING.fullmatch(heading)
    return set(map(letters_of, [heading, *(match.groups() if match else ())]))
