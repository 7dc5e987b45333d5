"""The lessons on generalisation."""

import math

import numpy as np
import pytest

import svmviz
from svmviz import bounds
from svmviz.course.catalogue import act, render
from svmviz.kit.context import Context
from svmviz.scene.markup import as_plain
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort
from svmviz.theory.compression import split
from tests.lessons.frames import frame_of, marks, panel, scene_of, value


def test_each_ghost_is_the_boundary_without_its_point():
    scene = scene_of("leave-one-out")
    frame, (X, y) = frame_of(scene), scene.data.arrays()
    (ghosts,) = marks(frame, "ghost_thread", "curves")
    assert ghosts.index.tolist() == svmviz.fit(X, y).support.tolist()
    for index, ends in zip(ghosts.index, ghosts.parts, strict=True):
        assert svmviz.fit(np.delete(X, index, 0), np.delete(y, index)).decision(
            ends
        ) == pytest.approx([0, 0], abs=1e-9)
    assert 0 < value(frame, "leave_one_out") < value(frame, "support_rate")


def test_the_special_cases_of_leave_one_out():
    scene = act(scene_of("leave-one-out"), "middle")
    X, y = scene.data.arrays()
    assert svmviz.fit(X, y, lam=scene.params["lam"]).alpha[2] == 0
    without = svmviz.fit(X[:2], y[:2], lam=scene.params["lam"])
    assert X[2] @ without.w - without.b_interval[0] > 0 > X[2] @ without.w - without.b
    ties = frame_of(act(scene, "ties"))
    assert value(ties, "leave_one_out") > value(ties, "support_rate")


def test_an_experiment_shows_its_progress_and_what_it_has_when_time_runs_out():
    scene, published = scene_of("leave-one-out", view="samples", m=200, trials=10_000), []
    deadline = Deadline(600)

    def publish(frame):
        published.append(frame)
        deadline.expire()

    frame = render(scene, Context(scene.data.window, Effort.FULL, deadline, publish=publish))
    assert 0 < published[0].progress < 1
    assert "The time ran out after" in frame.sentence
    assert value(frame, "risk") is not None


def test_an_inseparable_population_is_named():
    frame = frame_of(scene_of("leave-one-out", view="samples", population="overlap"))
    assert "“overlap” is not separable" in frame.sentence


def test_the_compression_bound_stands_beside_the_error_on_unseen_points():
    scene = scene_of("compression")
    frame, (X, y) = frame_of(scene), scene.data.arrays()
    (J,), (train, shadow) = marks(frame, "named", "badges"), split(len(y), scene.seed)
    wrong = svmviz.fit(X[J.index], y[J.index]).predict(X) != y
    assert set(J.index) <= set(train)
    assert not set(train) & set(shadow)
    assert value(frame, "errors") == [wrong[train].mean(), wrong[shadow].mean()]
    assert (
        wrong[shadow].mean()
        < value(frame, "bound")
        == bounds.compression(N=100, k=1, j=len(J.index), r1=wrong[train].mean(), eps=0.05)
    )


@pytest.mark.parametrize(("case", "words"), [("none", "none is left"), ("one", "all of one class")])
def test_no_compression_set(case, words):
    assert words in frame_of(act(scene_of("compression"), case)).sentence


def test_eta_thins_the_set():
    scene = scene_of("compression", lam=1).but(kernel=svmviz.Gaussian(3))
    assert value(frame_of(scene.with_params(eta=0.3), Effort.QUICK), "J") < value(
        frame_of(scene, Effort.QUICK), "J"
    )


def test_the_first_m_is_the_first():
    first = value(frame_of(scene_of("features")), "first_m")
    for m in range(1, first + 1):
        assert ("gets 0 of" in frame_of(scene_of("features", m=m)).sentence) == (m == first)
    assert value(frame_of(scene_of("features", m=2000)), "errors") == 0
    assert (
        "not separable"
        in frame_of(scene_of("features", view="finite", few=1, source="prior")).sentence
    )
    assert "separates the" in frame_of(scene_of("features", view="finite", few=20)).sentence


def test_the_thumbnails_and_the_count():
    frame = frame_of(scene_of("shattering"))
    assert (value(frame, "made"), value(frame, "all")) == (14, 16)
    assert len(marks(panel(frame, "labellings"), "tile_failed", "polygons")[0].parts) == 2
    six = act(scene_of("shattering"), "six")
    assert (
        value(frame_of(six), "made") == value(frame_of(six.with_params(view="count")), "made") == 32
    )
    assert value(frame_of(six.with_params(rules="gaussian")), "made") == 64
    assert "would give 9.48" in frame_of(act(six, "entropy")).sentence


@pytest.mark.parametrize(("case", "ratio"), [("equilateral", 16 / 9), ("four", math.inf)])
def test_the_ratio_of_the_special_sets(case, ratio):
    assert value(frame_of(act(scene_of("margin-dimension"), case)), "ratio") == pytest.approx(ratio)


@pytest.mark.parametrize("n", [2, 3, 10, 41])
def test_the_simplex_is_solved(n):
    frame = frame_of(scene_of("margin-dimension", view="simplex", n=n))
    assert value(frame, "ratio") == pytest.approx(value(frame, "bound"))


@pytest.mark.parametrize(
    ("population", "kernel"), [("blobs", svmviz.Linear()), ("circles", svmviz.Gaussian(3))]
)
def test_the_transductive_bound_and_its_reveal(population, kernel):
    scene = scene_of("transductive", population=population).but(kernel=kernel)
    assert value(frame_of(scene), "r2") is None
    frame = frame_of(scene.with_params(reveal=True))
    R, gamma = value(frame, "radius_and_margin")
    assert value(frame, "h") == bounds.margin_dimension(R / gamma)
    assert value(frame, "r2") < value(frame, "bound") < 1
    assert "no guarantee" in frame_of(scene.with_params(population="overlap")).sentence


def test_the_split_doubles_the_pairs_of_sixteen_functions():
    frame = frame_of(act(scene_of("fat-shattering"), "cube"))
    assert (value(frame, "halves"), value(frame, "union")) == ([7, 7], 15)


def test_lemma_4_2_6_first_beats_the_trivial_bound_at_17():
    wins = [
        n
        for n in range(1, 18)
        for b in range(3, 7)
        for h in range(1, n + 1)
        if bounds.log_separated_bounds(n, b, h)[0] < n * math.log(b)
    ]
    assert set(wins) == {17}


def test_pulling_the_strays_in_turns_no_guarantee_into_one():
    memory, scene = {}, scene_of("margin-bounds")
    frame = frame_of(scene, memory=memory)
    assert value(frame, "quantile_bound") is None
    assert value(frame, "errors")[1] < value(frame, "corollary_bound") < 0.5
    dragged = frame_of(scene.but(handles={"radius": (0, 3.9)}), Effort.DRAFT, memory=memory)
    assert value(dragged, "corollary_bound") < value(frame, "corollary_bound")


@pytest.mark.parametrize(("size", "is_below"), [(3, False), (4, True), (5, False), (6, False)])
def test_the_printed_entropy_bound_is_called_too_low_only_where_it_is(size, is_below):
    scene = scene_of("shattering", [(k, k * k) for k in range(size)], [1] * size, view="count")
    assert ("below Φ" in as_plain(frame_of(scene).sentence)) is is_below


def test_the_sample_as_drawn_shows_the_theorem_and_no_circle_to_pull_in_to():
    memory, scene = {}, scene_of("margin-bounds", N=400_000)
    drawn = frame_of(scene.with_params(view="drawn"), memory=memory)
    pulled = frame_of(scene, memory=memory)
    assert [mark for mark in drawn.stage.marks if mark.kind == "handle"] == []
    assert value(drawn, "quantile_bound") == value(pulled, "quantile_bound")
    for frame, radius in ((drawn, 15.945), (pulled, 5)):
        (cut,) = marks(panel(frame, "margins"), "slack", "curves")[0].parts
        assert cut[0, 0] == pytest.approx(4 * radius * bounds.gamma(value(frame, "h")), rel=1e-4)


def test_the_spokes_are_the_distances_that_make_the_variance():
    frame = frame_of(scene_of("margin-dimension"))
    (spokes,) = marks(frame, "ghost", "segments")
    squares = ((spokes.end - spokes.start) ** 2).sum(axis=1)
    assert squares.mean() == pytest.approx(value(frame, "variance"))


def test_a_bound_is_shown_in_per_cent_and_keeps_its_share_as_its_value():
    frame = frame_of(scene_of("transductive"))
    (shown,) = (readout.shown for readout in frame.readouts if readout.name == "bound")
    assert "45.3%" in shown
    assert value(frame, "bound") == pytest.approx(0.4533, abs=1e-4)
