"""Where each class wins. Every boundary is straight, so each region is made of convex polygons.

A polygon has few corners, so plain floats are faster here than arrays.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from svmviz.theory.multiclass import Rule, Rules

Polygon: TypeAlias = list[tuple[float, float]]  # its corners in order, or none


class Piece(NamedTuple):
    """A polygon, and the classes that a method would accept in all of it, in their order."""

    polygon: Polygon
    classes: list[int]


def split(polygon: Polygon, rule: Rule) -> tuple[Polygon, Polygon]:
    """The part where the score is 0 or more, and the part where it is less."""
    scores = [rule.w1 * x + rule.w2 * y - rule.b for x, y in polygon]
    if min(scores, default=0) >= 0:
        return polygon, []
    if max(scores) <= 0:
        return [], polygon
    plus: Polygon = []
    minus: Polygon = []
    for k, (x, y) in enumerate(polygon):
        score, last_score = scores[k], scores[k - 1]
        if (score >= 0) != (last_score >= 0):
            last_x, last_y = polygon[k - 1]
            share = last_score / (last_score - score)
            crossing = (last_x + share * (x - last_x), last_y + share * (y - last_y))
            plus.append(crossing)
            minus.append(crossing)
        (plus if score >= 0 else minus).append((x, y))
    return plus, minus


def area(polygon: Polygon) -> float:
    """By the shoelace formula, measured from the first corner so that nothing large cancels."""
    x0, y0 = polygon[0]
    corners = [(x - x0, y - y0) for x, y in polygon]
    edges = pairwise(corners)
    return abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in edges)) / 2


def _cells(whole: Polygon, rules: Iterable[Rule]) -> list[tuple[Polygon, list[bool]]]:
    """The parts that the rules' lines cut, and whether each rule says +1 in each."""
    cells: list[tuple[Polygon, list[bool]]] = [(whole, [])]
    for rule in rules:
        cells = [
            (part, [*answers, answer])
            for polygon, answers in cells
            for part, answer in zip(split(polygon, rule), (True, False), strict=True)
            if part
        ]
    return cells


def most_votes(rules: Rules, whole: Polygon) -> list[Piece]:
    """Each piece has the classes with the most votes. Several are a tie, which the first wins."""
    pieces = []
    for polygon, answers in _cells(whole, rules.pairs.values()):
        votes = Counter(
            first if is_first else second
            for (first, second), is_first in zip(rules.pairs, answers, strict=True)
        )
        most = max(votes.values())
        pieces.append(Piece(polygon, [one for one in rules.classes if votes[one] == most]))
    return pieces


def claims(rules: Rules, whole: Polygon) -> list[Piece]:
    """Each piece has the classes whose score against the rest is 0 or more: none, one or more."""
    return [
        Piece(polygon, [one for one, says in zip(rules.classes, answers, strict=True) if says])
        for polygon, answers in _cells(whole, rules.rest.values())
    ]


def largest_score(rules: Rules, whole: Polygon) -> list[Piece]:
    """A piece for each class that has the largest score somewhere."""
    pieces = []
    for one, rule in rules.rest.items():
        polygon = whole
        for other, other_rule in rules.rest.items():
            if other < one:  # which would win a tie
                _, polygon = split(polygon, other_rule.minus(rule))
            elif other > one:
                polygon, _ = split(polygon, rule.minus(other_rule))
        if polygon:
            pieces.append(Piece(polygon, [one]))
    return pieces


def both_answers(rules: Rules, whole: Polygon) -> list[Piece]:
    """Each piece has one class where the methods agree, and else the votes' and the scores'."""
    pieces = []
    for cell, (by_votes, *_) in most_votes(rules, whole):
        for polygon, (by_scores,) in largest_score(rules, cell):
            answers = [by_votes] if by_votes == by_scores else [by_votes, by_scores]
            pieces.append(Piece(polygon, answers))
    return pieces
