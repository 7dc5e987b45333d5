"""Curves and regions on a mesh of rows and columns, cut through its cells where a value is 0."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import contourpy
import numpy as np
from numpy.typing import NDArray

from svmviz.svm.arithmetic import Floats, Indices

Mask: TypeAlias = NDArray[np.bool_]

_OUTSIDE = -1  # lower than any value or level
_THINNINGS = 3  # each leaves out at most every other corner


def zero_curves(values: Floats, carried: Floats) -> list[Floats]:
    """Where the nodes' values are 0, as curves through what the nodes have `carried`."""
    lines = contourpy.contour_generator(z=values, line_type="Separate").lines(0)
    return [_between(carried, *_edges_under(np.asarray(line), values.shape[1])) for line in lines]


def regions_above(
    levels: Sequence[float], values: Floats, limits: Sequence[Floats], seen: Floats, stray: float
) -> list[list[Floats]]:
    """For each level, the outlines of where `values` exceed it and all `limits` are positive.

    `seen` has the nodes' places on the screen. Levels rise, and no value is negative. The list
    ends with the last region that is not empty. A corner that bends an outline by less than the
    share `stray` of the mesh's size may be left out.
    """
    is_inside = np.all([limit > 0 for limit in limits], axis=0)
    values = np.where(is_inside, values, _OUTSIDE)
    highest = values.max()
    tracer = contourpy.contour_generator(z=values, fill_type="ChunkCombinedOffset")
    traced = [tracer.filled(level, np.inf) for level in levels if level < highest]
    if not traced:
        return []
    corners = np.concatenate([np.asarray(region[0][0]) for region in traced])
    sizes = [np.diff(np.asarray(region[1][0], dtype=np.intp)) for region in traced]
    first, second, share = _edges_under(corners, values.shape[1])

    # The tracer knows only which nodes are inside. An edge that leaves ends at its nearest limit.
    leaves = np.flatnonzero(is_inside.take(first) != is_inside.take(second))
    starts_inside = is_inside.take(first[leaves])
    inner = np.where(starts_inside, first[leaves], second[leaves])
    outer = np.where(starts_inside, second[leaves], first[leaves])
    reach = np.min([_reach(limit.take(inner), limit.take(outer)) for limit in limits], axis=0)
    share[leaves] = np.where(starts_inside, reach, 1 - reach)

    places = _between(seen, first, second, share)
    outlines = _thinned(places, np.concatenate(sizes), stray * (np.ptp(seen) or 1))
    ends = np.cumsum([0, *map(len, sizes)]).tolist()
    return [outlines[start:end] for start, end in pairwise(ends)]


def joined(paths: Sequence[Floats]) -> tuple[Floats, Mask]:
    """Several paths as one, and whether each of its segments belongs to one of them."""
    corners = np.concatenate(paths)
    is_real = np.ones(len(corners) - 1, dtype=bool)
    is_real[np.cumsum([len(path) for path in paths[:-1]], dtype=np.intp) - 1] = False
    return corners, is_real


def stretches(path: Floats, is_kept: Mask) -> list[Floats]:
    """The unbroken parts of a path. `is_kept` has an entry for each of its segments."""
    changes = np.flatnonzero(np.diff(is_kept, prepend=False, append=False))
    return [path[first : last + 1] for first, last in changes.reshape(-1, 2)]


def _reach(inner: Floats, outer: Floats) -> Floats:
    """The share of each edge along which a value stays positive, from its positive end."""
    return np.asarray(inner / (inner - np.minimum(outer, 0)))


def _edges_under(corners: Floats, columns: int) -> tuple[Indices, Indices, Floats]:
    """For each (column, row) on an edge of a mesh: its two nodes, and how far along it is."""
    corners = corners.round(9)
    low, high = np.floor(corners), np.ceil(corners)
    first = (low[:, 1] * columns + low[:, 0]).astype(np.intp)
    second = (high[:, 1] * columns + high[:, 0]).astype(np.intp)
    parts = corners - low
    return first, second, parts[:, 0] + parts[:, 1]


def _between(mesh: Floats, first: Indices, second: Indices, share: Floats) -> Floats:
    nodes = mesh.reshape(-1, mesh.shape[-1])
    starts = nodes.take(first, axis=0)
    return np.asarray(starts + share[:, None] * (nodes.take(second, axis=0) - starts))


def _thinned(corners: Floats, sizes: Indices, stray: float) -> list[Floats]:
    """Closed outlines of these sizes, with fewer corners and fewer digits, to be quick to send."""
    outline_of = np.repeat(np.arange(len(sizes)), sizes)
    path = corners[:, 0] + 1j * corners[:, 1]
    for _ in range(_THINNINGS):
        before, middle, after = path[:-2:2], path[1:-1:2], path[2::2]
        turn = (middle - before).conjugate() * (after - middle)
        is_straight = (turn.real >= 0) & (abs(turn.imag) <= stray * abs(after - before))
        is_kept = np.ones(len(path), dtype=bool)
        is_kept[1:-1:2] = ~(is_straight & (outline_of[:-2:2] == outline_of[2::2]))
        path, outline_of = path[is_kept], outline_of[is_kept]
    places = np.column_stack([path.real, path.imag]).round(int(1.3 - np.log10(stray)))
    ends = np.searchsorted(outline_of, np.arange(len(sizes) + 1)).tolist()
    return [places[start : end - 1] for start, end in pairwise(ends)]
