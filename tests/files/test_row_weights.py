"""The weights of rows, in the app's own CSV and in ARFF and Orange files."""

import io
import json

import pandas as pd
import pytest
from sklearn.svm import SVC

from svmviz.engine.importing import Choices, preview
from svmviz.export.spreadsheet import spreadsheet
from tests.files.test_exports import result_of
from tests.files.test_formats import arff, read
from tests.files.test_weighted_exports import RESULTS
from tests.lessons.frames import scene_of

X, Y, WEIGHTS = [[0, 2], [3, 2], [1, 0], [2, -1]], [1, 1, -1, -1], [5, 1, 0.5, 1]
ARFF = arff("0,2,yes,{5}\n3,2,yes\n1,0,no,{0.5}\n2,-1,no\n")
FILES = {
    "ARFF": ARFF,
    "ARFF, no comma": ARFF.replace(",{", " {"),
    "ARFF, sparse": arff("{1 2, 2 yes}, {5}\n{0 3, 1 2, 2 yes}\n{0 1}, {0.5}\n{0 2, 1 -1}\n"),
    "ARFF, a row of weight 0": ARFF + "0,2,no,{0}\n",
    "Orange": "weights\ta\tb\tk\nc\tc\tc\td\nweight\t\t\tclass\n"
    "5\t0\t2\tyes\n1\t3\t2\tyes\n0.5\t1\t0\tno\n1\t2\t-1\tno\n?\t9\t9\tno\n",
}


def peers_w(**settings):
    weights = settings.pop("sample_weight", None)
    return SVC(kernel="linear", C=0.1, tol=1e-9, **settings).fit(X, Y, weights).coef_[0]


@pytest.mark.parametrize("name", RESULTS)
def test_an_export_is_fitted_as_the_board_was(fit, name):
    result = RESULTS[name]()
    fitted = json.loads(fit(spreadsheet(result), "--json", "--lam", repr(result.problem.lam))[1])
    assert (fitted["w"], fitted["b"]) == (result.outcome.w.tolist(), result.outcome.b)
    assert any(fitted["w"])


@pytest.mark.parametrize("weight", [1, 9])
def test_the_dialog_takes_the_class_weight_back(weight):
    content = spreadsheet(result_of(scene_of("imbalance", weight=weight))).encode()
    back = preview(content, Choices(limit=1000, weighs_classes=True))
    assert (back.class_weight, back.data.classes) == (weight, ("ill", "healthy"))
    elsewhere = preview(content, Choices(limit=1000))
    assert (elsewhere.class_weight, "/imbalance" in elsewhere.notes[0]) == (None, True)


@pytest.mark.parametrize("name", FILES)
def test_the_command_uses_a_files_weights(fit, name):
    def w(*options):
        return json.loads(fit(FILES[name], "--json", *options)[1])["w"]

    assert w("--C", "0.1") == pytest.approx(peers_w(sample_weight=WEIGHTS), abs=1e-6)
    by_class = peers_w(sample_weight=WEIGHTS, class_weight={-1: 2})
    assert w("--C", "0.1", "--class-weight", "no=2") == pytest.approx(by_class, abs=1e-6)
    # The classes weigh 6 and 1.5, and each is to weigh 3.75.
    balanced = peers_w(sample_weight=WEIGHTS, class_weight={1: 0.625, -1: 2.5})
    assert w("--C", "0.1", "--class-weight", "balanced") == pytest.approx(balanced, abs=1e-6)
    assert w() == [0, 1]


def test_the_weights_can_be_ignored(fit):
    w = json.loads(fit(ARFF, "--json", "--C", "0.1", "--no-row-weights")[1])["w"]
    assert w == pytest.approx(peers_w(), abs=1e-6)
    assert w != pytest.approx(peers_w(sample_weight=WEIGHTS), abs=1e-3)


@pytest.mark.parametrize("name", FILES)
def test_the_dialog_says_that_the_board_cannot_weigh_single_rows(name):
    shown = preview(FILES[name].encode(), Choices(limit=9, weighs_classes=True))
    assert [part.tolist() for part in shown.data.arrays()] == [X, Y]
    assert (shown.class_weight, "cannot use the weights" in shown.notes[-1]) == (None, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ARFF.replace("{5}", "{-5}"), "Line 6, column “row weight”: “-5” is a weight"),
        (ARFF.replace("{5}", "{much}"), "“much” is not a finite number"),
        (ARFF.replace("{5}", "{0}").replace("3,2,yes", "3,2,yes,{0}"), "has the weight 0"),
    ],
)
def test_a_bad_weight_is_named(fit, content, cause):
    status, _, said = fit(content, "--C", "1")
    assert (status, cause in said) == (2, True), said


@pytest.mark.parametrize(
    "save",
    [
        lambda frame: frame.rename(columns=str.upper).to_csv(index=False),
        lambda frame: frame.assign(remarks="checked").to_csv(index=False),
        lambda frame: frame.to_csv(),
    ],
    ids=["in capitals", "with remarks", "with an index"],
)
def test_an_export_that_was_saved_again_is_the_same_problem(save):
    result = RESULTS["by class"]()
    back = read(save(pd.read_csv(io.StringIO(spreadsheet(result)))))
    assert pytest.approx(result.problem.X) == back.X
    assert back.y.tolist() == result.problem.y.tolist()
    assert back.weights.tolist() == result.problem.weights.tolist()
