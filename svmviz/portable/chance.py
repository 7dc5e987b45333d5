"""Random numbers that a seed fixes for good. Links and homework name their samples by the seed.

NumPy promises that its seeding, PCG64 and `RandomState` will always give the same numbers. It makes
no such promise for `Generator`. So this class is built on those three alone.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.random import PCG64, RandomState, SeedSequence
from numpy.typing import ArrayLike, NDArray

from svmviz.portable.ziggurat import normals

Shape: TypeAlias = int | tuple[int, ...]


class Chance:
    """Each method gives what its namesake in `Generator` gave in NumPy 2.4, up to rounding."""

    def __init__(self, seed: int | Sequence[int] | SeedSequence) -> None:
        self._bits = PCG64(seed)
        self._frozen = RandomState(self._bits)

    @classmethod
    def several(cls, seed: int, count: int) -> list["Chance"]:
        """Independent ones, so that drawing more from one does not change another."""
        return [cls(child) for child in SeedSequence(seed).spawn(count)]

    @property
    def state(self) -> Mapping[str, Any]:
        """Plain data. Set it to go on from where it was read."""
        return self._bits.state

    @state.setter
    def state(self, state: Any) -> None:
        self._bits.state = state

    def random(self, size: Shape) -> NDArray[np.float64]:
        """Uniform between 0 and 1."""
        return self._frozen.random_sample(size)

    def uniform(self, low: float, high: float, size: Shape) -> NDArray[np.float64]:
        return self._frozen.uniform(low, high, size)

    def normal(self, size: Shape) -> NDArray[np.float64]:
        """With mean 0 and spread 1."""
        count = size if isinstance(size, int) else math.prod(size)
        return normals(self._bits, count).reshape(size)

    def integers(self, low: int, high: int, size: Shape) -> NDArray[np.int64]:
        """From `low` to `high` − 1. For short ranges: the odds are even only to within 2⁻³²."""
        words = self._frozen.randint(2**32, size=size, dtype=np.uint32)
        return low + (words.astype(np.int64) * (high - low) >> 32)

    def choice(self, items: ArrayLike, size: Shape) -> NDArray[Any]:
        choices = np.asarray(items)
        return choices[self.integers(0, len(choices), size)]

    def permutation(self, items: int | ArrayLike) -> NDArray[Any]:
        """The items in a random order. A number n stands for 0 to n − 1."""
        return self._frozen.permutation(items)
