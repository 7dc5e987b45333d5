"""Feature aggregation (4.2.1), for the features f_θ(x) = √2·cos(⟨ω, x⟩ + φ).

With ω normal of variance 2/σ² per axis and φ uniform, the mean of f_θ(x)f_θ(x′) is the Gaussian
kernel. Call that prior π.
"""

import math
from typing import NamedTuple

import numpy as np

from svmviz.portable.chance import Chance
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import check_time
from svmviz.svm.solution import SVM

_BATCH = 2048
_MOST_BATCHES = 300


class TooThin(Exception):
    """The bumps of f cancel so well that almost no feature is accepted."""


class Features(NamedTuple):
    """Random features, with a weight for each. Call it on points for the features' values."""

    omega: Floats  # a row per feature
    phase: Floats
    weights: Floats

    def first(self, m: int) -> "Features":
        """The first m features."""
        return Features(self.omega[:m], self.phase[:m], self.weights[:m])

    def __call__(self, X: Floats) -> Floats:
        """f_θ(x), with a row for each point."""
        return np.asarray(math.sqrt(2) * np.cos(X @ self.omega.T + self.phase))

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Σ weight·f_θ over a grid, from cos(a + b) = cos a·cos b − sin a·sin b."""
        across = np.outer(self.omega[:, 0], xs)
        up = np.outer(ys, self.omega[:, 1]) + self.phase
        cosines = (np.cos(up) * self.weights) @ np.cos(across)
        sines = (np.sin(up) * self.weights) @ np.sin(across)
        return np.asarray(math.sqrt(2) * (cosines - sines))


def from_prior(sigma: float, count: int, seed: int) -> Features:
    """`count` features of the plane drawn from π, with no weights yet."""
    normal, uniform = Chance.several(seed, 2)
    omega = normal.normal((count, 2)) * math.sqrt(2) / sigma
    return Features(omega, uniform.uniform(0, 2 * math.pi, count), np.zeros(count))


def aggregate(svm: SVM, sigma: float, count: int, seed: int) -> Features:
    """Draw θ with density ∝ |g(θ)|π, where g(θ) = Σ αᵢyᵢf_θ(xᵢ), and weigh it ±∫|g|dπ.

    The mean of weight·f_θ(x) then tends to f(x) + b. The integral is estimated from the proposals.
    Raises `TooThin` if too few of them are accepted.
    """
    rng = Chance(seed)
    X = svm.X[svm.support]
    beta = (svm.alpha * svm.y)[svm.support]
    batches: list[tuple[Floats, Floats, Floats]] = []
    sizes = []
    found = 0
    while found < count:
        check_time()
        if len(batches) == _MOST_BATCHES:
            raise TooThin
        omega = rng.normal((_BATCH, X.shape[1])) * math.sqrt(2) / sigma
        accept, turn, half = rng.random((3, _BATCH))
        # g(θ) = √2·|A|·cos(φ + arg A): accept ω in proportion to |A|, then draw φ from |cos|.
        angles = omega @ X.T
        A = np.cos(angles) @ beta + 1j * (np.sin(angles) @ beta)
        taken = accept * abs(beta).sum() < abs(A)
        is_negative = half < 0.5
        phase = np.arcsin(2 * turn - 1) + np.where(is_negative, math.pi, 0.0) - np.angle(A)
        batches.append((omega[taken], phase[taken], np.where(is_negative, -1.0, 1.0)[taken]))
        sizes.append(abs(A).mean())
        found += int(taken.sum())
    omega, phase, signs = (np.concatenate(parts) for parts in zip(*batches, strict=True))
    integral = 2 * math.sqrt(2) / math.pi * float(np.mean(sizes))
    return Features(omega, phase, signs * integral).first(count)


def errors_by_m(features: Features, X: Floats, y: Floats, b: float) -> Floats:
    """How many of these points the mean of the first m features gets wrong, for each m."""
    m = np.arange(1, len(features.phase) + 1)
    means = np.cumsum(features(X) * features.weights, axis=1) / m
    return np.asarray(((means >= b) != (y > 0)[:, None]).sum(axis=0))
