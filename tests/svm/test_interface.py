"""What a caller of the Python interface sees."""

import math
import pickle

import numpy as np
import pandas
import pytest

import svmviz
from tests.svm.degenerate import KINDS, degenerate_set
from tests.svm.peers import by_enumeration, fractions

PAIR = ([[3, 4], [0, 0]], [1, -1])
RECTANGLE = ([[2, 0], [2, 1], [0, 0], [0, 1]], [1, 1, -1, -1])
XOR = ([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1])


def shortest_vector(X, y):
    """v* in fractions, with no code of the solver's. It is zero if the hulls meet."""
    points, optima = fractions(X), by_enumeration(X, y, None)
    if not optima:
        return 0 * points[0]
    alpha = np.array(optima.pop())
    v = (alpha * y.tolist()) @ points / (alpha.sum() / 2)
    # v joins the hulls. It is the shortest such vector if no other reaches less far along it.
    assert min(points[y > 0] @ v) - max(points[y < 0] @ v) == v @ v
    return v


def test_a_pair_of_points():
    svm = svmviz.fit(*PAIR)
    assert (svm.w.tolist(), svm.b, svm.margin) == ([0.24, 0.32], 1, 2.5)
    assert svm.alpha.tolist() == [0.08, 0.08]
    assert svm.decision([[3, 4], [1.5, 2]]).tolist() == [1, 0]
    assert svm.decision(np.empty((0, 2))).tolist() == []


def test_lam_is_the_square_root_of_the_box():
    assert svmviz.fit(*RECTANGLE, lam=0.1).alpha.tolist() == [0.01] * 4
    assert svmviz.fit(*RECTANGLE, C=0.01).at_box.tolist() == [0, 1, 2, 3]
    assert math.isinf(svmviz.fit(*RECTANGLE, lam=math.inf).C)


def test_a_tie_at_decimal_coordinates_predicts_plus_one():
    svm = svmviz.fit([[0.1, 0.1], [0.7, 0.3]], [1, -1])
    on_the_line = [[round(0.4 + t / 10, 9), round(0.2 - 0.3 * t, 9)] for t in range(-9, 10)]
    assert svm.decision(on_the_line).tolist() == [0] * 19
    assert svm.predict(on_the_line).tolist() == [1] * 19


def test_float32_means_the_decimal_that_it_prints_as():
    touching = np.array([[0.1, 0.1], [0.7, 0.4], [0.3, 0.2], [0.3, 0.9]], dtype=np.float32)
    with pytest.raises(svmviz.NotSeparable, match=r"\(0.3, 0.2\)"):
        svmviz.fit(touching, [1, 1, -1, -1])


def test_support_can_be_smaller_than_the_margin_set():
    svm = svmviz.fit([[2, 0], [2, 1], [0, 0]], [1, 1, -1])
    assert (svm.support.tolist(), svm.on_margin.tolist()) == ([0, 2], [0, 1, 2])
    assert svm.alpha_is_unique
    assert not svmviz.fit(*RECTANGLE).alpha_is_unique


def test_gaussian_alpha_is_unique_but_for_twins():
    kernel = svmviz.Gaussian(1)
    assert svmviz.fit(*XOR, kernel=kernel).alpha_is_unique
    assert not svmviz.fit([[0], [0], [1]], [1, 1, -1], kernel=kernel).alpha_is_unique


@pytest.mark.parametrize("kernel", [svmviz.Linear(), svmviz.Gaussian(1), svmviz.Polynomial()])
def test_w_zero_has_an_infinite_margin(kernel):
    svm = svmviz.fit([[1, 2], [3, 0.1], [1, 2], [3, 0.1]], [1, 1, -1, -1], C=0.3, kernel=kernel)
    assert (svm.margin, svm.b_interval, svm.errors.tolist()) == (math.inf, (-1, 1), [2, 3])
    assert svm.predict([[5, 5], [1, 2]]).tolist() == [1, 1]


def test_a_tiny_gaussian_w_is_not_lost_in_rounding():
    svm = svmviz.fit(*XOR, C=1, kernel=svmviz.Gaussian(sigma=1e5))
    assert svm.margin == pytest.approx(1 / (-2 * math.expm1(-4e-10)), rel=1e-9)


def test_far_from_narrow_bumps_the_nearer_one_decides():
    svm = svmviz.fit(*PAIR, kernel=svmviz.Gaussian(np.float32(0.3)))
    assert svm.kernel.sigma == 0.3
    assert svm.predict([[-1, -1], [-2, 0], [-500, 0], [500, 0]]).tolist() == [-1, -1, -1, 1]
    assert svm.decision([[1.5, 2]]).tolist() == [0]


def test_the_identical_pair_is_the_gaussian_witness():
    with pytest.raises(svmviz.NotSeparable, match="points 1 and 2 are identical") as raised:
        svmviz.fit([[5, 5], [0, 1], [-0.0, 1]], [1, 1, -1], kernel=svmviz.Gaussian(1))
    witness = pickle.loads(pickle.dumps(raised.value)).witness
    assert (witness.plus.tolist(), witness.minus.tolist()) == ([1], [2])


def test_neighbouring_floats_are_separable_under_a_gaussian():
    svm = svmviz.fit([[1.0], [1.0000000000000002]], [1, -1], kernel=svmviz.Gaussian(1))
    assert svm.margin == pytest.approx(2e-16 / math.sqrt(2), rel=1e-9, abs=0)


@pytest.mark.parametrize("scale", [1e-150, 1e-30, 1e30, 1e200])
def test_extreme_scales(scale):
    assert svmviz.fit([[scale], [-scale]], [1, -1]).margin == scale


def test_time_runs_out_without_a_verdict():
    rng = np.random.default_rng(0)
    X, y = rng.random((400, 2)), rng.choice([-1, 1], 400)
    with pytest.raises(svmviz.Undecided, match=r"time limit of 0.2 s"):
        svmviz.fit(X, y, kernel=svmviz.Gaussian(3), time_limit=0.2)


@pytest.mark.parametrize("kind", KINDS)
def test_the_closest_points_are_those_found_in_fractions(kind):
    for seed in range(8):
        X, y = degenerate_set(kind, seed, size=7)
        closest = svmviz.closest_points(X, y)
        assert closest.v.tolist() == [float(entry) for entry in shortest_vector(X, y)]
        assert closest.plus - closest.minus == pytest.approx(closest.v, abs=1e-9)
        for label, end in ((1, closest.plus), (-1, closest.minus)):
            weights = closest.weights[y == label]
            assert weights.min() >= 0
            assert weights.sum() == pytest.approx(1)
            assert weights @ X[y == label] == pytest.approx(end, rel=1e-12, abs=1e-12)


@pytest.mark.parametrize("kind", KINDS)
def test_lemma_4_1_2_gives_the_fit_from_the_shortest_vector(kind):
    for seed in range(8):
        X, y = degenerate_set(kind, seed, size=7)
        v = shortest_vector(X, y)
        if not any(v):
            with pytest.raises(svmviz.NotSeparable):
                svmviz.fit(X, y)
            continue
        svm = svmviz.fit(X, y)
        assert svm.w.tolist() == [float(entry) for entry in 2 * v / (v @ v)]
        assert svm.margin == pytest.approx(math.sqrt(v @ v) / 2)


def test_the_threshold_is_below_the_largest_alpha_of_one_solution():
    assert svmviz.fit(*RECTANGLE).alpha.max() == 0.5
    assert svmviz.box_threshold(*RECTANGLE) == pytest.approx(0.25, rel=1e-12)


@pytest.mark.parametrize("kind", KINDS)
def test_cor_4_1_6_holds_from_the_threshold_and_not_before(kind):
    for seed in range(0, 20, 2):
        X, y = degenerate_set(kind, seed)
        if svmviz.closest_points(X, y).v.any():
            threshold, w = svmviz.box_threshold(X, y), svmviz.fit(X, y).w.tolist()
            assert svmviz.fit(X, y, C=threshold * (1 + 1e-9)).w.tolist() == w
            assert svmviz.fit(X, y, C=threshold * (1 - 1e-9)).slack.any()


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        ([], [], {}, "no points"),
        ([[1], [2]], [1, 1], {}, "only one class"),
        ([[1, 2], [3, math.nan]], [1, -1], {}, r"X\[1, 1\] is NaN"),
        ([[math.inf], [3]], [1, -1], {}, r"X\[0, 0\] is infinite"),
        ([[1], [2]], [1, 0], {}, r"y\[1\] is 0"),
        ([[1], [2]], [1, math.nan], {}, r"y\[1\] is nan"),
        ([[1], [2]], ["a", "b"], {}, r"y\[0\] is 'a'"),
        ([[1], [2]], [1], {}, "one label for each"),
        ([1, 2], [1, -1], {}, "one row of coordinates"),
        ([[1], [2, 3]], [1, -1], {}, "all of one length"),
        ([["x"], ["y"]], [1, -1], {}, "rows of numbers"),
        (*PAIR, {"lam": 0}, r"lam \(λ\) must be a positive number"),
        (*PAIR, {"lam": -2}, r"lam \(λ\) must be a positive number"),
        (*PAIR, {"C": math.nan}, "C must be a positive number"),
        (*PAIR, {"C": np.array([1, 2])}, "C must be a positive number"),
        (*PAIR, {"time_limit": None}, "time_limit must be a number"),
        ([[1], [2]], [1, pandas.NA], {}, r"y\[1\] is '<NA>'"),
        ([[2**53], [2**53 + 1]], [1, -1], {}, "more digits than a float keeps"),
        (*PAIR, {"C": 1, "lam": 1}, "not both"),
    ],
)
def test_bad_input_names_its_cause(X, y, options, cause):
    with pytest.raises(ValueError, match=cause):
        svmviz.fit(X, y, **options)


def test_bad_kernels_name_their_cause():
    with pytest.raises(ValueError, match="sigma"):
        svmviz.Gaussian(0)
    with pytest.raises(ValueError, match="degree"):
        svmviz.Polynomial(degree=1.5)
    with pytest.raises(ValueError, match="offset"):
        svmviz.Polynomial(offset=-1)
    with pytest.raises(TypeError, match=r"svmviz\.Gaussian"):
        svmviz.fit(*PAIR, kernel="rbf")
    with pytest.raises(AttributeError, match="feature space"):
        _ = svmviz.fit(*PAIR, kernel=svmviz.Gaussian(1)).w
