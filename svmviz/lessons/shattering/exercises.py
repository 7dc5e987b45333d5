"""The exercises of /shattering."""

import math
from collections.abc import Sequence
from itertools import count

import numpy as np

from svmviz.kit import Attempt, Chance, Dice, Exercise, Floats, Point, Scene, Show, Variant, Wrong
from svmviz.kit import as_fraction, as_vector, moving, need, only, opening, with_points
from svmviz.lessons.shattering import TEXT
from svmviz.lessons.shattering.view import LESSON
from svmviz.theory.counting import phi
from svmviz.theory.shattering import half_planes, radon

_START = opening(LESSON)
_SECOND_PHI = "second Φ"
_SQUARE = ((-2, 2), (2, 2), (2, -2), (-2, -2))


def ring(size: int) -> Scene:
    """This many points on a circle, in the view that counts their labellings."""
    angles = 2 * np.pi * (np.arange(size) + 0.3) / size
    X = (3.5 * np.column_stack([np.cos(angles), np.sin(angles)])).round(1)
    return with_points(_START, X[: size // 2], X[size // 2 :]).with_params(view="count")


def made_by_lines(attempt: Attempt) -> int:
    """The number of labellings, whichever view and rules are chosen."""
    if not len(attempt.y):
        return 1
    return len(half_planes(attempt.X))


def _twelve_problem(points: Sequence[Point], *, mover: int, ends: Sequence[int]) -> Variant:
    """The solution puts the point with the number `mover` halfway between the two `ends`."""
    start = with_points(_START, points[:2], points[2:])
    one, other = sorted(ends)
    (spare,) = {1, 2, 3, 4} - {mover, one, other}
    middle = np.add(points[one - 1], points[other - 1]) / 2
    return Variant(
        TEXT.say("twelve"),
        start,
        moving(start, mover, (middle[0], middle[1])),
        working=TEXT.say(
            "twelve/working",
            mover=mover,
            middle=as_vector(middle),
            one=one,
            other=other,
            spare=spare,
        ),
    )


def _own_twelve_problem(dice: Dice) -> Variant:
    """Three points stay where they are, so a friend's solution does not fit them."""
    mover, one, other, _ = dice.shuffled([1, 2, 3, 4])
    while True:
        points = [(dice.whole(-4, 4), dice.whole(-4, 4)) for _ in range(4)]
        X = np.array(points, dtype=float)
        middle = (X[one - 1] + X[other - 1]) / 2
        can_snap = not (middle % 2).any()  # on a small board the grid lines are 2 apart
        is_off_centre = middle.any()  # or else (0, 0) would solve many students' problems
        no_three_in_line = abs(_dependence(X)).min() >= 6  # not even nearly
        if can_snap and is_off_centre and no_three_in_line:
            break
    problem = _twelve_problem(points, mover=mover, ends=(one, other))
    return problem._replace(
        text=TEXT.say("twelve/own", question=problem.text, mover=mover), given={"mover": mover}
    )


def _makes_twelve(attempt: Attempt) -> None:
    size = len(attempt.y)
    need(size == 4, TEXT.say("twelve/not-four", size=size))
    need(len(set(attempt.scene.data.points)) == 4, TEXT.say("twelve/same-spot"))
    made = made_by_lines(attempt)
    need(made == 12, TEXT.say("twelve/not-twelve", made=made))


def _dependence(X: Floats) -> Floats:
    """Whole numbers c with Σcᵢxᵢ = 0 and Σcᵢ = 0, for four points with whole coordinates.

    Each is, up to its sign, twice the area of the triangle of the other three points.
    """
    points = X.tolist()
    c = []
    for k in range(4):
        (px, py), (qx, qy), (rx, ry) = points[:k] + points[k + 1 :]
        c.append((-1) ** k * ((qx - px) * (ry - py) - (qy - py) * (rx - px)))
    return np.array(c)


def _crossing(X: Floats) -> Floats:
    weights = abs(_dependence(X))
    return np.asarray(weights @ X / weights.sum())


def _suits_a_pencil(X: Floats) -> bool:
    """Whether these are the corners of a quadrilateral whose diagonals cross at small fractions."""
    c = _dependence(X)
    is_nearly_flat = abs(c).min() < 8  # three of the points make a triangle of area below 4
    is_two_against_two = np.sign(c).sum() == 0
    if is_nearly_flat or not is_two_against_two:
        return False
    point = _crossing(X)
    is_small = any(abs(k * point - (k * point).round()).max() < 1e-9 for k in (2, 3, 5))
    return is_small and bool(point.all())


def _article_corners(number: int) -> Floats:
    draws = (Chance([number, draw]).integers(-4, 5, (4, 2)) for draw in count())
    return next(filter(_suits_a_pencil, (draw.astype(float) for draw in draws)))


def _own_radon_problem(dice: Dice) -> Variant:
    while True:
        X = np.array([(dice.whole(-4, 4), dice.whole(-4, 4)) for _ in range(4)], dtype=float)
        if _suits_a_pencil(X):
            return _radon_problem(X)


def _radon_problem(X: Floats) -> Variant:
    places = ", ".join(f"#{number} ${as_vector(x)}$" for number, x in enumerate(X, start=1))
    x1, x2 = map(as_fraction, _crossing(X))
    return Variant(
        TEXT.say("radon-by-hand", points=places),
        with_points(_START, X[:2], X[2:]).with_params(view="radon"),
        {"x₁": x1, "x₂": x2},
        working=_radon_working(X),
    )


def _radon_working(X: Floats) -> str:
    c = _dependence(X)
    pairs = sorted([np.flatnonzero(c > 0).tolist(), np.flatnonzero(c < 0).tolist()])
    segments, points, shares = [], [], []
    for (start, end), letter in zip(pairs, "st", strict=True):
        segments.append(f"from #{start + 1} to #{end + 1}")
        points.append(rf"{as_vector(X[start])} + {letter} \cdot {as_vector(X[end] - X[start])}")
        shares.append(as_fraction(c[end] / (c[start] + c[end])))
    return TEXT.say(
        "radon-by-hand/working",
        one_segment=segments[0],
        other_segment=segments[1],
        one_point=points[0],
        other_point=points[1],
        s=shares[0],
        t=shares[1],
        crossing=as_vector(_crossing(X)),
    )


def _is_the_radon_point(attempt: Attempt) -> None:
    x1, x2 = attempt["radon"]
    if attempt.gave("x₁", x1) and attempt.gave("x₂", x2):
        return
    X = attempt.X
    labels, _ = radon(X)
    typed = np.array([float(attempt.number(name)) for name in ("x₁", "x₂")])
    yours = f"({attempt.typed('x₁')}, {attempt.typed('x₂')})"
    for sign in (1, -1):
        i, j = np.flatnonzero(labels == sign)
        is_on_their_line = abs(np.linalg.det([X[j] - X[i], typed - X[i]])) <= 1e-9
        if is_on_their_line:
            raise Wrong(TEXT.say("radon-by-hand/one-line", yours=yours, one=i + 1, other=j + 1))
    raise Wrong(TEXT.say("radon-by-hand/elsewhere", yours=yours))


def _phi_problem(size: int) -> Variant:
    pairs, triples = math.comb(size, 2), math.comb(size, 3)
    return Variant(
        TEXT.say("phi-by-hand", size=size),
        ring(size),
        {"in all": str(2**size), "Φ": str(phi(size, 3))},
        working=TEXT.say(
            "phi-by-hand/working",
            size=size,
            total=2**size,
            one_less=size - 1,
            pairs=pairs,
            two_less=size - 2,
            triples=triples,
            phi=phi(size, 3),
        ),
    )


def _own_phi_problem(dice: Dice) -> Variant:
    """Few numbers of points suit a pencil, so a second family brings the variety."""
    problem = _phi_problem(size=dice.whole(7, 16))
    assert isinstance(problem.solution, dict)
    size = dice.whole(20, 90)
    most = phi(size, 2)
    return problem._replace(
        text=TEXT.say("phi-by-hand/own", question=problem.text, size=size),
        solution={**problem.solution, _SECOND_PHI: str(most)},
        working=TEXT.say(
            "phi-by-hand/own-working",
            working=problem.working,
            size=size,
            one_less=size - 1,
            phi=most,
        ),
        given={"second size": size},
    )


def _is_phi(attempt: Attempt) -> None:
    size = len(attempt.y)
    total = attempt.whole("in all")
    given = attempt.whole("Φ")
    right = phi(size, 3)
    need(
        attempt.gave("in all", 2**size), TEXT.say("phi-by-hand/wrong-total", total=total, size=size)
    )
    need(given != math.comb(size, 3), TEXT.say("phi-by-hand/only-triples", given=given))
    need(given != right - 1, TEXT.say("phi-by-hand/no-empty-set", given=given))
    side = "many" if given > right else "few"
    need(given == right, TEXT.say("phi-by-hand/wrong-phi", given=given, side=side, size=size))
    if second_size := attempt.given.get("second size"):
        second = attempt.whole(_SECOND_PHI)
        need(
            second == phi(second_size, 2),
            TEXT.say("phi-by-hand/wrong-second", given=second, size=second_size),
        )


EXERCISES = (
    Exercise(
        TEXT["twelve"],
        problem=lambda _: _twelve_problem(_SQUARE, mover=1, ends=(2, 4)),
        own_problem=_own_twelve_problem,
        check=_makes_twelve,
        movable=lambda given: only(given.get("mover")),
        show=Show(numbers=("made", "all"), small="labellings", tools=("snap", "type")),
    ),
    Exercise(
        TEXT["radon-by-hand"],
        problem=lambda number: _radon_problem(_article_corners(number)),
        own_problem=_own_radon_problem,
        check=_is_the_radon_point,
        variants=8,
        show=Show(layers=("hulls",), numbers=("radon",)),
    ),
    Exercise(
        TEXT["phi-by-hand"],
        problem=lambda number: _phi_problem(size=7 + number),
        own_problem=_own_phi_problem,
        check=_is_phi,
        variants=6,
        show=Show(numbers=("all", "phi", "made"), small="growth"),
    ),
)
