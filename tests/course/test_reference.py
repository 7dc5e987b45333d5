"""Each scene of the index of statements and of the corrections shows what its entry claims."""

import math
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import svmviz
from svmviz.course import reference
from svmviz.course.catalogue import checked
from svmviz.course.reference_pages import with_scenes
from svmviz.kit.document import DocumentError
from svmviz.scene.markup import as_plain
from svmviz.svm.kernel_rules import Exp, PolynomialOf, Product, Sum
from svmviz.svm.kernels import Gaussian
from tests.catalogue import attempt_at
from tests.lessons.frames import marks, panel
from tests.lessons.test_every_lesson import assert_drawable


def links_in(file, scenes):
    """The words and the scene of each link."""
    source = Path(reference.__file__).with_name(file).read_text(encoding="utf-8")
    links = re.findall(r"\[([^\]]*)\]\(scene:(.*?)\)", source)
    return [(words, scenes[name]) for words, name in links]


ENTRIES = links_in("statements.md", reference.statement_scenes())
CORRECTIONS = links_in("corrections.md", reference.correction_scenes())


def close(one, other):
    return np.allclose(one, other)


def is_dual_solution(shown):
    svm = shown.svm
    return close((svm.alpha * svm.y) @ svm.X, svm.w) and abs(svm.alpha @ svm.y) < 1e-12


def is_on_the_staircase(shown):
    """With a point on each of its three parts."""
    svm = shown.svm
    yf, idle, capped = svm.y * svm.training_decision, svm.alpha == 0, svm.alpha == svm.C
    free = ~idle & ~capped
    holds = (yf[idle] >= 1).all() and close(yf[free], 1) and (yf[capped] <= 1).all()
    return holds and idle.any() and free.any() and capped.any()


def shows_beta(shown):
    columns = {as_plain(one.title): one.values for one in panel(shown.frame, "multipliers").columns}
    return is_dual_solution(shown) and close(columns["α"] + columns["β = C − α"], shown.svm.C)


def is_positive_and_uses(*rules):
    def claim(shown):
        kernel = shown.scene.kernel
        lowest = np.linalg.eigvalsh(kernel(shown.X, shown.X)).min()
        return lowest > 0 and all(f"{rule.__name__}(" in repr(kernel) for rule in rules)

    return claim


def is_a_sum_of_bumps(shown):
    svm = shown.svm
    bumps = shown.scene.kernel(svm.X, svm.X) @ (svm.alpha * svm.y)
    return close(bumps - svm.b, svm.training_decision) and panel(shown.frame, "bumps")


def has_a_convex_cost(shown):
    (curve,) = marks(panel(shown.frame, "cost"), "own_line", "curves")[0].parts
    slopes = np.diff(curve[:, 1]) / np.diff(curve[:, 0])
    return (np.diff(slopes) > -1e-9).all()


def has_the_shortest_w(shown):
    return close(shown["margin"], 1 / np.hypot(*shown.svm.w)) and panel(shown.frame, "w-space")


CLAIMS = {
    "Lemma 4.1.1": has_the_shortest_w,
    "Definition 4.1.1": lambda s: s["margin"] > s["your_margin"] > 0,
    "Lemma 4.1.2": lambda s: close(s["w"], 2 * np.array(s["v"]) / np.dot(s["v"], s["v"])),
    "Proposition 4.1.3": lambda s: is_dual_solution(s) and panel(s.frame, "sum"),
    "Definition 4.1.2": lambda s: set(s["S"]) > set(s.svm.support),
    "Proposition 4.1.4": lambda s: (
        len(s.svm.support) == len(s.y) and s["w"] == shown_by("Proposition 4.1.3")["w"]
    ),
    "Theorem 4.1.5": lambda s: close(s["G"], s.svm.certificate.primal) and s["G_doubled"] > s["G"],
    "Corollary 4.1.6": lambda s: (
        math.isfinite(s.lam)
        and close(s["primal"], s["dual"])
        and close(s["w"], svmviz.fit(s.X, s.y).w)
    ),
    "Definition 4.1.3": is_positive_and_uses(),
    "Definition 4.1.4": lambda s: s["F"] == -math.inf and s.fitted is None,
    "Lemma 4.1.7": lambda s: close(s["F"], -1 / s.svm.margin**2),
    "Proposition 4.1.8": is_a_sum_of_bumps,
    "Proposition 4.1.9": is_positive_and_uses(Sum, Product),
    "Proposition 4.1.10": is_positive_and_uses(PolynomialOf, Exp, Gaussian),
    "Proposition 4.1.11": lambda s: s["errors"] == 0 and s["margin"] > 0,
    "Proposition 4.2.1": lambda s: len(s.y) == 4 and s["radon"],
    "Theorem 4.2.2": lambda s: s["traces"] + s["twins"] <= 1 + 4 + 6 + 4,
    "Theorem 4.2.3": lambda s: s["made"] <= s["phi"] <= s["entropy_bound"] <= s["outer_bound"],
    "Theorem 4.2.4": lambda s: s["bound"] <= s["ratio"] < 1.001 * s["bound"],
    "Proposition 4.2.5": lambda s: s["r2"] <= s["bound"] < 1,
    "Definition 4.2.1": lambda s: s["h"] == 2,
    "Lemma 4.2.6": lambda s: 0 < s["separated"] < s["lemma"][0] <= s["lemma"][1],
    "Lemma 4.2.7": lambda s: s["union"] >= 2 * min(s["halves"]) > 0,
    "Theorem 4.2.8": lambda s: s["errors"][0] <= s["quantile_bound"] < 1,
    "Corollary 4.2.9": lambda s: s["errors"][1] <= s["corollary_bound"] < 1,
    "(4.2)": is_on_the_staircase,
    "(4.3)": lambda s: s.setting("map") == "kernel" and panel(s.frame, "space").marks,
    "(4.4)": lambda s: s.svm.kernel != svmviz.Linear() and len(s.svm.at_box),
    "Section 4.2.1": lambda s: (
        s["errors"][1] <= s["bound"] < 1
        if s.lesson.name == "compression"
        else s["first_m"] <= s.setting("m")
    ),
    "(4.6)": lambda s: close(s["ratio"], 4 * (1 - 1 / 25)) and panel(s.frame, "ladder"),
    "Definition": lambda s: s["training_error"] < s["leave_one_out"],
    "Lemma": lambda s: abs(s["leave_one_out"] - s["risk"]) < 0.005 < s["risk"],
    "Theorem": lambda s: 0 < s["risk"] <= s["support_rate"],
    "Slack": lambda s: s.svm.slack.any(),
    "The problem": lambda s: not close(s["w"], s["w_squared"]),
    "Remark": has_a_convex_cost,
    "The Lagrangian": shows_beta,
    "The conditions": is_on_the_staircase,
}


@cache
def shown_by(name):
    """What the board shows for an entry of the index, or for a link of a correction."""
    scenes = dict(ENTRIES + CORRECTIONS)
    assert checked(scenes[name]) == scenes[name]
    return attempt_at(scenes[name], scenes[name])


def test_the_index_has_each_numbered_statement_once():
    names = [name for name, _ in ENTRIES[:25]]
    numbers = {"Definition": [], "other": []}
    for name in names:
        kind, number = name.split()
        numbers[kind if kind == "Definition" else "other"].append(number)
    assert numbers == {
        "Definition": ["4.1.1", "4.1.2", "4.1.3", "4.1.4", "4.2.1"],
        "other": [f"4.1.{k}" for k in range(1, 12)] + [f"4.2.{k}" for k in range(1, 10)],
    }
    assert sorted(names) == sorted(name for name in CLAIMS if re.match(r"(?!Sec)\w+ 4\.", name))


@pytest.mark.parametrize(("name", "scene"), ENTRIES, ids=[name for name, _ in ENTRIES])
def test_the_scene_of_a_statement_shows_it(name, scene):
    assert checked(scene) == scene
    shown = attempt_at(scene, scene)
    assert_drawable(shown.frame)
    assert CLAIMS[name](shown)


def test_a_name_that_only_the_text_or_only_the_scenes_have_fails_loudly():
    scenes = {"known": ENTRIES[0][1]}
    with pytest.raises(DocumentError, match=r"page\.md:2: .* no scene called slip"):
        with_scenes("[a](scene:known)\n[b](scene:slip)", "page.md", scenes)
    with pytest.raises(DocumentError, match=r"page\.md: nothing links to the scene known"):
        with_scenes("No link.", "page.md", scenes)


def test_the_printed_threshold_costs_more_than_the_optimum():
    shown = shown_by("The printed $b$ fails")
    assert (shown["your_b"], shown["your_cost"]) == (0, 2.5)
    assert (shown.svm.b, shown["primal"]) == (1, 1.5)


def test_an_end_of_the_interval_would_break_the_leave_one_out_bound():
    shown = shown_by("Why the middle")
    assert shown["leave_one_out"] <= shown["support_rate"]
    errors = np.zeros(2)
    for k in range(3):
        X, y = np.delete(shown.X, k, axis=0), np.delete(shown.y, k)
        if len(set(y)) == 1:
            errors += y[0] != shown.y[k]
        else:
            fold = svmviz.fit(X, y, lam=shown.lam)
            errors += shown.y[k] * (shown.X[k] @ fold.w - np.array(fold.b_interval)) < 0
    assert errors.max() > len(shown.svm.support)


def test_the_dual_rises_from_zero_to_the_cost():
    shown = shown_by("The dual rises to the cost")
    (curve,) = marks(panel(shown.frame, "duality"), "dual", "curves")[0].parts
    assert (curve[0, 1], curve[-1, 1]) == pytest.approx((0, shown["primal"]))


def test_slack_and_tight_constraints_have_their_counterexamples():
    slack, idle, capped = (
        shown_by(name).svm
        for name in ("Slack, no error", r"On the margin, $\alpha = 0$", "At the limit, no slack")
    )
    assert (np.count_nonzero(slack.slack), len(slack.errors)) == (2, 0)
    assert (idle.alpha[idle.on_margin] == 0).any()
    assert (capped.slack[capped.at_box] == 0).any()


def test_leave_one_out_matches_the_smaller_sample():
    two, four = shown_by("The risk of two"), shown_by("The risk of four")
    assert abs(two["leave_one_out"] - two["risk"]) < 0.02 < (two["risk"] - four["risk"]) / 4


def test_lines_beat_the_printed_entropy_bound():
    shown = shown_by("Lines beat the printed bound")
    assert (shown["made"], shown["phi"]) == (14, 15)
    assert "9.48" in as_plain(shown.frame.sentence)


def test_the_ladder_starts_at_two_points():
    shown = shown_by("The first rung")
    assert (len(shown.y), shown["ratio"], shown["bound"]) == (2, 1, 1)
    with pytest.raises(ValueError, match="at least 2"):
        svmviz.bounds.gamma(1)


def test_the_second_bound_of_the_lemma_turns_false():
    shown = shown_by("Two separated functions")
    assert shown["separated"] == math.log(2)
    assert shown["lemma"][0] > shown["separated"] > shown["lemma"][1]
    assert round(shown["lemma"][1], 1) == -11.6
    assert "−11.6, which is false" in as_plain(shown.frame.sentence)


def test_the_margin_bound_turns_negative_on_a_small_sample():
    shown = shown_by("A sample too small")
    assert (shown["needed"], shown["available"]) == pytest.approx((16 * 12**2 + 2, 200))
    assert f"{shown['printed']:.1e}" == "-1.5e+07"
    assert shown.get("margin_bound") is None
