"""What every 3-D picture needs: a camera, a lamp, a plane, and lit faces as ordinary marks.

A lit face is a flat tint under several thin films of shade. Each film covers all that is darker
than one level, so a whole curved surface takes about ten paths, however fine its mesh.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.kit.context import Context
from svmviz.kit.controls import Slider
from svmviz.kit.drawing import hull_of
from svmviz.kit.meshes import regions_above
from svmviz.portable import hulls
from svmviz.scene.frame import Axis, Drag, Mark, Panel, Polygons
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats

# These two have no track on the page: dragging the picture sets them.
TURN = Slider("params.turn", symbol="turn", title="", span=(0, 0), limits=(-3600, 3600))
TILT = Slider("params.tilt", symbol="tilt", title="", span=(0, 0), limits=(-90, 90))
HOW_TO_TURN = "Drag the picture to turn it."

_DEGREES_PER_PIXEL = 0.5
_PADDING = 1.06  # the window is this many times as large as what it holds
_LAMP = np.array([-0.62, 0.62, 0.48])  # to the right, upwards and towards the eye
_ANY_DARKNESS = -0.5
_FLAT = 1e-6  # a hull that is thinner than this share of its length has no faces to light


class Camera:
    """An orthogonal projection with one scale, so that a plane seen edge-on is a line."""

    def __init__(self, scene: Scene, scenery: Floats, least_tilt: float = TILT.limits[0]) -> None:
        """It takes its angles from the scene. Its window holds `scenery` at every turn."""
        self._tilts = (least_tilt, TILT.limits[1])
        turn = math.radians(TURN.read(scene))
        tilt = math.radians(max(TILT.read(scene), least_tilt))
        self.right = np.array([math.cos(turn), -math.sin(turn), 0])
        self.away = np.array([math.sin(turn), math.cos(turn), 0])  # along the floor
        up = math.sin(tilt) * self.away + [0, 0, math.cos(tilt)]
        self._axes = np.column_stack([self.right, up])
        self.towards_eye = np.cross(self.right, up)
        self._lamp = _LAMP @ [self.right, up, self.towards_eye]
        self.centre = (scenery.min(axis=0) + scenery.max(axis=0)) / 2
        radii = np.linalg.norm((scenery - self.centre)[:, :2], axis=1)
        self.radius = float(radii.max()) or 1.0
        heights = (scenery - self.centre)[:, 2] * math.cos(tilt)
        swings = radii * abs(math.sin(tilt))
        bottom = min((heights - swings).min(), -0.2 * self.radius)
        top = max((heights + swings).max(), 0.2 * self.radius)
        self.window = Window(*(_PADDING * np.array([-self.radius, self.radius, bottom, top])))

    def __call__(self, points: Floats) -> Floats:
        """The places on the screen of points, whose three coordinates are the last axis."""
        return np.asarray((points - self.centre) @ self._axes)

    def traced(self, path: Floats) -> Floats:
        """The same for a long path, rounded to less than a pixel so that it is short to send."""
        return self(path).round(int(4.3 - math.log10(self.radius)))

    def darkness(self, normals: Floats) -> Floats:
        """From 0 to 1, for the side of each face that the eye sees. `normals` have length 1."""
        facing = normals @ self.towards_eye
        lit = np.sign(facing) * (normals @ self._lamp)
        # A face that turns away from the eye darkens too, which parts it from what is behind it.
        return np.asarray(0.4 * (1 - lit) + 0.45 * (1 - abs(facing)) ** 2)

    def panel(self, name: str, title: str, marks: list[Mark], note: str = HOW_TO_TURN) -> Panel:
        """A picture of these marks, which a drag or the arrow keys turn."""
        bare = Axis(ticks="none")
        drags = [
            Drag(TURN.path, axis=0, limits=TURN.limits, per_pixel=-_DEGREES_PER_PIXEL),
            Drag(TILT.path, axis=1, limits=self._tilts, per_pixel=_DEGREES_PER_PIXEL),
        ]
        return Panel(
            name,
            title,
            window=self.window,
            marks=marks,
            x=bare,
            y=bare,
            equal=True,
            note=note,
            drags=drags,
        )


class Plane(NamedTuple):
    """⟨normal, z⟩ = level. The normal points to the blue side."""

    normal: Floats
    level: float

    def score(self, points: Floats) -> Floats:
        return np.asarray(points @ self.normal - self.level)

    def crossings(self, starts: Floats, ends: Floats) -> Floats:
        """Where it meets those of the segments that pass through it."""
        first, last = self.score(starts), self.score(ends)
        passes = (first > 0) != (last > 0)
        shares = first[passes] / (first - last)[passes]
        return np.asarray(starts[passes] + shares[:, None] * (ends - starts)[passes])

    def rectangle(self, points: Floats) -> Floats:
        """The four corners of a part of it that reaches just past the points' feet."""
        normal = unit(self.normal)
        guide = np.eye(3)[0 if abs(normal[0]) < 0.9 else 1]
        across = unit(np.cross(normal, guide))
        axes = np.array([np.cross(across, normal), across])
        foot = self.normal * self.level / (self.normal @ self.normal)
        return np.asarray(foot + Window.around(points @ axes.T, padding=0.04).corners @ axes)


LEVEL_GROUND = Plane(np.array([0.0, 0.0, 1.0]), 0)


def unit(vectors: Floats) -> Floats:
    """Each vector of the last axis at length 1. One of length 0 stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def at_height(places: Floats, height: Floats | float = 0) -> Floats:
    """Places on the board, with a third coordinate."""
    heights = np.broadcast_to(height, places.shape[:-1])
    return np.concatenate([places, heights[..., None]], axis=-1)


class Finish(NamedTuple):
    """How finely a surface is painted."""

    film: Role
    levels: Floats  # the darkness at which each film of shade begins
    stray: float  # of the mesh's size: a corner that bends an outline by less is left out


_SMOOTH = Finish(Role.SHADE, np.linspace(0.1, 0.8, 11), stray=4e-4)
_QUICK = Finish(Role.DEEP_SHADE, np.linspace(0.16, 0.735, 4), stray=1.5e-3)


def finish_for(ctx: Context) -> Finish:
    """A browser with no graphics card pays for each film, so a moving surface has fewer."""
    return _QUICK if ctx.clock.is_draft else _SMOOTH


def lit_mesh(
    coats: Sequence[Role], seen: Floats, darkness: Floats, limits: Sequence[Floats], finish: Finish
) -> list[Mark]:
    """The part of a mesh where every one of `limits` is positive, with cells cut at their zeros.

    `seen` has the nodes' places on the screen, where that part must not overlap itself. Each of
    `coats` covers all of it, and the shade lies over them.
    """
    regions = regions_above([_ANY_DARKNESS, *finish.levels], darkness, limits, seen, finish.stray)
    if not regions:
        return []
    whole, *films = regions
    marks: list[Mark] = [Polygons(role, whole) for role in coats]
    return marks + [Polygons(finish.film, film) for film in films]


def lit_hull(camera: Camera, points: Floats, role: Role) -> list[Mark]:
    """A convex hull: its silhouette, and the shade on the faces that the eye sees."""
    marks: list[Mark] = [Polygons(role, [hull_of(camera(points))])]
    centred = points - points.mean(axis=0)
    spreads = np.linalg.svd(centred, compute_uv=False)
    if len(points) < 4 or spreads[2] <= _FLAT * spreads[0]:
        return marks
    faces = np.unique(np.sort(hulls.triangles(centred / spreads[0])), axis=0)
    first, second, third = centred[faces].swapaxes(0, 1)
    normals = unit(np.cross(second - first, third - first))
    points_out = np.einsum("ij,ij->i", normals, first) > 0
    is_seen = (normals @ camera.towards_eye > 0) == points_out
    faces = np.where(points_out[:, None], faces, faces[:, ::-1])  # all run the same way round
    triangles = camera(points)[faces[is_seen]]
    darkness = camera.darkness(normals[is_seen])
    levels = _SMOOTH.levels[::2]  # a hull is sheer, and takes half the shade
    films = [list(triangles[darkness > level]) for level in levels]
    return marks + [Polygons(Role.SHADE, film) for film in films if film]
