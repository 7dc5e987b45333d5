"""The second view of /dual: the real solver, one step at a time."""

import numpy as np

from svmviz.kit import drawing, parts
from svmviz.kit.context import Context
from svmviz.kit.controls import Slider
from svmviz.scene.frame import (
    Axis,
    Badges,
    Column,
    Curves,
    Dots,
    Drag,
    Frame,
    Label,
    Mark,
    Panel,
    SliderNote,
)
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.replay import SolverStep, solver_steps

STEP = Slider(
    "params.step",
    symbol="step",
    title="The solver's step",
    span=(0, 1),
    limits=(0, 10_000),
    step=1,
    playable=True,
    stepper=True,
    when={"params.view": ("solver",)},
)


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    steps = ctx.cache.recall("steps", lambda: solver_steps(X, y), X, y)
    last = len(steps) - 1
    number = min(int(STEP.read(scene)), last)
    step = steps[number]
    before = steps[max(number - 1, 0)]
    board: list[Mark] = []
    if before.w.any() and not step.flat:
        board.append(Curves(Role.GHOST, [drawing.level_line(before.w, before.b, ctx.window)]))
    if step.w.any():
        board += drawing.hyperplane(step.w, step.b, ctx.window)
    board.append(Badges(Role.SUPPORT, np.flatnonzero(step.alpha)))
    for index in dict.fromkeys(step.entered + step.left):
        role, verb = (Role.WITNESS, "leaves") if index in step.left else (Role.V_STAR, "enters")
        board.append(Label(role, X[index], f"#{index + 1} {verb}", toward=(0, y[index]), gap=8))
    sentence = _reason(step, before, y * (X @ before.w - before.b))
    if number == last and not step.endless:
        sentence += " Now every y·f ≥ 1: this is the minimum."
    return Frame(
        sentence,
        board=board,
        readouts=[
            readout("w", r"w = \sum \alpha_i y_i x_i", step.w),
            readout("F", r"F(\alpha) = \|w\|^2 - 2\sum \alpha_i", step.F),
        ],
        panels=[_descent(steps, number), parts.alpha_bars(step.alpha, y, np.inf)],
        columns=[Column("y·f", (y * (X @ step.w - step.b)).round(12)), Column("α", step.alpha)],
        slider_notes=[SliderNote(STEP.path, f"of {last}", span=(0, last))],
    )


def _reason(step: SolverStep, before: SolverStep, yf: Floats) -> str:
    """Why the step was taken. `yf` is from before it."""
    if not step.alpha.any() and not step.endless:
        return "The solver starts with every α at 0, so w = 0 and F = 0. Step forward, or play."
    entered = parts.numbered(list(step.entered)).capitalize() if step.entered else ""
    if len(step.entered) == 2:
        why = f"{entered} enter together, since Σαy = 0 needs one of each class."
    elif step.entered:
        why = (
            f"{entered} enters: its y·f = {plain(round(yf[step.entered[0]], 12))} is the "
            "furthest below 1."
        )
    else:
        why = "The points that remain are free to move again."
    if step.endless:
        return (
            f"{why} Raising α this way never changes w and meets no bound, so F falls for ever: "
            "the hulls meet."
        )
    if not step.left:
        return f"{why} The α adjust until each ringed point is on its margin."
    verb = "leaves" if len(step.left) == 1 else "leave"
    left = f"{parts.numbered(list(step.left))}, which {verb}"
    if step.flat:
        return f"{why} Trading α with the others keeps w and lowers F, until α reaches 0 at {left}."
    return f"{why} On the way α reaches 0 at {left}: an α may not go negative."


def _descent(steps: list[SolverStep], number: int) -> Panel:
    path = np.array([(k, step.F) for k, step in enumerate(steps)])
    depth = 1.15 * (path[:, 1].min() or -1)
    if steps[-1].endless:
        path[-1, 1] = 4 * depth  # the last step runs off the chart
        depth *= 1.5
    marks: list[Mark] = [
        Curves(Role.GHOST, [path]),
        Curves(Role.PRIMAL, [path[: number + 1]]),
        Dots(Role.CLOSEST, path[number : number + 1]),
    ]
    window = Window(-0.2, len(steps) - 0.8, depth, -0.1 * depth)
    drag = Drag(STEP.path, axis=0, limits=(0, len(steps) - 1), whole=True)
    return Panel(
        "descent",
        "F, step by step",
        window=window,
        marks=marks,
        x=Axis(ticks="whole"),
        drags=[drag],
    )
