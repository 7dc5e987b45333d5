"""The exercise of /tuning that works a cross-validation by hand."""

import numpy as np

from svmviz.data.examples import Recipe
from svmviz.data.points import two_classes
from svmviz.kit.attempt import Attempt, need
from svmviz.kit.dice import Dice
from svmviz.kit.scenes import opening
from svmviz.kit.tasks import Variant
from svmviz.lessons.tuning import splits
from svmviz.lessons.tuning.settings import Settings
from svmviz.lessons.tuning.view import LESSON
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data, Scene
from svmviz.svm.arithmetic import Floats
from svmviz.svm.solution import fit

# The numbers of points and of folds, and how many values of each setting a search tries.
CASES = ((20, 5, 4, 6), (20, 4, 7, 5), (25, 5, 3, 8), (16, 4, 6, 9))
# The numbers of points and of folds, chosen so that the error is a short percentage.
_OWN_SIZES = ((16, 4), (20, 4), (20, 5), (25, 5))


def _sample(seed: int) -> Data:
    recipe = Recipe(name="overlap", size=CASES[seed][0], seed=seed + 1)
    return Data.of(recipe.make(), "lesson", recipe)


def problem(seed: int) -> Variant:
    _, k, rows, columns = CASES[seed]
    start = opening(LESSON, view="folds", folds=k).but(data=_sample(seed))
    return _written(start, _held_out_yf(start), rows, columns)


def own_problem(dice: Dice) -> Variant:
    """Its points are picked from the article's samples, which all have one source."""
    size, k = dice.pick(_OWN_SIZES)
    rows, columns = dice.shuffled(range(3, 10))[:2]
    samples = [_sample(seed) for seed in range(len(CASES))]
    pool = [row for one in samples for row in zip(one.points, one.labels, strict=True)]
    blue = [point for point, label in pool if label > 0]
    orange = [point for point, label in pool if label < 0]
    # With a recipe, the lesson puts no point aside for its final test.
    recipe = Recipe(name="overlap", size=size)
    while True:
        points = two_classes(
            dice.shuffled(blue)[: size // 2], dice.shuffled(orange)[: size - size // 2]
        )
        start = opening(LESSON, view="folds", folds=k).but(data=Data.of(points, "lesson", recipe))
        yf = _held_out_yf(start)
        # Some point is wrong, and none is so near the boundary that rounding could decide it.
        if (yf < 0).any() and abs(yf).min() > 1e-4:
            return _written(start, yf, rows, columns)


def _held_out_yf(scene: Scene) -> Floats:
    """A row for each round, with y·f at its held-out points. It skips the slow picture."""
    settings = Settings.of(scene)
    rows = splits.training_rows(scene)
    yf = []
    for split in splits.round_splits(scene, rows, splits.folds_of(scene, rows, settings.folds)):
        svm = fit(*split.training.arrays(), lam=settings.lam, kernel=scene.kernel)
        yf.append(split.y_test * svm.decision(split.X_test))
    return np.array(yf)


def _written(start: Scene, yf: Floats, rows: int, columns: int) -> Variant:
    k, held = yf.shape
    size = k * held
    wrong = (yf < 0).sum(axis=1).tolist()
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
        given={"rows": rows, "columns": columns},
    )


def check(attempt: Attempt) -> None:
    size, k = len(attempt.y), round(attempt.setting("folds"))
    rows, columns = attempt.given["rows"], attempt.given["columns"]
    need(
        attempt.whole("points") == size - size // k,
        f"A round does not train on {attempt.typed('points')} points. It trains on all the folds "
        "but one.",
    )
    need(
        attempt.gave_share("error in %", attempt["cv_error"]),
        f"The error is not {attempt.typed('error in %')}. Turn each round’s count into a "
        "percentage of its fold, and take the mean.",
    )
    need(
        attempt.whole("fits") == rows * columns * k,
        f"The search does not make {attempt.typed('fits')} fits. Every pair of values needs one "
        "fit for each fold.",
    )
