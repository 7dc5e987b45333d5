"""The steps of /dual."""

import math
from dataclasses import replace

import numpy as np

from svmviz.data.points import PointSet
from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.dual.exercises import BAND, EXERCISES, FORCES, PLANK
from svmviz.lessons.dual.forces import BLEND
from svmviz.lessons.dual.proof import PROOF
from svmviz.lessons.dual.replay import STEP
from svmviz.lessons.dual.view import LESSON, keep_support_vectors
from svmviz.scene.frame import BOARD
from svmviz.scene.scene import Data
from svmviz.svm.replay import solver_steps
from svmviz.svm.solution import fit

_START = opening(LESSON)
_X, _Y = _START.data.arrays()
_STEPS = solver_steps(_X, _Y)
_PAIR = with_points(_START, [(1, 0)], [(-1, 0)])
# The three support vectors come first, so that they keep their numbers when the others go.
_ORDER = np.argsort(fit(_X, _Y).alpha == 0, kind="stable")
_RINGED_FIRST = _START.but(data=Data.of(PointSet(_X[_ORDER], _Y[_ORDER]), "lesson"))


def _is_solved(now: Attempt) -> bool:
    return now.setting("view") == "solver" and math.isclose(now["F"], _STEPS[-1].F)


def _leans_right(now: Attempt) -> bool:
    first, second = now.svm.alpha[:2]
    need(first > 0 and second > 0, "#1 and #2 must both push. Keep #4 between them.")
    return bool(second >= 2 * first)


GUIDE = Guide(
    steps=(
        Step(
            name="balance",
            title="Forces on a plank",
            text=(
                "The [support vectors](support-vector) hold the [band](band) in place. Do they all "
                "matter equally? One number for each point answers this. These numbers are what "
                "an SVM really computes, and the rest of the course builds on them.\n\n"
                "Think of the band as a stiff plank. Each point that touches it can push straight "
                "against it, with a force called its [multiplier α](alpha) (alpha). The arrows "
                "show these forces. A point that does not touch the plank cannot push, so it has "
                "α = 0. Here #1 and #2 share the load of #4."
            ),
            ask="Drag #4 along the band towards #2, until #2 pushes at least twice as hard as #1.",
            then=(
                "The nearer point takes more of the load, so the plank does not turn. And the blue "
                "forces always add up to the same total as the orange ones, so it does not slide."
            ),
            start=PLANK,
            solution=moving(PLANK, 4, (1.5, -1.5)),
            done=_leans_right,
            show=FORCES,
        ),
        Step(
            name="sum",
            title="From the forces to w",
            text=(
                "The forces balance, so on their own they add up to nothing. To get "
                "[w](weight-vector), we also use where they act. Take each point x as a vector "
                "from (0, 0), and multiply it by its force [α](alpha). Add the results for the "
                "blue points, and subtract those for the orange points.\n\n"
                "The [label y](class) is +1 for blue and −1 for orange. With Σ for “add up over "
                "all the points”, we can write\n\n"
                "w = Σ αyx\n\n"
                "The chart lays the terms αyx of #1, #2 and #3 end to end. These are not the "
                "force arrows of the board. They finish exactly at the tip of w."
            ),
            ask="If we remove every point except the three ringed ones, w…",
            then=(
                "The other points have α = 0, so they add nothing to the sum. This is why a "
                "trained SVM needs to remember only its [support vectors](support-vector), "
                "however many points it learned from."
            ),
            start=_RINGED_FIRST,
            solution=keep_support_vectors(_RINGED_FIRST),
            done=lambda now: (now["w"], now.svm.b) == (now.before["w"], now.before.svm.b),
            guesses=(
                Guess("gets shorter", "The band could widen only if a point that holds it went."),
                Guess("turns", "Look at the terms in the chart. Which of them would go?"),
                Guess("stays as it is"),
            ),
            show=replace(FORCES, numbers=("w",), large="sum", small=BOARD),
        ),
        Step(
            name="mix",
            title="Many α, one w",
            text=(
                "There is only one widest [band](band), and so only one [w](weight-vector). Is "
                "there also only one set of forces?\n\n"
                "Here four points touch the plank, two on each side. That is more than it needs, "
                "like a table with a spare leg. The points can share the load in more than one "
                "way. The “mix” slider goes from one such way to another. A dashed ring marks a "
                "point that touches the band but has [α](alpha) = 0."
            ),
            ask="Move the “mix” slider past halfway. Watch the forces, and watch w.",
            then=(
                "The forces change, but w and the band do not. So two programs can report "
                "different α for the same points, and both be right."
            ),
            start=opening(LESSON, "many", blend=0.0),
            solution=opening(LESSON, "many", blend=0.7),
            done=lambda now: now.setting("blend") > 0.5 and not now.svm.alpha_is_unique,
            show=replace(FORCES, controls=(BLEND.path,), numbers=("w",)),
        ),
        Step(
            name="problem",
            title="The dual problem",
            text=(
                "How can we find the forces before we know the band? Try any [α](alpha) that are "
                "not negative, and have the same total on both classes. Work out w = Σ αyx, and "
                "then the number\n\n"
                "F = ‖w‖² − 2 Σ α\n\n"
                "The true forces are those that make F as low as possible. Finding them is called "
                "the [dual problem](dual).\n\n"
                "Try it with one blue point at (1, 0), and one orange point at (−1, 0). They must "
                "have the same α. Then w = (2α, 0), and F = 4α² − 4α."
            ),
            ask="F = 4α² − 4α is lowest when α is…",
            then=(
                "With α = 1/2 we get w = (1, 0). The [margin](margin) is then 1/‖w‖ = 1, just as "
                "in the picture. We found the widest band without trying a single line."
            ),
            start=_PAIR,
            solution=_PAIR,
            done=lambda now: now.svm.alpha.tolist() == [0.5, 0.5] and now["F"] == -1,
            guesses=(
                Guess("0", "That gives F = 0. Can F be negative?"),
                Guess("1/2"),
                Guess("1", "That gives F = 4 − 4 = 0. Try a value between 0 and 1."),
            ),
            show=BAND,
            show_after=replace(FORCES, numbers=("w", "F")),
            deeper=True,
        ),
        Step(
            name="objective",
            title="Why the dual problem works",
            text=(
                "Call the total force of each class s. Divide the forces by s, and they give a "
                "weighted mean of the blue points and a weighted mean of the orange points. So w "
                "is s times an arrow from the orange [hull](hull) to the blue one.\n\nTo make F "
                "low, that arrow should be the shortest, [v*](v-star). Then only s is left to "
                "choose:\n\nF = s²‖v*‖² − 4s\n\nThe chart shows this parabola. It is lowest at s* "
                "= 2/‖v*‖². There w = 2v*/‖v*‖², which is the w of the widest band from the last "
                "lesson."
            ),
            ask="If all the distances between the points are halved, the best total s* becomes…",
            then=(
                "‖v*‖ is halved, so ‖v*‖² falls to a quarter. The parabola keeps its shape, but "
                "look at the numbers on its axes. A narrow [band](band) needs large forces."
            ),
            start=_START,
            solution=with_points(_START, _X[_Y > 0] / 2, _X[_Y < 0] / 2),
            done=lambda now: math.isclose(now["s"], 4 * now.before["s"]),
            guesses=(
                Guess("four times as large"),
                Guess("twice as large", "That is what w does. But s* has ‖v*‖ squared in it."),
                Guess("half as large", "‖v*‖ is halved, and the formula for s* divides by it."),
            ),
            show=replace(FORCES, numbers=("s",), large="ray"),
            deeper=True,
        ),
        Step(
            name="solver",
            title="The solver at work",
            text=(
                "A solver is a program that solves the [dual problem](dual). This one starts with "
                "every α at 0, and lowers F step by step.\n\n"
                "It tests each point by its label times its [score](score), y·f. This is 1 on the "
                "point’s own edge of the band, and more beyond that edge. So a value "
                "below 1 means that the point is in the band, or on the wrong side.\n\n"
                "First a pair of points enters, and may push. After that, the point with the "
                "lowest y·f enters. A point leaves if its α falls to 0. The grey dashed line is "
                "the boundary one step earlier."
            ),
            ask="Move the “step” slider forward one step at a time, to its end.",
            then=(
                "F never rose on the way. Now every point has y·f ≥ 1, and those that push have "
                "exactly 1. That is how the solver knows that it has finished."
            ),
            start=_START.with_params(view="solver", step=0.0),
            solution=_START.with_params(view="solver", step=len(_STEPS) - 1.0),
            done=_is_solved,
            show=Show(
                layers=("boundary", "band", "support", "before"),
                unlabelled=("boundary",),
                controls=(STEP.path,),
                numbers=("F",),
                sentence=True,
            ),
            deeper=True,
        ),
    ),
    exercises=EXERCISES,
    proof=PROOF,
)
