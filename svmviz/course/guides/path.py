import math

import numpy as np

from svmviz.course.attempt import Attempt, Wrong, need
from svmviz.course.scenes import as_fraction, listing, moving, opening, with_points
from svmviz.course.tasks import Exercise, Guess, Guide, Problem, Step
from svmviz.scene.notation import knob_at
from svmviz.scene.typeset import count, plain
from svmviz.svm.arithmetic import Floats

_START = opening("path")
_SHRINK = opening("path", view="shrink")
_RESCALE = opening("path", view="rescale")
_X, _Y = _START.data.arrays()
_TO_STICK = with_points(_SHRINK, [(-3, -3), (3, -3), (3, 3), (-3, 3)], [(4, 1), (4.5, -1)])


def _is_down_to_the_means(now: Attempt) -> bool:
    means = (now.X[now.y == sign].mean(axis=0) for sign in (1, -1))
    return math.isclose(now["gap"], math.dist(*means))


def _has_more_errors(attempt: Attempt) -> None:
    attempt.keep_points()
    need(attempt.setting("view") != "shrink", "Go back to the view “Against ⟦λ¦C⟧”.")
    need(attempt.lam > attempt.before.lam, f"Go above {knob_at(attempt.before.lam)}.")
    now, then = len(attempt.svm.errors), len(attempt.before.svm.errors)
    need(now > then, f"That gives {count(now, 'error')}, against {then} at the start.")


def _never_parts(attempt: Attempt) -> None:
    attempt.keep("view")
    need(set(attempt.moved) <= {4, 5}, "Move only the orange points. Undo, or reset.")
    if (parting := attempt.get("parting_mu")) is not None:
        need(parting <= 1, "Even the full hulls are apart.")
        raise Wrong(f"The reduced hulls still part, below μ = {plain(parting)}.")
    need(attempt["gap"] == 0, "The reduced hulls are apart at this μ.")


def _rightmost(points: Floats, mu: float) -> Floats:
    """Weigh the points μ, μ, …, from the right, until the weights add up to 1."""
    weights = np.clip(1 - mu * np.arange(len(points)), 0, mu)
    return np.asarray(weights @ points[np.argsort(-points[:, 0])]).round(12)


def _corner_problem(seed: int) -> Problem:
    rng, mu = np.random.default_rng(seed), (0.4, 0.3, 0.6)[seed % 3]
    # No two share a first coordinate, so that one corner is the furthest right.
    plus = np.column_stack([rng.permutation(9)[:4] - 4, rng.permutation(5)[:4]])
    scene = with_points(_SHRINK, plus, [(-3, -2), (0, -1), (3, -3), (-1, -4)]).with_params(mu=mu)
    corner = _rightmost(plus, mu)
    return Problem(
        f"With μ = {mu}, find the point (x₁, x₂) of the positive class’s reduced hull that lies "
        f"furthest to the right. {listing(scene)}",
        scene,
        {"x₁": as_fraction(corner[0]), "x₂": as_fraction(corner[1])},
    )


def _is_the_corner(attempt: Attempt) -> None:
    mu = attempt.setting("mu")
    corner = _rightmost(attempt.X[attempt.y > 0], mu)
    first, second = attempt.typed("x₁"), attempt.typed("x₂")
    need(
        attempt.gave("x₁", corner[0]),
        f"With no weight above {mu}, no weighted mean reaches x₁ = {first}."
        if attempt.number("x₁") > corner[0]
        else f"The reduced hull reaches further right than x₁ = {first}.",
    )
    need(
        attempt.gave("x₂", corner[1]),
        f"x₁ is right, but the weights that give it do not give x₂ = {second}.",
    )


GUIDE = Guide(
    steps=(
        Step(
            "charts",
            "Every ⟦λ¦C⟧ at once",
            "The charts follow the solution as ⟦λ¦C⟧ changes: this is its path. The first has a "
            "thread for each point, which shows α as a share of the ceiling C⟦ = λ²¦⟧. The purple "
            "cursor marks the solution on the board.",
            "Drag the cursor to the left, until all 16 points have α > 0.",
            "A low ceiling spreads the load over many points, and the band is wide. As ⟦λ¦C⟧ "
            "rises the margin never grows, though the counts can go either way.",
            _START,
            _START.with_params(lam=0.05),
            lambda now: len(now.svm.support) >= 16,
        ),
        Step(
            "shrink",
            "Shrinking the hulls",
            "A hull holds all the weighted means of a class’s points, with weights that add up "
            "to 1. Allow no weight above μ, and what remains is the reduced hull. At μ = 1 it is "
            "the whole hull, and these two overlap.",
            "Lower the μ slider until the reduced hulls part.",
            "Each mean must now mix several points, so a stray one cannot reach as far. "
            "Once the hulls are apart there is a shortest arrow between them again: the bridge.",
            _SHRINK,
            _SHRINK.with_params(mu=0.4),
            lambda now: now["gap"] > 0,
        ),
        Step(
            "mean",
            "As small as they go",
            "Each class here has 8 points. Their weights must add up to 1, so μ cannot go below "
            "1/8.",
            "At μ = 1/8, each reduced hull is…",
            "Every weight must be exactly 1/8, which leaves only the mean. The bridge now joins "
            "the two means, and every point has the same say in it.",
            _SHRINK.with_params(mu=0.4),
            _SHRINK.with_params(mu=0.125),
            _is_down_to_the_means,
            (
                Guess("empty", "Can eight weights of at most 1/8 add up to 1?"),
                Guess("a small polygon", "That takes a choice of weights. How many are left?"),
                Guess("a single point"),
            ),
        ),
        Step(
            "box",
            "The box shrinks the hulls",
            "Divide each α by its class’s total s. That gives weights that add up to 1, with none "
            "above μ = C/s. So the box picks a pair of reduced hulls, and their bridge is w/s.",
            f"If the ceiling rises, from {knob_at(0.3)} to {knob_at(1)}, the reduced hulls…",
            "A higher ceiling lets a few points carry more of the load, so the hulls grow and "
            "the bridge shortens. The soft margin takes its direction from the bridge, as the "
            "hard margin did from v*.",
            _START,
            _START.with_params(lam=1.0),
            lambda now: now["mu"] > now.before["mu"],
            (
                Guess("grow"),
                Guess("shrink", "Recall the threads. Do more points share the load, or fewer?"),
                Guess("stay as they are", "That needs Σα/C to stay the same. See the threads."),
            ),
        ),
        Step(
            "scale",
            "⟦λ¦C⟧ is a scale",
            f"The board has {knob_at(0.3)}. The panel multiplies the points by ⟦λ¦√C⟧ and solves "
            f"them with {knob_at(1)}. It gets the same picture, in other units.",
            "Every coordinate on the board is halved. What gives the same line and band, at half "
            "the size?",
            "Only the products ⟦λx¦√C·x⟧ matter, so the panel has the same points as before. A "
            "value of ⟦λ¦C⟧ means nothing until you know the units of the data.",
            _RESCALE,
            with_points(_RESCALE, _X[_Y > 0] / 2, _X[_Y < 0] / 2).with_params(lam=0.6),
            lambda now: np.allclose(now.svm.training_decision, now.before.svm.training_decision),
            (
                Guess(knob_at(0.15), "Then the panel’s points would shrink twice over."),
                Guess(knob_at(0.6)),
                Guess(knob_at(0.3), "w must double, so ½‖w‖² grows. The slack’s term would not."),
            ),
        ),
    ),
    exercises=(
        Exercise(
            "untidy",
            "Dearer slack, more errors",
            lambda _: Problem(
                "Leave the points alone. Raise ⟦λ¦C⟧ to a value that gives more errors than there "
                "are now.",
                _START,
                _START.with_params(lam=0.5),
            ),
            _has_more_errors,
            "The cost adds up slack, and does not count errors. Look for a rise in the last chart.",
        ),
        Exercise(
            "never",
            "Hulls that never part",
            lambda _: Problem(
                "Move only the two orange points, so that the reduced hulls meet at every μ.",
                _TO_STICK,
                moving(_TO_STICK, 5, (-4, 1)),
            ),
            _never_parts,
            "Take μ to its least value. What is left of the orange hull, and where must that lie?",
        ),
        Exercise(
            "by-hand",
            "A reduced hull by hand",
            _corner_problem,
            _is_the_corner,
            "Give the point furthest right as much weight as μ allows, then the next, until the "
            "weights add up to 1.",
            variants=6,
        ),
    ),
)
