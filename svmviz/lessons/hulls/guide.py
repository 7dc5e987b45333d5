"""The steps of /hulls."""

from svmviz.kit import BOARD, Attempt, Guide, Show, Step, moving, need, opening
from svmviz.lessons.hulls import TEXT
from svmviz.lessons.hulls.exercises import ARROW, EXERCISES, SCORE
from svmviz.lessons.hulls.proof import PROOF
from svmviz.lessons.hulls.view import LESSON

_START = opening(LESSON)

_HULLS = Show(
    layers=("hulls", "boundary", "band"),
    unlabelled=("hulls", "boundary", "band"),
    numbers=("margin",),
    relabel={"margin": r"\text{margin}"},
)


def _band_is_narrow(now: Attempt) -> bool:
    need(now["v"] != [0, 0], TEXT.say("shortest/hulls-meet"))
    return bool(now["margin"] < 1)


GUIDE = Guide(
    TEXT,
    steps=(
        Step(
            TEXT["inside"],
            start=_START,
            solution=moving(_START, 3, (3, 2)),
            done=lambda now: now["margin"] == now.before["margin"],
            show=_HULLS,
        ),
        Step(
            TEXT["shortest"],
            start=_START,
            solution=moving(_START, 7, (0.8, 0)),
            done=_band_is_narrow,
            show=ARROW,
        ),
        Step(
            TEXT["length"],
            start=_START,
            solution=moving(_START, 7, (1, 0)),
            done=lambda now: now["w"] == [2 * entry for entry in now.before["w"]],
            show=SCORE,
        ),
        Step(
            TEXT["meet"],
            start=_START,
            solution=moving(_START, 7, (2.5, 1.5)),
            done=lambda now: now["v"] == [0, 0],
            show=Show(
                layers=("hulls", "v"),
                unlabelled=("hulls",),
                numbers=("v",),
                large=BOARD,
                small="difference",
            ),
        ),
    ),
    exercises=EXERCISES,
    proof=PROOF,
)
