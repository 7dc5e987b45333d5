"""The new point is drawn as a penguin only where its place really is a bill's size."""

import pytest

from svmviz.data.penguins import penguins
from svmviz.kit import Data, Handle, adding
from svmviz.scene import units
from tests.catalogue import LESSONS
from tests.lessons.frames import frame_of

OPENING = LESSONS["start"].opening


def with_penguins(*measures):
    return OPENING.but(data=Data.of(penguins(("Adelie", "Gentoo"), measures), "user"))


def is_bill(scene):
    (handle,) = [mark for mark in frame_of(scene).board if isinstance(mark, Handle)]
    return handle.is_bill


def test_the_bird_is_there_whether_or_not_a_line_separates_the_species():
    inseparable = adding(OPENING, (49.5, 15.5), 1)
    assert frame_of(inseparable).is_unsolved
    assert is_bill(OPENING)
    assert is_bill(inseparable)


@pytest.mark.parametrize(
    "scene",
    [
        with_penguins("bill_depth_mm", "bill_length_mm"),
        with_penguins("flipper_length_mm", "bill_depth_mm"),
        OPENING.but(data=OPENING.data.but(classes=("duck", "goose"))),
        OPENING.but(data=units.standardise(OPENING.data)),
    ],
    ids=["axes swapped", "another measure", "other birds", "standardised"],
)
def test_other_data_have_no_bird(scene):
    assert not is_bill(scene)
