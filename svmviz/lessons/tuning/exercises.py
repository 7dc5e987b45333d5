"""The exercises of /tuning."""

from svmviz.kit.movable import NO_POINT
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise
from svmviz.lessons.tuning import TEXT, by_hand, rescue, rounds

RULE = Show(layers=("field", "boundary", "test", "test_errors"), unlabelled=("boundary",))

EXERCISES = (
    Exercise(
        TEXT["rescue"],
        problem=rescue.problem,
        own_problem=rescue.own_problem,
        variants=len(rescue.CASES),
        check=rescue.check,
        movable=NO_POINT,
        show=Show(
            layers=RULE.layers,
            unlabelled=RULE.unlabelled,
            controls=("params.lam", "kernel.sigma"),
            numbers=("training_error", "cv_error"),
        ),
    ),
    Exercise(
        TEXT["count"],
        problem=by_hand.problem,
        own_problem=by_hand.own_problem,
        variants=len(by_hand.CASES),
        check=by_hand.check,
        show=Show(
            layers=RULE.layers,
            unlabelled=RULE.unlabelled,
            numbers=("cv_error",),
            small=rounds.NAME,
        ),
    ),
)
