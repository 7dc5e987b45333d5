"""/box at the end of its slider, where there is no box."""

import math

import pytest

import svmviz
from svmviz.course.catalogue import checked, render
from svmviz.scene.notation import CHAPTER, USUAL
from tests.course.test_course import context
from tests.lessons.frames import marks, panel, scene_of, value
from tests.lessons.test_every_lesson import assert_drawable

both_notations = pytest.mark.parametrize(("notation", "knob"), [(CHAPTER, "λ"), (USUAL, "C")])


@both_notations
def test_with_no_ceiling_separable_points_get_the_canonical_hyperplane(notation, knob):
    scene = checked(scene_of("box", lam=None))
    frame, hard = render(scene, context(scene, notation)), svmviz.fit(*scene.data.arrays())
    assert_drawable(frame)
    assert f"At {knob} = ∞" in frame.sentence
    assert (value(frame, "w"), value(frame, "b")) == (hard.w.tolist(), notation.b_sign * hard.b)
    best = pytest.approx(hard.w @ hard.w / 2)
    assert (value(frame, "primal"), value(frame, "dual")) == (best, best)
    cost, dual = (
        marks(panel(frame, "duality"), role, "curves")[0].parts[0] for role in ("primal", "dual")
    )
    assert (cost[:, 1].min(), dual[:, 1].max()) == (best, best)
    assert not marks(panel(frame, "alpha"), "ceiling", "curves")


@both_notations
def test_with_no_ceiling_hulls_that_meet_have_no_answer(notation, knob):
    scene = scene_of("box", [(0, 0), (2, 2), (0, 2), (2, 0)], [1, 1, -1, -1], lam=None)
    frame = render(scene, context(scene, notation))
    assert_drawable(frame)
    assert f"Any finite {knob} has an answer" in frame.sentence
    assert [value(frame, name) for name in ("w", "primal", "dual")] == [None, math.inf, math.inf]
    assert marks(frame, "witness", "dots")[0].at.tolist() == [[1, 1]]
