"""The eigenvalues of a Gram matrix, over the floor below which float64 cannot see them."""

import numpy as np

from svmviz.scene.frame import Axis, Dots, Label, Mark, Panel, Polygons
from svmviz.scene.numbers import count
from svmviz.scene.theme import Role
from svmviz.scene.window import PLAIN_WINDOW, Window
from svmviz.svm.arithmetic import FLOAT64, Floats

NAME = "eigenvalues"
TITLE = "Eigenvalues of the Gram matrix"


def noise_floor(eigenvalues: Floats) -> float:
    """The size below which an eigenvalue from float64 may be all rounding error."""
    return len(eigenvalues) * FLOAT64.eps * float(abs(eigenvalues).max())


def spectrum(matrix: Floats) -> Panel:
    """The sizes of the eigenvalues, largest first, with crosses for the negative ones."""
    across = Axis("eigenvalues in order, largest first", ticks="whole")
    up = Axis("size, without the sign", log=True)
    if not matrix.any():
        why = "Every entry of the matrix is 0, and so is every eigenvalue."
        return Panel(NAME, TITLE, window=PLAIN_WINDOW, marks=[]).emptied(why)

    values = np.linalg.eigvalsh(matrix)[::-1].astype(float)
    floor = noise_floor(values)
    largest = float(abs(values).max())
    window = Window(0, len(values) + 1, 1e-19 * largest, 30 * largest)
    sizes = np.maximum(abs(values), 3 * window.bottom)  # 0 has no place on a logarithmic axis
    dots = np.column_stack([np.arange(len(values)) + 1, sizes])
    marks: list[Mark] = [
        Polygons(Role.NOISE, [window._replace(top=floor).corners]),
        Dots(Role.SMALL_DOT, dots[values >= 0]),
        Dots(Role.SMALL_CROSS, dots[values < 0]),
        Label(Role.NOISE, (0, floor / 200), "lost in rounding", toward=(1, 0)),
    ]
    if values[-1] < -floor:
        marks.append(Label(Role.SMALL_CROSS, dots[-1], "negative", toward=(-1, 0), has_leader=True))
    return Panel(NAME, TITLE, window=window, marks=marks, x=across, y=up, note=_note(values, floor))


def _note(values: Floats, floor: float) -> str:
    lost = np.count_nonzero(abs(values) <= floor)
    negative = np.count_nonzero(values < 0)
    note = f"{count(lost, 'is', 'are')} lost in rounding." if lost else "None is lost in rounding."
    if negative:
        note += f" {count(negative, 'comes', 'come')} out negative (×)."
    return note
