"""The opening points turned through an angle, which changes the waves that are drawn for them.

A search for good angles is too slow for a page, so they are listed here, in degrees.
"""

import math
from typing import NamedTuple

from svmviz.kit import Dice, Scene, opening
from svmviz.lessons.features.view import LESSON


class Failure(NamedTuple):
    """`first` waves get the support vectors right, and yet `m` waves get `wrong` points wrong."""

    first: int
    m: int
    wrong: int


# For the mean of the waves of seed 1. The wrong points are support vectors.
RELAPSES = {
    6: Failure(first=10, m=21, wrong=3),
    10: Failure(first=10, m=12, wrong=2),
    17: Failure(first=10, m=18, wrong=1),
    21: Failure(first=10, m=16, wrong=1),
    26: Failure(first=11, m=12, wrong=1),
    38: Failure(first=9, m=22, wrong=2),
    42: Failure(first=9, m=21, wrong=2),
    56: Failure(first=11, m=23, wrong=2),
    67: Failure(first=10, m=13, wrong=1),
    74: Failure(first=11, m=15, wrong=1),
    96: Failure(first=10, m=19, wrong=2),
    103: Failure(first=8, m=17, wrong=2),
    107: Failure(first=7, m=13, wrong=2),
    116: Failure(first=10, m=14, wrong=2),
    121: Failure(first=12, m=24, wrong=2),
    129: Failure(first=7, m=8, wrong=1),
    133: Failure(first=7, m=9, wrong=2),
    139: Failure(first=8, m=18, wrong=2),
    163: Failure(first=11, m=22, wrong=3),
    175: Failure(first=10, m=15, wrong=2),
    191: Failure(first=9, m=20, wrong=2),
}
# For an SVM on the waves of seed 0. The wrong points are not support vectors.
FAILURES_ELSEWHERE = {
    1: Failure(first=4, m=6, wrong=3),
    6: Failure(first=4, m=8, wrong=2),
    10: Failure(first=4, m=6, wrong=2),
    14: Failure(first=4, m=5, wrong=1),
    22: Failure(first=4, m=6, wrong=1),
    50: Failure(first=3, m=4, wrong=1),
    58: Failure(first=3, m=8, wrong=1),
    142: Failure(first=4, m=7, wrong=1),
    173: Failure(first=4, m=5, wrong=2),
    181: Failure(first=4, m=7, wrong=2),
    206: Failure(first=3, m=11, wrong=1),
    252: Failure(first=3, m=4, wrong=3),
    256: Failure(first=3, m=4, wrong=2),
    296: Failure(first=4, m=5, wrong=3),
    322: Failure(first=4, m=9, wrong=1),
    327: Failure(first=4, m=9, wrong=2),
}


def turned(degrees: int, dice: Dice) -> Scene:
    """The dice also shift the points. The waves shift with them, so no count changes."""
    scene = opening(LESSON)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    right, up = dice.decimal(-0.5, 0.5, 0.1), dice.decimal(-0.5, 0.5, 0.1)
    points = [
        (round(cos * x - sin * y + right, 2) + 0.0, round(sin * x + cos * y + up, 2) + 0.0)
        for x, y in scene.data.points
    ]  # + 0.0 turns −0 into 0
    return scene.but(data=scene.data.but(points=points, recipe=None))
