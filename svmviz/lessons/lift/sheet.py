"""A disc of the board, which the lift bends like a sheet of rubber."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.kit import Curves, Dots, Floats, Label, Mark, Polygons, Role, Segments, Window
from svmviz.kit.solids import Camera, at_height
from svmviz.lessons.lift.feature_maps import FeatureMap

_RINGS = 18  # of the mesh
_SPOKES = 72
_PAST_THE_RIM = 1.25  # an axis is this many times as long as the sheet reaches along it


def part_way(start: Floats, end: Floats, share: float) -> Floats:
    return start + share * (end - start)


@dataclass(frozen=True)
class Sheet:
    lift: FeatureMap
    X: Floats  # the points, which it holds
    height: float  # from 0 for flat to 1 for fully lifted

    @cached_property
    def mesh(self) -> Floats:
        """Places on the board, by ring and then by spoke.

        Each lift is symmetric about the origin, so that is the centre if the points lie round it.
        """
        centre = (self.X.min(axis=0) + self.X.max(axis=0)) / 2
        if np.linalg.norm(centre) < np.linalg.norm(self.X - centre, axis=1).max() / 2:
            centre = np.zeros(2)
        radius = 1.06 * np.linalg.norm(self.X - centre, axis=1).max() or 1
        angles = np.linspace(0, 2 * np.pi, _SPOKES + 1)
        shares = np.linspace(1e-3, 1, _RINGS + 1)[:, None, None]  # a cone's tip has no normal
        return np.asarray(
            centre + radius * shares * np.column_stack([np.cos(angles), np.sin(angles)])
        )

    def bend(self, places: Floats) -> Floats:
        """Where places on the board now are in space."""
        return part_way(at_height(places), self.lift.standing(places), self.height)

    def net(self) -> list[Floats]:
        """A few rings and spokes, which show how it is bent."""
        return [*self.mesh[6:-1:6, ::2], *self.mesh[::3, :-1:6].swapaxes(0, 1)]

    def scenery(self) -> Floats:
        """All that the camera must keep in view."""
        around = self._board() if self.lift.rises_straight else self._axes()
        return np.vstack([around, self.bend(self.mesh[::6].reshape(-1, 2))])

    def on_floor(self, places: Floats) -> Floats:
        """The board stays under the whole sheet, even where that sinks."""
        return at_height(places, self._floor_level)

    def floor(self, camera: Camera, y: Floats, boundary: list[Floats]) -> list[Mark]:
        """The board, with the shadows of the points and of the cut."""
        feet = camera(self.on_floor(self.X))
        return [
            Polygons(Role.FLOOR, [camera(self._board())]),
            Curves(Role.CAST_BOUNDARY, [camera.traced(self.on_floor(curve)) for curve in boundary]),
            Dots(Role.SPECK_PLUS, feet[y > 0], np.flatnonzero(y > 0)),
            Dots(Role.SPECK_MINUS, feet[y < 0], np.flatnonzero(y < 0)),
        ]

    def among_axes(self, camera: Camera, marks: list[Mark]) -> list[Mark]:
        """The marks, with the features' named axes behind them or in front of them."""
        ends = camera(self._axes())
        origins = camera(np.zeros((3, 3)))
        are_near = self._axes()[:, :2] @ camera.away[:2] < 0
        far, near = (
            Segments(Role.FEATURE_AXIS, origins[some], ends[some]) for some in (~are_near, are_near)
        )
        names = [
            Label(Role.FEATURE_AXIS, end, f"${name}$", toward=end - origins[0])
            for end, name in zip(ends, self.lift.names, strict=True)
        ]
        return [far, *marks, near, *names]

    @cached_property
    def _floor_level(self) -> float:
        return min(float(self.bend(self.mesh)[..., 2].min()), 0)

    def _board(self) -> Floats:
        return self.on_floor(Window.around(self.mesh[-1], padding=0).corners)

    def _axes(self) -> Floats:
        reaches = self.lift(self.mesh[-1]).max(axis=0)
        return np.asarray(_PAST_THE_RIM * reaches[:, None] * self.lift.pose)
