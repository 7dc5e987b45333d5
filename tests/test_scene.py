"""Examples, units and the way that numbers are written."""

from itertools import combinations

import numpy as np
import pytest

import svmviz
from svmviz.data.examples import GENERATED, Recipe
from svmviz.data.penguins import MEASURES
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data
from svmviz.scene.units import restore_units, standardise


@pytest.mark.parametrize(
    ("measures", "margin"),
    [(("bill_length_mm", "bill_depth_mm"), 0.380789), (("bill_depth_mm", "body_mass_g"), 0.857140)],
)
def test_penguin_margins(measures, margin):
    points = Recipe(name="penguins", measures=measures).make()
    assert (len(points.y), points.classes) == (274, ("Adelie", "Gentoo"))
    assert round(svmviz.fit(points.X, points.y).margin, 6) == margin


@pytest.mark.parametrize("name", GENERATED)
def test_generated_examples_follow_their_settings(name):
    X = Recipe(name=name, size=31).make().X
    assert X.shape == (31, 2)
    assert (X.round(2) == X).all()
    assert (Recipe(name=name, size=31).make().X == X).all()
    assert (Recipe(name=name, size=31, seed=2).make().X != X).any()
    assert (Recipe(name=name, size=31, noise=1).make().X != X).any()


@pytest.mark.parametrize("measures", list(combinations(MEASURES, 2)))
def test_standardising_can_be_taken_back_exactly(measures):
    data = Data.of(Recipe(name="penguins", measures=measures).make(), "example")
    X, _ = standardise(data).arrays()
    assert X.mean(axis=0) == pytest.approx([0, 0], abs=5e-5)
    assert X.std(axis=0) == pytest.approx([1, 1], abs=5e-5)
    assert restore_units(standardise(data)).points == data.points


def test_standardising_keeps_touching_hulls_touching_and_long_decimals_whole():
    touching = Data(
        points=[(0, 0), (3, 1), (-2, 3), (1.5, 0.5), (2, -3), (7, 0)], labels=[1, 1, 1, -1, -1, -1]
    )
    assert not svmviz.closest_points(*standardise(touching).arrays()).v.any()
    long = Data(
        points=[(0, 0), (1, 0.3333333), (0.6666667, 1), (2, 3.14159265358)], labels=[1, 1, -1, -1]
    )
    assert restore_units(standardise(long)).points == long.points


def test_an_axis_with_no_spread_is_only_centred():
    data = Data(points=[(0.1, 1), (0.1, 3), (0.1, 5)], labels=[1, -1, 1])
    assert [x for x, _ in standardise(data).points] == [0, 0, 0]
    assert restore_units(standardise(data)).points == data.points


@pytest.mark.parametrize(
    ("number", "digits", "text"),
    [
        (0.5, 6, "0.5"),
        (0.85714002, 6, "0.857140"),
        (-0.0, 3, "0"),
        (-2.8284, 3, "−2.83"),
        (100.2, 3, "100"),
        (999.9, 3, "1000"),
        (300, 3, "300"),
        (3750, 3, "3750"),
        (1e4, 3, "10000"),
        (2.6e-8, 6, "2.6 × 10⁻⁸"),
        (1.23456e9, 3, "1.23 × 10⁹"),
        (np.inf, 3, "∞"),
    ],
)
def test_numbers_as_text(number, digits, text):
    assert plain(number, digits) == text
