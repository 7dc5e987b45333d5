"""Compression, features, shattering and the margin, each inequality on seeded sets."""

import math
from itertools import combinations, product

import numpy as np
import pytest

import svmviz
from svmviz import bounds
from svmviz.data.examples import Recipe
from svmviz.portable.chance import Chance
from svmviz.theory import fat_shattering as fat
from svmviz.theory import features, large_sample, shattering
from svmviz.theory.compression import NoCompressionSet, compress
from svmviz.theory.populations import POPULATIONS
from svmviz.theory.transduction import transduce
from tests.svm.degenerate import degenerate_set

SMALL = [
    degenerate_set(kind, seed, size=2 + seed)[0]
    for kind in ("grid", "collinear", "duplicates")
    for seed in range(5)
]


def outcomes(X, kernel=None):
    return shattering.outcomes(
        len(X), lambda y, _: svmviz.fit(X, y, kernel=kernel or svmviz.Linear())
    )


def hard_fit(X, y, _):
    return svmviz.fit(X, y)


@pytest.mark.parametrize("seed", range(20))
def test_the_compression_set_fixes_the_rule(seed):
    X, y = degenerate_set("grid", seed)
    boxed = svmviz.fit(X, y, C=1)
    free = np.flatnonzero(boxed.alpha < 1)
    if len(set(y[free])) < 2:
        with pytest.raises(NoCompressionSet):
            compress(boxed, 0, hard_fit)
        return
    packed = compress(boxed, 0, hard_fit)
    alone = svmviz.fit(X[packed.J], y[packed.J])
    assert (alone.w.tolist(), alone.b) == (packed.rule.w.tolist(), packed.rule.b)
    assert set(packed.errors) <= set(boxed.at_box)


def test_the_compression_and_transductive_bounds_hold():
    rng = Chance(0)
    for _ in range(10):
        X, y = POPULATIONS["overlap"].draw(rng, 1200)
        packed = compress(svmviz.fit(X[:600], y[:600], C=0.1), 0, hard_fit)
        bound = bounds.compression(
            N=600, k=1, j=len(packed.J), r1=len(packed.errors) / 600, eps=0.05
        )
        assert 0 < np.mean(packed.rule.predict(X[600:]) != y[600:]) < bound
        X, y = POPULATIONS["blobs"].draw(rng, 1200)
        result = transduce(X, y, 600, svmviz.Linear(), 1)
        assert result.refit.margin >= result.R * bounds.gamma(result.h)
        assert result.r2 < bounds.transductive(N=600, k=1, h=result.h, r1=result.r1, eps=0.05)


def test_the_prior_gives_the_kernel_and_the_aggregate_gives_f():
    points, kernel = Recipe(name="circles", size=30).make(), svmviz.Gaussian(2)
    values = features.from_prior(2, 40_000, 0)(points.X)
    assert values @ values.T / 40_000 == pytest.approx(kernel(points.X, points.X), abs=0.03)
    svm = svmviz.fit(points.X, points.y, kernel=kernel)
    drawn = features.aggregate(svm, 2, 60_000, 0)
    assert drawn(points.X) @ drawn.weights / 60_000 - svm.b == pytest.approx(
        svm.training_decision, abs=0.05
    )
    assert (np.sign((svm.alpha * svm.y) @ drawn(points.X)) == np.sign(drawn.weights)).all()
    few, xs, ys = drawn.first(7), np.array([0.5, 2]), np.array([-1.0])
    assert few.on_grid(xs, ys)[0] == pytest.approx(
        few(np.array([(0.5, -1), (2, -1)])) @ few.weights
    )


@pytest.mark.parametrize("X", [[(0, 0), (3, 0), (3, 2), (0, 3)], [(0, 0), (4, 0), (0, 4), (1, 1)]])
def test_lines_make_14_of_the_16_labellings_of_four_points(X):
    X = np.array(X, dtype=float)
    assert len(shattering.half_planes(X)) == 14
    assert len(shattering.half_planes(X[:3])) == 8
    assert all(isinstance(o, svmviz.SVM) for o in outcomes(X, svmviz.Gaussian(1)).values())


@pytest.mark.parametrize("X", SMALL)
def test_the_count_agrees_with_the_solver_and_obeys_thm_4_2_2(X):
    masks, n = shattering.half_planes(X), len(X)
    assert {mask for mask, o in outcomes(X).items() if isinstance(o, svmviz.SVM)} == {
        m for m in masks if 0 < m < 2 ** (n - 1)
    }
    either_way, traces = shattering.split_at_last(masks, n)
    assert len(masks) == traces + len(either_way) // 2 <= bounds.phi(n, 3)
    assert traces <= bounds.phi(n - 1, 3)
    assert len(either_way) // 2 <= bounds.phi(n - 1, 2)
    for four in combinations(range(n), 4):
        labels, witness = shattering.radon(X[list(four)])
        assert not svmviz.closest_points(X[list(four)], labels).v.any()
        assert (witness.weights * labels) @ X[list(four)] == pytest.approx([0, 0])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kernel", [svmviz.Linear(), svmviz.Gaussian(1.5)], ids=lambda k: k.kind)
def test_thm_4_2_4(seed, kernel):
    n = 2 + seed % 4
    X = np.random.default_rng(seed).normal(size=(n, 4)).round(2)
    gamma = min(svm.margin for svm in outcomes(X, kernel).values())
    assert shattering.spread(X, kernel).mean() / gamma**2 >= bounds.variance_ratio(n) - 1e-9


@pytest.mark.parametrize("n", range(2, 8))
def test_a_regular_simplex_reaches_it(n):
    gamma = min(svm.margin for svm in outcomes(np.eye(n)).values())
    assert shattering.spread(np.eye(n), svmviz.Linear()).mean() / gamma**2 == pytest.approx(
        bounds.variance_ratio(n)
    )


@pytest.mark.parametrize("seed", range(25))
def test_fat_shattering_against_brute_force_and_lemmas_4_2_6_and_4_2_7(seed):
    rng = np.random.default_rng(seed)
    n, b = int(rng.integers(2, 4)), int(rng.integers(3, 6))
    family = [tuple(row) for row in rng.integers(1, b + 1, (10, n)).tolist()]
    everything = [
        tuple(zip(A, s, strict=True))
        for size in range(1, n + 1)
        for A in combinations(range(n), size)
        for s in product(range(2, b), repeat=size)
    ]
    pairs = fat.shattered_pairs(family)
    assert set(pairs) == {
        pair for pair in everything if len(fat.witnesses(family, pair)) == 2 ** len(pair)
    }
    far = np.abs(np.array(family)[:, None] - family).max(axis=2) + 2 * np.eye(10) >= 2
    separated = fat.largest_separated(family)
    assert far[np.ix_(separated, separated)].all()
    assert not any(
        far[np.ix_(more, more)].all() for more in combinations(range(10), len(separated) + 1)
    )
    first, second = bounds.log_separated_bounds(n, b, len(pairs[0]))
    assert math.log(len(separated)) < first <= second
    _, low, high = fat.split(family, separated)
    parts = [
        len(fat.shattered_pairs([family[i] for i in side])) for side in (low, high, low + high)
    ]
    assert parts[2] > parts[0] + parts[1]


@pytest.mark.parametrize("noise", [0, 0.02])
def test_the_large_sample_bounds_lie_above_their_errors(noise):
    study = large_sample.study(60_000, noise, 0)
    at_N = study.sizes.index(60_000)
    assert study.plain.best is None
    assert any(scoring.best for scoring in study.pulled)
    for scoring in study.pulled:
        assert scoring.histogram.sum() == 60_000
        assert scoring.shadow_error == pytest.approx(noise, abs=0.003)
        assert (
            scoring.best is None or scoring.shadow_error < scoring.best.bound == scoring.curve[at_N]
        )
    assert all(error < study.others[name][at_N] for name, error in study.errors.items())
    assert (study.others["margin"][-1] is None) == (noise > 0)


def test_a_spread_lost_in_rounding_is_undecided():
    with pytest.raises(svmviz.Undecided):
        shattering.spread(np.eye(2), svmviz.Gaussian(1e9))
