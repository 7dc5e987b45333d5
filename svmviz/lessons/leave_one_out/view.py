"""The notes' leave-one-out error, and the risk that it estimates."""

from dataclasses import replace

from svmviz.kit import KERNEL, LAMBDA, SIGMA, Context, Data, Frame, Layer, Lesson, Linear, Role
from svmviz.kit import Scene, parts, reseed, staged, two_classes, views
from svmviz.lessons.leave_one_out import one_sample, points, samples

VIEW = views(points="Your points", test="A test set", samples="Many samples")
SLIDER = replace(LAMBDA, infinite=True)


def view(scene: Scene, ctx: Context) -> Frame:
    lam = SLIDER.read(scene)
    chosen = VIEW.read(scene)
    if chosen == "test":
        return one_sample.view(scene, lam, ctx)
    if chosen == "samples":
        return samples.view(scene, lam, ctx)
    return points.view(scene, lam, ctx)


_OPENING = two_classes(
    plus=[
        (-1, 3.5),
        (1.5, 1.5),
        (2, 3.5),
        (4, 0.5),
        (3.5, 2.5),
        (-2, 1.8),
        (-0.3, 1.7),
        (3.6, -0.9),
    ],
    minus=[(-4, -0.4), (-1.5, -1.5), (-3.5, -2.5), (1, -3), (-1.5, -3.5), (0.3, -0.9), (-2.7, -1)],
)

LESSON = Lesson(
    opening=Scene(
        lesson="leave-one-out",
        data=Data.of(_OPENING, "lesson"),
        params={
            "view": "points",
            "ghosts": "all",
            "lam": None,
            "population": "halves",
            "m": 20.0,
            "trials": 1000.0,
        },
    ),
    view=view,
    readouts=("leave_one_out", "support_rate", "training_error", "test_error", "risk"),
    controls=(VIEW, KERNEL, SIGMA, SLIDER, points.GHOSTS, *one_sample.CONTROLS, samples.TRIALS),
    actions=(replace(reseed("Draw other points"), when=one_sample.GENERATED),),
    scenes=(
        staged(
            "middle",
            "Why the middle $b$",
            two_classes([(-1, 0)], [(0, 0), (1, 0)]),
            kernel=Linear(),
            view="points",
            lam=0.6,
        ),
        staged(
            "ties",
            "Ties at $w = 0$",
            two_classes([(0, 0)] * 2, [(0, 0)] * 3),
            kernel=Linear(),
            view="points",
            lam=1,
        ),
    ),
    layers=(
        parts.FIELD,
        parts.BOUNDARY,
        parts.BAND,
        Layer("ghosts", "ghost boundary", (Role.GHOST_THREAD, Role.UNSEEN)),
        parts.ON_MARGIN,
        Layer("errors", "wrong when left out", (Role.ERROR,)),
        Layer("ties", "tie: exactly on its ghost", (Role.WITNESS_RING,)),
        Layer("test", "test point", (Role.SPECK_PLUS, Role.SPECK_MINUS)),
        Layer("test-errors", "misclassified test point", (Role.SMALL_CROSS,)),
    ),
    point_limit=300,
    examples=("outlier",),
    script="print(svmviz.leave_one_out(X, y, lam=lam, kernel=kernel))",
)
