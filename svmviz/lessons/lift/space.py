"""The 3-D view of /lift: a true feature space, or the leading axes of any other."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.kit import Axis, Context, Dots, Drag, Floats, Frame, Kernel, Label, Mark, Panel
from svmviz.kit import Polygons, Role, Scene, Segments, Slider, SVM, Witness, drawing, parts, plain
from svmviz.kit.solids import Camera, disc_of_plane, solid_hull
from svmviz.lessons.lift.feature_maps import FeatureMap
from svmviz.lessons.lift.sheet import Sheet, flat, part_way
from svmviz.svm.feature_space import leading_axes
from svmviz.svm.hulls import hull_weights

LIFT = Slider(
    "params.lift",
    symbol="lift",
    title="The lift, from the flat board to feature space",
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
_TOO_TALL = 8  # times its radius: a taller shape is a thin spike in the picture
_ROLES = {  # of each class's hull, of the hull's edges, and of its points
    1: (Role.SHEER_PLUS, Role.THREAD_PLUS, Role.BEAD_PLUS),
    -1: (Role.SHEER_MINUS, Role.THREAD_MINUS, Role.BEAD_MINUS),
}


class Lifting(NamedTuple):
    """Where the points start and end, with a row of three coordinates for each."""

    title: str
    note: str
    flat: Floats
    images: Floats
    scenery: Floats  # all that the camera must keep in view


def view(scene: Scene, lift: FeatureMap | None, outcome: SVM | Witness, ctx: Context) -> Frame:
    """Without a `lift`, the picture is a projection of the feature space of the scene's kernel."""
    X, y = scene.data.arrays()
    height = LIFT.read(scene)
    lifting = _whole_space(X, lift, height) if lift else _projection(X, scene.kernel, ctx)
    camera = Camera(_TURN.read(scene), _TILT.read(scene), lifting.scenery)
    points = part_way(lifting.flat, lifting.images, height)

    behind = _solid(camera, points, y, sign=1, with_edges=height > 0)
    in_front = _solid(camera, points, y, sign=-1, with_edges=height > 0)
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

    note = lifting.note
    if np.ptp(lifting.scenery[:, 2]) > _TOO_TALL * camera.radius:
        note += " Standardise the points to get a rounder shape."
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
        large=panel.name,
    )


def _sentence(outcome: SVM | Witness, height: float, *, is_whole: bool) -> str:
    if height < 1:
        return (
            "The points are on their way up from the flat board. Move “lift” to 1 to see them in "
            "feature space."
        )
    if isinstance(outcome, Witness):
        return (
            "Even in this feature space the hulls meet, at the cross. So no flat boundary "
            r"separates the classes there. Try another lift, or make $\reg$ finite."
        )
    if math.isinf(outcome.margin):
        return (
            "Here $w = 0$, even in feature space. No plane is better than none, so none is drawn."
        )
    does = "lets some points into its band" if outcome.slack.any() else "separates the classes"
    if is_whole:
        return (
            f"In feature space a flat plane {does}, with a margin of {plain(outcome.margin)}. It "
            "cuts the lifted sheet in a curve. Back on the flat board, that curve is the boundary."
        )
    return (
        f"In feature space a flat boundary {does}, with a margin of {plain(outcome.margin)}. The "
        "3-D picture is only a projection. It cannot show that boundary, and hulls that are apart "
        "may seem to overlap."
    )


def _whole_space(X: Floats, lift: FeatureMap, height: float) -> Lifting:
    rim = _rim(X)
    images = lift(X)
    sheet = np.vstack([rim, X])
    risen = part_way(flat(sheet), lift(sheet), height)
    return Lifting(
        title=f"Feature space: $({lift.formula})$",
        note="Drag the picture to turn it.",
        flat=flat(X),
        images=images,
        scenery=np.vstack([flat(rim), risen]),  # so the flat board fills the picture too
    )


def _projection(X: Floats, kernel: Kernel, ctx: Context) -> Lifting:
    projection = ctx.cache.recall("axes", lambda: leading_axes(X, kernel), X, kernel)
    start, images = _aligned(X, projection.coordinates)
    percent = math.floor(100 * projection.share + 1e-9)
    return Lifting(
        title="Feature space: a projection to 3 dimensions",
        note=f"It keeps {percent}% of the spread. Drag it to turn it.",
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
    left, _, right = np.linalg.svd(images.T @ guide)
    rotation = left @ right  # the orthogonal Procrustes fit
    return flat(centred), images @ rotation


def _solid(camera: Camera, points: Floats, y: Floats, *, sign: int, with_edges: bool) -> list[Mark]:
    """One class's hull and its points. The edges of a flat hull would only cross its inside."""
    hull_role, edge_role, point_role = _ROLES[sign]
    index = np.flatnonzero(y == sign)
    outline, edges = solid_hull(camera, points[index], hull_role, edge_role)
    dots = Dots(point_role, camera(points[index]), index)
    return [outline, edges, dots] if with_edges else [outline, dots]


def _shortest(camera: Camera, outcome: SVM | Witness, images: Floats, y: Floats) -> list[Mark]:
    """v*, or the point where the hulls meet."""
    if isinstance(outcome, SVM) and outcome.slack.any():
        return []
    weights = hull_weights(outcome) if isinstance(outcome, SVM) else outcome.weights
    ends = np.array([(weights * (y == sign)) @ images for sign in (1, -1)])
    plus, minus = camera(ends)
    if isinstance(outcome, Witness):
        return [
            Dots(Role.WITNESS, plus[None]),
            Label(Role.WITNESS, plus, "in both hulls", toward=(0, 1), gap=6),
        ]
    return [
        Segments(Role.V_STAR, minus[None], plus[None]),
        Label(Role.V_STAR, (plus + minus) / 2, "$v^*$", toward=(1, 0)),
    ]
