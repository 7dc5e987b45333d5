"""The notes on slack, and (4.2): the staircase, and what other lines and other powers cost."""

from svmviz.kit import LAMBDA, Context, Data, Frame, Layer, Lesson, Role, Scene, parts, staged
from svmviz.kit import two_classes, views
from svmviz.lessons.slack import own_line, powers, saddle, staircase

VIEW = views(staircase="Staircase", own="Your line", saddle="Saddle", powers="Squared slack")


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    lam = LAMBDA.read(scene)
    svm = ctx.solver.fit(X, y, lam)
    match VIEW.read(scene):
        case "own":
            return own_line.view(svm, scene, ctx)
        case "saddle":
            return saddle.view(svm, ctx)
        case "powers":
            return powers.view(svm, lam, ctx)
        case _:
            return staircase.view(svm, ctx)


_PLUS = [(-1, 3.5), (1.5, 1.5), (2, 3.5), (4, 0), (0.3, 0.5), (3.5, 2.5)]
_MINUS = [(-3.5, 0.5), (-1.5, -1), (-3.5, -2.5), (1, -3), (-1.5, -3.5), (0.5, -1)]

LESSON = Lesson(
    opening=Scene(
        lesson="slack",
        data=Data.of(two_classes([*_PLUS, (-2.5, -0.2)], _MINUS), "lesson"),
        params={"view": "staircase", "lam": 0.6},
        handles={"centre": (-1, 1.3), "edge": (-0.5, 2.3)},
    ),
    view=view,
    readouts=(
        "primal",
        "largest",
        "largest_squared",
        "w",
        "w_squared",
        "thresholds",
        "your_b",
        "width_term",
        "slack_term",
        "your_terms",
        "your_cost",
        "G",
        "G_doubled",
    ),
    controls=(VIEW, LAMBDA),
    scenes=(
        staged("flat", "A flat bottom", two_classes([(2, 0)], [(-2, 0)]), view="own", lam=0.3),
        staged(
            "inside",
            "Slack, no error",
            two_classes([(1, 0), (3, 2)], [(-1, 0), (-3, -2)]),
            view="staircase",
            lam=0.4,
        ),
        staged(
            "corner",
            "At the limit, no slack",
            two_classes([(1, 1), (3, 2)], [(-1, -1), (-2, -3)]),
            view="staircase",
            lam=0.5,
        ),
        staged(
            "idle",
            r"On the edge, $\alpha = 0$",
            two_classes([(2, 0), (2, 2)], [(0, 0)]),
            view="staircase",
            lam=1,
        ),
        staged(
            "outlier",
            "A far outlier",
            two_classes([*_PLUS, (-4.5, -4.5)], _MINUS),
            view="powers",
            lam=1,
        ),
    ),
    layers=(
        parts.BOUNDARY,
        parts.BAND,
        Layer("own", "your line", (Role.OWN_LINE, Role.OWN_BAND, Role.OWN_DISTANCE)),
        Layer("optimum", "the SVM’s line", (Role.GHOST,)),
        Layer("squared", "boundary for $p = 2$", (Role.RIVAL,)),
        *parts.STATES,
        parts.SLACK,
    ),
    examples=("outlier", "overlap"),
    point_limit=500,
    script=(
        'print("slack =", svm.slack, "  w at p = 2:", svmviz.fit_squared_slack(X, y, lam=lam).w)'
    ),
)
