"""The steps and exercises of /shattering."""

import math
from itertools import count

import numpy as np

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import adding, as_fraction, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.shattering.proof import PROOF
from svmviz.lessons.shattering.view import LESSON
from svmviz.scene.scene import Scene
from svmviz.theory.counting import phi
from svmviz.theory.shattering import half_planes, radon

_FOUR = opening(LESSON)
_THREE = with_points(_FOUR, [(0, 4)], [(-4, -2), (4, -2)])
_NESTED = moving(_FOUR, 1, (1, -1))
_SQUARE = with_points(_FOUR, [(-2, 2), (2, 2)], [(2, -2), (-2, -2)])


def _ring(size: int) -> Scene:
    angles = 2 * np.pi * (np.arange(size) + 0.3) / size
    X = (3.5 * np.column_stack([np.cos(angles), np.sin(angles)])).round(1)
    return with_points(_FOUR, X[: size // 2], X[size // 2 :]).with_params(view="count")


def _made(attempt: Attempt) -> int:
    """By lines, whichever view and rules are chosen."""
    return len(half_planes(attempt.X)) if len(attempt.y) else 1


def _two_against_two(attempt: Attempt) -> bool:
    if len(attempt.y) != 4:
        return False
    labels, witness = radon(attempt.X)
    return bool(labels.sum() == 0 and witness.weights.all())


def _makes_twelve(attempt: Attempt) -> None:
    size, spots = len(attempt.y), len(set(attempt.scene.data.points))
    need(size == 4, f"The board must hold four points, and it has {size}.")
    need(spots == 4, "Two points share a spot. Keep all four apart.")
    made = _made(attempt)
    need(made == 12, f"Lines make {made} labellings of your points, not 12.")


def _radon_problem(seed: int) -> Variant:
    """The corners of a quadrilateral, whose diagonals cross at small fractions."""
    for draw in count():
        X = np.random.default_rng([seed, draw]).integers(-4, 5, (4, 2))
        # Twice the signed area of the other three points, which is each point's weight.
        rows = np.column_stack([X, np.ones(4)])
        c = np.array([(-1) ** k * np.linalg.det(np.delete(rows, k, 0)) for k in range(4)]).round()
        if abs(c).min() >= 8 and np.sign(c).sum() == 0:
            point = abs(c) @ X / abs(c).sum()
            if any(np.allclose(k * point, (k * point).round()) for k in (2, 3, 5)) and point.all():
                break
    places = ", ".join(f"#{k} ({x}, {y})" for k, (x, y) in enumerate(X.tolist(), start=1))
    return Variant(
        f"Ignore the colours of {places.replace('-', '−')}. Split the four into two groups whose "
        "hulls meet, and give the point (x₁, x₂) where they do.",
        with_points(_FOUR, X[:2], X[2:]).with_params(view="radon"),
        {"x₁": as_fraction(point[0]), "x₂": as_fraction(point[1])},
    )


def _is_the_radon_point(attempt: Attempt) -> None:
    if all(map(attempt.gave, ("x₁", "x₂"), attempt["radon"])):
        return
    X, labels = attempt.X, radon(attempt.X)[0]
    typed = np.array([float(attempt.number(name)) for name in ("x₁", "x₂")])
    yours = f"({attempt.typed('x₁')}, {attempt.typed('x₂')})"
    for i, j in (np.flatnonzero(labels == sign) for sign in (1, -1)):
        need(
            abs(np.linalg.det([X[j] - X[i], typed - X[i]])) > 1e-9,
            f"{yours} is on the line through #{i + 1} and #{j + 1}, but not on the other pair’s.",
        )
    raise Wrong(f"{yours} is not where the hulls meet.")


def _phi_problem(seed: int) -> Variant:
    size = 7 + seed
    return Variant(
        f"How many labellings do these {size} points have in all? And what is Φ, the most that "
        "Theorem 4.2.2 allows a family of VC dimension 3 to make?",
        _ring(size),
        {"in all": str(2**size), "Φ": str(phi(size, 3))},
    )


def _is_phi(attempt: Attempt) -> None:
    size, total, most = len(attempt.y), attempt.whole("in all"), attempt.whole("Φ")
    need(
        attempt.gave("in all", 2**size),
        f"Not {total} in all: each of the {size} points has two choices.",
    )
    need(most != math.comb(size, 3), f"{most} counts the sets of exactly 3. Add the smaller ones.")
    need(most != phi(size, 3) - 1, f"{most} leaves out the empty set.")
    side = "many" if most > phi(size, 3) else "few"
    need(most == phi(size, 3), f"{most} is too {side} for the sets of at most 3 out of {size}.")


GUIDE = Guide(
    steps=(
        Step(
            name="three",
            title="Every labelling",
            text=(
                "A labelling colours each point blue or orange, so three points have 2³ = 8. "
                "Rules shatter the points if they can make every labelling. The thumbnails show "
                "that lines shatter this triangle."
            ),
            ask="Turn on Snap, and drag the top point, #1, onto the segment between the other two.",
            then=(
                "Two thumbnails are shaded: no line parts the middle point from both ends. Rules "
                "that can make any labelling prove nothing by fitting yours, so such limits are "
                "good news."
            ),
            start=_THREE,
            solution=moving(_THREE, 1, (0, -2)),
            done=lambda now: len(now.y) == 3 and _made(now) < 8,
        ),
        Step(
            name="four",
            title="A fourth point",
            text=(
                "Lines make 14 of the 16 labellings of these four points. They fail when each "
                "diagonal has a colour of its own, since the two hulls then cross."
            ),
            ask="If #1, at the top left, moves inside the triangle of the others, lines will make…",
            then=(
                "The diagonals are gone, but now the inner point cannot be parted from the three "
                "around it. With “Rules” set to Gaussian all 16 can be made: those rules shatter "
                "any distinct points."
            ),
            start=_FOUR,
            solution=_NESTED,
            done=lambda now: now["made"] == 14,
            guesses=(
                Guess("all 16", "Try every way to give one point a colour of its own."),
                Guess("15", "Swap the colours of a labelling that fails. Can a line make that?"),
                Guess("14 again"),
            ),
        ),
        Step(
            name="radon",
            title="Never four",
            text=(
                "Any four points in the plane split into two groups whose hulls meet. That is a "
                "Radon partition. This view colours it in, with a cross where they meet."
            ),
            ask="Drag the inner point, #1, until the partition is two against two.",
            then=(
                "So lines never shatter four points, wherever they lie. The VC dimension h of a "
                "family is the size of the largest set that it shatters. For lines h = 3, and for "
                "hyperplanes in d dimensions h = d + 1."
            ),
            start=_NESTED.with_params(view="radon"),
            solution=_FOUR.with_params(view="radon"),
            done=_two_against_two,
        ),
        Step(
            name="count",
            title="The count falls behind",
            text=(
                "n points have 2ⁿ labellings. By Theorem 4.2.2, a family of VC dimension h makes "
                "at most Φ of them, where Φ is the number of ways to pick at most h of the n "
                "points."
            ),
            ask=(
                "Click the board to add points, until lines make under a quarter of all labellings."
            ),
            then=(
                "Each new point doubles 2ⁿ. But for n ≥ h, Φ is at most (en/h)ʰ, which is only a "
                "power of n. The bounds to come rest on this short list of labellings."
            ),
            start=_ring(6),
            solution=_ring(8),
            done=lambda now: 4 * _made(now) < 2 ** len(now.y),
        ),
        Step(
            name="split",
            title="One point at a time",
            text=(
                "Why so few? Add the points one by one. Each labelling of the old points lets the "
                "new one take one colour, or either. Here #4 could take either in 6 of 8, which "
                "gave 8 + 6 = 14."
            ),
            ask="A fifth point arrives at (0, 1.5), inside the hull of these. Lines will make…",
            then=(
                "22 = 14 + 8. The 8 that allow either colour shatter at most h − 1 points, since "
                "#5 could join any set that they shatter. Φ obeys the same sum, and induction "
                "gives Theorem 4.2.2."
            ),
            start=_FOUR.with_params(view="split"),
            solution=adding(_FOUR, (0, 1.5), 1).with_params(view="split"),
            done=lambda now: (now["traces"], now["twins"], _made(now)) == (14, 8, 22),
            guesses=(
                Guess("14 still", "Can no line be shifted across #5 without crossing the others?"),
                Guess("between 14 and 28"),
                Guess("28, twice as many", "If the old four are all blue, can #5 be orange?"),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="twelve",
            title="Exactly twelve",
            problem=lambda _: Variant(
                "Place four distinct points so that lines make exactly 12 of their labellings.",
                _SQUARE,
                moving(_SQUARE, 1, (0, 0)),
            ),
            check=_makes_twelve,
            hint=(
                "A quadrilateral gives 14, and so does a point inside a triangle. What happens on "
                "the way from one to the other? Snap, or typed coordinates, make it exact."
            ),
        ),
        Exercise(
            name="radon-by-hand",
            title="Find the Radon point",
            problem=_radon_problem,
            check=_is_the_radon_point,
            hint=(
                "Of the three ways to pair the points off, one gives segments that cross. Write a "
                "point of each as p + t(q − p), with a t of its own, and set the two equal."
            ),
            variants=8,
        ),
        Exercise(
            name="phi-by-hand",
            title="Work out Φ",
            problem=_phi_problem,
            check=_is_phi,
            hint=(
                "Count the ways to pick 0, 1, 2 and 3 of the n points, and add them. For 3 there "
                "are n(n − 1)(n − 2)/6."
            ),
            variants=6,
        ),
    ),
    proof=PROOF,
    free=("labels", "view", "rules", "four"),
)
