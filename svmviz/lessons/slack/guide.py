"""The steps of /slack."""

import math
from dataclasses import replace

from svmviz.kit import BOARD, Attempt, Guide, Show, Step, moving, opening, with_handles
from svmviz.lessons.slack import TEXT
from svmviz.lessons.slack.exercises import EXERCISES, OWN_LINE, STAIRCASE
from svmviz.lessons.slack.view import LESSON

_START = opening(LESSON)
_OWN = opening(LESSON, view="own")
_POWERS = opening(LESSON, view="powers", lam=1.0)
_OUTLIER = 6  # the index of #7

_SOLUTION = Show(layers=("boundary", "band", "slack"), unlabelled=("boundary", "band"))


def _has_slid_at_no_cost(now: Attempt) -> bool:
    has_slid = now["your_b"] != now.before["your_b"]
    return has_slid and math.isclose(now["your_cost"], now.before["your_cost"])


def _has_more_slack_and_the_same_push(now: Attempt) -> bool:
    before = now.before.svm
    has_more_slack = now.svm.slack[_OUTLIER] > before.slack[_OUTLIER]
    return bool(has_more_slack and now.svm.alpha[_OUTLIER] == before.alpha[_OUTLIER])


def _rises_from_the_least_cost(now: Attempt) -> bool:
    return now["G_doubled"] > now["G"] and math.isclose(now["G"], now.before["primal"])


_STEPS = (
    Step(
        TEXT["own"],
        start=_OWN,
        solution=with_handles(_OWN, centre=(0, 0.2), edge=(0.8, 1.6)),
        done=lambda now: now["your_cost"] < 1.5,
        show=OWN_LINE,
    ),
    Step(
        TEXT["slide"],
        start=with_handles(_OWN, centre=(-2.25, 1), edge=(-1.75, 2)),
        solution=with_handles(_OWN, centre=(-2.35, 0.8), edge=(-1.85, 1.8)),
        done=_has_slid_at_no_cost,
        show=replace(
            OWN_LINE,
            unlabelled=("own", "optimum"),
            numbers=("your_b", "your_cost"),
            large="cost",
            small=BOARD,
        ),
    ),
    Step(
        TEXT["stairs"],
        start=_START,
        solution=moving(_START, 3, (-1, 0.5)),
        done=lambda now: 2 in now.svm.at_box,
        show=STAIRCASE,
    ),
    Step(
        TEXT["capped"],
        start=_START,
        solution=moving(_START, 7, (-3, -2)),
        done=_has_more_slack_and_the_same_push,
        show=replace(STAIRCASE, large="staircase", small=BOARD),
    ),
    Step(
        TEXT["powers"],
        start=_POWERS,
        solution=moving(_POWERS, 7, (-4.5, -4.5)),
        done=lambda now: now["largest_squared"] > 3.5,
        show=Show(
            layers=("boundary", "squared"), numbers=("largest", "largest_squared"), small="pull"
        ),
    ),
    Step(
        TEXT["saddle"],
        start=_START,
        solution=opening(LESSON, view="saddle"),
        done=_rises_from_the_least_cost,
        show=replace(_SOLUTION, numbers=("primal",)),
        show_after=replace(_SOLUTION, numbers=("G", "G_doubled"), large="saddle"),
    ),
)

GUIDE = Guide(TEXT, steps=_STEPS, exercises=EXERCISES)
