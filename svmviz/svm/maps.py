"""The functions g that a kernel may apply to a point first. They are named, never parsed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmviz.svm.arithmetic import Numbers


class Map(NamedTuple):
    """A function g, with its formula."""

    latex: str  # with # for the point
    degree: int  # |g(x)| ≤ ‖x‖^degree
    apply: Callable[[Numbers], Numbers]  # from rows to rows
    needs: int = 1  # the fewest coordinates that a point must have


MAPS = {
    "x": Map("#", 1, lambda X: X),
    "x1": Map("{#}_1", 1, lambda X: X[:, :1]),
    "x2": Map("{#}_2", 1, lambda X: X[:, 1:2], needs=2),
    "x1*x2": Map("{#}_1 {#}_2", 2, lambda X: X[:, :1] * X[:, 1:2], needs=2),
    "|x|^2": Map(r"\|#\|^2", 2, lambda X: (X * X) @ np.ones_like(X.T[:, :1])),
    "1": Map("1", 0, lambda X: np.ones_like(X[:, :1])),
}
SCALAR_MAPS = tuple(name for name in MAPS if name != "x")


def check_map(name: str, allowed: tuple[str, ...]) -> None:
    """Raise `ValueError` unless `name` is one of those allowed."""
    if name not in allowed:
        raise ValueError(f"g must be one of {', '.join(map(repr, allowed))}, not {name!r}.")


def apply_map(name: str, points: Numbers) -> Numbers:
    """g of each row of `points`. Raises `ValueError` if they have too few coordinates."""
    if points.shape[1] < MAPS[name].needs:
        raise ValueError(f"g = {name!r} needs points with two coordinates or more.")
    return MAPS[name].apply(points)


def map_latex(name: str) -> tuple[str, str]:
    """g(x) and g(x′) in LaTeX."""
    return MAPS[name].latex.replace("#", "x"), MAPS[name].latex.replace("#", "x'")
