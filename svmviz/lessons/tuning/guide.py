"""The steps of /tuning."""

from dataclasses import replace

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guide, Step
from svmviz.lessons.tuning import curves, heat_map, rounds
from svmviz.lessons.tuning.exercises import EXERCISES, RULE
from svmviz.lessons.tuning.rescue import set_to
from svmviz.lessons.tuning.view import LESSON
from svmviz.scene.frame import BOARD

_CURVES = opening(LESSON, view="curves")
_FOLDS = set_to(opening(LESSON, view="folds"), C=10, gamma=1)
_SEARCH = opening(LESSON)
_UNSCALED = set_to(opening(LESSON, "penguins"), C=1000, gamma=0.001)
_SCALED = set_to(_UNSCALED.with_params(scaled=True), C=100, gamma=0.003)

_ERRORS = replace(RULE, numbers=("training_error", "test_error"), small=BOARD)
_MAP = Show(
    layers=("field", "boundary"),
    unlabelled=("boundary",),
    numbers=("cv_error", "best_cv_error"),
    large=heat_map.NAME,
    small=BOARD,
)


def _is_on_a_best_cell(now: Attempt) -> bool:
    return bool(now["cv_error"] <= now["best_cv_error"])


GUIDE = Guide(
    steps=(
        Step(
            name="width",
            title="Too simple, or too detailed",
            text=(
                "An SVM with a [Gaussian kernel](gaussian) has two settings, ⟦σ and λ¦γ and C⟧. "
                "Training does not choose them: you do. Which values are best?\n\n"
                "The chart shows the [training error](training-error) and the "
                "[test error](test-error) for each ⟦σ¦γ⟧, with a dashed line at yours. The test "
                "points are held out: the SVM does not learn from them. They are drawn hollow, "
                "with a red ring if the rule gets them wrong.\n\n"
                "At present the [bumps](bump) are very wide, and the boundary is almost straight. "
                "It is too simple to follow the two curved classes, even on its own training "
                "points. This is [underfitting](underfitting)."
            ),
            ask="⟦Lower σ¦Raise γ⟧ until the training error is 0%. Watch the test error too.",
            then=(
                "The training error falls to 0%, but the test error falls and then rises again. "
                "The rise is [overfitting](overfitting). The best rules lie in the valley between "
                "the two faults, and the training error does not show where that is."
            ),
            start=set_to(_CURVES, C=10, gamma=0.003),
            solution=set_to(_CURVES, C=10, gamma=10),
            done=lambda now: now["training_error"] == 0,
            show=replace(_ERRORS, controls=("kernel.sigma",), large=curves.BY_WIDTH),
        ),
        Step(
            name="regularisation",
            title="The second setting",
            text=(
                "Now the bumps keep a medium width, and the "
                "[regularisation setting ⟦λ¦C⟧](regularisation) changes. A large ⟦λ¦C⟧ makes each "
                "training error costly. Here it is so large that the boundary bends to get every "
                "training point right, even the stray ones."
            ),
            ask="Lower ⟦λ¦C⟧ until the test error is below 8%.",
            then=(
                "The rule now gives up a few training points, and does better on new ones. With a "
                "still smaller ⟦λ¦C⟧ it would [underfit](underfitting).\n\n"
                "But we have spoilt the test, by using it to choose. The lowest of many results is "
                "partly luck. Here the curve falls to 7.25%, though these classes overlap so much "
                "that no rule can beat 7.7% in the long run."
            ),
            start=set_to(_CURVES, C=1000, gamma=0.3),
            solution=set_to(_CURVES, C=1, gamma=0.3),
            done=lambda now: now["test_error"] < 0.08,
            show=replace(_ERRORS, controls=("params.lam",), large=curves.BY_REGULARISATION),
        ),
        Step(
            name="folds",
            title="Cross-validation",
            text=(
                "If we choose the settings by the [test points](test-set), they are no longer a "
                "fair test. So let the training points test each other. Deal all 100 at random "
                "into 5 groups, called [folds](fold), each with the same mix of classes.\n\n"
                "In round 1, hold out the first fold, which is drawn hollow. Train on the other "
                "four, and count the errors on the hollow points. Then do the same for each of "
                "the other folds. The mean of the five errors is the "
                "[cross-validation error](cross-validation)."
            ),
            ask="Go through the rounds, and stop at the one with the most errors.",
            then=(
                "The rounds range from 0% to 20%, so one small fold says little. Their mean, 10%, "
                "is steadier. Every point was judged once, by a rule that had not trained on it. "
                "No test point was needed."
            ),
            start=_FOLDS,
            solution=_FOLDS.with_params(round=2),
            done=lambda now: now["fold_error"] >= 0.2,
            show=replace(
                RULE,
                controls=("params.round",),
                numbers=("fold_error", "cv_error"),
                small=rounds.NAME,
            ),
        ),
        Step(
            name="search",
            title="Try every pair",
            text=(
                "The best ⟦λ¦C⟧ depends on ⟦σ¦γ⟧, so we must choose the two together. A "
                "[grid search](grid-search) takes 11 values of each setting, and finds the "
                "[cross-validation error](cross-validation) of all 121 pairs. With 5 folds, that "
                "means training 605 SVMs.\n\n"
                "Each cell of the map is one pair. The stronger its purple, the more errors it "
                "has: the strip along the top is the key to the shades. A ring marks the best "
                "cell. The board shows the rule of the framed cell, trained on all 100 points."
            ),
            ask="Click some poor cells, and look at their rules. Then click the best cell.",
            then=(
                "Wide bumps with a small ⟦λ¦C⟧ underfit, and very narrow bumps overfit. Between "
                "them lies a broad valley. One per cent is only one point here, so the best "
                "cell is not clearly better than its neighbours."
            ),
            start=_SEARCH,
            solution=set_to(_SEARCH, C=3, gamma=0.1),
            done=_is_on_a_best_cell,
            show=replace(_MAP, controls=("params.lam", "kernel.sigma")),
        ),
        Step(
            name="scale",
            title="Scale first",
            text=(
                "Here are two species of real penguins. A third of the birds are hidden, for a "
                "final test. On the others, even the best cell has an error of 12.9%.\n\n"
                "The cause is the units. The masses differ by hundreds of grams, and the bills by "
                "a few millimetres. So the distance between two birds is nearly all mass, though "
                "the bill tells the species apart. To [standardise](standardise) an axis, "
                "subtract its mean and divide by its standard deviation, which measures its "
                "spread. Then both axes have the same spread."
            ),
            ask="Switch on Standardise, and then click the new best cell.",
            then=(
                "The best error falls to 2.07%, and much of the map is nearly as good. Without "
                "scaling, you would have to search far beyond the map’s corner. Each round takes "
                "its mean and standard deviation from its own training points, so the held-out "
                "fold stays unseen."
            ),
            start=_UNSCALED,
            solution=_SCALED,
            done=lambda now: now.setting("scaled") and _is_on_a_best_cell(now),
            show=replace(_MAP, controls=("params.scaled",)),
        ),
        Step(
            name="final",
            title="The test set, once",
            text=(
                "The choice is made. With the best cell’s settings, we train one last SVM on all "
                "147 training penguins.\n\n"
                "We picked that cell as the best of 121, so its low error may be partly luck. But "
                "72 penguins have been hidden all along. They are the [test set](test-set). They "
                "had no part in the scaling, the training or the choice, so they give a fair test."
            ),
            ask="Switch on “Use the test set”, and compare the two errors.",
            then=(
                "The rule gets 2 of the 72 wrong, or 2.78%. Report this number, with the size of "
                "the test set: one more error would have made it 4.17%. Then stop. If you went "
                "back to improve it, you would be choosing by the test points again."
            ),
            start=_SCALED.with_params(view="test"),
            solution=_SCALED.with_params(view="test", reveal=True),
            done=lambda now: now.get("test_error") is not None,
            show=replace(RULE, controls=("params.reveal",), numbers=("cv_error", "test_error")),
        ),
    ),
    exercises=EXERCISES,
    free=("lam", "kernel"),
)
