"""The exercises of /kernels."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.dice import Dice
from svmviz.kit.movable import NO_POINT
from svmviz.kit.scenes import listing, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.kernels import TEXT
from svmviz.lessons.kernels.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.scene.kernel_format import OPERANDS
from svmviz.scene.numbers import apart, as_fraction, plain
from svmviz.scene.scene import Point
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Kernel, Linear, Outer
from svmviz.svm.solution import fit

RULE = Show(layers=("field", "boundary", "witness"), unlabelled=("boundary",))
BUILDER = replace(RULE, controls=("kernel",), numbers=("kernel",))

_START = opening(LESSON)
_INSIDE = [(0, 0.5), (1, -0.5), (-1, -0.5), (0.5, 1.5)]
_RING = [(3.5, 0), (2, 3), (-2, 3), (-3.5, 0), (-2, -3), (2, -3)]
_PRODUCT = Linear() * Linear()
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


def _build_problem(inside: Sequence[Point], ring: Sequence[Point]) -> Variant:
    start = with_points(opening(LESSON, lam=None).but(kernel=Linear()), inside, ring)
    most = max(x * x + y * y for x, y in inside)
    least = min(x * x + y * y for x, y in ring)
    return Variant(
        "Build a kernel that separates these points with a [hard margin](hard-margin). "
        "Use only “linear” blocks, and the rules that keep a kernel "
        "[positive](positive-kernel). Leave the points where they are.",
        start,
        start.but(kernel=_PRODUCT),
        working=(
            f"The value x₁² + x₂² is at most {plain(most, 4)} for the blue points, and at least "
            f"{plain(least, 4)} for the orange ones. So the features x₁² and x₂² are enough to "
            "separate them.\n\n"
            "The linear kernel has the features x₁ and x₂. A product multiplies features "
            "in pairs, so linear times linear has x₁², x₁x₂ and x₂². Choose “the product "
            "of”, and set both of its parts to “linear”."
        ),
    )


def _own_build(dice: Dice) -> Variant:
    """One kernel separates every ring, so each student must also reach a margin of their own."""
    motion = dice.motion(0)
    inside = motion.of_points(dice.shaken(_INSIDE, 0.3, 0.1))
    ring = motion.of_points(dice.shaken(_RING, 0.5, 0.1))
    low = dice.whole(7, 24)
    high, middle = low + 1, low + 0.5
    problem = _build_problem(inside, ring)
    margin = fit(*problem.start.data.arrays(), kernel=_PRODUCT).margin
    factor = round((middle / margin) ** 2, 1)
    return Variant(
        f"{problem.text}\n\nThe [margin](margin) must also be from {low} to {high}. A multiple of "
        "a kernel has the same boundary, but another margin.",
        problem.start,
        problem.start.but(kernel=factor * _PRODUCT),
        working=(
            f"{problem.working}\n\nThe margin is now {plain(margin)}. Multiplying a kernel by c "
            "multiplies every squared length by c, and so the margin by √c. For a margin near "
            f"{plain(middle)}, c must be about ({plain(middle)}/{plain(margin)})². Change the "
            "first row to “a multiple of”, which keeps the product as its part. Set its factor to "
            f"{plain(factor, 4)}, and the margin is {plain(margin * factor**0.5)}."
        ),
        given={"margins": [low, high]},
    )


def _basic_blocks(kernel: Kernel) -> list[Kernel]:
    operands = [getattr(kernel, name) for name in OPERANDS if hasattr(kernel, name)]
    if not operands:
        return [kernel]
    return [block for operand in operands for block in _basic_blocks(operand)]


def _is_built_from_linear(attempt: Attempt) -> None:
    attempt.keep("lam")
    kernel = attempt.scene.kernel
    need(
        set(_basic_blocks(kernel)) == {Linear()},
        "Of the basic kernels, only “linear” is allowed. Change the other basic blocks to it.",
    )
    need(kernel.surely_positive, "A difference or a tanh breaks the rules. Take it out.")
    if attempt.fitted is None:
        raise Wrong(attempt.why_unanswered())
    if "margins" in attempt.given:
        low, high = attempt.given["margins"]
        margin = attempt["margin"]
        need(
            low <= margin <= high,
            f"Your kernel separates the points. But the margin is {apart(margin, low, high)}, and "
            f"must be from {low} to {high}.",
        )


def _own_witness(dice: Dice) -> Variant:
    """Only weights near one ratio will do, so a guess seldom works."""
    while True:
        p, q, r, t = (dice.whole(-4, 4) for _ in range(4))
        constant = dice.whole(1, 6)
        first = p * p + q * q - constant
        between = p * r + q * t - constant
        second = r * r + t * t - constant
        is_small = 0 < first <= 16 and 0 < second <= 16
        barely_fails = 4 * between**2 < 5 * first * second < 5 * between**2
        resists_ones = first + second >= 2 * abs(between)  # weights of ±1 do not expose it
        if is_small and barely_fails and resists_ones and between % first != 0:
            best = Fraction(-between, first)
            return _witness_problem((p, q), (r, t), constant, (best.numerator, best.denominator))


def _witness_problem(plus: Point, minus: Point, constant: int, weights: tuple[int, int]) -> Variant:
    scene = with_points(_START, [plus], [minus]).but(kernel=Linear() - constant * Outer("1"))
    return Variant(
        f"Show that K(x, x′) = ⟦⟨x, x′⟩¦x·x′⟧ − {constant} is not a [positive "
        "kernel](positive-kernel). Find a weight α₁ for point #1 and a weight α₂ for point #2 "
        "that make αᵀKα negative. The weights may have any sign, and the classes play no part."
        f"\n\n{listing(scene)}",
        scene,
        {"α₁": str(weights[0]), "α₂": str(weights[1])},
        working=_witness_working(scene.kernel([plus, minus], [plus, minus]), weights),
    )


def _witness_working(K: Floats, weights: tuple[int, int]) -> str:
    def squared_length(first: float, second: float) -> str:
        return as_fraction(K[0, 0] * first**2 + 2 * K[0, 1] * first * second + K[1, 1] * second**2)

    best = -K[0, 1] / K[0, 0]
    return (
        f"The Gram matrix has K₁₁ = {as_fraction(K[0, 0])}, K₁₂ = {as_fraction(K[0, 1])} and K₂₂ "
        f"= {as_fraction(K[1, 1])}. Put these into\n\nαᵀKα = K₁₁α₁² + 2K₁₂α₁α₂ + K₂₂α₂²\n\nWith "
        "α₂ = 1 this is a parabola in α₁. It is lowest at α₁ = −K₁₂/K₁₁ = "
        f"{as_fraction(best)}, where its value is {squared_length(best, 1)}. That is "
        "negative, so these weights will do. Many others work too: α₁ = "
        f"{as_fraction(weights[0])} and α₂ = {as_fraction(weights[1])} give "
        f"{squared_length(*weights)}."
    )


def _is_a_witness(attempt: Attempt) -> None:
    # Whole entries and fractions, so that rounding cannot turn 0 into a negative number.
    K = attempt.scene.kernel(attempt.X, attempt.X).astype(int).tolist()
    first = attempt.number("α₁")
    second = attempt.number("α₂")
    value = K[0][0] * first**2 + 2 * K[0][1] * first * second + K[1][1] * second**2
    need(value < 0, f"Your weights give αᵀKα = {plain(float(value))}, and it must be below 0.")


EXERCISES = (
    Exercise(
        TEXT["build"],
        problem=lambda _: _build_problem(_INSIDE, _RING),
        own_problem=_own_build,
        check=_is_built_from_linear,
        movable=NO_POINT,
        show=replace(BUILDER, numbers=("kernel", "margin")),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda seed: _witness_problem(*_TO_EXPOSE[seed]),
        own_problem=_own_witness,
        check=_is_a_witness,
        variants=len(_TO_EXPOSE),
        show=Show(large="gram", small=BOARD, numbers=("kernel",)),
    ),
)
