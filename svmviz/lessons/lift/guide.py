"""The steps of /lift."""

import math
from dataclasses import replace

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import moving, opening, with_handles, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.lift.exercises import (
    BOARD_AND_SPACE,
    EXERCISES,
    MARGIN,
    SPACE,
    SPACE_AND_BOARD,
    close_up,
)
from svmviz.lessons.lift.feature_maps import FEATURE_MAPS
from svmviz.lessons.lift.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.scene.scene import Scene
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_CONE = opening(LESSON, map="cone")
_CONE_FROM_ITS_SIDE = _CONE.with_params(turn=-41.0)  # at −45° we look straight across its axis
_MEET = opening(LESSON, "meet")


def _three_bumps(reach: float) -> Scene:
    """Three points in a row, on a slice that runs from −`reach` to `reach`."""
    scene = with_points(
        opening(LESSON, view=("bumps"), map=("kernel")), [(0, 0)], [(-0.9, 0), (0.9, 0)]
    )
    scene = close_up(scene).but(kernel=Gaussian(0.6))
    return with_handles(scene, start=(-reach, 0), end=(reach, 0))


def _plane_has_little_room(attempt: Attempt) -> bool:
    need(
        attempt.fitted,
        "The lifted hulls now meet, so no plane separates them. Drag #5 back inside the ring.",
    )
    return bool(attempt["margin"] < 0.5)


def _is_level_at_the_ends(attempt: Attempt) -> bool:
    ends = [attempt.scene.handles["start"], attempt.scene.handles["end"]]
    return np.allclose(attempt.svm.decision(ends), -attempt.svm.b, rtol=0.02)


def _has_the_squared_inner_product(attempt: Attempt) -> bool:
    images = FEATURE_MAPS[attempt.setting("map")](attempt.X)
    return np.allclose(images @ images.T, (attempt.X @ attempt.X.T) ** 2)


GUIDE = Guide(
    steps=(
        Step(
            name="rise",
            title="A third coordinate",
            text=(
                "A ring of orange points surrounds the blue ones. No straight line can separate "
                "them, but the circle does. How can an SVM find such a curve, when it knows only "
                "flat boundaries? This matters, because real classes are seldom split by a "
                "line.\n\nThe idea is to add a third coordinate. The larger space that we get is "
                "called [feature space](feature-space). For now the points lie on a flat sheet in "
                "it, and the [hull](hull) of each class is tinted. We will lift each point x = "
                "(x₁, x₂) to the height x₁² + x₂². That is its squared distance from the middle, "
                "so the ring will rise further than the blue points."
            ),
            ask="Move the “lift” slider all the way to 1.",
            then=(
                "The sheet is now a bowl, and the hulls have come apart. The shortest arrow "
                "[v*](v-star) runs between them, and a flat plane cuts it in half. The circle lies "
                "where this plane meets the bowl. Drag the picture to see it from another side."
            ),
            start=_START.with_params(lift=0.0),
            solution=_START,
            done=lambda now: now.setting("lift") == 1,
            show=replace(SPACE, controls=("params.lift",)),
        ),
        Step(
            name="curve",
            title="A plane there, a curve here",
            text=(
                "A formula that gives each point new coordinates is called a [lift](feature-map), "
                "and is written φ (“phi”). Ours is\n\n"
                "φ(x) = (x₁, x₂, x₁² + x₂²)\n\n"
                "The three coordinates are called features, and φ(x) is the image of the point x. "
                "The images lie in [feature space](feature-space). There the SVM does what it "
                "always does: it finds the flat boundary with the widest [margin](margin).\n\n"
                "The board is the bowl seen from straight overhead. A place on the board is blue "
                "if its image is on the blue side of the plane."
            ),
            ask=(
                "On the board, drag the rightmost blue point, #5, out towards the ring, until the "
                "margin is below 0.5."
            ),
            then=(
                "The point’s image slid along the bowl, and the plane moved to stay between the "
                "hulls. The [boundary](boundary) on the board followed it. Note that the margin "
                "is measured in feature space, and not on the board."
            ),
            start=_START,
            solution=moving(_START, 5, (1.3, -0.05)),
            done=_plane_has_little_room,
            show=replace(BOARD_AND_SPACE, numbers=("margin",), relabel=MARGIN),
        ),
        Step(
            name="saddle",
            title="The lift must suit the points",
            text=(
                "Here is another pattern, known as XOR. The blue points have two coordinates of "
                "the same sign. The orange points have one positive coordinate and one negative. "
                "So each class fills two opposite corners of the board.\n\n"
                "The bowl does not help now. Both classes rise about equally far, and their "
                "[hulls](hull) still meet. The cross marks a place in both, so no plane can "
                "separate them. We need another [lift](feature-map)."
            ),
            ask="Which height would let a plane separate the classes?",
            then=(
                "The product x₁x₂ is positive for the blue points and negative for the orange "
                "ones. The sheet becomes a saddle, with one class up and the other down. Each "
                "lift allows its own shapes of boundary."
            ),
            start=opening(LESSON, "xor", map="bowl"),
            solution=opening(LESSON, "xor"),
            done=lambda now: now["margin"] > 0 and now.before.get("margin") is None,
            guesses=(
                Guess("x₁ + x₂", "That only tilts the flat sheet, and a plane cuts it in a line."),
                Guess("2(x₁² + x₂²)", "A taller bowl has taller hulls, but they still meet."),
                Guess("x₁x₂"),
            ),
            show=SPACE_AND_BOARD,
            show_after=SPACE,
        ),
        Step(
            name="trick",
            title="The kernel trick",
            text=(
                "A hard pattern may need thousands of features. Luckily, the SVM never has to "
                "compute them. It needs only lengths and distances in [feature "
                "space](feature-space), and these follow from [⟦inner¦dot⟧ products](dot-product). "
                "So it is enough to know, for any two points x and x′, the number\n\n"
                "K(x, x′) = ⟦⟨φ(x), φ(x′)⟩¦φ(x)·φ(x′)⟧\n\n"
                "This function K is the [kernel](kernel) of the lift. It often has a short "
                "formula.\n\n"
                "The picture shows a third lift, the cone φ(x) = (x₁², x₂², √2x₁x₂). It lies on "
                "its side, with its tip at the left. For x = (p, q) and x′ = (r, t), the "
                "⟦inner¦dot⟧ product of the images is\n\n"
                "K(x, x′) = p²r² + q²t² + 2pqrt"
            ),
            ask="Which short formula is equal to p²r² + q²t² + 2pqrt?",
            then=(
                "So this kernel is the ordinary ⟦inner¦dot⟧ product of x and x′, squared. "
                "It comes straight from the two points on the board, without φ. To use K in place "
                "of the features is called the [kernel trick](kernel-trick)."
            ),
            start=_CONE_FROM_ITS_SIDE,
            solution=_CONE_FROM_ITS_SIDE,
            done=_has_the_squared_inner_product,
            guesses=(
                Guess("(p² + q²)(r² + t²)", "Multiply it out. It has a term p²t², and no 2pqrt."),
                Guess("(pr + qt)²"),
                Guess("(pq + rt)²", "Multiply it out. It begins with p²q², and we need p²r²."),
            ),
            show=SPACE,
            show_after=replace(SPACE, numbers=("kernel",)),
        ),
        Step(
            name="kernel",
            title="A kernel without a picture",
            text=(
                "With the [kernel trick](kernel-trick) we can choose K first, and never write "
                "down its lift. The most common choice is the [Gaussian kernel](gaussian), also "
                "called the RBF kernel:\n\n"
                "K(x, x′) = ⟦exp(−‖x − x′‖²/σ²)¦exp(−γ‖x − x′‖²)⟧\n\n"
                "Here exp(t) means e to the power t, and ‖x − x′‖ is the distance between the "
                "points. So K is 1 for two equal points, and falls towards 0 as they move apart. "
                "⟦The smaller the number σ (“sigma”)¦The larger the number γ (“gamma”)⟧, the "
                "faster it falls. We start from the bowl again, whose boundary is a circle."
            ),
            ask="Under “Lift to”, choose “any kernel”. It starts as a Gaussian kernel.",
            then=(
                "The boundary is no longer an exact circle: it can bend wherever the points need "
                "it to. This kernel’s lift has infinitely many features, so no picture can show "
                "its [feature space](feature-space) in full. Yet the SVM needs only the values of "
                "K for pairs of the 24 points."
            ),
            start=_START,
            solution=_START.with_params(map="kernel"),
            done=lambda now: now.setting("map") == "kernel",
            show=replace(BOARD_AND_SPACE, small="", controls=("params.map",)),
            show_after=replace(
                BOARD_AND_SPACE, small="", controls=("params.map",), numbers=("kernel",)
            ),
        ),
        Step(
            name="bumps",
            title="A sum of bumps",
            text=(
                "What does the rule look like without φ? The SVM builds w from the images of the "
                "training points x_i. It gives each a weight α_i (“alpha”), which is above 0 only "
                "for a [support vector](support-vector). Then w = Σ α_i y_i φ(x_i), where y_i is "
                "the label, and Σ adds over the points. So the [score](score) of a new point x "
                "is\n\n"
                "f(x) = Σ α_i y_i K(x_i, x) ⟦−¦+⟧ b\n\n"
                "With the [Gaussian kernel](gaussian), each term is a [bump](bump) of height α_i "
                "round its own point. It goes up for a blue point, and down for an orange one.\n\n"
                "This board has three points, on a purple line that we call the slice. The chart "
                "follows the slice from its end 0 to its end 1. The thin curves are the three "
                "bumps, and the thick curve is f."
            ),
            ask="If the slice is made longer, then far from all the points the score f…",
            then=(
                "Every bump dies away, and only the constant is left. The rule gives one class to "
                "all the places that are far from the training points. Here that class is orange."
            ),
            start=_three_bumps(reach=1.3),
            solution=_three_bumps(reach=2.3),
            done=lambda now: _is_level_at_the_ends(now) and now.svm.b > 0,
            guesses=(
                Guess("levels off at ⟦−b¦b⟧"),
                Guess("levels off at 0", "Each bump does. But is f made of bumps alone?"),
                Guess("falls without end", "What does each bump do, far from its own point?"),
            ),
            show=Show(large="bumps", small=BOARD, numbers=("b",)),
            show_after=replace(BOARD_AND_SPACE, large="bumps", small=BOARD, numbers=("b",)),
        ),
        Step(
            name="ray",
            title="When the dual has no minimum",
            text=(
                "How can we tell, from K alone, whether the lifted [hulls](hull) meet? The [dual "
                "problem](dual) tells us. It looks for the [multipliers α](alpha) that make "
                "F = ‖w‖² − 2Σα as small as possible.\n\n"
                "Each end of the shortest arrow [v*](v-star) is a weighted mean of images. "
                "Multiply all these weights by a number s, and use them as α. Then w = s·v*, and "
                "each class has the total s. So\n\n"
                "F = s²‖v*‖² − 4s\n\n"
                "The chart shows F against s. On the bowl, the hulls of these five points meet. So "
                "v* = 0, and F falls for ever."
            ),
            ask="Change “Lift to” until the curve of F has a lowest point.",
            then=(
                "Now the hulls are apart, and F is a parabola with its lowest point at "
                "s* = 2/‖v*‖². No other α gives a lower F. Points for which F has a minimum are "
                "called [K-separable](k-separable)."
            ),
            start=_MEET,
            solution=_MEET.with_params(map="saddle"),
            done=lambda now: math.isfinite(now["F"]),
            show=replace(
                SPACE,
                large="ray",
                small=BOARD,
                controls=("params.map",),
                numbers=("F",),
                relabel={"F": r"\text{lowest}\ F"},
            ),
            deeper=True,
        ),
    ),
    exercises=EXERCISES,
    free=("lift", "kernel"),
)
