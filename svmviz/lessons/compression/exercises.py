"""The exercises of /compression."""

from math import comb

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.generalising import percent
from svmviz.kit.scenes import as_fraction, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.compression.view import LESSON, sets_a_whole_class_aside
from svmviz.scene.numbers import apart, plain
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_LUCK = 10_000  # one rule is lucky on at most one split in this many
_SIZES = (6, 8, 10, 12, 14)


def _is_low(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("seed")
    need(isinstance(attempt.scene.kernel, Gaussian), "Keep the Gaussian kernel. Undo, or reset.")
    need(
        not sets_a_whole_class_aside(attempt.svm),
        "There is no compression set: every training point of one class is at its limit.",
    )
    need(attempt.get("J"), "There is no compression set with these settings. Try a smaller η.")
    training_error, _ = attempt["errors"]
    bound = attempt.get("bound")
    outcome = "gives no guarantee" if bound is None else f"is {apart(100 * bound, 80)}%"
    need(
        bound is not None and bound < 0.8,
        f"With |J| = {attempt['J']} and a training error of {percent(training_error)}, the bound "
        f"{outcome}. It must be below 80%.",
    )


def _count_problem(seed: int) -> Variant:
    size = _SIZES[seed]
    columns = range(-3, size // 2 - 3)
    scene = with_points(_START, [(x, 1) for x in columns], [(x, -1) for x in columns])
    pairs, triples = comb(size, 2), comb(size, 3)
    rules = pairs + triples
    return Variant(
        f"There are {size} points, training and test together. The "
        "[compression set](compression-set) J will be 2 or 3 of them. How many such subsets are "
        "there, whatever their labels?\n\n"
        f"Each subset gives one rule. Suppose that each rule has a chance of at most 1/{_LUCK} of "
        "being lucky. What does the [union bound](union-bound) give for the chance that at least "
        "one rule is lucky?",
        scene.with_params(lam=10.0),
        {"subsets": str(rules), "chance": as_fraction(rules / _LUCK)},
        working=(
            f"There are {size}·{size - 1}/2 = {pairs} pairs, and {size}·{size - 1}·{size - 2}/6 = "
            f"{triples} triples. That makes {rules} subsets, and so {rules} rules.\n\n"
            f"Add 1/{_LUCK} for each rule. The chance that at least one is lucky is at most "
            f"{rules}/{_LUCK} = {plain(rules / _LUCK)}."
        ),
    )


def _counts_the_rules(attempt: Attempt) -> None:
    size = len(attempt.y)
    given = attempt.whole("subsets")
    pairs, triples = comb(size, 2), comb(size, 3)
    rules = pairs + triples
    need(
        given not in (pairs, triples),
        f"{given} counts the subsets of one size only. J may have 2 points or 3.",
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


EXERCISES = (
    Exercise(
        name="tune",
        title="Tighten the bound",
        problem=lambda _: Variant(
            "The [bound](bound) gives no guarantee for this Gaussian rule. Use the three sliders "
            "to bring it below 80%. Leave the points where they are.",
            _START.but(kernel=Gaussian(1)),
            _START.but(kernel=Gaussian(10)).with_params(eta=0.5),
            working=(
                "J has 14 points, which is far too many. Make the bumps wide, with "
                "⟦σ = 10¦γ = 0.01⟧. The boundary is then almost straight, and a few points fix "
                "it. Then raise η to 0.5, which leaves |J| = 2. The training error is 18%, and "
                "the bound is 72%."
            ),
        ),
        check=_is_low,
        hint=(
            "Two things count: |J| and the training error. Wide bumps, with "
            "⟦a large σ¦a small γ⟧, give a smooth boundary that few points can fix. Then see "
            "what η can still drop."
        ),
        show=Show(
            layers=("field", "boundary", "J"),
            unlabelled=("boundary",),
            controls=("kernel.sigma", "params.lam", "params.eta"),
            numbers=("J", "errors", "bound"),
        ),
    ),
    Exercise(
        name="by-hand",
        title="Count the rules",
        problem=_count_problem,
        check=_counts_the_rules,
        hint=(
            "Of n points there are n(n − 1)/2 pairs. Count the triples in the same way. The "
            "chance that at least one of several things happens is at most the sum of their "
            "chances."
        ),
        variants=len(_SIZES),
        show=Show(layers=("boundary", "J"), unlabelled=("boundary",), numbers=("J",)),
    ),
)
