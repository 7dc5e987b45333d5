"""Quadratic programmes, roughly, by PIQP. This has no twin, since it only saves time."""

import numpy as np
import piqp
from scipy import sparse

from svmviz.portable.arrays import Floats


def minimise(curvature: Floats, cost: Floats, rows: Floats, lower: Floats, upper: Floats) -> Floats:
    """About the x between its bounds, with rows·x = 0, that minimises Σ ½curvature·x² + cost·x."""
    solver = piqp.SparseSolver()
    solver.settings.max_iter = 60
    solver.setup(
        P=sparse.diags(curvature, format="csc"),
        c=cost,
        A=sparse.csc_matrix(rows),
        b=np.zeros(len(rows)),
        x_l=lower,
        x_u=upper,
    )
    solver.solve()
    return np.array(solver.result.x)
