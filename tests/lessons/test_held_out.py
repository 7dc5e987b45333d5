"""Test points: where they come from, and that nothing is fitted or scaled on them."""

import json

import numpy as np
import pytest
from scipy.stats import norm, rice
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmviz.course.catalogue import act
from svmviz.data import held_out
from svmviz.data.examples import GENERATED, Recipe
from svmviz.export.result import Result
from svmviz.export.spreadsheet import spreadsheet
from svmviz.kit.scenes import adding, moving
from svmviz.scene.frame import to_json
from svmviz.scene.scene import Data
from svmviz.scene.split import split_of
from svmviz.scene.theme import Role
from svmviz.svm.budget import Deadline
from svmviz.svm.kernels import Gaussian, Linear
from tests.catalogue import LESSONS, attempt_at

KERNELS = {
    "start": Linear(),
    "box": Linear(),
    "path": Linear(),
    "kernels": Gaussian(2),
    "gaussian": Gaussian(2),
}
every_lesson = pytest.mark.parametrize("lesson", KERNELS)
OVERLAP = Recipe(name="overlap", size=60)
PENGUINS = Recipe(name="penguins", species=("Adelie", "Chinstrap"))


def scene_with(lesson, recipe, **params):
    data = Data.of(recipe.make(), "example", recipe)
    scene = LESSONS[lesson].opening.but(data=data, kernel=KERNELS[lesson])
    return scene.with_params(**{"lam": 1.0, "test": True, **params})


def board(scene):
    return attempt_at(scene, scene)


def peer_for(scene):
    kernel = {"kernel": "linear"} if scene.kernel == Linear() else {"gamma": 0.25}
    return SVC(C=1, tol=1e-8, **kernel)


@every_lesson
@pytest.mark.parametrize("recipe", [OVERLAP, PENGUINS])
def test_both_errors_are_those_of_scikit_learn(lesson, recipe):
    scene = scene_with(lesson, recipe)
    split, now = split_of(scene.data, scene.seed), board(scene)
    X, y = split.training.arrays()
    peer = peer_for(scene).fit(X, y)
    assert now["training_error"] == pytest.approx(1 - peer.score(X, y))
    assert now["test_error"] == pytest.approx(1 - peer.score(split.X_test, split.y_test))
    assert now["test_error"] > 0
    assert (now.get("best_error") is None) == (recipe is PENGUINS)


@every_lesson
def test_a_held_out_point_cannot_move_the_rule(lesson):
    scene = scene_with(lesson, PENGUINS)
    row = split_of(scene.data, scene.seed).test_rows[0]
    before, after = board(scene), board(moving(scene, row + 1, (50, 19)))
    assert after.svm.alpha.tolist() == before.svm.alpha.tolist()
    assert after["test_error"] > before["test_error"]


@every_lesson
def test_marks_and_columns_name_the_right_points(lesson):
    scene = scene_with(lesson, PENGUINS)
    split, now = split_of(scene.data, scene.seed), board(scene)
    badges = {mark.role: mark.index for mark in now.frame.board if mark.kind == "badges"}
    X, y = scene.data.arrays()
    is_wrong = now.svm.predict(X) != y
    assert badges[Role.ERROR].tolist() == [i for i in split.training_rows if is_wrong[i]]
    assert badges[Role.TEST_ERROR].tolist() == [i for i in split.test_rows if is_wrong[i]]
    columns = json.loads(to_json(now.frame.columns))
    (alpha,) = (one["values"] for one in columns if one["title"]["plain"] == "α")
    assert [alpha[i] for i in split.training_rows] == now.svm.alpha.tolist()
    assert {alpha[i] for i in split.test_rows} == {None}


def test_a_sentence_numbers_points_as_the_table_does():
    scene = scene_with("gaussian", PENGUINS, lam=None)
    rows = split_of(scene.data, scene.seed).training_rows
    twins = moving(moving(scene, rows[5] + 1, (1, 1)), rows[-1] + 1, (1, 1))
    assert f"points {rows[5] + 1} and {rows[-1] + 1} share" in board(twins).frame.sentence
    assert rows[-1] >= len(rows)


def test_with_no_answer_the_test_points_stay_apart():
    frame = board(scene_with("box", PENGUINS, lam=None)).frame
    assert frame.is_unsolved
    assert frame.looks.count(Role.UNSEEN) == 72


def test_the_hold_out_is_seeded_stratified_and_steady_when_a_point_is_added():
    scene = scene_with("box", PENGUINS)
    _, y = scene.data.arrays()
    rows = split_of(scene.data, 0).test_rows
    for label in (1, -1):
        assert abs(np.sum(y[rows] == label) - np.sum(y == label) / 3) < 1
    assert split_of(scene.data, 1).test_rows.tolist() != rows.tolist()
    longer = split_of(adding(scene, (40, 18), 1).data, 0).test_rows
    assert longer[longer < len(y)].tolist() == rows.tolist()


@pytest.mark.parametrize("name", GENERATED)
def test_fresh_points_are_new(name):
    recipe = Recipe(name=name, size=400)
    X, y = held_out.fresh_points(recipe, seed=0)
    assert (len(X), np.sum(y > 0)) == (400, 40 if name == "rare" else 200)
    assert (X == recipe.make().X).all(axis=1).sum() == 0
    assert len({*map(tuple, X)} & {*map(tuple, recipe.make().X)}) < 12  # two decimals can coincide


@pytest.mark.parametrize("order", [("on", "standardise"), ("standardise", "on")])
def test_standardising_reads_the_training_points_alone(order):
    recipe = PENGUINS.model_copy(update={"measures": ("bill_length_mm", "body_mass_g")})
    raw = scene_with("gaussian", recipe)
    scene = raw.with_params(test=False)
    for move in order:
        scene = act(scene.with_params(test=True), "rescale") if move == "on" else act(scene, move)
    split = split_of(raw.data, raw.seed)
    X, y = split.training.arrays()
    assert scene.data.standardised.mean == pytest.approx(X.mean(axis=0), rel=1e-5)
    peer = make_pipeline(StandardScaler(), peer_for(scene)).fit(X, y)
    assert board(scene)["test_error"] == pytest.approx(1 - peer.score(split.X_test, split.y_test))


def test_fresh_points_follow_the_axes():
    raw = scene_with("box", OVERLAP)
    scaled = act(raw, "standardise")
    units = scaled.data.standardised
    back = split_of(scaled.data, 0).X_test / units.factor + units.mean
    assert back == pytest.approx(split_of(raw.data, 0).X_test)


def test_where_no_test_is_fair_the_sentence_says_why():
    penguins = scene_with("box", PENGUINS)
    scaled_on_all = act(penguins.with_params(test=False), "standardise").with_params(test=True)
    components = penguins.but(data=penguins.data.but(axes=("PC1 (80%)", "PC2 (15%)")))
    for scene, cause in (
        (LESSONS["box"].opening.with_params(test=True), "no known source"),
        (scaled_on_all, "helped to standardise"),
        (components, "Principal components"),
    ):
        now = board(scene)
        assert cause in now.frame.sentence
        assert now.get("test_error") is None
        assert len(now.svm.y) == len(scene.data.points)


@pytest.mark.parametrize("noise", [0.3, 0.6, 1.5])
def test_the_best_error_agrees_with_formulas(noise):
    assert held_out.best_error("overlap", noise) == pytest.approx(
        norm.cdf(-1.25 / np.hypot(1.2, noise))
    )
    # The distance of a noisy point on a circle from the centre has Rice's distribution.
    r = np.linspace(0, 15, 3001)
    inner, outer = (rice.pdf(r, radius / noise, scale=noise) for radius in (1.4, 3.6))
    expected = np.trapezoid(np.minimum(inner, outer), r) / 2
    assert held_out.best_error("circles", noise) == pytest.approx(expected, abs=5e-4)


def test_an_export_holds_the_training_points_that_were_fitted():
    scene = scene_with("box", PENGUINS)
    result = Result.of(scene, Deadline(60))
    assert len(spreadsheet(result).splitlines()) == 1 + 219 - 72
    assert result.outcome.margin == board(scene)["margin"]


def test_the_overfitted_rule_errs_only_between_the_blue_islands():
    scene = LESSONS["gaussian"].opening.but(kernel=Gaussian(0.2)).with_params(test=True)
    split = split_of(scene.data, scene.seed)
    wrong = board(scene).svm.predict(split.X_test) != split.y_test
    assert set(split.y_test[wrong]) == {1}
