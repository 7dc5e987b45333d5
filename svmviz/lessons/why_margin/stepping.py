"""The view of /why-margin that follows one run of the perceptron, update by update."""

import math

import numpy as np

from svmviz.kit import Axis, Badges, Conditions, Context, Curves, Dots, Drag, Floats, Frame, Indices
from svmviz.kit import Mark, NotSeparable, Panel, Role, Scene, Segments, Slider, SliderNote, Window
from svmviz.kit import count, count_readout, drawing, parts, readout
from svmviz.lessons.why_margin import twenty
from svmviz.theory.perceptron import MOST_UPDATES, Perceptron, Rule, Run

_HERE: Conditions = {"params.view": ("updates",)}
UPDATE = Slider(
    "params.update",
    symbol="update",
    title="How many updates have been made",
    span=(0, 10),  # until a frame gives the length of its run
    limits=(0, MOST_UPDATES),
    step=1,
    playable=True,
    stepper=True,
    when=_HERE,
)
RUN = Slider(
    "params.run",
    symbol="run",
    title="Which of the twenty runs to follow",
    span=(1, twenty.RUNS),
    limits=(1, twenty.RUNS),
    step=1,
    when=_HERE,
)
ENDLESS_SHOWN = 100  # updates, of a run that can never finish


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = parts.both_classes(scene)
    perceptron = Perceptron(X, y)
    is_separable = _is_separable(X, y, ctx)
    order = twenty.orders_of(len(y), scene.seed)[int(RUN.read(scene)) - 1]
    most = MOST_UPDATES if is_separable else ENDLESS_SHOWN
    (run,) = ctx.cache.recall("run", lambda: perceptron.runs(order[None], most), X, y, order)
    last = len(run.picks)
    made = min(int(UPDATE.read(scene)), last)
    rule = perceptron.rule_after(run.picks[:made])
    is_wrong = perceptron.wrong_along(run)
    wrong = np.flatnonzero(is_wrong[made])

    board = _rule_marks(rule, ctx.window)
    if made:
        before = perceptron.rule_after(run.picks[: made - 1])
        board += [twenty.lines(Role.GHOST, [before], ctx.window), Badges(Role.ERROR, wrong)]
    if made < last:
        board += _next_update(X, run.picks[made : made + 1], rule.centre)
    return Frame(
        _sentence(run, made, len(wrong), y) + _outlook(run, is_separable),
        board=[*board, *twenty.centre_marks(rule.centre)],
        readouts=[
            count_readout("wrong", len(wrong), "wrong point", role=Role.ERROR),
            readout("perceptron_w", r"\text{weight vector}\ w", rule.w),
            readout("d", r"\text{score at the centre}\ d", rule.d),
        ],
        panels=[_chart(is_wrong.sum(axis=1), made)],
        slider_notes=[SliderNote(UPDATE.path, f"of {last:,}", span=(0, last))],
        link=None if is_separable else twenty.TO_SOFT_MARGIN,
    )


def _is_separable(X: Floats, y: Floats, ctx: Context) -> bool:
    try:
        ctx.solver.fit(X, y)
    except NotSeparable:
        return False
    return True


def _rule_marks(rule: Rule, window: Window) -> list[Mark]:
    """The line, and the colour that the rule gives to each side of it."""
    if not rule.w.any():
        return []
    return [
        drawing.strip(Role.SIDE_PLUS, rule.w, rule.b, math.inf, window),
        drawing.strip(Role.SIDE_MINUS, rule.w, -math.inf, rule.b, window),
        *twenty.named_lines(Role.RIVAL, [rule], "perceptron", window),
    ]


def _next_update(X: Floats, pick: Indices, centre: Floats) -> list[Mark]:
    """The arrow from the centre to the point that the run takes next."""
    (point,) = X[pick]
    return [
        Segments(Role.UPDATE, centre[None], point[None]),
        drawing.point_name(Role.UPDATE, point, f"next: #{pick[0] + 1}", point - centre),
    ]


def _sentence(run: Run, made: int, wrong: int, y: Floats) -> str:
    if not wrong:
        return f"After {count(made, 'update')} no point is wrong, so the perceptron stops."
    if made:
        sentence = f"After {count(made, 'update')}, {count(wrong, 'point is', 'points are')} wrong."
    else:
        sentence = "At the start every score is 0. There is no line yet, so no point is right."
    if made == len(run.picks):
        return sentence
    pick = run.picks[made]
    change = "adds its arrow to $w$" if y[pick] > 0 else "subtracts its arrow from $w$"
    return f"{sentence} The next update takes #{pick + 1}, and {change}."


def _outlook(run: Run, is_separable: bool) -> str:
    """A sentence to append, with its leading space, or nothing if the run finishes."""
    if not is_separable:
        return f" {twenty.NEVER_STOPS} The board shows its first {len(run.picks)} updates."
    if run.is_finished:
        return ""
    return (
        f" This run would finish, but the margin is so thin that it needs more than the "
        f"{MOST_UPDATES:,} updates that the board makes."
    )


def _chart(wrong: Indices, made: int) -> Panel:
    last = len(wrong) - 1
    path = np.column_stack([np.arange(last + 1), wrong]).astype(float)
    marks: list[Mark] = [
        Curves(Role.WIRE, [path]),
        Curves(Role.RIVAL, [path[: made + 1]]),
        Dots(Role.OWN_DOT, path[made : made + 1]),
    ]
    return Panel(
        "wrong",
        "The wrong points, update by update",
        window=Window(-0.03 * last, 1.03 * last, -0.06 * wrong.max(), 1.1 * wrong.max()),
        marks=marks,
        x=Axis("updates made", ticks="whole"),
        y=Axis("wrong points", ticks="whole"),
        drags=[Drag(UPDATE.path, axis=0, limits=(0, last), whole=True)],
    )
