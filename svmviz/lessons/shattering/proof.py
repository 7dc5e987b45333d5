"""Prop 4.2.1, in the plane."""

from itertools import combinations

import numpy as np

from svmviz.kit import Context, Curves, Dots, Floats, Line, NotSeparable, Proof, Role, Scene
from svmviz.kit import drawing, fields, looks_of, named, parts, plain
from svmviz.lessons.shattering import TEXT
from svmviz.lessons.shattering.radon import partition


def _lines(scene: Scene, ctx: Context) -> list[Line]:
    X, _ = scene.data.arrays()
    if len(X) < 4:
        return [Line(TEXT.say("proof/too-few"))]
    try:
        return [*_three_are_shattered(X, ctx), *_four_are_not(X)]
    except NotSeparable:
        return [Line(TEXT.say("proof/in-line"))]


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
            TEXT.say("proof/three-points", points=parts.numbered(three)),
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
        text = TEXT.say("proof/corner", number=index + 1, made=2 * len(cuts))
        lines.append(Line(text, lit=[cut], shown=names, looks=looks(labels)))
    all_blue = looks(np.ones(3))
    return [*lines, Line(TEXT.say("proof/one-colour"), lit=cuts, shown=names, looks=all_blue)]


def _four_are_not(X: Floats) -> list[Line]:
    four = np.arange(4)
    labels, witness = partition(X, four)
    hulls = drawing.hulls(X[four], labels[four], labelled=False)
    return [
        Line(
            TEXT.say("proof/four-points", weighted_sum=_weighted_sum(labels * witness.weights)),
            lit=named(X, *four.tolist()),
            looks=looks_of(np.zeros(len(X))),
        ),
        Line(
            TEXT.say("proof/colours"),
            lit=hulls,
            looks=looks_of(labels),
        ),
        Line(
            TEXT.say("proof/hulls-meet", mixture=parts.mixture(witness)),
            lit=drawing.meeting(X, labels, witness),
            shown=hulls,
            looks=looks_of(labels),
        ),
        Line(
            TEXT.say("proof/no-line"),
            lit=[Dots(Role.WITNESS, np.array([witness.point]))],
            shown=hulls,
            looks=looks_of(labels),
        ),
    ]


def _weighted_sum(weights: Floats) -> str:
    """The LaTeX for a sum such as 0.5·#1 − 1·#2 + 0.5·#4."""
    terms = []
    for index in np.flatnonzero(weights):
        sign = "+" if weights[index] > 0 else "-"
        terms.append(rf"{sign} {plain(abs(weights[index]), 2)} \cdot \#{index + 1}")
    return " ".join(terms).removeprefix("+ ")


PROOF = Proof(TEXT["proof"], lines=_lines)
