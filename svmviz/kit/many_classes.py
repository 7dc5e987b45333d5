"""The several fits of a scene with any number of classes, for a view and for its exports."""

from svmviz.data.points import class_positions
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA
from svmviz.kit.solver import MAIN_SLOT
from svmviz.scene.scene import Scene
from svmviz.svm.arithmetic import Floats
from svmviz.theory.multiclass import Rule, Rules, fit_rules


def rules_of(scene: Scene, ctx: Context) -> Rules:
    """Both methods, with each class numbered by its position. Two classes must have points."""
    X, labels = scene.data.arrays()
    lam = LAMBDA.read(scene)

    def fit(points: Floats, y: Floats, name: str) -> Rule:
        slot = name if len(scene.data.classes) > 2 else MAIN_SLOT

        def solve() -> Rule:
            return Rule.of(ctx.solver.fit(points, y, lam, slot=slot))

        if not ctx.clock.is_draft:
            return solve()
        # A drag leaves some of the problems as they were.
        return ctx.cache.recall(f"draft of {name}", solve, points, y, lam)

    return fit_rules(X, class_positions(labels), fit)
