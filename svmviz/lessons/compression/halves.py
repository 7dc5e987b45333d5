"""The training half and the shadow half of the points, and what a rule scores on them."""

from typing import NamedTuple

import numpy as np

from svmviz.kit import Floats, Indices
from svmviz.theory import bounds
from svmviz.theory.compression import Compression

EPS = 0.05  # the chance that the bound fails


class ErrorsAndBound(NamedTuple):
    size: int  # |J|
    training_error: float
    test_error: float
    bound: float | None  # on the test error; None if it gives no guarantee


class Halves(NamedTuple):
    X: Floats
    y: Floats
    train: Indices
    shadow: Indices

    def scores(self, compression: Compression) -> ErrorsAndBound:
        size = len(compression.J)
        training_error = len(compression.errors) / len(self.train)
        predicted = compression.rule.predict(self.X[self.shadow])
        test_error = float(np.mean(predicted != self.y[self.shadow]))
        bound = bounds.compression(N=len(self.train), k=1, j=size, r1=training_error, eps=EPS)
        return ErrorsAndBound(size, training_error, test_error, bound)
