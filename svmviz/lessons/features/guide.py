"""The steps and exercises of /features."""

import math

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import as_fraction, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.features.view import LESSON
from svmviz.scene.frame import Badges, Curves, Dots, Panel
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_FINITE = opening(LESSON, view="finite")
_PRIOR = _FINITE.with_params(source="prior", few=40.0)
_TO_RELAPSE = _START.but(seed=1).with_params(m=1.0)
_PAIRS = (
    ((1, 0), (2, 3)),
    ((0, 1), (1, 3)),
    ((3, 1), (1, 0)),
    ((1, 2), (-1, 3)),
    ((2, 0), (3, -3)),
)
_WAVES = ("first product", "second product")


def _curves(attempt: Attempt, role: Role) -> list[Floats]:
    marks = [m for m in attempt.frame.board if isinstance(m, Curves) and m.role is role]
    return [np.asarray(part) for mark in marks for part in mark.parts]


def _is_striped(attempt: Attempt) -> bool:
    centred = [part - part.mean(axis=0) for part in _curves(attempt, Role.BOUNDARY)]
    along, across = np.linalg.svd(np.vstack(centred), compute_uv=False)
    return bool(across < 0.01 * along)


def _only_the_waves_changed(attempt: Attempt) -> bool:
    def kept(role: Role) -> bool:
        now, before = (np.vstack(_curves(one, role)) for one in (attempt, attempt.before))
        return np.array_equal(now, before)

    return kept(Role.DUAL) and not kept(Role.BOUNDARY)


def _frequencies(attempt: Attempt) -> Floats:
    marks = [m for panel in attempt.frame.panels if isinstance(panel, Panel) for m in panel.marks]
    return np.vstack([mark.at for mark in marks if isinstance(mark, Dots)])


def _relapses(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("kernel", "seed", "view")
    m, first = int(attempt.setting("m")), attempt["first_m"]
    need(m > first, f"m is {m}, and must be past {first}, the first m that gets them all right.")
    wrong = [b.index for b in attempt.frame.board if isinstance(b, Badges) and b.role is Role.ERROR]
    need(
        np.isin(wrong[0], attempt.svm.support).any(),
        f"At m = {m}, every support vector is right.",
    )


def _fails_elsewhere(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("kernel", "view")
    m, errors = int(attempt.setting("few")), attempt.get("errors")
    need(errors is not None, f"At m = {m}, the support vectors are not separable yet.")
    need(errors, f"At m = {m}, all the other points are right too.")


def _products(X: Floats) -> Floats:
    """The first wave runs along x₁ and the second along x₂. Each product is a multiple of 1/2."""
    return np.asarray((2 * np.cos(math.pi * X / 3).prod(axis=0)).round(9))


def _waves_problem(seed: int) -> Variant:
    plus, minus = _PAIRS[seed]
    products = _products(np.array([plus, minus], float))
    return Variant(
        "Two waves were drawn: first √2·cos(πx₁/3), and second √2·cos(πx₂/3). For each, find the "
        f"product of its values at #1 {plus} and #2 {minus}. What estimate of the kernel between "
        "the two points do they give?".replace("-", "−"),
        with_points(_START, [plus], [minus]),
        {
            **dict(zip(_WAVES, map(as_fraction, products), strict=True)),
            "estimate": as_fraction(products.mean()),
        },
    )


def _estimates_the_kernel(attempt: Attempt) -> None:
    products = _products(attempt.X)
    for name, product in zip(_WAVES, products, strict=True):
        need(not attempt.gave(name, product / 2), f"The {name} lacks the two factors of √2.")
        need(
            attempt.gave(name, product),
            f"The {name} is not {attempt.typed(name)}. The angle π/3 is 60°; mind "
            "the signs of the cosines.",
        )
    need(
        attempt.gave("estimate", products.mean()),
        "Both products are right, but the estimate is not "
        f"{attempt.typed('estimate')}. The kernel is a mean over waves.",
    )


GUIDE = Guide(
    steps=(
        Step(
            name="wave",
            title="One wave",
            text=(
                "A wave is the feature √2·cos(⟦⟨ω, x⟩¦ω·x⟧ + φ). The vector ω is its frequency, "
                "and the angle φ shifts it. The solid boundary comes from a weighted mean of m = "
                "30 waves, which imitates the dashed Gaussian SVM."
            ),
            ask="With m = 1, the solid boundary will be made of…",
            then=(
                "A wave changes only along ω, so it paints straight stripes. It takes waves in "
                "several directions to close a curve."
            ),
            start=_START,
            solution=_START.with_params(m=1.0),
            done=_is_striped,
            guesses=(
                Guess("circles", "A bump gives circles. Where is ⟦⟨ω, x⟩¦ω·x⟧ constant?"),
                Guess("parallel lines"),
                Guess("wavy curves", "The wave’s height ripples. Does it change across ω?"),
            ),
        ),
        Step(
            name="mean",
            title="A mean of waves",
            text=(
                "Multiply a random wave’s values at x and x′. If ω is suitably normal and φ "
                "uniform, the mean of that product is the Gaussian K(x, x′). So the SVM’s bumps "
                "are a mixture of waves. The page draws from it, favouring waves that count for "
                "more."
            ),
            ask="Raise m until no point is misclassified.",
            then=(
                "As m grows, the solid rule tends to the dashed one. That has y·f = 1 at each "
                "support vector, so from some m on they are all right."
            ),
            start=_START.with_params(m=1.0),
            solution=_START,
            done=lambda now: now["errors"] == 0,
        ),
        Step(
            name="redraw",
            title="The luck of the draw",
            text=(
                "These 30 waves were drawn at random. The button “Draw other features” draws 30 "
                "new ones for the same points."
            ),
            ask="Which boundary will that change?",
            then=(
                "The dashed SVM is the mixture of all the waves, with no chance in it. A mean of "
                "m waves only estimates it, with an error that shrinks like 1/√m."
            ),
            start=_START,
            solution=opening(LESSON, "reseed"),
            done=_only_the_waves_changed,
            guesses=(
                Guess("only the solid one"),
                Guess("both", "One of them depends only on the points and σ."),
                Guess("neither", "Do two random samples of 30 have exactly the same mean?"),
            ),
        ),
        Step(
            name="finite",
            title="Let an SVM weigh them",
            text=(
                "There is another way. Use the m waves as a lift, and fit a linear SVM to the "
                "images of the ringed support vectors. It chooses its own weight for each wave."
            ),
            ask="Raise m until the support vectors are separable.",
            then=(
                "Here 4 waves are enough, where the mean needed 18. Either rule is built from the "
                "support vectors alone, so it is still a compression. But only those points are "
                "sure to be right."
            ),
            start=_FINITE.with_params(few=1.0),
            solution=_FINITE.with_params(few=4.0),
            done=lambda now: now["margin"] > 0,
        ),
        Step(
            name="frequencies",
            title="Width and frequency",
            text=(
                "“drawn from π” ignores the points. Here π names the distribution of waves that "
                "averages to the kernel. Each dot in the side panel is one wave’s ω, and a longer "
                "ω means closer stripes."
            ),
            ask="If σ halves, the vectors ω become…",
            then=(
                "Narrow bumps need quick waves: each coordinate of ω has variance 2/σ². The panel "
                "rescales to keep the dots in view, so read the numbers on its axes."
            ),
            start=_PRIOR,
            solution=_PRIOR.but(kernel=Gaussian(1.25)),
            done=lambda now: np.allclose(_frequencies(now), 2 * _frequencies(now.before)),
            guesses=(
                Guess("half as long", "That widens the stripes. Can they build a narrower bump?"),
                Guess("no different", "The same waves would average to the same kernel."),
                Guess("twice as long"),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="relapse",
            title="Right, then wrong again",
            problem=lambda _: Variant(
                "The first m that gets every support vector right is marked on the slider. Find a "
                "larger m that gets one wrong again. Change only m.",
                _TO_RELAPSE,
                _TO_RELAPSE.with_params(m=20.0),
            ),
            check=_relapses,
            hint=(
                "The side panel counts the errors at every m. Look for a place where it leaves 0, "
                "and slide there, or type the number."
            ),
        ),
        Exercise(
            name="elsewhere",
            title="Only these are promised",
            problem=lambda _: Variant(
                "Find features on which the SVM separates the support vectors, yet misclassifies "
                "another point. Keep the points, σ and the view.",
                _FINITE.with_params(few=1.0),
                _FINITE.with_params(few=7.0),
            ),
            check=_fails_elsewhere,
            hint=(
                "Too few waves cannot separate the ringed points, and very many act like the "
                "Gaussian kernel. Go up one m at a time."
            ),
        ),
        Exercise(
            name="by-hand",
            title="A kernel from two waves",
            problem=_waves_problem,
            check=_estimates_the_kernel,
            hint=(
                "The first wave reads only x₁, and the second only x₂. The kernel is the mean of "
                "such products over all waves. With only two, the estimate can be far off, even "
                "negative."
            ),
            variants=len(_PAIRS),
        ),
    ),
)
