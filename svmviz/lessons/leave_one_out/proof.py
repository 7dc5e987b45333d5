"""The notes' leave-one-out theorem."""

import numpy as np

from svmviz.kit import Badges, Context, Curves, Line, NotSeparable, Proof, Role, Scene, SVM, fields
from svmviz.kit import looks_of, named, parts
from svmviz.lessons.leave_one_out import TEXT
from svmviz.lessons.leave_one_out.points import NODES
from svmviz.theory.leave_one_out import LeaveOneOut, leave_one_out, misclassified

_MOST_LIVE = 60  # from this many points on, the refits are too slow to follow a drag


def _lines(scene: Scene, ctx: Context) -> list[Line]:
    X, y = parts.both_classes(scene)
    kernel = scene.kernel
    try:
        svm = ctx.solver.fit(X, y, kernel=kernel)
    except NotSeparable:
        return [Line(TEXT.say("proof/not-separable"))]
    size = len(y)
    result = ctx.cache.recall(
        "proof", lambda: leave_one_out(X, y, kernel=kernel), X, y, kernel, live=size < _MOST_LIVE
    )
    wrong = misclassified(result, y)
    support_vectors = len(svm.support)
    rings = Badges(Role.SUPPORT, svm.support)
    boundary = [_boundary(svm, ctx)]
    return [
        Line(
            TEXT.say("proof/sample", size=size, support_vectors=support_vectors),
            lit=[rings],
            shown=boundary,
        ),
        _without_a_spare_point(svm, ctx),
        _without_a_support_vector(svm, result, ctx),
        Line(
            TEXT.say(
                "proof/every-sample", errors=len(wrong), size=size, support_vectors=support_vectors
            ),
            lit=[rings, Badges(Role.ERROR, wrong)],
            shown=boundary,
        ),
        _leaving_out(0, TEXT.say("proof/any-point"), svm, ctx)._replace(shown=()),
        Line(
            TEXT.say("proof/mean"),
            lit=[rings],
            shown=boundary,
        ),
    ]


def _without_a_spare_point(svm: SVM, ctx: Context) -> Line:
    if len(svm.support) == len(svm.y):
        return Line(
            TEXT.say("proof/no-spare-point"),
            lit=[Badges(Role.SUPPORT, svm.support)],
            shown=[_boundary(svm, ctx)],
        )
    index = int(svm.alpha.argmin())
    text = TEXT.say("proof/spare-point", number=index + 1)
    return _leaving_out(index, text, svm, ctx)


def _without_a_support_vector(svm: SVM, result: LeaveOneOut, ctx: Context) -> Line:
    wrong = misclassified(result, svm.y)
    if len(wrong):
        index = int(wrong[0])
        text = TEXT.say("proof/support-vector-wrong", number=index + 1)
    else:
        index = int(svm.alpha.argmax())
        text = TEXT.say("proof/support-vector-right", number=index + 1)
    if index in result.ties:
        text = TEXT.say("proof/tie", line=text)
    return _leaving_out(index, text, svm, ctx)


def _leaving_out(index: int, text: str, svm: SVM, ctx: Context) -> Line:
    """A line that fades one point, and lights the boundary of the others."""
    is_kept = np.arange(len(svm.y)) != index
    X, y = svm.X[is_kept], svm.y[is_kept]
    curves = []
    if len(set(y)) == 2:
        refit = ctx.solver.fit(X, y, kernel=svm.kernel, slot=f"without {index}")
        curves = fields.boundary(refit, ctx.window, NODES)
    return Line(
        text,
        lit=[Curves(Role.RIVAL, curves), *named(svm.X, index)],
        shown=[_boundary(svm, ctx)],
        looks=looks_of(svm.y, faint=~is_kept),
    )


def _boundary(svm: SVM, ctx: Context) -> Curves:
    return Curves(Role.BOUNDARY, fields.boundary(svm, ctx.window, NODES))


PROOF = Proof(TEXT["proof"], lines=_lines)
