"""The cross-validation error of every cell of the grid, as a chart that sets the board."""

import math
from collections.abc import Sequence

import numpy as np

from svmviz.kit import REGULARISATION, WIDTH, Axis, Dots, Drag, Floats, Indices, Label, Mark, Panel
from svmviz.kit import Polygons, Role, Segments, Shade, Window
from svmviz.lessons.tuning.settings import LAMBDA, SIGMA, Settings
from svmviz.theory.cross_validation import LAMS, SIGMAS, best_cell

NAME = "map"
TITLE = "Cross-validation error"
# The least error, in per cent, of each shade. They are fixed, so that two maps can be compared.
LEVELS = {
    Role.LEVEL_1: 0,
    Role.LEVEL_2: 4,
    Role.LEVEL_3: 8,
    Role.LEVEL_4: 13,
    Role.LEVEL_5: 16,
    Role.LEVEL_6: 20,
    Role.LEVEL_7: 30,
}
_VALLEY_DEPTH = 3  # in per cent above the best cell: about the standard error with 100 points


def _edges(values: Sequence[float]) -> Floats:
    """Of the cells round these values, on a logarithmic axis."""
    logs = np.log(values)
    step = (logs[-1] - logs[0]) / (len(logs) - 1)
    return np.exp([logs[0] - step / 2, *(logs[:-1] + logs[1:]) / 2, logs[-1] + step / 2])


_ACROSS, _UP = _edges(SIGMAS), _edges(LAMS)
CELLS = Window(_ACROSS[-1], _ACROSS[0], _UP[0], _UP[-1])
_GAP = 1.015  # a factor, since the axes are logarithmic


def cell_at(settings: Settings) -> tuple[int, int] | None:
    """The row and the column of the board's settings, if they are those of a cell."""
    rows = [row for row, lam in enumerate(LAMS) if math.isclose(lam, settings.lam)]
    columns = [k for k, sigma in enumerate(SIGMAS) if math.isclose(sigma, settings.sigma)]
    return (rows[0], columns[0]) if rows and columns else None


def panel(grid: Floats, settings: Settings, *, is_complete: bool) -> Panel:
    """`grid` has NaN for a cell that is not known."""
    marks = _shades(grid if is_complete else _filled_in(grid))
    if is_complete and (best := best_cell(grid)):
        at = np.sqrt(_corners(*best)[0] * _corners(*best)[2])
        marks += [_valley(grid), Dots(Role.SMALL_RING, at[None])]
        marks.append(Label(Role.ORIGIN, at, "best", toward=(0, 1), gap=2))
    if cell := cell_at(settings):
        marks.append(Polygons(Role.TILE_CHOSEN, [_corners(*cell)]))
    elif settings.lam < _UP[-1]:
        marks.append(Dots(Role.OWN_DOT, np.array([(settings.sigma, settings.lam)])))
    return Panel(
        NAME,
        TITLE,
        window=CELLS,
        marks=marks,
        x=Axis.of(WIDTH, log=True, has_grid=False),
        y=Axis.of(REGULARISATION, log=True, has_grid=False),
        note=_note(grid, is_complete),
        shades=[Shade(role, f"{least}%") for role, least in LEVELS.items()],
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
    return f"Outlined: the valley, up to the best + {_VALLEY_DEPTH}%."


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


def _valley(grid: Floats) -> Segments:
    """An outline round the cells that are about as good as the best one."""
    is_low = (100 * (grid - np.nanmin(grid))).round(6) <= _VALLEY_DEPTH
    padded = np.pad(is_low, 1)
    # An edge is on the outline if the valley lies on just one side of it.
    level = np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1])
    upright = np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1])
    starts = np.vstack([level, upright])
    ends = np.vstack([np.add(level, (0, 1)), np.add(upright, (1, 0))])

    def places(corners: Indices) -> Floats:
        return np.column_stack([_ACROSS[corners[:, 1]], _UP[corners[:, 0]]])

    return Segments(Role.THIN_BOUNDARY, places(starts), places(ends))
