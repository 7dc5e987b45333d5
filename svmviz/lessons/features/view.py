"""Feature aggregation (4.2.1): a Gaussian SVM rebuilt from finitely many waves."""

import numpy as np

from svmviz.data.examples import Recipe
from svmviz.kit import fields, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import SIGMA, Choice, Option, Slider, views
from svmviz.kit.generalising import reseed
from svmviz.kit.lesson import Layer, Lesson, Unsolved
from svmviz.kit.shades import shading
from svmviz.scene.frame import (
    Axis,
    Badges,
    Curves,
    Dots,
    Drag,
    Frame,
    Mark,
    Panel,
    Readout,
    SliderNote,
)
from svmviz.scene.numbers import count
from svmviz.scene.scene import Data, Refusal, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Gaussian
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable
from svmviz.theory.features import Features, TooThin, aggregate, errors_by_m, from_prior

LIMIT, FINITE_LIMIT = 2000, 100
VIEW = views(mean="Average m features", finite="An SVM on m features")
COUNT = Slider(
    "params.m",
    symbol="m",
    title="m, the number of features",
    span=(1, LIMIT),
    limits=(1, LIMIT),
    whole=True,
    playable=True,
    marked=True,
    when=VIEW.at("mean"),
)
FEW = Slider(
    "params.few",
    symbol="m",
    title="m, the number of features",
    span=(1, 40),
    limits=(1, FINITE_LIMIT),
    step=1,
    when=VIEW.at("finite"),
)
SOURCE = Choice(
    "params.source",
    title="Features",
    options=(Option("drawn for these points", "fitted"), Option("drawn from π", "prior")),
    when=VIEW.at("finite"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    (X, y), kernel = parts.both_classes(scene), scene.kernel
    if not (isinstance(kernel, Gaussian) and kernel.g == "x"):
        raise Refusal("This lesson needs a Gaussian kernel.")
    try:
        svm = ctx.solver.fit(X, y, kernel=kernel)
        shown = _averaged if VIEW.read(scene) == "mean" else _finite
        frame = shown(svm, kernel.sigma, scene, ctx)
    except NotSeparable:
        raise Unsolved(
            "One spot has both labels, so there is no hard margin. Move one of them."
        ) from None
    except TooThin:
        raise Unsolved(
            "The margin is so thin that hardly any feature is accepted. Make σ smaller."
        ) from None
    exact = Curves(Role.DUAL, fields.boundary(svm, ctx.window, 48 if ctx.clock.is_draft else 128))
    frame.board += [exact, Badges(Role.SUPPORT, svm.support)]
    return frame


def _picture(features: Features, b: float, svm: SVM, ctx: Context) -> tuple[list[Mark], Floats]:
    """The rule Σ weight·f_θ − b on the board, and which of the points it gets wrong."""
    nodes = 96 if ctx.clock.is_draft else 160
    xs, ys = np.linspace(ctx.window.corners[0], ctx.window.corners[2], nodes).T
    values = features.on_grid(xs, ys) - b
    wrong = (features(svm.X) @ features.weights >= b) != (svm.y > 0)
    curve = fields.level_curves(xs, ys, values, ctx.window, [(0, Role.BOUNDARY, "m features")])
    return [
        shading(values, ctx.window),
        *curve,
        Badges(Role.ERROR, np.flatnonzero(wrong)),
    ], wrong


def _drawn(svm: SVM, sigma: float, size: int, scene: Scene, ctx: Context) -> Features:
    inputs = (svm.X, svm.y, sigma, size, scene.seed, ctx.clock.is_draft)
    return ctx.cache.recall("features", lambda: aggregate(svm, sigma, size, scene.seed), *inputs)


def _averaged(svm: SVM, sigma: float, scene: Scene, ctx: Context) -> Frame:
    m, support = int(COUNT.read(scene)), svm.support
    # In mid-drag, a first stretch of the same sequence of features is enough.
    drawn = _drawn(svm, sigma, max(m, 200) if ctx.clock.is_draft else LIMIT, scene, ctx)
    errors = errors_by_m(drawn, svm.X[support], svm.y[support], svm.b)
    first = int(np.argmin(errors)) + 1 if errors.min() == 0 else None
    board, wrong = _picture(drawn.first(m)._replace(weights=drawn.weights[:m] / m), svm.b, svm, ctx)
    outcome = (
        f"The first m that gets them all right is {first}."
        if first
        else f"No m up to {len(errors)} gets them all right."
    )
    changes = np.flatnonzero(np.diff(errors, prepend=-1, append=-1))
    stairs = np.column_stack([np.repeat(changes + 1, 2)[1:-1], np.repeat(errors[changes[:-1]], 2)])
    top = len(support) * 0.8 + 1
    marks: list[Mark] = [
        Curves(Role.SLACK, [stairs]),
        Curves(Role.OWN_LINE, [np.array([(m, -top), (m, top)])]),
    ]
    chart = Panel(
        "errors",
        "Errors on the support vectors, against m",
        window=Window(1, LIMIT, -0.06 * top, top),
        marks=marks,
        x=Axis(log=True),
        y=Axis(ticks="whole"),
        drags=[Drag(COUNT.path, axis=0, limits=COUNT.span, whole=True)],
    )
    return Frame(
        f"The mean of {count(m, 'feature')} gets {errors[m - 1]} of the {len(support)} support "
        f"vectors wrong. {outcome}",
        board=board,
        readouts=[
            readout("errors", r"\text{errors on all the points}", int(wrong.sum())),
            readout("first_m", r"\text{the first}\ m\ \text{with no support vector wrong}", first),
        ],
        panels=[chart],
        slider_notes=[SliderNote(COUNT.path, mark=first, mark_title=f"first at {first}")],
    )


def _finite(svm: SVM, sigma: float, scene: Scene, ctx: Context) -> Frame:
    m, support = int(FEW.read(scene)), svm.support
    chosen = (
        from_prior(sigma, m, scene.seed)
        if SOURCE.read(scene) == "prior"
        else _drawn(svm, sigma, m, scene, ctx)
    )
    reach = 4.5 / sigma
    spectrum: list[Mark] = [Dots(Role.CLOSEST, chosen.omega)]
    panel = Panel(
        "frequencies",
        "The frequency ω of each feature",
        window=Window(-reach, reach, -reach, reach),
        marks=spectrum,
        equal=True,
    )
    try:
        small = ctx.solver.fit(chosen(svm.X[support]).round(6), svm.y[support], slot="finite")
    except NotSeparable:
        sentence = (
            f"With {count(m, 'feature')}, the {len(support)} support vectors are not "
            "separable. Add more."
        )
        return Frame(sentence, board=[], readouts=_finite_readouts(None, None), panels=[panel])
    board, wrong = _picture(chosen._replace(weights=small.w), small.b, svm, ctx)
    sentence = (
        f"An SVM on {count(m, 'feature')} separates the {len(support)} support vectors, since it "
        "chooses its own "
        f"weights. Of the other points it gets {int(wrong.sum())} wrong."
    )
    return Frame(
        sentence,
        board=board,
        readouts=_finite_readouts(int(wrong.sum()), small.margin / m**0.5),
        panels=[panel],
    )


def _finite_readouts(errors: int | None, margin: float | None) -> list[Readout]:
    return [
        readout("errors", r"\text{errors on all the points}", errors),
        readout("margin", r"\text{its margin}/\sqrt{m}", margin, digits=4),
    ]


_OPENING = Recipe(name="circles", size=36, noise=0.25, seed=4)

LESSON = Lesson(
    try_this="Play m from 1 and watch the solid boundary close in on the dashed one.",
    opening=Scene(
        lesson="features",
        data=Data.of(_OPENING.make(), "lesson", _OPENING),
        kernel=Gaussian(2.5),
        params={"view": "mean", "m": 30.0, "few": 8.0, "source": "fitted"},
    ),
    view=view,
    readouts=("errors", "first_m", "margin"),
    controls=(VIEW, SIGMA, COUNT, FEW, SOURCE),
    actions=(reseed("Draw other features"),),
    layers=(
        parts.FIELD,
        Layer("boundary", "m features", (Role.BOUNDARY,)),
        Layer("exact", "the Gaussian SVM", (Role.DUAL,)),
        Layer("support", "its support vectors", (Role.SUPPORT,)),
        parts.ERRORS,
    ),
    point_limit=300,
)
