"""The exercises of /path."""

from dataclasses import replace

import numpy as np

from svmviz.kit import BOARD, NO_POINT, Attempt, Chance, Dice, Exercise, Floats, Movable, Point
from svmviz.kit import Scene, Show, Variant, Wrong, as_fraction, as_point, as_vector, count, fit
from svmviz.kit import listing, moving, need, only, opening, plain, with_points
from svmviz.lessons.path import TEXT
from svmviz.lessons.path.view import LESSON, MU, SLIDER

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
        TEXT.say("untidy"),
        scene,
        scene.with_params(lam=lam),
        working=TEXT.say(
            "untidy/working",
            at_first=at_first,
            lam=lam,
            slack_before=f"{before.slack.sum():.2f}",
            slack_after=f"{after.slack.sum():.2f}",
            crossing=crossing + 1,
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
    need(attempt.setting("view") != "shrink", TEXT.say("untidy/other-view"))
    start = attempt.before
    need(attempt.lam > start.lam, TEXT.say("untidy/not-raised", at_first=start.lam))
    errors = len(attempt.svm.errors)
    at_first = len(start.svm.errors)
    need(
        errors > at_first,
        TEXT.say("untidy/too-few", errors=count(errors, "error"), at_first=at_first),
    )


def _never_problem(scene: Scene, number: int, to: Point, *, is_named: bool) -> Variant:
    """The four blue points go in order round a rectangle. Moving #`number` solves the problem.

    If that point is named, no other may move.
    """
    solution = moving(scene, number, to)
    X, _ = solution.data.arrays()
    blue, orange = X[:4], X[4:]
    *middles, last = (f"${as_point(one)}$" for one in (blue + np.roll(blue, -1, axis=0)) / 2)
    which = f"only #{number}" if is_named else "one or both of the orange points"
    others = "other" if is_named else "blue"
    return Variant(
        TEXT.say("never", which=which, others=others),
        scene,
        solution,
        working=TEXT.say(
            "never/working",
            corners=", ".join(middles),
            last_corner=last,
            number=number,
            place=as_point(to),
            mean=as_point(orange.mean(axis=0)),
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
        need(parting <= 1, TEXT.say("never/wholly-apart"))
        raise Wrong(TEXT.say("never/still-part", parting=plain(parting)))
    need(attempt["gap"] == 0, TEXT.say("never/apart-here"))


def _weights_for_largest_x1(points: Floats, mu: float) -> Floats:
    """μ for the point with the largest x₁, μ for the next, and so on until they add up to 1."""
    rank = np.argsort(np.argsort(-points[:, 0], kind="stable"))
    return np.asarray(np.clip(1 - mu * rank, 0, mu).round(12))


def _corner(points: Floats, mu: float) -> Floats:
    """The place in the reduced hull of these points that has the largest x₁."""
    return np.asarray(_weights_for_largest_x1(points, mu) @ points).round(12)


def _article_corner_problem(number: int) -> Variant:
    rng = Chance(number)
    mu = (0.4, 0.3, 0.6)[number % 3]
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
        TEXT.say("by-hand", mu=mu, points=listing(scene)),
        scene,
        {"x₁": as_fraction(corner[0]), "x₂": as_fraction(corner[1])},
        working=_corner_working(plus, mu),
    )


def _corner_working(plus: Floats, mu: float) -> str:
    weights = _weights_for_largest_x1(plus, mu)
    used = [k for k in np.argsort(-plus[:, 0], kind="stable") if weights[k] > 0]
    shares = ", then ".join(f"{plain(weights[k])} to #{k + 1}" for k in used)
    terms = " + ".join(rf"{plain(weights[k])} \cdot {as_vector(plus[k])}" for k in used)
    corner = as_point(_corner(plus, mu))
    return TEXT.say("by-hand/working", shares=shares, terms=terms, corner=corner)


def _is_the_corner(attempt: Attempt) -> None:
    mu = attempt.setting("mu")
    x1, x2 = _corner(attempt.X[attempt.y > 0], mu)
    if not attempt.gave("x₁", x1):
        typed = attempt.typed("x₁")
        if attempt.number("x₁") > x1:
            raise Wrong(TEXT.say("by-hand/too-large", mu=mu, typed=typed))
        raise Wrong(TEXT.say("by-hand/too-small", typed=typed))
    need(attempt.gave("x₂", x2), TEXT.say("by-hand/wrong-height", typed=attempt.typed("x₂")))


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
