"""The steps of /gaussian."""

from dataclasses import replace

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.gaussian.exercises import EXERCISES, MARGIN, RULE, SUPPORT, sigma_of
from svmviz.lessons.gaussian.view import LESSON
from svmviz.scene.notation import WIDTH
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_TESTED = opening(LESSON, test=True)
_SCRAMBLED = opening(LESSON, "scramble")


_ERRORS = replace(RULE, layers=("field", "boundary", "errors"))


def _has_two_labels_on_one_spot(attempt: Attempt) -> bool:
    blue = {tuple(point) for point in attempt.X[attempt.y > 0]}
    orange = {tuple(point) for point in attempt.X[attempt.y < 0]}
    return bool(blue & orange)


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
            show=replace(SUPPORT, controls=("kernel.sigma",), numbers=("errors", "support")),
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
                RULE,
                layers=(*RULE.layers, "test", "test_errors"),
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
            show=replace(RULE, numbers=("margin", "errors"), relabel=MARGIN),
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
            show=RULE,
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
            done=lambda now: sigma_of(now) >= 10 - 1e-9,
            show=Show(large="eigenvalues", controls=("kernel.sigma",), numbers=("errors",)),
            deeper=True,
        ),
    ),
    exercises=EXERCISES,
)
