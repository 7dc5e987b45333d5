"""The steps of /margin-dimension."""

import math
from dataclasses import replace

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.margin_dimension.exercises import EXERCISES
from svmviz.lessons.margin_dimension.view import LESSON
from svmviz.svm.kernels import Gaussian, Linear

_START = opening(LESSON)
_SMALL = with_points(_START, [(-0.5, 1)], [(-2, -1), (2, -1)])
_SIMPLEX = _START.with_params(view="simplex", n=4)
_FOUR = opening(LESSON, "four")

_BAND = Show(
    layers=("boundary", "band", "width"), unlabelled=("boundary", "band"), numbers=("gamma",)
)
_SPREAD = replace(
    _BAND, layers=("boundary", "band", "spread"), numbers=("gamma", "variance", "ratio")
)
_CURVED = Show(
    layers=("field", "boundary", "band", "hulls"),
    unlabelled=("boundary", "band"),
    numbers=("gamma",),
)


def _own_points(attempt: Attempt, size: int) -> bool:
    return attempt.setting("view") == "points" and len(attempt.y) == size


def _is_triangle(attempt: Attempt) -> bool:
    return _own_points(attempt, 3) and attempt.scene.kernel == Linear()


GUIDE = Guide(
    steps=(
        Step(
            name="worst",
            title="The worst labelling",
            text=(
                "Why should we trust a wide margin? A fit is good evidence only if the rules "
                "could not have fitted just any labels. So this lesson asks: how many points can "
                "be [shattered](shatter), if the band must be wide?\n\nFrom here on, the letter "
                "[γ](worst-margin) (gamma) stands for the margin.⟦¦ It is no longer the setting "
                "of the RBF kernel, which we now give by its width σ.⟧\n\nThe board tries every "
                "[labelling](labelling) of these three points. It shows the worst one: the one "
                "with the thinnest margin. If that margin is γ, we say that the points are "
                "shattered with the margin γ."
            ),
            ask="Drag the three points until the worst margin γ is above 2.",
            then=(
                "The colours change whenever another labelling becomes the worst. Each corner "
                "must be at least 2γ from the opposite side. To be shattered with a wide margin, "
                "points need room."
            ),
            start=_START,
            solution=moving(_START, 1, (-0.5, 4)),
            done=lambda now: _is_triangle(now) and now["gamma"] > 2,
            show=_BAND,
        ),
        Step(
            name="scale",
            title="Measuring the room",
            text=(
                "How much room do the points take up? Find their mean, and measure the distance "
                "from it to each point. Square these distances, and take the average. The result "
                "is the [variance](variance), Var.\n\nNow compare the room with the [margin "
                "γ](worst-margin) that it gives. Var is made of squared lengths, so we divide it "
                "by γ². A small ratio Var/γ² means a wide margin in little room."
            ),
            ask="If every coordinate of every point is doubled, the ratio Var/γ²…",
            then=(
                "γ doubles, so γ² grows four times, and so does Var. The ratio depends only on "
                "the shape. A margin is wide or thin only in comparison with the spread of the "
                "points."
            ),
            start=_SMALL,
            solution=with_points(_START, [(-1, 2)], [(-4, -2), (4, -2)]),
            done=lambda now: math.isclose(now["ratio"], now.before["ratio"]),
            guesses=(
                Guess("stays as it is"),
                Guess(
                    "doubles", "All lengths double. Var and γ² are both made of squared lengths."
                ),
                Guess("grows four times", "Var does grow four times. What happens to γ²?"),
            ),
            show=_SPREAD,
        ),
        Step(
            name="floor",
            title="The best triangle",
            text=(
                "Some shapes use their room better than others. A long, flat triangle has a large "
                "[variance](variance). But one of its corners is close to the opposite side, so "
                "its [margin γ](worst-margin) is thin, and its ratio Var/γ² is large.\n\nHow "
                "small can the ratio be for three points? Size does not matter, so look for a "
                "better shape."
            ),
            ask="Drag the points until the ratio Var/γ² is below 2.",
            then=(
                "The best triangle has three equal sides. Its ratio is 16/9 = 1.78, and no three "
                "points can do better."
            ),
            start=_START,
            solution=opening(LESSON, "equilateral"),
            done=lambda now: _is_triangle(now) and now["gamma"] > 0 and now["ratio"] < 2,
            show=_SPREAD,
        ),
        Step(
            name="simplex",
            title="More points need more room",
            text=(
                "The best shape for any number of points is like the best triangle: all the "
                "points are equally far apart. This shape is a [regular simplex](simplex). Four "
                "such points make a pyramid in three dimensions, and n points need n − 1 "
                "dimensions.\n\nThe picture is a flat drawing, so its edges look unequal. The "
                "numbers come from the true shape."
            ),
            ask="Raise the number of points n, until the ratio Var/γ² is above 10.",
            then=(
                "Even this best shape has a ratio of about n − 1. Theorem 4.2.4 says that no n "
                "points do better, in any number of dimensions. More points need either more room "
                "or a thinner margin."
            ),
            start=_SIMPLEX,
            solution=_SIMPLEX.with_params(n=12),
            done=lambda now: now.setting("view") == "simplex" and now["ratio"] > 10,
            show=Show(controls=("params.n",), numbers=("ratio",)),
        ),
        Step(
            name="ladder",
            title="A limit on the number of points",
            text=(
                "The chart shows the same fact as a ladder. Its height is γ/√Var: the margin, "
                "divided by the spread. The rung for h points is called [γₕ](rung). No h points "
                "can rise above it. The purple dot is a [regular simplex](simplex), which sits "
                "exactly on its rung.\n\nNow suppose that all the points lie in a ball of radius "
                "R. Then √Var is at most R. So points that are shattered with the margin γ reach "
                "a height of at least γ/R. Their rung must be at least that high."
            ),
            ask=(
                "Let R = 3 and γ = 1, so that γ/R = 0.333. How many points can be shattered with "
                "this margin?"
            ),
            then=(
                "The rung for 10 points is at 1/3, and all later rungs are lower. We call 10 the "
                "[margin dimension](margin-dimension) h. In general\n\nh ≈ (R/γ)² + 1\n\nIt plays "
                "the part of the [VC dimension](vc-dimension), but the number of dimensions does "
                "not appear in it."
            ),
            start=_SIMPLEX,
            solution=_SIMPLEX.with_params(n=10),
            done=lambda now: math.isclose(now["ratio"], 3**2),
            guesses=(
                Guess("at most 3", "The rung for 4 points is at 0.577, which is well above 0.333."),
                Guess("at most 10"),
                Guess(
                    "any number, with enough dimensions",
                    "The ladder holds in any number of dimensions, and its rungs keep falling.",
                ),
            ),
            show=Show(large="ladder"),
            show_after=Show(large="ladder", controls=("params.n",)),
        ),
        Step(
            name="gaussian",
            title="Room in feature space",
            text=(
                "Lines never shatter four points. In this labelling the [hulls](hull) cross, so "
                "the [margin γ](worst-margin) is 0.\n\nThe Gaussian kernel is different. Its "
                "[feature space](feature-space) has infinitely many dimensions, and it can "
                "shatter any number of points. Its [VC dimension](vc-dimension) is infinite, "
                "which tells us nothing. But we can still measure γ and Var in that feature "
                "space. The slider σ sets the width of the kernel."
            ),
            ask="Choose the Gaussian kernel. Then lower σ until the ratio Var/γ² is below 3.1.",
            then=(
                "A narrow kernel puts all four points about equally far apart in feature space. "
                "They are nearly a [regular simplex](simplex). Even so, the ratio never falls "
                "below 3. The margin sets a limit where the VC dimension sets none."
            ),
            start=_FOUR,
            solution=_FOUR.but(kernel=Gaussian(1.8)),
            done=lambda now: _own_points(now, 4) and now["gamma"] > 0 and now["ratio"] < 3.1,
            show=replace(
                _CURVED, controls=("kernel", "kernel.sigma"), numbers=("gamma", "ratio", "bound")
            ),
        ),
    ),
    exercises=EXERCISES,
    free=("labels",),
)
