"""The steps of /kernels."""

import math
from dataclasses import replace

from svmviz.kit.attempt import GO_BACK, Attempt, need
from svmviz.kit.scenes import moving, opening, with_handles, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.kernels.exercises import BUILDER, EXERCISES, RULE
from svmviz.lessons.kernels.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.svm.kernel_rules import Difference, Product, Sum
from svmviz.svm.kernels import Gaussian, Linear

_START = opening(LESSON)
_FOUR = with_points(_START, [(-3, 2), (-2, 1)], [(1, -3), (2.5, -2.5)]).but(kernel=Gaussian(2))
_AROUND = _FOUR.with_params(view="around")
_FAR_OUT = with_handles(_AROUND, probe=(4, 0))
_UNEXPOSED = with_points(opening(LESSON, "hidden"), [(-1, 1), (-1, -1)], [(3.5, 0)])
_MERGED = opening(LESSON, "merge")


_SHADING = Show(layers=("field",), numbers=("kernel",))
_SHADING_AND_VALUE = replace(_SHADING, numbers=("kernel", "at_x"))


def _first_and_third(attempt: Attempt) -> float:
    """K between the points #1 and #3."""
    return float(attempt.scene.kernel(attempt.X, attempt.X)[0, 2])


def _joins_the_same_parts_by(rule: type[Product | Difference], now: Attempt) -> bool:
    kernel, parts = now.scene.kernel, (Gaussian(2), Linear())
    need(
        kernel in (Sum(*parts), Product(*parts), Difference(*parts)),
        f"Change only the first row of the builder, and keep its two parts. {GO_BACK}",
    )
    return isinstance(kernel, rule)


def _tells_the_points_apart(now: Attempt) -> bool:
    need(
        isinstance(now.scene.kernel, Gaussian),
        f"Keep the Gaussian kernel, and change its function g. {GO_BACK}",
    )
    return bool(now["margin"] > 0)


GUIDE = Guide(
    steps=(
        Step(
            name="around",
            title="A kernel as a picture",
            text=(
                "A [kernel](kernel) K(x, x′) says how alike two points are. Could you make up any "
                "formula, and use it as a kernel? No: some formulas give no SVM at all. This "
                "lesson shows how to tell, and how to build kernels that are safe.\n\n"
                "First, look at one. We fix a point x, the purple handle, and shade every other "
                "place x′ by the value of K(x, x′). A stronger blue is a larger value, and each "
                "ring joins places of equal value. This is the [Gaussian kernel](gaussian),\n\n"
                "K(x, x′) = ⟦exp(−‖x − x′‖²/σ²)¦exp(−γ‖x − x′‖²)⟧\n\n"
                "with ⟦σ = 2¦γ = 0.25⟧. Its value at x itself is K(x, x)."
            ),
            ask="If the handle x moves from (2, 2) to (0, 0), then K(x, x)…",
            then=(
                "The Gaussian kernel depends only on the distance between the two points. So the "
                "[bump](bump) moves without changing its shape, and its top is always 1."
            ),
            start=_AROUND,
            solution=with_handles(_AROUND, probe=(0, 0)),
            done=lambda now: now["at_x"] == now.before["at_x"] == 1,
            guesses=(
                Guess("falls to 0", "Put x′ = x into the formula. What is the distance then?"),
                Guess("stays as it is"),
                Guess("grows", "Does the formula ask where x is, or only how far it is from x′?"),
            ),
            show=replace(_SHADING, numbers=()),
            show_after=replace(_SHADING, numbers=("at_x",)),
        ),
        Step(
            name="gram",
            title="All that the SVM sees",
            text=(
                "To find its boundary, the SVM needs the kernel’s value for each pair of training "
                "points. We can write these values in a table, with one row and one column for "
                "each point. The table is called the [Gram matrix](gram-matrix).\n\nHere it is "
                "for the Gaussian kernel and the four points on the board. The blue points #1 and "
                "#2 are close together, so their cell holds a large value. They are far from the "
                "orange points #3 and #4, so those cells hold nearly 0. The diagonal compares "
                "each point with itself."
            ),
            ask="If #3 moves close to #1, the cell in row #1 and column #3…",
            then=(
                "The kernel measures nearness, and knows nothing of the classes. The cell in row "
                "#3 and column #1 changed too, since K(x, x′) = K(x′, x). This table and the "
                "labels are all that the SVM knows about its training points."
            ),
            start=_FOUR,
            solution=moving(_FOUR, 3, (-3, 2.8)),
            done=lambda now: _first_and_third(now.before) < 0.005 and _first_and_third(now) > 0.8,
            guesses=(
                Guess("rises towards 1"),
                Guess("stays near 0", "The classes differ, but does the formula for K use them?"),
                Guess(
                    "becomes negative", "A Gaussian kernel is exp of something, so never below 0."
                ),
            ),
            show=Show(large="gram", small=BOARD),
        ),
        Step(
            name="difference",
            title="A formula that fails",
            text=(
                "A kernel must be the [inner product](dot-product) of two images in some [feature "
                "space](feature-space). So K(x, x) is the squared length of the image of x, and "
                "it can never be negative.\n\n"
                "The simplest kernel is the linear kernel, ⟦⟨x, x′⟩¦x·x′⟧, which does not lift "
                "the points at all. The picture shows the Gaussian kernel plus 0.1 times the "
                "linear kernel. Orange shading means a negative value, which is fine between two "
                "different points. This sum is a true kernel. Now suppose that we subtract the "
                "second part, and do not add it."
            ),
            ask="Is the Gaussian kernel minus 0.1 times the linear kernel a true kernel?",
            then=(
                "Now K(x, x) = 1 − 0.1‖x‖². At the handle, x = (4, 0), that is −0.6. No image has "
                "a negative squared length. So this formula has no feature space, and it gives "
                "no SVM."
            ),
            start=_FAR_OUT.but(kernel=Gaussian(2) + 0.1 * Linear()),
            solution=_FAR_OUT.but(kernel=Gaussian(2) - 0.1 * Linear()),
            done=lambda now: math.isclose(now["at_x"], -0.6),
            guesses=(
                Guess("yes, since both parts are", "Work out K(x, x) for x = (4, 0)."),
                Guess(
                    "yes, since 0.1 is small", "K(x, x) has the term 0.1‖x‖². Is that always small?"
                ),
                Guess("no"),
            ),
            show=_SHADING_AND_VALUE,
        ),
        Step(
            name="expose",
            title="The full test",
            text=(
                "Other lengths can go wrong too. Give point number i a weight α_i. These weights "
                "are not the pushes of the SVM: they may be any numbers, even negative ones. "
                "Multiply each image by its weight, and add them up. The squared length of this "
                "sum is\n\n"
                "αᵀKα = Σ α_i α_j K(x_i, x_j)\n\n"
                "There is one term for each cell of the [Gram matrix](gram-matrix): i is its row, "
                "and j its column. αᵀKα is a short name for the total. A kernel is called "
                "[positive](positive-kernel) if αᵀKα is never negative, for any points and any "
                "weights. Exactly these kernels have a feature space.\n\n"
                "The kernel here is a narrow Gaussian minus half of a wide one. It passes the "
                "test on these three points, so the SVM finds a [boundary](boundary)."
            ),
            ask=(
                "Drag the orange point #3 slowly towards the blue pair, until the boundary "
                "vanishes."
            ),
            then=(
                "With the weights shown on the ringed points, αᵀKα is negative. So this kernel is "
                "not positive. One set of points can prove that. But no set of points can prove "
                "that a kernel is positive, since it might fail on the next."
            ),
            start=_UNEXPOSED,
            solution=moving(_UNEXPOSED, 3, (0.7, 0)),
            done=lambda now: now["negative"] < 0,
            show=replace(RULE, numbers=("negative",), small="gram"),
        ),
        Step(
            name="product",
            title="New kernels from old",
            text=(
                "We cannot test every set of points. Instead we start from kernels that are known "
                "to be [positive](positive-kernel), such as the linear and the Gaussian kernel. "
                "Then we join them by safe rules. A sum of positive kernels is positive. So is a "
                "product, a multiple by a positive number, and exp of a positive kernel.\n\nThe "
                "menus in this step are the kernel builder. It has one row for each block of a "
                "formula. Its first row says “the sum of”, and the next two rows are the parts of "
                "that sum. Leave the Gaussian’s own settings as they are for now."
            ),
            ask="In the builder, change “the sum of” to “the product of”.",
            then=(
                "The boundary has changed, but there is still an SVM. Each rule makes new features "
                "from old ones. A sum joins the two lists of features. A product multiplies each "
                "feature of one list by each feature of the other. No such rule exists for a "
                "difference."
            ),
            start=_START,
            solution=_START.but(kernel=Gaussian(2) * Linear()),
            done=lambda now: _joins_the_same_parts_by(Product, now),
            show=BUILDER,
        ),
        Step(
            name="merge",
            title="What a kernel cannot see",
            text=(
                "There is one more safe rule. We may first put each point through a function g, "
                "and then use the [Gaussian kernel](gaussian) on the results. The builder calls "
                "this setting “g(x) =”. With g(x) = x, nothing changes.\n\n"
                "Here g(x) = x₁, which keeps the first coordinate and forgets the second. So the "
                "blue point #2 at (1, 3) and the orange point #5 at (1, −2) get the same image. "
                "No boundary can pass between them, and there is no [hard margin](hard-margin)."
            ),
            ask="Choose another function under “g(x) =”, so that a boundary appears.",
            then=(
                "A [positive kernel](positive-kernel) always has a feature space. But the classes "
                "need not be apart there. A kernel can only separate points that it can tell "
                "apart, so choose one that keeps what matters in your data."
            ),
            start=_MERGED,
            solution=_MERGED.but(kernel=Gaussian(2)),
            done=_tells_the_points_apart,
            show=BUILDER,
        ),
        Step(
            name="eigenvalues",
            title="How a computer tests a kernel",
            text=(
                "How can a computer try all weights α at once? It uses a fact from linear "
                "algebra. The [Gram matrix](gram-matrix) of 24 points has 24 numbers called its "
                "[eigenvalues](eigenvalue). Some weights make αᵀKα negative exactly when one of "
                "these numbers is negative.\n\n"
                "The chart has a dot for each eigenvalue of the sum that you saw before. Its "
                "height shows the size, on a scale of powers of 10. A negative eigenvalue would be "
                "drawn as a cross. In the grey zone, a value is so small that the computer’s "
                "rounding can change its sign."
            ),
            ask="In the builder, change “the sum of” to “the difference of”.",
            then=(
                "Two crosses appear, far outside the grey zone. So they do not come from rounding, "
                "and this kernel is not [positive](positive-kernel)."
            ),
            start=_START,
            solution=_START.but(kernel=Gaussian(2) - Linear()),
            done=lambda now: _joins_the_same_parts_by(Difference, now),
            show=Show(large="eigenvalues", controls=("kernel",), numbers=("kernel",)),
            deeper=True,
        ),
    ),
    exercises=EXERCISES,
)
