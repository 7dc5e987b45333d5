"""Convex shapes in the plane, for drawing. A shape may be a segment or a single point."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from svmviz.portable.arrays import Floats
from svmviz.portable.twins import hulls

_ROUNDING = 2e-15


def outline(points: Floats) -> Floats:
    """The corners of the hull. If it has an area they run clockwise, from the lowest back to it."""
    index = hulls.corners(points)
    if len(index) < 3:
        return points[np.sort(index)].astype(float)
    corners = points[index[::-1]].tolist()
    lowest = corners.index(min(corners, key=lambda corner: corner[::-1]))
    return np.array(corners[lowest:] + corners[: lowest + 1], dtype=float)


def centroid(points: Floats) -> tuple[float, float]:
    """The centre of mass of the hull."""
    corners = outline(points)
    spokes = corners - corners[0]
    areas = abs(spokes[:-1, 0] * spokes[1:, 1] - spokes[:-1, 1] * spokes[1:, 0])
    if areas.any():
        x, y = corners[0] + (areas / areas.sum()) @ (spokes[:-1] + spokes[1:]) / 3
    else:
        x, y = (corners.min(axis=0) + corners.max(axis=0)) / 2
    return float(x), float(y)


def common_part(sets: Sequence[Floats]) -> Floats:
    """The corners of what the hulls of all these sets share, in order round it. It may be empty."""
    first, *others = (outline(points).tolist() for points in sets)
    reach_x, reach_y = abs(np.concatenate(sets)).max(axis=0).tolist()
    shared = first
    for corners in others:
        for x, y, out_x, out_y in _sides(corners):
            blur = _ROUNDING * (abs(out_x) * reach_x + abs(out_y) * reach_y)
            heights = [(px - x) * out_x + (py - y) * out_y for px, py in shared]
            shared = _cut(shared, [height if abs(height) > blur else 0 for height in heights])
    return outline(np.array(shared).reshape(-1, 2))


def _sides(corners: list[list[float]]) -> list[tuple[float, float, float, float]]:
    """For each side of an outline, a point on it and a vector that points out."""
    if len(corners) > 2:
        return [(x, y, y - next_y, next_x - x) for (x, y), (next_x, next_y) in pairwise(corners)]
    (x, y), (end_x, end_y) = corners[0], corners[-1]
    across, up = (end_x - x, end_y - y) if len(corners) == 2 else (1, 0)
    return [
        (x, y, -up, across),
        (x, y, up, -across),
        (x, y, -across, -up),
        (end_x, end_y, across, up),
    ]


def _cut(corners: list[list[float]], heights: list[float]) -> list[list[float]]:
    """The part of a polygon where the height, given at its corners, is at most 0."""
    kept = []
    for k, (corner, height) in enumerate(zip(corners, heights, strict=True)):
        before = heights[k - 1]
        if before < 0 < height or height < 0 < before:
            # Starting from the inner end gives both ways along a segment the same crossing.
            (low, inner), (high, outer) = sorted([(before, corners[k - 1]), (height, corner)])
            share = low / (low - high)
            kept.append([a + share * (b - a) for a, b in zip(inner, outer, strict=True)])
        if height <= 0:
            kept.append(corner)
    return kept


def segment_in_box(ends: Floats, left: float, right: float, bottom: float, top: float) -> Floats:
    """The ends of the part of a segment inside a rectangle, in their order. There may be none."""
    start, end = ends.tolist()
    enters, leaves = 0.0, 1.0
    for a, b, low, high in zip(start, end, (left, bottom), (right, top), strict=True):
        if a != b:
            first, last = sorted([(low - a) / (b - a), (high - a) / (b - a)])
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low < a < high:
            return np.empty((0, 2))
    if not enters < leaves:
        return np.empty((0, 2))
    return np.asarray(ends[0] + np.outer([enters, leaves], ends[1] - ends[0]))
