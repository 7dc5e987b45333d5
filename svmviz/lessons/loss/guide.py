"""The steps of /loss. They add one loss at a time, and need nothing from the dual."""

from dataclasses import replace

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import moving, opening, with_handles
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.loss import chart
from svmviz.lessons.loss.exercises import EXERCISES
from svmviz.lessons.loss.regression import far_points
from svmviz.lessons.loss.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.scene.notation import BOX

_COUNTING = opening(LESSON, losses="zero-one")
_HINGE = opening(LESSON, losses="hinge")
_OWN = opening(LESSON, view="own")
_THREE = opening(LESSON)
_FAR = opening(LESSON, "far")
_TURNED = moving(_FAR, 7, (0, 4))
_FOLLOWED = 6  # the index of #7

_WITH_CHART = Show(
    layers=("boundary", "band", "slack", "errors"),
    unlabelled=("boundary", "band"),
    large=BOARD,
    small=chart.NAME,
)
_OWN_LINE = Show(
    layers=("own", "slack", "errors"),
    numbers=("your_penalty", "your_hinge", "your_cost", "primal"),
    small=chart.NAME,
)
_TWO_RULES = Show(
    layers=("boundary", "band", "logistic", "without"),
    unlabelled=("without",),  # it lies on the SVM's line, and its name would reach the band's edge
    numbers=("w", "logistic_w", "turn"),
)


def _far_point_turns_the_line(now: Attempt) -> bool:
    need(
        _FOLLOWED in far_points(now.svm),
        "#7 is no longer a far point, so it now counts for the SVM too. Drag it back to the blue "
        "side, clear of the band.",
    )
    return bool(now["turn"] > 8)


def _effect_has_faded(now: Attempt) -> bool:
    return bool(0 < now["turn"] < now.before["turn"] / 5)


_STEPS = (
    Step(
        name="zero-one",
        title="How bad is a mistake?",
        text=(
            "This SVM gets two points wrong. #14 is just past the [boundary](boundary), and #7 is "
            "far past it. Are the two mistakes equally bad?\n\n"
            "A [loss](loss) is a number that says how badly a rule does on one point. The "
            "simplest is the [0–1 loss](zero-one-loss). It is 1 if the point is "
            "[misclassified](misclassified), and 0 if it is not. A point that lies exactly on the "
            "boundary is called blue.\n\n"
            "The chart has a dot for every point. Its horizontal axis is y·f, the [label](class) "
            "times the [score](score). This is negative on the wrong side."
        ),
        ask="Drag #7 slowly to the blue side, and watch its dot on the chart.",
        then=(
            "Its loss stayed at 1, and then jumped to 0. So this loss cannot tell a near miss "
            "from a bad one. It gives no hint of which way a line should move."
        ),
        start=_COUNTING,
        solution=moving(_COUNTING, 7, (2, 0.2)),
        done=lambda now: now["zero_one"] == 0,
        show=replace(_WITH_CHART, layers=("boundary", "errors"), numbers=("yf", "zero_one")),
    ),
    Step(
        name="hinge",
        title="The hinge loss",
        text=(
            "The SVM uses a loss that grows with the size of the mistake. It is called the "
            "[hinge loss](hinge-loss), because its graph bends like the hinge of a door:\n\n"
            "hinge loss = max(0, 1 − y·f)\n\n"
            "Here max means the larger of the two numbers. You have met this loss already. It is "
            "the point’s [slack](slack), which the board draws as a red line.\n\n"
            "Each point now has a dot on both curves."
        ),
        ask="Drag #7 until its 0–1 loss is 0, but its hinge loss is not.",
        then=(
            "So even a correct point can have a hinge loss. This loss reaches 0 only at the edge "
            "of the [band](band), where y·f = 1. It is never below the 0–1 loss, so a small total "
            "hinge loss means few errors."
        ),
        start=_HINGE,
        solution=moving(_HINGE, 7, (2, 0.2)),
        done=lambda now: now["zero_one"] == 0 and now["hinge"] > 0,
        show=replace(_WITH_CHART, numbers=("yf", "zero_one", "hinge")),
    ),
    Step(
        name="penalty",
        title="Loss plus penalty",
        text=(
            "The slack is the hinge loss, so we can write the SVM’s [cost](cost) like this:\n\n"
            f"cost = ½‖w‖² + {BOX} × total hinge loss\n\n"
            "The first part is the [penalty](penalty). It grows when w gets longer, which makes "
            f"the band narrower. Here {BOX} = 0.25.\n\n"
            "Try a band of your own. The purple handle moves your line. The blue handle is on the "
            "edge of your band: move it to turn the band, or to make it wider."
        ),
        ask="Move the two handles until your cost is below 1.6.",
        then=(
            "The dashed line is the SVM’s. You can come close to its cost, but you cannot go "
            "below it. Many methods of learning work like this: choose a loss, add a penalty, and "
            "make the sum as small as possible."
        ),
        start=_OWN,
        solution=with_handles(_OWN, centre=(-0.6, 1.3), edge=(0.6, 2.6)),
        done=lambda now: now["your_cost"] < 1.6,
        show=_OWN_LINE,
        show_after=replace(_OWN_LINE, layers=(*_OWN_LINE.layers, "optimum")),
    ),
    Step(
        name="logistic",
        title="A loss with no corner",
        text=(
            "Other methods use other losses. The purple curve is the "
            "[logistic loss](logistic-loss):\n\n"
            "logistic loss = ln(1 + exp(−y·f))\n\n"
            "Here exp(t) is e ≈ 2.718 to the power t, and ln is the natural logarithm, which "
            "undoes exp. On the boundary this loss is ln 2 ≈ 0.69.\n\n"
            "On the left, it climbs much like the [hinge loss](hinge-loss). But it is smooth, and "
            "has no corner at y·f = 1."
        ),
        ask="Suppose that #7 moves far into the blue side, to (4.5, 4.5). Which losses are then 0?",
        then=(
            "The logistic loss gets close to 0, but never reaches it. However far a point is on "
            "its own side, a little more distance would lower this loss."
        ),
        start=_THREE,
        solution=moving(_THREE, 7, (4.5, 4.5)),
        done=lambda now: now["zero_one"] == now["hinge"] == 0 < now["logistic"],
        guesses=(
            Guess("only the 0–1 loss", "Outside the band, 1 − y·f is negative. What is the max?"),
            Guess("the 0–1 loss and the hinge loss"),
            Guess("all three", "exp is always positive, so ln is taken of a number above 1."),
        ),
        show=replace(_WITH_CHART, numbers=("yf", "zero_one", "hinge", "logistic")),
    ),
    Step(
        name="far",
        title="Does a far point matter?",
        text=(
            "Keep the [penalty](penalty), and put the logistic loss in place of the hinge loss. "
            "The rule with the least cost is now called "
            "[logistic regression](logistic-regression). It is the solid purple line.\n\n"
            "#7 is a [far point](far-point): it is on its own side, and outside the SVM’s band. "
            "The dashed purple line is logistic regression without #7. It lies exactly on the "
            "SVM’s line, and for now the solid line almost hides both."
        ),
        ask="Drag #7 up and left, but not into the band, until the purple line turns by over 8°.",
        then=(
            "The SVM has not moved at all. Outside the band the hinge loss is flat, so the SVM "
            "gains nothing by moving away from #7. The logistic loss still slopes there, so every "
            "point has some effect on logistic regression."
        ),
        start=_FAR,
        solution=_TURNED,
        done=_far_point_turns_the_line,
        show=_TWO_RULES,
    ),
    Step(
        name="fading",
        title="How much does it matter?",
        text=(
            "Here #7 turns the line of [logistic regression](logistic-regression) by 11°. That is "
            "a large effect. There are only six other points, and #7 is close to the "
            "[band](band).\n\n"
            "The two rules give different scores, so each point has two dots on the chart. The red "
            "curve is for the SVM, and the purple curve is for logistic regression. The steeper a "
            "curve is at a dot, the harder that point pushes the line away."
        ),
        ask="Suppose that #7 moves further from the band, to (4.5, 4). What happens to the 11°?",
        then=(
            "The turn falls to 1.7°. Far from the line, the logistic loss is almost flat. So the "
            "two methods often give similar lines. But only the SVM can drop all its "
            "[far points](far-point) and stay exactly the same."
        ),
        start=_TURNED,
        solution=moving(_FAR, 7, (4.5, 4)),
        done=_effect_has_faded,
        guesses=(
            Guess("it grows", "Follow the purple curve to the right. Does it get steeper?"),
            Guess("it shrinks, but not to 0"),
            Guess("it becomes exactly 0", "That needs a flat loss, but the purple curve slopes."),
        ),
        show=replace(_TWO_RULES, numbers=("turn",), small=chart.NAME),
    ),
)

GUIDE = Guide(steps=_STEPS, exercises=EXERCISES)
