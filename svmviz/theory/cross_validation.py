"""k-fold cross-validation of a Gaussian SVM, and a search over a grid of its two settings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.portable.chance import Chance
from svmviz.svm.arithmetic import Floats, Indices
from svmviz.theory.many_fits import Question, predictions

CS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
GAMMAS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
# The same grid in the chapter's notation. It has a row for each λ and a column for each σ.
LAMS = tuple(float(C**0.5) for C in CS)
SIGMAS = tuple(float(gamma**-0.5) for gamma in GAMMAS)


class Scaler(NamedTuple):
    """A change of units, which turns x into (x − mean) / spread."""

    mean: Floats
    spread: Floats

    @staticmethod
    def of(X: Floats, *, scaled: bool) -> "Scaler":
        """One that standardises these training points if `scaled`, and else changes nothing."""
        if not scaled:
            return Scaler(np.zeros(X.shape[1]), np.ones(X.shape[1]))
        return Scaler(X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1))

    def apply(self, points: Floats) -> Floats:
        """The points in the new units."""
        return (points - self.mean) / self.spread

    def undo(self, points: Floats) -> Floats:
        """The points back in their own units."""
        return points * self.spread + self.mean


def stratified_folds(y: Floats, k: int, seed: int) -> Indices:
    """Each point's fold, from 0 to k − 1. Each class is shuffled, and then dealt out like cards."""
    shuffled = Chance(seed).permutation(len(y))
    by_class = shuffled[np.argsort(y[shuffled], kind="stable")]
    folds = np.empty(len(y), dtype=np.intp)
    folds[by_class] = np.arange(len(y)) % k
    return folds


def question_for(X: Floats, y: Floats, at: Floats, *, scaled: bool) -> Question:
    """To train on `X` and predict `at`. The scales, if any, come from `X` alone."""
    scaler = Scaler.of(X, scaled=scaled)
    return Question(scaler.apply(X), y, scaler.apply(at))


def error_of(predicted: Floats, y: Floats) -> Floats:
    """The share of wrong labels along the last axis. It is NaN if one of them is."""
    return np.asarray(np.mean(abs(predicted - y) / 2, axis=-1))


def mean_error(errors: Floats) -> Floats:
    """The mean over the folds, which are the last axis. It is rounded so that ties are equal."""
    return np.asarray(errors.mean(axis=-1).round(12))


class Block(NamedTuple):
    """The cells of the grid that lie in one of these rows and one of these columns."""

    rows: Sequence[int]
    columns: Sequence[int]


# The order of the search: nine cells spread over the grid, and then ever closer columns.
BLOCKS = (
    Block(rows=(1, 5, 9), columns=(1, 5, 9)),
    *(Block(range(len(LAMS)), (column,)) for column in (5, 1, 9, 3, 7, 4, 6, 2, 8, 0, 10)),
)


def fold_errors(X: Floats, y: Floats, folds: Indices, block: Block, *, scaled: bool) -> Floats:
    """The error on each fold of the SVM trained on the others: by row, by column and by fold.

    Each class must be in at least two folds. Raises `Undecided` when the time runs out.
    """
    held_out = [folds == fold for fold in range(folds.max() + 1)]
    questions = [question_for(X[~held], y[~held], X[held], scaled=scaled) for held in held_out]
    sigmas = [SIGMAS[column] for column in block.columns]
    lams = [LAMS[row] for row in block.rows]
    answers = predictions(questions, sigmas, lams)
    errors = [error_of(answer, y[held]).T for answer, held in zip(answers, held_out, strict=True)]
    return np.stack(errors, axis=-1)


def error_grid(results: Sequence[Floats]) -> Floats:
    """Each cell's cross-validation error, from the `fold_errors` of the first few `BLOCKS`.

    A cell that is not known is NaN.
    """
    grid = np.full((len(LAMS), len(SIGMAS)), np.nan)
    for block, errors in zip(BLOCKS, results, strict=False):
        grid[np.ix_(block.rows, block.columns)] = mean_error(errors)
    return grid


def best_cell(grid: Floats) -> tuple[int, int] | None:
    """The row and column of the least error. A tie goes to the smallest C, and then γ."""
    if np.isnan(grid).all():
        return None
    row, column = divmod(int(np.nanargmin(grid)), grid.shape[1])
    return row, column
