"""Def 4.2.1 and Lemma 4.2.7, for a small family of functions from {1..n} to {1..b}."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

Function: TypeAlias = tuple[int, ...]
Pair: TypeAlias = tuple[tuple[int, int], ...]  # (x, s(x)) for each x of A, with x counted from 0


def shattered_pairs(family: Sequence[Function]) -> list[Pair]:
    """Every (A, s) at which the family takes all patterns of above and below, largest A first."""

    def extend(pair: Pair, cells: list[list[Function]]) -> Iterator[Pair]:
        """Add one more x. `cells` holds the functions of each pattern of the pair so far."""
        next_x = pair[-1][0] + 1 if pair else 0
        for x in range(next_x, len(family[0])):
            for s in range(2, max(f[x] for f in family)):
                halves = [
                    [f for f in cell if sign * (f[x] - s) >= 1]
                    for cell in cells
                    for sign in (1, -1)
                ]
                if all(halves):
                    yield (*pair, (x, s))
                    yield from extend((*pair, (x, s)), halves)

    if not family:
        return []
    return sorted(extend((), [list(family)]), key=len, reverse=True)


def witnesses(family: Sequence[Function], pair: Pair) -> list[int]:
    """One function for each pattern of a shattered pair."""
    first: dict[tuple[bool, ...], int] = {}
    for index, f in enumerate(family):
        if all(f[x] != s for x, s in pair):
            first.setdefault(tuple(f[x] > s for x, s in pair), index)
    return list(first.values())


def _gap(f: Function, g: Function) -> int:
    return max(abs(a - b) for a, b in zip(f, g, strict=True))


def largest_separated(family: Sequence[Function]) -> list[int]:
    """A largest subset in which any two functions differ by 2 or more somewhere."""
    near = [{j for j, g in enumerate(family) if _gap(f, g) < 2} for f in family]

    def best(among: frozenset[int]) -> list[int]:
        if not among:
            return []
        # A largest set holds this function, or one that is near it. Few neighbours mean few cases.
        pivot = min(sorted(among), key=lambda i: len(near[i] & among))
        candidates = ([i, *best(among - near[i])] for i in sorted(near[pivot] & among))
        return max(candidates, key=len)

    return sorted(best(frozenset(range(len(family)))))


class FamilySplit(NamedTuple):
    """The step of the proof of Lemma 4.2.7: two families that part at x."""

    x: int
    low: list[int]  # F₁: the functions with the lower value at x
    high: list[int]  # F₂: their partners


def split(family: Sequence[Function], separated: list[int]) -> FamilySplit | None:
    """Pair the separated functions off, and keep the most pairs that part at one x in one way."""
    groups = defaultdict(list)
    for i, j in zip(separated[::2], separated[1::2], strict=False):
        for x in range(len(family[i])):
            low, high = (i, j) if family[i][x] < family[j][x] else (j, i)
            if family[high][x] - family[low][x] >= 2:
                groups[x, family[low][x], family[high][x]].append((low, high))
    if not groups:
        return None
    (x, *_), pairs = max(groups.items(), key=lambda group: len(group[1]))
    return FamilySplit(x, [low for low, _ in pairs], [high for _, high in pairs])
