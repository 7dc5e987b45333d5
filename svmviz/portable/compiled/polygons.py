"""Convex shapes in the plane, by shapely."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from svmviz.portable.arrays import Floats


def _hull(points: Floats) -> Any:
    return shapely.convex_hull(shapely.multipoints(points))


def _coordinates(shape: Any) -> Floats:
    return np.asarray(shapely.get_coordinates(shape))


def outline(points: Floats) -> Floats:
    return _coordinates(_hull(points))


def centroid(points: Floats) -> tuple[float, float]:
    centre = shapely.centroid(_hull(points))
    return centre.x, centre.y


def common_part(sets: Sequence[Floats]) -> Floats:
    return _coordinates(shapely.intersection_all([_hull(points) for points in sets]))


def segment_in_box(ends: Floats, left: float, right: float, bottom: float, top: float) -> Floats:
    return _coordinates(shapely.clip_by_rect(shapely.linestrings(ends), left, bottom, right, top))
