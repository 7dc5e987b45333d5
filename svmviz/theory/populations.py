"""Distributions to sample from again and again."""

from dataclasses import dataclass

import numpy as np

from svmviz.data import distributions
from svmviz.portable.chance import Chance
from svmviz.svm.arithmetic import Floats


@dataclass(frozen=True)
class Population:
    """A distribution of labelled points, with its title."""

    title: str
    distribution: distributions.Distribution

    def draw(self, rng: Chance, size: int) -> tuple[Floats, Floats]:
        """Independent points, with a fair coin for each label, to four decimals."""
        y = np.where(rng.random(size) < 0.5, 1.0, -1.0)
        return self.distribution(rng, y).round(4), y


POPULATIONS = {
    "halves": Population("halves", distributions.halves),
    "blobs": Population("blobs", distributions.blobs),
    "overlap": Population("overlap", distributions.overlap),
    "circles": Population("circles", distributions.circles),
}
