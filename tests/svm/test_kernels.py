"""Props 4.1.9 to 4.1.11, and the kernels that break their rules."""

import pickle

import numpy as np
import pytest

import svmviz
from svmviz import Exp, Gaussian, Linear, Outer, Polynomial, PolynomialOf, Tanh
from svmviz.svm.arithmetic import LONG_FLOATS, to_floats
from svmviz.svm.gram import Gram
from tests.svm.degenerate import degenerate_set


def random_kernel(rng, depth):
    """A kernel built by the rules, and the same thing as a plain function of two points."""
    if not depth:
        return [
            (Linear(), lambda p, q: p @ q),
            (Polynomial(2, 0.5), lambda p, q: (p @ q + 0.5) ** 2),
            (Gaussian(0.7), lambda p, q: np.exp(-(p - q) @ (p - q) / 0.49)),
            (Gaussian(2, g="|x|^2"), lambda p, q: np.exp(-((p @ p - q @ q) ** 2) / 4)),
            (Outer("x1*x2"), lambda p, q: p.prod() * q.prod()),
            (Outer("x2"), lambda p, q: p[1] * q[1]),
            (Outer("1"), lambda p, q: 1.0),
        ][rng.integers(7)]
    (K, k), (L, m) = random_kernel(rng, depth - 1), random_kernel(rng, rng.integers(depth))
    return [
        (0.3 * K + L, lambda p, q: 0.3 * k(p, q) + m(p, q)),
        (K * L, lambda p, q: k(p, q) * m(p, q)),
        (PolynomialOf(K, [1, 0, 0.5]), lambda p, q: 1 + 0.5 * k(p, q) ** 2),
        (Exp(K * 0.1), lambda p, q: np.exp(0.1 * k(p, q))),
    ][rng.integers(4)]


@pytest.mark.parametrize("seed", range(60))
def test_the_rules_give_positive_kernels_that_fit(seed):
    rng = np.random.default_rng(seed)
    kernel, function = random_kernel(rng, depth=1 + seed % 3)
    X, y = rng.uniform(-1, 1, (12, 2)).round(2), np.resize([1, -1], 12)
    matrix = kernel(X, X)
    assert matrix == pytest.approx(np.array([[function(p, q) for q in X] for p in X]))
    assert kernel.surely_positive
    assert np.linalg.eigvalsh(matrix)[0] > -1e-13 * abs(matrix).max()
    svm = svmviz.fit(X, y, C=2, kernel=kernel)
    assert svm.certificate.certified
    assert svm.decision(X) == pytest.approx(matrix @ (svm.alpha * y) - svm.b, abs=1e-7)
    with LONG_FLOATS[0].context():
        precise = to_floats(Gram.of(kernel, X, LONG_FLOATS[0]).rows(np.arange(12)))
    radius = np.linalg.norm(X, axis=1).max()
    assert abs(matrix - precise).max() <= 2**-51 * kernel._size(radius, radius).noise


def test_kernels_are_values():
    kernel = 2 * Gaussian(1) + PolynomialOf(Linear(), [0, 1]) * Outer("x1")
    assert {pickle.loads(pickle.dumps(kernel))} == {kernel}
    assert (Linear() * (Linear() - Outer("x1"))).latex == (
        r"\langle x, x'\rangle\cdot [\langle x, x'\rangle - {x}_1\,{x'}_1]"
    )


@pytest.mark.parametrize(
    "kernel",
    [Linear() - Gaussian(1), Gaussian(3) - Gaussian(1), Tanh(Linear()), Outer("x1") - Outer("x2")],
)
@pytest.mark.parametrize("seed", range(4))
def test_a_broken_rule_is_exposed_and_not_fitted(kernel, seed):
    X, y = degenerate_set("grid", seed, size=12)
    with pytest.raises(svmviz.NotPositive, match="not positive") as raised:
        svmviz.fit(X, y, C=1, kernel=kernel)
    direction = raised.value.direction
    assert 0 > direction.value == pytest.approx(direction.alpha @ kernel(X, X) @ direction.alpha)


@pytest.mark.parametrize("kernel", [Gaussian(5) - 0.5 * Gaussian(5), Linear() - Outer("x1")])
def test_rounding_noise_is_no_exposure(kernel):
    X = np.random.default_rng(0).random((30, 2)).round(2)
    assert np.linalg.eigvalsh(kernel(X, X))[0] < 0
    assert svmviz.negative_direction(X, kernel) is None
    assert svmviz.fit(X, np.resize([1, -1], 30), C=1, kernel=kernel).certificate.certified


def test_a_fault_under_the_noise_floor_is_still_found():
    kernel = Outer("x1") - 1e-20 * Outer("x2")
    direction = svmviz.negative_direction([(1, 1), (2, -1), (4, 3)], kernel)
    assert -1e-18 < direction.value < 0


def test_g_can_merge_points_and_break_prop_4_1_11():
    X, y = [(1, 0), (2, 5), (1, 3)], [1, 1, -1]
    assert not len(svmviz.fit(X, y, kernel=Gaussian(1)).errors)
    assert not len(svmviz.fit(X, y, kernel=Gaussian(1, g="x2")).errors)
    with pytest.raises(svmviz.NotSeparable, match="points 0 and 2 one image"):
        svmviz.fit(X, y, kernel=Gaussian(1, g="x1"))
    with pytest.raises(svmviz.NotSeparable):  # equal as decimals, though not as floats
        svmviz.fit([(0.1, 0.7), (0.5, 0.5)], [1, -1], kernel=Exp(Gaussian(1, g="|x|^2")))


def test_what_precision_cannot_settle_is_undecided():
    with pytest.raises(svmviz.Undecided, match="more precision"):
        svmviz.fit([(0, 1), (0, 2), (1, 1)], [1, -1, 1], kernel=Outer("x1") * Gaussian(1))


def test_overflow_gets_a_message():
    X, kernel = [(30, 0), (0, 1)], Exp(Linear())
    for attempt in (lambda: kernel(X, X), lambda: svmviz.fit(X, [1, -1], kernel=kernel)):
        with pytest.raises(OverflowError, match="Scale down"):
            attempt()


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: -1 * Linear(), "positive number"),
        (lambda: PolynomialOf(Linear(), [1, -1]), "none negative"),
        (lambda: Outer("__import__('os')"), "must be one of"),
        (lambda: Outer("x2")([[1]], [[2]]), "two coordinates"),
    ],
)
def test_bad_blocks_name_their_cause(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()


def test_a_saturated_tanh_is_undecided_and_the_origin_is_no_obstacle():
    with pytest.raises(svmviz.Undecided):
        svmviz.negative_direction([(39, 18), (40, 17)], Tanh(Linear()))
    assert svmviz.negative_direction([(0, 0), (1, 0), (1, 0), (0, 1)], Tanh(Linear())) is None
