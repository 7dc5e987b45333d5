"""The start page: every kernel, the box and all the layers on one board."""

import math
from dataclasses import replace

import numpy as np

from svmviz.data.examples import Recipe
from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, SIGMA, Choice, Option, Slider
from svmviz.kit.lesson import Lesson, Unsolved
from svmviz.scene.frame import Frame, Link, Mark, Readout
from svmviz.scene.numbers import count, plain
from svmviz.scene.scene import Data, Scene
from svmviz.scene.typeset import readout
from svmviz.svm.hulls import closest_points_of
from svmviz.svm.kernels import Gaussian, Kernel, Linear, Polynomial
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable, Witness

SLIDER = replace(LAMBDA, infinite=True)
KERNEL = Choice(
    "kernel",
    title="Kernel",
    options=(
        Option("linear", Linear()),
        Option("polynomial", Polynomial()),
        Option("Gaussian", Gaussian(2)),
    ),
)
DEGREE = Slider(
    "kernel.degree",
    symbol="degree",
    title="The polynomial's degree",
    span=(1, 6),
    limits=(1, 8),
    step=1,
)


def view(scene: Scene, ctx: Context) -> Frame:
    (X, y), lam, kernel = scene.data.arrays(), SLIDER.read(scene), scene.kernel
    # Under another kernel, the hulls that matter lie in feature space.
    hulls = drawing.hulls(X, y) if isinstance(kernel, Linear) else []
    parts.both_classes(scene, hulls)
    try:
        svm = ctx.solver.fit(X, y, lam, kernel)
    except NotSeparable as verdict:
        raise _inseparable(hulls, scene, verdict.witness) from None
    picture = fields.decision(svm, ctx)
    return Frame(
        sentence=_sentence(svm, scene.data) + " The field is not drawn yet." * (picture is None),
        board=[*hulls, *(picture or []), *_linear_marks(svm), *drawing.badges(svm)],
        readouts=_readouts(svm, kernel, ctx),
        panels=[parts.alpha_bars(svm.alpha, y, svm.C)],
        columns=parts.point_columns(svm),
        link=Link("margin", "Why this line?") if isinstance(kernel, Linear) else None,
    )


def _linear_marks(svm: SVM) -> list[Mark]:
    if not isinstance(svm.kernel, Linear):
        return []
    if svm.slack.any():
        return drawing.slack_segments(svm)
    return drawing.bridge(closest_points_of(svm))


def _sentence(svm: SVM, data: Data) -> str:
    if math.isinf(svm.margin):
        return parts.constant_rule(svm, data)
    space = "" if isinstance(svm.kernel, Linear) else " in feature space"
    loose = np.count_nonzero(svm.slack)
    outcome = "The classes are separated"
    if loose:
        outcome = f"{count(loose, 'point has', 'points have')} slack and {parts.mistakes(svm)}"
    return (
        f"{outcome}, with a margin of {plain(svm.margin)}{space}. The answer rests on the "
        f"{len(svm.support)} points with α > 0, out of {len(svm.y)}.{parts.not_unique(svm)}"
    )


def _inseparable(board: list[Mark], scene: Scene, witness: Witness) -> Unsolved:
    cause, remedy = "The hulls meet in this kernel's feature space", " or another kernel"
    if isinstance(scene.kernel, Linear):
        cause = "The hulls meet"
        board += drawing.meeting(*scene.data.arrays(), witness)
    elif witness.point is not None:
        pair = sorted([witness.plus[0], witness.minus[0]])
        cause, remedy = f"Opposite labels share one spot ({parts.numbered(pair)})", ""
        board += drawing.clash(witness.point)
    sentence = f"{cause}, so there is no hard margin. Choose a finite ⟦λ¦C⟧{remedy}."
    return Unsolved(sentence, board=board, link=Link("box", "What ⟦λ¦C⟧ does"))


def _readouts(svm: SVM, kernel: Kernel, ctx: Context) -> list[Readout]:
    if isinstance(kernel, Linear):
        first = readout("w", "w", svm.w)
    else:
        first = readout("alpha_max", r"\text{largest}\ \alpha_i", svm.alpha.max())
    return [
        first,
        parts.b_readout(svm, ctx),
        parts.margin_readout(svm),
        readout("errors", r"\text{errors}", len(svm.errors)),
    ]


_OPENING = Recipe(name="blobs", size=24, noise=0.4, seed=7)

LESSON = Lesson(
    try_this="Click to add a point, and drag a ringed one. The lessons say why the line moves.",
    opening=Scene(
        lesson="start", data=Data.of(_OPENING.make(), "lesson", _OPENING), params={"lam": None}
    ),
    view=view,
    readouts=("w", "alpha_max", "b", "margin", "errors"),
    controls=(KERNEL, SIGMA, DEGREE, SLIDER),
    layers=(
        parts.HULLS,
        parts.V_STAR,
        parts.FIELD,
        parts.BOUNDARY,
        parts.BAND,
        *parts.STATES,
        parts.SLACK,
    ),
    follows=True,
)
