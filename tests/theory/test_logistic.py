"""Logistic regression agrees with scikit-learn, copes with hard points, and owns up to failure."""

import gmpy2
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from svmviz.data import distributions
from svmviz.data.penguins import penguins
from svmviz.theory import logistic
from svmviz.theory.logistic import NotConverged, fit_logistic, logistic_loss

Y = np.repeat([1.0, -1.0], 10)
MIXED = np.random.default_rng(0).normal(size=(20, 2)) + Y[:, None] / 2
APART = MIXED + 4 * Y[:, None]
GRAMS = penguins(("Adelie", "Gentoo"), ("body_mass_g", "bill_depth_mm"))
HARD = {
    "separable": (APART, Y),
    "grams against millimetres": (GRAMS.X, GRAMS.y),
    "huge": (1e11 * APART, Y),
    "tiny": (1e-9 * MIXED, Y),
    "far from the origin": (MIXED + 1e6, Y),
    "far on its own side": (np.vstack([(1e8, 7e7), MIXED[1:]]), Y),
    "far on the wrong side": (np.vstack([(-1e6, -7e5), APART[1:]]), Y),
    "on a line": (np.outer(np.arange(20) % 7, (1, 2)).astype(float), Y),
    "twins with both labels": (np.vstack([MIXED[:9], MIXED[10], MIXED[10:]]), Y),
}


def best_scores(X, y, C, start):
    """Plain Newton in 400 bits. It must end with no gradient, so `start` cannot sway its answer."""
    with gmpy2.context(precision=400):
        long = np.vectorize(gmpy2.mpfr, otypes=[object])
        rows, signs = long(np.column_stack([X, -np.ones(len(y))])), long(y)
        rule, penalised = long([*start.w, start.b]), np.array([1, 1, 0])
        for _ in range(6):
            push = 1 / (1 + np.vectorize(gmpy2.exp)(signs * (rows @ rule)))
            gradient = penalised * rule - C * (signs * push) @ rows
            hessian = np.diag(penalised) + C * (rows.T * push * (1 - push)) @ rows
            inverse = np.cross(hessian[[1, 2, 0]], hessian[[2, 0, 1]])
            rule = rule - inverse @ gradient / (inverse[0] @ hessian[0])
        assert max(abs(gradient)) < 1e-40
        return (rows @ rule).astype(float)


@pytest.mark.parametrize("C", [4e-4, 0.25, 1, 100])
@pytest.mark.parametrize("kind", ["blobs", "overlap", "moons", "penguins"])
def test_it_is_the_rule_of_scikit_learn(kind, C):
    if kind == "penguins":
        X, y = GRAMS.X, GRAMS.y
    else:
        X, y = distributions.sample(getattr(distributions, kind), 41, 0.15, 1)
    peer = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y)
    ours = fit_logistic(X, y, C)
    assert ours.w == pytest.approx(peer.coef_[0], rel=1e-6)
    assert ours.b == pytest.approx(-peer.intercept_[0], rel=1e-6)
    assert ours.scores == pytest.approx(X @ ours.w - ours.b)


@pytest.mark.parametrize("C", [1e-12, 1, 1e8])
@pytest.mark.parametrize("name", HARD)
def test_hard_points_get_the_scores_of_long_arithmetic(name, C):
    X, y = HARD[name]
    ours = fit_logistic(X, y, C)
    assert ours.scores == pytest.approx(best_scores(X, y, C, ours), rel=1e-6, abs=1e-6)


def test_the_loss_has_the_natural_logarithm_and_does_not_overflow():
    losses = logistic_loss(np.array([0, -1e6, 50]))
    assert losses == pytest.approx([np.log(2), 1e6, np.exp(-50)], rel=1e-12, abs=0)


def test_with_no_useful_direction_the_rule_is_flat():
    corners = np.array([(0.3, 0.3), (0.1, 0.1), (0.3, 0.1), (0.1, 0.3)])
    assert fit_logistic(corners, np.array([1.0, 1, -1, -1]), 1).is_flat
    assert not fit_logistic(MIXED, Y, 1).is_flat


def test_an_unfinished_fit_is_never_given_as_an_answer(monkeypatch):
    monkeypatch.setattr(logistic, "_MOST_STEPS", 3)
    with pytest.raises(NotConverged, match="relative error"):
        fit_logistic(APART, Y, 1e4)
