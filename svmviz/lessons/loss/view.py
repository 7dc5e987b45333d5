"""The SVM as a loss plus a penalty, and logistic regression as the same with another loss."""

import numpy as np

from svmviz.kit import LAMBDA, Context, Data, Frame, Layer, Lesson, PointSet, Role, Scene, parts
from svmviz.kit import staged, two_classes
from svmviz.lessons.loss import own_line, regression, svm_losses
from svmviz.lessons.loss.settings import FOLLOWED, LOSSES, MOST_POINTS, VIEW


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    svm = ctx.solver.fit(X, y, LAMBDA.read(scene))
    match VIEW.read(scene):
        case "own":
            return own_line.view(svm, scene, ctx)
        case "logistic":
            return regression.view(svm, scene, ctx)
        case _:
            return svm_losses.view(svm, scene, ctx)


_OPENING = two_classes(
    plus=[(0, 3.5), (2, 1.5), (4, 0), (2.5, 3.5), (4, 2.5), (1, 1), (-2, -1.5)],
    minus=[(0.5, -1), (-3, 1), (-4, -1.5), (-1, -3), (-3, -3.5), (2, -3), (-0.5, 2)],
)
# Six points on the band or inside it, and #7, which is far.
_ONE_FAR = PointSet(
    np.array([(-0.5, 1), (-0.5, -1), (-1.5, 0), (-3.5, 1), (-3.5, -1), (-2.5, 0), (4, 0)]),
    np.array([1.0, 1, 1, -1, -1, -1, 1]),
)
_SCRIPT = """\
print("total hinge loss =", svm.slack.sum(), "  total 0-1 loss =", len(svm.errors))

# Logistic regression with the same C. Its intercept is -b.
try:
    from sklearn.linear_model import LogisticRegression
except ImportError:
    print("Logistic regression is among the board's numbers, in its own view.")
else:
    logistic = LogisticRegression(C=lam**2, solver="newton-cg", tol=1e-10).fit(X, y)
    print("logistic regression: w =", logistic.coef_[0], "  b =", -logistic.intercept_[0])"""

LESSON = Lesson(
    opening=Scene(
        lesson="loss",
        data=Data.of(_OPENING, "lesson"),
        params={"view": "svm", "lam": 0.5, "losses": "all", "followed": 7},
        handles={"centre": (-1.5, 0), "edge": (-0.5, 0)},
    ),
    view=view,
    readouts=(
        *("yf", "zero_one", "hinge", "logistic", "total_zero_one", "total_hinge"),
        *("your_penalty", "your_hinge", "your_cost", "your_zero_one", "primal"),
        *("w", "b", "logistic_w", "logistic_b", "turn", "shift"),
    ),
    controls=(VIEW, LAMBDA, LOSSES, FOLLOWED),
    scenes=(
        staged("far", "One far point", _ONE_FAR, view="logistic", lam=0.5, followed=7),
        staged(
            "tie",
            "Two points on the line",
            two_classes([(0, 1), (2, 0)], [(0, 1), (-2, 0)]),
            view="svm",
            lam=0.5,
            followed=3,
        ),
    ),
    layers=(
        Layer("boundary", "SVM", parts.BOUNDARY.roles),
        parts.BAND,
        Layer("logistic", "logistic regression", (Role.RIVAL,)),
        Layer("without", "without far points", (Role.DOTTED_RIVAL,)),
        Layer("own", "your line", (Role.OWN_LINE, Role.OWN_BAND, Role.OWN_DISTANCE)),
        Layer("optimum", "the SVM’s line", (Role.GHOST,)),
        Layer("slack", "hinge loss", parts.SLACK.roles),
        parts.ERRORS,
    ),
    examples=("outlier", "overlap"),
    point_limit=MOST_POINTS,
    script=_SCRIPT,
)
