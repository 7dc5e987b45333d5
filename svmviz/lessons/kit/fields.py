"""A function over the board, as shades and level curves."""

from base64 import b64encode
from collections.abc import Sequence
from contextlib import nullcontext

import contourpy
import numpy as np

from svmviz.lessons.kit.context import Context
from svmviz.lessons.kit.drawing import LEVELS, hyperplane, level_line, visible_part
from svmviz.scene.frame import Curves, Field, Label, Mark
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import Undecided, within
from svmviz.svm.faint import FAINT, is_symmetric, log_ratio
from svmviz.svm.field import decision_grid, floats_can_draw
from svmviz.svm.kernels import Gaussian, Linear
from svmviz.svm.solution import SVM

DRAFT_NODES, _SETTLED_NODES = 128, 200  # along each side of a field


def decision(svm: SVM, ctx: Context) -> list[Mark] | None:
    """The picture of f that suits this solution."""
    if np.isinf(svm.margin):
        return [shading(np.full((2, 2), -svm.b + 1e-9), ctx.window)]
    if isinstance(svm.kernel, Linear):
        return hyperplane(svm.w, svm.b, ctx.window)
    return field(svm, ctx)


def shading(values: Floats, window: Window, role: Role = Role.FIELD) -> Field:
    """Values on a grid with its rows from the bottom up. Shades level off past ±1."""
    shades = (
        128 + 127.9 * np.tanh(np.fmin(np.fmax(values[::-1], -9), 9).astype(np.float32))
    ).astype(np.uint8)
    encoded = b64encode(shades.tobytes()).decode()
    return Field(role, window, values.shape[1], encoded, smooth=role is not Role.HEAT)


def field(svm: SVM, ctx: Context) -> list[Mark] | None:
    """f as shades with its −1, 0 and +1 curves, or None where that needs more time."""
    window, in_floats = ctx.window, floats_can_draw(svm)
    if not (in_floats or ctx.allows_slow_work()):
        return None
    nodes = DRAFT_NODES if ctx.draft or not in_floats else _SETTLED_NODES
    even = [np.linspace(*window[:2], nodes), np.linspace(*window[2:], nodes)]
    xs, ys = even
    if not ctx.draft:
        # Grid lines through the support vectors keep each on its own side of the curves as drawn.
        through = window.holds(svm.X[svm.support])[: 300 if in_floats else 64]
        xs, ys = np.union1d(xs, through[:, 0]), np.union1d(ys, through[:, 1])
    try:
        with nullcontext() if in_floats else within(ctx.deadline):
            values = decision_grid(svm, xs, ys)
    except Undecided:
        return None
    shown = values.take(np.searchsorted(ys, even[1]), 0).take(np.searchsorted(xs, even[0]), 1)
    if isinstance(svm.kernel, Gaussian) and svm.b == 0:
        return [shading(shown, window), *_faint_curves(svm, svm.kernel, xs, ys, values, window)]
    return [shading(shown, window), *level_curves(xs, ys, values, window)]


def _faint_curves(
    svm: SVM, kernel: Gaussian, xs: Floats, ys: Floats, values: Floats, window: Window
) -> list[Mark]:
    """With b = 0, f fades to nothing away from the points, and its sign needs care."""
    faint = abs(values) < FAINT
    if faint.mean() < 0.02:
        return level_curves(xs, ys, values, window)
    if is_symmetric(kernel, svm.X, svm.y):
        grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        ratio = log_ratio(kernel, svm.X, svm.alpha * svm.y, grid).reshape(values.shape)
        margins = level_curves(xs, ys, values, window, LEVELS[:2])
        return margins + level_curves(xs, ys, ratio, window, LEVELS[2:])
    foot = window.centre - np.array([0, 0.41]) * window.size
    note = Label(Role.BOUNDARY, foot, "where it is blank, f is too near 0 to tell its sign")
    return [*level_curves(xs, ys, np.where(faint, np.nan, values), window), note]


def level_curves(
    xs: Floats,
    ys: Floats,
    values: Floats,
    window: Window,
    levels: Sequence[tuple[float, Role, str]] = LEVELS,
) -> list[Mark]:
    tracer = contourpy.contour_generator(xs, ys, values, line_type="Separate")
    decimals = int(4.5 - np.log10(window.size.min()))
    inner = Window.around(window.corners, padding=-0.1)
    step = 2 if len(xs) == DRAFT_NODES else 1
    marks: list[Mark] = []
    for level, role, text in levels:
        parts = [_thinned(np.asarray(part), step).round(decimals) for part in tracer.lines(level)]
        marks.append(Curves(role, parts))
        if parts and len(places := inner.holds(np.concatenate(parts))):
            # Each label keeps to its own side of the picture, so that it does not hop about.
            toward = np.array([np.sign(level), level == 0])
            marks.append(Label(role, places[(places @ toward).argmax()], text))
    return marks


def _thinned(curve: Floats, step: int) -> Floats:
    """A moving curve looks the same with fewer corners, and is much cheaper to paint."""
    return np.concatenate([curve[:-1:step], curve[-1:]]) if len(curve) > 30 else curve


def boundary(svm: SVM, window: Window, nodes: int) -> list[Floats]:
    """f = 0 alone, for a picture that holds many. Nothing where float64 could not draw it."""
    if np.isinf(svm.margin) or not (isinstance(svm.kernel, Linear) or floats_can_draw(svm)):
        return []
    if isinstance(svm.kernel, Linear):
        return [visible_part(level_line(svm.w, svm.b, window), window)]
    xs, ys = np.linspace(window.corners[0], window.corners[2], nodes).T
    tracer = contourpy.contour_generator(xs, ys, decision_grid(svm, xs, ys), line_type="Separate")
    return [np.asarray(part) for part in tracer.lines(0)]


def round_levels(low: float, high: float) -> list[float]:
    """About four round values strictly between the two."""
    if not high - low > 1e-9 * max(abs(low), abs(high), 1e-200):
        return []
    power = 10 ** np.floor(np.log10((high - low) / 5))
    step = next(power * k for k in (1, 2, 5, 10) if power * k >= (high - low) / 5)
    multiples = np.arange(np.floor(low / step + 0.02) + 1, np.ceil(high / step - 0.02))
    return [float(multiple * step) for multiple in multiples]
