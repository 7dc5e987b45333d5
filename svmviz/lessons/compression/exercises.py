"""The exercises of /compression."""

from fractions import Fraction
from math import ceil, comb
from typing import NamedTuple

import numpy as np

from svmviz.kit import NO_POINT, WIDTH, Attempt, Data, Dice, Exercise, Gaussian, PointSet, Scene
from svmviz.kit import Show, Variant, apart, need, opening, percent, plain, with_points
from svmviz.lessons.compression import TEXT
from svmviz.lessons.compression.halves import EPS
from svmviz.lessons.compression.view import LESSON, sets_a_whole_class_aside
from svmviz.theory import bounds

_START = opening(LESSON)
_SIZES = (6, 8, 10, 12, 14)
_LEEWAY = 2  # percentage points from the listed tuning's bound up to a student's target


class _Tuning(NamedTuple):
    """Settings that leave two points in J, for the points at their opening scale."""

    opening_size: int  # |J| before any tuning
    sigma: float
    eta: float
    errors: int  # among the 100 training points

    @property
    def bound(self) -> float:
        """In per cent."""
        return 100 * (bounds.compression(N=100, k=1, j=2, r1=self.errors / 100, eps=EPS) or 1)


_ARTICLE_TUNING = _Tuning(opening_size=14, sigma=10, eta=0.5, errors=18)
# Moving this many points from the front of the list to its end gives another training half.
# A search is too slow for a page, so these are listed. Each still works if σ or η is a little off.
_TUNINGS = {
    10: _Tuning(opening_size=9, sigma=10, eta=0.7, errors=18),
    15: _Tuning(opening_size=12, sigma=7, eta=0.5, errors=16),
    21: _Tuning(opening_size=12, sigma=7, eta=0.5, errors=20),
    23: _Tuning(opening_size=14, sigma=7, eta=0.5, errors=18),
    30: _Tuning(opening_size=14, sigma=10, eta=0.5, errors=15),
    35: _Tuning(opening_size=15, sigma=10, eta=0.5, errors=15),
    37: _Tuning(opening_size=13, sigma=10, eta=0.5, errors=22),
    38: _Tuning(opening_size=10, sigma=7, eta=0.5, errors=16),
    40: _Tuning(opening_size=13, sigma=7, eta=0.5, errors=15),
    41: _Tuning(opening_size=12, sigma=10, eta=0.5, errors=21),
    42: _Tuning(opening_size=14, sigma=10, eta=0.5, errors=22),
    46: _Tuning(opening_size=15, sigma=5, eta=0.5, errors=12),
    52: _Tuning(opening_size=16, sigma=5, eta=0.5, errors=17),
    57: _Tuning(opening_size=16, sigma=10, eta=0.5, errors=13),
    61: _Tuning(opening_size=15, sigma=10, eta=0.5, errors=17),
    64: _Tuning(opening_size=12, sigma=7, eta=0.5, errors=23),
}


def _tune_problem(scene: Scene, tuning: _Tuning, *, scale: float, target: int) -> Variant:
    """The scene's points are `scale` times as far apart as at the opening, so σ is scaled too."""
    sigma = round(scale * tuning.sigma, 1)
    return Variant(
        TEXT.say("tune", target=target),
        scene.but(kernel=Gaussian(scale)),
        scene.but(kernel=Gaussian(sigma)).with_params(eta=tuning.eta),
        working=TEXT.say(
            "tune/working",
            size=tuning.opening_size,
            width=WIDTH.equals(sigma),
            eta=tuning.eta,
            errors=tuning.errors,
            bound=f"{tuning.bound:.0f}",
        ),
        given={"target": target},
    )


def _own_tune_problem(dice: Dice) -> Variant:
    sent_back, tuning = dice.pick(list(_TUNINGS.items()))
    scale = dice.pick((0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.1, 1.4, 1.8))
    X, y = (np.roll(values, -sent_back, axis=0) for values in _START.data.arrays())
    points = np.array(dice.motion(0).of_points((scale * X).tolist()))
    scene = _START.but(data=Data.of(PointSet(points, y), "lesson").fitted())
    return _tune_problem(scene, tuning, scale=scale, target=ceil(tuning.bound) + _LEEWAY)


def _is_low(attempt: Attempt) -> None:
    attempt.keep("seed")
    need(not sets_a_whole_class_aside(attempt.svm), TEXT.say("tune/class-set-aside"))
    need(attempt.get("J"), TEXT.say("tune/no-set"))
    training_error, _ = attempt["errors"]
    bound, target = attempt.get("bound"), attempt.given["target"]
    outcome = "gives no guarantee" if bound is None else f"is {apart(100 * bound, target)}%"
    need(
        bound is not None and 100 * bound < target,
        TEXT.say(
            "tune/too-high",
            size=attempt["J"],
            training_error=percent(training_error),
            outcome=outcome,
            target=target,
        ),
    )


def _own_count_problem(dice: Dice) -> Variant:
    return _count_problem(size=dice.whole(8, 25), luck=1000 * dice.whole(5, 60))


def _count_problem(size: int, luck: int) -> Variant:
    """One rule is lucky on at most one split in `luck`."""
    blue = [(column - 3, 1) for column in range(size - size // 2)]
    orange = [(column - 3, -1) for column in range(size // 2)]
    scene = with_points(_START, blue, orange)
    pairs, triples = comb(size, 2), comb(size, 3)
    rules = pairs + triples
    return Variant(
        TEXT.say("by-hand", size=size, luck=luck),
        scene.with_params(lam=10.0),
        {"subsets": str(rules), "chance": str(Fraction(rules, luck))},
        working=TEXT.say(
            "by-hand/working",
            size=size,
            one_less=size - 1,
            pairs=pairs,
            two_less=size - 2,
            triples=triples,
            rules=rules,
            luck=luck,
            chance=plain(rules / luck),
        ),
        given={"luck": luck},
    )


def _counts_the_rules(attempt: Attempt) -> None:
    size, luck = len(attempt.y), attempt.given["luck"]
    given = attempt.whole("subsets")
    pairs, triples = comb(size, 2), comb(size, 3)
    rules = pairs + triples
    need(given not in (pairs, triples), TEXT.say("by-hand/one-size", given=given))
    need(
        given == rules,
        TEXT.say(
            "by-hand/wrong-count", given=given, side="many" if given > rules else "few", size=size
        ),
    )
    added = apart(float(attempt.number("chance") * luck), rules)
    need(attempt.gave("chance", rules / luck), TEXT.say("by-hand/wrong-chance", added=added))


EXERCISES = (
    Exercise(
        TEXT["tune"],
        problem=lambda _: _tune_problem(_START, _ARTICLE_TUNING, scale=1, target=80),
        own_problem=_own_tune_problem,
        check=_is_low,
        movable=NO_POINT,
        show=Show(
            layers=("field", "boundary", "J"),
            unlabelled=("boundary",),
            controls=("kernel.sigma", "params.lam", "params.eta"),
            numbers=("J", "errors", "bound"),
        ),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _count_problem(_SIZES[number], luck=10_000),
        own_problem=_own_count_problem,
        check=_counts_the_rules,
        variants=len(_SIZES),
        show=Show(layers=("boundary", "J"), unlabelled=("boundary",), numbers=("J",)),
    ),
)
