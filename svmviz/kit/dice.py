"""Chance for a student's own numbers, which must be the same in every host and every release.

Python promises that a seed always gives the same numbers for `Random.random` alone, so every method
here is built on that. Whole samples are drawn by `portable/chance.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from svmviz.scene.scene import Point

Item = TypeVar("Item")


@dataclass(frozen=True)
class Motion:
    """Turns or mirrors the plane onto its own grid, and then shifts it. Distances stay."""

    swaps_axes: bool
    signs: tuple[int, int]
    shift: Point

    def of_vector(self, vector: Point) -> Point:
        """Without the shift."""
        first, second = reversed(vector) if self.swaps_axes else vector
        return _tidy(self.signs[0] * first), _tidy(self.signs[1] * second)

    def of_point(self, point: Point) -> Point:
        first, second = self.of_vector(point)
        return _tidy(first + self.shift[0]), _tidy(second + self.shift[1])

    def of_points(self, points: Sequence[Point]) -> list[Point]:
        return [self.of_point(point) for point in points]


def _tidy(number: float) -> float:
    """A short decimal stays one after a sum, and zero has no sign."""
    return round(number, 9) + 0.0


class Dice:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def whole(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self._random() * (high - low + 1))

    def decimal(self, low: float, high: float, step: float) -> float:
        """One of low, low + step, and so on up to `high`."""
        return _tidy(low + step * self.whole(0, round((high - low) / step)))

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.whole(0, len(items) - 1)]

    def sign(self) -> int:
        return self.pick((1, -1))

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())

    def grid_points(self, count: int, reach: int) -> list[tuple[int, int]]:
        """Different points, with whole coordinates from −reach to reach."""
        line = range(-reach, reach + 1)
        return self.shuffled([(first, second) for first in line for second in line])[:count]

    def shaken(self, points: Sequence[Point], most: float, step: float) -> list[Point]:
        """Each coordinate moves by a multiple of `step`, and by no more than `most`."""

        def shake(value: float) -> float:
            return _tidy(value + self.decimal(-most, most, step))

        return [(shake(first), shake(second)) for first, second in points]

    def motion(self, most: float, step: float = 1) -> Motion:
        """One that shifts along each axis by a multiple of `step`, and by no more than `most`."""
        shift = (self.decimal(-most, most, step), self.decimal(-most, most, step))
        return Motion(self.pick((False, True)), (self.sign(), self.sign()), shift)
