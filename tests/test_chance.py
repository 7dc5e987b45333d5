"""A seed gives the same numbers in every release, whatever becomes of NumPy's Generator."""

import json
import math
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pytest

from svmviz.portable.chance import Chance
from tests.seeded import break_generator, seeded

FROZEN = Path(__file__).parent / "formats" / "seeded-v1.json"


def test_what_a_scene_names_by_its_seed_is_as_it_was_frozen(monkeypatch):
    break_generator(monkeypatch)
    found = seeded()
    for name, numbers in json.loads(FROZEN.read_text()).items():
        assert found[name] == pytest.approx(numbers, abs=1e-8), name


def test_normal_numbers_have_the_right_share_below_each_place_even_in_the_tails():
    numbers = Chance(0).normal(1_000_000)
    for place in (-4, -3.7, -2, -0.1, 0, 0.1, 1, 3, 3.7, 4):
        share = NormalDist().cdf(place)
        spread = math.sqrt(share * (1 - share) / len(numbers))
        assert np.mean(numbers < place) == pytest.approx(share, abs=4 * spread), place


def test_normal_numbers_are_the_same_however_many_are_drawn_at_a_time():
    rng = Chance(3)
    in_threes = np.concatenate([rng.normal(3) for _ in range(5000)])
    assert np.array_equal(in_threes, Chance(3).normal(15_000))


def test_the_state_holds_all_that_is_needed_to_go_on():
    rng, other = Chance(1), Chance(2)
    rng.integers(0, 5, 3)  # leaves half a word unused
    other.state = rng.state
    assert np.array_equal(other.integers(0, 1000, 9), rng.integers(0, 1000, 9))
