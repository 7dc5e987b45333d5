"""Opens the class lists and gradebooks that a command is given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from svmviz.course.homework.class_table import ClassTable, read_class_table
from svmviz.data.tables.limits import MAX_BYTES, TableError
from svmviz.hosts.confined import confined
from svmviz.scene.scene import Refusal


def table_in(path: Path, separators: str) -> ClassTable:
    with path.open("rb") as file:
        return read_class_table(file.read(MAX_BYTES + 1), separators, confined)


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Makes a fault of the file a `Refusal` that names it."""
    try:
        yield
    except (Refusal, TableError) as fault:
        raise Refusal(f"{path}: {fault}") from None
