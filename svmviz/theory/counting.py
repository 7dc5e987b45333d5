"""Bounds on the size of a family, from its dimension (Thms 4.2.2, 4.2.3 and Lemma 4.2.6)."""

import math

from scipy.special import entr

from svmviz.theory.bounds import whole


def phi(n: int, h: int) -> int:
    """Φ: the most labellings of n points in a family of VC dimension h (Thm 4.2.2)."""
    n, h = whole(0, n=n, h=h)
    return sum(math.comb(n, size) for size in range(min(n, h) + 1))


def log_phi_bounds(n: int, h: int) -> tuple[float | None, float | None]:
    """Thm 4.2.3 on log Φ: n·H(h/n), which needs h ≤ n/2, and h·log(en/h), which needs h ≤ n."""
    n, h = whole(1, n=n, h=h)
    entropy = float(n * (entr(h / n) + entr(1 - h / n))) if 2 * h <= n else None
    return entropy, h * math.log(math.e * n / h) if h <= n else None


def log_separated_bounds(n: int, b: int, h: int) -> tuple[float, float | None]:
    """Lemma 4.2.6 on the log of the largest separated set. The second needs h ≤ n."""
    n, h = whole(1, n=n, h=h)
    (b,) = whole(3, b=b)
    pairs = sum(math.comb(n, size) * (b - 2) ** size for size in range(1, min(n, h) + 1))
    scale = math.log((b - 1) * (b - 2) * n)
    first = scale * (math.log2(pairs) + 1) + math.log(2)
    second = scale * (h * math.log2(math.e * (b - 2) * n / h) + 1) + math.log(2)
    return first, second if h <= n else None
