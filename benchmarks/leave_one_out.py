"""Leave-one-out, and the experiment that repeats it, against scikit-learn."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.svm import SVC

import svmviz
from benchmarks.measure import SIGMA, C, Result, blobs, race
from svmviz.theory.populations import POPULATIONS
from svmviz.theory.risk_experiment import samples, trials

M, REPETITIONS = 20, 1000
POPULATION = POPULATIONS["halves"]


def _once(name: str, kernel: svmviz.Kernel, peer: SVC) -> Result:
    points = blobs(200, overlapping=True)
    return race(
        f"leave-one-out, {name}",
        5,
        lambda: svmviz.leave_one_out(points.X, points.y, C=C, kernel=kernel),
        lambda: cross_val_score(peer, points.X, points.y, cv=LeaveOneOut()),
        calls=1,
        rounds=5,
    )


def _repeat_with_svc() -> list[tuple[float, float, float]]:
    """The same loop: it too refits without the support vectors only, and reuses the last fold."""
    results = []
    for X, y, fresh, truth in islice(samples(POPULATION, M, 0), REPETITIONS):
        whole = first_m = SVC(kernel="linear", C=1e10).fit(X, y)
        wrong = 0
        for index in whole.support_:
            rest = np.arange(M + 1) != index
            fold = SVC(kernel="linear", C=1e10).fit(X[rest], y[rest])
            wrong += fold.predict(X[[index]])[0] != y[index]
            first_m = fold if index == M else first_m
        risk = float(np.mean(first_m.predict(fresh) != truth))
        results.append((wrong / (M + 1), risk, len(whole.support_) / (M + 1)))
    return results


def results() -> Iterator[Result]:
    yield _once("linear", svmviz.Linear(), SVC(kernel="linear", C=C))
    yield _once("Gaussian", svmviz.Gaussian(SIGMA), SVC(gamma=SIGMA**-2, C=C))
    yield race(
        f"{REPETITIONS} repetitions at m = {M}",
        3,
        lambda: list(islice(trials(POPULATION, M, svmviz.Linear(), math.inf, 0), REPETITIONS)),
        _repeat_with_svc,
        calls=1,
        rounds=3,
    )
