"""Prop 4.1.11: under a Gaussian kernel, distinct points are separable whatever their labels."""

import math
from dataclasses import replace

import numpy as np

from svmviz.data.examples import Recipe
from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, SIGMA
from svmviz.kit.lesson import Action, Lesson
from svmviz.lessons.gaussian import charts
from svmviz.lessons.gaussian.actions import clash, scramble
from svmviz.scene.frame import Frame, Readout
from svmviz.scene.numbers import count, plain
from svmviz.scene.scene import Data, Refusal, Scene
from svmviz.scene.typeset import readout
from svmviz.svm.budget import Undecided
from svmviz.svm.field import floats_can_draw
from svmviz.svm.kernels import Gaussian
from svmviz.svm.solution import SVM, read_request
from svmviz.svm.witness import NotSeparable, Witness, refuse_identical_pair

SLIDER = replace(LAMBDA, infinite=True)


def view(scene: Scene, ctx: Context) -> Frame:
    if not (isinstance(scene.kernel, Gaussian) and scene.kernel.g == "x"):
        raise Refusal("This lesson needs a Gaussian kernel.")
    X, y = scene.data.arrays()
    lam = SLIDER.read(scene)
    empty = Frame("", readouts=_readouts(None, ctx), panels=charts.panels(scene, lam, ctx))
    if sentence := parts.missing_class(scene.data):
        return replace(empty, sentence=sentence)
    try:
        if math.isinf(lam):  # the proposition decides, even if no time is left to solve
            refuse_identical_pair(read_request(X, y, scene.kernel, lam))
        svm = ctx.solver.fit(X, y, lam=lam, kernel=scene.kernel)
    except NotSeparable as verdict:
        return _with_clash(empty, verdict.witness)
    except Undecided:
        return replace(empty, sentence=_unsolved(lam, ctx))
    frame = Frame(
        _sentence(svm, scene.data),
        board=drawing.badges(svm),
        readouts=_readouts(svm, ctx),
        panels=empty.panels,
        columns=parts.point_columns(svm),
    )
    if not floats_can_draw(svm):
        ctx.publish(frame)  # the shading takes longer than the numbers
    picture = fields.decision(svm, ctx)
    if picture is None:
        return replace(
            frame, sentence=f"{frame.sentence} The field is not drawn: it takes too long."
        )
    return replace(frame, board=[*picture, *frame.board])


def _sentence(svm: SVM, data: Data) -> str:
    if math.isinf(svm.margin):
        return parts.constant_rule(svm, data)
    if svm.slack.any():
        return (
            f"The margin is {plain(svm.margin)} in feature space, and the box lets points into it: "
            f"{count(np.count_nonzero(svm.slack), 'point has', 'points have')} slack, and "
            f"{parts.mistakes(svm)}.{parts.not_unique(svm)}"
        )
    strain = ""
    if svm.alpha.max() > 1e4:
        strain = f" That takes bumps up to {plain(svm.alpha.max(), 2)} high, which nearly cancel."
    return (
        f"All {len(svm.y)} points are separated, with a margin of {plain(svm.margin)} in feature "
        f"space and {len(svm.support)} of them carrying an α.{strain}{parts.not_unique(svm)}"
    )


def _unsolved(lam: float, ctx: Context) -> str:
    if math.isfinite(lam):
        return parts.undecided(ctx)
    status = "The margin needs more time or more digits."
    if ctx.clock.in_job:
        status = "The margin was not computed: the time ran out. A smaller σ makes it easier."
    elif ctx.clock.is_draft:
        status = "The margin is too hard to follow live, and comes when you pause."
    return f"No spot has both labels, so these points are separable, by Prop 4.1.11. {status}"


def _with_clash(frame: Frame, witness: Witness) -> Frame:
    pair = sorted([witness.plus[0], witness.minus[0]])
    return replace(
        frame,
        sentence=(
            f"Not separable: {parts.numbered(pair)} share one spot and have opposite labels, and "
            "f cannot be both +1 and −1 there. Move either by any amount, or make ⟦λ¦C⟧ finite."
        ),
        board=drawing.clash(np.asarray(witness.point)),
    )


def _readouts(svm: SVM | None, ctx: Context) -> list[Readout]:
    return [
        parts.margin_readout(svm),
        readout("alpha_max", r"\text{largest}\ \alpha_i", svm and svm.alpha.max()),
        parts.b_readout(svm, ctx),
        readout("errors", r"\text{errors}", svm and len(svm.errors)),
    ]


_OPENING = Recipe(name="circles", size=60, noise=0.3, seed=4)

LESSON = Lesson(
    try_this="Note the margin, then scramble the labels. No errors, but what margin is left?",
    opening=Scene(
        lesson="gaussian",
        data=Data.of(_OPENING.make(), "lesson", _OPENING),
        kernel=Gaussian(3.0),
        params={"lam": None},
    ),
    view=view,
    readouts=("margin", "alpha_max", "b", "errors"),
    controls=(SIGMA, SLIDER),
    actions=(
        Action("scramble", "Scramble the labels", scramble),
        Action("clash", "Put two labels on one spot", clash),
    ),
    layers=(parts.FIELD, parts.BOUNDARY, parts.BAND, *parts.STATES),
    follows=True,
)
