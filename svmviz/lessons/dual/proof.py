"""Prop 4.1.4."""

import numpy as np

from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.generalising import looks_of
from svmviz.kit.proof_marks import arrow, named
from svmviz.kit.tasks import Line, Proof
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
    band = drawing.hyperplane(svm.w, svm.b, ctx.window, "H")
    edges = [mark for mark in band if mark.role in (Role.MARGIN_PLUS, Role.MARGIN_MINUS)]
    i = int(np.where(y > 0, alpha, 0).argmax())
    j = int(np.where(y < 0, alpha, 0).argmax())
    pair = named(X, i, j)
    across = arrow(Role.V_STAR, X[j], X[i], "xᵢ − xⱼ")
    is_off_margin = ~np.isin(np.arange(len(y)), svm.on_margin)
    return [
        Line(
            "Let α minimise F = ‖w‖² − 2Σα. Each class has the same total, "
            f"{plain(alpha.sum() / 2)}, so both have a point with α > 0.",
            lit=named(X, *svm.support),
            shown=band,
        ),
        Line(
            f"Take any such pair: i = #{i + 1} with α = {plain(alpha[i])}, and j = #{j + 1} with α "
            f"= {plain(alpha[j])}.",
            lit=pair,
            shown=band,
        ),
        Line(
            "Add t to both α. The totals stay equal, and since both are positive, a small t of "
            "either sign is allowed. It moves w by t(xᵢ − xⱼ).",
            lit=across,
            shown=band + pair,
        ),
        Line(
            "At a minimum the slope of F in t is zero. It is 2⟦⟨w, xᵢ − xⱼ⟩¦w·(xᵢ − xⱼ)⟧ − 4, so "
            f"⟦⟨w, xᵢ − xⱼ⟩¦w·(xᵢ − xⱼ)⟧ = 2. That is y·f at #{i + 1} plus y·f at #{j + 1}.",
            lit=across + pair,
            shown=band,
        ),
        Line(
            "But this w is the canonical one, by Prop 4.1.3, so every point has y·f ≥ 1: none is "
            "between these lines.",
            lit=edges,
            shown=band + pair,
        ),
        Line(
            "Two numbers that are at least 1 and add up to 2 are both 1. So both points lie on the "
            "margin, and so does any with α > 0.",
            lit=named(X, *svm.support),
            shown=band,
        ),
        Line(
            "Off the margin, then, α = 0. Remove any such points (here the faint ones): the same α "
            "still minimise F, and w is as it was. ∎",
            lit=band,
            shown=named(X, *svm.on_margin),
            looks=looks_of(y, is_off_margin),
        ),
    ]


PROOF = Proof(
    title="Prop 4.1.4",
    claim="Only points on the margin can have α > 0, and the rest can be removed.",
    lines=_lines,
)
