"""The view that searches the grid, with its heat map filling in as it goes."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.kit import REGULARISATION, WIDTH, Chance, Context, Experiment, Floats, Frame, Later
from svmviz.kit import Panel, Scene, count, percent, percent_readout
from svmviz.lessons.tuning import heat_map, rounds, splits
from svmviz.lessons.tuning.settings import Settings
from svmviz.lessons.tuning.trial import Trial
from svmviz.theory.cross_validation import BLOCKS, LAMS, SIGMAS, best_cell, error_grid, fold_errors


def view(scene: Scene, settings: Settings, ctx: Context) -> Frame:
    """The board shows the SVM at its own settings, trained on all the training points."""
    rows = splits.training_rows(scene)
    folds = splits.folds_of(scene, rows, settings.folds)
    trial = Trial.of(splits.without_test(scene, rows), settings, ctx)
    board = trial.frame(scene, ctx)
    X, y = trial.split.training.arrays()
    own_error = None  # settings that lie between the cells need rounds of their own
    if heat_map.cell_at(settings) is None and not ctx.clock.is_draft:
        own_rounds = rounds.trials(splits.round_splits(scene, rows, folds), settings, ctx)
        own_error = rounds.cross_validation_error(own_rounds)

    def show(done: Sequence[Floats]) -> Frame:
        grid, is_complete = error_grid(done), len(done) == len(BLOCKS)
        chart: Panel | Later = Later(heat_map.NAME, heat_map.TITLE)
        if done or not ctx.clock.is_draft:
            chart = heat_map.panel(grid, settings, is_complete=is_complete)
        error = own_error if own_error is not None else _looked_up(grid, settings)
        best = best_cell(grid) if is_complete else None
        return replace(
            board,
            sentence=_sentence(grid, best, settings),
            panels=[chart],
            large=heat_map.NAME,
            readouts=[
                rounds.readout(error),
                percent_readout("best_cv_error", r"\text{in the best cell}", best and grid[best]),
                trial.training_readout(),
            ],
        )

    def step(done: Sequence[Floats], _: Chance) -> Floats:
        if len(done) == 1:  # the coarse picture need not wait for the next regular one
            ctx.publish(replace(show(done), progress=1 / len(BLOCKS)))
        return fold_errors(X, y, folds, BLOCKS[len(done)], scaled=settings.scaled)

    inputs = (X.tobytes(), y.tobytes(), settings.folds, settings.scaled)
    return Experiment("search", inputs, scene.seed, len(BLOCKS), step, show).run(ctx)


def _looked_up(grid: Floats, settings: Settings) -> float | None:
    cell = heat_map.cell_at(settings)
    return None if cell is None or math.isnan(grid[cell]) else float(grid[cell])


def _sentence(grid: Floats, best: tuple[int, int] | None, settings: Settings) -> str:
    if best is None:
        return f"Each cell of the map takes {settings.folds} fits, one for each fold."
    row, column = best
    sentence = (
        f"The best cell is {REGULARISATION.equals(LAMS[row])}, {WIDTH.equals(SIGMAS[column])}, "
        f"with a cross-validation error of {percent(grid[best])}."
    )
    ties = int(np.count_nonzero(grid == grid[best])) - 1
    if ties:
        return f"{sentence} It ties with {count(ties, 'other cell')}."
    if row in (0, len(LAMS) - 1) or column in (0, len(SIGMAS) - 1):
        return f"{sentence} It is on the edge of the map, so there may be better ones beyond."
    return sentence
