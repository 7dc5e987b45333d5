"""The exercises of /tuning."""

from svmviz.data.examples import Recipe
from svmviz.kit.attempt import Attempt, attempt_at, need
from svmviz.kit.generalising import percent
from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.tuning import rounds
from svmviz.lessons.tuning.view import LESSON
from svmviz.scene.notation import REGULARISATION, WIDTH
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data, Scene
from svmviz.svm.kernels import Gaussian

RULE = Show(layers=("field", "boundary", "test", "test_errors"), unlabelled=("boundary",))

_GOAL = 0.05
# The points, and the C and γ to start from.
_TO_RESCUE = (
    (Recipe(name="spirals", size=100, noise=0.15, seed=1), 1, 0.01),
    (Recipe(name="xor", size=100, noise=0.7, seed=1), 100, 30),
    (Recipe(name="spirals", size=100, noise=0.2, seed=2), 10, 100),
    (Recipe(name="xor", size=100, noise=0.5, seed=3), 0.1, 0.003),
)
# The numbers of points and of folds, and how many values of each setting a search tries.
_BY_HAND = ((20, 5, 4, 6), (20, 4, 7, 5), (25, 5, 3, 8), (16, 4, 6, 9))


def set_to(scene: Scene, *, C: float, gamma: float) -> Scene:
    """The scene with these settings, given in the usual notation."""
    return scene.with_params(lam=C**0.5).but(kernel=Gaussian(gamma**-0.5))


def _in_folds(recipe: Recipe) -> Scene:
    return opening(LESSON, view="folds").but(data=Data.of(recipe.make(), "lesson", recipe))


def _rescue_problem(seed: int) -> Variant:
    recipe, C, gamma = _TO_RESCUE[seed]
    start = set_to(_in_folds(recipe), C=C, gamma=gamma)
    solution = set_to(start, C=10, gamma=0.3)
    before, after = attempt_at(LESSON, start, start), attempt_at(LESSON, solution, start)
    if before["training_error"] > _GOAL:
        diagnosis = "Both are high, so the rule underfits. It needs narrower bumps."
    else:
        diagnosis = "Only the second is high, so the rule overfits. It needs wider bumps."
    return Variant(
        "This time there is no map. Decide whether the rule [underfits](underfitting) or "
        "[overfits](overfitting). Then change the two settings, until the "
        f"cross-validation error is {percent(_GOAL)} or less. "
        "The board shows the first round.",
        start,
        solution,
        working=(
            f"At the start, the training error is {percent(before['training_error'])} and the "
            f"cross-validation error is {percent(before['cv_error'])}. {diagnosis}\n\n"
            f"With {WIDTH.equals(0.3**-0.5)} and {REGULARISATION.equals(10**0.5)}, the "
            f"cross-validation error is {percent(after['cv_error'])}. Many settings near these "
            "work too."
        ),
    )


def _is_rescued(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("folds", "seed", "view", "scaled")
    error = attempt["cv_error"]
    need(
        error <= _GOAL,
        f"The cross-validation error is {percent(error)}, and must be {percent(_GOAL)} or less. "
        f"The training error is {percent(attempt['training_error'])}.",
    )


def _by_hand_problem(seed: int) -> Variant:
    size, k, rows, columns = _BY_HAND[seed]
    start = _in_folds(Recipe(name="overlap", size=size, seed=seed + 1)).with_params(folds=k)
    held = size // k
    each_round = [start.with_params(round=number) for number in range(1, k + 1)]
    wrong = [round(held * attempt_at(LESSON, one, one)["fold_error"]) for one in each_round]
    error = plain(100 * sum(wrong) / size, 4)
    fits = rows * columns * k
    return Variant(
        f"These {size} training points are dealt into {k} [folds](fold) of equal size. In the "
        f"{k} rounds, the numbers of errors are {', '.join(map(str, wrong))}.\n\n"
        "How many points does each round train on? What is the "
        "[cross-validation error](cross-validation), in per cent? And how many fits does a "
        f"[grid search](grid-search) make, with {rows} values of ⟦λ¦C⟧ and {columns} of ⟦σ¦γ⟧? "
        "Do not count the final fit.",
        start,
        {"points": str(size - held), "error in %": error, "fits": str(fits)},
        working=(
            f"Each fold has {size} / {k} = {held} points, so a round trains on the other "
            f"{size - held}.\n\n"
            "The folds are of equal size, so the mean of their errors is the share of all the "
            f"points that were wrong: {sum(wrong)} of {size}, or {error}%.\n\n"
            f"The grid has {rows} × {columns} = {rows * columns} cells. Each takes {k} fits, which "
            f"makes {fits}."
        ),
    )


def _counts_are_right(attempt: Attempt) -> None:
    size, k = len(attempt.y), round(attempt.setting("folds"))
    rows, columns = next(case[2:] for case in _BY_HAND if case[:2] == (size, k))
    need(
        attempt.whole("points") == size - size // k,
        f"A round does not train on {attempt.typed('points')} points. It trains on all the folds "
        "but one.",
    )
    need(
        attempt.gave("error in %", 100 * attempt["cv_error"]),
        f"The error is not {attempt.typed('error in %')}%. Turn each round’s count into a "
        "percentage of its fold, and take the mean.",
    )
    need(
        attempt.whole("fits") == rows * columns * k,
        f"The search does not make {attempt.typed('fits')} fits. Every pair of values needs one "
        "fit for each fold.",
    )


EXERCISES = (
    Exercise(
        name="rescue",
        title="Rescue a rule",
        problem=_rescue_problem,
        variants=len(_TO_RESCUE),
        check=_is_rescued,
        hint="A rule that underfits is poor even on its own training points. Start with ⟦σ¦γ⟧.",
        show=Show(
            layers=RULE.layers,
            unlabelled=RULE.unlabelled,
            controls=("params.lam", "kernel.sigma"),
            numbers=("training_error", "cv_error"),
        ),
    ),
    Exercise(
        name="count",
        title="Cross-validation by hand",
        problem=_by_hand_problem,
        variants=len(_BY_HAND),
        check=_counts_are_right,
        hint="First find the size of one fold. Each point is held out exactly once.",
        show=Show(
            layers=RULE.layers,
            unlabelled=RULE.unlabelled,
            numbers=("cv_error",),
            small=rounds.NAME,
        ),
    ),
)
