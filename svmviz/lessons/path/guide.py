"""The steps of /path."""

import math
from dataclasses import replace

import numpy as np

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.path.exercises import EXERCISES, REDUCED
from svmviz.lessons.path.rescale import FACTOR
from svmviz.lessons.path.view import LESSON, MU, SLIDER
from svmviz.scene.frame import BOARD
from svmviz.scene.notation import BOX, REGULARISATION

_START = opening(LESSON)
_SHRINK = opening(LESSON, view="shrink")
_RESCALE = opening(LESSON, view="rescale")
_X, _Y = _START.data.arrays()

_PICKED_HULLS = Show(layers=("hulls", "full", "bridge", "boundary"), numbers=("mu",))


def _is_down_to_the_means(now: Attempt) -> bool:
    blue_mean = now.X[now.y > 0].mean(axis=0)
    orange_mean = now.X[now.y < 0].mean(axis=0)
    return math.isclose(now["gap"], math.dist(blue_mean, orange_mean))


def _has_the_same_scores(now: Attempt) -> bool:
    return np.allclose(now.svm.training_decision, now.before.svm.training_decision)


_STEPS = (
    Step(
        name="margins",
        title="Every ⟦λ¦C⟧ at once",
        text=(
            "Which value should the [regularisation setting](regularisation) ⟦λ¦C⟧ have? Anyone "
            "who uses an SVM must choose one. It helps to see first what all the choices do. The "
            "answers for all values of ⟦λ¦C⟧ are called the [path of solutions](solution-path).\n\n"
            "The chart shows the [margin](margin) along this path. Its axes are logarithmic: "
            "equal steps multiply the value by the same number. The purple line marks your ⟦λ¦C⟧, "
            "and the board shows the band that it gives."
        ),
        ask="Drag the purple line, or the slider, until the margin is below 1.",
        then=(
            "As ⟦λ¦C⟧ rises, [slack](slack) costs more, so the SVM accepts a narrower band. The "
            "margin may stay the same for a while, but it never grows."
        ),
        start=_START,
        solution=_START.with_params(lam=2.0),
        done=lambda now: now["margin"] < 1,
        show=Show(
            layers=("boundary", "band"),
            controls=(SLIDER.path,),
            numbers=("margin",),
            relabel={"margin": r"\text{margin}"},
            large="margins",
            small=BOARD,
        ),
    ),
    Step(
        name="counts",
        title="Support vectors and errors",
        text=(
            "This chart counts two kinds of point. One curve counts the "
            "[support vectors](support-vector). They are the points that push on the band, so "
            "their [multiplier α](alpha) is above 0.\n\n"
            "The red curve counts the errors, which are the [misclassified](misclassified) "
            "points. No line separates these two classes, so it never reaches 0."
        ),
        ask="Find a value of ⟦λ¦C⟧ that leaves only 5 support vectors, or fewer.",
        then=(
            "A narrow band rests on few points, so each of them matters a lot. Few errors on these "
            "points need not mean few errors on new ones. The lesson on leave-one-out shows how "
            "to estimate those, and that is how ⟦λ¦C⟧ is chosen."
        ),
        start=_START,
        solution=_START.with_params(lam=2.0),
        done=lambda now: now["support"] <= 5,
        show=Show(controls=(SLIDER.path,), numbers=("support", "errors"), large="counts"),
    ),
    Step(
        name="charts",
        title="The push of every point",
        text=(
            "Now follow the points one by one. This chart has a curve for each point, in the "
            "colour of its class. The curve shows the point’s [multiplier α](alpha), divided by "
            f"the [limit](limit) {BOX}.\n\n"
            "At height 1, the point pushes as hard as it may. At height 0, it does not push at "
            "all. In between, it lies exactly on its edge of the band. Many curves lie on top of "
            "each other at 0 and at 1. The board shows the band for your ⟦λ¦C⟧."
        ),
        ask="Lower ⟦λ¦C⟧ until all 16 points are support vectors.",
        then=(
            "When the limit is low, no point can push hard. The band grows until it holds every "
            "point, and they all share the work. As ⟦λ¦C⟧ rises, the points leave the band one "
            "after another."
        ),
        start=_START,
        solution=_START.with_params(lam=0.05),
        done=lambda now: now["support"] >= 16,
        show=Show(
            layers=("boundary", "band"),
            controls=(SLIDER.path,),
            numbers=("support",),
            large="alphas",
            small=BOARD,
        ),
    ),
    Step(
        name="shrink",
        title="Shrinking the hulls",
        text=(
            "The hard margin came from the shortest arrow between the two [hulls](hull). Here the "
            "hulls overlap, so there is no such arrow. Can we get one back?\n\n"
            "Give each point of a class a weight of 0 or more, so that the weights add up to 1. "
            "Multiply each point by its weight, and add. The result is a weighted mean. For two "
            "points p and q, 0.5p + 0.5q lies halfway between them, and 0.9p + 0.1q lies close to "
            "p. All the weighted means together fill the hull.\n\n"
            "Now allow no weight above a number μ (“mu”). The places that remain form the "
            "[reduced hull](reduced-hull). At μ = 1 it is still the whole hull."
        ),
        ask="Lower μ until the two reduced hulls come apart.",
        then=(
            "Each mean must now mix several points, so one [outlier](outlier) cannot stretch its "
            "hull very far. There is a shortest arrow again. The thin outlines show the whole "
            "hulls."
        ),
        start=_SHRINK,
        solution=_SHRINK.with_params(mu=0.4),
        done=lambda now: now["gap"] > 0,
        show=replace(REDUCED, controls=(MU.path,)),
    ),
    Step(
        name="mean",
        title="As small as they can be",
        text=(
            "How far can a [reduced hull](reduced-hull) shrink? Now μ = 0.4, so each weighted mean "
            "must use at least three points. Two points could only reach a total weight of "
            "0.8.\n\n"
            "Each class here has 8 points, and their weights must add up to 1. So μ cannot go "
            "below 1/8."
        ),
        ask="At μ = 1/8, each reduced hull is…",
        then=(
            "Every weight must be exactly 1/8, and that gives the ordinary mean of the class. The "
            "arrow now joins the two means. Every point counts as much as every other."
        ),
        start=_SHRINK.with_params(mu=0.4),
        solution=_SHRINK.with_params(mu=0.125),
        done=_is_down_to_the_means,
        guesses=(
            Guess("empty", "Can eight weights of at most 1/8 add up to 1?"),
            Guess("a small polygon", "That needs a choice of weights. How many are left?"),
            Guess("a single point"),
        ),
        show=REDUCED,
        show_after=replace(REDUCED, controls=(MU.path,)),
    ),
    Step(
        name="box",
        title="The limit shrinks the hulls",
        text=(
            "The soft margin shrinks the hulls in just this way. The pushes α of each class have "
            "the same total. Call it s, and divide every α by s. This gives weights that add up "
            f"to 1 in each class. No α exceeds the [limit](limit) {BOX}, so no weight exceeds\n\n"
            f"μ = {BOX}/s\n\n"
            "So each value of ⟦λ¦C⟧ picks a pair of [reduced hulls](reduced-hull). The "
            "[boundary](boundary) is at a right angle to the shortest arrow between them."
        ),
        ask=(
            f"Now {REGULARISATION.equals(0.3)}. If it rises to {REGULARISATION.value(1)}, the "
            "reduced hulls…"
        ),
        then=(
            "With a higher limit, fewer points share the work, and each can have more weight. So "
            "μ rises, the hulls grow, and the arrow gets shorter.\n\n"
            "The boundary now crosses the blue reduced hull. That is no mistake: the arrow gives "
            "only its direction. The SVM then slides it to where the total [slack](slack) is "
            "least, and that need not be between the hulls."
        ),
        start=_START,
        solution=_START.with_params(lam=1.0),
        done=lambda now: now["mu"] > now.before["mu"],
        guesses=(
            Guess("grow"),
            Guess("shrink", "Think of the support vectors. Will there be more of them, or fewer?"),
            Guess("stay as they are", "The total s grows more slowly than the limit does."),
        ),
        show=_PICKED_HULLS,
        show_after=replace(_PICKED_HULLS, controls=(SLIDER.path,)),
    ),
    Step(
        name="scale",
        title="⟦λ¦C⟧ depends on the units",
        text=(
            "Does it matter whether the data are in metres or in centimetres? The board has "
            f"{REGULARISATION.equals(0.3)}. The second picture is a copy in other units: every "
            f"coordinate is multiplied by {FACTOR} = 0.3. The copy is solved on its own, with "
            f"{REGULARISATION.equals(1)}.\n\n"
            "The two pictures look the same. Only the numbers on their axes differ. So the answer "
            f"depends only on the products x·{FACTOR}."
        ),
        ask=(
            "Every coordinate on the board is halved. Which setting gives the same picture at "
            "half the size?"
        ),
        then=(
            f"x is halved and {FACTOR} is doubled, so the copy has not changed. A value of ⟦λ¦C⟧ "
            "means nothing until you know the units. That is one reason why people bring their "
            "data to a standard scale first."
        ),
        start=_RESCALE,
        solution=with_points(_RESCALE, _X[_Y > 0] / 2, _X[_Y < 0] / 2).with_params(lam=0.6),
        done=_has_the_same_scores,
        guesses=(
            Guess(
                REGULARISATION.equals(0.15), f"Then x·{FACTOR} would be a quarter of what it was."
            ),
            Guess(REGULARISATION.equals(0.6)),
            Guess(REGULARISATION.equals(0.3), f"Then x·{FACTOR} would be half of what it was."),
        ),
        show=Show(layers=("boundary", "band"), unlabelled=("boundary", "band"), small="rescaled"),
    ),
)

GUIDE = Guide(steps=_STEPS, exercises=EXERCISES)
