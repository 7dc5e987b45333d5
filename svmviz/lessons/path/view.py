"""The solution against λ, the reduced hulls behind it, and the scale identity of Cor 4.1.6."""

from dataclasses import replace

from svmviz.kit import LAMBDA, Context, Data, Frame, Layer, Lesson, Role, Scene, Slider, held_out
from svmviz.kit import parts, staged, two_classes, views
from svmviz.lessons.path import charts, reduced, rescale

VIEW = views(path=r"Every $\reg$", shrink="Reduced hulls", rescale="Other units")
SLIDER = replace(LAMBDA, span=charts.SPAN, playable=True, when=VIEW.at("path", "rescale"))
MU = Slider(
    reduced.MU_PATH,
    symbol=r"$\mu$",
    word="largest weight",
    title=r"$\mu$, the largest weight of one point",
    span=(0.05, 1),
    limits=(1e-4, 1),
    marked=True,
    when=VIEW.at("shrink"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    match VIEW.read(scene):
        case "shrink":
            return reduced.shrunk(X, y, MU.read(scene), ctx)
        case "rescale":
            return rescale.view(scene.data, SLIDER.read(scene), ctx)
        case _:
            return reduced.along_the_path(X, y, SLIDER.read(scene), ctx)


_OPENING = two_classes(
    plus=[
        (-1.5, 4),
        (2, 4.2),
        (4.3, 2.5),
        (4, -1),
        (1.7, 1.3),
        (-1.1, 0.9),
        (2, 0.9),
        (-1.5, -1.1),
    ],
    minus=[
        (-4.3, 1.5),
        (-4, -2.5),
        (-1.5, -4.2),
        (2, -3.8),
        (-2.5, -0.8),
        (0, -2.9),
        (-2.3, -2.1),
        (0, -1.4),
    ],
)

LESSON = Lesson(
    opening=Scene(
        lesson="path",
        data=Data.of(_OPENING, "lesson"),
        params={"view": "path", "lam": 0.3, "mu": 1.0, "test": False},
    ),
    view=held_out.with_test_points(view),
    readouts=(
        "mu",
        "margin",
        "support",
        "errors",
        "gap",
        "least_mu",
        "parting_mu",
        "w",
        "w_rescaled",
        "thresholds",
        *held_out.READOUTS,
    ),
    controls=(VIEW, SLIDER, MU, held_out.SWITCH),
    scenes=(
        staged(
            "never",
            "Hulls that never part",
            two_classes([(3, 3), (-3, -3), (0, 0)], [(3, -3), (-3, 3)]),
            view="shrink",
            mu=1,
        ),
    ),
    layers=(
        Layer("hulls", "reduced hulls", parts.HULLS.roles),
        Layer("full", "whole hulls", (Role.WIRE,)),
        Layer("bridge", "shortest arrow", parts.V_STAR.roles),
        parts.BOUNDARY,
        parts.BAND,
        *parts.STATES,
        *held_out.LAYERS,
    ),
    examples=("outlier", "overlap", "blobs"),
    point_limit=300,
    script='print("margins:", svmviz.box_path(X, y, np.logspace(-3, 3, 7)).margin)',
)
