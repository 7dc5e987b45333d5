"""The marks as CSV, with a row for each file that was handed in."""

from svmviz.course.homework.results import Row
from svmviz.course.homework.sheets import Sheet
from svmviz.export.cells import as_csv, as_text


def gradebook(sheet: Sheet, rows: list[Row]) -> str:
    """Only a row that counts has marks."""
    heads = ["student", "name", "platform_id", *(item.key for item in sheet.items)]
    heads += ["total", "out_of", "status", "remarks", "file"]
    return as_csv([list(map(as_text, heads)), *(_cells(sheet, row) for row in rows)])


def _cells(sheet: Sheet, row: Row) -> list[str]:
    marks = [""] * (len(sheet.items) + 1)
    if row.status == "marked":
        marks = [f"{one:g}" for one in (*row.marks(sheet), sum(row.marks(sheet)))]
    sent = row.submission
    cells = [row.student, sent.name, sent.number, *marks, f"{sheet.marks:g}", row.status]
    return list(map(as_text, [*cells, " ".join(row.remarks), sent.source]))
