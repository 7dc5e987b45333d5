"""The steps of /slack."""

import math
from dataclasses import replace

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import moving, opening, with_handles
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.slack.exercises import EXERCISES, OWN_LINE, STAIRCASE
from svmviz.lessons.slack.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.scene.notation import BOX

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
        name="own",
        title="The cost of your line",
        text=(
            "Can you place a band as well as the SVM does? To try is the best way to learn what "
            "the SVM cares about. Every band has a [cost](cost), with one term for a narrow band "
            "and one for the total [slack](slack):\n\n"
            f"cost = ½‖w‖² + {BOX}·Σz\n\n"
            "The purple band is yours. Your line goes through the purple handle. The blue handle "
            "is on the blue edge of your band, so it turns the band and sets its width. The grey "
            "dashed line is the one that the SVM chooses."
        ),
        ask="Drag the two handles until your cost is below 1.5.",
        then=(
            "The least cost is about 1.37. A narrower band has a longer w, so its first term is "
            "larger. A wider band has more slack, so its second term is larger."
        ),
        start=_OWN,
        solution=with_handles(_OWN, centre=(0, 0.2), edge=(0.8, 1.6)),
        done=lambda now: now["your_cost"] < 1.5,
        show=OWN_LINE,
    ),
    Step(
        name="slide",
        title="Sliding the line",
        text=(
            "Now keep the direction and the width of your band, and only slide it. This changes "
            "[b](threshold), but not w. The purple curve shows your [cost](cost) for each b, and "
            "the dot is where you are. The grey curve does the same for the SVM’s w. Red marks the "
            "lowest part of each curve.\n\n"
            "When the band slides towards the orange side, each blue point with [slack](slack) "
            "loses some. Each orange point with slack gains the same amount."
        ),
        ask=(
            "Two blue points and two orange points have slack. If the band slides a little, your "
            "cost…"
        ),
        then=(
            "The gains and the losses cancel, so the curve is flat here. It bends only where "
            "a point crosses its edge of the band. It has no second dip, so going downhill always "
            "leads to the best b."
        ),
        start=with_handles(_OWN, centre=(-2.25, 1), edge=(-1.75, 2)),
        solution=with_handles(_OWN, centre=(-2.35, 0.8), edge=(-1.85, 1.8)),
        done=_has_slid_at_no_cost,
        guesses=(
            Guess("rises", "Two points gain slack. What happens to the other two?"),
            Guess("falls", "Two points lose slack. What happens to the other two?"),
            Guess("stays as it is"),
        ),
        show=replace(
            OWN_LINE,
            unlabelled=("own", "optimum"),
            numbers=("your_b", "your_cost"),
            large="cost",
            small=BOARD,
        ),
    ),
    Step(
        name="stairs",
        title="The staircase",
        text=(
            "Go back to the SVM’s own band. Which points push on it, and how hard? The chart "
            "shows every point once more. Across is y·f, which is 1 on the point’s own edge of "
            "the band. Up is its push, the [multiplier α](alpha).\n\n"
            "All the points lie on one [staircase](staircase), which has three parts. A point "
            "that is clear of the band has α = 0. A point on its edge has any α from 0 to the "
            f"[limit](limit) {BOX}. A point with [slack](slack) has its α at the limit."
        ),
        ask=(
            "Drag the blue point #3 slowly into the band, until its α is at the limit and it gets "
            "a diamond."
        ),
        then=(
            "At first #3 did not push at all. On the edge, it pushed harder and harder, and the "
            "band moved with it. A point can pass its edge only when its α has reached the limit."
        ),
        start=_START,
        solution=moving(_START, 3, (-1, 0.5)),
        done=lambda now: 2 in now.svm.at_box,
        show=STAIRCASE,
    ),
    Step(
        name="capped",
        title="How hard can an outlier push?",
        text=(
            "The blue point #7 is an [outlier](outlier). It is on the orange side of the boundary, "
            "so its y·f is below 0. That puts it in the shaded part of the chart, where the "
            "[misclassified](misclassified) points are. Its [slack](slack) is 1.98, which is much "
            "more than that of any other point."
        ),
        ask="If #7 moves further in among the orange points, to (−3, −2), its α…",
        then=(
            f"Each unit of slack adds the same amount, {BOX}, to the cost. It makes no difference "
            "how much slack the point has already. So a far outlier pushes no harder than a point "
            "that is only just inside the band."
        ),
        start=_START,
        solution=moving(_START, 7, (-3, -2)),
        done=_has_more_slack_and_the_same_push,
        guesses=(
            Guess("grows", "Its slack grows. But its α is at the limit already."),
            Guess("stays as it is"),
            Guess("falls to 0", "Only a point with y·f of 1 or more can have α = 0."),
        ),
        show=replace(STAIRCASE, large="staircase", small=BOARD),
    ),
    Step(
        name="powers",
        title="Squaring the slack",
        text=(
            "The cost could add up z² in place of the slack z. This is called "
            "[squared slack](squared-slack), or the power p = 2. The usual cost has the power "
            "p = 1. The board shows the best line for each.\n\n"
            "With p = 2, each new unit of slack costs more than the one before. So the push has "
            f"no limit. It grows with the slack, as α = 2{BOX}z. The chart shows each point twice, "
            "once for each power."
        ),
        ask=(
            "Drag the blue point #7 further in among the orange points, until the largest α for "
            "p = 2 is above 3.5."
        ),
        then=(
            "With p = 2, an [outlier](outlier) pushes harder the further away it is. With p = 1, "
            "its α stops at the limit. That is one reason why p = 1 is the usual choice."
        ),
        start=_POWERS,
        solution=moving(_POWERS, 7, (-4.5, -4.5)),
        done=lambda now: now["largest_squared"] > 3.5,
        show=Show(
            layers=("boundary", "squared"), numbers=("largest", "largest_squared"), small="pull"
        ),
    ),
    Step(
        name="saddle",
        title="A saddle point",
        text=(
            "One formula holds both the [cost](cost) and the [dual problem](dual). It is called "
            "the [Lagrangian](lagrangian):\n\n"
            "G = cost + Σ α·(1 − y·f − z)\n\n"
            "Here each slack z is a variable of its own. At the best solution the sum is 0, so G "
            "equals the least cost.\n\n"
            "Keep every α and z at its best value, and change only w and b. Then G is ½‖w‖² plus "
            "terms that are linear in w. Its slope is 0 at the best w."
        ),
        ask="If w and b become twice their best values, G…",
        then=(
            "The chart shows G when w and b are multiplied by t, and every α by s. Blue is higher "
            "than at the centre, and orange is lower. From the centre, no change of w alone lowers "
            "G, and no change of α alone raises it. Such a place is a "
            "[saddle point](saddle-point) (Theorem 4.1.5)."
        ),
        start=_START,
        solution=opening(LESSON, view="saddle"),
        done=_rises_from_the_least_cost,
        guesses=(
            Guess("rises"),
            Guess("stays as it is", "The slope is 0 only at the best w. What shape has ½‖w‖²?"),
            Guess("falls", "½‖w‖² has the shape of a bowl. Where in a bowl is the slope 0?"),
        ),
        show=replace(_SOLUTION, numbers=("primal",)),
        show_after=replace(_SOLUTION, numbers=("G", "G_doubled"), large="saddle"),
        deeper=True,
    ),
)

GUIDE = Guide(steps=_STEPS, exercises=EXERCISES)
