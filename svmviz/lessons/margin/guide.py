"""The steps of /margin."""

import math
from dataclasses import replace

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.movable import NOTHING
from svmviz.kit.scenes import (
    opening,
    with_handles,
    with_points,
)
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.margin.exercises import EXERCISES, LINE, is_centred, with_line
from svmviz.lessons.margin.own_line import OwnLine, line_of
from svmviz.lessons.margin.scores import LENGTH
from svmviz.lessons.margin.view import LESSON
from svmviz.svm.lines import best_threshold

_START = opening(LESSON)
_CENTRED = opening(LESSON, "best")


# Along this w, which has length 1, the six points lie at 3, 4, 5 and at −1, −2, −3.
_UNIT_W = np.array([0.6, 0.8])
_SIX = with_points(_START, [(1, 3), (4, 2), (3, 4)], [(1, -2), (-4, 0.5), (-1, -3)])
_OFF_CENTRE = with_line(_SIX, _UNIT_W, 2).with_params(scaling="by hand")
_HALFWAY = with_line(_OFF_CENTRE, _UNIT_W, 1).with_params(numbers="score")
_SCALED = _HALFWAY.with_params(scaling="automatic")

_SAME = 1e-5  # two scores that differ by a smaller share look the same on the board

_WITH_W = Show(layers=("own", "errors", "w"), numbers=("your_w",))
_WITH_LENGTH = replace(_WITH_W, numbers=("length", "your_margin"))


def _has_scores_of_one(now: Attempt) -> bool:
    nearest_score = now["your_margin"] * now["length"]
    return is_centred(now) and math.isclose(nearest_score, 1, rel_tol=_SAME)


def _line_that_can_separate(now: Attempt) -> OwnLine:
    """Raises `Wrong` if sliding the student's line is of no use."""
    need(not now.frame.is_unsolved, "There is no line. Pull the two handles apart.")
    line = line_of(now.scene)
    need(
        line.can_separate,
        "Sliding this line cannot separate the classes. Drag a handle to turn it.",
    )
    return line


def _is_halfway(now: Attempt) -> bool:
    line = _line_that_can_separate(now)
    return math.isclose(line.margin, line.best.margin, rel_tol=_SAME)


def _is_nearly_widest(now: Attempt) -> bool:
    return _line_that_can_separate(now).margin > 1.8


def _touches_once(now: Attempt) -> bool:
    """Of the vectors as long as the optimal w, a degree apart, only that one is admissible."""
    circle = complex(*now.svm.w) * np.exp(1j * np.radians(np.arange(360)))
    return sum(best_threshold(now.X, now.y, (w.real, w.imag)).admissible for w in circle) == 1


GUIDE = Guide(
    steps=(
        Step(
            name="separate",
            title="A line of your own",
            text=(
                "How does an SVM find the widest [band](band)? A computer cannot see the picture. "
                "It needs the line as numbers, and a number that says how good the line is. This "
                "lesson builds both, one piece at a time.\n\n"
                "First, try it by eye. The purple line is yours, and its two round handles move "
                "it. It separates the classes if all the blue points are on one side, and all the "
                "orange points on the other. A red mark shows a point on the wrong side. As "
                "numbers, the blue class is written +1, and the orange class −1."
            ),
            ask="Drag the handles until your line separates the classes.",
            then=(
                "Classes like these are called [separable](separable). Your band reaches to the "
                "nearest point, and the distance to that point is your [margin](margin). Many "
                "lines separate the classes. We want the one with the largest margin."
            ),
            start=with_handles(_START, first=(-3, -1), second=(3, 1.6)),
            solution=_START,
            done=lambda now: now["your_margin"] > 0,
            show=replace(LINE, numbers=()),
            show_after=LINE,
        ),
        Step(
            name="product",
            title="An arrow gives the direction",
            text=(
                "To say which way a line faces, draw an arrow at a right angle to it, towards the "
                "blue side. This arrow is the [weight vector w](weight-vector). Here w = (0.6, "
                "0.8): it goes 0.6 across and 0.8 up, and its length is 1.\n\n"
                "Now take a point x = (x₁, x₂). Multiply its coordinates by those of w, and add. "
                "The result is the [⟦inner product, or dot product¦dot product⟧](dot-product):\n\n"
                "⟦⟨w, x⟩¦w·x⟧ = 0.6 × x₁ + 0.8 × x₂\n\n"
                "It says how far the point lies in the direction of the arrow."
            ),
            ask="Point #2 is x = (4, 2). With w = (0.6, 0.8), ⟦⟨w, x⟩¦w·x⟧ is…",
            then=(
                "0.6 × 4 + 0.8 × 2 = 4. Each point now shows its own number. The numbers grow in "
                "the direction of w: every blue point has 3 or more, and every orange point has "
                "−1 or less. So one number is enough to tell the classes apart."
            ),
            start=_OFF_CENTRE,
            solution=_OFF_CENTRE.with_params(numbers="product"),
            done=lambda now: np.isclose(now.X[1] @ now["your_w"], 4),
            guesses=(
                Guess("(2.4, 1.6)", "Those are the two products. Add them, to get one number."),
                Guess("4"),
                Guess("6", "That is 4 + 2. First multiply each coordinate by its part of w."),
            ),
            show=_WITH_W,
        ),
        Step(
            name="threshold",
            title="The score of a point",
            text=(
                "Every place on your line has ⟦⟨w, x⟩¦w·x⟧ = 2. The blue side has more, and the "
                "orange side has less. So ⟦subtract 2¦add −2⟧, and the sign alone tells you the "
                "side. The number that we ⟦subtract¦add⟧ is the "
                "[⟦threshold¦intercept⟧ b](threshold), and the result is the point’s "
                "[score](score):\n\n"
                "f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧\n\n"
                "Each point now shows its score. It is positive on the blue side, 0 on the line, "
                "and negative on the orange side. Changing b slides the line without turning it."
            ),
            ask="Press “Slide my line to its best place”, and watch the scores.",
            then=(
                "The best b puts the line halfway between the nearest blue point and the nearest "
                "orange one. Their scores then have the same size, and opposite signs. So b is "
                "easy to find, once you have chosen [w](weight-vector)."
            ),
            start=_OFF_CENTRE.with_params(numbers="score"),
            solution=_HALFWAY,
            done=_is_halfway,
            show=replace(_WITH_W, controls=("best",), numbers=("your_b", "best_b", "your_margin")),
        ),
        Step(
            name="scale",
            title="One line, many lengths of w",
            text=(
                "So far [w](weight-vector) has had the [length](norm) 1. We write this as "
                "‖w‖ = 1.\n\n"
                "What if we double both w and b? Then every [score](score) doubles. But a "
                "positive score stays positive, and 0 stays 0, so the line does not move. The "
                "same is true if we halve them. We are free to choose the length of w.\n\n"
                "The slider changes that length, and changes b in step with it. The SVM always "
                "chooses the length that gives the nearest points the scores +1 and −1."
            ),
            ask="Move the ‖w‖ slider until the nearest points have the scores +1 and −1.",
            then=(
                "The line and its band have not moved. Only the numbers have changed. Notice that "
                "the [margin](margin) is 2, and that you needed ‖w‖ = 1/2."
            ),
            start=_HALFWAY,
            solution=_HALFWAY.with_params(length=0.5),
            done=_has_scores_of_one,
            may_move=NOTHING,
            show=replace(_WITH_W, controls=(LENGTH.path,), numbers=("your_margin",)),
        ),
        Step(
            name="length",
            title="A wide band has a short w",
            text=(
                "From now on, the board chooses the length of [w](weight-vector) for you. With "
                "the line in its best place, the [score](score) is always +1 on the blue edge of "
                "the [band](band), and −1 on the orange edge.\n\n"
                "Think of the score as the height of a ramp, and of ‖w‖ as its slope. Walk one "
                "unit in the direction of w, and the score rises by ‖w‖. Here the slope is 1/2, "
                "so it takes 2 units to climb from 0 on the line to +1 on the edge."
            ),
            ask="If the line turns so that its band gets narrower, w gets…",
            then=(
                "The score must climb to 1 in a shorter distance, so the ramp is steeper. The "
                "slope times the [margin](margin) is always 1:\n\n"
                "margin = 1/‖w‖\n\n"
                "So to find the widest band, the SVM looks for the shortest w that gives every "
                "blue point at least +1, and every orange point at most −1."
            ),
            start=_SCALED,
            solution=with_line(_SCALED, np.array([0, 1]), 1.25),
            done=lambda now: (
                now["your_margin"] < now.before["your_margin"]
                and now["length"] > now.before["length"]
                and _has_scores_of_one(now)
            ),
            guesses=(
                Guess("shorter", "A short w is a gentle slope. Can it reach +1 in less distance?"),
                Guess("longer"),
                Guess(
                    "no longer or shorter", "With that slope, it still takes 2 units to reach +1."
                ),
            ),
            show=_WITH_LENGTH,
        ),
        Step(
            name="region",
            title="A map of every w",
            text=(
                "Call a vector w [admissible](admissible) if, with some b, it gives every blue "
                "point a [score](score) of at least +1, and every orange point at most −1.\n\n"
                "The second picture is a map of all vectors. Each place in it is one w = (w₁, "
                "w₂), and the admissible ones are shaded. The arrow is your own "
                "[w](weight-vector). The thin circle goes through its tip, so every vector inside "
                "the circle is shorter than yours."
            ),
            ask="Turn and slide your line until your margin is above 1.8. Watch the circle.",
            then=(
                "Your w moved along the edge of the shaded region, and the circle shrank. As long "
                "as the circle cuts into the region, there is a shorter admissible w, and so a "
                "wider [band](band)."
            ),
            start=_CENTRED,
            solution=with_handles(_START, first=(-2.5, 2.2), second=(2.5, -1.7)),
            done=_is_nearly_widest,
            show=replace(_WITH_LENGTH, controls=("best",), small="w-space"),
            deeper=True,
        ),
        Step(
            name="unique",
            title="Is there only one best line?",
            text=(
                "Could two different lines share the widest [band](band)? The map of every w "
                "answers this.\n\n"
                "Take one blue point and one orange point. An [admissible](admissible) w must put "
                "their scores at least 2 apart. On the map, that cuts away everything on one side "
                "of a straight line. The shaded region is what remains after all such cuts. So it "
                "has no dents: if it holds two places, it holds the segment between them. Such a "
                "shape is called convex."
            ),
            ask="A circle grows from (0, 0) until it first touches the shaded region. It touches…",
            then=(
                "If it touched at two places, their midpoint would be admissible, and shorter "
                "still. So there is exactly one shortest w, and one best line. The chapter calls "
                "that line the canonical [hyperplane](hyperplane)."
            ),
            start=_CENTRED,
            solution=_CENTRED.with_params(reveal=True),
            done=_touches_once,
            guesses=(
                Guess("at two places", "Their midpoint would be shaded too. How long is that w?"),
                Guess("at one place"),
                Guess("along an arc", "Join the ends of that arc. Where does the segment run?"),
            ),
            show=Show(large="w-space"),
            deeper=True,
        ),
    ),
    exercises=EXERCISES,
    free=("reveal",),
)
