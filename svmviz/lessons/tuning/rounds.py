"""The rounds of cross-validation at the board's settings, and their diagram."""

import numpy as np

from svmviz.kit.context import Context
from svmviz.kit.percentages import percent_readout
from svmviz.kit.solver import MAIN_SLOT
from svmviz.lessons.tuning.settings import ROUND, Settings
from svmviz.lessons.tuning.trial import Trial
from svmviz.scene.frame import Axis, Drag, Label, Mark, Panel, Polygons, Readout
from svmviz.scene.split import Split
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.theory.cross_validation import mean_error

NAME = "rounds"
_TILES_WIDTH = 0.7  # as a share of the diagram; the counts stand to their right


def trials(
    splits: list[Split], settings: Settings, ctx: Context, on_board: int | None = None
) -> list[Trial]:
    """A fit for each round. The one with the index `on_board` is the frame's main fit."""
    return [
        Trial.of(split, settings, ctx, MAIN_SLOT if index == on_board else f"round {index}")
        for index, split in enumerate(splits)
    ]


def cross_validation_error(rounds: list[Trial]) -> float | None:
    """The mean of the rounds' errors, or None if one of them is not settled."""
    errors = [trial.test_error for trial in rounds]
    return None if None in errors else float(mean_error(np.array(errors)))


def readout(error: float | None) -> Readout:
    """The cross-validation error, or a dash."""
    return percent_readout("cv_error", r"\text{cross-validation error}", error)


def diagram(rounds: list[Trial], on_board: int) -> Panel:
    """A row for each round, with a tile for each fold."""
    k = len(rounds)
    width = _TILES_WIDTH / k

    def tile(row: int, fold: int) -> Floats:
        return Window((fold + 0.04) * width, (fold + 0.96) * width, row + 0.64, row + 1.36).corners

    others = [tile(row, fold) for row in range(k) for fold in range(k) if fold != row]
    outline = Window(-0.01, 0.99, on_board + 0.53, on_board + 1.47).corners
    marks: list[Mark] = [
        Polygons(Role.NOISE, others),
        Polygons(Role.LEVEL_6, [tile(row, row) for row in range(k)]),
        Polygons(Role.THIN_BOUNDARY, [outline]),
    ]
    for row, trial in enumerate(rounds):
        wrong = "?" if trial.wrong is None else len(trial.wrong)
        text = f"{wrong} of {len(trial.split.y_test)} wrong"
        marks.append(Label(Role.ORIGIN, (_TILES_WIDTH, row + 1), text, toward=(1, 0)))
    return Panel(
        NAME,
        "The rounds: each holds out the purple fold, and trains on the grey ones",
        window=Window(-0.02, 1, 0.4, k + 0.6),
        marks=marks,
        x=Axis(f"the training points, in {k} folds", ticks="none"),
        y=Axis("round", ticks="whole"),
        drags=[Drag(ROUND.path, axis=1, limits=(1, k), stops=[row + 1.0 for row in range(k)])],
    )
