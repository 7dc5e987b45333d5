"""A hard margin that is missing or slow comes with a finite C, one click away."""

import pytest

from svmviz.course.catalogue import lesson_named, render
from svmviz.data.examples import Recipe
from svmviz.kit.context import Context
from svmviz.scene.markup import as_plain
from svmviz.scene.notation import USUAL
from svmviz.scene.scene import Data
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort


def first_answer(scene, seconds):
    return render(
        scene, Context(scene.data.window, Effort.QUICK, Deadline(seconds), notation=USUAL)
    )


@pytest.mark.parametrize("lesson", ["gaussian", "kernels"])
def test_the_first_answer_on_overlapping_points_offers_a_finite_c(lesson):
    size = min(500, lesson_named(lesson).point_limit)
    points = Recipe(name="overlap", size=size, noise=1, seed=1).make()
    scene = lesson_named(lesson).opening.but(data=Data.of(points, "lesson")).with_params(lam=None)
    remedy = first_answer(scene, 0.12).remedy
    assert (as_plain(remedy.text), remedy.path) == ("Allow errors, with C = 1", "params.lam")

    mended = first_answer(scene.with_params(lam=remedy.value), 20)
    assert mended.remedy is None
    assert mended.trust.startswith(("certified", "exact"))


def test_a_hard_margin_that_is_found_needs_no_remedy():
    assert first_answer(lesson_named("gaussian").opening, 20).remedy is None
