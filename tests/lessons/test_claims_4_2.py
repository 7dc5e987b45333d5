"""What the ✓ sentences of the lessons on generalisation say, on each board that earns them."""

import math
from itertools import combinations, product

import numpy as np
import pytest
from pytest import approx

from svmviz import Linear, NotSeparable, fit
from svmviz.lessons.fat_shattering.settings import family_of
from svmviz.scene.theme import Role
from svmviz.theory import large_sample
from tests.lessons.careless import Claims, steps_of
from tests.lessons.frames import frame_of, marks, panel, value
from tests.lessons.test_claims_4_1 import fitted, now_and_before

claims = Claims()

LESSONS = (
    *("leave-one-out", "compression", "features", "shattering", "margin-dimension"),
    *("transductive", "fat-shattering", "margin-bounds"),
)


@pytest.mark.parametrize(("lesson", "step"), steps_of(*LESSONS))
def test_a_step_says_only_what_is_true(lesson, step):
    claims.check(lesson, step)


def separates(X, y, kernel=None):
    try:
        return len(set(y)) == 1 or bool(fit(X, y, kernel=kernel or Linear()))
    except NotSeparable:
        return False


def labellings(size):
    return map(np.array, product((1, -1), repeat=size))


def made(X, kernel=None):
    """How many labellings of these points the rules can make."""
    return sum(separates(X, y, kernel) for y in labellings(len(X)))


def wrong_when_left_out(board):
    """The indices of the points that fail, by a fit without each."""
    X, y, kernel = board.X, board.y, board.scene.kernel
    return [
        k
        for k in range(len(y))
        if fit(np.delete(X, k, axis=0), np.delete(y, k), kernel=kernel).predict(X[[k]]) != y[k]
    ]


def ringed(frame, role):
    (rings,) = marks(frame, role, "badges")
    return rings.index


@claims.tick("leave-one-out", "new-points")
def crosses_mark_107_of_the_1000(board):
    (crosses,) = marks(board.shown_after.stage, Role.SMALL_CROSS, "dots")
    assert (len(crosses.at), board.now["training_error"]) == (107, 0)


@claims.tick("leave-one-out", "test-set", walks=15)
def more_points_gave_a_lower_test_error(board):
    assert board.now["test_error"] < board.now.before["test_error"]


@claims.tick("leave-one-out", "idle")
def the_rule_is_the_same_and_calls_that_place_orange(board):
    now, before = now_and_before(board)
    assert [*now.w, now.b] == approx([*before.w, before.b])
    assert now.predict(before.X[[14]]) == before.y[14] == -1


@claims.tick("leave-one-out", "ghosts", walks=15)
def no_point_fails(board):
    assert wrong_when_left_out(board) == []


@claims.tick("leave-one-out", "memory")
def seven_of_the_fifteen_support_vectors_fail(board):
    assert (len(wrong_when_left_out(board)), len(fitted(board.scene).support)) == (7, 15)


@claims.tick("leave-one-out", "risk", walks=2, within={"params.trials": (150, 400)})
def the_two_errors_agree_and_lie_below_the_bound(board):
    now = board.now
    assert now["leave_one_out"] == approx(now["risk"], rel=0.15)
    assert now["risk"] < now["support_rate"]


@claims.tick("leave-one-out", "more")
def two_or_three_points_hold_the_band(board):
    now = board.now
    assert 2 <= 41 * now["support_rate"] <= 3
    assert now.before["support_rate"] == approx(0.14, abs=0.005)
    assert now["risk"] < now["support_rate"] == approx(now.before["support_rate"] / 2, rel=0.1)


def boundary_of(frame):
    (curves,) = marks(frame, Role.BOUNDARY, "curves")
    return np.vstack(curves.parts)


@claims.tick("compression", "shadow")
def a_test_point_does_not_move_the_boundary(board):
    assert board.now.frame.looks[198] is Role.FAINT_PLUS
    assert boundary_of(board.now.frame) == approx(boundary_of(board.now.before.frame))


@claims.tick("compression", "few", walks=4)
def the_boundary_is_the_svm_of_the_ringed_points(board):
    J = ringed(board.shown_after, Role.NAMED)
    scores = fit(board.X[J], board.y[J]).decision(boundary_of(board.shown_after))
    assert scores == approx(0, abs=1e-6)


@claims.tick("compression", "drop", walks=10)
def a_lower_setting_left_one_class_no_point(board):
    assert board.scene.params["lam"] < board.step.start.params["lam"]
    training = board.now.frame.training_set.index
    left = np.setdiff1d(training, ringed(board.shown_after, Role.AT_BOX))
    assert len(set(board.y[left])) < 2
    assert not marks(board.shown_after, Role.NAMED, "badges")


@claims.tick("compression", "luck", walks=2)
def the_test_error_is_near_20_and_its_bound_near_80(board):
    _, test_error = board.now["errors"]
    assert test_error == approx(0.2, abs=0.08)
    assert board.now["bound"] == approx(0.8, abs=0.12)


@claims.tick("compression", "eta", walks=2)
def the_error_rose_a_little_and_the_bound_fell(board):
    now, before = board.now, board.now.before
    assert 0 < now["errors"][0] - before["errors"][0] <= 0.03
    assert (round(100 * before["bound"]), round(100 * now["bound"])) == (76, 69)


@claims.tick("compression", "rich")
def there_is_no_guarantee_for_an_error_of_22(board):
    assert (board.now["J"], board.now.get("bound"), board.now["errors"][1]) == (14, None, 0.22)


@claims.tick("compression", "more")
def the_bound_falls_to_57(board):
    assert (len(board.y), board.now["J"], round(100 * board.now["bound"])) == (600, 3, 57)
    assert board.now.before["errors"][1] == 0.17


@claims.tick("features", "wave", walks=4)
def the_stripes_are_straight_and_do_not_separate(board):
    (curves,) = marks(board.shown_after, Role.BOUNDARY, "curves")
    assert curves.parts
    for part in curves.parts:
        _, across = np.linalg.svd(part - part.mean(axis=0), compute_uv=False)
        assert across < 0.01 * len(part) ** 0.5
    assert board.now["errors"] > 0


@claims.tick("features", "mean", walks=8)
def no_point_is_wrong_and_the_mark_is_at_or_below_m(board):
    (note,) = board.shown_after.slider_notes
    assert len(ringed(board.shown_after, Role.ERROR)) == 0
    assert note.mark <= board.scene.params["m"]


@claims.tick("features", "redraw")
def only_the_solid_boundary_changes(board):
    now, before = board.now.frame, board.now.before.frame
    dashed, dashed_before = (marks(one, Role.RIVAL, "curves")[0].parts for one in (now, before))
    assert np.array_equal(np.vstack(dashed), np.vstack(dashed_before))
    assert not np.array_equal(boundary_of(now), boundary_of(before))


@claims.tick("features", "finite", walks=8)
def four_waves_are_enough_where_the_mean_needed_18(board):
    assert board.scene.params["few"] >= 4
    assert value(frame_of(board.scene.with_params(view="mean")), "first_m") == 18
    wrong, support = (ringed(board.shown_after, role) for role in (Role.ERROR, Role.SUPPORT))
    assert not set(wrong) & set(support)


@claims.tick("features", "frequencies")
def each_frequency_is_twice_as_long(board):
    now, before = (
        marks(panel(frame, "frequencies"), Role.CLOSEST, "dots")[0].at
        for frame in (board.shown_after, board.now.before.frame)
    )
    assert now == approx(2 * before)


@claims.tick("shattering", "labellings")
def lines_make_all_eight(board):
    assert made(board.X) == 8


@claims.tick("shattering", "three")
def two_labellings_fail(board):
    assert made(board.X) == 6


@claims.tick("shattering", "four")
def the_inner_point_cannot_be_cut_off(board):
    assert made(board.X) == 14
    assert not separates(board.X, [1, -1, -1, -1])


@claims.tick("shattering", "radon", walks=20)
def two_are_blue_and_two_orange_and_no_line_parts_them(board):
    y = [1 if look is Role.PLUS else -1 for look in board.shown_after.looks]
    assert sum(y) == 0
    assert not separates(board.X, y)


@claims.tick("shattering", "curves", walks=2)
def gaussian_rules_make_every_labelling(board):
    assert board.scene.params["rules"] == "gaussian"
    assert value(board.shown_after, "made") == 16


@claims.tick("shattering", "count", walks=20)
def more_points_fall_behind(board):
    size = len(board.y)
    assert len(set(board.scene.data.points)) == size > len(board.step.start.data.points)
    assert 4 * value(board.shown_after, "made") < 2**size
    assert value(board.shown_after, "made") <= sum(math.comb(size, k) for k in range(4))


@claims.tick("shattering", "split")
def the_count_is_14_and_8(board):
    assert (made(board.X[:4]), made(board.X)) == (14, 22)


def worst_margin_and_ratio(scene):
    X, _ = scene.data.arrays()
    both_colours = (y for y in labellings(len(X)) if len(set(y)) == 2)
    gamma = min(fit(X, y, kernel=scene.kernel).margin for y in both_colours)
    K = scene.kernel(X, X)
    return gamma, (K.diagonal().mean() - K.mean()) / gamma**2


@claims.tick("margin-dimension", "worst", walks=20)
def each_corner_is_two_margins_from_the_opposite_side(board):
    gamma = board.now["gamma"]
    twice_the_area = abs(np.linalg.det(board.X[1:] - board.X[0]))
    heights = [twice_the_area / math.dist(*side) for side in combinations(board.X, 2)]
    assert min(heights) == approx(2 * gamma)
    assert gamma > 2


@claims.tick("margin-dimension", "scale")
def the_margin_doubles_and_the_ratio_stays(board):
    gamma, ratio = worst_margin_and_ratio(board.step.start)
    assert worst_margin_and_ratio(board.scene) == approx((2 * gamma, ratio))


@claims.tick("margin-dimension", "floor", walks=20)
def the_ratio_is_below_two_but_not_below_16_ninths(board):
    assert 16 / 9 - 1e-9 <= worst_margin_and_ratio(board.scene)[1] < 2


@claims.tick("margin-dimension", "simplex", walks=4)
def the_ratio_is_about_n_less_one(board):
    assert 10 < board.now["ratio"] == approx(board.scene.params["n"] - 1, abs=0.1)


@claims.tick("margin-dimension", "ladder")
def the_rung_for_ten_points_is_at_a_third(board):
    assert board.scene.params["n"] == 10
    assert board.now["gamma"] / board.now["variance"] ** 0.5 == approx(1 / 3)


@claims.tick("margin-dimension", "gaussian", walks=15)
def the_images_are_nearly_a_simplex(board):
    K = board.scene.kernel(board.X, board.X)
    distances = np.sqrt(2 - 2 * K[np.triu_indices(4, 1)])
    assert distances.min() > 0.98 * distances.max()
    assert 3 - 1e-9 <= worst_margin_and_ratio(board.scene)[1] < 3.1


@claims.tick("transductive", "shadow", walks=1)
def the_shadow_error_is_zero(board):
    assert value(board.shown_after, "r2") == 0


@claims.tick("transductive", "measure")
def the_margin_dimension_is_20(board):
    assert board.now["radius_and_margin"] == approx([4.43, 1.04], abs=0.005)
    assert (board.now["h"], round(100 * board.now["bound"], 1)) == (20, 45.3)


@claims.tick("transductive", "size", walks=6)
def h_stays_near_20(board):
    assert board.now["h"] == approx(20, abs=2)
    assert board.now["bound"] < 0.25


@claims.tick("transductive", "thin")
def h_is_over_a_million_for_a_good_rule(board):
    R, gamma = board.now["radius_and_margin"]
    assert R / gamma > 1000
    assert board.now.get("bound") is None
    assert board.now["r2"] == approx(0.02, abs=0.005)


@claims.tick("transductive", "many")
def the_errors_never_come_close_to_the_bounds(board):
    dots = [mark for mark in panel(board.shown_after, "samples").marks if mark.kind == "dots"]
    lower, upper = sorted((mark.at[:, 1] for mark in dots if len(mark.at)), key=np.mean)
    assert len(lower) == len(upper) == 20
    assert upper.min() - lower.max() > 0.3


@claims.tick("transductive", "kernel", walks=1)
def the_margin_dimension_is_10_and_the_bound_28_and_a_half(board):
    assert board.scene.kernel.sigma == 3
    assert (board.now["h"], round(100 * board.now["bound"], 1)) == (10, 28.5)


def scores_of(board):
    """A row for each function, and a column for each place."""
    return np.array(family_of(board.scene).functions)


def patterns_at_the_red_bars(board):
    """For each function, +1 where it is high, −1 where it is low, and 0 where it is neither."""
    (bars,) = marks(board.shown_after.stage, Role.FLAT_BOTTOM, "segments")
    places, thresholds = ((bars.start + bars.end) / 2).round().astype(int).T
    return [tuple(row) for row in np.sign(scores_of(board)[:, places - 1] - thresholds).tolist()]


@claims.tick("fat-shattering", "spare", walks=20)
def the_red_bar_lies_between_the_two_functions(board):
    assert sorted(patterns_at_the_red_bars(board)) == [(-1,), (1,)]


@claims.tick("fat-shattering", "patterns", walks=20)
def the_purple_function_is_high_at_both(board):
    assert patterns_at_the_red_bars(board) == [(1, 1), (-1, -1), (-1, 1), (1, -1)]


@claims.tick("fat-shattering", "steps")
def none_of_the_six_is_high_and_then_low(board):
    assert len(scores_of(board)) == 6
    assert (np.diff(scores_of(board)) >= 0).all()
    assert board.now["h"] == 1


@claims.tick("fat-shattering", "separated", walks=20)
def every_two_of_the_six_are_separated(board):
    assert all(abs(one - other).max() >= 2 for one, other in combinations(scores_of(board), 2))
    assert value(board.shown_after, "most") == 6


@claims.tick("fat-shattering", "short")
def every_pattern_is_on_the_list(board):
    assert set(map(tuple, scores_of(board))) == set(product((1, 3), repeat=4))
    assert value(board.shown_after, "most") == 16


@claims.tick("fat-shattering", "split")
def the_halves_shatter_three_pairs_and_the_whole_seven(board):
    assert set(map(tuple, scores_of(board))) == set(product((1, 3), repeat=3))
    assert (value(board.shown_after, "halves"), value(board.shown_after, "union")) == ([3, 3], 7)


def study_of(board):
    params = board.scene.params
    return large_sample.study(int(params["N"]), params["noise"], board.scene.seed)


@claims.tick("margin-bounds", "distances")
def there_is_a_tall_hill_near_three_and_a_lower_one_opposite(board):
    counts, starts = study_of(board).plain.histogram, large_sample.BINS[:-1]
    right, wrong = (counts[abs(starts - middle) < 0.9].sum() for middle in (3, -3))
    assert [right / counts.sum(), wrong / counts.sum()] == approx([0.95, 0.05], abs=0.005)


@claims.tick("margin-bounds", "cut")
def the_best_cut_is_at_the_foot_of_the_hill(board):
    plain = study_of(board).plain
    cut = 4 * plain.R / (plain.best.h - 1) ** 0.5
    assert [plain.R, cut, plain.best.h] == approx([16, 2.3, 770], rel=0.02)
    assert plain.histogram[large_sample.BINS[1:] < cut].sum() < 0.01 * plain.histogram.sum()


@claims.tick("margin-bounds", "unseen", walks=0)
def a_weak_promise_takes_over_200000_points(board):
    assert board.scene.params["N"] > 200_000
    assert 0.5 < board.now["quantile_bound"] < 1


@claims.tick("margin-bounds", "pull", walks=10)
def a_smaller_radius_gave_a_much_smaller_h(board):
    assert math.hypot(*board.scene.handles["radius"]) < 10
    assert board.now["h"] < board.now.before["h"] / 4
    assert board.now["corollary_bound"] < 0.1


@claims.tick("margin-bounds", "limit")
def h_stays_at_19(board):
    assert board.now["h"] == board.now.before["h"] == 19
    assert round(100 * board.now.before["corollary_bound"], 1) == 5.6


@claims.tick("margin-bounds", "noise")
def the_bound_is_22_for_an_error_of_5(board):
    assert round(100 * board.now["corollary_bound"], 1) == 22.1
    assert board.now["errors"] == approx([0.05, 0.05], abs=0.002)


@claims.tick("margin-bounds", "compare")
def the_three_bounds_are_as_quoted(board):
    study = study_of(board)
    here = {name: curve[study.sizes.index(200_000)] for name, curve in study.others.items()}
    assert round(100 * here["compression"], 2) == 0.03
    assert round(100 * here["transductive"], 1) == 0.5
    assert round(100 * board.now["corollary_bound"], 1) == 7.9
