"""The exercises of /fat-shattering."""

from collections.abc import Mapping, Sequence
from itertools import count, product
from typing import Any

import numpy as np

from svmviz.kit import Attempt, Chance, Dice, Exercise, Movable, Scene, Show, Variant, need, opening
from svmviz.lessons.fat_shattering import TEXT
from svmviz.lessons.fat_shattering.pairs import dimension
from svmviz.lessons.fat_shattering.settings import (
    MOST_PLACES,
    PLACES,
    SIZE,
    VALUES,
    cell,
    family_of,
    listed,
)
from svmviz.lessons.fat_shattering.view import LESSON
from svmviz.theory.fat_shattering import Function, largest_separated, shattered_pairs

_SIX_PATTERNS = ((1, 2, 1), (2, 1, 5), (1, 5, 2), (4, 1, 1), (5, 4, 2), (5, 5, 4))
_PATTERNS = tuple(product(("low", "high"), repeat=3))
_SCORES = {"low": (1, 2), "high": (4, 5)}  # with the threshold 3
_HIGHEST = 6  # a student's own families on two places have scores up to this, for more variety
_EDITING = Show(layers=("thresholds",), controls=("params.edited",), numbers=("h",), small="family")


def scene_of(*family: Function, b: int = 5) -> Scene:
    cells = {
        f"f{i}x{x}": value
        for i, function in enumerate(family, start=1)
        for x, value in enumerate(function, start=1)
    }
    return opening(LESSON, size=len(family), n=len(family[0]), b=b, **cells)


def functions_on(attempt: Attempt) -> list[Function]:
    """From the settings, since each view has only some of the readouts."""
    return family_of(attempt.scene).functions


def _on_its_grid(attempt: Attempt) -> list[Function]:
    for slider in (SIZE, PLACES, VALUES):
        value = slider.read(attempt.start)
        need(
            slider.read(attempt.scene) == value,
            TEXT.say("three-places/other-grid", slider=slider.symbol, value=f"{value:g}"),
        )
    return functions_on(attempt)


def _all_but_the_fixed(given: Mapping[str, Any]) -> Movable:
    cells = product(given.get("fixed", ()), range(MOST_PLACES))
    paths = [cell(number - 1, place).path for number, place in cells]
    return Movable(held=tuple(path.removeprefix("params.") for path in paths))


def _reshaping_only(problem: Variant, numbers: Sequence[int]) -> Variant:
    """The other functions must stay as they are, so a friend's solution does not fit them."""
    size = int(SIZE.read(problem.start))
    *most, last = sorted(numbers)
    return problem._replace(
        text=TEXT.say(
            "three-places/own", question=problem.text, most=", ".join(map(str, most)), last=last
        ),
        given={"fixed": [number for number in range(1, size + 1) if number not in numbers]},
    )


def _pattern(function: Function) -> str:
    return "–".join("high" if score > 3 else "low" for score in function)


def _three_places_problem(
    solved: Sequence[Function], *, level: tuple[int, Function], repeat: tuple[int, Function]
) -> Variant:
    """Two functions of `solved` are spoilt. Each is given as its number and its opening scores.

    `level` lies on a threshold, and `repeat` has the pattern of another function.
    """
    start = list(solved)
    for number, function in (level, repeat):
        start[number - 1] = function
    one, other = solved[level[0] - 1], solved[repeat[0] - 1]
    return Variant(
        TEXT.say("three-places"),
        scene_of(*start),
        scene_of(*solved),
        working=TEXT.say(
            "three-places/working",
            one_pattern=_pattern(one),
            other_pattern=_pattern(other),
            level=level[0],
            repeat=repeat[0],
            repeated_pattern=_pattern(repeat[1]),
            one=one,
            other=other,
        ),
    )


def _own_three_places_problem(dice: Dice) -> Variant:
    def making(pattern: Sequence[str]) -> Function:
        return tuple(dice.pick(_SCORES[side]) for side in pattern)

    while True:
        patterns = dice.shuffled(_PATTERNS)
        solved = [making(pattern) for pattern in patterns]
        level, repeat, copied, *rest = dice.shuffled(range(1, 9))
        on_threshold = tuple(dice.shuffled([3, 3, dice.whole(1, 5)]))
        copy = making(patterns[copied - 1])
        start = [on_threshold, copy, *(solved[number - 1] for number in (copied, *rest))]
        if dimension(start) < 3:  # other thresholds than 3 might shatter it
            break
    problem = _three_places_problem(solved, level=(level, on_threshold), repeat=(repeat, copy))
    return _reshaping_only(problem, [level, repeat])


def _shatters_three(attempt: Attempt) -> None:
    h = dimension(_on_its_grid(attempt))
    need(h == 3, TEXT.say("three-places/too-few", h=h))


def _thin_problem(start: Sequence[Function], solved: Sequence[Function], b: int) -> Variant:
    """No two functions of `solved` cross."""
    *lower, highest = sorted(solved)
    return Variant(
        TEXT.say("thin"),
        scene_of(*start, b=b),
        scene_of(*solved, b=b),
        working=TEXT.say("thin/working", lower=listed(lower), highest=highest),
    )


def _own_thin_problem(dice: Dice) -> Variant:
    chain = _rising_chain(dice)
    kept = dice.shuffled(chain[1:4])[:2]  # the two ends are much the same in every chain
    solved = dice.shuffled(chain)
    while True:
        start = [function if function in kept else _any_function(dice) for function in solved]
        if len(set(start)) == 5 and dimension(start) == 2:
            break
    free = [number for number, function in enumerate(solved, start=1) if function not in kept]
    return _reshaping_only(_thin_problem(start, solved, b=_HIGHEST), free)


def _rising_chain(dice: Dice) -> list[Function]:
    """Five functions on two places. Each is at least 2 above the last at one, and never below."""
    rises = [[0, 0], *dice.shuffled([[2, 0], [2, 0], [0, 2], [0, 2]]), [0, 0]]
    for place in (0, 1):  # each place has one score to spare
        dice.pick(rises)[place] += 1
    scores = 1 + np.cumsum(rises[:5], axis=0)
    return [tuple(row) for row in scores.tolist()]


def _any_function(dice: Dice) -> Function:
    return dice.whole(1, _HIGHEST), dice.whole(1, _HIGHEST)


def _is_separated_and_thin(attempt: Attempt) -> None:
    family = _on_its_grid(attempt)
    most = len(largest_separated(family))
    need(most == 5, TEXT.say("thin/not-separated", most=most))
    first = shattered_pairs(family)[0]
    thresholds = ", ".join(str(s) for _, s in first)
    need(len(first) == 1, TEXT.say("thin/shattered", thresholds=thresholds))


def _suits_counting(family: list[Function], h: int) -> bool:
    are_different = len(set(family)) == 5
    return are_different and dimension(family) == h and 3 <= len(largest_separated(family)) <= 4


def _article_family(number: int) -> list[Function]:
    draws = (Chance([number, draw]).integers(1, 6, (5, 2)) for draw in count())
    families = ([tuple(row) for row in draw.tolist()] for draw in draws)
    return next(family for family in families if _suits_counting(family, h=1 + number % 2))


def _own_counting_problem(dice: Dice) -> Variant:
    h = dice.whole(1, 2)
    while True:
        family = [_any_function(dice) for _ in range(5)]
        if _suits_counting(family, h):
            return _counting_problem(family, b=_HIGHEST)


def _counting_problem(family: list[Function], b: int) -> Variant:
    h, most = dimension(family), len(largest_separated(family))
    return Variant(
        TEXT.say("by-hand", functions=listed(family)),
        scene_of(*family, b=b),
        {"t": str(len(shattered_pairs(family))), "h": str(h), "M": str(most)},
        working=_counting_working(family),
    )


def _counting_working(family: list[Function]) -> str:
    pairs = shattered_pairs(family)

    def thresholds_for(*places: int) -> str:
        found = [
            f"${tuple(s for _, s in pair)}$" if len(pair) > 1 else str(pair[0][1])
            for pair in pairs
            if tuple(place for place, _ in pair) == places
        ]
        return ", ".join(found) or "none"

    short_list = [family[index] for index in largest_separated(family)]
    return TEXT.say(
        "by-hand/working",
        for_first=thresholds_for(0),
        for_second=thresholds_for(1),
        for_both=thresholds_for(0, 1),
        t=len(pairs),
        h=dimension(family),
        short_list=listed(short_list),
        M=len(short_list),
    )


def _is_the_count(attempt: Attempt) -> None:
    family = functions_on(attempt)
    pairs, most = shattered_pairs(family), len(largest_separated(family))
    t, h, M = (attempt.whole(name) for name in ("t", "h", "M"))
    need(h <= len(pairs[0]), TEXT.say("by-hand/h-too-large", h=h))
    need(h == len(pairs[0]), TEXT.say("by-hand/h-too-small", h=h))
    need(t <= len(pairs), TEXT.say("by-hand/t-too-large", t=t))
    need(t == len(pairs), TEXT.say("by-hand/t-too-small", t=t))
    need(most >= M, TEXT.say("by-hand/list-too-long", M=M))
    need(most == M, TEXT.say("by-hand/list-too-short", M=M))


EXERCISES = (
    Exercise(
        TEXT["three-places"],
        problem=lambda _: _three_places_problem(
            [(1, 4, 4), (4, 2, 5), *_SIX_PATTERNS], level=(1, (3, 3, 3)), repeat=(2, (4, 4, 5))
        ),
        own_problem=_own_three_places_problem,
        check=_shatters_three,
        movable=_all_but_the_fixed,
        show=_EDITING,
    ),
    Exercise(
        TEXT["thin"],
        problem=lambda _: _thin_problem(
            start=[(3, 3), (1, 1), (1, 5), (5, 1), (5, 5)],
            solved=[(1, 3), (1, 1), (1, 5), (3, 5), (5, 5)],
            b=5,
        ),
        own_problem=_own_thin_problem,
        check=_is_separated_and_thin,
        movable=_all_but_the_fixed,
        show=_EDITING,
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _counting_problem(_article_family(number), b=5),
        own_problem=_own_counting_problem,
        check=_is_the_count,
        variants=8,
        show=Show(layers=("thresholds",), controls=("params.pair",), numbers=("pairs", "h")),
    ),
)
