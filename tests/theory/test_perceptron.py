"""The perceptron against scikit-learn's, and its bound on the updates."""

import numpy as np
import pytest
from sklearn import linear_model

import svmviz
from svmviz.portable.chance import Chance
from svmviz.theory.perceptron import Perceptron, shuffled_orders


def separable(seed, dimensions=2):
    """Points far from the origin, cut by a plane that may pass far from their mean."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(20, dimensions))
    y = np.where(X[:, 0] > np.quantile(X[:, 0], rng.uniform(0.05, 0.95)), 1.0, -1.0)
    X[:, 0] += 0.2 * y
    return X + 100 * rng.normal(size=dimensions), y, shuffled_orders(len(y), 20, Chance(seed))


@pytest.mark.parametrize("seed", range(5))
def test_each_update_is_scikit_learns_with_the_radius_as_a_third_coordinate(seed):
    X, y, orders = separable(seed)
    perceptron = Perceptron(X, y)
    lifted = np.column_stack([X - X.mean(axis=0), np.full(len(y), perceptron.radius)])
    run = perceptron.runs(orders)[3]
    peer = linear_model.Perceptron(fit_intercept=False)
    for pick in run.picks:
        peer.partial_fit(lifted[[pick]], y[[pick]], classes=[-1, 1])
    scores = perceptron.rule_after(run.picks).scores(X)
    assert scores == pytest.approx(peer.decision_function(lifted))
    assert (y * scores > 0).all()


@pytest.mark.parametrize("dimensions", [1, 2, 5])
@pytest.mark.parametrize("seed", range(10))
def test_every_run_keeps_to_the_bound_and_to_each_line_of_its_proof(seed, dimensions):
    X, y, orders = separable(seed, dimensions)
    perceptron, svm = Perceptron(X, y), svmviz.fit(X, y)
    radius, margin = perceptron.radius, svm.margin
    assert perceptron.bound(margin) == pytest.approx(4 * (radius / margin) ** 2)
    u = margin * np.append(svm.w, (svm.w @ perceptron.centre - svm.b) / radius)
    assert u @ u <= 2
    for run in perceptron.runs(orders):
        rule, updates = perceptron.rule_after(run.picks), len(run.picks)
        v = np.append(rule.w, rule.d / radius)
        assert run.is_finished
        assert u @ v >= updates * margin - 1e-9
        assert v @ v <= 2 * updates * radius**2
        assert updates <= perceptron.bound(margin)


def test_with_an_intercept_the_bound_needs_its_factor():
    X, y = np.array([(-1.0, 0), (1, 0)]), np.array([-1.0, 1])
    perceptron = Perceptron(X, y)
    (run,) = perceptron.runs(np.array([[0, 1]]))
    assert len(run.picks) > (perceptron.radius / svmviz.fit(X, y).margin) ** 2


@pytest.mark.parametrize(("unit", "shift"), [(1000, 0), (0.001, 0), (1, 1e4)])
def test_the_unit_and_the_origin_change_no_run(unit, shift):
    X, y, orders = separable(0)
    before, after = (Perceptron(points, y).runs(orders) for points in (X, unit * X + shift))
    assert [run.picks.tolist() for run in before] == [run.picks.tolist() for run in after]
