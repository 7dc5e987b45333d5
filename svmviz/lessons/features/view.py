"""Feature aggregation (4.2.1): a Gaussian SVM rebuilt from finitely many waves."""

from svmviz.kit import SIGMA, Badges, Context, Curves, Data, Frame, Gaussian, Layer, Lesson
from svmviz.kit import NotSeparable, Recipe, Refusal, Role, Scene, Unsolved, fields, parts, reseed
from svmviz.kit import views
from svmviz.lessons.features import finite, mean
from svmviz.theory.features import TooThin

VIEW = views(mean="The mean of $m$ waves", finite="An SVM on $m$ waves")


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    kernel = scene.kernel
    if not (isinstance(kernel, Gaussian) and kernel.g == "x"):
        raise Refusal("This lesson needs a Gaussian kernel.")
    try:
        svm = ctx.solver.fit(X, y, kernel=kernel)
        if VIEW.read(scene) == "mean":
            frame = mean.view(svm, kernel.sigma, scene, ctx)
        else:
            frame = finite.view(svm, kernel.sigma, scene, ctx)
    except NotSeparable:
        raise Unsolved(
            "A blue and an orange point share a spot, so there is no hard margin. Move one of them."
        ) from None
    except TooThin:
        raise Unsolved(
            "The margin is so thin that suitable waves are too rare to find. Make the bumps "
            r"narrower, with a \fornarrower $\width$."
        ) from None
    nodes = 48 if ctx.clock.is_draft else 128
    exact = Curves(Role.RIVAL, fields.boundary(svm, ctx.window, nodes))
    frame.board += [exact, Badges(Role.SUPPORT, svm.support)]
    return frame


_OPENING = Recipe(name="circles", size=36, noise=0.25, seed=4)

LESSON = Lesson(
    opening=Scene(
        lesson="features",
        data=Data.of(_OPENING.make(), "lesson", _OPENING),
        kernel=Gaussian(2.5),
        params={"view": "mean", "m": 30.0, "few": 8.0, "source": "fitted"},
    ),
    view=view,
    readouts=("errors", "first_m", "margin"),
    controls=(VIEW, SIGMA, mean.COUNT, finite.COUNT, finite.SOURCE),
    actions=(reseed("Draw other waves"),),
    layers=(
        parts.FIELD,
        Layer("boundary", "waves’ boundary", (Role.BOUNDARY,)),
        Layer("exact", "Gaussian SVM", (Role.RIVAL,)),
        Layer("support", "support vector", (Role.SUPPORT,)),
        parts.ERRORS,
    ),
    point_limit=300,
    examples=("xor", "moons"),
)
