"""/why-margin: its numbers against scikit-learn, and what its texts claim."""

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.course.catalogue import guide_of
from svmviz.course.tutor import problem_of
from svmviz.lessons.why_margin.trial import Trial
from svmviz.portable.chance import Chance
from svmviz.scene.theme import Role
from tests.catalogue import LESSONS, attempt_at
from tests.lessons.frames import frame_of, marks, panel, scene_of

OPENING = LESSONS["why-margin"].opening
X, Y = OPENING.data.arrays()
GUIDE = guide_of("why-margin")
STEPS = {step.name: step for step in GUIDE.steps}
EXERCISES = {exercise.name: exercise for exercise in GUIDE.exercises}


def board(scene=OPENING, **params):
    scene = scene.with_params(**params)
    return attempt_at(scene, scene)


def peer_of(points, labels):
    return SVC(kernel="linear", C=1e6, tol=1e-8).fit(points, labels)


def lines(owner, role):
    return [line for mark in marks(owner, role, "curves") for line in mark.parts]


def clearances(line, points, labels):
    """Each point's distance from a drawn line, which is negative on the wrong side."""
    along = line[-1] - line[0]
    distances = labels * ((points - line[0]) @ [-along[1], along[0]]) / np.hypot(*along)
    return distances if distances.sum() > 0 else -distances


def test_twenty_runs_draw_twenty_lines_without_an_error():
    now = board()
    margins = [clearances(line, X, Y).min() for line in lines(now.frame, Role.PERCEPTRON_LINE)]
    assert len(np.unique(np.round(margins, 6))) == 20
    assert min(margins) > 0
    assert max(margins) == pytest.approx(now["best_margin"])
    assert now["margin"] == pytest.approx(1 / np.linalg.norm(peer_of(X, Y).coef_), rel=1e-5)
    assert now["margin"] > max(margins)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("shake", [0.3, 0.7, 1.2])
def test_the_red_lines_are_those_that_a_shaken_point_has_crossed(seed, shake):
    now = board(OPENING.but(seed=seed), shake=shake)
    roles = (Role.SHAKEN_PLUS, Role.SHAKEN_MINUS)
    landed = np.vstack([marks(now.frame, role, "dots")[0].at for role in roles])
    assert np.hypot(*(landed - X).T) == pytest.approx(shake)
    red, safe = lines(now.frame, Role.FAILED_LINE), lines(now.frame, Role.PERCEPTRON_LINE)
    assert (len(red), len(safe)) == (now["failed"], 20 - now["failed"])
    assert all(clearances(line, landed, Y).min() <= 0 for line in red)
    assert all(clearances(line, landed, Y).min() > 0 for line in safe)
    assert peer_of(X, Y).score(landed, Y) == 1


@pytest.mark.parametrize("shake", [0.1, 0.3, 0.6, 1])
def test_the_worst_shake_breaks_the_lines_whose_margin_it_reaches(shake):
    frame = board(shake=shake, direction="worst").frame
    assert all(clearances(line, X, Y).min() <= shake for line in lines(frame, Role.FAILED_LINE))
    assert all(clearances(line, X, Y).min() > shake for line in lines(frame, Role.PERCEPTRON_LINE))


@pytest.mark.parametrize(("shake", "verdict"), [(0.999, "is safe"), (1, "fails")])
def test_the_svm_fails_just_when_the_worst_shake_reaches_its_margin(shake, verdict):
    scene = scene_of("why-margin", [(1, 0), (-1, 0)], [1, -1], shake=shake, direction="worst")
    assert f"The SVM’s line {verdict}" in frame_of(scene).sentence


@pytest.mark.parametrize("seed", range(1, 7))
def test_the_errors_on_new_points_are_scikit_learns_and_those_of_the_drawn_lines(seed):
    now = board(OPENING.but(seed=seed), view="test")
    trial = Trial(12, 1, Chance(seed))
    test = trial.X_test, trial.y_test
    assert now["svm_error"] == pytest.approx(1 - peer_of(trial.X, trial.y).score(*test))
    red, safe = (lines(now.frame.stage, role) for role in (Role.FAILED_LINE, Role.PERCEPTRON_LINE))
    errors = np.array([np.mean(clearances(line, *test) < 0) for line in red + safe])
    assert (errors > 0).tolist() == [True] * now["failed"] + [False] * (20 - now["failed"])
    assert now["perceptron_error"] == pytest.approx(errors.mean())
    assert now["better"] == np.sum(errors < now["svm_error"])


def test_a_lucky_line_beats_the_svm_on_many_samples():
    beaten = [board(OPENING.but(seed=seed), view="test")["better"] > 0 for seed in range(40)]
    assert 10 < sum(beaten) < 40


def test_the_svm_is_better_on_average_but_not_always_and_less_so_without_a_gap():
    wide, closed = (board(STEPS["average"].solution, gap=gap) for gap in (1, 0.05))
    assert wide["wins"] > wide["losses"] > 0
    (crosses,) = marks(panel(wide.frame, "pairs"), Role.SMALL_CROSS, "dots")
    assert len(crosses.at) == wide["losses"]
    lead, small_lead = (now["perceptron_error"] - now["svm_error"] for now in (wide, closed))
    assert lead > 0.01
    assert small_lead < lead / 2


@pytest.mark.parametrize("trials", [2, 3, 4, 10])
def test_each_average_is_named_on_the_side_away_from_the_other(trials):
    chart = panel(board(STEPS["average"].start, trials=trials).frame, "means")
    lower, upper = sorted((m for m in chart.marks if m.kind == "label"), key=lambda m: m.at[1])
    assert lower.toward[1] < 0 < upper.toward[1]


def test_each_update_adds_the_arrow_of_a_wrong_point_and_the_squared_radius():
    arrows = X - X.mean(axis=0)
    radius_squared = (arrows**2).sum(axis=1).max()
    w, d = np.zeros(2), 0
    for made in range(8):
        now = board(view="updates", update=made)
        wrong = np.flatnonzero(Y * (arrows @ w + d) <= 0)
        assert [*now["perceptron_w"], now["d"], now["wrong"]] == pytest.approx([*w, d, len(wrong)])
        for pick in wrong[:1]:
            w, d = w + Y[pick] * arrows[pick], d + Y[pick] * radius_squared
    assert now["wrong"] == 0


def test_a_thinner_margin_raises_the_bound_and_the_runs_stay_far_below_it():
    wide, thin = board(STEPS["bound"].start), board(STEPS["bound"].solution)
    for now in (wide, thin):
        assert now["bound"] == pytest.approx(4 * (now["radius"] / now["margin"]) ** 2)
        assert now["most_updates"] < now["bound"] / 4
    assert thin["most_updates"] > wide["most_updates"]


@pytest.mark.parametrize("view", ["shake", "updates", "bound"])
def test_inseparable_points_are_told_that_the_perceptron_never_stops(view):
    scene = scene_of("why-margin", [(0, 0), (2, 0), (1, 0)], [1, 1, -1], view=view)
    assert "never stops" in frame_of(scene).sentence


def test_a_run_that_was_stopped_is_not_reported_as_the_longest():
    (thin,) = (one for one in LESSONS["why-margin"].scenes if one.name == "thin")
    now = board(thin.apply(OPENING))
    assert now.get("most_updates") is None
    assert "had not finished after 2,000 updates" in now.frame.sentence


@pytest.mark.parametrize("variant", range(EXERCISES["by-hand"].variants))
def test_a_run_by_hand_has_whole_numbers_and_the_three_updates_of_its_hint(variant):
    now = board(problem_of(EXERCISES["by-hand"], variant).start)
    assert "After 3 updates no point is wrong" in now.frame.sentence
    assert all(float(number).is_integer() for number in [*now["perceptron_w"], now["d"]])


def test_point_six_is_alone_on_the_blue_edge():
    assert [index + 1 for index in peer_of(X, Y).support_ if Y[index] > 0] == [6]
