"""The steps and exercises of /compression."""

from math import comb

import numpy as np

from svmviz.data.examples import Recipe
from svmviz.kit.attempt import Attempt, need
from svmviz.kit.generalising import percent
from svmviz.kit.scenes import as_fraction, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.compression.view import LESSON
from svmviz.scene.frame import Curves
from svmviz.scene.numbers import apart
from svmviz.scene.scene import Data
from svmviz.scene.theme import Role
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_LARGE = Recipe(name="overlap", size=600, noise=0, seed=3)
_GAUSSIAN = _START.but(kernel=Gaussian(1))
_LUCK = 10_000  # one rule is lucky on at most one split in this many
_SIZES = (6, 8, 10, 12, 14)


def _keeps_its_rule(attempt: Attempt) -> bool:
    now, before = (
        [m for m in one.frame.board if isinstance(m, Curves) and m.role is Role.BOUNDARY]
        for one in (attempt, attempt.before)
    )
    return np.allclose(now[0].parts, before[0].parts)


def _drops_a_whole_class(attempt: Attempt) -> bool:
    left_over = np.delete(attempt.svm.y, attempt.svm.at_box)
    return len(set(left_over)) < 2


def _is_low(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("seed")
    need(isinstance(attempt.scene.kernel, Gaussian), "Keep the Gaussian kernel. Undo, or reset.")
    need(
        not _drops_a_whole_class(attempt),
        "There is no compression set: every training point of one class is at the box.",
    )
    need(attempt.get("J"), "There is no compression set with these settings. Try a smaller η.")
    size, (training, _) = attempt["J"], attempt["errors"]
    bound = attempt.get("bound")
    outcome = "gives no guarantee" if bound is None else f"is {apart(100 * bound, 80)}%"
    need(
        bound is not None and bound < 0.8,
        f"With |J| = {size} and a training error of {percent(training)}, the bound {outcome}. It "
        "must be below 80%.",
    )


def _count_problem(seed: int) -> Variant:
    size = _SIZES[seed]
    points = [(k // 2 - 3, 1 if k % 2 else -1) for k in range(size)]
    rules = comb(size, 2) + comb(size, 3)
    return Variant(
        f"There are {size} points, training and shadow together, and J will be 2 or 3 of them. How "
        "many such subsets are there, whatever their labels? Suppose that each one’s rule has a "
        f"chance of at most 1/{_LUCK} of being lucky in the split. What bound does adding up "
        "give on the chance that some rule is lucky?",
        with_points(_START, points[1::2], points[::2]).with_params(lam=10.0),
        {"subsets": str(rules), "chance": as_fraction(rules / _LUCK)},
    )


def _counts_the_rules(attempt: Attempt) -> None:
    size, given = len(attempt.y), attempt.whole("subsets")
    rules = comb(size, 2) + comb(size, 3)
    need(
        given not in (comb(size, 2), comb(size, 3)),
        f"{given} counts the subsets of one size only. J may have either.",
    )
    need(
        given == rules,
        f"{given} is too {'many' if given > rules else 'few'}. Choose from all {size} "
        "points, and count each subset once, in whatever order.",
    )
    added = apart(float(attempt.number("chance") * _LUCK), rules)
    need(
        attempt.gave("chance", rules / _LUCK),
        f"The count is right. Your chance adds up the chances of {added} rules, but each subset "
        "gives exactly one rule.",
    )


GUIDE = Guide(
    steps=(
        Step(
            name="shadow",
            title="Training and shadow",
            text=(
                "The points are split at random into a solid training half and a faint shadow "
                "half, which stands for new data. The rule is the SVM of just the ringed training "
                "points: the compression set, J."
            ),
            ask=(
                "#1 is the faint blue point at (3.45, −2.32). If it moves deep among the orange "
                "ones, to (−3, −3), the boundary…"
            ),
            then=(
                "The rule never sees the shadow points, so they are a fair test of it. Here 3 "
                "points are enough to rebuild the rule: they compress the 100 training points."
            ),
            start=_START,
            solution=moving(_START, 1, (-3, -3)),
            done=_keeps_its_rule,
            guesses=(
                Guess("follows the point", "Which half do the points of J come from?"),
                Guess("does not move"),
                Guess("turns a little", "A training point could turn it. Is this one fitted?"),
            ),
        ),
        Step(
            name="drop",
            title="How J is found",
            text=(
                "The classes overlap, so first fit with the box. Drop the points with α = ⟦λ²¦C⟧, "
                "shown in diamonds. The rest are separable: fit a hard margin to them, and let J "
                "be its points with α > 0."
            ),
            ask="Lower ⟦λ¦C⟧ until there is no compression set.",
            then=(
                "A small box widens the band, and every point inside it is at the box. The recipe "
                "needs a point of each class to be left over."
            ),
            start=_START,
            solution=_START.with_params(lam=0.02),
            done=_drops_a_whole_class,
        ),
        Step(
            name="eta",
            title="Few ways to be lucky",
            text=(
                "A rule is lucky if the split puts most of its errors in the shadow. With J small "
                "there are few possible rules, so probably none is very lucky. That gives a bound "
                "on the shadow error, which holds for at least 95% of splits."
            ),
            ask="η drops the points with small α from J. Raise it until |J|, the size of J, is 2.",
            then=(
                "The bound falls from 76% to 69%, though the training error rose a little. It "
                "covers every J at once, so you may tune freely."
            ),
            start=_START,
            solution=_START.with_params(eta=0.1),
            done=lambda now: now["J"] == 2 and now.setting("eta") > 0,
        ),
        Step(
            name="rich",
            title="The price of a larger J",
            text=(
                "The bound grows with the training error, and with the logarithm of the number of "
                "subsets as large as J. Of 200 points there are 19,900 pairs, and over a million "
                "triples."
            ),
            ask="A Gaussian kernel with σ = 1 needs 14 points in J. The bound…",
            then=(
                "There are so many subsets of 14 that luck cannot be ruled out. The shadow error "
                "is only 22%: “no guarantee” says that this argument fails, and not that the rule "
                "does."
            ),
            start=_START,
            solution=_GAUSSIAN,
            done=lambda now: now["J"] == 14 and now.get("bound") is None,
            guesses=(
                Guess("falls", "A more flexible rule has more ways to be lucky."),
                Guess("stays near 76%", "From 2 points in J to 3, it already rose by 7 in 100."),
                Guess("gives no guarantee"),
            ),
        ),
        Step(
            name="more",
            title="More points",
            text=(
                "Back to lines. The bound is 76%, far above the measured 17%. More points give "
                "more subsets, but they also make a large gap between the two halves less likely."
            ),
            ask="With 600 points in place of 200, and J as small, the bound…",
            then=(
                "The bound depends on the logarithm of the number of subsets, divided by the "
                "number of training points. While J stays small that tends to 0, and the bound "
                "closes in on the training error."
            ),
            start=_START,
            solution=_START.but(data=Data.of(_LARGE.make(), "lesson", _LARGE)),
            done=lambda now: now["J"] <= 3 and now["bound"] < now.before["bound"] - 0.1,
            guesses=(
                Guess("falls"),
                Guess("stays near 76%", "Is luck as easy with 300 training points as with 100?"),
                Guess("rises", "There are 27 times as many triples, but only the log counts."),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="tune",
            title="Tighten the bound",
            problem=lambda _: Variant(
                "This Gaussian rule has no guarantee. Bring its bound below 80% with σ, ⟦λ¦C⟧ and "
                "η. Keep the points, the split and the Gaussian kernel.",
                _GAUSSIAN,
                _START.but(kernel=Gaussian(10)).with_params(eta=0.5),
            ),
            check=_is_low,
            hint=(
                "Two things count: |J| and the training error. Which σ gives a smooth boundary "
                "that few points can fix? Then see what η can still drop."
            ),
        ),
        Exercise(
            name="by-hand",
            title="Count the rules",
            problem=_count_problem,
            check=_counts_the_rules,
            hint=(
                "Of n points there are n(n − 1)/2 pairs; count the triples likewise. The chance "
                "that at least one of several things happens is at most the sum of their chances."
            ),
            variants=len(_SIZES),
        ),
    ),
)
