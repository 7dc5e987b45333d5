"""Prop 4.1.11: under a Gaussian kernel, distinct points are separable whatever their labels."""

import math
from dataclasses import replace

import numpy as np

from svmviz.data.examples import MAX_SEED, Recipe
from svmviz.kit import drawing, fields, parts, spectrum
from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA, SIGMA
from svmviz.kit.lesson import Action, Lesson
from svmviz.scene.frame import Curves, Frame, Later, Mark, Panel, Readout, Table
from svmviz.scene.numbers import count, plain
from svmviz.scene.scene import Data, Refusal, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.budget import Undecided
from svmviz.svm.field import floats_can_draw
from svmviz.svm.kernels import Gaussian
from svmviz.svm.solution import SVM, read_request
from svmviz.svm.witness import NotSeparable, Witness, refuse_identical_pair

SLIDER = replace(LAMBDA, infinite=True)
_LINEAR = ("linear", "The same points, linear kernel")
# The side panels follow a drag up to the first size, and need a job past the second.
_LIVE_PANELS, _QUICK_PANELS = 80, 400
_LARGEST_MATRIX = 1000


def view(scene: Scene, ctx: Context) -> Frame:
    if not (isinstance(scene.kernel, Gaussian) and scene.kernel.g == "x"):
        raise Refusal("This lesson needs a Gaussian kernel.")
    (X, y), lam = scene.data.arrays(), SLIDER.read(scene)
    frame = Frame(
        parts.missing_class(scene.data) or "",
        readouts=_readouts(None, ctx),
        panels=_panels(scene, lam, ctx),
    )
    if frame.sentence:
        return frame
    try:
        if math.isinf(lam):  # the proposition decides, even if no time is left to solve
            refuse_identical_pair(read_request(X, y, scene.kernel, lam))
        svm = ctx.solver.fit(X, y, lam, scene.kernel)
    except NotSeparable as verdict:
        return _broken(frame, verdict.witness)
    except Undecided:
        return replace(frame, sentence=_unsolved(lam, ctx))
    frame.sentence, frame.board = _sentence(svm, scene.data), drawing.badges(svm)
    frame.readouts, frame.columns = _readouts(svm, ctx), parts.point_columns(svm)
    if not floats_can_draw(svm):
        ctx.publish(frame)  # the field takes longer than the numbers
    picture = fields.decision(svm, ctx)
    if picture is None:
        return replace(
            frame, sentence=f"{frame.sentence} The field is not drawn: it takes too long."
        )
    return replace(frame, board=picture + frame.board)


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


def _broken(frame: Frame, witness: Witness) -> Frame:
    spot, pair = np.asarray(witness.point), sorted([witness.plus[0], witness.minus[0]])
    return replace(
        frame,
        sentence=(
            f"Not separable: {parts.numbered(pair)} share one spot and have opposite labels, and "
            "f cannot be both +1 and −1 there. Move either by any amount, or make ⟦λ¦C⟧ finite."
        ),
        board=drawing.clash(spot),
    )


def _readouts(svm: SVM | None, ctx: Context) -> list[Readout]:
    return [
        parts.margin_readout(svm),
        readout("alpha_max", r"\text{largest}\ \alpha_i", svm and svm.alpha.max()),
        parts.b_readout(svm, ctx),
        readout("errors", r"\text{errors}", svm and len(svm.errors)),
    ]


def _panels(scene: Scene, lam: float, ctx: Context) -> list[Panel | Table | Later]:
    X, _ = scene.data.arrays()
    if (len(X) > _LIVE_PANELS and ctx.clock.is_draft) or (
        len(X) > _QUICK_PANELS and not ctx.clock.allows_slow_work()
    ):
        return [Later(spectrum.NAME, spectrum.TITLE), Later(*_LINEAR)]
    some = X[:: math.ceil(len(X) / _LARGEST_MATRIX) or 1]
    eigenvalues = spectrum.spectrum(scene.kernel(some, some) if len(X) else X)
    if len(some) < len(X):
        eigenvalues.note = f"of {len(some)} of the points"
    return [eigenvalues, _linear_panel(scene.data, lam, ctx)]


def _linear_panel(data: Data, lam: float, ctx: Context) -> Panel:
    X, y = data.arrays()
    window = Window.around(X, padding=0.08) if len(X) else data.window
    marks: list[Mark] = drawing.hulls(X, y, labelled=False)
    note = ""
    try:
        if not parts.missing_class(data):
            svm = ctx.solver.fit(X, y, lam, slot="linear")
            note = f"{count(len(svm.errors), 'error')}" if len(svm.errors) else "a line does it too"
            if math.isfinite(svm.margin):
                marks.append(Curves(Role.BOUNDARY, [drawing.level_line(svm.w, svm.b, window)]))
            else:
                note = f"w = 0, and {note}"
    except NotSeparable as verdict:
        marks += drawing.meeting(X, y, verdict.witness, labelled=False)
        note = "the hulls meet: no line will do"
    except Undecided:
        note = "not computed"
    marks += drawing.small_points(X, y)
    return Panel(*_LINEAR, window=window, marks=marks, equal=not data.stretched, note=note)


def scramble(scene: Scene) -> Scene:
    if problem := parts.missing_class(scene.data):
        raise Refusal(problem)
    rng, labels = np.random.default_rng(scene.seed), scene.data.labels
    while labels == scene.data.labels:
        labels = tuple(rng.permutation(labels).tolist())
    return scene.but(data=scene.data.but(labels=labels), seed=(scene.seed + 1) % MAX_SEED)


def clash(scene: Scene) -> Scene:
    """Give the most central point a twin of the other class, and harden the margin."""
    data, (X, _) = scene.data, scene.data.arrays()
    if not len(X):
        raise Refusal("Place a point first.")
    index = int(np.linalg.norm((X - data.window.centre) / data.window.size, axis=1).argmin())
    twins = data.but(
        points=(*data.points, data.points[index]), labels=(*data.labels, -data.labels[index])
    )
    return scene.but(data=twins).with_params(lam=None)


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
