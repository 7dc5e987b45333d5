"""Each statement of section 4.1 and of the notes on slack, on seeded degenerate sets."""

import numpy as np
import pytest

import svmviz
from tests.svm.degenerate import degenerate_set

PLANE = ("grid", "collinear", "duplicates", "unscaled")
KERNELS = (svmviz.Linear(), svmviz.Polynomial(2), svmviz.Gaussian(2))
every_set = pytest.mark.parametrize(
    ("X", "y"), [degenerate_set(kind, seed, size=14) for kind in PLANE for seed in range(6)]
)
separable_sets = pytest.mark.parametrize(
    ("X", "y"),
    [
        points
        for points in (degenerate_set(kind, seed) for kind in PLANE for seed in range(0, 12, 2))
        if svmviz.closest_points(*points).v.any()
    ],
)


def close(expected, size=1.0):
    return pytest.approx(expected, rel=1e-8, abs=1e-9 * size)


@separable_sets
def test_lemma_4_1_1_no_admissible_w_is_as_short_as_w_Z(X, y):
    svm, rng = svmviz.fit(X, y), np.random.default_rng(0)
    best = svmviz.best_threshold(X, y, svm.w)
    assert (best.gap, best.b, best.margin) == close((2, svm.b, svm.margin))
    assert best.admissible
    assert not svmviz.best_threshold(X, y, 0.999 * svm.w).admissible
    for w in svm.w + rng.normal(size=(40, 2)) * np.linalg.norm(svm.w) * 0.3:
        direction = svmviz.best_threshold(X, y, w)
        assert direction.margin < svm.margin
        worst = [(y * (X @ w - direction.b - shift)).min() for shift in (-0.1, 0, 0.1)]
        assert worst[1] == max(worst) == close(direction.gap / 2)


@separable_sets
def test_props_4_1_3_and_4_1_4(X, y):
    svm, v = svmviz.fit(X, y), svmviz.closest_points(X, y).v
    for alpha in (svm.alpha, *([] if svm.alpha_is_unique else [svm.other_alpha])):
        assert (alpha * y) @ X == close(svm.w, alpha.sum() * abs(X).max())
        assert alpha @ y == close(0, alpha.sum())
        assert alpha.sum() / 2 == close(2 / (v @ v))
        assert set(np.flatnonzero(alpha)) <= set(svm.on_margin)
    assert svm.alpha_is_unique == (svm.other_alpha is None)
    assert svm.alpha_is_unique or (svm.other_alpha != svm.alpha).any()
    kept = svmviz.fit(X[svm.on_margin], y[svm.on_margin])
    assert (kept.w.tolist(), kept.b) == (svm.w.tolist(), svm.b)


@every_set
@pytest.mark.parametrize("C", [None, 0.3])
def test_the_replay_falls_to_the_optimum(X, y, C):
    steps = svmviz.solver_steps(X, y, C=C)
    assert (np.diff([step.F for step in steps]) <= 0).all()
    if steps[-1].endless:
        assert not svmviz.closest_points(X, y).v.any()
        assert steps[-1].entered
    else:
        svm = svmviz.fit(X, y, C=C)
        assert (steps[-1].w.tolist(), steps[-1].F) == (svm.w.tolist(), -2 * svm.certificate.dual)


@every_set
@pytest.mark.parametrize("C", [0.01, 2])
def test_the_staircase_and_the_saddle_of_thm_4_1_5(X, y, C):
    svm, rng = svmviz.fit(X, y, C=C), np.random.default_rng(1)
    yf, best = y * svm.training_decision, svm.certificate.primal
    assert (yf[svm.alpha < C] >= 1).all()
    assert (yf[svm.alpha > 0] <= 1).all()
    assert svmviz.cost(X, y, svm.w, svm.b, C=C) == close(best)
    assert svmviz.cheapest_thresholds(X, y, svm.w) == close(svm.b_interval)
    assert svmviz.lagrangian(X, y, svm.w, svm.b, svm.slack, svm.alpha, C=C) == close(best)
    for _ in range(10):
        w, b, z = svm.w + rng.normal(size=2), rng.normal(), rng.random(len(y))
        assert svmviz.cost(X, y, w, b, C=C) >= best
        assert svmviz.lagrangian(X, y, w, b, z, svm.alpha, C=C) >= best - 1e-9
        assert svmviz.lagrangian(X, y, svm.w, svm.b, svm.slack, 5 * z, C=C) <= best + 1e-9
        low, high = svmviz.cheapest_thresholds(X, y, w)
        costs = [svmviz.cost(X, y, w, b, C=C) for b in (low - 0.1, low, high, high + 0.1)]
        assert costs[0] > costs[1] == close(costs[2])
        assert costs[3] > costs[2]


@every_set
@pytest.mark.parametrize("C", [0.05, 20])
def test_squared_slack_minimises_its_cost(X, y, C):
    svm = svmviz.fit_squared_slack(X, y, C=C)
    assert svm.slack == close(np.maximum(0, 1 - y * (X @ svm.w - svm.b)))
    assert svm.decision(X) == close(X @ svm.w - svm.b)
    assert svmviz.cost(X, y, svm.w, svm.b, C=C, p=2) == close(svm.cost)
    assert 1 / svm.margin == close(np.linalg.norm(svm.w))
    scale = X.std(axis=0) + 1
    peer = pytest.importorskip("scipy.optimize").minimize(
        lambda t: svmviz.cost(X, y, t[:2] / scale, t[2], C=C, p=2),
        np.zeros(3),
        method="Nelder-Mead",
        options={"xatol": 1e-10, "fatol": 1e-16, "maxiter": 9000, "maxfev": 9000},
    )
    assert svm.cost == pytest.approx(peer.fun, rel=1e-5)


def test_squared_slack_predicts_with_the_kernel_alone():
    X, y = degenerate_set("duplicates", 1)
    svm = svmviz.fit_squared_slack(X, y, C=3, kernel=svmviz.Gaussian(0.5))
    assert svm.decision(X) == close(svm.kernel(X, X) @ (svm.alpha * y) - svm.b)
    assert svm.slack == close(np.maximum(0, 1 - y * svm.decision(X)))


@every_set
@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.kind)
def test_the_path_is_the_fits_along_it(X, y, kernel):
    boxes = [10, 0.001, 0.1, 1000, 0.1]
    path = svmviz.box_path(X, y, boxes, kernel=kernel)
    for k, C in enumerate(boxes):
        svm = svmviz.fit(X, y, C=C, kernel=kernel)
        assert (path.errors[k], path.support[k]) == (len(svm.errors), len(svm.support))
        assert (path.margin[k], path.b[k]) == pytest.approx((svm.margin, svm.b), rel=1e-5, abs=1e-7)
        assert path.alpha[k] == pytest.approx(svm.alpha, abs=1e-5 * svm.alpha.max())


@every_set
def test_changing_lambda_is_rescaling_the_data(X, y):
    boxed, scaled = svmviz.fit(X, y, lam=0.25), svmviz.fit(X * 0.25, y, lam=1)
    assert ((0.25 * scaled.w).tolist(), scaled.b) == (boxed.w.tolist(), boxed.b)


def reduced_distance(X, y, mu):
    shapely = pytest.importorskip("shapely")
    plus, minus = (
        shapely.MultiPoint(svmviz.reduced_hull(X[y == s], mu)).convex_hull for s in (1, -1)
    )
    return plus.distance(minus)


@every_set
@pytest.mark.parametrize("C", [0.02, 0.5, 30])
def test_the_bridge_between_reduced_hulls_is_w_over_s(X, y, C):
    svm = svmviz.fit(X, y, C=C)
    s = svm.alpha.sum() / 2
    assert reduced_distance(X, y, C / s) == close(np.linalg.norm(svm.w) / s, abs(X).max())
    assert C / s <= svmviz.parting_mu(X, y) * (1 + 1e-9)


@every_set
def test_reduced_hulls_part_at_the_parting_mu(X, y):
    mu, least = svmviz.parting_mu(X, y), 1 / min((y > 0).sum(), (y < 0).sum())
    assert np.isinf(mu) == svmviz.closest_points(X, y).v.any()
    if np.isfinite(mu):
        assert reduced_distance(X, y, mu * 1.001) < 1e-9
        assert mu * 0.999 < least or reduced_distance(X, y, mu * 0.999) > 1e-7


def test_a_reduced_square():
    square = [(0, 0), (2, 0), (2, 2), (0, 2)]
    assert sorted(svmviz.reduced_hull(square, 0.5).tolist()) == [[0, 1], [1, 0], [1, 2], [2, 1]]
    assert svmviz.reduced_hull(square, 0.25).tolist() == [[1, 1]]
    with pytest.raises(ValueError, match="at least 1/4"):
        svmviz.reduced_hull(square, 0.2)


@every_set
@pytest.mark.parametrize("C", [None, 1])
def test_prop_4_1_8_a_kernel_is_a_hyperplane_in_its_feature_space(X, y, C):
    kernel = svmviz.Linear() + svmviz.Outer("|x|^2")
    lifted = np.column_stack([X, (X * X).sum(axis=1).round(6)])
    if C is None and not svmviz.closest_points(lifted, y).v.any():
        with pytest.raises(svmviz.NotSeparable):  # Def 4.1.4
            svmviz.fit(X, y, kernel=kernel)
        return
    curved, flat = svmviz.fit(X, y, C=C, kernel=kernel), svmviz.fit(lifted, y, C=C)
    assert (curved.margin, curved.b) == (flat.margin, flat.b)
    assert curved.training_decision.tolist() == flat.training_decision.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_psi_keeps_the_distances_of_feature_space(seed):
    X, _ = degenerate_set("grid", seed, size=10)
    kernel = svmviz.Gaussian(2)
    K, whole = kernel(X, X), svmviz.leading_axes(X, kernel, count=12)
    squared = ((whole.coordinates[:, None] - whole.coordinates) ** 2).sum(axis=2)
    assert (squared, whole.share) == (close(2 - 2 * K), close(1))
    three = svmviz.leading_axes(X, kernel)
    assert three.share == close(
        three.coordinates.var(axis=0).sum() / whole.coordinates.var(axis=0).sum()
    )


def test_extreme_scales_do_not_mislead_the_float_helpers():
    assert svmviz.parting_mu([[0], [1], [1.00000001], [2]], [1, 1, -1, -1]) == np.inf
    far = np.random.default_rng(0).normal(size=(30, 2)) + 1e8
    assert svmviz.leading_axes(far, svmviz.Linear(), 2).share == close(1)
    for b in (np.nan, [0, 1]):
        with pytest.raises(ValueError, match="b must be one finite number"):
            svmviz.cost([[0], [1]], [1, -1], [1], b, C=1)
