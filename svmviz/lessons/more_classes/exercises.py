"""The exercises of /more-classes."""

import numpy as np

from svmviz.kit.attempt import Attempt, attempt_at, need
from svmviz.kit.scenes import opening, with_handles
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.more_classes.sets import COLOURS, ring
from svmviz.lessons.more_classes.view import LESSON
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data

# How many classes, and how many points in each.
_SIZES = ((4, 5), (5, 6), (4, 6), (5, 4), (4, 3), (5, 3))
_PINWHEEL = opening(LESSON, "tie", settle=True)
# A place where the methods differ, for each place where the new point starts.
_DISPUTES = {(3.5, 4.2): (-2.4, 2.7), (4.0, -3.5): (2.8, 0.6), (-4.3, -3.0): (-0.9, -2.9)}


def _counting(seed: int) -> Variant:
    classes, size = _SIZES[seed]
    pairs = classes * (classes - 1) // 2
    start = opening(LESSON, "five").but(data=Data.of(ring(classes, size), "lesson"))
    return Variant(
        f"There are {classes} classes, with {size} points in each. We use "
        "[one against one](one-against-one).\n\n"
        "How many SVMs are fitted? How many points does each of them see? What is the largest "
        "number of votes that one class can get?",
        start,
        {"SVMs": str(pairs), "points": str(2 * size), "votes": str(classes - 1)},
        working=(
            f"There is one SVM for each pair of classes: {classes} × {classes - 1} / 2 = {pairs}. "
            f"Each sees two classes, so it sees 2 × {size} = {2 * size} points. One class takes "
            f"part in {classes - 1} of the pairs, so it can get at most {classes - 1} votes."
        ),
    )


def _check_counts(attempt: Attempt) -> None:
    classes = len(attempt.scene.data.classes)
    need(
        attempt.whole("SVMs") == attempt["pair_fits"],
        "That is not the number of pairs. Blue with orange is the same pair as orange with blue.",
    )
    need(
        attempt.whole("points") == 2 * len(attempt.y) // classes,
        "Each SVM sees all the points of its two classes, and no others.",
    )
    need(
        attempt.whole("votes") == classes - 1,
        "A class can get a vote only from an SVM that has seen it. How many of those are there?",
    )


def _winners(attempt: Attempt) -> tuple[str, str]:
    """The new point's class by the votes, and by the scores."""
    return COLOURS[np.argmax(attempt["votes"])], COLOURS[np.argmax(attempt["scores"])]


def _dispute(seed: int) -> Variant:
    first_place, place = list(_DISPUTES.items())[seed]
    solution = with_handles(_PINWHEEL, new=place)
    solved = attempt_at(LESSON, solution, solution)
    by_votes, by_scores = _winners(solved)
    blue, orange, green = map(plain, solved["scores"])
    return Variant(
        "Leave the training points where they are. Drag the new point to a place where "
        f"{by_votes} gets two votes, but [one against the rest](one-against-the-rest) says "
        f"{by_scores}.\n\nThe votes and the scores are in the order blue, orange, green.",
        with_handles(_PINWHEEL, new=first_place),
        solution,
        working=(
            f"Look along the border between {by_votes} and {by_scores}, which differs between the "
            f"two small maps. At ({plain(place[0])}, {plain(place[1])}), {by_votes} wins both of "
            f"its pairs. But the scores are {blue} for blue, {orange} for orange and {green} for "
            f"green, so {by_scores} has the largest."
        ),
    )


def _check_dispute(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("lam")
    solution = with_handles(_PINWHEEL, new=_DISPUTES[attempt.start.handles["new"]])
    voted, scored = _winners(attempt_at(LESSON, solution, solution))
    by_votes, by_scores = _winners(attempt)
    need(max(attempt["votes"]) == 2, f"Here the vote is a tie, but {voted} must get two votes.")
    need(by_votes == voted, f"Here {by_votes} gets two votes, and not {voted}.")
    need(by_scores == scored, f"Here {by_scores} has the largest score, and not {scored}.")


EXERCISES = (
    Exercise(
        name="count",
        title="Count the contests",
        problem=_counting,
        check=_check_counts,
        hint="List the pairs that have blue in them. Then list those with orange but not blue.",
        variants=len(_SIZES),
        show=Show(layers=("regions", "lines", "ties"), numbers=("pair_fits",), small="votes"),
    ),
    Exercise(
        name="differ",
        title="Two methods, two answers",
        problem=_dispute,
        check=_check_dispute,
        hint=(
            "The large board shows one against one. Compare the two small maps, and find a border "
            "that has moved."
        ),
        variants=len(_DISPUTES),
        show=Show(layers=("regions", "lines"), numbers=("votes", "scores"), small="both"),
    ),
)
