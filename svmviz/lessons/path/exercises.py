"""The exercises of /path."""

from dataclasses import replace

import numpy as np

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, as_vector, listing, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.path.view import LESSON, MU, SLIDER
from svmviz.scene.frame import BOARD
from svmviz.scene.notation import REGULARISATION
from svmviz.scene.numbers import count, plain
from svmviz.svm.arithmetic import Floats

REDUCED = Show(layers=("hulls", "full", "bridge"), numbers=("gap",))

_START = opening(LESSON)
_SHRINK = opening(LESSON, view="shrink")
_TO_STICK = with_points(_SHRINK, [(-3, -3), (3, -3), (3, 3), (-3, 3)], [(4, 1), (4.5, -1)])


def _has_more_errors(attempt: Attempt) -> None:
    attempt.keep_points()
    need(attempt.setting("view") != "shrink", "Go back to the view “Every ⟦λ¦C⟧”.")
    start = attempt.before
    need(attempt.lam > start.lam, f"Choose a value above {REGULARISATION.equals(start.lam)}.")
    errors = len(attempt.svm.errors)
    at_first = len(start.svm.errors)
    need(
        errors > at_first,
        f"This value gives {count(errors, 'error')}. You need more than {at_first}.",
    )


def _never_parts(attempt: Attempt) -> None:
    attempt.keep("view")
    need((attempt.y[attempt.moved] < 0).all(), "Move only the orange points. Undo, or reset.")
    parting = attempt.get("parting_mu")
    if parting is not None:
        need(parting <= 1, "Even the whole hulls do not meet yet.")
        raise Wrong(f"The reduced hulls still come apart when μ is below {plain(parting)}.")
    need(attempt["gap"] == 0, "The reduced hulls are apart at this μ.")


def _weights_for_largest_x1(points: Floats, mu: float) -> Floats:
    """μ for the point with the largest x₁, μ for the next, and so on until they add up to 1."""
    rank = np.argsort(np.argsort(-points[:, 0], kind="stable"))
    return np.asarray(np.clip(1 - mu * rank, 0, mu).round(12))


def _corner(points: Floats, mu: float) -> Floats:
    """The place in the reduced hull of these points that has the largest x₁."""
    return np.asarray(_weights_for_largest_x1(points, mu) @ points).round(12)


def _corner_problem(seed: int) -> Variant:
    rng = np.random.default_rng(seed)
    mu = (0.4, 0.3, 0.6)[seed % 3]
    # No two share a first coordinate, so that only one corner has the largest.
    plus = np.column_stack([rng.permutation(9)[:4] - 4, rng.permutation(5)[:4]])
    scene = with_points(_SHRINK, plus, [(-3, -2), (0, -1), (3, -3), (-1, -4)]).with_params(mu=mu)
    corner = _corner(plus, mu)
    return Variant(
        f"Take μ = {mu}. Find the place (x₁, x₂) in the blue [reduced hull](reduced-hull) that has "
        f"the largest x₁.\n\n{listing(scene)}",
        scene,
        {"x₁": as_fraction(corner[0]), "x₂": as_fraction(corner[1])},
        working=_corner_working(plus, mu),
    )


def _corner_working(plus: Floats, mu: float) -> str:
    weights = _weights_for_largest_x1(plus, mu)
    used = [k for k in np.argsort(-plus[:, 0], kind="stable") if weights[k] > 0]
    shares = ", then ".join(f"{plain(weights[k])} to #{k + 1}" for k in used)
    terms = " + ".join(f"{plain(weights[k])}·{as_vector(plus[k])}" for k in used)
    x1, x2 = _corner(plus, mu)
    return (
        f"Start from the blue point with the largest x₁, and give each point as much weight as is "
        f"allowed: {shares}. Now the weights add up to 1.\n\n"
        f"The weighted mean is {terms} = ({plain(x1)}, {plain(x2)})."
    )


def _is_the_corner(attempt: Attempt) -> None:
    mu = attempt.setting("mu")
    x1, x2 = _corner(attempt.X[attempt.y > 0], mu)
    if not attempt.gave("x₁", x1):
        typed = attempt.typed("x₁")
        if attempt.number("x₁") > x1:
            raise Wrong(f"With no weight above {mu}, no weighted mean reaches x₁ = {typed}.")
        raise Wrong(f"Some places in the reduced hull have an x₁ larger than {typed}.")
    need(
        attempt.gave("x₂", x2),
        f"x₁ is right. Use the same weights for x₂: they do not give {attempt.typed('x₂')}.",
    )


EXERCISES = (
    Exercise(
        name="untidy",
        title="A larger ⟦λ¦C⟧, and more errors",
        problem=lambda _: Variant(
            "You might expect that a larger ⟦λ¦C⟧ never gives more errors. Show that it can.\n\n"
            "Leave the points where they are. Raise ⟦λ¦C⟧ to a value at which more points are "
            "[misclassified](misclassified) than now.",
            _START,
            _START.with_params(lam=0.5),
            working=(
                f"At {REGULARISATION.equals(0.3)} there is 1 error. The red curve rises soon after "
                f"that, and at {REGULARISATION.equals(0.5)} there are 2. The total slack has "
                "fallen from 3.93 to 3.50, but #6 has just crossed the boundary. The cost adds up "
                "slack. It does not count errors."
            ),
        ),
        check=_has_more_errors,
        hint="Look for a place where the red curve of the errors goes up.",
        show=Show(
            layers=("boundary", "band", "errors"),
            controls=(SLIDER.path,),
            numbers=("errors",),
            large="counts",
            small=BOARD,
        ),
    ),
    Exercise(
        name="never",
        title="Hulls that never come apart",
        problem=lambda _: Variant(
            "Move one or both of the orange points, so that the [reduced hulls](reduced-hull) "
            "meet at every μ. Leave the blue points where they are.",
            _TO_STICK,
            moving(_TO_STICK, 5, (-4, 1)),
            working=(
                "The orange class has two points, so the least μ is 1/2. There the orange hull is "
                "just their mean. The blue hull is a diamond with corners at (±3, 0) and (0, ±3). "
                "Move #5 to (−4, 1). The orange mean is now (0.25, 0), inside the diamond. A "
                "larger μ only makes both hulls larger, so they always meet."
            ),
        ),
        check=_never_parts,
        hint=(
            "Lower μ as far as it goes. What is left of the orange hull? Where must that lie, if "
            "the hulls are to meet?"
        ),
        show=replace(REDUCED, controls=(MU.path,)),
    ),
    Exercise(
        name="by-hand",
        title="A reduced hull by hand",
        problem=_corner_problem,
        check=_is_the_corner,
        hint=(
            "Give the blue point with the largest x₁ as much weight as μ allows. Do the same for "
            "the next one, and go on until the weights add up to 1."
        ),
        variants=6,
        show=Show(layers=("hulls", "full")),
    ),
)
