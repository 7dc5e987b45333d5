"""The steps and exercises of /box."""

import math

import numpy as np

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, listing, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.box.view import LESSON
from svmviz.scene.notation import BOX, REGULARISATION
from svmviz.scene.numbers import apart, count, plain

_START = opening(LESSON)
_PAIR = opening(LESSON, "interval", lam=1.0)
_TO_CANCEL = with_points(_START, [(-3, 0), (1, 2)], [(0, -1), (3, -2)])
# A positive point, a negative one and λ. The ceiling binds in some of them only.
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
    svm = attempt.svm
    need(
        not len(svm.errors),
        f"At {REGULARISATION.equals(attempt.lam)}, "
        f"{count(len(svm.errors), 'point is', 'points are')} on the wrong side.",
    )
    need(svm.slack.any(), f"At {REGULARISATION.equals(attempt.lam)} no point has slack.")


def _has_no_direction(attempt: Attempt) -> None:
    attempt.keep("lam")
    attempt.move_at_most(1)
    svm = attempt.svm
    need(math.isinf(svm.margin), f"w is still ({plain(svm.w[0])}, {plain(svm.w[1])}).")


def _pair_problem(seed: int) -> Variant:
    plus, minus, lam = _PAIRS[seed]
    scene, v = with_points(_START, [plus], [minus]).with_params(lam=lam), np.subtract(plus, minus)
    alpha = min(lam**2, 2 / (v @ v))
    return Variant(
        f"Solve the dual for two points, with {REGULARISATION.equals(lam)}. They have the same α. "
        f"Find it, and w. {listing(scene)}",
        scene,
        {"α": as_fraction(alpha), "w₁": as_fraction(alpha * v[0]), "w₂": as_fraction(alpha * v[1])},
    )


def _solves_the_pair(attempt: Attempt) -> None:
    svm, alpha = attempt.svm, float(attempt.number("α"))
    if not attempt.gave("α", svm.alpha[0]):
        need(alpha >= 0, "No α is negative.")
        given = f"α = {attempt.typed('α')}"
        need(alpha <= svm.C, f"{given} is above the ceiling {BOX} = {apart(svm.C, alpha)}.")
        way = "larger" if alpha < svm.alpha[0] else "smaller"
        raise Wrong(f"{given} is in the box, but a {way} one gives a greater F.")
    for k, name in enumerate(("w₁", "w₂")):
        need(
            attempt.gave(name, svm.w[k]),
            f"α is right, but Σαyx does not have {name} = {attempt.typed(name)}. "
            "Remember that the label of #2 is negative.",
        )


GUIDE = Guide(
    steps=(
        Step(
            name="slack",
            title="Slack",
            text=(
                "From now on a point may fall short of y·f ≥ 1. The amount by which it does is "
                "its slack, z = max(0, 1 − y·f). A segment joins such a point to its own edge of "
                "the band. Blue #7, at (−1, −0.2), has z = 1.61 and is on the wrong side."
            ),
            ask="Drag #7 to the blue side of the line, but keep it inside the band.",
            then=(
                "Now its z is between 0 and 1. Slack is not error: it takes z > 1 to be beyond "
                "the line."
            ),
            start=_START,
            solution=moving(_START, 7, (0, 0.6)),
            done=lambda now: any(0 < z < 1 for z in now.svm.slack[6:7]),
        ),
        Step(
            name="price",
            title="A price for slack",
            text=(
                f"The SVM now minimises the cost ½‖w‖² + {BOX}·Σz. The first term wants a wide "
                "band, and the second an empty one. This is called a soft margin."
            ),
            ask=(
                f"If slack gets cheaper, from {REGULARISATION.equals(0.5)} to "
                f"{REGULARISATION.equals(0.15)}, the band…"
            ),
            then=(
                "Cheap slack buys a wide band with more points in it. The slider trades the one "
                "wish against the other."
            ),
            start=_START,
            solution=_START.with_params(lam=0.15),
            done=lambda now: (
                now["margin"] > now.before["margin"]
                and np.count_nonzero(now.svm.slack) > np.count_nonzero(now.before.svm.slack)
            ),
            guesses=(
                Guess("narrows", "That saves slack, at the cost of a longer w. Is it worth it?"),
                Guess("widens"),
                Guess("stays as it is", "The band is a bargain between two terms. One changes."),
            ),
        ),
        Step(
            name="ceiling",
            title="A ceiling on every force",
            text=(
                f"In the dual, the price becomes a limit on each force: 0 ≤ α ≤ {BOX}, called the "
                "box. A point with slack pushes as hard as it may. Its bar reaches the ceiling, "
                "and it wears a diamond."
            ),
            ask="Raise ⟦λ¦C⟧ until no point has slack.",
            then=(
                "From the mark on the slider on, the ceiling has room for the forces of the hard "
                "margin, and we are back at the canonical hyperplane (Cor 4.1.6). That needs "
                "classes that a line separates."
            ),
            start=_START,
            solution=_START.with_params(lam=4.0),
            done=lambda now: now.lam > now.before.lam and not now.svm.slack.any(),
        ),
        Step(
            name="duality",
            title="Primal and dual",
            text=(
                "Minimising the cost is the primal problem. The dual now maximises F = Σα − "
                "½‖w‖², which is −½ times the last lesson’s F. Without the box, it has no best α "
                "once the hulls meet."
            ),
            ask=(
                "Here the greatest F equals the least cost. Once #7 moves from (−1, −0.2) to (−2, "
                "−2.5), inside the orange hull, it is…"
            ),
            then=(
                "Every cost is at least every F, and the best of each are equal, whether or not "
                "the hulls meet. That is Thm 4.1.5. The box always gives an answer."
            ),
            start=_START,
            solution=moving(_START, 7, (-2, -2.5)),
            done=lambda now: math.isclose(now["primal"], now["dual"]) and now["dual"] > 0,
            guesses=(
                Guess("infinite", "F is at most Σα. How large can that be, inside the box?"),
                Guess("zero", "Try a tiny α on one point of each class: Σα outweighs ½‖w‖²."),
                Guess("still equal to it"),
            ),
        ),
        Step(
            name="interval",
            title="When nothing pins b",
            text=(
                "A point whose α is strictly between 0 and the ceiling lies exactly on the "
                "margin, and that fixes b. Both of these points do."
            ),
            ask="Lower ⟦λ¦C⟧ until a purple strip appears.",
            then=(
                "Both α are now at the ceiling, and both points inside the band. Sliding the line "
                "gives one as much slack as it takes from the other, so a whole interval of b "
                "costs the same. The board draws the middle one."
            ),
            start=_PAIR,
            solution=_PAIR.with_params(lam=0.3),
            done=lambda now: now.svm.b_interval[0] < now.svm.b_interval[1],
        ),
    ),
    exercises=(
        Exercise(
            name="no-error",
            title="Slack, but no error",
            problem=lambda _: Variant(
                "Leave the points alone. Find a ⟦λ¦C⟧ at which some point has slack, yet none is "
                "misclassified.",
                _START,
                _START.with_params(lam=3.0),
            ),
            check=_has_slack_without_error,
            hint=(
                "Follow #7, the blue point nearest the orange ones, as slack gets dearer. What "
                "does the mark on the slider tell you?"
            ),
        ),
        Exercise(
            name="cancel",
            title="Make w vanish",
            problem=lambda _: Variant(
                "Move one point so that w = 0, and leave ⟦λ¦C⟧ as it is. To be exact, select the "
                "point and type its coordinates.",
                _TO_CANCEL,
                moving(_TO_CANCEL, 4, (-2, 3)),
            ),
            check=_has_no_direction,
            hint=(
                "With w = 0, F is just Σα, so all four α go to the ceiling. What does Σαyx = 0 "
                "then say about the two classes?"
            ),
        ),
        Exercise(
            name="by-hand",
            title="Two points by hand",
            problem=_pair_problem,
            check=_solves_the_pair,
            hint=(
                "With v = x₁ − x₂, w = αv and F = 2α − ½α²‖v‖². Find the top of this parabola, "
                "and see whether the box lets α reach it."
            ),
            variants=len(_PAIRS),
        ),
    ),
)
