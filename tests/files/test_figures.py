"""Every kind of mark reaches a Plotly figure, or is left out on purpose."""

from types import SimpleNamespace
from typing import get_args

import numpy as np
import pytest

from svmviz.figures.frames import figure
from svmviz.kit.shades import shading
from svmviz.scene.frame import (
    Badges,
    Bars,
    Curves,
    Dots,
    Handle,
    Label,
    Mark,
    Panel,
    Pick,
    Polygons,
    Segments,
)
from svmviz.scene.theme import Role
from svmviz.scene.window import PLAIN_WINDOW

POINTS = np.array([(0.0, 0.0), (1.0, 2.0), (3.0, 1.0)])
DRAWN = [
    Polygons(Role.HULL_PLUS, [POINTS]),
    Curves(Role.BOUNDARY, [POINTS]),
    Segments(Role.V_STAR, POINTS[:1], POINTS[1:2]),
    Dots(Role.CLOSEST, POINTS),
    Badges(Role.SUPPORT, np.array([1])),
    Bars(Role.PLUS, POINTS),
    shading(np.eye(2), PLAIN_WINDOW),
    Label(Role.BOUNDARY, (0, 0), "f = 0"),
]
# These change the scene, which a figure cannot do.
LEFT_OUT = [
    Handle(Role.OWN_LINE, "end", "An end of your line"),
    Pick(Role.PLUS, at=(0, 0), title="A value", path="params.lam", span=(0, 1)),
]


def things_drawn(mark):
    drawn = figure(Panel("", "", window=PLAIN_WINDOW, marks=[mark]), POINTS)
    return len(drawn.data) + len(drawn.layout.annotations)


@pytest.mark.parametrize("kind", get_args(Mark), ids=lambda kind: kind.__name__)
def test_every_kind_of_mark_is_drawn_or_left_out_on_purpose(kind):
    expected = [(mark, 1) for mark in DRAWN] + [(mark, 0) for mark in LEFT_OUT]
    ((mark, count),) = (pair for pair in expected if isinstance(pair[0], kind))
    assert things_drawn(mark) == count


def test_a_mark_of_an_unknown_kind_raises():
    with pytest.raises(AssertionError, match="unreachable"):
        things_drawn(SimpleNamespace(role=Role.PLUS))
