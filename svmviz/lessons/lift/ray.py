"""The view of Def 4.1.4: F along a ray of α has a minimum unless the lifted hulls meet."""

import math

from svmviz.kit import Frame, SVM, Witness, plain, readout
from svmviz.kit.ray import ray_panel
from svmviz.svm.hulls import hull_weights


def view(hard: SVM | Witness, lam: float) -> Frame:
    """`hard` is the outcome under a hard margin, and `lam` sets the limit on α."""
    if isinstance(hard, SVM):
        gap = 2 * hard.margin
        weights = hull_weights(hard)
        least_F = -4 / gap**2
        sentence = (
            f"In feature space the hulls are {plain(gap)} apart. So the dual’s $F$ has a lowest "
            f"value, {plain(least_F)}, and the points are $K$-separable."
        )
    else:
        gap = 0
        weights = hard.weights
        least_F = -math.inf
        sentence = (
            r"In feature space the hulls meet. So some $\alpha$ give $w = 0$, and as they grow, "
            "the dual’s $F = -4s$ falls for ever. The points are not $K$-separable."
        )
    # Along the ray α = s · weights, so the largest weight reaches the limit first.
    s_at_limit = lam**2 / weights.max()
    if math.isfinite(s_at_limit) and s_at_limit * gap**2 < 2:
        sentence += rf" The largest $\alpha$ reaches its limit at $s = {plain(s_at_limit)}$."
    return Frame(
        sentence,
        readouts=[readout("F", r"\text{lowest}\ F\ \text{with a hard margin}", least_F)],
        panels=[
            ray_panel(
                r"The dual’s $F$: $s^2\|v^*\|^2 - 4s$",
                gap,
                wall=s_at_limit,
                wall_text=r"limit $\alpha = \boxlimit$",
            )
        ],
    )
