"""Bounds on the size of a family, from its dimension (Thms 4.2.2, 4.2.3 and Lemma 4.2.6)."""

import math

from svmviz.theory.bounds import whole


def phi(n: int, h: int) -> int:
    """Φ: the most labellings of n points in a family of VC dimension h (Thm 4.2.2).

    It is the sum of the binomial coefficients C(n, 0) to C(n, h).
    Raises `ValueError` unless n and h are whole numbers from 0.
    """
    n, h = whole(0, n=n, h=h)
    return sum(math.comb(n, size) for size in range(min(n, h) + 1))


def log_phi_bounds(n: int, h: int) -> tuple[float | None, float | None]:
    """The two bounds of Thm 4.2.3 on log Φ.

    Args:
        n: The number of points.
        h: The VC dimension.

    Returns:
        n·H(h/n), or None if h > n/2; and h·log(en/h), or None if h > n.

    Raises:
        ValueError: n or h is not a whole number from 1.
    """
    n, h = whole(1, n=n, h=h)
    shares = (h / n, 1 - h / n)
    entropy = -n * sum(p * math.log(p) for p in shares if p) if 2 * h <= n else None
    outer = h * math.log(math.e * n / h) if h <= n else None
    return entropy, outer


def log_separated_bounds(n: int, b: int, h: int) -> tuple[float, float | None]:
    """The two bounds of Lemma 4.2.6 on the log of the size of a separated set of functions.

    Args:
        n: The functions are defined on n points.
        b: They take the values 1 to b.
        h: No set of more than h points is shattered.

    Returns:
        The bound with the sum of binomial coefficients, and the simpler one, or None if h > n.

    Raises:
        ValueError: n or h is not a whole number from 1, or b from 3.
    """
    n, h = whole(1, n=n, h=h)
    (b,) = whole(3, b=b)
    pairs = sum(math.comb(n, size) * (b - 2) ** size for size in range(1, min(n, h) + 1))
    scale = math.log((b - 1) * (b - 2) * n)
    first = scale * (math.log2(pairs) + 1) + math.log(2)
    if h > n:
        return first, None
    second = scale * (h * math.log2(math.e * (b - 2) * n / h) + 1) + math.log(2)
    return first, second
