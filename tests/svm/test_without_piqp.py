"""PIQP only gives a start, so a fit without it has the same answer."""

import sys

import numpy as np

import svmviz


def test_a_large_linear_fit_is_the_same_without_piqp(monkeypatch):
    rng = np.random.default_rng(0)
    y = rng.choice([-1, 1], 5000)
    X = rng.normal(size=(5000, 2)) + 0.7 * y[:, None]
    usual = svmviz.fit(X, y, C=1)
    monkeypatch.setitem(sys.modules, "piqp", None)  # as if it were not installed
    without = svmviz.fit(X, y, C=1)
    assert (without.alpha.tolist(), without.b) == (usual.alpha.tolist(), usual.b)
