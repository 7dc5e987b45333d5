"""Prop 4.2.1, in the plane."""

from itertools import combinations

import numpy as np

from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.generalising import looks_of
from svmviz.kit.proof_marks import named
from svmviz.kit.tasks import Line, Proof
from svmviz.lessons.shattering import TEXT
from svmviz.lessons.shattering.radon import partition
from svmviz.scene.frame import Curves, Dots
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats
from svmviz.svm.witness import NotSeparable


def _lines(scene: Scene, ctx: Context) -> list[Line]:
    X, _ = scene.data.arrays()
    if len(X) < 4:
        return [Line("This proof needs four points. Click the board to add more.")]
    try:
        return [*_three_are_shattered(X, ctx), *_four_are_not(X)]
    except NotSeparable:
        return [Line("This proof needs three points that are not in line. Move one aside.")]


def _largest_triangle(X: Floats) -> list[int]:
    points = X.tolist()

    def twice_the_area(corners: tuple[int, ...]) -> float:
        (x1, y1), (x2, y2), (x3, y3) = (points[corner] for corner in corners)
        return float(abs((x2 - x1) * (y3 - y1) - (x3 - x1) * (y2 - y1)))

    return list(max(combinations(range(len(X)), 3), key=twice_the_area))


def _three_are_shattered(X: Floats, ctx: Context) -> list[Line]:
    """Raises `NotSeparable` if all the points are in line."""
    three = _largest_triangle(X)
    names = named(X, *three)

    def looks(labels_of_three: Floats) -> list[Role]:
        labels = np.zeros(len(X))
        labels[three] = labels_of_three
        return looks_of(labels)

    lines = [
        Line(
            "First we show that h is at least 3. Take three points that are not in line: "
            f"{parts.numbered(three)}.",
            lit=names,
            looks=looks(np.zeros(3)),
        )
    ]
    cuts = []
    for corner, index in enumerate(three):
        labels = np.where(np.arange(3) == corner, 1.0, -1.0)
        svm = ctx.solver.fit(X[three], labels, slot=f"corner {corner}")
        cut = Curves(Role.BOUNDARY, fields.boundary(svm, ctx.window, 2))
        cuts.append(cut)
        text = (
            f"A line cuts #{index + 1} off from the other two, and either side can be the blue "
            f"one. That makes {2 * len(cuts)} labellings so far."
        )
        lines.append(Line(text, lit=[cut], shown=names, looks=looks(labels)))
    one_colour = Line(
        "A line far away makes the 2 labellings with a single colour. That is all 8, so these "
        "three points are shattered.",
        lit=cuts,
        shown=names,
        looks=looks(np.ones(3)),
    )
    return [*lines, one_colour]


def _four_are_not(X: Floats) -> list[Line]:
    four = np.arange(4)
    labels, witness = partition(X, four)
    hulls = drawing.hulls(X[four], labels[four], labelled=False)
    return [
        Line(
            "Now take any four points. Look for four numbers cᵢ with Σcᵢxᵢ = 0 and Σcᵢ = 0. These "
            "are three equations in four unknowns, so they have a solution that is not all 0. "
            f"Here {_weighted_sum(labels * witness.weights)} = 0.",
            lit=named(X, *four.tolist()),
            looks=looks_of(np.zeros(len(X))),
        ),
        Line(
            "Colour a point blue if its c is positive, and orange if not. Both colours occur, "
            "since the numbers c add up to 0.",
            lit=hulls,
            looks=looks_of(labels),
        ),
        Line(
            "Scale the numbers so that the positive ones add up to 1. Move the negative terms to "
            f"the other side: {parts.mixture(witness)}. Each side is a weighted mean of points of "
            "one colour, so this place lies in both hulls.",
            lit=drawing.meeting(X, labels, witness),
            shown=hulls,
            looks=looks_of(labels),
        ),
        Line(
            "A line that separated the colours would have the cross on its blue side, and also on "
            "its orange side. That is impossible. So no four points are shattered, and h = 3. ∎",
            lit=[Dots(Role.WITNESS, np.array([witness.point]))],
            shown=hulls,
            looks=looks_of(labels),
        ),
    ]


def _weighted_sum(weights: Floats) -> str:
    """For example "0.5·#1 − 1·#2 + 0.5·#4"."""
    terms = []
    for index in np.flatnonzero(weights):
        sign = "+" if weights[index] > 0 else "−"
        terms.append(f"{sign} {plain(abs(weights[index]), 2)}·#{index + 1}")
    return " ".join(terms).removeprefix("+ ")


PROOF = Proof(
    TEXT["proof"],
    lines=_lines,
)
