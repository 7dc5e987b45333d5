"""The decision function over a grid of the plane, precise enough to draw."""

import numpy as np

from svmviz.svm.arithmetic import FLOAT64, Arithmetic, Floats, to_float, to_floats
from svmviz.svm.budget import check_time
from svmviz.svm.gram import Gram, radius_of
from svmviz.svm.solution import SVM

_VISIBLE_ERROR = 1e-3
_ROWS_PER_BLOCK = 32


def floats_can_draw(svm: SVM) -> bool:
    """False when α is so large that the terms of f cancel away all that float64 holds."""
    reach = radius_of(svm.X)
    error = FLOAT64.eps * float(svm.alpha.sum()) * svm.kernel._size(reach, reach).noise
    return svm._optimum.arithmetic is FLOAT64 or error < _VISIBLE_ERROR


def decision_grid(svm: SVM, xs: Floats, ys: Floats) -> Floats:
    """f(x, y), with a row for each y and a column for each x."""
    optimum, support = svm._optimum, svm.support
    arithmetic: Arithmetic = FLOAT64 if floats_can_draw(svm) else optimum.arithmetic
    with arithmetic.context():
        same = arithmetic is optimum.arithmetic
        gram = optimum.gram if same else Gram.of(svm.kernel, svm.X, arithmetic)
        points, beta = gram.points[support], arithmetic.convert(optimum.beta[support])
        across = arithmetic.convert(xs - gram.centre[0])
        up = arithmetic.convert(ys - gram.centre[1])
        # Far from every point f is −b, so noise in a b of zero would draw a false boundary.
        b = arithmetic.number(0 if abs(optimum.b) <= to_float(optimum.blur) else optimum.b)
        block = len(up) if arithmetic is FLOAT64 else _ROWS_PER_BLOCK
        rows = []
        for first in range(0, len(up), block):
            check_time()
            part = up[first : first + block]
            rows.append(svm.kernel._expand_on_grid(across, part, points, beta, arithmetic) - b)
        return to_floats(np.concatenate(rows))
