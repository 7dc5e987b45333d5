"""The heat map of /tuning, against scikit-learn's search of the same grid on the same folds."""

from collections.abc import Iterator

from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from benchmarks.measure import Result, blobs, race
from svmviz.data.examples import Recipe
from svmviz.data.points import PointSet
from svmviz.theory.cross_validation import BLOCKS, CS, GAMMAS, fold_errors, stratified_folds

SIZE, FOLDS = 200, 5


def _on(name: str, points: PointSet) -> Iterator[Result]:
    X, y = points.X, points.y
    folds = stratified_folds(y, FOLDS, seed=0)

    def whole_map() -> None:
        for block in BLOCKS:
            fold_errors(X, y, folds, block, scaled=False)

    def first_picture() -> None:
        fold_errors(X, y, folds, BLOCKS[0], scaled=False)

    def peer() -> None:
        grid = {"C": CS, "gamma": GAMMAS}
        GridSearchCV(SVC(), grid, cv=PredefinedSplit(folds), refit=False).fit(X, y)

    yield race(f"heat map, {name}", 2, whole_map, peer, calls=1, rounds=3)
    yield race(f"heat map, {name}, first picture", 10, first_picture, peer, calls=1, rounds=3)


def results() -> Iterator[Result]:
    yield from _on("overlap", blobs(SIZE, overlapping=True))
    yield from _on("noisy moons", Recipe(name="moons", size=SIZE, noise=0.8).make())
