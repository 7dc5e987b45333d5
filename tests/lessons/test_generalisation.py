"""The test set of /leave-one-out, and the numbers that the lessons after it quote."""

import numpy as np
import pytest

import svmviz
from svmviz.course.catalogue import guide_of
from svmviz.course.tutor import problem_of
from svmviz.portable.chance import Chance
from svmviz.theory.populations import POPULATIONS
from tests.lessons.frames import frame_of, marks, panel, scene_of, value


def step_of(lesson, name):
    return next(step for step in guide_of(lesson).steps if step.name == name)


def problem_named(lesson, name):
    return problem_of(next(one for one in guide_of(lesson).exercises if one.name == name), 0)


@pytest.mark.parametrize(("source", "lam"), [("halves", None), ("overlap", 1.0)])
def test_the_crosses_are_the_test_points_that_the_rule_gets_wrong(source, lam):
    frame = frame_of(scene_of("leave-one-out", view="test", population=source, lam=lam, m=30))
    X, y = POPULATIONS[source].draw(Chance(0), 1031)
    is_wrong = svmviz.fit(X[:30], y[:30], lam=lam).predict(X) != y
    (crosses,) = marks(frame.stage, "small_cross", "dots")
    assert crosses.at.tolist() == X[31:][is_wrong[31:]].tolist()
    assert value(frame, "test_error") == is_wrong[31:].mean() > 0
    assert value(frame, "training_error") == is_wrong[:30].mean()


def test_a_sample_of_one_class_gets_the_whole_other_class_wrong():
    frame = frame_of(scene_of("leave-one-out", view="test", m=1))
    _, y = POPULATIONS["halves"].draw(Chance(0), 1002)
    assert value(frame, "test_error") == np.mean(y[2:] != y[0])


@pytest.mark.parametrize(
    ("moment", "size", "errors", "bound"),
    [("start", 3, [0.15, 0.17], 0.76), ("solution", 2, [0.16, 0.19], 0.69)],
)
def test_the_numbers_that_compression_quotes(moment, size, errors, bound):
    frame = frame_of(getattr(step_of("compression", "eta"), moment))
    assert (value(frame, "J"), value(frame, "errors")) == (size, errors)
    assert round(value(frame, "bound"), 2) == bound


def test_the_working_of_the_tuned_bound():
    frame = frame_of(problem_named("compression", "tune").solution)
    assert (value(frame, "J"), value(frame, "errors")[0]) == (2, 0.18)
    assert round(value(frame, "bound"), 2) == 0.72


def test_the_numbers_of_waves_that_features_quotes():
    assert value(frame_of(scene_of("features")), "first_m") == 18
    assert value(frame_of(problem_named("features", "relapse").start), "first_m") == 9
    frames = (frame_of(scene_of("features", view="finite", few=m)) for m in range(3, 9))
    assert [value(frame, "errors") for frame in frames] == [None, 0, 0, 3, 3, 3]


def test_the_chart_of_frequencies_keeps_its_scale_while_the_step_halves_sigma():
    step = step_of("features", "frequencies")
    before, after = (panel(frame_of(one), "frequencies") for one in (step.start, step.solution))
    assert before.window == after.window
