"""The bounds of section 4.2 on the error over a shadow sample k times the training size N.

Each holds with probability 1 − eps. None means "no guarantee": the formula gives 1 or more, or
its conditions fail.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import rel_entr

from svmviz.svm.arithmetic import Floats, Indices
from svmviz.svm.inputs import as_written


def whole(least: int, **values: int) -> list[int]:
    """The values as Python's own integers, which cannot overflow."""
    for name, value in values.items():
        if not (as_written(value).is_integer() and value >= least):
            raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}.")
    return [int(value) for value in values.values()]


def _check(r1: float = 0, **chances: float) -> None:
    if not 0 <= r1 <= 1:
        raise ValueError(f"r1 is a share of the training points, from 0 to 1, not {r1!r}.")
    for name, chance in chances.items():
        if not 0 < chance <= 1:
            raise ValueError(f"{name} must be above 0 and at most 1, not {chance!r}.")


def _guarantee(value: float | Floats) -> float | None:
    return float(value) if value < 1 else None


def _shadow_errors(N: float, k: int, r1: ArrayLike, d: ArrayLike) -> Floats:
    """((k+1)q − r₁)/k, where q ≥ r₁ solves kl(r₁‖q) = d/N, by bisection from above."""
    r, budget = np.broadcast_arrays(np.asarray(r1, float), np.asarray(d, float) / N)
    low, high = r, np.ones_like(r)
    for _ in range(52):
        q = (low + high) / 2
        within = rel_entr(r, q) + rel_entr(1 - r, 1 - q) < budget
        low, high = np.where(within, q, low), np.where(within, high, q)
    return np.asarray(((k + 1) * high - r) / k)


def shadow_error(*, N: int, k: int, r1: float, d: float) -> float | None:
    """The form that all the bounds share, for a training error r1 and a complexity d."""
    N, k = whole(1, N=N, k=k)
    _check(r1)
    if not d >= 0:
        raise ValueError(f"d must not be negative, but it is {d!r}.")
    if r1 == 0:
        return _guarantee(-(k + 1) / k * math.expm1(-d / N))
    return _guarantee(_shadow_errors(N, k, r1, d))


def transductive(*, N: int, k: int, h: int, r1: float, eps: float) -> float | None:
    """Prop 4.2.5, for a rule whose margin on all the points is at least R·γ_h."""
    N, k, h = whole(1, N=N, k=k, h=h)
    _check(r1, eps=eps)
    if h > N:
        return None
    d = h * math.log(math.e * (k + 1) * N / h) + math.log(h * (h + 1) / eps)
    return shadow_error(N=N, k=k, r1=r1, d=d)


def compression(*, N: int, k: int, j: int, r1: float, eps: float) -> float | None:
    """For a rule fixed by j training points. The prior of 4.2.1 gives it the form of Prop 4.2.5."""
    (j,) = whole(1, j=j)
    return transductive(N=N, k=k, h=j, r1=r1, eps=eps)


def _quantile_complexity(n: float, h: ArrayLike, chance: float) -> Floats:
    size = np.asarray(h, float)
    cover = math.log(20 * n) * (size / math.log(2) * np.log(4 * math.e * n / size) + 1)
    return np.asarray(cover + np.log(2 * size * (size + 1) / chance))


def margin_quantile(
    *, N: int, k: int, h: int, r1: float, eps: float, nu: float = 1
) -> float | None:
    """Thm 4.2.8 at one h, where r1 is the share of training margins at most 4R·γ_h.

    With the prior weight `nu` of R_max, it is Cor 4.2.9.
    """
    N, k, h = whole(1, N=N, k=k, h=h)
    _check(r1, eps=eps, nu=nu)
    if h > (k + 1) * N:
        return None
    return _guarantee(_shadow_errors(N, k, r1, _quantile_complexity((k + 1) * N, h, eps * nu)))


def margin(*, N: int, k: int, R_over_gamma: float, eps: float) -> float | None:
    """The bound after Thm 4.2.8, for a rule with a margin γ > 0 on every training point."""
    N, k = whole(1, N=N, k=k)
    _check(eps=eps)
    if not R_over_gamma > 1e-100:
        raise ValueError(f"R_over_gamma must be above 1e-100, not {R_over_gamma!r}.")
    n, squared = (k + 1) * N, R_over_gamma * R_over_gamma
    if 16 * squared + 2 > n:
        return None
    cover = (16 * squared + 2) / math.log(2) * math.log(math.e * n / (4 * squared)) + 1
    return shadow_error(N=N, k=k, r1=0, d=math.log(20 * n) * cover + math.log(2 / eps))


def variance_ratio(n: int) -> float:
    """Thm 4.2.4: the least Var/γ² of n points that are shattered with the margin γ."""
    (n,) = whole(2, n=n)
    return (n - 1) * (1 - n % 2 / n**2)


def gamma(h: int) -> float:
    """γ_h of (4.6), from h = 2."""
    (h,) = whole(2, h=h)
    return float(variance_ratio(h) ** -0.5)


def margin_dimension(R_over_gamma: float) -> int:
    """The least h with γ ≥ R·γ_h."""
    if not 0 < R_over_gamma < 1e150:
        raise ValueError(f"R_over_gamma must be a positive number, not {R_over_gamma!r}.")
    squared = R_over_gamma * R_over_gamma * (1 - 1e-14)  # a rung, rounded, is still that rung
    h = max(2, math.ceil(squared) + 1)
    return h if variance_ratio(h) >= squared else h + 1


def quantise(r: ArrayLike, gamma: float) -> Indices:
    """ζ of section 4.2.5: the odd numbers from −5 to 5, in steps of 2γ."""
    if not 0 < gamma < math.inf or np.isnan(np.asarray(r, float)).any():
        raise ValueError("gamma must be a positive number, and r must hold no NaN.")
    return np.asarray(2 * np.searchsorted(gamma * np.array([-4, -2, 0, 2, 4]), r) - 5)


# Any h gives a true bound. These are all of them up to 100, and then one every 2%.
DIMENSIONS = np.unique(np.r_[2:100, np.geomspace(100, 1e6, 466).round()]).astype(int)
CUTS = 4 * np.array([gamma(h) for h in DIMENSIONS.tolist()])  # in units of R


@dataclass(frozen=True)
class BestQuantile:
    h: int
    cut: float  # 4R·γ_h
    r1: float  # the share of training margins at or below the cut
    bound: float


def best_of_shares(
    shares: Floats, *, N: int, k: int, R: float, eps: float, nu: float = 1
) -> BestQuantile | None:
    """The best h, given the share of margins at or below R times each of `CUTS`."""
    # Of the h that leave one share, only the least can win.
    worthy = (np.diff(shares, prepend=1) < 0) & ((k + 1) * N >= DIMENSIONS)
    if not worthy.any():
        return None
    h, r1 = DIMENSIONS[worthy], shares[worthy]
    values = _shadow_errors(N, k, r1, _quantile_complexity((k + 1) * N, h, eps * nu))
    best = values.argmin()
    if values[best] >= 1:
        return None
    return BestQuantile(
        int(h[best]), float(R * CUTS[worthy][best]), float(r1[best]), float(values[best])
    )


def best_margin_quantile(
    margins: ArrayLike, *, R: float, k: int, eps: float, nu: float = 1
) -> BestQuantile | None:
    """Thm 4.2.8 at its best h, from the training margins y·g(x) of a rule with ‖w‖ = 1."""
    ordered = np.sort(np.asarray(margins, float).ravel())
    _, k = whole(1, N=len(ordered), k=k)
    _check(eps=eps, nu=nu)
    if not (0 < R < math.inf and np.isfinite(ordered).all()):
        raise ValueError("R must be positive, and it and the margins must be finite.")
    shares = np.searchsorted(ordered, R * CUTS, side="right") / len(ordered)
    return best_of_shares(shares, N=len(ordered), k=k, R=R, eps=eps, nu=nu)
