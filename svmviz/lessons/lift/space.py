"""The 3-D view of /lift: a true feature space, or the leading axes of any other."""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import orthogonal_procrustes

from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import Slider
from svmviz.kit.solids import Camera, disc_of_plane, solid_hull
from svmviz.lessons.lift.feature_maps import FeatureMap
from svmviz.lessons.lift.sheet import Sheet, flat, part_way
from svmviz.scene.frame import (
    Axis,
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
from svmviz.svm.arithmetic import Floats
from svmviz.svm.feature_space import leading_axes
from svmviz.svm.hulls import hull_weights
from svmviz.svm.kernels import Kernel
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
# These two have no track on the page: dragging the picture sets them.
_TURN = Slider("params.turn", symbol="turn", title="", span=(0, 0), limits=(-3600, 3600))
_TILT = Slider("params.tilt", symbol="tilt", title="", span=(0, 0), limits=(-90, 90))
_DRAGS = [
    Drag(_TURN.path, axis=0, limits=_TURN.limits, per_pixel=-0.5),
    Drag(_TILT.path, axis=1, limits=_TILT.limits, per_pixel=0.5),
]
_ROLES = {  # of each class's hull, of the hull's edges, and of its points
    1: (Role.SHEER_PLUS, Role.THREAD_PLUS, Role.BEAD_PLUS),
    -1: (Role.SHEER_MINUS, Role.THREAD_MINUS, Role.BEAD_MINUS),
}


class Lifting(NamedTuple):
    """Where the points start and end, with a row of three coordinates for each."""

    title: str
    flat: Floats
    images: Floats
    scenery: Floats  # all that the camera must keep in view


def view(scene: Scene, lift: FeatureMap | None, outcome: SVM | Witness, ctx: Context) -> Frame:
    """Without a `lift`, the picture is a projection of the feature space of the scene's kernel."""
    X, y = scene.data.arrays()
    height = LIFT.read(scene)
    lifting = _whole_space(X, lift) if lift else _projection(X, scene.kernel, ctx)
    camera = Camera(_TURN.read(scene), _TILT.read(scene), lifting.scenery)
    points = part_way(lifting.flat, lifting.images, height)

    behind = _solid(camera, points, y, sign=1)
    in_front = _solid(camera, points, y, sign=-1)
    wires: list[Mark] = []
    boundary: list[Mark] = []
    plane: list[Mark] = []
    arrow: list[Mark] = []
    if lift:
        sheet = Sheet(lift, _rim(X), height, camera)
        wires = [sheet.wires()]
        boundary = [sheet.boundary(outcome)]
    if height == 1:
        arrow = _shortest(camera, outcome, lifting.images, y)
    if height == 1 and lift and isinstance(outcome, SVM) and math.isfinite(outcome.margin):
        w = (outcome.alpha * y) @ lifting.images
        if w.any():
            plane = [Polygons(Role.PLANE, [disc_of_plane(camera, w, outcome.b)])]
        if w @ camera.towards_eye > 0:  # we look at the plane from its blue side
            behind, in_front = in_front, behind

    note = "drag to turn it"
    if np.ptp(lifting.scenery[:, 2]) > 8 * camera.radius:
        note += "; standardise the points for a rounder shape"
    panel = Panel(
        "space",
        lifting.title,
        window=camera.window,
        marks=[*wires, *behind, *plane, *boundary, *in_front, *arrow],
        x=Axis(ticks="none"),
        y=Axis(ticks="none"),
        equal=True,
        note=note,
        drags=_DRAGS,
    )
    return Frame(
        _sentence(outcome, height, is_whole=lift is not None),
        readouts=[parts.margin_readout(outcome if isinstance(outcome, SVM) else None)],
        panels=[panel],
    )


def _sentence(outcome: SVM | Witness, height: float, *, is_whole: bool) -> str:
    if height < 1:
        return (
            "The points are on their way up from the flat picture. Finish the lift to see them "
            "in feature space."
        )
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


def _whole_space(X: Floats, lift: FeatureMap) -> Lifting:
    rim = _rim(X)
    images = lift(X)
    return Lifting(
        title=f"Feature space: ({lift.title})",
        flat=flat(X),
        images=images,
        scenery=np.vstack([flat(rim), lift(rim), images]),
    )


def _projection(X: Floats, kernel: Kernel, ctx: Context) -> Lifting:
    projection = ctx.cache.recall("axes", lambda: leading_axes(X, kernel), X, kernel)
    start, images = _aligned(X, projection.coordinates)
    percent = math.floor(100 * projection.share + 1e-9)
    return Lifting(
        title=f"A projection of Ψ: it keeps {percent}% of the variance",
        flat=start,
        images=images,
        scenery=np.vstack([start, images]),
    )


def _rim(X: Floats) -> Floats:
    """A circle round all the points."""
    centre = (X.min(axis=0) + X.max(axis=0)) / 2
    reach = float(np.linalg.norm(X - centre, axis=1).max())
    return drawing.circle(centre, 1.08 * reach or 1)


def _aligned(X: Floats, images: Floats) -> tuple[Floats, Floats]:
    """The flat picture at the images' size, and the images turned to lie over it.

    Eigenvectors flip and swap as points move. Turning them to one guide keeps the picture still.
    """
    centred = X - X.mean(axis=0)
    centred *= (np.linalg.norm(images) or 1) / (np.linalg.norm(centred) or 1)
    radii = np.linalg.norm(centred, axis=1)
    guide = np.column_stack([centred, 0.1 * (radii - radii.mean())])
    rotation, _ = orthogonal_procrustes(images, guide)
    return flat(centred), images @ rotation


def _solid(camera: Camera, points: Floats, y: Floats, *, sign: int) -> list[Mark]:
    """One class's hull and its points."""
    hull_role, edge_role, point_role = _ROLES[sign]
    index = np.flatnonzero(y == sign)
    return [
        *solid_hull(camera, points[index], hull_role, edge_role),
        Dots(point_role, camera(points[index]), index),
    ]


def _shortest(camera: Camera, outcome: SVM | Witness, images: Floats, y: Floats) -> list[Mark]:
    """v*, or the point where the hulls meet."""
    if isinstance(outcome, SVM) and outcome.slack.any():
        return []
    weights = hull_weights(outcome) if isinstance(outcome, SVM) else outcome.weights
    ends = np.array([(weights * (y == sign)) @ images for sign in (1, -1)])
    plus, minus = camera(ends)
    if isinstance(outcome, Witness):
        return [Dots(Role.WITNESS, plus[None])]
    return [
        Segments(Role.V_STAR, minus[None], plus[None]),
        Label(Role.V_STAR, (plus + minus) / 2, "v*", toward=(1, 0)),
    ]
