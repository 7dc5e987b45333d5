"""The rounds of cross-validation at the board's settings, and their diagram."""

import numpy as np

from svmviz.kit import Axis, Context, Drag, Floats, Label, Mark, Panel, Polygons, Readout, Role
from svmviz.kit import Split, Window, percent_readout
from svmviz.kit.solver import MAIN_SLOT
from svmviz.lessons.tuning.settings import ROUND, Settings
from svmviz.lessons.tuning.trial import Trial
from svmviz.theory.cross_validation import mean_error

NAME = "rounds"
_ROOM_FOR_NAMES = 0.24  # left of the rows, as a share of their length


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
    """A row for each round, with a tile for each fold. A fold that is held out is hollow."""
    k = len(rounds)

    def tile(row: int, fold: int) -> Floats:
        return Window(fold + 0.54, fold + 1.46, row + 0.62, row + 1.38).corners

    others = [tile(row, fold) for row in range(k) for fold in range(k) if fold != row]
    outline = Window(0.47, k + 0.53, on_board + 0.53, on_board + 1.47).corners
    marks: list[Mark] = [
        Polygons(Role.NOISE, others),
        Polygons(Role.CIRCLE, [tile(row, row) for row in range(k)]),
        Polygons(Role.TILE_CHOSEN, [outline]),
    ]
    for row, trial in enumerate(rounds):
        wrong = "?" if trial.wrong is None else len(trial.wrong)
        text = f"{wrong}/{len(trial.split.y_test)}"
        marks.append(Label(Role.ERROR if wrong else Role.ORIGIN, (row + 1, row + 1), text))
        marks.append(Label(Role.GHOST, (0.45, row + 1), f"round {row + 1}", toward=(-1, 0)))
    bare = Axis(ticks="none")
    return Panel(
        NAME,
        "Errors by round: each trains on the grey folds, and holds out the hollow one",
        window=Window(0.4 - _ROOM_FOR_NAMES * k, k + 0.6, 0.4, k + 0.6),
        marks=marks,
        x=bare,
        y=bare,
        drags=[Drag(ROUND.path, axis=1, limits=(1, k), stops=[row + 1.0 for row in range(k)])],
    )
