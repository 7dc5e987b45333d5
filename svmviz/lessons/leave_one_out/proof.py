"""The notes' leave-one-out theorem."""

import numpy as np

from svmviz.kit import fields, parts
from svmviz.kit.context import Context
from svmviz.kit.generalising import looks_of
from svmviz.kit.proof_marks import named
from svmviz.kit.tasks import Line, Proof
from svmviz.scene.frame import Badges, Curves, Mark
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.svm.witness import NotSeparable
from svmviz.theory.leave_one_out import leave_one_out, misclassified


def _lines(scene: Scene, ctx: Context) -> list[Line]:
    X, y = parts.both_classes(scene)
    try:
        svm = ctx.solver.fit(X, y, kernel=scene.kernel)
    except NotSeparable:
        return [
            Line(
                "The theorem is about separable points. Pull the classes apart, or choose the "
                "Gaussian kernel."
            )
        ]
    size, carrying = len(y), len(svm.support)
    result = ctx.cache.recall(
        "proof",
        lambda: leave_one_out(X, y, kernel=scene.kernel),
        X,
        y,
        scene.kernel,
        live=size < 60,
    )
    boundary = [Curves(Role.BOUNDARY, fields.boundary(svm, ctx.window, 80))]
    rings, wrong = [Badges(Role.SUPPORT, svm.support)], misclassified(result, y)

    def without(index: int) -> tuple[list[Mark], list[Role]]:
        rest = np.arange(size) != index
        curves = []
        if len(set(y[rest])) == 2:
            curves = fields.boundary(
                ctx.solver.fit(X[rest], y[rest], kernel=scene.kernel, slot=f"without {index}"),
                ctx.window,
                80,
            )
        return [Curves(Role.DUAL, curves), *named(X, index)], looks_of(y, ~rest)

    heavy = int(wrong[0] if len(wrong) else svm.alpha.argmax())
    idle = Line(
        "Here every point has α > 0. One with α = 0 could be left out with no change, and would "
        "still be on its own side.",
        lit=rings,
        shown=boundary,
    )
    if carrying < size:
        light = int(svm.alpha.argmin())
        marks, looks = without(light)
        idle = Line(
            f"Leave out #{light + 1}, which has α = 0. The same α are still optimal, so the "
            f"boundary stays, and #{light + 1} is still right. That holds for all "
            f"{size - carrying} such points.",
            lit=marks,
            shown=boundary,
            looks=looks,
        )
    (marks, looks), (first, first_looks) = without(heavy), without(0)
    fate = "wrong" if heavy in wrong else "right, but it need not have been"
    if heavy in result.ties:
        fate += ": it lies on the new boundary, and a tie predicts +1"
    return [
        Line(
            f"Draw m + 1 = {size} points independently from one separable source, and fit their "
            f"hard margin. N_{{SV}} = {carrying} of them have α > 0.",
            lit=rings,
            shown=boundary,
        ),
        idle,
        Line(
            f"Leave out #{heavy + 1}, which has α > 0. Now the rule can change, and #{heavy + 1} "
            f"comes out {fate}.",
            lit=marks,
            shown=boundary,
            looks=looks,
        ),
        Line(
            f"So only the ringed points can be leave-one-out errors. Here {len(wrong)}/{size} ≤ "
            f"{carrying}/{size}, and the same holds in every sample.",
            lit=[*rings, Badges(Role.ERROR, wrong)],
            shown=boundary,
        ),
        Line(
            "Fix a number before the sample is drawn, say #1. To the fit on the other m points it "
            "is a fresh draw, so its chance of error is the mean risk at size m. The same goes for "
            "every number.",
            lit=first,
            shown=(),
            looks=first_looks,
        ),
        Line(
            "Average over samples: the mean risk at size m is the mean leave-one-out error, which "
            "is at most the mean of N_{SV}/(m + 1). ∎",
            lit=rings,
            shown=boundary,
        ),
    ]


PROOF = Proof(
    title="The leave-one-out theorem",
    claim="The mean risk at size m is at most the mean of N_{SV}/(m + 1).",
    lines=_lines,
)
