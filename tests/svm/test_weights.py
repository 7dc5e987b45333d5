"""A box for each point."""

from fractions import Fraction

import numpy as np
import pytest

import svmviz
from svmviz.data.examples import Recipe
from tests.svm.degenerate import KINDS, degenerate_set
from tests.svm.peers import fractions


def overlap(size):
    points = Recipe(name="overlap", size=size).make()
    return points.X, points.y


def some_weights(size, seed):
    return np.random.default_rng(seed).choice([0.1, 0.3, 1, 2.5, 40], size)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("C", [1e-3, 0.7, 100])
def test_the_conditions_of_optimality_hold_exactly(kind, C):
    for seed in range(5):
        X, y = degenerate_set(kind, seed)
        weights = some_weights(len(y), seed)
        svm = svmviz.fit(X, y, C=C, weights=weights)
        exact, beta = fractions(X), fractions(svm._optimum.beta)
        alpha, boxes = beta * y.astype(int), Fraction(str(C)) * fractions(weights)
        u = exact @ (beta @ exact) - y.astype(int)
        assert beta.sum() == 0
        assert (alpha >= 0).all()
        assert (alpha <= boxes).all()
        can_fall = np.where(y > 0, alpha > 0, alpha < boxes)
        can_rise = np.where(y < 0, alpha > 0, alpha < boxes)
        assert max(u[can_fall]) <= min(u[can_rise])
        assert svm.certificate.exact
        assert svm.certificate.gap == 0
        assert svm.at_box.tolist() == np.flatnonzero(alpha == boxes).tolist()


@pytest.mark.parametrize("kernel", [svmviz.Linear(), svmviz.Gaussian(2), svmviz.Gaussian(300)])
def test_a_whole_weight_is_that_many_copies_of_the_point(kernel):
    X, y = overlap(30)
    copies = np.random.default_rng(0).integers(0, 4, len(y))
    weighted = svmviz.fit(X, y, C=0.5, kernel=kernel, weights=copies)
    repeated = svmviz.fit(X.repeat(copies, axis=0), y.repeat(copies), C=0.5, kernel=kernel)
    assert weighted.decision(X) == pytest.approx(repeated.decision(X), abs=1e-9)
    assert weighted.certificate.primal == pytest.approx(repeated.certificate.primal, rel=1e-9)
    assert weighted.certificate.certified
    assert not weighted.alpha[copies == 0].any()


@pytest.mark.parametrize("size", [60, 900])  # the second starts from the interior-point method
@pytest.mark.parametrize(
    ("kernel", "peer"),
    [(svmviz.Linear(), {"kernel": "linear"}), (svmviz.Gaussian(2), {"gamma": 0.25})],
)
def test_it_agrees_with_scikit_learn(size, kernel, peer):
    SVC = pytest.importorskip("sklearn.svm").SVC
    X, y = overlap(size)
    weights = some_weights(size, seed=1)
    svm = svmviz.fit(X, y, C=0.2, kernel=kernel, weights=weights)
    other = SVC(C=0.2, tol=1e-8, **peer).fit(X, y, sample_weight=weights)
    assert svm.decision(X) == pytest.approx(other.decision_function(X), abs=2e-3)
    assert svm.boxes == pytest.approx(0.2 * weights)


@pytest.mark.parametrize("kernel", [svmviz.Linear(), svmviz.Gaussian(2)])
def test_a_warm_start_with_other_weights_leaves_the_answer_as_it_is(kernel):
    X, y = overlap(40)
    moved = X + np.eye(40, 2)[:, :1] * 0.3
    for before in (None, some_weights(40, seed=2)):
        for after in (None, some_weights(40, seed=3)):
            warm = svmviz.fit(X, y, C=1, kernel=kernel, weights=before)
            cold = svmviz.fit(moved, y, C=1, kernel=kernel, weights=after)
            again = svmviz.fit(moved, y, C=1, kernel=kernel, weights=after, warm=warm)
            assert again.alpha == pytest.approx(cold.alpha, abs=1e-12)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": [1, 1]}, "hard margin has none"),
        ({"weights": [1], "C": 1}, "each of the 2 points"),
        ({"weights": [1, -2], "C": 1}, r"weights\[1\] is -2"),
        ({"weights": [np.nan, 1], "C": 1}, r"weights\[0\] is nan"),
        ({"weights": ["a", "b"], "C": 1}, r"weights\[0\] is 'a'"),
        ({"weights": [1, 0], "C": 1}, "class -1 has the weight 0"),
    ],
)
def test_bad_weights_are_refused_by_their_cause(options, message):
    with pytest.raises(ValueError, match=message):
        svmviz.fit([[1], [0]], [1, -1], **options)


def test_weights_in_another_order_than_the_frame_are_refused():
    pandas = pytest.importorskip("pandas")
    X = pandas.DataFrame({"a": [1, 0]})
    with pytest.raises(ValueError, match=r"weights\.loc"):
        svmviz.fit(X, [1, -1], C=1, weights=pandas.Series([1, 2], index=[1, 0]))
