"""Linear programmes, by HiGHS."""

import math

import numpy as np

from svmviz.portable.arrays import Floats


def minimise(
    cost: Floats,
    rows: Floats,
    sums: Floats,
    *,
    at_most: bool = False,
    bounds: tuple[float, float] = (-math.inf, math.inf),
    presolve: bool = True,
) -> Floats | None:
    from scipy.optimize import linprog  # slow to import, and seldom needed

    constraints = {"A_ub": rows, "b_ub": sums} if at_most else {"A_eq": rows, "b_eq": sums}
    programme = linprog(cost, **constraints, bounds=bounds, options={"presolve": presolve})
    return np.asarray(programme.x) if programme.success else None
