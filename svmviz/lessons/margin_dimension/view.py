"""Thm 4.2.4 and (4.6): points that are shattered with a margin must be spread out."""

from dataclasses import replace

from svmviz.kit import KERNEL, SIGMA_IN_BOTH, Context, Data, Frame, Gaussian, Layer, Lesson, Linear
from svmviz.kit import Role, Scene, Slider, parts, staged, two_classes, views
from svmviz.lessons.margin_dimension import points, simplex

VIEW = views(points="Your points", simplex="A regular simplex")
CORNERS = Slider(
    "params.n",
    symbol="points $n$",
    title="$n$, the number of points",
    span=(2, 24),
    limits=(2, 100),
    step=1,
    when=VIEW.at("simplex"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    if VIEW.read(scene) == "simplex":
        return simplex.view(int(CORNERS.read(scene)), ctx)
    return points.view(scene, ctx)


_FOUR = two_classes([(-2, 2), (2, -2)], [(2, 2), (-2, -2)])

LESSON = Lesson(
    opening=Scene(
        lesson="margin-dimension",
        data=Data.of(two_classes([(-0.5, 1.5)], [(-3, -2), (3, -2)]), "lesson"),
        params={"view": "points", "n": 5.0},
    ),
    view=view,
    readouts=("gamma", "variance", "ratio", "bound"),
    controls=(
        VIEW,
        replace(KERNEL, when=VIEW.at("points")),
        replace(SIGMA_IN_BOTH, when=VIEW.at("points")),
        CORNERS,
    ),
    scenes=(
        staged(
            "equilateral",
            "Equilateral triangle",
            two_classes([(0, 3.196152)], [(-3, -2), (3, -2)]),
            kernel=Linear(),
            view="points",
        ),
        staged("four", "Four points, lines", _FOUR, kernel=Linear(), view="points"),
        staged("four-gaussian", "Four points, Gaussian", _FOUR, kernel=Gaussian(3), view="points"),
    ),
    layers=(
        parts.HULLS,
        parts.FIELD,
        parts.BOUNDARY,
        parts.BAND,
        Layer("width", r"width of the band, $2\gamma$", (Role.V_STAR, Role.CLOSEST)),
        Layer("spread", "distance from the mean", (Role.GHOST, Role.SUPPORT_DOT)),
    ),
    point_limit=8,
)
