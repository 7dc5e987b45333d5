"""Why the widest band: the perceptron's lines against it, under a shake and on new points."""

from dataclasses import replace

from svmviz.kit import Context, Data, Frame, Layer, Lesson, Role, Scene, parts, reseed, staged
from svmviz.kit import two_classes, views
from svmviz.lessons.why_margin import bound, many_samples, one_sample, shaking, stepping

VIEW = views(shake="Shake", test="New points", samples="Average", updates="Updates", bound="Bound")
_VIEWS = {
    "shake": shaking.view,
    "test": one_sample.view,
    "samples": many_samples.view,
    "updates": stepping.view,
    "bound": bound.view,
}


def view(scene: Scene, ctx: Context) -> Frame:
    return _VIEWS[str(VIEW.read(scene))](scene, ctx)


_OPENING = two_classes(
    plus=[
        (0.9, 1.8),
        (1.2, 3.4),
        (2.4, 2.1),
        (3.9, 2.8),
        (2.3, 3),
        (0.2, 0.2),
        (2, 0.4),
        (4, 1.3),
        (-0.7, 2.7),
    ],
    minus=[(-3.4, -0.3), (-0.3, -3.4), (-2.6, -2.6), (-4, -1), (-2, -0.9), (-1.5, -1.9)],
)
_THIN = two_classes([(-200, 51), (200, 51), (0, 200)], [(50, 49), (-150, -150), (150, -100)])
_CROSSED = two_classes([(-2, -2), (3, 2)], [(-2, 3), (2, -2)])

LESSON = Lesson(
    opening=Scene(
        lesson="why-margin",
        data=Data.of(_OPENING, "lesson"),
        seed=1,
        params={
            "view": "shake",
            "shake": 0.0,
            "direction": "random",
            "size": 12.0,
            "gap": 1.0,
            "trials": 100.0,
            "run": 1.0,
            "update": 0.0,
        },
    ),
    view=view,
    readouts=(
        *("failed", "margin", "best_margin"),
        *("svm_error", "perceptron_error", "better", "wins", "losses"),
        *("wrong", "perceptron_w", "d", "radius", "bound", "most_updates"),
    ),
    controls=(
        VIEW,
        shaking.SHAKE,
        shaking.DIRECTION,
        one_sample.SIZE,
        one_sample.GAP,
        many_samples.TRIALS,
        stepping.UPDATE,
        stepping.RUN,
    ),
    actions=(
        replace(reseed("Draw other points"), when=one_sample.GENERATED),
        replace(reseed("Run again"), name="rerun", when=VIEW.at("shake", "bound")),
    ),
    scenes=(
        staged("thin", "Too many updates", _THIN, view="bound"),
        staged("endless", "A run that never stops", _CROSSED, view="updates", update=3.0),
    ),
    layers=(
        Layer("lines", "perceptron line", (Role.PERCEPTRON_LINE, Role.RIVAL)),
        Layer("failed", "line that fails", (Role.FAILED_LINE,)),
        Layer("boundary", "the SVM’s line", (Role.BOUNDARY, Role.ERROR_LINE)),
        parts.BAND,
        Layer("shaken", "shaken point", (Role.SHAKEN_PLUS, Role.SHAKEN_MINUS, Role.GHOST_THREAD)),
        Layer("discs", "where a point can land", (Role.SHEER_PLUS, Role.SHEER_MINUS)),
        Layer("test", "test point", (Role.SPECK_PLUS, Role.SPECK_MINUS)),
        Layer("test_errors", "wrong for the SVM", (Role.SMALL_CROSS,)),
        parts.FIELD,
        Layer("before", "line one update earlier", (Role.GHOST,)),
        parts.ERRORS,
        parts.ON_MARGIN,
    ),
    point_limit=300,
    examples=("blobs", "outlier", "overlap"),
)
