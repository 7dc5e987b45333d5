"""Prop 4.1.4."""

import numpy as np

from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.generalising import looks_of
from svmviz.kit.proof_marks import arrow, named
from svmviz.kit.tasks import Line, Proof
from svmviz.lessons.dual import TEXT
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.svm.witness import NotSeparable

_APART = "This proof needs classes that a line separates. Pull the hulls apart."


def _lines(scene: Scene, ctx: Context) -> list[Line]:
    X, y = parts.both_classes(scene)
    try:
        svm = ctx.solver.fit(X, y)
    except NotSeparable as verdict:
        return [Line(_APART, lit=drawing.meeting(X, y, verdict.witness), shown=drawing.hulls(X, y))]
    alpha = svm.alpha
    band = drawing.hyperplane(svm.w, svm.b, ctx.window, "boundary")
    edges = [mark for mark in band if mark.role in (Role.MARGIN_PLUS, Role.MARGIN_MINUS)]
    i = int(np.where(y > 0, alpha, 0).argmax())
    j = int(np.where(y < 0, alpha, 0).argmax())
    pair = named(X, i, j)
    across = arrow(Role.V_STAR, X[j], X[i], "xᵢ − xⱼ")
    is_off_margin = ~np.isin(np.arange(len(y)), svm.on_margin)
    return [
        Line(
            "Take forces α that make F = ‖w‖² − 2Σα as low as possible. Each class has the same "
            f"total, here {plain(alpha.sum() / 2)}. So each class has a point with α > 0.",
            lit=named(X, *svm.support),
            shown=band,
        ),
        Line(
            "Choose any blue point xᵢ and any orange point xⱼ that push. Here they are "
            f"#{i + 1} with α = {plain(alpha[i])}, and #{j + 1} with α = {plain(alpha[j])}.",
            lit=pair,
            shown=band,
        ),
        Line(
            "Add a small number t to both forces. The totals stay equal. Both forces are above 0, "
            "so t may be negative too. This changes w by t times the arrow xᵢ − xⱼ.",
            lit=across,
            shown=band + pair,
        ),
        Line(
            "F is already at its lowest, so its slope against t must be 0. That slope is "
            "2⟦⟨w, xᵢ − xⱼ⟩¦w·(xᵢ − xⱼ)⟧ − 4. So ⟦⟨w, xᵢ − xⱼ⟩¦w·(xᵢ − xⱼ)⟧ = 2, which says that "
            f"the scores of #{i + 1} and #{j + 1} are exactly 2 apart.",
            lit=across + pair,
            shown=band,
        ),
        Line(
            "By Proposition 4.1.3, this w gives the widest band, and that band is empty. So every "
            "blue point has a score of at least +1, and every orange point at most −1.",
            lit=edges,
            shown=band + pair,
        ),
        Line(
            "Two such scores are 2 apart only if they are exactly +1 and −1. So both points touch "
            "the band. We could have chosen any points that push, so all of those touch it.",
            lit=named(X, *svm.support),
            shown=band,
        ),
        Line(
            "So a point that does not touch the band has α = 0. Remove any such points, here the "
            "faint ones. The same forces still give the lowest F, and w is unchanged. ∎",
            lit=band,
            shown=named(X, *svm.on_margin),
            looks=looks_of(y, is_off_margin),
        ),
    ]


PROOF = Proof(
    TEXT["proof"],
    lines=_lines,
)
