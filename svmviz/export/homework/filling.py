"""A gradebook from Moodle or Canvas with the marks entered, and every other cell as it was."""

import csv
import io
from dataclasses import dataclass

from svmviz.course.homework.class_table import ClassTable
from svmviz.course.homework.results import Row
from svmviz.course.homework.sheets import Sheet
from svmviz.data.tables.limits import quoted
from svmviz.export.homework.matching import matches
from svmviz.export.homework.platform_books import NO_MARK, Person, number_in, platform_book
from svmviz.scene.scene import Refusal


@dataclass(frozen=True)
class Filled:
    text: str  # CSV
    entered: int
    left_out: list[tuple[Row, str]]  # each with the reason
    without_mark: list[Person]


class BookToFill:
    """Making one raises `Refusal` for a fault of the file, so that the marking need not begin."""

    def __init__(
        self, table: ClassTable, sheet: Sheet, column: str | None, out_of: float | None
    ) -> None:
        if table.ends_within_a_row:  # the cells that it lacks would go back as blanks
            raise Refusal("It ends in the middle of a row. Download it again.")
        self._table, self._sheet = table, sheet
        self._cells = [row.cells for row in table.rows]
        self.book = platform_book(self._cells, [column] if column else [sheet.title, sheet.name])
        self.heading = self._cells[0][self.book.column].strip()
        self.maximum = self._maximum(out_of)

    def _maximum(self, given: float | None) -> float:
        stated = number_in(self.book.maximum)
        if stated and given and stated != given:
            raise Refusal(f"{quoted(self.heading)} is out of {stated:g}. Leave out --out-of.")
        if maximum := stated or given:
            return maximum
        raise Refusal(
            f"It does not say what {quoted(self.heading)} is out of. Give the maximum grade that "
            f"is set in {self.book.platform}, as in --out-of 100."
        )

    def marked_in(self, earlier: ClassTable, people: list[Person]) -> int:
        """How many of these people have a mark in an earlier copy of this gradebook."""
        cells = [row.cells for row in earlier.rows]
        try:
            book = platform_book(cells, [self.heading])
        except Refusal:
            return 0  # that was another gradebook
        marked = {(one.label, one.ids) for one in book.people if _has_mark(cells, one, book.column)}
        return sum((one.label, one.ids) in marked for one in people)

    def filled(self, rows: list[Row], *, may_replace: bool) -> Filled:
        cells = [list(row) for row in self._cells]
        matched = matches(self.book, rows)
        left_out, entered = list(matched.unmatched), 0
        for person, files in matched.files_of.items():
            best = max(files, key=lambda file: sum(file.marks(self._sheet)))
            mark = round(sum(best.marks(self._sheet)) / self._sheet.marks * self.maximum, 2)
            if obstacle := _gaps_in(best) or self._obstacle(person, mark, may_replace):
                left_out.append((best, obstacle))
            else:
                cells[person.row][self.book.column] = self._written(mark)
                entered += 1
        unmarked = [one for one in self.book.people if not _has_mark(cells, one, self.book.column)]
        return Filled(self._as_csv(cells), entered, left_out, unmarked)

    def _obstacle(self, person: Person, mark: float, may_replace: bool) -> str:
        cell = self._cells[person.row][self.book.column].strip()
        if number_in(cell) == mark:
            return ""
        if person.is_locked:
            return f"The grade of {person.label} is locked."
        if cell in NO_MARK:
            return ""
        if number_in(cell) is None:  # Canvas's EX for excused, or N/A for what cannot be graded
            return f"The gradebook has {quoted(cell)} for {person.label}."
        if may_replace:
            return ""
        return f"{person.label} has {cell} already. With --replace, that becomes {mark:g}."

    def _written(self, mark: float) -> str:
        numbers = [self.book.maximum, *(cells[self.book.column] for cells in self._cells[1:])]
        has_commas = any("," in cell and number_in(cell) is not None for cell in numbers)
        return f"{mark:.2f}".replace(".", "," if has_commas else ".")

    def _as_csv(self, cells: list[list[str]]) -> str:
        text = io.StringIO()
        # Both platforms read these two separators, and Canvas no other.
        csv.writer(text, delimiter=";" if self._table.separator == ";" else ",").writerows(cells)
        return ("\ufeff" if self._table.has_byte_order_mark else "") + text.getvalue()


def _gaps_in(file: Row) -> str:
    """A total that may be too low must not pass for the final one."""
    keys = [key for key, one in file.marked.items() if one.outcome == "not marked"]
    return f"Its total lacks what could not be marked: {', '.join(keys)}." if keys else ""


def _has_mark(cells: list[list[str]], person: Person, column: int) -> bool:
    return cells[person.row][column].strip() not in NO_MARK
