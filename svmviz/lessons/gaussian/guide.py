"""The steps and exercises of /gaussian."""

import math
from dataclasses import replace

from svmviz.kit.answers import agree
from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import as_fraction, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.gaussian.view import LESSON
from svmviz.scene.notation import WIDTH
from svmviz.scene.numbers import apart
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_TESTED = opening(LESSON, test=True)
_SCRAMBLED = opening(LESSON, "scramble")
_TO_SQUEEZE = with_points(_START, [(-3, 0), (-1, 0), (-2, 3)], [(3, 0), (2, 3), (2, -3)])
_ISLANDS = [(x, y) for y in (3, 0, -3) for x in (-3, 0, 3)]
_CLASS_SIZES = ((1, 3), (3, 2), (2, 4), (5, 3), (2, 3), (4, 1))


_RULE = Show(layers=("field", "boundary"), unlabelled=("boundary",))
_SUPPORT = replace(_RULE, layers=("field", "boundary", "support"))
_ERRORS = replace(_RULE, layers=("field", "boundary", "errors"))
_MARGIN = {"margin": r"\text{margin in feature space}"}


def _sigma(attempt: Attempt) -> float:
    kernel = attempt.scene.kernel
    return kernel.sigma if isinstance(kernel, Gaussian) else math.nan


def _is_wide(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("lam")
    margin = attempt["margin"]
    need(
        margin >= 0.26,
        f"At {WIDTH.equals(_sigma(attempt))} the margin is {apart(margin, 0.26)}, and must reach "
        "0.26.",
    )


def _is_squeezed(attempt: Attempt) -> None:
    attempt.move_at_most(1)
    attempt.keep("kernel", "lam")
    margin = attempt["margin"]
    need(margin < 0.05, f"The margin is {apart(margin, 0.05)}, and must fall below 0.05.")


def _has_two_labels_on_one_spot(attempt: Attempt) -> bool:
    blue = {tuple(point) for point in attempt.X[attempt.y > 0]}
    orange = {tuple(point) for point in attempt.X[attempt.y < 0]}
    return bool(blue & orange)


def _islands_problem(seed: int) -> Variant:
    blue, orange = _CLASS_SIZES[seed]
    total = blue + orange
    scene = with_points(_START, _ISLANDS[:blue], _ISLANDS[blue:total]).but(kernel=Gaussian(0.6))
    b = (orange - blue) / total
    answers = {
        "blue α": as_fraction(1 + b),
        "orange α": as_fraction(1 - b),
        "b": f"⟦{as_fraction(b)}¦{as_fraction(-b)}⟧",
    }
    return Variant(
        f"There are {total} points, {blue} blue and {orange} orange. The [bumps](bump) are so "
        "narrow that you may take K as 0 between different points. The margin is hard, and the "
        "[score](score) is\n\n"
        "f(x) = Σ α_i y_i K(x_i, x) ⟦−¦+⟧ b\n\n"
        "Find the [multiplier α](alpha) of a blue point, that of an orange point, and b.",
        scene,
        answers,
        working=(
            "At a blue point only its own bump counts, and the score is +1. So α ⟦−¦+⟧ b = 1, and "
            "the blue α is 1 ⟦+¦−⟧ b. At an orange point, −α ⟦−¦+⟧ b = −1, so the orange α is "
            "1 ⟦−¦+⟧ b.\n\n"
            "The two classes must have the same total α:\n\n"
            f"{blue} × (1 ⟦+¦−⟧ b) = {orange} × (1 ⟦−¦+⟧ b)\n\n"
            f"This gives b = {answers['b']}. So the blue α is {answers['blue α']}, and the orange "
            f"α is {answers['orange α']}."
        ),
    )


def _solves_the_islands(attempt: Attempt) -> None:
    b = -float(attempt.y.mean())
    sign = attempt.notation.b_sign
    blue = float(attempt.number("blue α"))
    orange = float(attempt.number("orange α"))
    if attempt.gave("blue α", 1 + b) and attempt.gave("orange α", 1 - b):
        score = round(1 + b - sign * float(attempt.number("b")), 12)
        need(
            attempt.gave("b", sign * b),
            f"Both α are right. With your b, the score is {apart(score, 1)} at a blue point, and "
            "must be +1.",
        )
        return
    need(min(blue, orange) >= 0, "No α is negative. The sign of a bump comes from its label y.")
    blue_total = blue * (attempt.y > 0).sum()
    orange_total = orange * (attempt.y < 0).sum()
    need(
        agree(blue_total, orange_total),
        f"Your α add up to {apart(blue_total, orange_total)} on the blue points, and to "
        f"{apart(orange_total, blue_total)} on the orange ones. The two totals must be equal.",
    )
    need(
        agree(blue + orange, 2),
        f"Your α balance, but the score changes by {apart(blue + orange, 2)} from an orange point "
        "to a blue one. It must rise by 2.",
    )
    raise Wrong("Your α nearly solve the equations, but not both are right to three digits.")


GUIDE = Guide(
    steps=(
        Step(
            name="islands",
            title="An island for each point",
            text=(
                "This rule gets all 60 training points right. Does that make it a good rule? This "
                "lesson shows why, with the [Gaussian kernel](gaussian), having no errors tells "
                "you almost nothing.\n\n"
                "The rule puts a [bump](bump) on each ringed [support vector](support-vector), and "
                "adds the bumps up. ⟦The setting σ is the width of the bumps.¦The setting γ "
                "decides their width: the larger γ is, the narrower they are.⟧ A wide bump also "
                "covers the neighbours of its point. So here 10 bumps are enough for all 60 points."
            ),
            ask=(
                "⟦Lower σ¦Raise γ⟧ to make the bumps narrower, until all 60 points are support "
                "vectors."
            ),
            then=(
                "A narrow bump hardly reaches another point, so each point needs its own. There "
                "are still no errors. But the boundary has broken into islands that hug the "
                "points. The rule is now little more than a list of the training points."
            ),
            start=_START,
            solution=_START.but(kernel=Gaussian(0.2)),
            done=lambda now: now["support"] == len(now.y) >= 60,
            show=replace(_SUPPORT, controls=("kernel.sigma",), numbers=("errors", "support")),
        ),
        Step(
            name="overfit",
            title="Overfitting",
            text=(
                "Here are the wide bumps again, with 400 [test points](test-set) drawn as hollow "
                "marks. They come from the same source as the 60 training points, but the SVM "
                "does not learn from them.\n\n"
                "The [training error](training-error) and the [test error](test-error) are both "
                "0%. We know that the training error stays at 0% when the bumps become narrow "
                "islands."
            ),
            ask="Make the bumps narrower, until the test error is above 10%.",
            then=(
                "Each red ring is a blue test point that fell between the islands, and was called "
                "orange. The rule has learnt where the training points are, and has missed the "
                "pattern behind them. This is [overfitting](overfitting). The training error "
                "cannot reveal it: only new points can."
            ),
            start=_TESTED,
            solution=_TESTED.but(kernel=Gaussian(0.2)),
            done=lambda now: now["test_error"] > 0.1 and now["training_error"] == 0,
            show=replace(
                _RULE,
                layers=(*_RULE.layers, "test", "test_errors"),
                controls=("kernel.sigma",),
                numbers=("training_error", "test_error"),
            ),
        ),
        Step(
            name="scramble",
            title="Labels with no pattern",
            text=(
                f"The bumps are wide again, with {WIDTH.equals(3)}. The [margin](margin) is 0.215. "
                "It is measured in [feature space](feature-space), and not on the board.\n\n"
                "Now suppose that we scramble the labels. The points stay where they are, but the "
                "colours are dealt out again at random. There is then no pattern left to learn. "
                "We still ask for a [hard margin](hard-margin), so the bumps may be as high as "
                "they need to be."
            ),
            ask=(
                "After the labels are scrambled, how many of the 60 points will the rule get wrong?"
            ),
            then=(
                "The SVM can choose 60 heights, one for each bump. That is enough to give the "
                "[score](score) any values at 60 different points, whatever the width of the "
                "bumps. So a Gaussian kernel separates any labels. Only the margin warns us: it is "
                "now over 3,000 times smaller. Many points seem to lie on the boundary. Each is "
                "on its correct side, but too close to the curve for the gap to show."
            ),
            start=_START,
            solution=_SCRAMBLED,
            done=lambda now: now["errors"] == 0 and now.before["margin"] > 3000 * now["margin"],
            guesses=(
                Guess("none"),
                Guess("a few", "The margin is hard, so nothing limits the heights of the bumps."),
                Guess("about half", "A line would do about that badly. How many bumps can we use?"),
            ),
            show=replace(_RULE, numbers=("margin", "errors"), relabel=_MARGIN),
        ),
        Step(
            name="box",
            title="A limit on the bumps",
            text=(
                "The height of a point’s [bump](bump) is its weight α. To fit the scrambled "
                "labels, the SVM needs bumps up to 37 million high. They nearly cancel each "
                "other, and leave a score of just +1 or −1 at each support vector.\n\n"
                "The [regularisation setting ⟦λ¦C⟧](regularisation) can forbid this. A [soft "
                "margin](soft-margin) limits how hard each point can push, which here means that "
                "no α may exceed ⟦λ²¦C⟧. The rule may then make errors, and each "
                "[misclassified](misclassified) point gets a small mark."
            ),
            ask="Lower ⟦λ¦C⟧ to 1 or less, and watch the number of errors.",
            then=(
                "With ⟦λ¦C⟧ = 1, the scrambled labels give 25 errors, while the original labels "
                "give none. Low bumps are enough for a real pattern, but not for random labels. "
                "This is how regularisation guards against [overfitting](overfitting)."
            ),
            start=_SCRAMBLED,
            solution=_SCRAMBLED.with_params(lam=1.0),
            done=lambda now: now.lam <= 1,
            show=replace(_ERRORS, controls=("params.lam",), numbers=("errors", "alpha_max")),
        ),
        Step(
            name="clash",
            title="Two labels on one spot",
            text=(
                "Here are the original labels again, with a [hard margin](hard-margin). So far the "
                "[Gaussian kernel](gaussian) has separated everything that we gave it. Can "
                "anything defeat it?\n\n"
                "Suppose that we add one more point, exactly on top of a point of the other "
                "class. This happens in real data: two birds of different species can have the "
                "same measurements."
            ),
            ask="With two labels on one spot, which bumps can still separate all the points?",
            then=(
                "The [score](score) cannot be both positive and negative at one spot. This is the "
                "only way to defeat a Gaussian kernel. If either point moves, however little, "
                "bumps of any width can separate the classes again."
            ),
            start=_START,
            solution=opening(LESSON, "clash"),
            done=lambda now: now.fitted is None and _has_two_labels_on_one_spot(now),
            guesses=(
                Guess("bumps of any width", "What would the score have to be at that spot?"),
                Guess("only very narrow bumps", "However narrow, the two bumps have one centre."),
                Guess("no bumps at all"),
            ),
            show=_RULE,
        ),
        Step(
            name="floor",
            title="Too small for the computer",
            text=(
                "Why can the bumps fit any labels? Because no bump is a weighted sum of the "
                "others. In the words of linear algebra, every [eigenvalue](eigenvalue) of the "
                "[Gram matrix](gram-matrix) is greater than 0. The chart shows all 60, on a scale "
                "of powers of 10.\n\n"
                "But wide bumps are nearly alike, and then some eigenvalues are tiny. A computer "
                "usually keeps about 16 digits of each number. In the grey zone, its rounding "
                "errors can be larger than the eigenvalue itself."
            ),
            ask="Make the bumps wider: ⟦raise σ to 10 or more¦lower γ to 0.01 or less⟧.",
            then=(
                "Some eigenvalues now come out negative, and are drawn as crosses. The true ones "
                "are all still positive, and there are still no errors. A cross in the grey zone "
                "tells you about the computer, and not about the kernel."
            ),
            start=_START,
            solution=_START.but(kernel=Gaussian(10)),
            done=lambda now: _sigma(now) >= 10 - 1e-9,
            show=Show(large="eigenvalues", controls=("kernel.sigma",), numbers=("errors",)),
            deeper=True,
        ),
    ),
    exercises=(
        Exercise(
            name="width",
            title="The width that suits",
            problem=lambda _: Variant(
                "Bumps of any width separate these points, but some widths give a larger "
                "[margin](margin) than others. Change only ⟦σ¦γ⟧, so that the margin is at least "
                "0.26.",
                _START,
                _START.but(kernel=Gaussian(1.5)),
                working=(
                    f"Try some widths, and watch the margin. It is 0.215 at {WIDTH.equals(3)}, "
                    f"where the bumps are wide. It rises to 0.267 at {WIDTH.equals(1.5)}, which is "
                    f"enough. With still narrower bumps it falls again, to 0.228 at "
                    f"{WIDTH.equals(0.8)}. The best bumps are about as wide as the gap between the "
                    "classes."
                ),
            ),
            check=_is_wide,
            hint=(
                "Very wide bumps make all the points look alike. Very narrow ones make even close "
                "neighbours look different. The largest margin lies between the two."
            ),
            show=replace(_RULE, controls=("kernel.sigma",), numbers=("margin",), relabel=_MARGIN),
        ),
        Exercise(
            name="squeeze",
            title="Separable, but barely",
            problem=lambda _: Variant(
                "Move one point, so that the [margin](margin) falls below 0.05. The classes must "
                "still be [separable](separable).",
                _TO_SQUEEZE,
                moving(_TO_SQUEEZE, 4, (-1.2, 0)),
                working=(
                    "Move the orange point #4 to (−1.2, 0), only 0.2 from the blue point #2. With "
                    f"{WIDTH.equals(3)}, the kernel between them is K = 0.9956. So their images "
                    "are √(2 − 2K) = 0.094 apart.\n\n"
                    "The band must fit between these two images, so the margin is at most 0.047. "
                    "The points are on different spots, so they are still separable."
                ),
            ),
            check=_is_squeezed,
            hint=(
                "The margin is at most half the distance between a blue image and an orange one. "
                "That distance is √(2 − 2K), where K is the kernel’s value for the two points. "
                "When is K close to 1?"
            ),
            show=replace(_RULE, numbers=("margin",), relabel=_MARGIN),
        ),
        Exercise(
            name="by-hand",
            title="Islands by hand",
            problem=_islands_problem,
            check=_solves_the_islands,
            hint=(
                "At each point only its own bump counts. The score must be +1 at a blue point, and "
                "−1 at an orange one. That gives two equations. The third is Σ α_i y_i = 0: the "
                "two classes have the same total α."
            ),
            variants=len(_CLASS_SIZES),
            show=replace(_SUPPORT, numbers=("alpha_max", "b")),
            deeper=True,
        ),
    ),
)
