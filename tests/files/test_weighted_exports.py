"""The worked solution and the script of a problem whose points have weights."""

import re
from dataclasses import replace

import numpy as np
import pytest

from svmviz.export.script import script
from svmviz.export.worked import worked_solution
from tests.files.test_exports import compiled, result_of
from tests.lessons.frames import scene_of


def with_weights(weights):
    result = result_of(scene_of("box"))
    problem = replace(result.frame.training_set, weights=np.resize(weights, 14))
    return replace(result, frame=replace(result.frame, training_set=problem))


RESULTS = {
    "by class": lambda: result_of(scene_of("imbalance", weight=9)),
    "by point": lambda: with_weights([0.5, 2.0, 0.0, 3.0]),
}


def test_a_weighted_problem_is_worked_as_by_hand():
    """Orange reaches its limit of 1/4, so w = 1/2. Blue is on the margin, and orange has z = 1."""
    scene = scene_of("imbalance", [(2, 0), (0, 0)], [1, -1], lam=0.5, weight=3)
    document = worked_solution(result_of(scene))
    for expected in (
        r"The weight is $3$ where $y_i = +1$, and $1$ where $y_i = -1$.",
        r"0 \le \alpha_i \le C_i$",
        r"1 & $+1$ & $\frac{3}{4}$ & $\frac{1}{4}$ & $1$ & $0$",
        r"2 & $-1$ & $\frac{1}{4}$ & $\frac{1}{4}$ & $0$ & $1$",
        r"\tfrac12\|w\|^2 + \sum_i C_i z_i &= \frac{3}{8}",
    ):
        assert expected in document


@pytest.mark.parametrize("name", RESULTS)
def test_the_weighted_cost_equals_the_dual_value(name, tmp_path):
    document = worked_solution(RESULTS[name]())
    check = document.partition("The check")[2].partition("On the board")[0]
    cost, dual = re.findall(r"&(?:=|\\approx) (\S+)[,.] ", check)
    assert cost == dual
    assert "weight" in compiled(document, tmp_path)


@pytest.mark.parametrize("name", RESULTS)
def test_the_script_gives_the_weights_to_both_solvers(name):
    result, ran = RESULTS[name](), {}
    exec(script(result), ran)
    svm = result.outcome
    assert len(set(svm.boxes)) > 1
    assert ran["svm"].boxes.tolist() == svm.boxes.tolist()
    assert ran["peer"].decision_function(svm.X) == pytest.approx(svm.training_decision, abs=1e-4)
