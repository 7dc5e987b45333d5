"""The marks as CSV, with a row for each student, and the files that do not count apart."""

from svmviz.course.homework.results import Row
from svmviz.course.homework.sheets import Sheet
from svmviz.export.cells import as_csv, as_text

_WHO = ["student", "name", "platform_id"]
_ABOUT_THE_FILE = ["status", "remarks", "file"]


def gradebook(sheet: Sheet, rows: list[Row]) -> str:
    table = [[*_WHO, *(item.key for item in sheet.items), "total", "out_of", *_ABOUT_THE_FILE]]
    for row in rows:
        if row.status == "marked":
            marks = row.marks(sheet)
            table.append(_cells(row, [*marks, sum(marks), sheet.marks]))
    return as_csv(map(as_text, cells) for cells in table)


def other_files(rows: list[Row]) -> str:
    others = [_cells(row, []) for row in rows if row.status != "marked"]
    return as_csv(map(as_text, cells) for cells in [[*_WHO, *_ABOUT_THE_FILE], *others])


def _cells(row: Row, marks: list[float]) -> list[str]:
    name, number = (row.sender.name, row.sender.number) if row.sender else ("", "")
    about_the_file = [row.status, " ".join(row.remarks), row.submission.source]
    return [row.student, name, number, *(f"{one:g}" for one in marks), *about_the_file]
