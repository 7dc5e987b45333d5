"""The eigenvalues of a Gram matrix, over the floor below which float64 cannot see them."""

import numpy as np

from svmviz.scene.frame import Axis, Dots, Label, Mark, Panel, Polygons
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import FLOAT64, Floats

NAME, TITLE = "eigenvalues", "Eigenvalues of the Gram matrix"


def noise_floor(eigenvalues: Floats) -> float:
    return len(eigenvalues) * FLOAT64.eps * float(abs(eigenvalues).max())


def spectrum(matrix: Floats) -> Panel:
    """The sizes of the eigenvalues, largest first, with crosses for the negative ones."""
    x, y = Axis("eigenvalues, from the largest", ticks="whole"), Axis("size", log=True)
    if not matrix.any():
        return Panel(
            NAME, TITLE, window=Window(0, 1, 1e-18, 100), marks=[], x=Axis(ticks="none"), y=y
        )
    values = np.linalg.eigvalsh(matrix)[::-1].astype(float)
    floor, largest = noise_floor(values), float(abs(values).max())
    window = Window(0, len(values) + 1, 1e-19 * largest, 30 * largest)
    dots = np.column_stack([np.arange(len(values)) + 1, np.maximum(abs(values), 3 * window.bottom)])
    marks: list[Mark] = [
        Polygons(Role.NOISE, [window._replace(top=floor).corners]),
        Dots(Role.SMALL_DOT, dots[values >= 0]),
        Dots(Role.SMALL_CROSS, dots[values < 0]),
        Label(Role.NOISE, (0, floor / 200), "lost in rounding", toward=(1, 0)),
    ]
    lost, negative = np.count_nonzero(abs(values) <= floor), np.count_nonzero(values < 0)
    note = f"{lost} lost in rounding" if lost else "none is lost in rounding"
    if negative:
        note += f", {negative} negative (×)"
    return Panel(NAME, TITLE, window=window, marks=marks, x=x, y=y, note=note)
