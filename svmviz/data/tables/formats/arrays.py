"""MATLAB's .mat and NumPy's .npz files that hold a matrix X and its labels y."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from svmviz.data.tables.confinement import Confine
from svmviz.data.tables.formats.foreign import SAVE_FROM_MATLAB
from svmviz.data.tables.grid import CellGrid, Heading, Row
from svmviz.data.tables.limits import TableError, check_shape, check_size, listed, quoted
from svmviz.data.tables.numbers import Stored
from svmviz.portable import is_installed
from svmviz.svm.budget import check_time

_Array: TypeAlias = NDArray[Any]


class _Problem(NamedTuple):
    X: _Array  # a row for each point
    labels: list[str]
    notes: list[str]


def read_npz(content: bytes, confine: Confine) -> CellGrid:
    """The table of X and y in a file of `numpy.savez`. Raises TableError if there is none."""
    return _grid(confine(lambda: _load_npz(content)))


def read_mat(content: bytes, confine: Confine) -> CellGrid:
    """The table of X and y in a MAT-file of version 5 to 7. Raises TableError if there is none."""
    if not is_installed("scipy"):
        raise TableError(f"A .mat file cannot be read in the browser. {SAVE_FROM_MATLAB}")
    from svmviz.portable.compiled import matlab  # slow to import

    def load() -> _Problem:
        with _blaming_the_file("MATLAB"):
            shapes = matlab.shapes(content)
        names = _names_of_X_and_y(list(shapes))
        for name in names:
            check_size(math.prod(shapes[name]))
        with _blaming_the_file("MATLAB"):
            arrays = matlab.load(content, names)
        return _problem(arrays, list(shapes))

    return _grid(confine(load))


def _load_npz(content: bytes) -> _Problem:
    with _blaming_the_file("npz"):
        archive = np.load(io.BytesIO(content), allow_pickle=False)
    names = _names_of_X_and_y(archive.files)
    with _blaming_the_file("npz"):
        arrays = {name: np.asarray(archive[name]) for name in names}
    return _problem(arrays, archive.files)


@contextmanager
def _blaming_the_file(kind: str) -> Iterator[None]:
    """Goes round a library's call alone. On a damaged file these raise errors of every type."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except MemoryError:
        raise
    except Exception as error:
        if "allow_pickle" in str(error):
            raise TableError(
                "This npz file holds pickled Python objects, which are not safe to open. Save X "
                "with astype(float), and y with astype(str)."
            ) from None
        raise TableError(f"This {kind} file is damaged. Save it again.") from None


def _names_of_X_and_y(names: list[str]) -> list[str]:
    """Those called X and y in either case, or else the only two that there are."""
    points = [name for name in ("X", "x") if name in names]
    labels = [name for name in ("y", "Y") if name in names]
    if points and labels:
        return [points[0], labels[0]]
    if len(names) == 2:
        return names
    raise TableError(
        f"The file holds {listed(names) or 'no arrays'}. It needs a matrix named X, with a row "
        "for each point, and the labels in y."
    )


def _problem(arrays: dict[str, _Array], all_names: list[str]) -> _Problem:
    for array in arrays.values():
        check_size(array.size)
    X_name, y_name = arrays
    if arrays[y_name].squeeze().ndim > arrays[X_name].squeeze().ndim and y_name.lower() != "y":
        X_name, y_name = y_name, X_name
    X, y = arrays[X_name], arrays[y_name].squeeze()
    if X.ndim == 1:
        X = X[:, None]
    if X.ndim != 2 or X.dtype.kind not in "biuf":
        raise TableError(f"{quoted(X_name)} must be a matrix of real numbers.")
    if y.ndim != 1 or len(y) not in X.shape:
        raise TableError(
            f"{quoted(y_name)} must have one label for each of the {len(X):,} rows of "
            f"{quoted(X_name)}, but its shape is {y.shape}."
        )
    notes = []
    if len(y) != len(X):
        X = X.T
        notes.append(f"Each column of {quoted(X_name)} is taken as a point.")
    check_shape(len(X), X.shape[1] + 1)
    if others := [name for name in all_names if name not in arrays]:
        notes.append(f"Read {quoted(X_name)} and {quoted(y_name)}, and not {listed(others)}.")
    if X.dtype.kind == "b":
        X = X.astype(np.uint8)
    return _Problem(X, [_label(value) for value in y], notes)


def _label(value: object) -> str:
    # Escapes keep two labels apart, where one replacement character would join them.
    text = value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)
    return text.strip()


def _grid(problem: _Problem) -> CellGrid:
    rows = []
    for line, (point, label) in enumerate(zip(problem.X, problem.labels, strict=True), start=1):
        check_time()
        # NumPy prints the shortest decimal of each type, so a float32 0.1 stays 0.1.
        rows.append(Row(line, [*map(Stored, point), label]))
    features = [Heading(f"feature {k + 1}") for k in range(problem.X.shape[1])]
    return CellGrid(rows, [*features, Heading("label")], notes=problem.notes)
