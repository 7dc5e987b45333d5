"""A disc of the board, which the lift bends like a sheet of rubber."""

from dataclasses import dataclass

import numpy as np

from svmviz.kit import Curves, Floats, Role, SVM, Window, Witness, fields
from svmviz.kit.solids import Camera
from svmviz.lessons.lift.feature_maps import FeatureMap
from svmviz.portable import polygons


def flat(points: Floats) -> Floats:
    """Points of the board, with a third coordinate of 0."""
    return np.column_stack([points, np.zeros(len(points))])


def part_way(start: Floats, end: Floats, share: float) -> Floats:
    return start + share * (end - start)


@dataclass(frozen=True)
class Sheet:
    lift: FeatureMap
    rim: Floats  # a closed circle on the board
    height: float  # from 0 for flat to 1 for fully lifted
    camera: Camera

    def wires(self) -> Curves:
        """Rings and spokes that show its shape."""
        centre = self.rim[:-1].mean(axis=0)
        shares = np.linspace(0, 1, 13)[:, None, None]
        nodes = shares * (self.rim - centre) + centre  # by radius, then by angle
        net = self._seen(nodes.reshape(-1, 2)).reshape(nodes.shape)
        rings = net[3::3]
        spokes = net[:, :-1:4].swapaxes(0, 1)
        return Curves(Role.WIRE, [*rings, *spokes])

    def boundary(self, outcome: SVM | Witness) -> Curves:
        """The curve f = 0, carried up with the whole sheet, wherever the board is looking."""
        curves = []
        if isinstance(outcome, SVM):
            curves = fields.boundary(outcome, Window.around(self.rim, padding=0), nodes=48)
        paths = polygons.curves_inside(curves, self.rim)
        return Curves(Role.BOUNDARY, [self._seen(path) for path in paths])

    def _seen(self, path: Floats) -> Floats:
        return self.camera(part_way(flat(path), self.lift(path), self.height))
