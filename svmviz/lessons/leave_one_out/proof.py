"""The notes' leave-one-out theorem."""

import numpy as np

from svmviz.kit import fields, parts
from svmviz.kit.context import Context
from svmviz.kit.generalising import looks_of
from svmviz.kit.proof_marks import named
from svmviz.kit.tasks import Line, Proof
from svmviz.lessons.leave_one_out import TEXT
from svmviz.scene.frame import Badges, Curves
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable
from svmviz.theory.leave_one_out import LeaveOneOut, leave_one_out, misclassified

_NODES = 80  # along each side of the grid on which a curved boundary is traced
_MOST_LIVE = 60  # from this many points on, the refits are too slow to follow a drag


def _lines(scene: Scene, ctx: Context) -> list[Line]:
    X, y = parts.both_classes(scene)
    kernel = scene.kernel
    try:
        svm = ctx.solver.fit(X, y, kernel=kernel)
    except NotSeparable:
        return [Line("The theorem is about separable points. Pull the two classes apart.")]
    size = len(y)
    result = ctx.cache.recall(
        "proof", lambda: leave_one_out(X, y, kernel=kernel), X, y, kernel, live=size < _MOST_LIVE
    )
    wrong = misclassified(result, y)
    support_vectors = len(svm.support)
    rings = Badges(Role.SUPPORT, svm.support)
    boundary = [_boundary(svm, ctx)]
    any_point = (
        "Now choose a point by its number, say #1, before the sample is drawn. To the rule fitted "
        "on the other m points, it is a new point. So its chance of being wrong is the mean risk "
        "of rules fitted on m points. The same is true of #2, and of every other point."
    )
    return [
        Line(
            f"Draw m + 1 = {size} points independently from one source whose classes are "
            f"separable, and fit a hard margin. The N_{{SV}} = {support_vectors} ringed points "
            "have α > 0.",
            lit=[rings],
            shown=boundary,
        ),
        _without_a_spare_point(svm, ctx),
        _without_a_support_vector(svm, result, ctx),
        Line(
            "So only the ringed points can be leave-one-out errors. In every sample, the "
            "leave-one-out error is at most N_{SV}/(m + 1). Here "
            f"{len(wrong)}/{size} ≤ {support_vectors}/{size}.",
            lit=[rings, Badges(Role.ERROR, wrong)],
            shown=boundary,
        ),
        _leaving_out(0, any_point, svm, ctx)._replace(shown=()),
        Line(
            "So, averaged over all samples, the leave-one-out error equals the mean risk of rules "
            "fitted on m points. That risk is therefore at most the mean of N_{SV}/(m + 1). ∎",
            lit=[rings],
            shown=boundary,
        ),
    ]


def _without_a_spare_point(svm: SVM, ctx: Context) -> Line:
    if len(svm.support) == len(svm.y):
        return Line(
            "Here every point has α > 0. A point with α = 0 could be left out without moving the "
            "boundary, so it would still be on its own side.",
            lit=[Badges(Role.SUPPORT, svm.support)],
            shown=[_boundary(svm, ctx)],
        )
    index = int(svm.alpha.argmin())
    text = (
        f"Leave out #{index + 1}, which has α = 0. The other α are still optimal, so the boundary "
        f"stays where it is, and #{index + 1} is still right. This holds for every point without "
        "a ring."
    )
    return _leaving_out(index, text, svm, ctx)


def _without_a_support_vector(svm: SVM, result: LeaveOneOut, ctx: Context) -> Line:
    wrong = misclassified(result, svm.y)
    if len(wrong):
        index = int(wrong[0])
        outcome = "comes out wrong."
    else:
        index = int(svm.alpha.argmax())
        outcome = "could come out wrong. Here it happens to be right."
    text = (
        f"Leave out #{index + 1}, which has α > 0. Now the boundary can move, and #{index + 1} "
        f"{outcome}"
    )
    if index in result.ties:
        text += " It lies exactly on the new boundary, where the rule says blue."
    return _leaving_out(index, text, svm, ctx)


def _leaving_out(index: int, text: str, svm: SVM, ctx: Context) -> Line:
    """A line that fades one point, and lights the boundary of the others."""
    is_kept = np.arange(len(svm.y)) != index
    X, y = svm.X[is_kept], svm.y[is_kept]
    curves = []
    if len(set(y)) == 2:
        refit = ctx.solver.fit(X, y, kernel=svm.kernel, slot=f"without {index}")
        curves = fields.boundary(refit, ctx.window, _NODES)
    return Line(
        text,
        lit=[Curves(Role.DUAL, curves), *named(svm.X, index)],
        shown=[_boundary(svm, ctx)],
        looks=looks_of(svm.y, faint=~is_kept),
    )


def _boundary(svm: SVM, ctx: Context) -> Curves:
    return Curves(Role.BOUNDARY, fields.boundary(svm, ctx.window, _NODES))


PROOF = Proof(
    TEXT["proof"],
    lines=_lines,
)
