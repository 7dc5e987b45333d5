"""The steps and exercises of /dual."""

import math

import numpy as np

from svmviz.kit.answers import ROUNDING, agree
from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, by_hand, listing, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.dual.proof import PROOF
from svmviz.lessons.dual.view import LESSON
from svmviz.scene.numbers import apart, plain
from svmviz.svm.replay import solver_steps

_START = opening(LESSON)
_X, _Y = _START.data.arrays()
_STEPS = solver_steps(_X, _Y)
_PLANK = with_points(_START, [(-3, 1.5), (3, 1.5), (1, 3.5)], [(0, -1.5), (-2, -3.5), (2, -4)])
_FIELDS = ("α₁", "α₂", "α₃", "α₄", "α₅", "α₆")


def _is_solved(now: Attempt) -> bool:
    return now.setting("view") == "solver" and math.isclose(now["F"], _STEPS[-1].F)


def _leans_right(now: Attempt) -> bool:
    first, second = now.svm.alpha[:2]
    return bool(second > 0 and second >= 2 * first)


def _shares_four_to_one(attempt: Attempt) -> None:
    need(set(attempt.moved) <= {3}, "Move only #4. Undo, or reset.")
    need(attempt.setting("view") == "solution", "Go back to the view “The solution”.")
    first, second = attempt.svm.alpha[:2]
    need(first > 0 and second > 0, "#1 and #2 must both push, and now one of them has α = 0.")
    ratio = first / second
    need(3.5 <= ratio <= 4.5, f"#1 pushes {apart(ratio, 3.5, 4.5)} times as hard as #2.")


def _has_many_alphas(attempt: Attempt) -> None:
    attempt.move_at_most(2)
    need(attempt.setting("view") == "solution", "Go back to the view “The solution”.")
    attempt.keep_apart()
    svm = attempt.svm
    need(
        not svm.alpha_is_unique,
        f"The {len(svm.on_margin)} points on the margin can share the load in only one way.",
    )


def _alpha_problem(seed: int) -> Variant:
    scene, svm = by_hand(LESSON, seed, carrying=3)
    return Variant(
        f"The canonical hyperplane has w = ({as_fraction(svm.w[0])}, {as_fraction(svm.w[1])}) and "
        f"b = ⟦{as_fraction(svm.b)}¦{as_fraction(-svm.b)}⟧, with f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧. "
        f"Find every α. {listing(scene)}",
        scene,
        dict(zip(_FIELDS, map(as_fraction, svm.alpha), strict=True)),
    )


def _are_the_alphas(attempt: Attempt) -> None:
    svm, y = attempt.svm, attempt.y
    if all(map(attempt.gave, _FIELDS, svm.alpha)):
        return
    alpha = np.array([float(attempt.number(name)) for name in _FIELDS])
    need(alpha.min() >= 0, "No α is negative: the sign comes from y.")
    for k in np.flatnonzero(alpha):
        need(
            k in svm.on_margin,
            f"You gave #{k + 1} a weight, but it has y·f = "
            f"{apart(y[k] * svm.training_decision[k], 1)}, so it is off the margin.",
        )
    plus, minus = alpha[y > 0].sum(), alpha[y < 0].sum()
    need(
        agree(plus, minus),
        f"Your positive points total {apart(plus, minus)} and your negative ones "
        f"{apart(minus, plus)}. The two must balance.",
    )
    w = ((alpha * y) @ attempt.X).round(12)
    rounding = ROUNDING * alpha @ abs(attempt.X) + 1e-12
    need(
        (abs(w - svm.w) <= rounding).all(),
        f"Your α give Σαyx = ({plain(w[0], 4)}, {plain(w[1], 4)}), which is not w.",
    )
    raise Wrong("Your α nearly solve the equations, but not all are right to three digits.")


GUIDE = Guide(
    steps=(
        Step(
            name="sum",
            title="w is a weighted sum",
            text=(
                "Each point x_i, with its label y_i = ±1, gets a weight α_i ≥ 0, its multiplier. "
                "Then w = Σ α_i y_i x_i. The side panel lays these terms tip to tail."
            ),
            ask="If we keep only the three ringed points, the band…",
            then=(
                "Only a point on the margin, the edge of the band, can have α > 0. The others add "
                "nothing to w, and can be removed. That is Prop 4.1.4."
            ),
            start=_START,
            solution=opening(LESSON, "keep"),
            done=lambda now: (now["w"], now.svm.b) == (now.before["w"], now.before.svm.b),
            guesses=(
                Guess("gets wider", "It could widen only if a point that holds it back went."),
                Guess("turns", "Look at the sum in the panel. Which of its terms would go?"),
                Guess("stays as it is"),
            ),
        ),
        Step(
            name="balance",
            title="Forces on a plank",
            text=(
                "Think of the band as a plank, and of each α as a force that pushes straight "
                "against it. Here two blue points share the load of one orange point, #4, at (0, "
                "−1.5)."
            ),
            ask=(
                "Drag #4 to the right, until #2 at (3, 1.5) pushes at least twice as hard as #1 "
                "at (−3, 1.5)."
            ),
            then=(
                "The nearer support takes more of the load, so that the plank does not turn. And "
                "the two classes always push with the same total, s, so it does not slide."
            ),
            start=_PLANK,
            solution=moving(_PLANK, 4, (1.5, -1.5)),
            done=_leans_right,
        ),
        Step(
            name="objective",
            title="The dual problem",
            text=(
                "Finding α is called the dual problem: among weights with the same total s on "
                "each class, minimise F = ‖w‖² − 2Σα. For a given s the best w is s·v*, which "
                "leaves the parabola F = s²‖v*‖² − 4s, which is lowest at s* = 2/‖v*‖²."
            ),
            ask="If the whole picture shrinks to half its size, the best s becomes…",
            then=(
                "At that lowest point, w = s*·v* is the w of the widest band, which is Prop "
                "4.1.3. A narrow band takes large forces."
            ),
            start=_START,
            solution=with_points(_START, _X[_Y > 0] / 2, _X[_Y < 0] / 2),
            done=lambda now: math.isclose(now["s"], 4 * now.before["s"]),
            guesses=(
                Guess("four times as large"),
                Guess("twice as large", "That is what w does. But w = s·v*, and v* changes too."),
                Guess("half as large", "‖v*‖ halves. Where does it stand in s*?"),
            ),
        ),
        Step(
            name="solver",
            title="The solver at work",
            text=(
                "A solver finds α in steps, starting from all α = 0. A point is clear of the "
                "band, on its own side, when y·f ≥ 1. After a first pair, the solver lets in the "
                "point that falls furthest short of that, and adjusts the weights."
            ),
            ask="Move the “step” slider one notch at a time, to its end.",
            then=(
                "F never rose on the way. Now every point has y·f ≥ 1, and those with α > 0 have "
                "exactly 1. That is how the solver knows that it has the minimum."
            ),
            start=_START.with_params(view="solver", step=0.0),
            solution=_START.with_params(view="solver", step=len(_STEPS) - 1.0),
            done=_is_solved,
        ),
        Step(
            name="mix",
            title="Many α, one w",
            text=(
                "Here the plank has two supports on each side, and they can share out the load in "
                "more than one way."
            ),
            ask="Drag the “mix” slider past halfway, and watch the forces and w.",
            then=(
                "The forces change, and the band does not. There is only one w, but there may be "
                "many α that give it."
            ),
            start=opening(LESSON, "many", blend=0.0),
            solution=opening(LESSON, "many", blend=0.7),
            done=lambda now: now.setting("blend") > 0.5 and not now.svm.alpha_is_unique,
        ),
    ),
    exercises=(
        Exercise(
            name="lever",
            title="Share the load",
            problem=lambda _: Variant(
                "Move only #4, the orange point at (0, −1.5), so that #1 at (−3, 1.5) pushes "
                "between 3.5 and 4.5 times as hard as #2 at (3, 1.5).",
                _PLANK,
                moving(_PLANK, 4, (-1.8, -1.5)),
            ),
            check=_shares_four_to_one,
            hint=(
                "It is a lever. Measured along the band from #4, force times distance is the same "
                "for both blue points."
            ),
        ),
        Exercise(
            name="many",
            title="Make α ambiguous",
            problem=lambda _: Variant(
                "Move at most two points, each to a spot of its own, so that α is not unique.",
                _PLANK,
                moving(_PLANK, 3, (1, 1.5)),
            ),
            check=_has_many_alphas,
            hint=(
                "Give the plank more supports than it needs. To put a point exactly on an edge of "
                "the band, select it and type its coordinates."
            ),
        ),
        Exercise(
            name="by-hand",
            title="Find α by hand",
            problem=_alpha_problem,
            check=_are_the_alphas,
            hint=(
                "Work out y·f at each point: where it is above 1, α = 0. For the rest, Σαyx = w "
                "gives two equations, and Σαy = 0 a third."
            ),
            variants=6,
        ),
    ),
    proof=PROOF,
)
