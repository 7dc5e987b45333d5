"""A score that could not be settled in time is never given as 0."""

import pytest

import svmviz
from svmviz.svm.budget import Deadline, within
from svmviz.svm.signs import UnsettledSign

X, Y = [[0], [1], [3], [7]], [1, -1, 1, -1]
KERNEL = svmviz.Gaussian(0.1)
FAINT = [[4.5]]  # f is about 1e-44 here, so the fit must be repeated with more bits


def uses():
    svm = svmviz.fit(X, Y, kernel=KERNEL)
    squared = svmviz.fit_squared_slack(X, Y, C=1, kernel=KERNEL)
    estimator = svmviz.SVMClassifier(C=10, gamma=100).fit(X, Y)
    return {
        "decision": svm.decision,
        "predict": svm.predict,
        "squared slack": squared.decision,
        "the estimator's scores": estimator.decision_function,
        "the estimator's classes": estimator.predict,
    }


@pytest.mark.parametrize("name", uses())
def test_out_of_time_is_undecided(name):
    use = uses()[name]
    assert use(FAINT)[0] != 0
    passed = Deadline(0)
    passed.expire()
    with within(passed), pytest.raises(svmviz.Undecided, match="time limit") as raised:
        use(FAINT)
    assert not isinstance(raised.value, UnsettledSign)  # which the board would not try again
