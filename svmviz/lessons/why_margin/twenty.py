"""What the views of /why-margin share: twenty runs, their lines, and a chart with a place each."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from svmviz.kit import Axis, Chance, Context, Curves, Dots, Floats, Indices, Label, Link, Mark
from svmviz.kit import NotSeparable, Numbers, Panel, Role, Segments, SVM, Unsolved, Window, drawing
from svmviz.theory.perceptron import MOST_UPDATES, Perceptron, Rule, Run, shuffled_orders

RUNS = 20
NEVER_STOPS = (
    "No straight line separates the two classes. Some point is always wrong, so the perceptron "
    "never stops."
)
TO_SOFT_MARGIN = Link("box", "How an SVM allows errors")


def widest_band(X: Floats, y: Floats, ctx: Context) -> SVM:
    """The hard-margin SVM. Raises `Unsolved` if the classes cannot be separated."""
    try:
        return ctx.solver.fit(X, y)
    except NotSeparable:
        raise Unsolved(
            f"{NEVER_STOPS} There is no empty band either.", link=TO_SOFT_MARGIN
        ) from None


def orders_of(size: int, seed: int) -> Indices:
    """The order in which each of the twenty runs tries the board's points."""
    return shuffled_orders(size, RUNS, Chance(seed))


def runs_on(X: Floats, y: Floats, seed: int, ctx: Context) -> list[Run]:
    """The twenty runs on the board's points."""
    return ctx.cache.recall(
        "runs", lambda: Perceptron(X, y).runs(orders_of(len(y), seed)), X, y, seed
    )


def cut_off(runs: Sequence[Run]) -> str:
    """A sentence to append, with its leading space, or nothing if every run finished."""
    unfinished = sum(not run.is_finished for run in runs)
    if not unfinished:
        return ""
    return (
        f" The margin is so thin that {unfinished} of the {RUNS} runs had not finished after "
        f"{MOST_UPDATES:,} updates, where the board stops. With more updates, every run would."
    )


def lines(role: Role, rules: Sequence[Rule], window: Window) -> Curves:
    """The boundaries of these rules. A rule with w = 0 has none."""
    return Curves(role, [drawing.level_line(one.w, one.b, window) for one in rules if one.w.any()])


def judged_lines(rules: Sequence[Rule], fails: Numbers, window: Window) -> list[Curves]:
    """Like `lines`, with those that fail set apart."""
    return [
        lines(Role.FAILED_LINE, list(compress(rules, fails)), window),
        lines(Role.PERCEPTRON_LINE, list(compress(rules, ~fails)), window),
    ]


def named_lines(role: Role, rules: Sequence[Rule], name: str, window: Window) -> list[Mark]:
    """Like `lines`, with a name beside each."""
    curves = lines(role, rules, window)
    marks: list[Mark] = [curves]
    for line in curves.parts:
        marks += drawing.line_label(role, line, name, window)
    return marks


def centre_marks(centre: Floats) -> list[Mark]:
    """The mean of the points, from which the perceptron measures them."""
    return [Dots(Role.ORIGIN, centre[None]), Label(Role.ORIGIN, centre, "$c$", toward=(0, 1))]


def svm_marks(svm: SVM, window: Window) -> list[Mark]:
    """The SVM's line with its name, and its band without the scores of its edges."""
    marks = drawing.hyperplane(svm.w, svm.b, window, name="SVM")
    return [mark for mark in marks if not isinstance(mark, Label) or mark.role is Role.BOUNDARY]


def judged_stems(runs: Indices, heights: Floats, fails: Numbers, foot: float = 0) -> list[Mark]:
    """For a chart: an upright line to the height of each of these runs, which count from 0."""
    tips = np.column_stack([runs + 1, heights])
    feet = np.column_stack([runs + 1, np.full(len(runs), foot)])
    return [
        Segments(Role.FAILED_LINE, feet[fails], tips[fails]),
        Dots(Role.SMALL_CROSS, tips[fails]),
        Segments(Role.PERCEPTRON_LINE, feet[~fails], tips[~fails]),
        Dots(Role.SMALL_DOT, tips[~fails]),
    ]


def level(role: Role, height: float, text: str, at: float = RUNS / 2) -> list[Mark]:
    """For a chart: a level line across all the runs, with its label above the run `at`."""
    return [
        Curves(role, [np.array([(0, height), (RUNS + 1, height)])]),
        Label(role, (at, height), text, toward=(0, 1)),
    ]


def chart(name: str, title: str, marks: list[Mark], up: Axis, span: tuple[float, float]) -> Panel:
    """A chart with the twenty runs side by side. `span` is the range of its upright axis."""
    return Panel(
        name,
        title,
        window=Window(0.3, RUNS + 0.7, *span),
        marks=marks,
        x=Axis("run of the perceptron", ticks="whole"),
        y=up,
    )
