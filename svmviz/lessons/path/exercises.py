"""The exercises of /path."""

from dataclasses import replace

import numpy as np

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.dice import Dice
from svmviz.kit.movable import NO_POINT, Movable, only
from svmviz.kit.scenes import as_point, as_vector, listing, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.path import TEXT
from svmviz.lessons.path.view import LESSON, MU, SLIDER
from svmviz.portable.chance import Chance
from svmviz.scene.frame import BOARD
from svmviz.scene.notation import REGULARISATION
from svmviz.scene.numbers import as_fraction, count, plain
from svmviz.scene.scene import Point, Scene
from svmviz.svm.arithmetic import Floats
from svmviz.svm.solution import fit

REDUCED = Show(layers=("hulls", "full", "bridge"), numbers=("gap",))

_START = opening(LESSON)
_SHRINK = opening(LESSON, view="shrink")
_TO_STICK = with_points(_SHRINK, [(-3, -3), (3, -3), (3, 3), (-3, 3)], [(4, 1), (4.5, -1)])
# The near points give a second error only while λ is from about 0.5 to 0.75.
_NEAR_BLUE = ((4, -1), (1.4, 1), (-1.1, 0.8), (1.7, 0.8), (-1.6, -0.9))
_NEAR_ORANGE = ((-4.3, 1.5), (2, -3.8), (-2.8, -0.7), (0.2, -2.7), (-2.5, -2.4), (-0.2, -1.5))
# The far points stay clear of the band, so moving them a little changes nothing.
_FAR_BLUE = ((-1, 4.2), (2, 4), (4, 2.5))
_FAR_ORANGE = ((-4, -2.5), (-1.5, -4.2))
# Points that are k times as far apart need a λ that is k times as small.
_SCALES = (0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 7)
_ORANGE_POINTS = Movable(only=(5, 6))


def _untidy_problem(scene: Scene, lam: float) -> Variant:
    """At `lam`, one more point is misclassified than in `scene`."""
    X, y = scene.data.arrays()
    at_first = SLIDER.read(scene)
    before = fit(X, y, lam=at_first)
    after = fit(X, y, lam=lam, warm=before)
    (crossing,) = set(after.errors) - set(before.errors)
    return Variant(
        "You might expect that a larger ⟦λ¦C⟧ never gives more errors. Show that it can.\n\n"
        "Leave the points where they are. Raise ⟦λ¦C⟧ to a value at which more points are "
        "[misclassified](misclassified) than now.",
        scene,
        scene.with_params(lam=lam),
        working=(
            f"At {REGULARISATION.equals(at_first)} there is 1 error. The red curve rises soon "
            f"after that, and at {REGULARISATION.equals(lam)} there are 2. The total slack has "
            f"fallen from {before.slack.sum():.2f} to {after.slack.sum():.2f}, but "
            f"#{crossing + 1} has just crossed the boundary. The cost adds up slack. It does not "
            "count errors."
        ),
    )


def _own_untidy_problem(dice: Dice) -> Variant:
    plus = dice.shuffled([*_NEAR_BLUE, *dice.shaken(_FAR_BLUE, 0.4, 0.1)])
    minus = dice.shuffled([*_NEAR_ORANGE, *dice.shaken(_FAR_ORANGE, 0.4, 0.1)])
    scale = dice.pick(_SCALES)
    X = np.round(scale * np.array(dice.motion(1, 0.5).of_points(plus + minus)), 6)
    scene = _START.but(data=_START.data.but(points=X.tolist()).fitted())
    at_first, solving = (float(f"{lam / scale:.2g}") for lam in (0.3, 0.61))
    return _untidy_problem(scene.with_params(lam=at_first), solving)


def _has_more_errors(attempt: Attempt) -> None:
    need(attempt.setting("view") != "shrink", "Go back to the view “Every ⟦λ¦C⟧”.")
    start = attempt.before
    need(attempt.lam > start.lam, f"Choose a value above {REGULARISATION.equals(start.lam)}.")
    errors = len(attempt.svm.errors)
    at_first = len(start.svm.errors)
    need(
        errors > at_first,
        f"This value gives {count(errors, 'error')}. You need more than {at_first}.",
    )


def _never_problem(scene: Scene, number: int, to: Point, *, is_named: bool) -> Variant:
    """The four blue points go in order round a rectangle. Moving #`number` solves the problem.

    If that point is named, no other may move.
    """
    solution = moving(scene, number, to)
    X, _ = solution.data.arrays()
    blue, orange = X[:4], X[4:]
    *middles, last = map(as_point, (blue + np.roll(blue, -1, axis=0)) / 2)
    which = f"only #{number}" if is_named else "one or both of the orange points"
    others = "other" if is_named else "blue"
    return Variant(
        f"Move {which}, so that the [reduced hulls](reduced-hull) meet at every μ. Leave the "
        f"{others} points where they are.",
        scene,
        solution,
        working=(
            "The orange class has two points, so the least μ is 1/2. There the orange hull is "
            f"just their mean. The blue hull is a diamond with corners at {', '.join(middles)} "
            f"and {last}. Move #{number} to {as_point(to)}. The orange mean is now "
            f"{as_point(orange.mean(axis=0))}, inside the diamond. A larger μ only makes both "
            "hulls larger, so they always meet."
        ),
        given={"point": number} if is_named else {},
    )


def _own_never_problem(dice: Dice) -> Variant:
    across, up = dice.decimal(1.1, 1.5, 0.1), dice.decimal(1.1, 1.5, 0.1)
    motion = dice.motion(1.5, 0.1)
    plus = motion.of_points([(-across, -up), (across, -up), (across, up), (-across, up)])
    staying, leaving = dice.shaken([(2.6, 1), (2.6, -1)], 0.5, 0.1)
    to = motion.of_point((-staying[0], -staying[1]))  # the mean is then the rectangle's middle
    minus = dice.shuffled([staying, leaving])
    scene = with_points(_SHRINK, plus, motion.of_points(minus))
    return _never_problem(scene, 5 + minus.index(leaving), to, is_named=True)


def _never_parts(attempt: Attempt) -> None:
    attempt.keep("view")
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


def _article_corner_problem(seed: int) -> Variant:
    rng = Chance(seed)
    mu = (0.4, 0.3, 0.6)[seed % 3]
    # No two share a first coordinate, so that only one corner has the largest.
    plus = np.column_stack([rng.permutation(9)[:4] - 4, rng.permutation(5)[:4]])
    return _corner_problem(plus, mu)


def _own_corner_problem(dice: Dice) -> Variant:
    mu = dice.pick((0.35, 0.4, 0.45))  # with each of these, three points get some weight
    while True:
        plus = np.column_stack([dice.shuffled(range(-4, 5))[:4], dice.shuffled(range(5))[:4]])
        if _corner(plus, mu).all():
            return _corner_problem(plus, mu)


def _corner_problem(plus: Floats, mu: float) -> Variant:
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
        TEXT["untidy"],
        problem=lambda _: _untidy_problem(_START, lam=0.5),
        own_problem=_own_untidy_problem,
        check=_has_more_errors,
        movable=NO_POINT,
        show=Show(
            layers=("boundary", "band", "errors"),
            controls=(SLIDER.path,),
            numbers=("errors",),
            large="counts",
            small=BOARD,
        ),
    ),
    Exercise(
        TEXT["never"],
        problem=lambda _: _never_problem(_TO_STICK, 5, to=(-4, 1), is_named=False),
        own_problem=_own_never_problem,
        check=_never_parts,
        movable=lambda given: only(given["point"]) if given else _ORANGE_POINTS,
        show=replace(REDUCED, controls=(MU.path,)),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=_article_corner_problem,
        own_problem=_own_corner_problem,
        check=_is_the_corner,
        variants=6,
        show=Show(layers=("hulls", "full")),
    ),
)
