"""Small problems with known answers. Linear answers are fractions, and must match to the bit."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import svmviz

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
SOLVABLE = [case for case in CASES["linear"] if case.get("separable", True)]
INSEPARABLE = [case for case in CASES["linear"] if not case.get("separable", True)]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["name"] for case in cases])


def floats(fractions):
    return [float(Fraction(text)) for text in fractions]


@each(SOLVABLE)
def test_linear_answer_is_exact(case):
    svm = svmviz.fit(case["X"], case["y"], C=case["C"])
    assert svm.w.tolist() == floats(case["w"])
    assert [svm.b] == floats([case["b"]])
    assert list(svm.b_interval) == floats(case["b_interval"])
    assert svm.slack.tolist() == floats(case["slack"])
    assert svm.on_margin.tolist() == case["on_margin"]
    assert [svm.certificate.primal] == [svm.certificate.dual] == floats([case["cost"]])
    assert svm.certificate.exact
    assert svm.certificate.gap == svm.certificate.violation == 0


@each(INSEPARABLE)
def test_witness_lies_in_both_hulls(case):
    X, y = np.array(case["X"]), np.array(case["y"])
    with pytest.raises(svmviz.NotSeparable) as raised:
        svmviz.fit(X, y)
    witness = raised.value.witness
    for label, members in ((1, witness.plus), (-1, witness.minus)):
        assert (y[members] == label).all()
        assert (witness.weights[members] > 0).all()
        assert witness.weights[members].sum() == pytest.approx(1, abs=1e-15)
        assert witness.weights[members] @ X[members] == pytest.approx(witness.point, abs=1e-15)
    assert not svmviz.closest_points(X, y).v.any()


@each(CASES["gaussian_hard_margin"])
def test_gaussian_answer(case):
    svm = svmviz.fit(case["X"], case["y"], kernel=svmviz.Gaussian(sigma=case["sigma"]))
    assert svm.alpha == pytest.approx(case["alpha"], rel=1e-9, abs=0)
    assert svm.margin == pytest.approx(case["margin"], rel=1e-9, abs=0)
    assert svm.decision(case["X"]) == pytest.approx(case["y"], abs=1e-9)
    assert svm.on_margin.tolist() == list(range(len(case["y"])))
    assert svm.certificate.certified
