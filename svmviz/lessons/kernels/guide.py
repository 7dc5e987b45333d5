"""The steps and exercises of /kernels."""

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import listing, moving, opening, with_handles, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.kernels.view import LESSON
from svmviz.scene.kernel_format import OPERANDS
from svmviz.scene.numbers import plain
from svmviz.svm.kernel_rules import Product
from svmviz.svm.kernels import Gaussian, Kernel, Linear, Outer

_START = opening(LESSON)
_AROUND = opening(LESSON, view="around").but(kernel=Gaussian(2))
_UNEXPOSED = with_points(opening(LESSON, "hidden"), [(-1, 0), (1, 0)], [(0, 4.5)])
_MERGED = opening(LESSON, "merge")
_TO_BUILD = with_points(
    opening(LESSON, lam=None).but(kernel=Linear()),
    [(0, 0.5), (1, -0.5), (-1, -0.5), (0.5, 1.5)],
    [(3.5, 0), (2, 3), (-2, 3), (-3.5, 0), (-2, -3), (2, -3)],
)
# Two points, a constant to subtract, and weights that expose it. K(x, x) > 0 at both points, so
# one weight alone will not do.
_TO_EXPOSE = (
    ((2, 0), (0, 2), 3, (1, 1)),
    ((2, 0), (3, 0), 2, (3, -2)),
    ((2, 1), (-1, 2), 3, (1, 1)),
    ((1, 1), (3, 3), 1, (3, -1)),
    ((2, 1), (-2, 0), 1, (1, 1)),
    ((0, 2), (1, 4), 3, (2, -1)),
)


def _basic_blocks(kernel: Kernel) -> list[Kernel]:
    operands = [getattr(kernel, name) for name in OPERANDS if hasattr(kernel, name)]
    return [block for operand in operands for block in _basic_blocks(operand)] or [kernel]


def _is_built_from_linear(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("lam")
    kernel = attempt.scene.kernel
    need(
        set(_basic_blocks(kernel)) == {Linear()},
        "Of the basic kernels, only “linear” is allowed. Put it inside the rules.",
    )
    need(kernel.surely_positive, "A difference or a tanh breaks the rules. Take it out.")
    if attempt.fitted is None:
        raise Wrong(attempt.why_unanswered())


def _witness_problem(seed: int) -> Variant:
    plus, minus, constant, (first, second) = _TO_EXPOSE[seed]
    scene = with_points(_START, [plus], [minus]).but(kernel=Linear() - constant * Outer("1"))
    return Variant(
        f"Show that K(x, x′) = ⟦⟨x, x′⟩¦x·x′⟧ − {constant} is not positive. Find weights α₁ and "
        "α₂ for these two points, of any sign, with αᵀKα < 0. The labels play no part. "
        f"{listing(scene)}",
        scene,
        {"α₁": str(first), "α₂": str(second)},
    )


def _is_a_witness(attempt: Attempt) -> None:
    # Whole entries and fractions, so that rounding cannot turn 0 into a negative number.
    (own, between), (_, other) = attempt.scene.kernel(attempt.X, attempt.X).astype(int).tolist()
    first, second = attempt.number("α₁"), attempt.number("α₂")
    value = own * first**2 + 2 * between * first * second + other * second**2
    need(value < 0, f"Your weights give αᵀKα = {plain(float(value))}, and it must be below 0.")


GUIDE = Guide(
    steps=(
        Step(
            name="around",
            title="A kernel as a picture",
            text=(
                "Fix one point x, and shade each x′ by K(x, x′). For the Gaussian kernel, exp(−‖x "
                "− x′‖²/σ²), that is a bump. Its height K(x, x) is the squared length of x’s "
                "image."
            ),
            ask="If the handle x moves from (2, 2) to the origin, K(x, x)…",
            then=(
                "The Gaussian sees only distances, so the bump moves without changing shape. "
                "Every image has length 1, and nearby points have images that point almost the "
                "same way."
            ),
            start=_AROUND,
            solution=with_handles(_AROUND, probe=(0, 0)),
            done=lambda now: (
                now.scene.kernel([(0, 0)], [(0, 0)]) == now.scene.kernel([(2, 2)], [(2, 2)])
            ),
            guesses=(
                Guess("falls to 0", "The linear kernel’s would. Put x′ = x into this formula."),
                Guess("stays as it is"),
                Guess("grows", "Does the formula ask where x is, or how far it is from x′?"),
            ),
        ),
        Step(
            name="product",
            title="New kernels from old",
            text=(
                "The Gram matrix holds K(x_i, x_j) for all pairs of points. For any weights α, "
                "αᵀKα is the squared length of Σ α_i φ(x_i), so no eigenvalue is negative. A "
                "kernel whose Gram matrices are all like that is called positive."
            ),
            ask="Change the top block from “the sum of” to “the product of”.",
            then=(
                "Still positive. A sum joins two lists of features, and a product multiplies them "
                "in pairs. Positive multiples and exp keep a kernel positive too."
            ),
            start=_START,
            solution=_START.but(kernel=Gaussian(2) * (0.1 * Linear())),
            done=lambda now: (
                isinstance(now.scene.kernel, Product) and now.scene.kernel.surely_positive
            ),
        ),
        Step(
            name="difference",
            title="Breaking the rules",
            text=(
                "Back to the sum: a Gaussian, plus 0.1 times the linear kernel ⟦⟨x, x′⟩¦x·x′⟧. "
                "Each part is positive. Now suppose that we subtract the second part instead."
            ),
            ask="The difference is…",
            then=(
                "K(x, x) = 1 − 0.1‖x‖² is negative far from the origin, and no squared length can "
                "be. So there is no feature space, and no SVM. The crosses in the side panel are "
                "negative eigenvalues."
            ),
            start=_START,
            solution=_START.but(kernel=Gaussian(2) - 0.1 * Linear()),
            done=lambda now: now["negative"] < 0,
            guesses=(
                Guess("positive, as both parts are", "Work out K(x, x) for x = (4, 0)."),
                Guess("positive, as 0.1 is small", "K(x, x) holds 0.1‖x‖². Does that stay small?"),
                Guess("not positive"),
            ),
        ),
        Step(
            name="expose",
            title="Passing one test",
            text=(
                "This kernel is a narrow Gaussian minus half a wide one. On these three points "
                "its Gram matrix has no negative eigenvalue, and an SVM is fitted."
            ),
            ask=(
                "Drag #3, the orange square at the top, slowly down towards the blue pair, until "
                "the boundary vanishes."
            ),
            then=(
                "The same kernel now gives αᵀKα < 0. One set of points can prove that a kernel is "
                "not positive, but none can prove that it is. That is what the rules are for."
            ),
            start=_UNEXPOSED,
            solution=moving(_UNEXPOSED, 3, (0, 1.7)),
            done=lambda now: now["negative"] < 0,
        ),
        Step(
            name="merge",
            title="What a kernel cannot see",
            text=(
                "A Gaussian stays positive if the points first pass through any function g. But "
                "g(x) = x₁ forgets the height: #2 at (1, 3) and #5 at (1, −2) get one image, and "
                "their labels differ."
            ),
            ask="Choose another “g(x) =”, so that there is a hard margin.",
            then=(
                "Positive means that a feature space exists. It does not mean that the classes "
                "are apart there: a kernel can only separate points that it tells apart."
            ),
            start=_MERGED,
            solution=_MERGED.but(kernel=Gaussian(2)),
            done=lambda now: now.setting("lam") is None and now["margin"] > 0,
        ),
    ),
    exercises=(
        Exercise(
            name="build",
            title="A curve from straight parts",
            problem=lambda _: Variant(
                "Build a kernel that separates these points with a hard margin. Use only "
                "“linear” blocks and the rules that keep a kernel positive. Leave the points and "
                "⟦λ¦C⟧ alone.",
                _TO_BUILD,
                _TO_BUILD.but(kernel=Linear() * Linear()),
            ),
            check=_is_built_from_linear,
            hint=(
                "A ring needs features such as x₁² and x₂². The linear kernel has x₁ and x₂. What "
                "does each rule do to the features?"
            ),
        ),
        Exercise(
            name="by-hand",
            title="Expose a kernel by hand",
            problem=_witness_problem,
            check=_is_a_witness,
            hint=(
                "Write down the 2 × 2 Gram matrix. Then αᵀKα = K₁₁α₁² + 2K₁₂α₁α₂ + K₂₂α₂². Put α₂ "
                "= 1, and find the lowest point of the parabola in α₁."
            ),
            variants=len(_TO_EXPOSE),
        ),
    ),
)
