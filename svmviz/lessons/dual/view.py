"""Props 4.1.3 and 4.1.4: w as a sum over the support vectors, and the α that weigh them."""

import numpy as np

from svmviz.data.points import two_classes
from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import Slider, views
from svmviz.kit.lesson import Action, Layer, Lesson, Unsolved, staged
from svmviz.kit.ray import ray_panel
from svmviz.lessons.dual import replay
from svmviz.scene.frame import Badges, Column, Dots, Frame, Label, Mark, Panel, Segments, SliderNote
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Data, Refusal, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.solution import SVM, fit
from svmviz.svm.witness import NotSeparable

VIEW = views(solution="The solution", solver="The solver at work")
BLEND = Slider(
    "params.blend",
    symbol="mix",
    title="From one optimal α to another",
    span=(0, 1),
    limits=(0, 1),
    step=0.01,
    when=VIEW.at("solution"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    if VIEW.read(scene) == "solver":
        return replay.view(scene, ctx)
    try:
        svm = ctx.solver.fit(X, y)
    except NotSeparable as verdict:
        raise Unsolved(
            "The hulls meet, so v* = 0 and F = −4s falls for ever: no α is optimal. Watch the "
            "solver find that out, or pull the classes apart.",
            board=drawing.hulls(X, y) + drawing.meeting(X, y, verdict.witness),
        ) from None
    blend, other = BLEND.read(scene), svm.other_alpha
    alpha = svm.alpha if other is None else (1 - blend) * svm.alpha + blend * other
    carries, total = alpha[svm.on_margin] > 0, alpha.sum() / 2
    choice = "" if other is None else " Here α is not unique: slide it, and w stays as it is."
    return Frame(
        f"{np.count_nonzero(alpha)} of the {len(y)} points carry an α, and each is on the margin. "
        f"The two classes push on the band equally hard, with {plain(total)} each, and their "
        f"αyx add up to w.{choice}",
        board=[
            *drawing.hyperplane(svm.w, svm.b, ctx.window, "H"),
            *_forces(svm, alpha, ctx.window),
            Badges(Role.SUPPORT, svm.on_margin[carries]),
            Badges(Role.IDLE_ON_MARGIN, svm.on_margin[~carries]),
        ],
        readouts=[
            readout("w", r"w_Z = \sum \alpha_i y_i x_i", svm.w),
            parts.b_readout(svm, ctx, "b_Z"),
            readout("s", r"s^* = \sum_+ \alpha_i = \sum_- \alpha_i", total),
            readout("F", r"\min F = -4/\|v^*\|^2", -2 * total),
        ],
        panels=[_tip_to_tail(svm, alpha), ray_panel("F = s²‖v*‖² − 4s", 2 * svm.margin)],
        columns=[Column("y·f", y * svm.training_decision), Column("α", alpha)],
        slider_notes=[
            SliderNote(BLEND.path, "α is unique here" if other is None else "all are optimal")
        ],
    )


def _forces(svm: SVM, alpha: Floats, window: Window) -> list[Mark]:
    """An arrow of length α that pushes each support vector against the band."""
    inward = svm.w * svm.margin
    longest = 0.22 / np.hypot(*(inward / window.size))
    marks: list[Mark] = []
    for role, sign in ((Role.ARROW_PLUS, 1), (Role.ARROW_MINUS, -1)):
        index = np.flatnonzero((svm.y == sign) & (alpha > 0))
        tips = svm.X[index] + sign * 0.08 * longest * inward
        tails = tips + np.outer(sign * longest * alpha[index] / (alpha.sum() / 2), inward)
        marks.append(Segments(role, tails, tips, index))
        marks += [
            Label(role, at, f"α = {plain(a)}", toward=sign * inward)
            for at, a in zip(tails, alpha[index], strict=True)
        ]
    return marks


def _tip_to_tail(svm: SVM, alpha: Floats) -> Panel:
    index = np.array(sorted(np.flatnonzero(alpha), key=lambda i: -svm.y[i]))
    corners = np.cumsum(np.vstack([(0, 0), (alpha * svm.y)[index, None] * svm.X[index]]), axis=0)
    marks: list[Mark] = [Segments(Role.V_STAR, corners[:1], svm.w[None])]
    for role, side in ((Role.ARROW_PLUS, svm.y[index] > 0), (Role.ARROW_MINUS, svm.y[index] < 0)):
        start, end = corners[:-1][side], corners[1:][side]
        middles = np.zeros_like(svm.X)
        middles[index[side]] = (start + end) / 2
        away = middles[index[side]] - corners.mean(axis=0)
        marks += [
            Segments(role, start, end, index[side]),
            *drawing.numbers(role, middles, index[side], away),
        ]
    marks += [
        Dots(Role.ORIGIN, corners[:1]),
        Label(Role.V_STAR, svm.w / 2, "w", toward=svm.w / 2 - corners.mean(axis=0)),
    ]
    lost = np.ptp(corners, axis=0).max() > 12 * np.hypot(*svm.w)
    note = "far from the origin: try standardising" if lost else "from the origin"
    return Panel(
        "sum",
        "w, tip to tail from the αyx",
        window=Window.around(corners, 0.25),
        marks=marks,
        equal=True,
        note=note,
    )


def keep_support_vectors(scene: Scene) -> Scene:
    data = scene.data
    if problem := parts.missing_class(data):
        raise Refusal(problem)
    try:
        kept = fit(*data.arrays()).on_margin
    except NotSeparable:
        raise Refusal("The hulls meet, so there are no support vectors to keep.") from None
    return scene.but(
        data=data.but(points=[data.points[i] for i in kept], labels=[data.labels[i] for i in kept])
    )


_OPENING = two_classes(
    plus=[(4, 3.5), (1.5, 4), (-1, 3), (2.5, 2.5), (3, 0.5), (4.5, 1.5)],
    minus=[(-4, -3), (-4, 0.5), (1, -3.5), (-2, -3), (-0.5, -0.5), (-2.5, -1.2)],
)
_SQUARE = two_classes([(1, 3), (3, 1), (3.5, 3.5)], [(-2, 1), (1, -2), (-3, -2)])

LESSON = Lesson(
    try_this="Watch the solver find the support vectors. Then remove the rest: what moves?",
    opening=Scene(
        lesson="dual",
        data=Data.of(_OPENING, "lesson"),
        params={"view": "solution", "blend": 0.0, "step": 1.0},
    ),
    view=view,
    readouts=("w", "b", "s", "F"),
    controls=(VIEW, BLEND, replay.STEP),
    actions=(
        Action("keep", "Remove every point that is not a support vector", keep_support_vectors),
    ),
    scenes=(staged("many", "α is not unique", _SQUARE, view="solution", blend=0.5),),
    layers=(
        Layer("boundary", "f = 0", parts.BOUNDARY.roles),
        parts.BAND,
        Layer("forces", "forces α", (Role.ARROW_PLUS, Role.ARROW_MINUS)),
        Layer("support", "α > 0", parts.ON_MARGIN.roles),
        Layer("idle", "in S, α = 0", parts.IDLE.roles),
        Layer("before", "the step before", (Role.GHOST,)),
    ),
    point_limit=300,
    script='print("F, step by step:", [step.F for step in svmviz.solver_steps(X, y)])',
)
