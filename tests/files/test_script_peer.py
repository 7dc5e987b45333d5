"""The exported script asks scikit-learn for no more precision than it has."""

import pytest

from svmviz.export.result import Result
from svmviz.export.script import script
from svmviz.svm.budget import Deadline
from tests.lessons.frames import scene_of


@pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
def test_scikit_learn_converges_with_many_points_on_the_margin():
    ran = {}
    exec(script(Result.of(scene_of("margin-bounds", view="small"), Deadline(60))), ran)
    assert ran["peer"].coef_[0] == pytest.approx(ran["svm"].w, abs=1e-5)
