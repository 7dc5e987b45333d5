"""Test points: fresh draws for a generated example, and a part held out of any other data."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from svmviz.data import distributions
from svmviz.data.examples import GENERATED, Recipe
from svmviz.portable.chance import Chance
from svmviz.svm.arithmetic import Floats, Indices

FRESH_POINTS = 400
HELD_OUT_ONE_IN = 3
FEWEST_POINTS = 30  # with fewer, the held-out part would be too small to say anything
FEWEST_OF_A_CLASS = 6

# The centre and the spread of the examples whose best error has a formula.
_NORMAL_CLOUDS = {
    "overlap": (distributions.OVERLAP_CENTRE, distributions.OVERLAP_SPREAD),
    "rare": (distributions.RARE_CENTRE, distributions.RARE_SPREAD),
}
# The grid on which two classes' densities are compared. It holds every example before its noise.
_REACH = 5.0
_CELLS = 250
_DRAWS = 200_000


def fresh_points(recipe: Recipe, seed: int) -> tuple[Floats, Floats]:
    """New points and labels from a generated example, independent of the example's own."""
    _, distribution = GENERATED[recipe.name]
    streams = [recipe.seed, seed, 1]  # the last keeps it apart from the example's own stream
    X, y = distributions.sample(distribution, FRESH_POINTS + 2, recipe.noise, streams)
    return X[2:], y[2:]  # an example may plant its first point


def can_hold_out(labels: Floats) -> bool:
    """Whether there are enough points, and enough in each class, to spare some for a test."""
    _, sizes = np.unique(labels, return_counts=True)
    return len(labels) >= FEWEST_POINTS and len(sizes) > 1 and sizes.min() >= FEWEST_OF_A_CLASS


def held_out_rows(labels: Floats, seed: int) -> tuple[Indices, Indices]:
    """The rows to train on, and the rows to test on.

    Each class is taken three points at a time, and the seed picks one of each three for the test.
    So the classes keep their proportions, and a point added at the end changes no other's side.
    """
    is_test = np.zeros(len(labels), dtype=bool)
    for number, label in enumerate(np.unique(labels)):
        rows = np.flatnonzero(labels == label)
        firsts = np.arange(0, len(rows), HELD_OUT_ONE_IN)
        draws = Chance([seed, number]).random(len(firsts))
        picks = firsts + (HELD_OUT_ONE_IN * draws).astype(int)
        is_test[rows[picks[picks < len(rows)]]] = True
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


@lru_cache(maxsize=64)
def best_error(name: str, noise: float) -> float:
    """The least share of a generated example's points that any rule gets wrong: its Bayes error.

    The best rule names the class whose density is higher, and so errs on the lower of the two.
    """
    if name in _NORMAL_CLOUDS:
        centre, spread = _NORMAL_CLOUDS[name]
        _, distribution = GENERATED[name]
        distance = 2 * math.hypot(*centre) / math.hypot(spread, noise)
        return _error_between_clouds(distance, 1 / distributions.one_in(distribution))
    if noise == 0:  # the other examples' classes meet only through their noise
        return 0.0
    blur = _blur(noise)
    plus, minus = (blur @ shares @ blur.T for shares in _shares_of_cells(name))
    return float(np.minimum(plus, minus).sum() / 2)


def _error_between_clouds(distance: float, plus_share: float) -> float:
    """For two normal clouds of spread 1, whose centres are `distance` apart."""
    # The best line lies this far from the middle, towards the rarer class.
    shift = math.log((1 - plus_share) / plus_share) / distance
    missed = NormalDist().cdf(shift - distance / 2)
    false_alarms = NormalDist().cdf(-shift - distance / 2)
    return plus_share * missed + (1 - plus_share) * false_alarms


@lru_cache(maxsize=len(GENERATED))
def _shares_of_cells(name: str) -> tuple[Floats, Floats]:
    """For each class, the share of its points that falls in each cell before the noise."""
    _, distribution = GENERATED[name]
    X, y = distributions.sample(distribution, _DRAWS, noise=0, seed=0, decimals=12)
    cell = np.floor((X + _REACH) / (2 * _REACH) * _CELLS).astype(int)
    flat = cell[:, 0] * _CELLS + cell[:, 1]
    plus, minus = (
        np.bincount(flat[y == label], minlength=_CELLS**2).reshape(_CELLS, _CELLS) / (_DRAWS / 2)
        for label in (1, -1)
    )
    return plus, minus


def _blur(noise: float) -> Floats:
    """The share of each cell (a column) that the noise moves to each place along one axis."""
    cells = (np.arange(_CELLS) + 0.5) / _CELLS * 2 * _REACH - _REACH
    reach = _REACH + 4 * noise
    places = np.linspace(-reach, reach, _CELLS)
    exponents = -0.5 * ((places[:, None] - cells) / noise) ** 2
    shares = np.exp(exponents - exponents.max(axis=0))
    return np.asarray(shares / shares.sum(axis=0))
