"""The steps and exercises of /path."""

import math

import numpy as np

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, listing, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.path.view import LESSON
from svmviz.scene.notation import REGULARISATION
from svmviz.scene.numbers import count, plain
from svmviz.svm.arithmetic import Floats

_START = opening(LESSON)
_SHRINK = opening(LESSON, view="shrink")
_RESCALE = opening(LESSON, view="rescale")
_X, _Y = _START.data.arrays()
_TO_STICK = with_points(_SHRINK, [(-3, -3), (3, -3), (3, 3), (-3, 3)], [(4, 1), (4.5, -1)])


def _is_down_to_the_means(now: Attempt) -> bool:
    means = (now.X[now.y == sign].mean(axis=0) for sign in (1, -1))
    return math.isclose(now["gap"], math.dist(*means))


def _has_more_errors(attempt: Attempt) -> None:
    attempt.keep_points()
    need(attempt.setting("view") != "shrink", "Go back to the view “Against ⟦λ¦C⟧”.")
    need(attempt.lam > attempt.before.lam, f"Go above {REGULARISATION.equals(attempt.before.lam)}.")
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


def _corner_problem(seed: int) -> Variant:
    rng, mu = np.random.default_rng(seed), (0.4, 0.3, 0.6)[seed % 3]
    # No two share a first coordinate, so that one corner is the furthest right.
    plus = np.column_stack([rng.permutation(9)[:4] - 4, rng.permutation(5)[:4]])
    scene = with_points(_SHRINK, plus, [(-3, -2), (0, -1), (3, -3), (-1, -4)]).with_params(mu=mu)
    corner = _rightmost(plus, mu)
    return Variant(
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
            name="charts",
            title="Every ⟦λ¦C⟧ at once",
            text=(
                "The charts follow the solution as ⟦λ¦C⟧ changes: this is its path. The first has "
                "a thread for each point, which shows α as a share of the ceiling C⟦ = λ²¦⟧. The "
                "purple cursor marks the solution on the board."
            ),
            ask="Drag the cursor to the left, until all 16 points have α > 0.",
            then=(
                "A low ceiling spreads the load over many points, and the band is wide. As ⟦λ¦C⟧ "
                "rises the margin never grows, though the counts can go either way."
            ),
            start=_START,
            solution=_START.with_params(lam=0.05),
            done=lambda now: len(now.svm.support) >= 16,
        ),
        Step(
            name="shrink",
            title="Shrinking the hulls",
            text=(
                "A hull holds all the weighted means of a class’s points, with weights that add "
                "up to 1. Allow no weight above μ, and what remains is the reduced hull. At μ = 1 "
                "it is the whole hull, and these two overlap."
            ),
            ask="Lower the μ slider until the reduced hulls part.",
            then=(
                "Each mean must now mix several points, so a stray one cannot reach as far. Once "
                "the hulls are apart there is a shortest arrow between them again: the bridge."
            ),
            start=_SHRINK,
            solution=_SHRINK.with_params(mu=0.4),
            done=lambda now: now["gap"] > 0,
        ),
        Step(
            name="mean",
            title="As small as they go",
            text=(
                "Each class here has 8 points. Their weights must add up to 1, so μ cannot go "
                "below 1/8."
            ),
            ask="At μ = 1/8, each reduced hull is…",
            then=(
                "Every weight must be exactly 1/8, which leaves only the mean. The bridge now "
                "joins the two means, and every point has the same say in it."
            ),
            start=_SHRINK.with_params(mu=0.4),
            solution=_SHRINK.with_params(mu=0.125),
            done=_is_down_to_the_means,
            guesses=(
                Guess("empty", "Can eight weights of at most 1/8 add up to 1?"),
                Guess("a small polygon", "That takes a choice of weights. How many are left?"),
                Guess("a single point"),
            ),
        ),
        Step(
            name="box",
            title="The box shrinks the hulls",
            text=(
                "Divide each α by its class’s total s. That gives weights that add up to 1, with "
                "none above μ = C/s. So the box picks a pair of reduced hulls, and their bridge "
                "is w/s."
            ),
            ask=(
                f"If the ceiling rises, from {REGULARISATION.equals(0.3)} to "
                f"{REGULARISATION.equals(1)}, the reduced hulls…"
            ),
            then=(
                "A higher ceiling lets a few points carry more of the load, so the hulls grow and "
                "the bridge shortens. The soft margin takes its direction from the bridge, as the "
                "hard margin did from v*."
            ),
            start=_START,
            solution=_START.with_params(lam=1.0),
            done=lambda now: now["mu"] > now.before["mu"],
            guesses=(
                Guess("grow"),
                Guess("shrink", "Recall the threads. Do more points share the load, or fewer?"),
                Guess("stay as they are", "That needs Σα/C to stay the same. See the threads."),
            ),
        ),
        Step(
            name="scale",
            title="⟦λ¦C⟧ is a scale",
            text=(
                f"The board has {REGULARISATION.equals(0.3)}. The panel multiplies the points by "
                f"⟦λ¦√C⟧ and solves them with {REGULARISATION.equals(1)}. It gets the same "
                "picture, in other units."
            ),
            ask=(
                "Every coordinate on the board is halved. What gives the same line and band, at "
                "half the size?"
            ),
            then=(
                "Only the products ⟦λx¦√C·x⟧ matter, so the panel has the same points as before. "
                "A value of ⟦λ¦C⟧ means nothing until you know the units of the data."
            ),
            start=_RESCALE,
            solution=with_points(_RESCALE, _X[_Y > 0] / 2, _X[_Y < 0] / 2).with_params(lam=0.6),
            done=lambda now: np.allclose(
                now.svm.training_decision, now.before.svm.training_decision
            ),
            guesses=(
                Guess(
                    REGULARISATION.equals(0.15), "Then the panel’s points would shrink twice over."
                ),
                Guess(REGULARISATION.equals(0.6)),
                Guess(
                    REGULARISATION.equals(0.3),
                    "w must double, so ½‖w‖² grows. The slack’s term would not.",
                ),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="untidy",
            title="Dearer slack, more errors",
            problem=lambda _: Variant(
                "Leave the points alone. Raise ⟦λ¦C⟧ to a value that gives more errors than there "
                "are now.",
                _START,
                _START.with_params(lam=0.5),
            ),
            check=_has_more_errors,
            hint=(
                "The cost adds up slack, and does not count errors. Look for a rise in the last "
                "chart."
            ),
        ),
        Exercise(
            name="never",
            title="Hulls that never part",
            problem=lambda _: Variant(
                "Move only the two orange points, so that the reduced hulls meet at every μ.",
                _TO_STICK,
                moving(_TO_STICK, 5, (-4, 1)),
            ),
            check=_never_parts,
            hint=(
                "Take μ to its least value. What is left of the orange hull, and where must that "
                "lie?"
            ),
        ),
        Exercise(
            name="by-hand",
            title="A reduced hull by hand",
            problem=_corner_problem,
            check=_is_the_corner,
            hint=(
                "Give the point furthest right as much weight as μ allows, then the next, until "
                "the weights add up to 1."
            ),
            variants=6,
        ),
    ),
)
