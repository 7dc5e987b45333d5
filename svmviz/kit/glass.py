"""A see-through sheet, the plane that cuts it, and what lies on it, painted from back to front.

No line of sight meets a plane or a quadric more than twice. So the sheet has a back and a front
layer, which face opposite ways and meet at its silhouette. The plane parts space into a far and
a near half. That makes four pieces, none of which overlaps itself, and their order is known.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import product
from typing import TypeAlias

import numpy as np

from svmviz.kit.drawing import hull_of
from svmviz.kit.meshes import Mask, joined, stretches, zero_curves
from svmviz.kit.solids import Camera, Finish, Plane, lit_mesh, unit
from svmviz.scene.frame import Curves, Dots, Mark, Polygons, Segments
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats

Bend: TypeAlias = Callable[[Floats], Floats]  # takes places on the board into space

_NUDGE = 1e-4  # of the sheet's width, to measure a slope over
_LONGEST_STEP = 0.005  # of that width: where the plane grazes the sheet, Newton's step is wild
_BOTH = (False, True)


class _Depth(IntEnum):
    """The order of painting within one half of space."""

    UNDER_BACK = 0
    BACK = 1
    INSIDE = 2
    ON_BACK = 3  # a hull is too sheer to dim its own corners
    UNDER_FRONT = 4
    FRONT = 5
    ON_FRONT = 6


_ON = {False: _Depth.ON_BACK, True: _Depth.ON_FRONT}
_UNDER = {False: _Depth.UNDER_BACK, True: _Depth.UNDER_FRONT}


def cut(bend: Bend, mesh: Floats, plane: Plane) -> list[Floats]:
    """The curves on the board that `bend` carries onto the plane."""
    nudge, longest = _NUDGE * _width(mesh), _LONGEST_STEP * _width(mesh)

    def corrected(places: Floats) -> Floats:
        """By one step of Newton's method, since the mesh takes the sheet as flat within a cell."""
        slopes = np.column_stack([way @ plane.normal for way in _tangents(bend, places, nudge)])
        steepness = np.linalg.norm(slopes, axis=1)
        steps = plane.score(bend(places)) / np.where(steepness > 0, steepness, np.inf)
        return np.asarray(places - steps.clip(-longest, longest)[:, None] * unit(slopes))

    return [corrected(curve) for curve in zero_curves(plane.score(bend(mesh)), mesh)]


def _width(mesh: Floats) -> float:
    return float(np.ptp(mesh[..., 0])) or 1


def _tangents(bend: Bend, places: Floats, nudge: float) -> list[Floats]:
    """How the sheet moves for a unit along each axis of the board."""
    return [(bend(places + step) - bend(places - step)) / (2 * nudge) for step in nudge * np.eye(2)]


class Glass:
    def __init__(self, camera: Camera, bend: Bend, mesh: Floats, plane: Plane | None) -> None:
        """`mesh` has rows and columns of places on the board."""
        self._camera = camera
        self._bend = bend
        self._mesh = mesh
        self._plane = plane
        self._nudge = _NUDGE * _width(mesh)
        self._nodes = bend(mesh)
        self._normals = self._normals_at(mesh)
        self._front_sign = self._facing_of_the_front()
        self._sees_blue_side = plane is None or plane.normal @ camera.towards_eye > 0
        self._marks: dict[tuple[bool, _Depth], list[Mark]] = defaultdict(list)

    def add_sheet(self, finish: Finish) -> None:
        """The sheet itself, with each side of the plane in its class's colour."""
        seen = self._camera(self._nodes)
        darkness = self._camera.darkness(self._normals)
        frontness = self._front_sign * (self._normals @ self._camera.towards_eye)
        nearness = self._nearness(self._nodes)
        for is_near, is_front in product(_BOTH, _BOTH):
            tint = Role.FACE_PLUS if is_near == self._sees_blue_side else Role.FACE_MINUS
            coats = (Role.GLASS, tint if self._plane else Role.FACE)
            limits = (nearness if is_near else -nearness, frontness if is_front else -frontness)
            depth = _Depth.FRONT if is_front else _Depth.BACK
            self._marks[is_near, depth] += lit_mesh(coats, seen, darkness, limits, finish)

    def add_curves(self, role: Role, paths: Sequence[Floats], *, in_plane: bool = False) -> None:
        """Curves of the board, carried onto the sheet."""
        if not paths:
            return
        places, is_drawn = joined(paths)
        middles = (places[1:] + places[:-1]) / 2
        are_near = in_plane | (self._nearness(self._bend(middles)) > 0)
        are_front = self._is_front(middles)
        seen = self._camera.traced(self._bend(places))
        for is_near, is_front in product(_BOTH, _BOTH):
            if parts := stretches(seen, is_drawn & (are_near == is_near) & (are_front == is_front)):
                self._marks[is_near, _ON[is_front]].append(Curves(role, parts))

    def add_points(self, X: Floats, y: Floats, feet: Floats | None = None) -> None:
        """The scene's points on the sheet, each on a stalk from its foot if there are `feet`."""
        points = self._bend(X)
        seen = self._camera(points)
        normals = self._normals_at(X)
        are_near, are_front = self._nearness(points) > 0, self._is_front(X)
        for is_near, is_front in product(_BOTH, _BOTH):
            in_piece = (are_near == is_near) & (are_front == is_front)
            if feet is not None:
                sides = np.einsum("ij,ij->i", feet - points, normals)
                on_our_side = sides * (normals @ self._camera.towards_eye) > 0
                for depth, chosen in ((_ON, on_our_side), (_UNDER, ~on_our_side)):
                    if len(index := np.flatnonzero(in_piece & chosen)):
                        stalks = Segments(Role.STALK, self._camera(feet[index]), seen[index], index)
                        self._marks[is_near, depth[is_front]].append(stalks)
            for sign, role in ((1, Role.BEAD_PLUS), (-1, Role.BEAD_MINUS)):
                if len(index := np.flatnonzero(in_piece & (y == sign))):
                    self._marks[is_near, _ON[is_front]].append(Dots(role, seen[index], index))

    def add_hull(self, role: Role, points: Floats) -> None:
        """The silhouette of a convex hull between the layers, in two if the plane cuts it."""
        are_near = self._nearness(points) > 0
        near, far = points[are_near], points[~are_near]
        section = points[:0]
        if self._plane:
            section = self._plane.crossings(near.repeat(len(far), 0), np.tile(far, (len(near), 1)))
        for is_near, half in ((True, near), (False, far)):
            if len(half):
                outline = hull_of(self._camera(np.vstack([half, section])))
                self._marks[is_near, _Depth.INSIDE].append(Polygons(role, [outline]))

    def add_arrow(self, role: Role, tail: Floats, head: Floats) -> None:
        """An arrow between the layers, which passes through the plane."""
        ends = self._camera(np.array([tail, head]))
        self._marks[False, _Depth.INSIDE].append(Segments(role, ends[:1], ends[1:]))
        if self._plane is None:
            return
        # Its near part is painted again, over the plane.
        for middle in self._camera(self._plane.crossings(tail[None], head[None])):
            near: Mark = Curves(role, [np.array([ends[0], middle])])
            if self._nearness(head) > 0:
                near = Segments(role, middle[None], ends[1:])
            self._marks[True, _Depth.INSIDE].append(near)

    def painted(self, in_plane: Sequence[Mark] = ()) -> list[Mark]:
        """All that was added, in the order of painting, with the marks that lie `in_plane`."""
        far, near = (
            [mark for depth in _Depth for mark in self._marks[is_near, depth]] for is_near in _BOTH
        )
        return [*far, *in_plane, *near]

    def _nearness(self, points: Floats) -> Floats:
        """Positive on the eye's side of the plane, and everywhere if there is none."""
        if self._plane is None:
            return np.ones(points.shape[:-1])
        return self._plane.score(points) * (1 if self._sees_blue_side else -1)

    def _normals_at(self, places: Floats) -> Floats:
        across, along = _tangents(self._bend, places, self._nudge)
        return unit(np.cross(across, along))

    def _is_front(self, places: Floats) -> Mask:
        return np.asarray(
            self._front_sign * self._normals_at(places) @ self._camera.towards_eye > 0
        )

    def _facing_of_the_front(self) -> int:
        """+1 if the front layer's normals point to the eye, and −1 if they point away.

        At the silhouette the line of sight lies in the sheet. A step along it enters that layer.
        """
        eye = self._camera.towards_eye
        folds = zero_curves(self._normals @ eye, self._mesh)
        if not folds:
            return -1 if (self._normals @ eye).sum() > 0 else 1  # the one layer is the back
        places = np.concatenate(folds)
        normals = self._normals_at(places)
        across, along = _tangents(self._bend, places, self._nudge)
        steps = np.column_stack([np.cross(along, normals) @ eye, np.cross(normals, across) @ eye])
        stepped = self._normals_at(places + self._nudge * unit(steps))
        return 1 if np.sign((stepped - normals) @ eye).sum() > 0 else -1
