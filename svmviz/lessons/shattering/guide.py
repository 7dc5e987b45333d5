"""The steps of /shattering."""

from dataclasses import replace

from svmviz.kit import BOARD, Attempt, Guide, Show, Step, adding, moving, opening, with_points
from svmviz.lessons.shattering import TEXT
from svmviz.lessons.shattering.exercises import EXERCISES, made_by_lines, ring
from svmviz.lessons.shattering.proof import PROOF
from svmviz.lessons.shattering.view import LESSON
from svmviz.theory.shattering import radon

_FOUR = opening(LESSON)
_THREE = with_points(_FOUR, [(0, 4)], [(-4, -2), (4, -2)])
_NESTED = moving(_FOUR, 1, (1, -1))

_TILES = Show(layers=("boundary",), numbers=("made", "all"), large="labellings")
_BOARD_AND_TILES = Show(numbers=("made", "all"), small="labellings")


def _lie_in_a_row(now: Attempt) -> bool:
    now.keep_apart()
    return made_by_lines(now) == 6


def _has_outgrown_the_lines(now: Attempt) -> bool:
    now.keep_apart()
    has_added = len(now.y) > len(now.start.data.points)
    return has_added and 4 * made_by_lines(now) < 2 ** len(now.y)


def _two_against_two(attempt: Attempt) -> bool:
    if len(attempt.y) != 4:
        return False
    labels, witness = radon(attempt.X)
    return bool(labels.sum() == 0 and witness.weights.all())


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["labellings"],
            start=_THREE,
            solution=_THREE,
            done=lambda now: now["made"] == 8,
            show=Show(layers=("boundary",)),
            show_after=_TILES,
        ),
        Step(
            TEXT["three"],
            start=_THREE,
            solution=moving(_THREE, 1, (0, -2)),
            done=_lie_in_a_row,
            show=replace(_BOARD_AND_TILES, tools=("snap",)),
        ),
        Step(
            TEXT["four"],
            start=_FOUR,
            solution=_NESTED,
            done=lambda now: now["made"] == 14,
            show=replace(_TILES, layers=(), small=BOARD),
        ),
        Step(
            TEXT["radon"],
            start=_NESTED.with_params(view="radon"),
            solution=_FOUR.with_params(view="radon"),
            done=_two_against_two,
            show=Show(layers=("hulls",)),
        ),
        Step(
            TEXT["curves"],
            start=_FOUR,
            solution=_FOUR.with_params(rules="gaussian"),
            done=lambda now: now.setting("rules") == "gaussian" and now["made"] == now["all"],
            show=replace(_TILES, controls=("params.rules",)),
        ),
        Step(
            TEXT["count"],
            start=ring(6),
            solution=ring(8),
            done=_has_outgrown_the_lines,
            show=Show(numbers=("made", "phi", "all"), small="growth", tools=("add",)),
        ),
        Step(
            TEXT["split"],
            start=_FOUR.with_params(view="split"),
            solution=adding(_FOUR, (0, 1.5), 1).with_params(view="split"),
            done=lambda now: (now["traces"], now["twins"], now["made"]) == (14, 8, 22),
            show=Show(
                numbers=("traces", "twins", "made"),
                relabel={
                    "traces": r"\text{made without the last point}",
                    "twins": r"\text{of them with either colour for it}",
                },
                large="labellings",
            ),
        ),
    ),
    exercises=EXERCISES,
    proof=PROOF,
    free=("labels", "view", "rules", "four"),
)
