"""The exercises of /why-margin."""

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import as_fraction, as_vector, listing, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.why_margin.view import LESSON
from svmviz.scene.numbers import apart, plain
from svmviz.svm.arithmetic import Floats, Indices
from svmviz.svm.solution import fit
from svmviz.theory.perceptron import Perceptron

_SHAKEN = opening(LESSON, shake=1.6, direction="worst")
# Each set has a whole mean and takes three updates. Such sets are too rare to draw at random.
_PAPER_POINTS = (
    ((3, 3), (1, 4), (-3, -1), (3, -2)),
    ((-3, -2), (-3, 1), (4, 2), (2, -5)),
    ((-3, 3), (5, 4), (3, -3), (-1, -4)),
    ((-4, 2), (-5, -2), (2, -4), (3, 4)),
    ((0, -4), (4, -2), (0, 3), (-4, -1)),
    ((-3, 2), (-1, -4), (4, -2), (4, 4)),
    ((1, 3), (2, -3), (-3, -3), (-4, -1)),
    ((0, 3), (-4, -1), (0, -4), (4, -2)),
)
_LABELS = np.array([1.0, 1.0, -1.0, -1.0])


def _sturdy_problem(seed: int) -> Variant:
    solution = moving(_SHAKEN, 6, (3.2, 0))
    before, after = (fit(*scene.data.arrays()).margin for scene in (_SHAKEN, solution))
    return Variant(
        "Each point may be measured wrongly by up to 1.6, in any direction. Move one point, so "
        "that the SVM’s line survives every such [shake](shake).",
        _SHAKEN,
        solution,
        working=(
            f"The margin is {plain(before)}, and it must pass 1.6. Only a point on the edge of "
            "the band can widen it, and #6 is alone on the blue edge. Move it back among the "
            f"other blue points, to (3.2, 0). The margin is then {plain(after)}."
        ),
    )


def _survives(attempt: Attempt) -> None:
    attempt.move_at_most(1)
    attempt.keep("view", "shake", "direction")
    margin, shake = attempt["margin"], attempt.setting("shake")
    need(
        margin > shake,
        f"The margin is {apart(margin, shake)}, so a shake of {plain(shake)} still reaches the "
        "SVM’s line.",
    )


def _updates_problem(seed: int) -> Variant:
    X = np.array(_PAPER_POINTS[seed], dtype=float)
    perceptron = Perceptron(X, _LABELS)
    (run,) = perceptron.runs(np.arange(len(X))[None])
    scene = with_points(opening(LESSON, view="updates", update=len(run.picks)), X[:2], X[2:])
    rule = perceptron.rule_after(run.picks)
    return Variant(
        "Run the [perceptron](perceptron) by hand until it stops, and give its w = (w₁, w₂) and "
        "d. Always take the wrong point with the lowest number. A score of 0 is wrong. "
        f"The [centre](centre) is c = {as_vector(perceptron.centre)}, and R² = "
        f"{as_fraction(perceptron.radius**2)}.\n\n{listing(scene)}",
        scene,
        {"w₁": as_fraction(rule.w[0]), "w₂": as_fraction(rule.w[1]), "d": as_fraction(rule.d)},
        working=_updates_working(X, run.picks),
    )


def _updates_working(X: Floats, picks: Indices) -> str:
    perceptron = Perceptron(X, _LABELS)
    paragraphs = []
    for made, pick in enumerate(picks):
        before, after = (perceptron.rule_after(picks[:k]) for k in (made, made + 1))
        colour, verb = ("blue", "Add") if _LABELS[pick] > 0 else ("orange", "Subtract")
        paragraphs.append(
            f"#{pick + 1} is {colour} and scores {as_fraction(before.scores(X)[pick])}. {verb} its "
            f"arrow x − c = {as_vector(X[pick] - perceptron.centre)}, and R². Now w = "
            f"{as_vector(after.w)} and d = {as_fraction(after.d)}."
        )
    scores = ", ".join(map(as_fraction, perceptron.rule_after(picks).scores(X)))
    paragraphs.append(f"The four scores are now {scores}. Each has the right sign, so it stops.")
    return "\n\n".join(paragraphs)


def _is_the_last_rule(attempt: Attempt) -> None:
    w1, w2 = attempt["perceptron_w"]
    need(
        attempt.gave("w₁", w1) and attempt.gave("w₂", w2),
        "That is not the last w. Add the arrow x − c of a wrong blue point, and subtract that of "
        "a wrong orange one. Check all four scores after each update.",
    )
    need(
        attempt.gave("d", attempt["d"]),
        f"w is right, but d is not {attempt.typed('d')}. Each update changes d by R²: up for a "
        "blue point, and down for an orange one.",
    )


EXERCISES = (
    Exercise(
        name="sturdy",
        title="Survive the shake",
        problem=_sturdy_problem,
        check=_survives,
        hint="The line is safe when no disc reaches it. Which point keeps the band narrow?",
        show=Show(layers=("boundary", "band", "discs"), numbers=("margin",)),
    ),
    Exercise(
        name="by-hand",
        title="Be the perceptron",
        problem=_updates_problem,
        check=_is_the_last_rule,
        hint=(
            "First write down the arrow x − c of each point. Start from w = (0, 0) and d = 0. The "
            "score is ⟦⟨w, x − c⟩¦w·(x − c)⟧ + d. For a wrong point, add y(x − c) to w and yR² to "
            "d. It takes three updates."
        ),
        variants=len(_PAPER_POINTS),
        show=Show(layers=("lines", "field"), numbers=("perceptron_w", "d")),
    ),
)
