"""The 3-D view of /lift: a true feature space, or the leading axes of any other."""

import math

import numpy as np

from svmviz.kit import Context, Dots, Floats, Frame, Label, Mark, Panel, Polygons, Role, Scene
from svmviz.kit import Segments, Slider, SVM, Witness, parts, plain
from svmviz.kit.glass import Glass, cut
from svmviz.kit.solids import HOW_TO_TURN, Camera, Plane, at_height, finish_for, lit_hull
from svmviz.lessons.lift.feature_maps import FeatureMap
from svmviz.lessons.lift.sheet import Sheet, part_way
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
_NAME = "space"
_TOO_TALL = 8  # times its radius: a taller shape is a thin spike in the picture
_ROLES = {  # of each class's hull, and of its points
    1: (Role.HULL_PLUS, Role.BEAD_PLUS),
    -1: (Role.HULL_MINUS, Role.BEAD_MINUS),
}


def view(scene: Scene, lift: FeatureMap | None, outcome: SVM | Witness, ctx: Context) -> Frame:
    """Without a `lift`, the picture is a projection of the feature space of the scene's kernel."""
    panel = _whole_space(scene, lift, outcome, ctx) if lift else _projection(scene, outcome, ctx)
    return Frame(
        _sentence(outcome, LIFT.read(scene), is_whole=lift is not None),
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


def _whole_space(scene: Scene, lift: FeatureMap, outcome: SVM | Witness, ctx: Context) -> Panel:
    X, y = scene.data.arrays()
    sheet = Sheet(lift, X, LIFT.read(scene))
    points = sheet.bend(X)
    scenery = sheet.scenery()
    camera = Camera(scene, scenery)
    is_lifted = sheet.height == 1
    final_plane = _plane(outcome, lift.standing(X))
    boundary = cut(lift.standing, sheet.mesh, final_plane) if final_plane else []
    plane = final_plane if is_lifted else None

    glass = Glass(camera, sheet.bend, sheet.mesh, plane)
    glass.add_sheet(finish_for(ctx))
    glass.add_curves(Role.NET, sheet.net())
    glass.add_curves(Role.WIRE, [sheet.mesh[-1]])
    glass.add_curves(Role.BOUNDARY, boundary, in_plane=True)
    is_rising = lift.rises_straight and not is_lifted
    glass.add_points(X, y, feet=sheet.on_floor(X) if is_rising else None)
    for sign, (role, _) in _ROLES.items():
        glass.add_hull(role, points[y == sign])
    ends = _closest(outcome, points, y) if is_lifted else None
    if ends is not None and isinstance(outcome, SVM):
        glass.add_arrow(Role.V_STAR, tail=ends[1], head=ends[0])
    in_plane = []
    if plane:
        reached = np.vstack([points, *map(sheet.bend, boundary)])
        in_plane = [Polygons(Role.PLANE, [camera(plane.rectangle(reached))])]
    marks = glass.painted(in_plane)

    if not lift.rises_straight:
        marks = sheet.among_axes(camera, marks)
    elif camera.towards_eye[2] >= 0:
        marks = sheet.floor(camera, y, boundary) + marks
    else:
        marks += sheet.floor(camera, y, boundary)
    if ends is not None:
        marks += _named(outcome, *camera(ends))
    note = HOW_TO_TURN
    if np.ptp(scenery[:, 2]) > _TOO_TALL * camera.radius:
        note += " Standardise the points to get a rounder shape."
    return camera.panel(_NAME, f"Feature space: $({', '.join(lift.names)})$", marks, note)


def _plane(outcome: SVM | Witness, images: Floats) -> Plane | None:
    if isinstance(outcome, Witness) or math.isinf(outcome.margin):
        return None
    w = (outcome.alpha * outcome.y) @ images
    return Plane(w, outcome.b) if w.any() else None


def _projection(scene: Scene, outcome: SVM | Witness, ctx: Context) -> Panel:
    X, y = scene.data.arrays()
    projection = ctx.cache.recall("axes", lambda: leading_axes(X, scene.kernel), X, scene.kernel)
    start, images = _aligned(X, projection.coordinates)
    height = LIFT.read(scene)
    points = part_way(start, images, height)
    camera = Camera(scene, np.vstack([start, images]))
    ends = _closest(outcome, points, y) if height == 1 else None
    plus, minus = (points[y == sign].mean(axis=0) for sign in (1, -1)) if ends is None else ends
    far, near = (-1, 1) if (plus - minus) @ camera.towards_eye > 0 else (1, -1)

    def solid(sign: int) -> list[Mark]:
        hull_role, point_role = _ROLES[sign]
        index = np.flatnonzero(y == sign)
        dots = Dots(point_role, camera(points[index]), index)
        return [*lit_hull(camera, points[index], hull_role), dots]

    marks = solid(far)
    if ends is not None and isinstance(outcome, SVM):
        marks.append(Segments(Role.V_STAR, camera(minus[None]), camera(plus[None])))
    marks += solid(near)
    if ends is not None:
        marks += _named(outcome, *camera(ends))
    percent = math.floor(100 * projection.share + 1e-9)
    note = f"It keeps {percent}% of the spread. Drag it to turn it."
    return camera.panel(_NAME, "Feature space: a projection to 3 dimensions", marks, note)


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
    return at_height(centred), images @ rotation


def _closest(outcome: SVM | Witness, images: Floats, y: Floats) -> Floats | None:
    """The blue hull's closest point, and the orange hull's. None if some point has slack."""
    if isinstance(outcome, SVM) and outcome.slack.any():
        return None
    weights = hull_weights(outcome) if isinstance(outcome, SVM) else outcome.weights
    return np.array([(weights * (y == sign)) @ images for sign in (1, -1)])


def _named(outcome: SVM | Witness, plus: Floats, minus: Floats) -> list[Mark]:
    """The name of v*, or the point where the hulls meet."""
    if isinstance(outcome, Witness):
        return [
            Dots(Role.WITNESS, plus[None]),
            Label(Role.WITNESS, plus, "in both hulls", toward=(0, 1), gap=6),
        ]
    return [Label(Role.V_STAR, (plus + minus) / 2, "$v^*$", toward=(1, 0))]
