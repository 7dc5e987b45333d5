"""The steps and exercises of /lift."""

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import as_fraction, listing, moving, opening, with_handles, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.lift.feature_maps import FEATURE_MAPS
from svmviz.lessons.lift.view import LESSON
from svmviz.scene.numbers import apart
from svmviz.svm.kernels import Gaussian
from svmviz.svm.solution import fit
from svmviz.svm.witness import NotSeparable

_START = opening(LESSON)
_MEET = opening(LESSON, "meet")
_BUMPS = _START.but(kernel=Gaussian(0.6)).with_params(view="bumps", map="kernel")
_FAR = (2.3, 2.3)
_TO_DEFEAT = with_points(_START, [(1, 1), (-1, -1), (0.5, 1.5)], [(1, -1), (2, -1), (1, -2)])
_PAIRS = (
    ((1, 1), (1, -1)),
    ((2, 1), (1, 0)),
    ((1, 2), (-1, 1)),
    ((0, 2), (1, 1)),
    ((2, 1), (1, 2)),
    ((-1, 2), (0, 1)),
)


def _separates(attempt: Attempt, lift: str) -> bool:
    try:
        fit(attempt.X, attempt.y, kernel=FEATURE_MAPS[lift].kernel)
    except NotSeparable:
        return False
    return True


def _defeats_the_bowl(attempt: Attempt) -> None:
    attempt.move_at_most(1)
    need(
        not _separates(attempt, "bowl"),
        "A plane still separates the points on the bowl: a circle or a line does it on the board.",
    )
    need(_separates(attempt, "saddle"), "The hulls meet on the bowl, but on the saddle too.")


def _pair_problem(seed: int) -> Variant:
    plus, minus = _PAIRS[seed]
    scene = with_points(opening(LESSON, map="cone"), [plus], [minus])
    K = FEATURE_MAPS["cone"].kernel([plus, minus], [plus, minus])
    square = K[0, 0] - 2 * K[0, 1] + K[1, 1]
    return Variant(
        "The lift is φ(x) = (x₁², x₂², √2x₁x₂), and its kernel is K(x, x′) = ⟦⟨x, x′⟩²¦(x·x′)²⟧. "
        "Find K between the two points, the squared distance ‖v*‖² between their images, and "
        f"the α that each gets under a hard margin. {listing(scene)}",
        scene,
        {"K": as_fraction(K[0, 1]), "‖v*‖²": as_fraction(square), "α": as_fraction(2 / square)},
    )


def _solves_the_pair(attempt: Attempt) -> None:
    K = FEATURE_MAPS["cone"].kernel(attempt.X, attempt.X)
    square = K[0, 0] - 2 * K[0, 1] + K[1, 1]
    between, distance = attempt.typed("K"), attempt.typed("‖v*‖²")
    climb = float(attempt.number("α")) * square
    need(
        attempt.gave("K", K[0, 1]),
        f"K is not {between}. Take the inner product of the two points, then square it.",
    )
    need(
        attempt.gave("‖v*‖²", square),
        f"K is right, but ‖v*‖² is not {distance}. Measure between the images: the "
        "squared length of φ(x) is K(x, x).",
    )
    need(
        attempt.gave("α", 2 / square),
        f"With your α, f changes by {apart(climb, 2)} from #2 to #1. It must climb by 2.",
    )


GUIDE = Guide(
    steps=(
        Step(
            name="rise",
            title="A third coordinate",
            text=(
                "No line separates a ring from its middle. So give each point a height, x₁² + "
                "x₂². Such a map φ is a lift, its coordinates are features, and the points’ "
                "images lie in feature space."
            ),
            ask="Slide “lift” all the way up to 1.",
            then=(
                "The ring rises higher than the middle, and a flat plane fits between them. It "
                "cuts the bowl in a curve which, seen from above, is the circle on the board."
            ),
            start=_START.with_params(lift=0.0),
            solution=_START,
            done=lambda now: now.setting("lift") == 1,
        ),
        Step(
            name="saddle",
            title="The lift must fit",
            text=(
                "Here one class lies top right and bottom left, and the other in the remaining "
                "corners. On the bowl their hulls meet, so no plane separates them."
            ),
            ask="Which height would let a plane separate them?",
            then=(
                "x₁x₂ is positive in two opposite corners and negative in the other two. The "
                "sheet becomes a saddle, with one class up and the other down."
            ),
            start=opening(LESSON, "xor", map="bowl"),
            solution=opening(LESSON, "xor"),
            done=lambda now: now["margin"] > 0 and now.before.get("margin") is None,
            guesses=(
                Guess("x₁ + x₂", "That only tilts the flat sheet, and a plane cuts it in a line."),
                Guess("2(x₁² + x₂²)", "Stretching the bowl stretches the hulls. They still meet."),
                Guess("x₁x₂"),
            ),
        ),
        Step(
            name="kernel",
            title="Inner products are enough",
            text=(
                "The dual uses the images only through their inner products, K(x, x′) = ⟦⟨φ(x), "
                "φ(x′)⟩¦φ(x)·φ(x′)⟧. This K is the kernel. With a formula for K, we need never "
                "compute φ."
            ),
            ask="Under “Lift to”, choose “any kernel”.",
            then=(
                "This is the Gaussian kernel, exp(−‖x − x′‖²/σ²), of width σ. Its φ has "
                "infinitely many features, so the 3-D view is only a projection. Yet the dual "
                "still has just one α for each point."
            ),
            start=_START,
            solution=_START.with_params(map="kernel"),
            done=lambda now: now.setting("map") == "kernel",
        ),
        Step(
            name="ray",
            title="When F has no bottom",
            text=(
                "Scale all the α together, so that each class’s add up to s. The dual’s F is then "
                "s²‖v‖² − 4s, where v is an arrow between the lifted hulls. Here they meet, so v "
                "can be 0, and F falls for ever."
            ),
            ask="Change “Lift to” until F has a lowest point.",
            then=(
                "The hulls are now apart, so every v is at least as long as v*, and F cannot go "
                "below −4/‖v*‖². Points for which F has a bottom are called K-separable."
            ),
            start=_MEET,
            solution=_MEET.with_params(map="saddle"),
            done=lambda now: np.isfinite(now["F"]),
        ),
        Step(
            name="bumps",
            title="A sum of bumps",
            text=(
                "As w = Σ α_i y_i φ(x_i), the rule is f(x) = Σ α_i y_i K(x_i, x) ⟦−¦+⟧ b. With "
                "the Gaussian kernel each term is a bump around its point: up for blue, down for "
                "orange. The side panel shows them along the slice from 0 to 1."
            ),
            ask="If the slice runs on, far from all the points, f there…",
            then=(
                "Every bump dies away, and only the constant is left. Far from the data, b alone "
                "decides the class."
            ),
            # The shading would show what f does far away.
            start=with_handles(_BUMPS, start=(-0.9, -0.9), end=(0.9, 0.9)).but(hidden=("field",)),
            solution=with_handles(_BUMPS, start=(-0.9, -0.9), end=_FAR),
            done=lambda now: abs(now.svm.decision([_FAR])[0] / now.svm.b + 1) < 0.02,
            guesses=(
                Guess("levels off at ⟦−b¦b⟧"),
                Guess("levels off at 0", "Each bump does. Is f made of bumps alone?"),
                Guess("grows without limit", "A linear f would. What does a bump do far away?"),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="defeat",
            title="Defeat the bowl",
            problem=lambda _: Variant(
                "Move one point so that no plane separates the classes on the bowl, "
                "x₁² + x₂², while one still does on the saddle, x₁x₂. “Lift to” shows either.",
                _TO_DEFEAT,
                moving(_TO_DEFEAT, 5, (-0.7, 0.7)),
            ),
            check=_defeats_the_bowl,
            hint=(
                "A plane through the bowl is a circle or a line on the board. Which pattern "
                "suited the saddle, and could a circle separate it?"
            ),
        ),
        Exercise(
            name="by-hand",
            title="Two points, by kernel alone",
            problem=_pair_problem,
            check=_solves_the_pair,
            hint=(
                "Expand ‖φ(x) − φ(x′)‖² into inner products, and write each as a value of K. Then "
                "w = αv*, and f must climb from −1 to +1 along v*."
            ),
            variants=len(_PAIRS),
        ),
    ),
    free=("lift", "kernel"),
)
