"""Prop 4.2.1, in the plane."""

from itertools import combinations

import numpy as np

from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.generalising import looks_of
from svmviz.kit.proof_marks import named
from svmviz.kit.tasks import Line, Proof
from svmviz.scene.frame import Curves, Dots, Mark
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable, Witness
from svmviz.theory import shattering


def _lines(scene: Scene, ctx: Context) -> list[Line]:
    X, _ = scene.data.arrays()

    def only(index: tuple[int, ...], labels: Floats | tuple[int, ...]) -> Floats:
        shown = np.zeros(len(X))
        shown[list(index)] = labels
        return shown

    def cut(three: tuple[int, ...], corner: int) -> SVM:
        return ctx.solver.fit(
            X[list(three)], np.where(np.arange(3) == corner, 1.0, -1.0), slot=f"corner {corner}"
        )

    def area(three: tuple[int, ...]) -> float:
        (x1, y1), (x2, y2), (x3, y3) = (scene.data.points[k] for k in three)
        return abs((x2 - x1) * (y3 - y1) - (x3 - x1) * (y2 - y1))

    if len(X) < 4:
        return [Line("This proof needs four points. Click the board to add more.")]
    three, four = max(combinations(range(len(X)), 3), key=area), (0, 1, 2, 3)
    try:
        cuts = [
            Curves(Role.BOUNDARY, fields.boundary(cut(three, k), ctx.window, 2)) for k in range(3)
        ]
    except NotSeparable:
        return [Line("This proof needs three points that are not in line. Move one aside.")]
    labels, radon = shattering.radon(X[:4])
    signs, weights = only(four, labels), only(four, radon.weights)
    witness, used = Witness(weights, radon.plus, radon.minus, radon.point), np.flatnonzero(signs)
    hulls, meeting = drawing.hulls(X[used], signs[used], False), drawing.meeting(X, signs, witness)
    terms = " ".join(
        f"{'+' if c > 0 else '−'} {plain(abs(c), 2)}·#{k + 1}"
        for k, c in enumerate(signs * weights)
        if c
    )
    uncoloured = looks_of(np.zeros(len(X)))
    cross: list[Mark] = [Dots(Role.WITNESS, np.asarray(radon.point)[None])]
    return [
        Line(
            f"First, h ≥ 3. Take three points that are not in line: {parts.numbered(list(three))}.",
            lit=named(X, *three),
            shown=(),
            looks=uncoloured,
        ),
        *(
            Line(
                f"A line cuts {'off ' * (k == 0)}#{three[k] + 1}{' off too' * (k > 0)}, and either "
                "side can be called positive.",
                lit=[cuts[k]],
                shown=named(X, *three),
                looks=looks_of(only(three, tuple(1 if c == k else -1 for c in range(3)))),
            )
            for k in range(3)
        ),
        Line(
            "A line far away makes the two labellings with one class. That is all 8, so these "
            "three are shattered.",
            lit=cuts,
            shown=named(X, *three),
            looks=looks_of(only(three, (1, 1, 1))),
        ),
        Line(
            "Now h < 4. Take any four points. Σcᵢxᵢ = 0 and Σcᵢ = 0 are three equations in four "
            f"unknowns, so some c ≠ 0 solves them: {terms.removeprefix('+ ')} = 0.",
            lit=named(X, *four),
            shown=(),
            looks=uncoloured,
        ),
        Line(
            "Label each point by the sign of its c, and in any way if c = 0. Both signs occur, "
            "since the c add up to 0.",
            lit=hulls,
            shown=(),
            looks=looks_of(signs),
        ),
        Line(
            "Scale c so that its positive entries add up to 1, and move the negative terms across: "
            f"{parts.mixture(witness)}. That is one point in both hulls.",
            lit=meeting,
            shown=hulls,
            looks=looks_of(signs),
        ),
        Line(
            "If a line parted the colours, the cross would be on the blue side, as a mean of blue "
            "points, and on the orange side too. So h = 3. In d dimensions the same count rules "
            "out d + 2 points, while the d + 1 corners of a simplex are shattered. ∎",
            lit=cross,
            shown=hulls,
            looks=looks_of(signs),
        ),
    ]


PROOF = Proof(
    title="Prop 4.2.1", claim="Lines shatter some three points, and no four: h = 3.", lines=_lines
)
