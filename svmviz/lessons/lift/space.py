"""The 3-D view of /lift: a true feature space, or the leading axes of any other."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import shapely
from scipy.linalg import orthogonal_procrustes

from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import Slider
from svmviz.kit.solids import Camera, disc_of_plane, solid_hull
from svmviz.scene.frame import (
    Axis,
    Curves,
    Dots,
    Drag,
    Frame,
    Label,
    Mark,
    Panel,
    Polygons,
    Segments,
)
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.feature_space import leading_axes
from svmviz.svm.hulls import hull_weights
from svmviz.svm.kernels import Kernel, Linear, Outer, Polynomial
from svmviz.svm.solution import SVM
from svmviz.svm.witness import Witness

LIFT = Slider(
    "params.lift",
    symbol="lift",
    title="From the flat picture up",
    span=(0, 1),
    limits=(0, 1),
    step=0.01,
    playable=True,
    seconds=3,
)
_TURN = Slider("params.turn", symbol="turn", title="", span=(0, 0), limits=(-3600, 3600))
_TILT = Slider("params.tilt", symbol="tilt", title="", span=(0, 0), limits=(-90, 90))
_DRAGS = [
    Drag(_TURN.path, axis=0, limits=_TURN.limits, per_pixel=-0.5),
    Drag(_TILT.path, axis=1, limits=_TILT.limits, per_pixel=0.5),
]
_CLASSES = (
    (1, Role.SHEER_PLUS, Role.THREAD_PLUS, Role.BEAD_PLUS),
    (-1, Role.SHEER_MINUS, Role.THREAD_MINUS, Role.BEAD_MINUS),
)


class FeatureMap(NamedTuple):
    title: str
    kernel: Kernel
    coordinates: Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]

    def __call__(self, points: Floats) -> Floats:
        return np.column_stack(self.coordinates(*points.T))


FEATURE_MAPS = {
    "bowl": FeatureMap(
        "x₁, x₂, x₁² + x₂²", Linear() + Outer("|x|^2"), lambda a, b: (a, b, a * a + b * b)
    ),
    "saddle": FeatureMap("x₁, x₂, x₁x₂", Linear() + Outer("x1*x2"), lambda a, b: (a, b, a * b)),
    "cone": FeatureMap(
        "x₁², x₂², √2x₁x₂", Polynomial(2, 0), lambda a, b: (a * a, b * b, math.sqrt(2) * a * b)
    ),
}


def view(scene: Scene, lift: FeatureMap | None, outcome: SVM | Witness, ctx: Context) -> Frame:
    (X, y), height = scene.data.arrays(), LIFT.read(scene)
    if lift:
        rim = _rim(X)
        flat, images, title = _flat(X), lift(X), f"Feature space: ({lift.title})"
        scenery = np.vstack([_flat(rim), lift(rim), images])
    else:
        projection = ctx.cache.recall(
            "axes", lambda: leading_axes(X, scene.kernel), X, scene.kernel
        )
        flat, images = _aligned(X, projection.coordinates)
        share = f"{math.floor(100 * projection.share + 1e-9)}%"
        scenery, title = (
            np.vstack([flat, images]),
            f"A projection of Ψ: it keeps {share} of the variance",
        )
    camera = Camera(_TURN.read(scene), _TILT.read(scene), scenery)
    points = flat + height * (images - flat)
    behind, front = (_solid(camera, points, y, *look) for look in _CLASSES)
    sheet, plane = (
        _sheet(camera, lift, X, height, _trace(outcome, _rim(X))) if lift else ([], []),
        [],
    )
    sentence = (
        "The points are on their way up from the flat picture. Finish the lift to see them "
        "in feature space."
    )
    if height == 1:
        sentence = _sentence(outcome, lift is not None)
        plane = _plane(camera, outcome, images) if lift else []
        if (
            plane
            and isinstance(outcome, SVM)
            and (outcome.alpha * y) @ images @ camera.towards_eye > 0
        ):
            behind, front = front, behind
        front += _shortest(camera, outcome, images, y)
    marks = [*sheet[0], *behind, *plane, *sheet[1], *front]
    tall = np.ptp(scenery[:, 2]) > 8 * camera.radius
    hint = "drag to turn it" + "; standardise the points for a rounder shape" * bool(tall)
    bare = Axis(ticks="none")
    panel = Panel(
        "space",
        title,
        window=camera.window,
        marks=marks,
        x=bare,
        y=bare,
        equal=True,
        note=hint,
        drags=_DRAGS,
    )
    return Frame(
        sentence,
        readouts=[parts.margin_readout(outcome if isinstance(outcome, SVM) else None)],
        panels=[panel],
    )


def _sentence(outcome: SVM | Witness, is_whole: bool) -> str:
    if isinstance(outcome, Witness):
        return (
            "Even in this feature space the hulls meet, at the cross: the points are not "
            "K-separable."
        )
    if math.isinf(outcome.margin):
        return "Here w = 0, even in feature space, so there is no plane."
    does = "lets some points into its band" if outcome.slack.any() else "separates the two hulls"
    if is_whole:
        return (
            f"In feature space a flat plane {does}, with a margin of {plain(outcome.margin)}. "
            "Where it cuts the lifted sheet lies the curve on the board."
        )
    return (
        f"In feature space a hyperplane {does}, with a margin of {plain(outcome.margin)}. This "
        "is only a projection: hulls that are apart can overlap in it, and the hyperplane "
        "is not drawn."
    )


def _flat(points: Floats) -> Floats:
    return np.column_stack([points, np.zeros(len(points))])


def _rim(X: Floats) -> Floats:
    centre = (X.min(axis=0) + X.max(axis=0)) / 2
    return drawing.circle(centre, 1.08 * float(np.linalg.norm(X - centre, axis=1).max()) or 1)


def _aligned(X: Floats, images: Floats) -> tuple[Floats, Floats]:
    """The flat picture at the images' size, and the images turned to lie over it.

    Eigenvectors flip and swap as points move. Turning them to one guide keeps the picture still.
    """
    flat = X - X.mean(axis=0)
    flat *= (np.linalg.norm(images) or 1) / (np.linalg.norm(flat) or 1)
    radii = np.linalg.norm(flat, axis=1)
    guide = np.column_stack([flat, 0.1 * (radii - radii.mean())])
    return _flat(flat), images @ orthogonal_procrustes(images, guide)[0]


def _solid(camera: Camera, points: Floats, y: Floats, sign: int, *roles: Role) -> list[Mark]:
    index = np.flatnonzero(y == sign)
    return [
        *solid_hull(camera, points[index], roles[0], roles[1]),
        Dots(roles[2], camera(points[index]), index),
    ]


def _trace(outcome: SVM | Witness, rim: Floats) -> list[Floats]:
    """f = 0 over the whole disc, wherever the board is looking."""
    return fields.boundary(outcome, Window.around(rim, 0), 48) if isinstance(outcome, SVM) else []


def _sheet(
    camera: Camera, lift: FeatureMap, X: Floats, height: float, curves: list[Floats]
) -> tuple[list[Mark], list[Mark]]:
    """A disc of the board as a wire frame, and the board's own boundary carried up on it."""

    def seen(path: Floats) -> Floats:
        return camera(_flat(path) + height * (lift(path) - _flat(path)))

    rim = _rim(X)
    centre = rim[:-1].mean(axis=0)
    outward = np.linspace(0, 1, 7)[:, None, None] * (rim[::2] - centre) + centre
    net = seen(outward.reshape(-1, 2)).reshape(outward.shape)
    wires = [*net[2::2], *net[:, :-1:2].swapaxes(0, 1)]
    inside = shapely.get_parts(
        shapely.intersection(shapely.MultiLineString(curves), shapely.Polygon(rim))
    )
    trace = [seen(shapely.get_coordinates(part)) for part in inside]
    return [Curves(Role.WIRE, wires)], [Curves(Role.BOUNDARY, trace)]


def _plane(camera: Camera, outcome: SVM | Witness, images: Floats) -> list[Mark]:
    if isinstance(outcome, Witness) or math.isinf(outcome.margin):
        return []
    normal = (outcome.alpha * outcome.y) @ images
    return (
        [Polygons(Role.PLANE, [disc_of_plane(camera, normal, outcome.b)])] if normal.any() else []
    )


def _shortest(camera: Camera, outcome: SVM | Witness, images: Floats, y: Floats) -> list[Mark]:
    """v*, or the point where the hulls meet."""
    if isinstance(outcome, SVM) and outcome.slack.any():
        return []
    weights = hull_weights(outcome) if isinstance(outcome, SVM) else outcome.weights
    plus, minus = camera(np.array([(weights * (y == sign)) @ images for sign in (1, -1)]))
    if isinstance(outcome, Witness):
        return [Dots(Role.WITNESS, plus[None])]
    return [
        Segments(Role.V_STAR, minus[None], plus[None]),
        Label(Role.V_STAR, (plus + minus) / 2, "v*", toward=(1, 0)),
    ]
