"""Which labellings of a few points can be separated, and by how much (4.2.2 and 4.2.3)."""

import math
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from svmviz.svm.arithmetic import RATIONAL, Floats, Indices
from svmviz.svm.budget import Undecided, check_time
from svmviz.svm.free_set import FreeSet
from svmviz.svm.gram import Gram
from svmviz.svm.kernels import Kernel
from svmviz.svm.problem import FitRequest
from svmviz.svm.solution import LINEAR, SVM
from svmviz.svm.witness import NotSeparable, Witness, hulls_meet

Outcome: TypeAlias = SVM | Witness


def labels_of(mask: int, size: int) -> Floats:
    """Bit i of a mask is set when point i is +1."""
    return np.array([1.0 if mask & (1 << index) else -1.0 for index in range(size)])


def outcomes(size: int, fit: Callable[[Floats, str], SVM]) -> dict[int, Outcome]:
    """By mask, for each labelling with both classes and the last point −1. The rest mirror them."""
    results: dict[int, Outcome] = {}
    for mask in range(1, 2 ** (size - 1)):
        try:
            results[mask] = fit(labels_of(mask, size), str(mask))
        except NotSeparable as verdict:
            results[mask] = verdict.witness
    return results


def half_planes(X: Floats) -> set[int]:
    """The masks of all the sets that a half-plane cuts from points in the plane. Exact.

    A separating line can be moved until it holds two points. Tilting it there splits the points
    that it holds at any place along it.
    """
    exact = RATIONAL.read_all(X)
    scale = math.lcm(*(int(value.denominator) for value in exact.flat))
    points = [(int(x * scale), int(y * scale)) for x, y in exact]
    everyone = 2 ** len(points) - 1
    masks = {0}
    for (px, py), (qx, qy) in combinations(set(points), 2):
        check_time()
        left = 0  # the mask of the points to the left of the line through p and q
        along: dict[int, int] = {}  # the masks of the points on it, by their place along it
        for index, (x, y) in enumerate(points):
            side = (qx - px) * (y - py) - (qy - py) * (x - px)
            if side > 0:
                left |= 1 << index
            elif side == 0:
                place = (qx - px) * x + (qy - py) * y
                along[place] = along.get(place, 0) | (1 << index)
        spots = [along[place] for place in sorted(along)]
        for cut in range(len(spots) + 1):
            masks |= {left | sum(spots[:cut]), left | sum(spots[cut:])}
    return masks | {everyone ^ mask for mask in masks}


class Split(NamedTuple):
    """The proof of Thm 4.2.2, at the last point x."""

    either_way: set[int]  # S′: the labellings that stay in S when x is flipped
    traces: int  # |S ∩ X′|: the labellings of the other points


def split_at_last(masks: set[int], size: int) -> Split:
    """Split the labellings `masks` of `size` points by what they do at the last point."""
    last = 1 << (size - 1)
    either_way = {mask for mask in masks if (mask ^ last) in masks}
    traces = {mask & ~last for mask in masks}
    return Split(either_way, len(traces))


def radon(X: Floats) -> tuple[Floats, Witness]:
    """Labels for d + 2 points in d dimensions under which their hulls meet (Prop 4.2.1)."""
    everyone: Indices = np.arange(len(X))
    basis = FreeSet(Gram.of(LINEAR, X, RATIONAL), everyone)
    spare = int(np.setdiff1d(everyone, basis.indices)[0])
    ray = RATIONAL.convert(np.zeros(len(X)))
    ray[basis.indices] = -basis.combination(spare)
    ray[spare] = RATIONAL.number(1)
    labels = np.where(ray > 0, 1.0, -1.0)
    return labels, hulls_meet(FitRequest(X, labels, LINEAR, None), ray).witness


def spread(X: Floats, kernel: Kernel) -> Floats:
    """Each point's squared distance from the mean, in feature space."""
    if kernel == LINEAR:
        return np.asarray(((X - X.mean(axis=0)) ** 2).sum(axis=1))
    blocks = np.array_split(X, 1 + len(X) // 100)
    means, own = [], []
    for block in blocks:
        check_time()
        means.append(kernel(block, X).mean(axis=1))
        own.append(kernel(block, block).diagonal())
    mean, diagonal = np.concatenate(means), np.concatenate(own)
    squares = np.maximum(diagonal - 2 * mean + mean.mean(), 0)
    if np.ptp(X, axis=0).any() and not squares.max() > 1e-9 * diagonal.max():
        raise Undecided("In feature space these points are too close for floats to measure.")
    return np.asarray(squares)
