"""The exercises of /box."""

import math

import numpy as np

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, as_vector, listing, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.box.view import LESSON, SLIDER
from svmviz.scene.notation import BOX, REGULARISATION
from svmviz.scene.numbers import apart, count, plain
from svmviz.svm.arithmetic import Floats

_START = opening(LESSON)
_TO_CANCEL = with_points(_START, [(-3, 0), (1, 2)], [(0, -1), (3, -2)])
# A blue point, an orange one and λ. In only some of them does α reach the limit.
_PAIRS = (
    ((2, 1), (-1, 0), 0.2),
    ((1, 2), (0, 0), 0.5),
    ((3, 1), (-1, -1), 0.5),
    ((-1, 2), (1, -1), 0.3),
    ((1, -2), (-2, -1), 1.0),
    ((2, 3), (-2, 1), 0.1),
)


def _has_slack_without_error(attempt: Attempt) -> None:
    attempt.keep_points()
    errors = len(attempt.svm.errors)
    setting = REGULARISATION.equals(attempt.lam)
    need(errors == 0, f"At {setting}, {count(errors, 'point is', 'points are')} misclassified.")
    need(attempt.svm.slack.any(), f"At {setting}, no point has slack.")


def _has_no_direction(attempt: Attempt) -> None:
    attempt.keep("lam")
    attempt.move_at_most(1)
    svm = attempt.svm
    need(
        math.isinf(svm.margin),
        f"Now w = ({plain(svm.w[0])}, {plain(svm.w[1])}). Both numbers must be exactly 0.",
    )


def _pair_problem(seed: int) -> Variant:
    plus, minus, lam = _PAIRS[seed]
    scene = with_points(_START, [plus], [minus]).with_params(lam=lam)
    v = np.subtract(plus, minus)
    alpha = min(lam**2, 2 / (v @ v))
    return Variant(
        f"Solve the [dual problem](dual) for two points, with {REGULARISATION.equals(lam)}. Both "
        f"points have the same α. Find that α, and then w = (w₁, w₂).\n\n{listing(scene)}",
        scene,
        {"α": as_fraction(alpha), "w₁": as_fraction(alpha * v[0]), "w₂": as_fraction(alpha * v[1])},
        working=_pair_working(v, limit=lam**2, alpha=alpha),
    )


def _pair_working(v: Floats, *, limit: float, alpha: float) -> str:
    length_squared = float(v @ v)
    outcome = "That is below the limit" if alpha < limit else "But α must stop at the limit"
    return (
        f"The arrow from #2 to #1 is v = {as_vector(v)}, and ‖v‖² = {plain(length_squared)}. "
        f"Since w = αv, the dual value is F = 2α − {plain(length_squared / 2)}α².\n\n"
        f"This parabola is highest at α = {as_fraction(2 / length_squared)}. {outcome} {BOX} = "
        f"{as_fraction(limit)}, so α = {as_fraction(alpha)}.\n\n"
        f"Then w = αv = {as_vector(alpha * v)}."
    )


def _solves_the_pair(attempt: Attempt) -> None:
    svm = attempt.svm
    if not attempt.gave("α", svm.alpha[0]):
        alpha = float(attempt.number("α"))
        given = f"α = {attempt.typed('α')}"
        need(alpha >= 0, "A multiplier α is never negative.")
        need(alpha <= svm.C, f"{given} exceeds the limit {BOX} = {apart(svm.C, alpha)}.")
        better = "larger" if alpha < svm.alpha[0] else "smaller"
        raise Wrong(f"{given} is allowed, but a {better} α makes F greater.")
    for name, value in zip(("w₁", "w₂"), svm.w, strict=True):
        need(
            attempt.gave(name, value),
            f"α is right, but w = Σ α·y·x does not give {name} = {attempt.typed(name)}. Remember "
            "that the label y of #2 is negative.",
        )


EXERCISES = (
    Exercise(
        name="no-error",
        title="Slack, but no error",
        problem=lambda _: Variant(
            "Leave the points where they are. Find a value of ⟦λ¦C⟧ at which some point has "
            "[slack](slack), but no point is [misclassified](misclassified).",
            _START,
            _START.with_params(lam=3.0),
            working=(
                f"At {REGULARISATION.equals(0.5)}, point #7 has a slack above 1, so it is "
                "misclassified. From the mark on the slider on, it has no slack at all. So try a "
                f"value a little below the mark. At {REGULARISATION.equals(3)} its slack is 0.669. "
                "It is inside the band, but on its own side of the boundary."
            ),
        ),
        check=_has_slack_without_error,
        hint=(
            "Raise ⟦λ¦C⟧ slowly, and watch the slack of the outlier. It must be above 0 and below "
            "1. What is it at the mark on the slider?"
        ),
        show=Show(
            layers=("boundary", "band", "slack", "errors"),
            unlabelled=("boundary", "band"),
            controls=(SLIDER.path,),
            numbers=("total_slack",),
        ),
    ),
    Exercise(
        name="cancel",
        title="Make w zero",
        problem=lambda _: Variant(
            "Sometimes no line is of any use, and the least [cost](cost) has [w](weight-vector) = "
            "0. Then there is no boundary.\n\n"
            "Move one point so that w = 0. To place it exactly, select it and type its "
            f"coordinates.\n\n{listing(_TO_CANCEL)}",
            _TO_CANCEL,
            moving(_TO_CANCEL, 4, (-2, 3)),
            working=(
                "When all four α are at the limit, they are equal. Then w = Σ α·y·x is 0 if the "
                "blue points and the orange points have the same sum.\n\n"
                "The blue sum is (−3, 0) + (1, 2) = (−2, 2). Point #3 is at (0, −1), so #4 must go "
                "to (−2, 3). Now both classes have their mean at (−1, 1)."
            ),
        ),
        check=_has_no_direction,
        hint=(
            "Remember that w = Σ α·y·x. When w = 0 here, all four α are at the limit. What must "
            "then be true of the sum of the blue points and the sum of the orange points?"
        ),
        show=Show(
            layers=("boundary", "band", "box"),
            unlabelled=("boundary", "band"),
            numbers=("w",),
            tools=("snap", "type"),
        ),
    ),
    Exercise(
        name="by-hand",
        title="Two points by hand",
        problem=_pair_problem,
        check=_solves_the_pair,
        hint=(
            "Let v be the arrow from #2 to #1. Then w = αv, and F = 2α − ½α²‖v‖². Find the top of "
            "this parabola. Does the limit let α reach it?"
        ),
        variants=len(_PAIRS),
        show=Show(
            layers=("boundary", "band", "slack", "support", "box"),
            unlabelled=("band",),
            numbers=("w", "dual"),
            small="alpha",
        ),
        deeper=True,
    ),
)
