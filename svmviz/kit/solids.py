"""Marks in three dimensions, seen from a camera that turns about the vertical axis."""

import math

import numpy as np
from scipy.spatial import ConvexHull

from svmviz.kit.drawing import circle, hull_of
from svmviz.scene.frame import Mark, Polygons, Segments
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats


class Camera:
    """An orthogonal projection with one scale, so that a plane seen edge-on is a line."""

    def __init__(self, turn: float, tilt: float, scenery: Floats) -> None:
        """Angles in degrees. The window holds `scenery` at every turn."""
        turn, tilt = math.radians(turn), math.radians(tilt)
        right = np.array([math.cos(turn), -math.sin(turn), 0])
        up = np.array(
            [math.sin(turn) * math.sin(tilt), math.cos(turn) * math.sin(tilt), math.cos(tilt)]
        )
        self._axes, self.towards_eye = np.column_stack([right, up]), np.cross(right, up)
        self.centre = (scenery.min(axis=0) + scenery.max(axis=0)) / 2
        self.radius = float(np.linalg.norm((scenery - self.centre)[:, :2], axis=1).max()) or 1.0
        half: float = self.radius * abs(math.sin(tilt)) + np.ptp(scenery[:, 2]) / 2 * abs(
            math.cos(tilt)
        )
        half = 1.08 * max(half, 0.2 * self.radius)
        self.window = Window(-1.08 * self.radius, 1.08 * self.radius, -half, half)

    def __call__(self, points: Floats) -> Floats:
        return np.asarray((points - self.centre) @ self._axes)


def solid_hull(camera: Camera, points: Floats, role: Role, edge_role: Role) -> list[Mark]:
    """A convex hull, as its silhouette and its edges."""
    size, faces = np.ptp(points, axis=0).max(), np.array([(0, 1, 2)]) % len(points)
    if len(points) > 3 and size:  # QJ admits flat hulls
        faces = ConvexHull((points - points[0]) / size, qhull_options="QJ").simplices
    ends = np.sort(faces)[:, [0, 0, 1, 1, 2, 2]].reshape(-1, 2, 3)
    edges = np.divmod(np.unique(ends[:, 0] * len(points) + ends[:, 1]), len(points))
    seen = camera(points)
    return [
        Polygons(role, [hull_of(seen)]),
        Segments(edge_role, seen[edges[0]], seen[edges[1]]),
    ]


def disc_of_plane(camera: Camera, normal: Floats, level: float) -> Floats:
    """The part of ⟨normal, z⟩ = level around the camera's centre, as seen."""
    foot = camera.centre + normal * (level - normal @ camera.centre) / (normal @ normal)
    within = np.linalg.svd(normal[None])[2][1:]
    return camera(foot + circle(np.zeros(2), camera.radius) @ within)
