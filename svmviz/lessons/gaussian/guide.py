"""The steps and exercises of /gaussian."""

import math

from svmviz.kit.answers import agree
from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.gaussian.view import LESSON
from svmviz.scene.numbers import apart, plain
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_SCRAMBLED = opening(LESSON, "scramble")
_TO_SQUEEZE = with_points(_START, [(-3, 0), (-1, 0), (-2, 3)], [(3, 0), (2, 3), (2, -3)])
_ISLANDS = [(x, y) for y in (3, 0, -3) for x in (-3, 0, 3)]
_CLASS_SIZES = ((1, 3), (3, 2), (2, 4), (5, 3), (2, 3), (4, 1))


def _sigma(attempt: Attempt) -> float:
    kernel = attempt.scene.kernel
    return kernel.sigma if isinstance(kernel, Gaussian) else math.nan


def _is_wide(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("lam")
    margin, sigma = attempt["margin"], plain(_sigma(attempt))
    need(
        margin >= 0.26, f"At σ = {sigma} the margin is {apart(margin, 0.26)}, and must reach 0.26."
    )


def _is_squeezed(attempt: Attempt) -> None:
    attempt.move_at_most(1)
    attempt.keep("kernel", "lam")
    margin = attempt["margin"]
    need(margin < 0.05, f"The margin is {apart(margin, 0.05)}, and must fall below 0.05.")


def _has_two_labels_on_one_spot(attempt: Attempt) -> bool:
    blue, orange = ({tuple(point) for point in attempt.X[attempt.y == sign]} for sign in (1, -1))
    return bool(blue & orange)


def _islands_problem(seed: int) -> Variant:
    blue, orange = _CLASS_SIZES[seed]
    total = blue + orange
    scene = with_points(_START, _ISLANDS[:blue], _ISLANDS[blue:total]).but(kernel=Gaussian(0.6))
    b = (orange - blue) / total
    return Variant(
        f"Of these {total} points, {blue} blue and {orange} orange, no two are near: take K as 0 "
        "between different points. The margin is hard, and f(x) = Σ α_i y_i K(x_i, x) ⟦−¦+⟧ b. "
        "Find the α of a blue point, the α of an orange one, and b.",
        scene,
        {
            "blue α": as_fraction(1 + b),
            "orange α": as_fraction(1 - b),
            "b": f"⟦{as_fraction(b)}¦{as_fraction(-b)}⟧",
        },
    )


def _solves_the_islands(attempt: Attempt) -> None:
    b, sign = -float(attempt.y.mean()), attempt.notation.b_sign
    blue, orange, given = (float(attempt.number(name)) for name in ("blue α", "orange α", "b"))
    if attempt.gave("blue α", 1 + b) and attempt.gave("orange α", 1 - b):
        f = round(1 + b - sign * given, 12)
        need(
            attempt.gave("b", sign * b),
            f"Both α are right. With your b, f is {apart(f, 1)} at a blue point, and must be +1.",
        )
        return
    need(min(blue, orange) >= 0, "No α is negative: the sign comes from y.")
    plus, minus = blue * (attempt.y > 0).sum(), orange * (attempt.y < 0).sum()
    need(
        agree(plus, minus),
        f"Your α total {apart(plus, minus)} on the blue points and {apart(minus, plus)} on the "
        "orange ones. Σ α_i y_i = 0 needs the two to balance.",
    )
    need(
        agree(blue + orange, 2),
        f"Your α balance, but f changes by {apart(blue + orange, 2)} from an orange point to a "
        "blue one. It must climb by 2.",
    )
    raise Wrong("Your α nearly solve the equations, but not both are right to three digits.")


GUIDE = Guide(
    steps=(
        Step(
            name="islands",
            title="An island for each point",
            text=(
                "With the Gaussian kernel, f is a constant plus a bump of width σ on each point "
                "with α > 0. Wide bumps look after their neighbours too. Here 10 of them serve 60 "
                "points."
            ),
            ask="Lower σ until all 60 points carry an α.",
            then=(
                "A narrow bump hardly reaches another point, so each point needs its own. Such a "
                "rule is little more than a list of the labels."
            ),
            start=_START,
            solution=_START.but(kernel=Gaussian(0.2)),
            done=lambda now: len(now.svm.support) == len(now.y) >= 60,
        ),
        Step(
            name="scramble",
            title="Labels with no pattern",
            text=(
                "The bumps are wide again, with σ = 3, and the margin is 0.215. The button "
                "“Scramble the labels” deals the same labels out at random."
            ),
            ask="After that, how many points will be misclassified?",
            then=(
                "No bump is a combination of the others, so their heights can give f any values "
                "at distinct points. That is Prop 4.1.11, for every σ. Having no errors proves "
                "nothing. The margin shows the difference: it is over 3,000 times smaller."
            ),
            start=_START,
            solution=_SCRAMBLED,
            done=lambda now: now["errors"] == 0 and now.before["margin"] > 3000 * now["margin"],
            guesses=(
                Guess("none"),
                Guess("a few", "The margin is hard, so nothing limits the heights of the bumps."),
                Guess("about half", "A line would do about that badly. How many α can f adjust?"),
            ),
        ),
        Step(
            name="box",
            title="Refusing to pay",
            text=(
                "Fitting the scrambled labels takes bumps up to 37 million high, which nearly "
                "cancel. The box caps each height α at ⟦λ²¦C⟧."
            ),
            ask="Lower ⟦λ to 1¦C to 1⟧ or less, and watch the errors.",
            then=(
                "Now the random labels show up as many errors. With ⟦λ = 1¦C = 1⟧ there are 25, "
                "while the original labels have none. A pattern is cheap to fit, and noise is "
                "costly."
            ),
            start=_SCRAMBLED,
            solution=_SCRAMBLED.with_params(lam=1.0),
            done=lambda now: now.lam <= 1,
        ),
        Step(
            name="floor",
            title="Too small for the computer",
            text=(
                "Independent bumps make every eigenvalue of the Gram matrix positive. But wide "
                "bumps are nearly alike, so some eigenvalues are tiny. Below the noise floor, "
                "rounding errors can swamp them."
            ),
            ask="Raise σ to 8 or more, and watch the eigenvalues.",
            then=(
                "Some now come out negative, marked ×. The true ones are all still positive, and "
                "the points are still separated. A cross under the floor says nothing about the "
                "kernel."
            ),
            start=_START,
            solution=_START.but(kernel=Gaussian(8)),
            done=lambda now: _sigma(now) >= 8,
        ),
        Step(
            name="clash",
            title="Two labels on one spot",
            text=(
                "The button “Put two labels on one spot” adds a point exactly on top of one of "
                "the other class."
            ),
            ask="Which σ will then separate the points?",
            then=(
                "f cannot be both positive and negative at one spot. This is the only way to "
                "defeat a Gaussian kernel. Move either point by any amount, and every σ separates "
                "them again."
            ),
            start=_START,
            solution=opening(LESSON, "clash"),
            done=lambda now: now.fitted is None and _has_two_labels_on_one_spot(now),
            guesses=(
                Guess("every σ", "Prop 4.1.11 asks one thing of the points. Does it still hold?"),
                Guess("only a tiny σ", "However narrow, the two bumps have the same centre."),
                Guess("no σ at all"),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="width",
            title="The width that suits",
            problem=lambda _: Variant(
                "Change only σ, so that the hard margin is at least 0.26.",
                _START,
                _START.but(kernel=Gaussian(1.5)),
            ),
            check=_is_wide,
            hint=(
                "Very wide bumps bring all the images close together. Very narrow ones treat "
                "neighbours as strangers. Follow the margin between the two."
            ),
        ),
        Exercise(
            name="squeeze",
            title="Separable, but barely",
            problem=lambda _: Variant(
                "Move one point so that the hard margin falls below 0.05, with the points still "
                "separable. Leave σ and ⟦λ¦C⟧ alone.",
                _TO_SQUEEZE,
                moving(_TO_SQUEEZE, 4, (-1.2, 0)),
            ),
            check=_is_squeezed,
            hint=(
                "The margin is at most half the distance between a blue image and an orange one, "
                "and that distance is √(2 − 2K). When is it small?"
            ),
        ),
        Exercise(
            name="by-hand",
            title="Islands by hand",
            problem=_islands_problem,
            check=_solves_the_islands,
            hint=(
                "At each point only its own bump counts, and y·f = 1 there. That gives one "
                "equation for each class. The third is Σ α_i y_i = 0."
            ),
            variants=len(_CLASS_SIZES),
        ),
    ),
)
