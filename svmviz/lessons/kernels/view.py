"""Props 4.1.9 and 4.1.10: build a kernel by the rules, or break them."""

import math
from dataclasses import replace

import numpy as np

from svmviz.data.examples import Recipe
from svmviz.data.points import two_classes
from svmviz.kit import drawing, fields, parts, spectrum
from svmviz.kit.builder import Builder
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, views
from svmviz.kit.lesson import Layer, Lesson, Unsolved, staged
from svmviz.kit.shades import shading
from svmviz.scene.frame import Axis, Badges, Column, Curves, Frame, Handle, Label, Mark, Panel
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import LISTED, readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import Undecided
from svmviz.svm.kernel_rules import Exp, Tanh
from svmviz.svm.kernels import Gaussian, Kernel, KernelOverflow, Linear
from svmviz.svm.positivity import NegativeDirection, NotPositive
from svmviz.svm.witness import NotSeparable, Witness

VIEW = views(svm="The SVM that it gives", around="K(x, ·) around a point")
SLIDER = replace(LAMBDA, infinite=True)


def view(scene: Scene, ctx: Context) -> Frame:
    (X, y), kernel = parts.both_classes(scene), scene.kernel
    formula = parts.kernel_readout(kernel, ctx)
    try:
        matrix = kernel(X, X)
    except KernelOverflow as overflow:
        raise Unsolved(str(overflow), readouts=[formula]) from None
    frame = _fitted(X, y, kernel, SLIDER.read(scene), ctx)
    frame.readouts.insert(0, formula)
    frame.panels = [_heat_map(matrix, y), spectrum.spectrum(matrix)]
    if VIEW.read(scene) == "around":
        frame.sentence, frame.board = _around(np.array(scene.handles["probe"]), kernel, ctx.window)
    return frame


def _fitted(X: Floats, y: Floats, kernel: Kernel, lam: float, ctx: Context) -> Frame:
    no_margin = [parts.margin_readout(None)]
    try:
        svm = ctx.solver.fit(X, y, lam, kernel)
    except NotPositive as verdict:
        return _exposed(X, verdict.direction)
    except NotSeparable as verdict:
        return replace(_inseparable(X, kernel, verdict.witness), readouts=no_margin)
    except KernelOverflow as overflow:
        return Frame(str(overflow), readouts=no_margin)
    except Undecided:
        return Frame(parts.undecided(ctx), readouts=no_margin)
    standing = "The rules make this kernel positive."
    if not kernel.surely_positive:
        standing = (
            "No rule vouches for this kernel, but these points happen not to expose it; "
            "others might."
        )
        if ctx.clock.is_draft or ctx.clock.unfinished:
            standing = (
                "No rule vouches for this kernel. As far as float64 sees, it is not exposed here."
            )
    result = "It gives w = 0, and no boundary."
    if math.isfinite(svm.margin):
        result = f"Its SVM has {len(svm.support)} points with α > 0, and {parts.mistakes(svm)}."
    return Frame(
        f"{standing} {result}",
        board=(fields.decision(svm, ctx) or []) + drawing.badges(svm),
        readouts=[parts.margin_readout(svm)],
        columns=parts.point_columns(svm),
    )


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
        cause += ". Prop 4.1.11 needs distinct g(xᵢ)" * isinstance(kernel, Gaussian)
    return Frame(
        f"{cause}, so there is no hard margin. Make ⟦λ¦C⟧ finite, or change the kernel.",
        board=board,
    )


def _around(probe: Floats, kernel: Kernel, window: Window) -> tuple[str, list[Mark]]:
    xs, ys = np.linspace(*window[:2], 96), np.linspace(*window[2:], 96)
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    values = kernel(probe[None], grid).reshape(len(ys), len(xs))
    low, high, own = values.min(), values.max(), kernel(probe[None], probe[None]).item()
    if len(window.holds(probe[None])):
        low, high = min(low, own), max(high, own)
    levels = [(level, Role.CIRCLE, plain(level, 2)) for level in fields.round_levels(low, high)]
    marks: list[Mark] = [
        shading(2 * values / (abs(values).max() or 1), window),
        *fields.level_curves(xs, ys, values, window, levels),
        Label(Role.OWN_LINE, probe, "x", toward=(1, 1), gap=4),
        Handle(Role.OWN_LINE, "probe", "The point x"),
    ]
    sentence = (
        f"The shades are K(x, ·) for the handle x: from about {plain(low)} to {plain(high)} in "
        "this window, "
        f"and {plain(own)} at x itself. An SVM's f is a weighted sum of such shapes, ⟦less¦plus⟧ b."
    )
    return sentence, marks


def _heat_map(matrix: Floats, y: Floats) -> Panel:
    order, size = np.argsort(-y, kind="stable"), len(y)
    shades = 2.5 * matrix[np.ix_(order, order)][::-1] / (abs(matrix).max() or 1)
    edge = np.column_stack([np.argsort(order) + 1, np.full(size, 1.04 * size + 0.8)])
    marks = [
        shading(shades, Window(1, size, 1, size), Role.HEAT),
        *drawing.small_points(edge, y),
    ]
    window, bare = Window(0.5, size + 0.5, 0.5, 1.08 * size + 1), Axis(ticks="none")
    note = f"entries from {plain(matrix.min(), 2)} to {plain(matrix.max(), 2)}"
    return Panel(
        "gram",
        "The Gram matrix, class by class",
        window=window,
        marks=marks,
        x=bare,
        y=bare,
        equal=True,
        note=note,
    )


_MOONS = Recipe(name="moons", size=24, noise=0.25, seed=2)
_FAR = two_classes([(-3, 3), (3, -3)], [(3, 3), (-3, -3)])
_COLUMN = two_classes([(-3, 1), (1, 3), (3, -1)], [(-1, 0), (1, -2), (4, 2)])
_DIFFERENCE = Gaussian(1) - 0.5 * Gaussian(3)

LESSON = Lesson(
    try_this=(
        "Turn the sum into a product, then into a difference, and keep an eye on the eigenvalues."
    ),
    opening=Scene(
        lesson="kernels",
        data=Data.of(_MOONS.make(), "lesson", _MOONS),
        kernel=Gaussian(2) + 0.1 * Linear(),
        params={"view": "svm", "lam": 3.0},
        handles={"probe": (2, 2)},
    ),
    view=view,
    readouts=("kernel", "margin", "negative"),
    controls=(VIEW, Builder(), SLIDER),
    scenes=(
        staged("exposed", "A difference, exposed", _MOONS.make(), kernel=_DIFFERENCE, view="svm"),
        staged("hidden", "The same, unexposed", _FAR, kernel=_DIFFERENCE, view="svm"),
        staged("tanh", "tanh", _MOONS.make(), kernel=Tanh(0.3 * Linear()), view="svm"),
        staged(
            "merge",
            "g = x₁ merges two points",
            _COLUMN,
            kernel=Gaussian(2, g="x1"),
            view="svm",
            lam=None,
        ),
        staged("overflow", "Overflow", _MOONS.make(), kernel=Exp(Exp(Linear())), view="svm"),
    ),
    layers=(
        parts.FIELD,
        parts.BOUNDARY,
        parts.BAND,
        *parts.STATES,
        Layer("witness", "the witness", (Role.WITNESS_RING,)),
    ),
    point_limit=300,
)
