"""Marks in three dimensions, seen from a camera that turns about the vertical axis."""

import math

import numpy as np

from svmviz.kit.drawing import circle, hull_of
from svmviz.portable import hulls
from svmviz.scene.frame import Mark, Polygons, Segments
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats

_PADDING = 1.08  # the window is this many times as large as what it holds


class Camera:
    """An orthogonal projection with one scale, so that a plane seen edge-on is a line."""

    def __init__(self, turn: float, tilt: float, scenery: Floats) -> None:
        """Angles in degrees. The window holds `scenery` at every turn."""
        turn, tilt = math.radians(turn), math.radians(tilt)
        right = np.array([math.cos(turn), -math.sin(turn), 0])
        up = np.array(
            [math.sin(turn) * math.sin(tilt), math.cos(turn) * math.sin(tilt), math.cos(tilt)]
        )
        self._axes = np.column_stack([right, up])
        self.towards_eye = np.cross(right, up)
        self.centre = (scenery.min(axis=0) + scenery.max(axis=0)) / 2
        self.radius = float(np.linalg.norm((scenery - self.centre)[:, :2], axis=1).max()) or 1.0
        half_depth = self.radius * abs(math.sin(tilt))
        half_height = np.ptp(scenery[:, 2]) / 2 * abs(math.cos(tilt))
        top: float = _PADDING * max(half_depth + half_height, 0.2 * self.radius)
        self.window = Window(-_PADDING * self.radius, _PADDING * self.radius, -top, top)

    def __call__(self, points: Floats) -> Floats:
        """The places on the screen of N × 3 points."""
        return np.asarray((points - self.centre) @ self._axes)


def solid_hull(camera: Camera, points: Floats, role: Role, edge_role: Role) -> list[Mark]:
    """A convex hull, as its silhouette and its edges."""
    size = np.ptp(points, axis=0).max()
    if len(points) > 3 and size > 0:
        faces = hulls.triangles((points - points[0]) / size)
    else:
        faces = np.array([(0, 1, 2)]) % len(points)  # one triangle, whose corners may repeat
    first, second, third = np.sort(faces).T
    starts = np.concatenate([first, first, second])
    ends = np.concatenate([second, third, third])
    # Two faces share each edge. Coding an edge as one number makes the repeats quick to drop.
    starts, ends = np.divmod(np.unique(starts * len(points) + ends), len(points))
    seen = camera(points)
    return [
        Polygons(role, [hull_of(seen)]),
        Segments(edge_role, seen[starts], seen[ends]),
    ]


def disc_of_plane(camera: Camera, normal: Floats, level: float) -> Floats:
    """The part of ⟨normal, z⟩ = level around the camera's centre, as seen."""
    foot = camera.centre + normal * (level - normal @ camera.centre) / (normal @ normal)
    within = np.linalg.svd(normal[None]).Vh[1:]  # two unit vectors that span the plane
    return camera(foot + circle(np.zeros(2), camera.radius) @ within)
