"""The exercises of /more-classes."""

from collections.abc import Sequence

import numpy as np

from svmviz.data.points import many_classes
from svmviz.kit import LAMBDA, NO_POINT, Attempt, Data, Dice, Exercise, Point, PointSet, Scene, Show
from svmviz.kit import Variant, as_point, class_positions, fit, need, opening, plain, with_handles
from svmviz.lessons.more_classes import TEXT
from svmviz.lessons.more_classes.sets import COLOURS, ring
from svmviz.lessons.more_classes.view import LESSON
from svmviz.theory.multiclass import Rule, fit_rules

# How many classes, and how many points in each.
_SIZES = ((4, 5), (5, 6), (4, 6), (5, 4), (4, 3), (5, 3))
_FIVE = opening(LESSON, "five")
_PINWHEEL = opening(LESSON, "tie", settle=True)
# Where the new point starts, and a place where the methods differ.
_DISPUTES = (((3.5, 4.2), (-2.4, 2.7)), ((4.0, -3.5), (2.8, 0.6)), ((-4.3, -3.0), (-0.9, -2.9)))


def _counting(points: PointSet, pair: Sequence[int] = (0, 1)) -> Variant:
    """If the classes differ in size, it asks about the SVM for the two classes in `pair`."""
    sizes = np.bincount(class_positions(points.y)).tolist()
    classes = len(sizes)
    pairs = classes * (classes - 1) // 2
    first, second = pair
    seen = sizes[first] + sizes[second]
    if len(set(sizes)) == 1:
        contents = f"{sizes[0]} points in each"
        asked = "each of them"
        reason = TEXT.say("count/same-sizes", size=sizes[0], seen=seen)
    else:
        *others, last = (f"{size} {colour}" for size, colour in zip(sizes, COLOURS, strict=False))
        contents = f"{', '.join(others)} and {last} points"
        asked = f"the one for {COLOURS[first]} and {COLOURS[second]}"
        reason = TEXT.say(
            "count/different-sizes",
            asked=asked,
            first=sizes[first],
            second=sizes[second],
            seen=seen,
        )
    return Variant(
        TEXT.say("count", classes=classes, contents=contents, asked=asked),
        _FIVE.but(data=Data.of(points, "lesson")),
        {"SVMs": str(pairs), "points": str(seen), "votes": str(classes - 1)},
        working=TEXT.say(
            "count/working", classes=classes, others=classes - 1, pairs=pairs, reason=reason
        ),
        given={"pair": list(pair)},
    )


def _own_counting(dice: Dice) -> Variant:
    """The board holds at most five classes, so the variety comes from their sizes."""
    classes = dice.pick((4, 5))
    sizes = dice.shuffled(range(3, 17))[:classes]
    centres = ring(classes, size=1).X
    groups = [
        (centre + 0.35 * np.array(dice.grid_points(size, reach=2))).round(2) + 0.0
        for centre, size in zip(centres, sizes, strict=True)
    ]
    pair = sorted(dice.shuffled(range(classes))[:2])
    return _counting(many_classes(dict(zip(COLOURS, groups, strict=False))), pair)


def _check_counts(attempt: Attempt) -> None:
    classes = len(attempt.scene.data.classes)
    sizes = np.bincount(class_positions(attempt.y))
    need(attempt.whole("SVMs") == attempt["pair_fits"], TEXT.say("count/wrong-pairs"))
    need(
        attempt.whole("points") == sum(sizes[one] for one in attempt.given["pair"]),
        TEXT.say("count/wrong-points"),
    )
    need(attempt.whole("votes") == classes - 1, TEXT.say("count/wrong-votes"))


def _winners(attempt: Attempt) -> tuple[str, str]:
    """The new point's class by the votes, and by the scores."""
    return COLOURS[np.argmax(attempt["votes"])], COLOURS[np.argmax(attempt["scores"])]


def _own_dispute(dice: Dice) -> Variant:
    """The pinwheel is turned and shifted, and its three arms are dealt new colours."""
    motion = dice.motion(0.5, 0.5)
    X, y = _PINWHEEL.data.arrays()
    moved = np.array(motion.of_points(X.tolist()))
    arms = dice.shuffled([moved[class_positions(y) == one] for one in range(3)])
    points = many_classes(dict(zip(COLOURS, arms, strict=False)))
    first_place, place = motion.of_points(dice.pick(_DISPUTES))
    return _dispute(_PINWHEEL.but(data=Data.of(points, "lesson")), first_place, place)


def _dispute(scene: Scene, first_place: Point, place: Point) -> Variant:
    """The new point starts at `first_place`, and must get the two classes that `place` gets."""
    X, y = scene.data.arrays()
    lam = LAMBDA.read(scene)
    rules = fit_rules(
        X, class_positions(y), lambda points, signs, _: Rule.of(fit(points, signs, lam=lam))
    )
    new_point = np.array([place])
    by_votes = COLOURS[rules.by_votes(new_point)[0]]
    by_scores = COLOURS[rules.by_scores(new_point)[0]]
    blue, orange, green = map(plain, rules.scores(new_point)[0])
    winners = {"by_votes": by_votes, "by_scores": by_scores}
    return Variant(
        TEXT.say("differ", **winners),
        with_handles(scene, new=first_place),
        with_handles(scene, new=place),
        working=TEXT.say(
            "differ/working",
            place=as_point(place),
            blue=blue,
            orange=orange,
            green=green,
            **winners,
        ),
        given=winners,
    )


def _check_dispute(attempt: Attempt) -> None:
    attempt.keep("lam")
    voted, scored = attempt.given["by_votes"], attempt.given["by_scores"]
    by_votes, by_scores = _winners(attempt)
    need(max(attempt["votes"]) == 2, TEXT.say("differ/tie", wanted=voted))
    need(by_votes == voted, TEXT.say("differ/wrong-votes", winner=by_votes, wanted=voted))
    need(by_scores == scored, TEXT.say("differ/wrong-score", winner=by_scores, wanted=scored))


EXERCISES = (
    Exercise(
        TEXT["count"],
        problem=lambda number: _counting(ring(*_SIZES[number])),
        own_problem=_own_counting,
        check=_check_counts,
        variants=len(_SIZES),
        show=Show(layers=("regions", "lines", "ties"), numbers=("pair_fits",), small="votes"),
    ),
    Exercise(
        TEXT["differ"],
        problem=lambda number: _dispute(_PINWHEEL, *_DISPUTES[number]),
        own_problem=_own_dispute,
        check=_check_dispute,
        movable=NO_POINT,
        variants=len(_DISPUTES),
        show=Show(layers=("regions", "lines"), numbers=("votes", "scores"), small="both"),
    ),
)
