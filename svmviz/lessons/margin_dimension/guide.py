"""The steps and exercises of /margin-dimension."""

import math

import numpy as np

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.margin_dimension.view import LESSON
from svmviz.scene.numbers import apart
from svmviz.svm.kernels import Gaussian, Linear

_START = opening(LESSON)
_SMALL = with_points(_START, [(-0.5, 1)], [(-2, -1), (2, -1)])
_SIMPLEX = _START.with_params(view="simplex", n=4)
_FOUR = opening(LESSON, "four")
_CROWDED = with_points(_START, [(-2, 1), (0, 1), (2, 1)], [(-2, -1), (0, -1), (2, -1)]).but(
    kernel=Gaussian(2)
)
# The longest side is level, so that the worst margin is a fraction.
_TRIANGLES = (
    ((1, 2), (-3, -1), (3, -1)),
    ((-1, 3), (-4, -2), (4, -2)),
    ((0, -2), (-4, 2), (2, 2)),
    ((2, 1), (-2, -1), (4, -1)),
    ((-2, -1), (-4, 2), (3, 2)),
    ((1, 4), (-3, -1), (4, -1)),
)


def _own_points(attempt: Attempt, size: int) -> bool:
    return attempt.setting("view") == "points" and len(attempt.y) == size


def _is_triangle(attempt: Attempt) -> bool:
    return _own_points(attempt, 3) and attempt.scene.kernel == Linear()


def _shatters_six(attempt: Attempt) -> None:
    attempt.keep("view", "kernel")
    need(len(attempt.y) == 6, f"The board must hold six points, and it has {len(attempt.y)}.")
    gamma = attempt["gamma"]
    need(gamma >= 0.4, f"The worst labelling has γ = {apart(gamma, 0.4)}, and it must reach 0.4.")


def _triangle_problem(seed: int) -> Variant:
    X = np.array(_TRIANGLES[seed])
    places = ", ".join(f"#{k} ({x}, {y})" for k, (x, y) in enumerate(X.tolist(), start=1))
    return Variant(
        f"Lines shatter {places.replace('-', '−')}. Find γ, the margin of their worst labelling, "
        "and Var, their mean squared distance from their mean.",
        with_points(_START, X[:1], X[1:]),
        {"γ": as_fraction(abs(X[0, 1] - X[1, 1]) / 2), "Var": as_fraction(X.var(axis=0).sum())},
    )


def _is_the_triangle(attempt: Attempt) -> None:
    gamma, variance = attempt["gamma"], attempt["variance"]
    typed, spread = attempt.typed("γ"), attempt.typed("Var")
    if not attempt.gave("γ", gamma):
        need(not attempt.gave("γ", 2 * gamma), f"{typed} is the whole width of the worst band.")
        need(attempt.number("γ") < gamma, f"One labelling cannot have a margin as wide as {typed}.")
        raise Wrong(f"Every labelling can have a wider margin than {typed}.")
    if not attempt.gave("Var", variance):
        need(not attempt.gave("Var", 3 * variance), f"{spread} is the sum, and Var is the mean.")
        need(not attempt.gave("Var", 1.5 * variance), f"For {spread} you divided by n − 1, not n.")
        need(
            not attempt.gave("Var", (attempt.X**2).sum() / 3),
            f"{spread} measures from the origin. Measure from the mean of the points.",
        )
        side = "large" if attempt.number("Var") > variance else "small"
        raise Wrong(f"γ is right, but {spread} is too {side} for Var.")


GUIDE = Guide(
    steps=(
        Step(
            name="worst",
            title="The worst labelling",
            text=(
                "An SVM wants more than a separating line: it wants a margin. The board tries "
                "every labelling of these points and shows the one with the thinnest margin, γ. "
                "We say that they are shattered with the margin γ."
            ),
            ask="Drag the three corners until γ is above 2.",
            then=(
                "Each corner must be at least 2γ from the opposite side. To be shattered with a "
                "wide margin, points need room."
            ),
            start=_START,
            solution=moving(_START, 1, (-0.5, 4)),
            done=lambda now: _is_triangle(now) and now["gamma"] > 2,
        ),
        Step(
            name="scale",
            title="Measuring the room",
            text=(
                "Var is the points’ mean squared distance from their mean. Var/γ² says how much "
                "room they take up for the margin that they get."
            ),
            ask="If every coordinate is doubled, Var/γ²…",
            then=(
                "γ doubles, so γ² grows four times, and so does Var. The ratio depends on the "
                "shape alone. A margin is only wide or thin compared with the spread of the "
                "points."
            ),
            start=_SMALL,
            solution=with_points(_START, [(-1, 2)], [(-4, -2), (4, -2)]),
            done=lambda now: math.isclose(now["ratio"], now.before["ratio"]),
            guesses=(
                Guess("stays as it is"),
                Guess("doubles", "Var is made of squared lengths. What is γ² made of?"),
                Guess("grows four times", "Var does. What happens to the band?"),
            ),
        ),
        Step(
            name="floor",
            title="The best triangle",
            text=(
                "Some shapes use their room better than others. A flat triangle has a large Var "
                "and a thin γ."
            ),
            ask="Drag the corners until Var/γ² is below 2.",
            then=(
                "The equilateral triangle is best, with 16/9 ≈ 1.78. Theorem 4.2.4 gives such a "
                "floor for any n points, in any dimension: Var/γ² ≥ n − 1 for even n, and (n − "
                "1)(1 − 1/n²) for odd n."
            ),
            start=_START,
            solution=opening(LESSON, "equilateral"),
            done=lambda now: _is_triangle(now) and now["gamma"] > 0 and now["ratio"] < 2,
        ),
        Step(
            name="ladder",
            title="The ladder",
            text=(
                "A regular simplex is n points, all equally far apart. It needs n − 1 dimensions, "
                "and it reaches the floor. Write the floor for h points as 1/γ_h²: the side panel "
                "draws each γ_h as a rung."
            ),
            ask="Raise n until Var/γ² is above 10.",
            then=(
                "More points need more room. Inside a ball of radius R, Var ≤ R², so at most h "
                "points can be shattered with the margin Rγ_h. This h is about (R/γ)² + 1 for a "
                "margin γ, however many dimensions there are."
            ),
            start=_SIMPLEX,
            solution=_SIMPLEX.with_params(n=12),
            done=lambda now: now.setting("view") == "simplex" and now["ratio"] > 10,
        ),
        Step(
            name="gaussian",
            title="Room in feature space",
            text=(
                "Lines never shatter four points, so here γ = 0. A Gaussian’s feature space has "
                "dimensions without end, and γ and Var can be measured there."
            ),
            ask="Set “Kernel” to Gaussian, then lower σ until Var/γ² is below 3.1.",
            then=(
                "A narrow Gaussian sends the points to unit vectors almost at right angles: "
                "nearly a regular simplex. Even so, the ratio never falls below 3. The VC "
                "dimension is infinite, but the margin still sets a limit."
            ),
            start=_FOUR,
            solution=_FOUR.but(kernel=Gaussian(1.8)),
            done=lambda now: _own_points(now, 4) and now["gamma"] > 0 and now["ratio"] < 3.1,
        ),
    ),
    exercises=(
        Exercise(
            name="six",
            title="Six points with a margin",
            problem=lambda _: Variant(
                "Keep the Gaussian kernel with σ = 2. Move the six points so that they are "
                "shattered with a margin γ of at least 0.4.",
                _CROWDED,
                with_points(_CROWDED, [(-4, 3), (0, 4), (4, 3)], [(-4, -3), (0, -4), (4, -3)]),
            ),
            check=_shatters_six,
            hint=(
                "You need nearly a regular simplex in feature space. When are the feature vectors "
                "of two points almost at right angles, so that their kernel value is almost 0?"
            ),
        ),
        Exercise(
            name="by-hand",
            title="Find γ and Var by hand",
            problem=_triangle_problem,
            check=_is_the_triangle,
            hint=(
                "A labelling with both colours sets one corner against the opposite side, and its "
                "margin is half their distance. For Var, find the mean point first, then average "
                "the three squared distances from it."
            ),
            variants=len(_TRIANGLES),
        ),
    ),
    free=("labels",),
)
