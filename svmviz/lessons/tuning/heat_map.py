"""The cross-validation error of every cell of the grid, as a chart that sets the board."""

import math
from collections.abc import Sequence

import numpy as np

from svmviz.kit import REGULARISATION, WIDTH, Axis, Dots, Drag, Floats, Label, Mark, Panel, Polygons
from svmviz.kit import Role, Window
from svmviz.lessons.tuning.settings import LAMBDA, SIGMA, Settings
from svmviz.scene.notation import Notation
from svmviz.theory.cross_validation import LAMS, SIGMAS, best_cell

NAME = "map"
TITLE = "Cross-validation error"
# The least error, in per cent, of each shade. They are fixed, so that two maps can be compared.
LEVELS = {
    Role.LEVEL_1: 0,
    Role.LEVEL_2: 5,
    Role.LEVEL_3: 10,
    Role.LEVEL_4: 15,
    Role.LEVEL_5: 20,
    Role.LEVEL_6: 30,
    Role.LEVEL_7: 40,
}


def _edges(values: Sequence[float]) -> Floats:
    """Of the cells round these values, on a logarithmic axis."""
    logs = np.log(values)
    step = (logs[-1] - logs[0]) / (len(logs) - 1)
    return np.exp([logs[0] - step / 2, *(logs[:-1] + logs[1:]) / 2, logs[-1] + step / 2])


_ACROSS, _UP = _edges(SIGMAS), _edges(LAMS)
CELLS = Window(_ACROSS[-1], _ACROSS[0], _UP[0], _UP[-1])
_GAP = 1.015  # a factor, since the axes are logarithmic
_KEY_BOTTOM = 46  # a λ just above the cells
_KEY_TOP = 53
_TOP = 99  # the chart ends short of the axis's next number


def cell_at(settings: Settings) -> tuple[int, int] | None:
    """The row and the column of the board's settings, if they are those of a cell."""
    rows = [row for row, lam in enumerate(LAMS) if math.isclose(lam, settings.lam)]
    columns = [k for k, sigma in enumerate(SIGMAS) if math.isclose(sigma, settings.sigma)]
    return (rows[0], columns[0]) if rows and columns else None


def panel(grid: Floats, settings: Settings, notation: Notation, *, is_complete: bool) -> Panel:
    """`grid` has NaN for a cell that is not known."""
    marks = [*_shades(grid if is_complete else _filled_in(grid)), *_key(notation)]
    if cell := cell_at(settings):
        marks.append(Polygons(Role.TILE_CHOSEN, [_corners(*cell)]))
    elif settings.lam < _UP[-1]:
        marks.append(Dots(Role.OWN_DOT, np.array([(settings.sigma, settings.lam)])))
    if is_complete and (best := best_cell(grid)):
        at = np.sqrt(_corners(*best)[0] * _corners(*best)[2])
        marks += [Dots(Role.SMALL_RING, at[None]), Label(Role.ORIGIN, at, "best", gap=12)]
    return Panel(
        NAME,
        TITLE,
        window=CELLS._replace(top=_TOP),
        marks=marks,
        x=Axis.of(WIDTH, log=True),
        y=Axis.of(REGULARISATION, log=True),
        note=_note(grid, is_complete),
        drags=[
            Drag(SIGMA.path, axis=0, limits=SIGMA.span, stops=sorted(SIGMAS)),
            Drag(LAMBDA.path, axis=1, limits=LAMBDA.span, stops=sorted(LAMS)),
        ],
    )


def _note(grid: Floats, is_complete: bool) -> str:
    known = np.count_nonzero(~np.isnan(grid))
    if not is_complete:
        return f"{known} of {grid.size} cells are known. The others copy the nearest."
    if known < grid.size:
        return (
            f"{grid.size - known} cells are blank: there, a score is too near 0 to tell its sign."
        )
    return "Less red is better. Choose a cell to see its rule."


def _corners(row: int, column: int) -> Floats:
    """Of a cell, with a little gap round it so that cells of one shade can be told apart."""
    left, right = _ACROSS[column] / _GAP, _ACROSS[column + 1] * _GAP
    return Window(left, right, _UP[row] * _GAP, _UP[row + 1] / _GAP).corners


def _filled_in(grid: Floats) -> Floats:
    """Each cell with the value of the nearest one that is known."""
    known = np.argwhere(~np.isnan(grid))
    if not len(known):
        return grid
    cells = np.argwhere(np.ones_like(grid))
    nearest = np.square(cells[:, None] - known).sum(axis=-1).argmin(axis=1)
    return np.asarray(grid[~np.isnan(grid)][nearest].reshape(grid.shape))


def _shades(grid: Floats) -> list[Mark]:
    level = np.digitize((100 * grid).round(6), list(LEVELS.values())) - 1
    level[np.isnan(grid)] = -1
    return [
        Polygons(role, [_corners(row, column) for row, column in np.argwhere(level == index)])
        for index, role in enumerate(LEVELS)
    ]


def _key(notation: Notation) -> list[Mark]:
    """A strip of the shades, which rises from left to right in either notation."""
    left, right = sorted([_ACROSS[0], _ACROSS[-1]], key=notation.form_of(WIDTH).shown)
    edges = np.geomspace(left, right, len(LEVELS) + 2)
    edges = np.sqrt(edges[:-1] * edges[1:])  # leaves room at both ends
    marks: list[Mark] = []
    for index, (role, least) in enumerate(LEVELS.items()):
        swatch = Window(edges[index], edges[index + 1], _KEY_BOTTOM, _KEY_TOP)
        marks.append(Polygons(role, [swatch.corners]))
        marks.append(Label(Role.GHOST, (edges[index], _KEY_TOP), f"{least}%", toward=(0, 1)))
    return marks
