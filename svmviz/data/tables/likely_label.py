"""Which column of a table looks most like its label."""

from svmviz.data.tables.classes import classes_of
from svmviz.data.tables.numbers import folded
from svmviz.data.tables.table import DataColumn, DataTable

_FEW_CLASSES = 10
_NAMES = {"class", "label", "target", "y", "outcome", "diagnosis", "species", "category", "type"}


def likely_label(table: DataTable) -> DataColumn | None:
    """Of those with few values: one that is named like a label, or else words, or else the fewest.

    Of equals it is the later. None if every column has many values.
    """
    columns = [column for column in reversed(table.columns) if column is not table.weights]
    counts = {column: _count_of_classes(column) for column in columns}
    few = [
        one
        for one, count in counts.items()
        if 2 <= count <= _FEW_CLASSES and count < len(one.cells)
    ]

    def unlikeliness(column: DataColumn) -> tuple[bool, bool, int]:
        return folded(column.name) not in _NAMES, column.is_numeric, counts[column]

    return min(few, key=unlikeliness, default=None)


def _count_of_classes(column: DataColumn) -> int:
    spellings = len(set(column.cells))
    # Reading every cell of a measurement as a class would take long, and change nothing.
    return spellings if spellings > 3 * _FEW_CLASSES else len(classes_of(column))
