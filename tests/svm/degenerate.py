"""Seeded point sets of the kinds that break solvers."""

import numpy as np

KINDS = ("grid", "collinear", "duplicates", "offset", "unscaled", "space")
BOXES = (None, 1e-4, 1e-2, 1, 1e2, 1e4, 1e8)


def degenerate_set(kind, seed, size=None):
    rng = np.random.default_rng([KINDS.index(kind), seed])
    size = size or int(rng.integers(4, 40))
    X = rng.integers(-3, 4, (size, 4 if kind == "space" else 2)).astype(float)
    if kind == "collinear":
        X = np.outer(rng.integers(-9, 10, size), [0.3, 0.1]) + np.array([0.1, 0.7])
    if kind == "duplicates":
        X = X[rng.integers(0, max(2, size // 3), size)] / 10
    if kind in ("offset", "unscaled"):
        X += rng.integers(0, 3, X.shape) / 10
    noise = rng.normal(size=size) * X.std() * (seed % 2)
    score = X @ rng.integers(-2, 3, X.shape[1]) + noise
    y = np.where(score > np.median(score), 1, -1)
    if abs(y.sum()) == size:
        y[0] = -y[0]
    if kind == "offset":
        X += 1e6
    if kind == "unscaled":
        X *= [1, 1000]
    return X.round(6), y
