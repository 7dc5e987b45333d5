"""The exercises of /imbalance."""

import numpy as np

from svmviz.kit.attempt import Attempt, attempt_at, need
from svmviz.kit.scenes import as_fraction, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.imbalance.view import LESSON, THRESHOLD
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.split import split_of
from svmviz.theory.roc import Confusion, confusion

_BALANCED = opening(LESSON, weight=9.0).but(hidden=())
_THRESHOLDS = (0.6, -0.5, 1.3, -1.2, 1.6)
_PER_MISS = 5  # a miss is as bad as this many false alarms
_MOST_HARM = 95
# Blue and orange points on a row, from left to right.
_ROWS = ("OOBOOBOB", "OOOBOOBB", "OBOOOBOB", "OOBOBOOB", "OOOBOBOB")


def _test_counts(attempt: Attempt) -> Confusion:
    split = split_of(attempt.scene.data, attempt.scene.seed)
    return confusion(attempt.svm.decision(split.X_test), split.y_test, attempt.setting("threshold"))


def _counts_at(scene: Scene) -> Confusion:
    return _test_counts(attempt_at(LESSON, scene, scene))


def _rates_problem(seed: int) -> Variant:
    scene = _BALANCED.with_params(threshold=_THRESHOLDS[seed])
    counts = _counts_at(scene)
    found, false_alarms = counts.found, counts.false_alarms
    answers = {
        "accuracy": f"{found + counts.cleared}/{counts.total}",
        "recall": f"{found}/{counts.positives}",
        "precision": f"{found}/{found + false_alarms}",
    }
    return Variant(
        f"A rule is tested on {counts.positives} ill patients and {counts.negatives} healthy ones. "
        f"It finds {found} of the ill patients, and gives {false_alarms} false alarms.\n\n"
        "Work out its accuracy, [recall](recall) and [precision](precision). Type each "
        "as a fraction, or as a percentage with its % sign.",
        scene,
        answers,
        working=(
            f"The rule clears {counts.negatives} − {false_alarms} = {counts.cleared} healthy "
            f"patients. So it is right {found} + {counts.cleared} times, and the accuracy is "
            f"{answers['accuracy']}.\n\n"
            f"The recall is the found among the ill: {answers['recall']}. The precision is the "
            f"found among the {found} + {false_alarms} who are called ill: {answers['precision']}."
        ),
    )


def _gives_the_rates(attempt: Attempt) -> None:
    meanings = {
        "accuracy": "Add the found and the cleared, and divide by all the patients.",
        "recall": "Divide the found by all who are ill.",
        "precision": "Divide the found by all who are called ill, rightly or wrongly.",
    }
    for name, meaning in meanings.items():
        need(attempt.number(name) <= 1, f"The {name} is at most 1, or 100%. Is a % sign missing?")
        need(
            attempt.gave(name, attempt[name]),
            f"The {name} is not {attempt.typed(name)}. {meaning}",
        )


def _harm(counts: Confusion) -> int:
    return _PER_MISS * counts.missed + counts.false_alarms


def _harm_as_a_sum(counts: Confusion) -> str:
    return f"{_PER_MISS} × {counts.missed} + {counts.false_alarms} = {_harm(counts)}"


def _harm_problem(_: int) -> Variant:
    solution = _BALANCED.with_params(threshold=0.7)
    return Variant(
        f"The clinic says that one miss is as bad as {_PER_MISS} [false alarms](false-alarm):\n\n"
        f"harm = {_PER_MISS} × missed + false alarms\n\n"
        f"Find a [threshold](decision-threshold) at which the harm is {_MOST_HARM} or less.",
        _BALANCED,
        solution,
        working=(
            f"At t = 0 the harm is {_harm_as_a_sum(_counts_at(_BALANCED))}. Raising t helps as "
            f"long as each new miss saves more than {_PER_MISS} false alarms. At "
            f"t = {plain(THRESHOLD.read(solution))} the harm is "
            f"{_harm_as_a_sum(_counts_at(solution))}."
        ),
    )


def _does_little_harm(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("weight", "lam", "test", "seed")
    need(attempt.scene.data.recipe == attempt.start.data.recipe, "Keep this example. Reset.")
    counts = _test_counts(attempt)
    need(
        _harm(counts) <= _MOST_HARM,
        f"The harm is {_harm_as_a_sum(counts)}. It must be {_MOST_HARM} or less.",
    )


def _area_problem(seed: int) -> Variant:
    is_blue = np.array(list(_ROWS[seed])) == "B"
    row = np.column_stack([np.arange(len(is_blue)) - 3.5, np.zeros(len(is_blue))])
    scene = with_points(_BALANCED, row[is_blue], row[~is_blue]).with_params(weight=2.0, test=False)
    wins = np.cumsum(~is_blue)[is_blue].tolist()  # the orange points to the left of each blue one
    blue, orange = int(is_blue.sum()), int((~is_blue).sum())
    area = as_fraction(sum(wins) / (blue * orange))
    colours = ", ".join("blue" if one else "orange" for one in is_blue)
    return Variant(
        "Pair each blue point with each orange point. The [area under the ROC curve](auc) equals "
        "the share of these pairs in which the blue point has the higher score.\n\n"
        f"From the lowest score to the highest, these training points are {colours}. Find the "
        "area.",
        scene,
        {"area": area},
        working=(
            f"There are {blue} × {orange} = {blue * orange} pairs. For each blue point, count the "
            f"orange points with a lower score: {' + '.join(map(str, wins))} = {sum(wins)}. So the "
            f"area is {area}."
        ),
    )


def _gives_the_area(attempt: Attempt) -> None:
    area = attempt["auc"]
    need(
        not attempt.gave("area", 1 - area),
        "That is the share of the pairs in which the orange point has the higher score.",
    )
    need(
        attempt.gave("area", area),
        f"The area is not {attempt.typed('area')}. Count the pairs in which blue is higher, and "
        "divide by the number of all pairs.",
    )


EXERCISES = (
    Exercise(
        name="rates",
        title="Three shares by hand",
        problem=_rates_problem,
        check=_gives_the_rates,
        hint="First fill in the four cells of the confusion matrix. How many patients are cleared?",
        variants=len(_THRESHOLDS),
        show=Show(
            layers=("boundary", "field", "test"),
            numbers=("accuracy", "recall", "precision"),
            small="confusion",
        ),
    ),
    Exercise(
        name="harm",
        title="The least harm",
        problem=_harm_problem,
        check=_does_little_harm,
        hint="Move t a little each way. Which way removes many false alarms for few new misses?",
        show=Show(
            layers=("boundary", "field", "test"), controls=(THRESHOLD.path,), small="confusion"
        ),
    ),
    Exercise(
        name="area",
        title="The area by hand",
        problem=_area_problem,
        check=_gives_the_area,
        hint="Take the blue points one at a time. How many orange points lie to the left of each?",
        variants=len(_ROWS),
        show=Show(numbers=("auc",), large="roc", small="board"),
        deeper=True,
    ),
)
