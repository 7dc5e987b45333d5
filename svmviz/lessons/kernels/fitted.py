"""The view of the SVM that a kernel gives, or of the reason why it gives none."""

import math
from dataclasses import replace

import numpy as np

from svmviz.kit import drawing, fields, parts
from svmviz.kit.context import Context
from svmviz.scene.frame import Badges, Column, Curves, Frame, Label, Mark
from svmviz.scene.numbers import plain
from svmviz.scene.theme import Role
from svmviz.scene.typeset import LISTED, readout
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import Undecided
from svmviz.svm.kernels import Gaussian, Kernel, KernelOverflow
from svmviz.svm.positivity import NegativeDirection, NotPositive
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable, Witness


def view(X: Floats, y: Floats, ctx: Context, *, kernel: Kernel, lam: float) -> Frame:
    no_margin = [parts.margin_readout(None)]
    try:
        svm = ctx.solver.fit(X, y, lam=lam, kernel=kernel)
    except NotPositive as verdict:
        return _exposed(X, verdict.direction)
    except NotSeparable as verdict:
        return replace(_inseparable(X, kernel, verdict.witness), readouts=no_margin)
    except KernelOverflow as overflow:
        return Frame(str(overflow), readouts=no_margin)
    except Undecided:
        return Frame(parts.undecided(ctx), readouts=no_margin)
    picture = fields.decision(svm, ctx) or []
    return Frame(
        f"{_positivity(kernel, ctx)} {_result(svm)}",
        board=[*picture, *drawing.badges(svm)],
        readouts=[parts.margin_readout(svm)],
        columns=parts.point_columns(svm),
    )


def _positivity(kernel: Kernel, ctx: Context) -> str:
    if kernel.surely_positive:
        return "The rules make this kernel positive."
    if ctx.clock.is_draft or ctx.clock.unfinished:
        return "No rule vouches for this kernel. As far as float64 sees, it is not exposed here."
    return (
        "No rule vouches for this kernel, but these points happen not to expose it; others might."
    )


def _result(svm: SVM) -> str:
    if math.isinf(svm.margin):
        return "It gives w = 0, and no boundary."
    return f"Its SVM has {len(svm.support)} points with α > 0, and {parts.mistakes(svm)}."


def _exposed(X: Floats, direction: NegativeDirection) -> Frame:
    index = np.flatnonzero(direction.alpha)
    board: list[Mark] = [Badges(Role.WITNESS_RING, index)]
    if len(index) <= LISTED:
        board += [
            Label(Role.WITNESS, X[i], f"α = {plain(direction.alpha[i], 6)}", toward=(0, 1), gap=8)
            for i in index
        ]
    return Frame(
        f"This is not a positive kernel: the weights α on the ringed points give αᵀKα = "
        f"{plain(direction.value)}, a negative squared length. There is no feature space, so no "
        "SVM is fitted.",
        board=board,
        readouts=[readout("negative", r"\alpha^\top K \alpha", direction.value)],
        columns=[Column("α", direction.alpha)],
    )


def _inseparable(X: Floats, kernel: Kernel, witness: Witness) -> Frame:
    index = np.flatnonzero(witness.weights)
    board: list[Mark] = [Badges(Role.WITNESS_RING, index)]
    cause = "In this kernel's feature space the hulls of the ringed points meet"
    if len(index) == 2:
        board += [
            Curves(Role.WITNESS_SPOKE, [X[index]]),
            Label(Role.WITNESS, X[index].mean(axis=0), "one image", toward=(1, 0)),
        ]
        cause = (
            f"The kernel gives {parts.numbered(index.tolist())} one image, and their labels differ"
        )
        if isinstance(kernel, Gaussian):
            cause += ". Prop 4.1.11 needs distinct g(xᵢ)"
    return Frame(
        f"{cause}, so there is no hard margin. Make ⟦λ¦C⟧ finite, or change the kernel.",
        board=board,
    )
