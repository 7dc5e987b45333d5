"""/tuning: its numbers against scikit-learn, what each fit sees, and what its texts claim."""

import re
from functools import cache

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmviz.course.catalogue import act, guide_of, render
from svmviz.course.tutor import Task, problem_of, tutor
from svmviz.kit.context import Context
from svmviz.kit.dice import Dice
from svmviz.kit.generalising import percent
from svmviz.lessons.tuning import curves, heat_map, splits
from svmviz.lessons.tuning.rescue import set_to
from svmviz.lessons.tuning.settings import REVEAL
from svmviz.scene.markup import as_plain
from svmviz.scene.theme import Role
from svmviz.scene.units import standardise
from svmviz.svm.budget import Deadline
from svmviz.svm.kernels import Gaussian
from svmviz.svm.precision import Effort
from svmviz.theory import cross_validation
from svmviz.theory.cross_validation import BLOCKS, CS, GAMMAS, LAMS, SIGMAS, stratified_folds
from tests.lessons.frames import frame_of, marks, panel, scene_of, value

GUIDE = guide_of("tuning")
STEPS = {step.name: step for step in GUIDE.steps}
MOONS, UNSCALED, SCALED = STEPS["search"].start, STEPS["scale"].start, STEPS["scale"].solution
SEARCHES = {"moons": MOONS, "unscaled": UNSCALED, "scaled": SCALED}


def peer_of(scene):
    svc = SVC(C=scene.params["lam"] ** 2, gamma=scene.kernel.sigma**-2, tol=1e-8)
    return make_pipeline(*[StandardScaler()] * scene.params["scaled"], svc)


def training_of(scene):
    """The training points, their labels and their folds."""
    rows = splits.training_rows(scene)
    X, y = scene.data.arrays()
    return X[rows], y[rows], splits.folds_of(scene, rows, round(scene.params["folds"]))


def peers_errors(scene, split):
    """On the split's training points, and on its test points."""
    X, y = split.training.arrays()
    peer = peer_of(scene).fit(X, y)
    return 1 - peer.score(X, y), 1 - peer.score(split.X_test, split.y_test)


@cache
def searched(name):
    """The finished frame, the frames on the way to it, and the grid of errors behind it."""
    scene, memory, so_far = SEARCHES[name], {}, []
    ctx = Context(scene.data.window, Effort.FULL, Deadline(60), memory, publish=so_far.append)
    frame = render(scene, ctx)
    return frame, so_far, cross_validation.error_grid(memory["experiment"].results)


def curve(frame, name, role):
    """Its settings, and its errors in per cent."""
    return marks(panel(frame, name), role, "curves")[0].parts[0].T


def with_points(scene, X):
    return scene.but(data=scene.data.but(points=X.tolist()))


@pytest.mark.parametrize("name", ["moons", "scaled"])
def test_the_map_and_its_best_cell_are_those_of_grid_search(name):
    scene = SEARCHES[name]
    frame, _, grid = searched(name)
    X, y, folds = training_of(scene)
    values = {"svc__C": CS, "svc__gamma": GAMMAS}
    peer = GridSearchCV(peer_of(scene), values, cv=PredefinedSplit(folds), refit=False).fit(X, y)
    theirs = 1 - peer.cv_results_["mean_test_score"].reshape(grid.shape)
    assert grid == pytest.approx(theirs)
    assert value(frame, "best_cv_error") == pytest.approx(1 - peer.best_score_)
    row, column = cross_validation.best_cell(grid)
    assert peer.best_params_ == {"svc__C": CS[row], "svc__gamma": GAMMAS[column]}


@pytest.mark.parametrize(("row", "column"), [(0, 8), (0, 10), (3, 9), (4, 10)])
def test_a_cell_with_faint_scores_agrees_with_certified_fits(row, column):
    scene = set_to(MOONS.with_params(view="folds"), C=CS[row], gamma=GAMMAS[column])
    assert value(frame_of(scene), "cv_error") == pytest.approx(searched("moons")[2][row, column])


def test_each_cell_is_drawn_where_its_settings_are_in_the_shade_of_its_error():
    frame, _, grid = searched("scaled")
    chart, drawn = panel(frame, heat_map.NAME), 0
    bounds = [*heat_map.LEVELS.values(), 101]
    for role, least, most in zip(heat_map.LEVELS, bounds, bounds[1:], strict=False):
        for corners in marks(chart, role, "polygons")[0].parts:
            (left, bottom), (right, top) = corners.min(axis=0), corners.max(axis=0)
            (row,) = (k for k, lam in enumerate(LAMS) if bottom < lam < top)
            (column,) = (k for k, sigma in enumerate(SIGMAS) if left < sigma < right)
            assert least <= 100 * grid[row, column] < most
            drawn += 1
    assert drawn == 121


def test_a_coarse_map_comes_first_and_names_no_best_cell():
    _, (first, *_), _ = searched("moons")
    assert panel(first, heat_map.NAME).note.startswith("9 of 121 cells are known")
    assert value(first, "best_cv_error") is None
    assert first.progress == 1 / len(BLOCKS)


@pytest.mark.parametrize("k", [2, 5, 7])
def test_folds_are_even_in_size_and_in_each_class(k):
    y = np.repeat([1, -1], [23, 40])
    folds = stratified_folds(y, k, seed=1)
    for part in (folds, folds[y > 0], folds[y < 0]):
        assert np.ptp(np.bincount(part, minlength=k)) <= 1
    assert folds.tolist() != stratified_folds(y, k, seed=2).tolist()


@pytest.mark.parametrize("view", ["folds", "search", "test"])
def test_settings_between_the_cells_are_cross_validated_too(view):
    scene = set_to(SCALED, C=2, gamma=5).with_params(view=view, folds=3)
    X, y, folds = training_of(scene)
    scores = cross_val_score(peer_of(scene), X, y, cv=PredefinedSplit(folds))
    assert value(frame_of(scene), "cv_error") == pytest.approx(1 - scores.mean())


def test_a_round_is_scaled_by_its_own_training_points():
    X, _, folds = training_of(SCALED)
    fitted_on = frame_of(SCALED.with_params(view="folds", round=3)).training_set
    assert pytest.approx(StandardScaler().fit_transform(X[folds != 2])) == fitted_on.X


@pytest.mark.parametrize("view", ["curves", "folds", "search", "test"])
def test_the_final_test_points_change_nothing_until_they_are_used(view):
    scene = SCALED.with_params(view=view, folds=2)
    X, _ = scene.data.arrays()
    X = X.copy()
    X[splits.final_split(scene).test_rows] *= [3, -2]
    before, after = frame_of(scene), frame_of(with_points(scene, X))
    assert (after.sentence, after.readouts) == (before.sentence, before.readouts)
    assert after.training_set.X.tolist() == before.training_set.X.tolist()
    assert {before.looks[row] for row in splits.final_split(scene).test_rows} == {Role.UNSEEN}


def test_axes_that_were_standardised_by_every_point_give_nothing_away():
    scene = SCALED.with_params(view="test", reveal=True)
    by_every_point = scene.but(data=standardise(scene.data)).with_params(scaled=False)
    expected = frame_of(scene).training_set.X
    assert pytest.approx(expected, abs=1e-3) == frame_of(by_every_point).training_set.X


@pytest.mark.parametrize("scene", [MOONS, SCALED], ids=["fresh", "held out"])
def test_the_curves_do_not_use_the_final_test_points(scene):
    final, shown = splits.final_split(scene), splits.curves_split(scene)
    if final.test_rows is None:
        assert (final.X_test[:, None] == shown.X_test).all(axis=-1).sum() <= 2  # by chance
    else:
        assert not {*final.test_rows} & {*shown.test_rows, *shown.training_rows}
    frame = frame_of(scene.with_params(view="test", reveal=True))
    errors = value(frame, "training_error"), value(frame, "test_error")
    assert errors == pytest.approx(peers_errors(scene, final))


def switched(scene, *, on):
    """After a press on “Use the test set”."""
    return act(scene.with_params(view="test", reveal=on), REVEAL.action)


def is_called_spoilt(scene):
    return "no longer give a fair test" in frame_of(scene).sentence


@pytest.mark.parametrize("scene", [MOONS, SCALED], ids=["fresh", "held out"])
def test_the_final_test_is_spoilt_once_the_rule_changes_after_it(scene):
    used = switched(scene, on=True)
    assert not is_called_spoilt(used)
    assert not is_called_spoilt(switched(switched(used, on=False), on=True))
    X, _ = scene.data.arrays()
    X[splits.training_rows(scene)[0]] += 0.5
    for changed in (
        used.with_params(lam=2.0),
        used.but(kernel=Gaussian(0.5)),
        used.with_params(scaled=not scene.params["scaled"]),
        with_points(used, X),
    ):
        hidden_again = switched(changed, on=False)
        assert all(map(is_called_spoilt, (changed, hidden_again, switched(hidden_again, on=True))))


def test_a_change_before_the_final_test_or_a_new_test_set_spoils_nothing():
    assert not is_called_spoilt(switched(switched(MOONS, on=False).with_params(lam=2.0), on=True))
    spoilt = switched(MOONS, on=True).with_params(lam=2.0)
    on_penguins = switched(act(spoilt, "penguins"), on=True)
    assert not is_called_spoilt(on_penguins)
    assert is_called_spoilt(on_penguins.with_params(lam=3.0))


def test_the_error_may_be_typed_with_its_sign_or_without_or_as_a_share():
    problem = problem_of(GUIDE.exercises[1], 0)

    def verdict(error):
        answers = {**problem.solution, "error in %": error}
        ctx = Context(problem.start.data.window, Effort.FULL, Deadline(60))
        return tutor(problem.start, ctx, Task(kind="exercise", name="count", answers=answers))[1]

    assert problem.solution["error in %"] == "30"
    assert all(verdict(typed).passed for typed in ("30", "30%", "30 %", "30,0%", "0.3", "6/20"))
    assert not any(verdict(typed).passed for typed in ("3", "0.3%", "3000%", "31"))
    assert as_plain(verdict("35%").reason).startswith("The error is not 35%. ")


def test_narrower_bumps_take_the_training_error_to_0_and_the_test_error_through_a_valley():
    scene = STEPS["width"].start
    frame, split = frame_of(scene), splits.curves_split(scene)
    sigmas, training = curve(frame, curves.BY_WIDTH, Role.PRIMAL)
    _, test = curve(frame, curves.BY_WIDTH, Role.ERROR_LINE)
    theirs = [peers_errors(set_to(scene, C=10, gamma=sigma**-2), split) for sigma in sigmas]
    assert np.column_stack([training, test]) == pytest.approx(100 * np.array(theirs))
    assert value(frame, "training_error") >= 0.1
    assert min(test[0], *test[training == 0]) > 1.5 * test.min()


def test_the_lowest_test_error_against_c_is_better_than_any_rule_can_keep_up():
    scene = STEPS["regularisation"].start
    frame, split = frame_of(scene), splits.curves_split(scene)
    lams, test = curve(frame, curves.BY_REGULARISATION, Role.ERROR_LINE)
    theirs = [peers_errors(set_to(scene, C=lam**2, gamma=0.3), split)[1] for lam in lams]
    assert test == pytest.approx(100 * np.array(theirs))
    assert value(frame, "training_error") == 0
    assert value(frame_of(STEPS["regularisation"].solution), "training_error") > 0
    assert test[0] > 10
    assert test.min() == pytest.approx(7.25)
    assert round(100 * split.best_error, 1) == 7.7


def test_the_rounds_range_from_0_to_20_per_cent():
    scene = STEPS["folds"].start
    X, y, folds = training_of(scene)
    frames = [frame_of(scene.with_params(round=number)) for number in range(1, 6)]
    errors = [value(frame, "fold_error") for frame in frames]
    scores = cross_val_score(peer_of(scene), X, y, cv=PredefinedSplit(folds))
    assert errors == pytest.approx(1 - scores)
    assert (len(y), min(errors), max(errors), value(frames[0], "cv_error")) == (100, 0, 0.2, 0.1)


def test_the_map_has_a_broad_valley_whose_best_c_depends_on_gamma():
    grid = searched("moons")[2]
    assert grid.size * MOONS.params["folds"] == 605
    assert min(grid[0, 0], *grid[:, -1]) > grid.min() + 0.07
    assert np.count_nonzero(grid < grid.min() + 0.025) > 30
    assert CS[grid[:, 0].argmin()] >= 100 * CS[grid[:, 4].argmin()]


def test_scaling_rescues_the_penguins():
    unscaled, scaled = searched("unscaled")[2], searched("scaled")[2]
    assert (round(100 * unscaled.min(), 1), round(100 * scaled.min(), 2)) == (12.9, 2.07)
    assert np.mean(scaled < 0.05) > 1 / 3
    assert "on the edge of the map" in searched("unscaled")[0].sentence
    X, y, folds = training_of(UNSCALED)
    scores = cross_val_score(peer_of(UNSCALED), X, y, cv=PredefinedSplit(folds))
    assert unscaled.min() == pytest.approx(1 - scores.mean())
    mass, bill = X.std(axis=0)
    assert 100 < mass < 1000
    assert 1 < bill < 10
    far_beyond = set_to(UNSCALED.with_params(view="folds"), C=1e5, gamma=1e-6)
    assert value(frame_of(far_beyond), "cv_error") < unscaled.min() / 2


def test_the_final_test_is_of_the_best_cell_and_has_2_errors_in_72():
    step = STEPS["final"]
    hidden, shown = frame_of(step.start), frame_of(step.solution)
    assert value(hidden, "test_error") is None
    assert value(hidden, "cv_error") == pytest.approx(searched("scaled")[2].min())
    assert len(shown.training_set.y) == 147
    assert "2 of the 72" in shown.sentence


@pytest.mark.parametrize("variant", range(4))
def test_a_rule_to_rescue_has_the_fault_that_its_working_names(variant):
    problem = problem_of(GUIDE.exercises[0], variant)
    narrower = problem.solution.kernel.sigma < problem.start.kernel.sigma
    assert ("It needs narrower bumps" in problem.working) == narrower
    assert value(frame_of(problem.start), "cv_error") > 0.2


@pytest.mark.parametrize("seed", range(16))
def test_the_working_of_an_own_rescue_quotes_the_errors_on_the_board(seed):
    problem = GUIDE.exercises[0].own_problem(Dice(seed))
    before, after = frame_of(problem.start), frame_of(problem.solution)
    errors = [value(before, "training_error"), value(before, "cv_error"), value(after, "cv_error")]
    assert re.findall(r"[\d.]+%", problem.working) == [percent(error) for error in errors]
    narrower = problem.solution.kernel.sigma < problem.start.kernel.sigma
    assert ("It needs narrower bumps" in problem.working) == narrower


def test_too_few_points_for_the_folds_or_for_a_test_get_a_reason():
    X, y = [(k, k % 3) for k in range(9)], [1] * 3 + [-1] * 6
    assert "one class has only 3" in frame_of(scene_of("tuning", X, y)).sentence
    assert "The best cell" in frame_of(scene_of("tuning", X, y, folds=3)).sentence
    assert "no test points" in frame_of(scene_of("tuning", X, y, view="test")).sentence


def test_the_valley_outlines_just_the_cells_that_are_nearly_the_best():
    frame, _, grid = searched("moons")
    (edges,) = marks(panel(frame, heat_map.NAME), Role.THIN_BOUNDARY, "segments")
    low, high = np.minimum(edges.start, edges.end), np.maximum(edges.start, edges.end)
    for (row, column), error in np.ndenumerate(grid):
        # From inside an outline, a ray crosses it an odd number of times.
        spans_the_row = (low[:, 1] < LAMS[row]) & (LAMS[row] < high[:, 1])
        crossings = np.count_nonzero(spans_the_row & (low[:, 0] > SIGMAS[column]))
        assert (crossings % 2 == 1) == (error < grid.min() + 0.0301)
