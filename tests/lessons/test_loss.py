"""What /loss claims, checked by hand or against scikit-learn."""

import math
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import hinge_loss, log_loss
from sklearn.svm import SVC

import svmviz
from svmviz.course.catalogue import guide_of
from svmviz.export.result import Result
from svmviz.export.script import script
from svmviz.kit.scenes import moving, with_handles
from svmviz.lessons.loss import regression
from svmviz.lessons.loss.regression import far_points
from svmviz.scene.markup import as_plain
from svmviz.scene.theme import Role
from svmviz.svm.budget import Deadline
from svmviz.theory import logistic
from tests.catalogue import attempt_at, opening
from tests.lessons.frames import frame_of, marks, panel, scene_of, value
from tests.svm.degenerate import degenerate_set

STEPS = {step.name: step for step in guide_of("loss").steps}
EXERCISES = {exercise.name: exercise for exercise in guide_of("loss").exercises}
C = 0.25


def peer_svm(X, y):
    return SVC(kernel="linear", C=C, tol=1e-10).fit(X, y)


def peer_logistic(X, y, C=C):
    return LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y)


def column(frame, title):
    (found,) = (one.values for one in frame.columns if as_plain(one.title) == title)
    return found


def dots_of(frame, point):
    """One point's place on each curve of the chart, in the order of the curves."""
    dots = [mark for mark in panel(frame, "losses").marks if mark.kind == "dots"]
    return np.vstack([mark.at[mark.index == point] for mark in dots if mark.index is not None])


def test_every_point_is_on_the_chart_at_its_three_losses():
    scene = opening("loss")
    X, y = scene.data.arrays()
    frame, f = frame_of(scene), peer_svm(X, y).decision_function(X)
    for k in range(len(y)):
        losses = [
            (f[k] >= 0) != (y[k] > 0),
            max(0, 1 - y[k] * f[k]),
            log_loss(y[[k]], [1 / (1 + math.exp(-f[k]))], labels=[-1, 1]),
        ]
        expected = np.column_stack([np.full(3, y[k] * f[k]), losses])
        assert dots_of(frame, k) == pytest.approx(expected, abs=1e-5)
    of_seven = [value(frame, name) for name in ("zero_one", "hinge", "logistic")]
    assert of_seven == dots_of(frame, 6)[:, 1].tolist()
    assert value(frame, "total_hinge") == pytest.approx(len(y) * hinge_loss(y, f), abs=1e-5)


@pytest.mark.parametrize("view", ["svm", "own", "logistic"])
@pytest.mark.parametrize("place", [(-2, -1.5), (-40, -30), (300, 200)])
def test_the_dots_lie_on_their_curves_and_inside_the_chart(view, place):
    frame = frame_of(moving(opening("loss", view=view), 7, place))
    chart = panel(frame, "losses")
    roles = (Role.ZERO_ONE_LOSS, Role.ERROR_LINE, Role.RIVAL)
    curves = [curve.parts for role in roles for curve in marks(chart, role, "curves")]
    for point in range(14):
        dots = dots_of(frame, point)
        assert chart.window.contains(dots).all()
        for (yf, loss), parts in zip(dots, curves, strict=True):
            # At y·f = 0, both parts of the 0–1 loss have a height.
            heights = [np.interp(yf, *part.T, left=np.inf, right=np.inf) for part in parts]
            assert min(abs(loss - height) for height in heights) < 0.003


def test_on_the_boundary_only_the_orange_point_has_a_zero_one_loss():
    frame = frame_of(opening("loss", "tie"))
    assert dots_of(frame, 0).tolist() == [[0, 0], [0, 1], [0, math.log(2)]]
    assert dots_of(frame, 2).tolist() == [[0, 1], [0, 1], [0, math.log(2)]]


def test_a_tie_at_decimal_coordinates_is_a_tie_for_your_line_too():
    scene = scene_of("loss", [(0.3, 0.1), (0.3, 0.1)], [1, -1], view="own")
    frame = frame_of(with_handles(scene, centre=(0.1, 0.3), edge=(0.8, 1.0)))
    assert column(frame, "your 0–1").tolist() == [0, 1]


def test_the_opening_has_a_small_mistake_and_a_large_one():
    frame = frame_of(STEPS["zero-one"].start)
    assert np.flatnonzero(column(frame, "0–1")).tolist() == [6, 13]
    assert column(frame, "y·f")[6] < -1.5 < -0.5 < column(frame, "y·f")[13]


def test_the_hinge_loss_is_the_slack_of_the_soft_margin():
    scene = opening("loss")
    soft_margin = frame_of(scene_of("box", *scene.data.arrays(), lam=0.5))
    assert column(frame_of(scene), "hinge").tolist() == column(soft_margin, "slack").tolist()


def test_your_cost_meets_the_least_at_the_svm_and_is_never_below_it():
    scene = opening("loss", view="own")
    peer = peer_svm(*scene.data.arrays())
    w = peer.coef_[0]
    centre = -peer.intercept_[0] * w / (w @ w)
    best = frame_of(with_handles(scene, centre=tuple(centre), edge=tuple(centre + w / (w @ w))))
    assert value(best, "your_cost") == pytest.approx(value(best, "primal"), rel=1e-5)
    for centre, edge in np.random.default_rng(0).normal(size=(20, 2, 2)).tolist():
        frame = frame_of(with_handles(scene, centre=centre, edge=edge))
        parts = value(frame, "your_penalty") + C * value(frame, "your_hinge")
        assert value(frame, "primal") < value(frame, "your_cost") == pytest.approx(parts)
        assert (column(frame, "your hinge") >= column(frame, "your 0–1")).all()


def test_both_logistic_lines_are_those_of_scikit_learn():
    scene = opening("loss", view="logistic")
    X, y = scene.data.arrays()
    frame, whole = frame_of(scene), peer_logistic(X, y)
    near = y * peer_svm(X, y).decision_function(X) < 1.001
    assert value(frame, "logistic_w") == pytest.approx(whole.coef_[0])
    assert value(frame, "logistic_b") == pytest.approx(-whole.intercept_[0])
    assert f"ignores {np.count_nonzero(~near)} far points" in frame.sentence
    without_far = peer_logistic(X[near], y[near])
    for role, peer in ((Role.RIVAL, whole), (Role.DOTTED_RIVAL, without_far)):
        (line,) = marks(frame, role, "curves")
        assert peer.decision_function(line.parts[0]) == pytest.approx([0, 0], abs=1e-7)


@pytest.mark.parametrize(
    ("scene", "degrees"),
    [
        (STEPS["far"].start, "0"),
        (STEPS["far"].solution, "11"),
        (STEPS["fading"].solution, "1.7"),
        (STEPS["far"].solution.with_params(lam=1), "5.7"),
    ],
)
def test_the_far_point_moves_logistic_regression_as_the_text_says_and_never_the_svm(scene, degrees):
    X, y = scene.data.arrays()
    C = scene.params["lam"] ** 2
    frame, svm = frame_of(scene), svmviz.fit(X[:6], y[:6], C=C)
    assert (value(frame, "w"), value(frame, "b")) == (svm.w.tolist(), svm.b)

    # Without #7, both methods have the line x₁ = −2.
    on_line = np.array([(-2.0, 0.0), (-2.0, 5.0)])
    for decision in (svm.decision, peer_logistic(X[:6], y[:6], C).decision_function):
        assert decision(on_line) == pytest.approx([0, 0], abs=1e-9)

    peer = peer_logistic(X, y, C)
    turn = math.degrees(math.atan2(*peer.coef_[0][::-1]))
    shift = peer.decision_function(on_line)[0] / math.hypot(*peer.coef_[0])
    assert f"{round(abs(turn), 1):.2g}" == degrees
    assert value(frame, "turn") == pytest.approx(turn, abs=1e-5)
    assert 0 < value(frame, "shift") == pytest.approx(shift, abs=1e-4)


@pytest.mark.parametrize("kind", ["grid", "collinear", "duplicates"])
def test_the_svm_is_the_same_without_its_far_points(kind):
    dropped = 0
    for seed, C in product(range(15), (0.25, 100)):
        X, y = degenerate_set(kind, seed, size=10)
        svm = svmviz.fit(X, y, C=C)
        far = far_points(svm)
        without = svmviz.fit(np.delete(X, far, axis=0), np.delete(y, far), C=C)
        assert (without.w.tolist(), without.b_interval) == (svm.w.tolist(), svm.b_interval)
        dropped += len(far)
    assert dropped > 10


def test_a_point_that_limits_the_equally_good_lines_is_not_far():
    X, y = np.array([(1, 0), (-1, 0), (2.5, 0)]), np.array([1, -1, 1])
    svm = svmviz.fit(X, y, C=C)
    assert svm.training_decision[2] > 1
    assert svm.b != svmviz.fit(X[:2], y[:2], C=C).b
    assert len(far_points(svm)) == 0


def test_a_point_far_on_the_wrong_side_moves_both_lines():
    before, after = (frame_of(moving(opening("loss", "far"), 7, (-5, up))) for up in (0, 4))
    for name in ("w", "logistic_w"):
        assert abs(value(after, name)[1] - value(before, name)[1]) > 0.1


def test_w_is_the_sum_of_the_pushes():
    def push(yf):
        return 1 / (1 + np.exp(yf))

    scene = opening("loss", view="logistic")
    (X, y), frame = scene.data.arrays(), frame_of(scene)
    signed = y * push(column(frame, "logistic y·f"))
    assert value(frame, "logistic_w") == pytest.approx(C * signed @ X)
    assert signed.sum() == pytest.approx(0, abs=1e-9)
    assert [f"{push(yf):.2g}" for yf in (0, 2, 5)] == ["0.5", "0.12", "0.0067"]


def test_only_with_base_two_is_the_logistic_loss_never_below_the_zero_one_loss():
    wrong_side = logistic.logistic_loss(np.linspace(-5, 0, 51))
    assert wrong_side[-2] < 1
    assert (wrong_side / math.log(2)).min() == 1


def test_the_board_says_so_when_logistic_regression_does_not_converge(monkeypatch):
    scene = opening("loss", view="logistic")
    assert frame_of(scene).trust == "SVM exact, logistic checked in float64"

    def failing_on_the_far_scene(X, y, C):
        if np.abs(X).max() > 10:
            raise logistic.NotConverged
        return logistic.fit_logistic(X, y, C)

    monkeypatch.setattr(regression, "fit_logistic", failing_on_the_far_scene)
    frame = frame_of(moving(scene, 7, (20, 20)))
    assert "did not converge" in frame.sentence
    assert marks(frame, Role.BOUNDARY, "curves")
    assert not marks(frame, Role.RIVAL, "curves")
    assert value(frame, "logistic_w") is None


@pytest.mark.parametrize("up", [4, -4])
def test_the_names_of_two_lines_point_away_from_each_other(up):
    frame = frame_of(moving(opening("loss", "far"), 7, (0, up)))
    (logistic_name,) = marks(frame, Role.RIVAL, "label")
    (ghost_name,) = marks(frame, Role.DOTTED_RIVAL, "label")
    to_the_logistic_line = logistic_name.at[0] - ghost_name.at[0]
    assert logistic_name.toward[0] * to_the_logistic_line > 0
    assert ghost_name.toward[0] * to_the_logistic_line < 0


def test_a_flat_rule_has_no_line():
    corners = [(2, 2), (-2, -2), (2, -2), (-2, 2)]
    frame = frame_of(scene_of("loss", corners, [1, 1, -1, -1], view="logistic"))
    assert "no line" in frame.sentence
    assert not marks(frame, Role.RIVAL, "curves")


def test_the_problems_by_hand_have_ties_of_both_classes():
    exercise, tied = EXERCISES["by-hand"], set()
    for seed in range(exercise.variants):
        start = exercise.problem(seed).start
        (on_line,) = np.flatnonzero(column(frame_of(start), "your y·f") == 0)
        tied.add(start.data.labels[on_line])
    assert tied == {1, -1}


def test_the_line_with_fewer_errors_costs_more():
    problem = EXERCISES["fewer-errors"].problem(0)
    solved = attempt_at(problem.solution, problem.start)
    assert np.flatnonzero(column(solved.frame, "your 0–1")).tolist() == [6]
    assert solved["your_cost"] > solved["primal"]
    (line,) = marks(solved.frame, Role.OWN_LINE, "curves")
    assert line.parts[0] @ (2, 1) == pytest.approx([2, 2])  # through (1, 0) and (0, 2)


def test_the_script_repeats_logistic_regression():
    ran = {}
    exec(script(Result.of(opening("loss", view="logistic"), Deadline(20))), ran)
    assert ran["logistic"].coef_[0] == pytest.approx(ran["numbers"]["logistic_w"])
