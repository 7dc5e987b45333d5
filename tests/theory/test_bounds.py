"""The bounds: reference values, the formulas as the chapter prints them, and their limits."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

from svmviz import bounds

CASES = json.loads(Path(__file__).with_name("bounds.json").read_text())
FUNCTIONS = {
    "4.2.5": bounds.transductive,
    "4.2.8": bounds.margin_quantile,
    "4.2.9": bounds.margin_quantile,
    "margin bound": bounds.margin,
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["statement"])
def test_reference_values(case):
    given = {
        key: value
        for key, value in case.items()
        if key not in ("statement", "bound", "first", "second")
    }
    if case["statement"] == "4.2.6":
        assert bounds.log_separated_bounds(**given) == pytest.approx(
            (case["first"], case["second"]), abs=1e-9
        )
    else:
        assert FUNCTIONS[case["statement"]](**given) == pytest.approx(case["bound"], abs=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_the_shared_form_is_the_printed_infimum_over_lambda(seed):
    rng = np.random.default_rng(seed)
    N, k, r1, d = 2000, int(rng.integers(1, 9)), rng.uniform(0.01, 0.3), rng.uniform(5, 100)
    t = np.geomspace(1e-3, 50, 200_001)
    printed = (k + 1) / k * (np.expm1(-t * r1 - d / N) / np.expm1(-t)).min() - r1 / k
    assert bounds.shadow_error(N=N, k=k, r1=r1, d=d) == pytest.approx(printed, abs=1e-9)


@pytest.mark.parametrize(
    ("ratio", "transductive", "quantile"),
    [(3, 188, 108_544), (5, 443, 322_486), (10, 1625, 1_414_591)],
)
def test_the_least_N_with_a_bound_below_a_half(ratio, transductive, quantile):
    for bound, size, N in (
        (bounds.compression, {"j": 3}, 70),
        (bounds.transductive, {"h": bounds.margin_dimension(ratio)}, transductive),
        (bounds.margin_quantile, {"h": bounds.margin_dimension(4 * ratio)}, quantile),
    ):
        assert (
            bound(N=N, k=1, r1=0, eps=0.05, **size)
            < 0.5
            <= bound(N=N - 1, k=1, r1=0, eps=0.05, **size)
        )


def test_no_guarantee_where_the_printed_formulas_go_negative():
    assert bounds.transductive(N=10, k=1, h=10**6, r1=0, eps=0.05) is None
    assert bounds.margin_quantile(N=100, k=1, h=10**6, r1=0, eps=0.05) is None
    assert bounds.log_separated_bounds(2, 3, 1000)[1] is None
    assert bounds.best_margin_quantile(np.ones(20_000), R=3, k=1, eps=0.05) is None


def test_the_best_h_beats_every_other():
    margins = np.random.default_rng(0).normal(2.5, 0.4, 300_000)
    best = bounds.best_margin_quantile(margins, R=4, k=2, eps=0.05, nu=0.5)
    assert (best.cut, best.r1) == pytest.approx(
        (16 * bounds.gamma(best.h), np.mean(margins <= best.cut))
    )
    for h in range(2, 100):
        r1 = np.mean(margins <= 16 * bounds.gamma(h))
        assert (
            bounds.margin_quantile(N=300_000, k=2, h=h, r1=r1, eps=0.05, nu=0.5) or 1
        ) >= best.bound - 1e-12


def test_the_ladder_of_margins():
    assert [bounds.gamma(h) for h in (2, 3, 4)] == pytest.approx([1, 0.75, 3**-0.5])
    for ratio in np.linspace(0.3, 12, 400):
        h = bounds.margin_dimension(ratio)
        assert ratio * bounds.gamma(h) <= 1
        assert h == 2 or ratio * bounds.gamma(h - 1) > 1


def test_numpy_integers_and_the_rungs_themselves():
    assert bounds.log_separated_bounds(*np.array([100, 6, 40])) == bounds.log_separated_bounds(
        100, 6, 40
    )
    small = {"k": 1, "r1": 0, "eps": 0.05}
    assert bounds.transductive(
        N=np.int32(10**6), h=np.int32(50_000), **small
    ) == bounds.transductive(N=1e6, h=50_000, **small)
    assert [bounds.margin_dimension(1 / bounds.gamma(h)) for h in range(2, 200)] == list(
        range(2, 200)
    )


def test_the_quantiser_closes_each_step_on_the_right():
    assert bounds.quantise([-9, -4, -2, 0, 0.1, 2, 4, 4.1], 1).tolist() == [
        -5,
        -5,
        -3,
        -1,
        1,
        1,
        3,
        5,
    ]


def test_thm_4_2_3_and_its_correction():
    for n in range(1, 60):
        for h in range(1, n + 1):
            entropy, outer = bounds.log_phi_bounds(n, h)
            assert (entropy is None) == (2 * h > n)
            assert math.log(bounds.phi(n, h)) <= (entropy or outer) <= outer
    assert bounds.phi(3, 2) == 7 > (3 / 2) ** 2 * 3  # what the entropy bound would give


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bounds.gamma(1), "h must be a whole number, at least 2"),
        (lambda: bounds.transductive(N=0, k=1, h=2, r1=0, eps=0.1), "N must be"),
        (lambda: bounds.transductive(N=9, k=1, h=2, r1=2, eps=0.1), "r1 is a share"),
        (lambda: bounds.margin(N=9, k=1, R_over_gamma=1, eps=0), "eps must be"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
