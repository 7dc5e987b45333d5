"""The views of /shattering that draw a small picture of each labelling.

A labelling is a mask, whose bit i is set when point i is blue. It is also the number of its tile.
"""

import numpy as np

from svmviz.kit import Badges, Context, Curves, Floats, Frame, Kernel, Linear, Polygons, Role, SVM
from svmviz.kit import Tiles, Window, Witness, count, count_readout, drawing, fields
from svmviz.lessons.shattering.count import all_readout, made_readout
from svmviz.theory import shattering
from svmviz.theory.counting import phi
from svmviz.theory.shattering import labels_of

MOST_POINTS = 6
_MOST_DRAWN_LARGE = 4  # with more points, the tiles are too small for large dots


def every_labelling(X: Floats, y: Floats, kernel: Kernel, ctx: Context) -> Frame:
    """Which labellings of X this kernel's rules can make. That of `y` is framed."""

    def fit(labels: Floats, slot: str) -> SVM:
        return ctx.solver.fit(X, labels, kernel=kernel, slot=slot)

    total = 2 ** len(X)
    window = _square_around(X)
    tiles = _tiles(X, window)
    outcomes = shattering.outcomes(len(X), fit)
    made = 0
    # Swapping the colours changes nothing, so one fit serves two tiles.
    for mask in range(total // 2):
        pair = (mask, total - 1 - mask)
        outcome = outcomes.get(mask)  # None if all the points have one colour
        if isinstance(outcome, Witness):
            _draw_failure(tiles, pair, X)
        else:
            made += 2
            boundary = fields.boundary(outcome, window, 28) if outcome else []
            _draw_success(tiles, pair, boundary)
    own_mask = sum(2**index for index in np.flatnonzero(y > 0).tolist())
    tiles.background(own_mask, Role.TILE_CHOSEN)
    return Frame(
        _sentence(made, total, kernel),
        readouts=[made_readout(made), all_readout(len(X))],
        panels=[tiles.panel("labellings", "Every labelling")],
        large="labellings",
    )


def _sentence(made: int, total: int, kernel: Kernel) -> str:
    if kernel == Linear():
        rules, obstacle = "Lines", "the hulls of the two colours meet"
    else:
        rules, obstacle = "Gaussian rules", "one spot has both colours"
    if made == total:
        verdict = f"{rules} make all {total} labellings, so they shatter these points."
    else:
        verdict = (
            f"{rules} make {made} of the {total} labellings, so they do not shatter these points. "
            f"In the {total - made} red pictures, {obstacle}."
        )
    return f"{verdict} The purple frame marks the labelling on the board."


def _draw_success(tiles: Tiles, masks: tuple[int, int], boundary: list[Floats]) -> None:
    for mask in masks:
        tiles.background(mask, Role.TILE)
        for curve in boundary:
            tiles.add(mask, Curves, Role.THIN_BOUNDARY, curve)


def _draw_failure(tiles: Tiles, masks: tuple[int, int], X: Floats) -> None:
    for mask in masks:
        labels = labels_of(mask, len(X))
        tiles.background(mask, Role.TILE_FAILED)
        tiles.add(mask, Polygons, Role.HULL_PLUS, drawing.hull_of(X[labels > 0]))
        tiles.add(mask, Polygons, Role.HULL_MINUS, drawing.hull_of(X[labels < 0]))


def split(X: Floats) -> Frame:
    """The proof of Theorem 4.2.2: the labellings of lines, sorted by what the last point can be."""
    size = len(X)
    last = np.array([size - 1])
    made = shattering.half_planes(X)
    either_colour, traces = shattering.split_at_last(made, size)
    flexible = len(either_colour) // 2
    tiles = _tiles(X, _square_around(X))
    ring = Role.SUPPORT if size <= _MOST_DRAWN_LARGE else Role.SMALL_RING
    for mask in range(2**size):
        tiles.dots(mask, ring, X, last)
        if mask in either_colour:
            tiles.background(mask, Role.TILE_LIT)
        elif mask in made:
            tiles.background(mask, Role.TILE)
        else:
            tiles.background(mask, Role.TILE_FAILED)
    traces_label = f"made without the last point (at most {phi(size - 1, 3)})"
    flexible_label = f"of them with either colour for it (at most {phi(size - 1, 2)})"
    note = "solid outline: both colours work · none: only one · red: no line"
    return Frame(
        f"Without the last point, #{size}, lines make {count(traces, 'labelling')}. In {flexible} "
        f"of them, #{size} can have either colour. In any other, it can have only one. So with "
        f"#{size} lines make ${traces} + {flexible} = {len(made)}$ labellings.",
        board=[
            Badges(Role.SUPPORT, last),
            drawing.point_name(Role.SUPPORT, X[-1], f"#{size}", (0, 1)),
        ],
        readouts=[
            count_readout("traces", traces, traces_label, traces_label),
            count_readout("twins", flexible, flexible_label, flexible_label),
            made_readout(len(made)),
        ],
        panels=[tiles.panel("labellings", "Every labelling", note)],
        large="labellings",
    )


def _square_around(X: Floats) -> Window:
    around = Window.around(X, padding=0.22)
    x, y = around.centre
    half = around.size.max() / 2
    return Window(x - half, x + half, y - half, y + half)


def _tiles(X: Floats, window: Window) -> Tiles:
    """A tile for each labelling, with the points in its colours."""
    tiles = Tiles(2 ** len(X), window)
    plus, minus = Role.SMALL_PLUS, Role.SMALL_MINUS
    if len(X) <= _MOST_DRAWN_LARGE:
        plus, minus = drawing.BEADS
    for mask in range(2 ** len(X)):
        labels = labels_of(mask, len(X))
        tiles.dots(mask, plus, X, np.flatnonzero(labels > 0))
        tiles.dots(mask, minus, X, np.flatnonzero(labels < 0))
    return tiles
