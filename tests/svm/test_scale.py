"""Answers that are tiny, or nearly tied, against solves at 400 digits."""

import math
from fractions import Fraction
from itertools import combinations

import mpmath
import numpy as np
import pytest

import svmviz
from svmviz.theory.risk_experiment import is_positive
from tests.svm.peers import fractions

RECTANGLE = ([[0, 0], [1, 0], [0, 3], [1, 3]], [1, 1, -1, -1])


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(400):
        yield


def precise(value):
    return mpmath.mpf(Fraction(repr(float(value))))


def gaussian_matrix(left, right, sigma):
    def entry(p, q):
        distance = sum((precise(a) - precise(b)) ** 2 for a, b in zip(p, q, strict=True))
        return mpmath.exp(-distance / precise(sigma) ** 2)

    return np.array([[entry(p, q) for q in right] for p in left])


def solved_again(K, y, free, beta):
    """β and b, with the free points put exactly on their margins and the rest as they are."""
    beta = beta.copy()
    beta[free] = 0
    system = [[*K[i, free], -1] for i in free] + [[1] * len(free) + [0]]
    right = [y[i] - K[i] @ beta for i in free] + [-beta.sum()]
    *beta[free], b = mpmath.lu_solve(mpmath.matrix(system), mpmath.matrix(right))
    return beta, b


def true_optimum(svm, sigma):
    """The fit says who is free. The optimality conditions, at 400 digits, say that it is right."""
    K, y, C = gaussian_matrix(svm.X, svm.X, sigma), svm.y.astype(int), precise(svm.C)
    at_box = np.isin(np.arange(len(y)), svm.at_box)
    beta = np.array([int(sign) * C for sign in y * at_box])
    free = np.setdiff1d(svm.support, svm.at_box)
    if len(free):
        beta, _ = solved_again(K, y.tolist(), free, beta)
    u, alpha = K @ beta - y, beta * y
    can_fall = np.where(y > 0, alpha > 0, alpha < C).astype(bool)
    can_rise = np.where(y > 0, alpha < C, alpha > 0).astype(bool)
    low, high = u[can_fall].max(), u[can_rise].min()
    assert low <= high + mpmath.mpf(10) ** -300
    assert 0 <= alpha.min() <= alpha.max() <= C
    return K @ beta - (low + high) / 2, 1 / mpmath.sqrt(beta @ K @ beta)


def test_a_tiny_box_has_no_false_errors():
    options = {"kernel": svmviz.Gaussian(100)}
    svm = svmviz.fit(*RECTANGLE, C=1e-12, **options)
    assert svm.errors.tolist() == []
    assert svm.decision(svm.X) == pytest.approx(1.8e-15 * svm.y, rel=1e-3, abs=0)
    assert svmviz.box_path(*RECTANGLE, [1e-12, 1e-30, 1], **options).errors.tolist() == [0, 0, 0]


@pytest.mark.parametrize("C", [1e-4, 1e-9, 1e-12, 1e-40])
@pytest.mark.parametrize("sigma", [3, 1000, 1e6])
def test_a_flat_rule_is_right_to_its_own_scale(C, sigma):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        X, y = rng.uniform(-4, 4, (10, 2)).round(2), np.resize([1, -1, 1, -1, 1][seed % 2 :], 10)
        svm = svmviz.fit(X, y, C=C, kernel=svmviz.Gaussian(sigma))
        f, margin = true_optimum(svm, sigma)
        assert svm.margin == pytest.approx(float(margin), rel=1e-6)
        assert svm.errors.tolist() == np.flatnonzero((f >= 0).astype(bool) != (y > 0)).tolist()
        assert svm.decision(X) == pytest.approx(f.astype(float), rel=1e-6, abs=0)
        path = svmviz.box_path(X, y, [C], kernel=svmviz.Gaussian(sigma))
        assert path.margin[0] == pytest.approx(float(margin), rel=1e-4)
        assert path.errors[0] == len(svm.errors)


@pytest.mark.parametrize("C", [1, 1e-9, 1e-14])
@pytest.mark.parametrize("sigma", [3, 1000, 1e6])
def test_squared_slack_is_right_to_its_own_scale(C, sigma):
    X, y = np.random.default_rng(1).uniform(-4, 4, (8, 2)).round(2), [1, -1] * 4
    svm = svmviz.fit_squared_slack(X, y, C=C, kernel=svmviz.Gaussian(sigma))
    K, zeros = gaussian_matrix(X, X, sigma), np.array([mpmath.mpf(0)] * 8)
    beta, b = solved_again(K + np.eye(8, dtype=int) / (2 * precise(C)), y, svm.support, zeros)
    assert svm.margin == pytest.approx(float(1 / mpmath.sqrt(beta @ K @ beta)), rel=1e-6)
    assert svm.decision(X) == pytest.approx((K @ beta - b).astype(float), rel=1e-6, abs=0)


def test_predict_settles_a_sign_that_is_under_rounding():
    X, y = [[-1, -3], [-3, 1], [1, 1], [-1, 0]], [1, -1, -1, 1]
    svm = svmviz.fit(X, y, kernel=svmviz.Gaussian(0.5))
    assert svm.predict([[2, -2]]).tolist() == [-1]
    assert svm.decision([[2, -2]])[0] == pytest.approx(-1.181e-16, rel=1e-3, abs=0)


@pytest.mark.parametrize("seed", range(12))
def test_predictions_far_from_narrow_bumps_have_their_true_signs(seed):
    rng = np.random.default_rng(seed)
    X, y, sigma = rng.uniform(-4, 4, (6, 2)).round(1), [1, -1] * 3, (0.25, 0.5)[seed % 2]
    places = rng.uniform(-6, 6, (60, 2)).round(1)
    zeros = np.array([mpmath.mpf(0)] * 6)
    beta, b = solved_again(gaussian_matrix(X, X, sigma), y, np.arange(6), zeros)
    f = gaussian_matrix(places, X, sigma) @ beta - b
    predicted = svmviz.fit(X, y, kernel=svmviz.Gaussian(sigma)).predict(places)
    assert predicted.tolist() == [1 if value >= 0 else -1 for value in f]


def test_a_sign_past_every_precision_is_undecided():
    svm = svmviz.fit([[0], [1], [3], [7]], [1, -1, 1, -1], kernel=svmviz.Gaussian(0.01))
    assert svm.predict([[0.01], [7.2]]).tolist() == [1, -1]
    with pytest.raises(svmviz.Undecided, match="wider kernel"):
        svm.predict([[5]])
    assert svm.decision([[5]]).tolist() == [0]


def test_twins_whose_own_bumps_cancel_are_judged_by_the_faint_ones():
    X, y = [[0], [0], [4], [-5]], [1, -1, -1, 1]
    svm = svmviz.fit(X, y, C=0.5, kernel=svmviz.Gaussian(0.5))
    assert svm.errors.tolist() == [0]  # the nearer bump is negative
    assert svm.training_decision[0] == pytest.approx(-0.5 * math.exp(-64), rel=1e-6, abs=0)


def test_frames_are_matched_by_their_column_names():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"a": [2, -2], "b": [0, 0]})
    swapped = pandas.DataFrame({"b": [-3], "a": [1]})
    svm = svmviz.fit_squared_slack(frame, [1, -1], C=1)
    assert (svm.decision(swapped).tolist(), svm.predict(swapped).tolist()) == ([8 / 17], [1])
    with pytest.raises(ValueError, match="columns"):
        svm.predict(swapped.rename(columns={"a": "c"}))
    assert svmviz.Linear()(frame, swapped).tolist() == [[2], [-2]]


@pytest.mark.parametrize(
    "call",
    [
        svmviz.fit,
        svmviz.leave_one_out,
        svmviz.parting_mu,
        svmviz.closest_points,
        lambda X, y: svmviz.best_threshold(X, y, [1]),
    ],
)
def test_labels_in_another_order_than_their_rows_are_refused(call):
    pandas = pytest.importorskip("pandas")
    X, y = pandas.DataFrame({"a": [2, 1, -2]}), pandas.Series([1, 1, -1])
    with pytest.raises(ValueError, match="different orders"):
        call(X, y[::-1])


def least_total_slack(X, y):
    """In fractions. Some best line has three points on its margins, unless w = 0 is best."""
    points, least = fractions(X), 2 * min(y.count(1), y.count(-1))
    for i, j, k in combinations(range(len(y)), 3):
        (p, q), (r, s) = points[j] - points[i], points[k] - points[i]
        if determinant := p * s - q * r:
            first, second = y[j] - y[i], y[k] - y[i]
            w = np.array([first * s - q * second, p * second - r * first]) / determinant
            f = (points - points[i]) @ w + y[i]
            least = min(least, sum(max(0, 1 - value) for value in f * y))
    return least


@pytest.mark.parametrize("kind", ["plain", "collinear", "outlier"])
def test_parting_mu_is_exact(kind):
    finite = 0
    for seed in range(70):
        rng = np.random.default_rng(seed)
        X, y = rng.integers(-5, 6, (8, 2)).astype(float), [1, -1] * 4
        if kind == "collinear":
            X[:, 1] = (X[:, 0] + 1e-10 * X[:, 1]).round(10)
        if kind == "outlier":
            X[0] = X[0] * 1e7 + 1e8
        slack = least_total_slack(X, y)
        assert svmviz.parting_mu(X, y) == (float(2 / Fraction(slack)) if slack else math.inf)
        finite += bool(slack)
    assert finite > 30


def test_points_at_the_box_are_known_in_long_floats():
    svm = svmviz.fit(*RECTANGLE, C=1e-9, kernel=svmviz.Gaussian(1000))
    assert (svm.certificate.arithmetic, svm.at_box.tolist()) == ("256-bit", [0, 1, 2, 3])


def test_the_experiments_settle_faint_signs_too():
    X, y = [[-1, -3], [-3, 1], [1, 1], [-1, 0]], [1, -1, -1, 1]
    optimum = svmviz.fit(X, y, kernel=svmviz.Gaussian(0.5))._optimum
    assert is_positive(optimum, np.array([[2.0, -2], [-1, -3]])).tolist() == [False, True]
