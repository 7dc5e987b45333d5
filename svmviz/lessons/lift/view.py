"""Defs 4.1.3 to Prop 4.1.8: a kernel's curve is a hyperplane in its feature space."""

import math
from dataclasses import replace

import numpy as np

from svmviz.data.examples import Recipe
from svmviz.data.points import PointSet, two_classes
from svmviz.kit import drawing, fields, parts
from svmviz.kit.builder import Builder
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, Choice, Option, views
from svmviz.kit.lesson import Layer, Lesson, Unsolved, staged
from svmviz.kit.ray import ray_panel
from svmviz.lessons.lift import space
from svmviz.lessons.lift.space import FEATURE_MAPS
from svmviz.scene.frame import Badges, Curves, Frame, Handle, Label, Mark, Panel
from svmviz.scene.notation import BOX
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.hulls import hull_weights
from svmviz.svm.kernels import Gaussian, Kernel
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable, Witness

VIEW = views(space="Feature space", ray="F along a ray", bumps="A sum of bumps")
MAP = Choice(
    "params.map",
    title="Lift to",
    options=(
        *(Option(lift.title, name) for name, lift in FEATURE_MAPS.items()),
        Option("any kernel", "kernel"),
    ),
)
SLIDER = replace(LAMBDA, infinite=True)
_ENDS: list[Mark] = [
    Handle(Role.OWN_LINE, name, f"The {name} of the slice") for name in ("start", "end")
]


def view(scene: Scene, ctx: Context) -> Frame:
    parts.both_classes(scene)
    lam = SLIDER.read(scene)
    lift = FEATURE_MAPS.get(str(MAP.read(scene)))
    kernel = lift.kernel if lift else scene.kernel
    outcome = _attempt(scene, lam, kernel, ctx, slot="")
    if isinstance(outcome, SVM):
        board = (fields.decision(outcome, ctx) or []) + drawing.badges(outcome)
    else:
        board = [Badges(Role.WITNESS_RING, np.flatnonzero(outcome.weights))]
    if VIEW.read(scene) == "space":
        frame = space.view(scene, lift, outcome, ctx)
    elif VIEW.read(scene) == "ray":
        hard = outcome if math.isinf(lam) else _attempt(scene, math.inf, kernel, ctx, slot="hard")
        frame = _ray(hard, lam)
    elif isinstance(outcome, SVM):
        frame = _bumps(outcome, scene, ctx)
    else:
        raise Unsolved(
            "The hulls meet in feature space, so there is no f to take apart. Make ⟦λ¦C⟧ finite.",
            board=board,
        )
    frame.board = board + frame.board
    frame.columns = parts.point_columns(outcome) if isinstance(outcome, SVM) else []
    frame.readouts.insert(0, parts.kernel_readout(kernel, ctx))
    return frame


def _attempt(scene: Scene, lam: float, kernel: Kernel, ctx: Context, slot: str) -> SVM | Witness:
    try:
        return ctx.solver.fit(*scene.data.arrays(), lam, kernel, slot)
    except NotSeparable as verdict:
        return verdict.witness


def _ray(hard: SVM | Witness, lam: float) -> Frame:
    if isinstance(hard, SVM):
        gap, weights = 2 * hard.margin, hull_weights(hard)
        sentence = (
            "The points are K-separable. Along the best ray, F bottoms out at "
            f"{plain(-4 / gap**2)}, "
            f"because the hulls are {plain(gap)} apart in feature space."
        )
    else:
        gap, weights = 0, hard.weights
        sentence = (
            "The points are not K-separable. The α of one common point of the hulls give w = 0, "
            "so along their ray F = −4s falls for ever."
        )
    wall = lam**2 / weights.max()
    if math.isfinite(wall) and wall * gap**2 < 2:
        sentence += f" The box stops this ray at s = {plain(wall)}."
    return Frame(
        sentence,
        readouts=[
            readout("F", r"\inf F\ \text{without the box}", -4 / gap**2 if gap else -math.inf)
        ],
        panels=[ray_panel("F(sα) = s²‖v*‖² − 4s", gap, wall, f"α = {BOX}")],
    )


def _bumps(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    start, end = np.array(scene.handles["start"]), np.array(scene.handles["end"])
    along, support = np.linspace(0, 1, 81), svm.support
    places = start + np.outer(along, end - start)
    terms = (svm.alpha * svm.y)[support, None] * svm.kernel(svm.X[support], places)
    total = svm.decision(places)
    top = 1.15 * max(abs(terms).max(), abs(total).max(), 1)
    marks: list[Mark] = []
    for role, side in (
        (Role.THREAD_PLUS, svm.y[support] > 0),
        (Role.THREAD_MINUS, svm.y[support] < 0),
    ):
        curves = [np.column_stack([along, term]) for term in terms[side]]
        marks.append(Curves(role, curves, support[side]))
    marks += [
        Curves(Role.BOUNDARY, [np.column_stack([along, total])]),
        Label(Role.BOUNDARY, (0.5, total[40]), "f", toward=(0, 1)),
    ]
    is_bump = isinstance(svm.kernel, Gaussian) and svm.kernel.g == "x"
    shape = (
        "Each is a bump around its point."
        if is_bump
        else "Under a Gaussian kernel, each would be a bump."
    )
    return Frame(
        f"Along the slice, f (thick) is the sum of {len(support)} terms αyK(xᵢ, ·), one for each "
        f"point with α > 0, ⟦less¦plus⟧ b. {shape} Point at a ringed point to light up its term.",
        board=[
            Curves(Role.OWN_LINE, [places[[0, -1]]]),
            Label(Role.OWN_LINE, start, "0", toward=(0, 1), gap=6),
            Label(Role.OWN_LINE, end, "1", toward=(0, 1), gap=6),
            *_ENDS,
        ],
        readouts=[parts.b_readout(svm, ctx)],
        panels=[
            Panel(
                "bumps",
                "f and its terms along the slice",
                window=Window(0, 1, -top, top),
                marks=marks,
            )
        ],
    )


def _small(name: str, size: int) -> PointSet:
    """An example at half its size, so that its lift is about as tall as it is wide."""
    points = Recipe(name=name, size=size, noise=0.3, seed=6).make()
    return PointSet((points.X * 0.45).round(2), points.y)


_CLOSE = Window(-2.4, 2.4, -2.4, 2.4)

LESSON = Lesson(
    try_this=(
        "Play the lift from the flat picture, and drag the 3-D view round until you see the "
        "plane edge-on."
    ),
    opening=Scene(
        lesson="lift",
        data=Data.of(_small("circles", 24), "lesson").but(window=_CLOSE),
        kernel=Gaussian(1),
        params={
            "view": "space",
            "map": "bowl",
            "lam": None,
            "lift": 1.0,
            "turn": 25.0,
            "tilt": 16.0,
        },
        handles={"start": (-2.1, -0.3), "end": (2.1, 0.3)},
    ),
    view=view,
    readouts=("kernel", "F", "b", "margin"),
    controls=(
        VIEW,
        MAP,
        Builder(when={MAP.path: ("kernel",)}),
        replace(space.LIFT, when=VIEW.at("space")),
        SLIDER,
    ),
    scenes=(
        staged(
            "xor",
            "XOR on the saddle",
            _small("xor", 20),
            window=_CLOSE,
            view="space",
            map="saddle",
            lam=None,
        ),
        staged(
            "meet",
            "Not K-separable",
            two_classes([(1, 1), (-1, -1), (0, 1.5)], [(1, -1), (-1, 1)]),
            window=_CLOSE,
            view="ray",
            map="bowl",
            lam=None,
        ),
        staged(
            "bumps",
            "Gaussian bumps",
            _small("moons", 16),
            kernel=Gaussian(0.7),
            window=_CLOSE,
            view="bumps",
            map="kernel",
            lam=None,
        ),
    ),
    layers=(
        parts.FIELD,
        parts.BOUNDARY,
        parts.BAND,
        *parts.STATES,
        Layer("witness", "in the common point", (Role.WITNESS_RING,)),
    ),
    point_limit=300,
)
