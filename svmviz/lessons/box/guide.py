"""The steps of /box. They teach slack and cost first, so that they need nothing from the dual."""

import math
from dataclasses import replace

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import moving, opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.box.exercises import EXERCISES
from svmviz.lessons.box.view import LESSON, SLIDER
from svmviz.scene.frame import BOARD
from svmviz.scene.notation import BOX, REGULARISATION

_START = opening(LESSON)
_PAIR = opening(LESSON, "interval", lam=1.0)
_OUTLIER = 6  # the index of #7

_SLACK = Show(layers=("boundary", "band", "slack", "errors"))
_COST = replace(
    _SLACK, unlabelled=("boundary", "band", "slack"), numbers=("margin", "total_slack", "primal")
)


def _gives_up_on_the_outlier(now: Attempt) -> bool:
    need(
        np.count_nonzero(now.svm.slack) <= len(now.y) / 2,
        "Now ⟦λ¦C⟧ is so small that most of the points are inside the band. Raise it a little.",
    )
    return bool(now["margin"] > 1 and _OUTLIER in now.svm.errors)


def _outlier_has_slack_but_is_right(now: Attempt) -> bool:
    return bool(0 < now.svm.slack[_OUTLIER] < 1)


def _is_wider_and_fuller(now: Attempt) -> bool:
    is_fuller = np.count_nonzero(now.svm.slack) > np.count_nonzero(now.before.svm.slack)
    return bool(is_fuller and now["margin"] > now.before["margin"])


_STEPS = (
    Step(
        name="outlier",
        title="Should one point decide?",
        text=(
            "Real data are untidy. Here the blue point #7 lies far from its class, almost among "
            "the orange points. Such a point is called an [outlier](outlier). It may be a rare "
            "case, or a mistake in the data. Should this one point decide where the line goes?\n\n"
            "With a [hard margin](hard-margin) it does. No point may enter the [band](band), so "
            "the band is very narrow. The slider is the [regularisation setting](regularisation) "
            "⟦λ¦C⟧. It is now at ∞. Below the mark on the slider, the SVM lets points into the "
            "band."
        ),
        ask="Lower ⟦λ¦C⟧ until the margin is above 1.",
        then=(
            "The SVM has given up on #7, and its band now suits the other points better. This is "
            "called a [soft margin](soft-margin). It works even when no line separates the "
            "classes, so it is the SVM that people use in practice."
        ),
        start=_START.with_params(lam=None),
        solution=_START,
        done=_gives_up_on_the_outlier,
        show=Show(
            layers=("boundary", "band"),
            unlabelled=("boundary", "band"),
            controls=(SLIDER.path,),
            numbers=("margin",),
            relabel={"margin": r"\text{margin}"},
        ),
    ),
    Step(
        name="slack",
        title="Slack",
        text=(
            "Each class has its own edge of the band. The [score](score) f is +1 on the blue "
            "edge, and −1 on the orange edge. Multiply a point’s score by its [label y](class). "
            "If y·f is 1 or more, the point has not passed its edge.\n\n"
            "If y·f is less than 1, the missing amount is the point’s [slack](slack):\n\n"
            "z = 1 − y·f\n\n"
            "All other points have z = 0. A red line joins each point with slack to its own edge. "
            "Point #7 is even past the [boundary](boundary), so a small red cross marks it as "
            "[misclassified](misclassified)."
        ),
        ask="Drag #7 to the blue side of the boundary, but keep it inside the band.",
        then=(
            "Now its slack is between 0 and 1, and the rule gets it right. So slack is not the "
            "same as error. A point is past the boundary only when z is above 1."
        ),
        start=_START,
        solution=moving(_START, 7, (0, 0.6)),
        done=_outlier_has_slack_but_is_right,
        show=_SLACK,
    ),
    Step(
        name="price",
        title="The cost of a band",
        text=(
            "We want a wide band, and we also want little [slack](slack). To compare two bands, "
            "the SVM puts both wishes into one number, the [cost](cost):\n\n"
            f"cost = ½‖w‖² + {BOX}·Σz\n\n"
            "The first term is small when the band is wide, because the [margin](margin) is "
            "1/‖w‖. In the second term, Σz is the total slack of all the points. Each unit of "
            f"slack adds {BOX} to the cost. The SVM chooses the band with the least cost."
        ),
        ask=(
            f"Now {REGULARISATION.equals(0.5)}. If it falls to {REGULARISATION.value(0.15)}, so "
            "that slack costs less, the band…"
        ),
        then=(
            "When slack is cheap, the SVM takes more of it and gets a wider band. So ⟦λ¦C⟧ says "
            "which of the two wishes matters more."
        ),
        start=_START,
        solution=_START.with_params(lam=0.15),
        done=_is_wider_and_fuller,
        guesses=(
            Guess("gets narrower", "A narrow band saves slack. But slack now matters less."),
            Guess("gets wider"),
            Guess("stays as it is", "The best band balances two terms, and one of them changes."),
        ),
        show=_COST,
        show_after=replace(_COST, controls=(SLIDER.path,)),
    ),
    Step(
        name="ceiling",
        title="A limit on every push",
        text=(
            "There is a second way to see the soft margin. Think of each point as pushing on the "
            "band. The strength of its push is its [multiplier α](alpha). The chart has a bar "
            "for each point that pushes. At first these are #3, #7, #8, #9 and #14.\n\n"
            "With a hard margin, a point pushes as hard as it must to stay out of the band. With "
            f"a soft margin, no push may exceed the [limit](limit) {BOX}:\n\n"
            f"0 ≤ α ≤ {BOX}\n\n"
            "This rule is called the [box constraint](box). If the limit is not enough to keep a "
            "point out, the point gets [slack](slack). On the board, a diamond marks each point "
            "whose α is at the limit."
        ),
        ask="Raise ⟦λ¦C⟧, and with it the limit, until the total slack is 0.",
        then=(
            "Now every point can push as hard as it needs to, and the hard margin is back. The "
            "mark on the slider shows where this begins. It happens only if a line can separate "
            "the classes."
        ),
        start=_START,
        solution=_START.with_params(lam=4.0),
        done=lambda now: now.lam > now.before.lam and not now.svm.slack.any(),
        show=Show(
            layers=("boundary", "band", "slack", "box"),
            unlabelled=("boundary", "band", "slack"),
            controls=(SLIDER.path,),
            numbers=("total_slack",),
            large="alpha",
            small=BOARD,
        ),
    ),
    Step(
        name="interval",
        title="When many lines are equally good",
        text=(
            "Is there always just one best line? Take only two points. For now, each of them lies "
            "exactly on its own edge of the [band](band), and has no [slack](slack).\n\n"
            "The number [b](threshold) in the score slides the line without turning it. If the "
            "line slid either way, one point would get slack, and the [cost](cost) would rise. So "
            "the two points hold the line in place, and only one b is best."
        ),
        ask="Lower ⟦λ¦C⟧ until a purple strip appears.",
        then=(
            "Both points are now inside the band. If the line slides, one point gains exactly as "
            "much slack as the other loses. So every line in the strip has the same cost. The "
            "board draws the middle one."
        ),
        start=_PAIR,
        solution=_PAIR.with_params(lam=0.3),
        done=lambda now: now.svm.b_interval[0] < now.svm.b_interval[1],
        show=Show(
            layers=("boundary", "interval", "band", "slack"),
            unlabelled=("band",),
            controls=(SLIDER.path,),
            numbers=("b",),
            relabel={"b": r"\text{best}\ b"},
        ),
    ),
    Step(
        name="duality",
        title="Two problems, one answer",
        text=(
            "The [dual problem](dual) finds the pushes α directly. They must keep to the "
            "[box constraint](box), and have the same total in both classes. With w = Σ α·y·x, "
            "they make the dual value as large as possible:\n\n"
            "F = Σα − ½‖w‖²\n\n"
            "This is the dual lesson’s F, multiplied by −½. The chart multiplies the best "
            "solution by a number t. The solid curve is then the [cost](cost), and the dashed "
            "curve is F. It ends where an α reaches the limit. No cost is ever below any F, and "
            "at t = 1 the two are equal."
        ),
        ask=(
            "Suppose that #7 moves in among the orange points, to (−2, −2.5). The largest F is "
            "then…"
        ),
        then=(
            "The least cost always equals the largest F, even when no line separates the classes. "
            "That is Theorem 4.1.5. Without the limit, F would grow for ever here."
        ),
        start=_START,
        solution=moving(_START, 7, (-2, -2.5)),
        done=lambda now: math.isclose(now["primal"], now["dual"]) and now["dual"] > 0,
        guesses=(
            Guess("infinite", "F is at most Σα, and no α may exceed the limit."),
            Guess("zero", "Give one point of each class a tiny α. Then Σα is larger than ½‖w‖²."),
            Guess("still equal to the least cost"),
        ),
        show=replace(_COST, numbers=("primal", "dual"), large="duality", small=BOARD),
        deeper=True,
    ),
)

GUIDE = Guide(steps=_STEPS, exercises=EXERCISES)
