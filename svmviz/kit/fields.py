"""A function over the board, as shades and level curves."""

from collections.abc import Sequence
from contextlib import nullcontext

import contourpy
import numpy as np

from svmviz.kit.context import Context
from svmviz.kit.drawing import LEVELS, hyperplane, level_line, visible_part
from svmviz.kit.shades import Grid, shade_under, shading, uneven_shading
from svmviz.scene.frame import Curves, Label, Mark
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats, to_float
from svmviz.svm.budget import Undecided, within
from svmviz.svm.faint import FAINT, is_symmetric, log_ratio
from svmviz.svm.field import decision_grid, floats_can_draw
from svmviz.svm.kernels import Gaussian, Linear
from svmviz.svm.solution import SVM

# Nodes along each side of a field.
DRAFT_NODES = 128
_SETTLED_NODES = 200
# Further grid lines go through at most this many points.
_MOST_LINES = 600
_MOST_DRAFT_LINES = 250
_MOST_LONG_FLOAT_LINES = 64
_THROUGH_SUPPORT = 300  # a settled frame starts with lines through this many support vectors
_ROUNDS = 4  # of adding lines, since a new line can spoil the shade under another point
_VISIBLE_SHADE = 0.05  # on the scale from −1 to +1
_FLAT = 1e-3  # a rule whose f varies by less is drawn relative to its level
_HARDLY_ANY = 0.02  # if a smaller share of the grid is too faint for a sign, it is drawn as usual
_FEW_CORNERS = 30  # a curve with no more is never thinned


def decision(svm: SVM, ctx: Context) -> list[Mark] | None:
    """The picture of f that suits this solution, or None where that needs more time."""
    if np.isinf(svm.margin):
        return [shading(np.full((2, 2), -svm.b), ctx.window)]
    if isinstance(svm.kernel, Linear):
        return hyperplane(svm.w, svm.b, ctx.window)
    return field(svm, ctx)


def field(svm: SVM, ctx: Context) -> list[Mark] | None:
    """f as shades with its −1, 0 and +1 curves, or None where that needs more time."""
    in_floats = floats_can_draw(svm)
    if not (in_floats or ctx.clock.allows_slow_work()):
        return None
    try:
        with nullcontext() if in_floats else within(ctx.clock.deadline):
            return _field_marks(svm, ctx.window, is_draft=ctx.clock.is_draft, in_floats=in_floats)
    except Undecided:
        return None


def _field_marks(svm: SVM, window: Window, is_draft: bool, in_floats: bool) -> list[Mark]:
    """A bump can be narrower than a cell, so the grid gains lines through points that need them."""
    if not in_floats:
        nodes, most_lines = DRAFT_NODES, _MOST_LONG_FLOAT_LINES
    elif is_draft:
        nodes, most_lines = DRAFT_NODES, _MOST_DRAFT_LINES
    else:
        nodes, most_lines = _SETTLED_NODES, _MOST_LINES
    even = np.linspace(*window[:2], nodes), np.linspace(*window[2:], nodes)
    level = _nearest_level(svm)

    def grid_through(points: Floats) -> Grid:
        xs, ys = even
        if len(points):
            xs, ys = np.union1d(xs, points[:, 0]), np.union1d(ys, points[:, 1])
        return Grid(xs, ys, decision_grid(svm, xs, ys, less=level))

    def wrongly_shaded(grid: Grid, tolerance: float) -> Floats:
        return _wrongly_shaded(svm, _raised(grid, level), window, tolerance)

    # Lines through the support vectors keep each on its own side of the curves as drawn.
    through = svm.X[:0] if is_draft else window.holds(svm.X[svm.support])
    through = through[: min(_THROUGH_SUPPORT, most_lines)]
    grid = grid_through(through)
    tolerance = _VISIBLE_SHADE if is_draft else 0
    coarse = grid.at(*even)
    if not len(wrongly_shaded(coarse, tolerance)):
        shades = shading(_raised(coarse, level).values, window)
        return [shades, *_curves(svm, grid, level, window)]
    for _ in range(_ROUNDS):
        missed = wrongly_shaded(grid, tolerance)
        if not len(missed) or len(through) == most_lines:
            break
        through = np.vstack([through, missed])[:most_lines]
        grid = grid_through(through)
    marks = [uneven_shading(_raised(grid, level), window), *_curves(svm, grid, level, window)]
    if len(wrongly_shaded(grid, _VISIBLE_SHADE)):
        marks.append(
            _note("near some points, $f$ changes too fast to be drawn", window, below_centre=0.46)
        )
    return marks


def _nearest_level(svm: SVM) -> int:
    """−1, 0 or +1 for a rule that is nearly flat at that value, and 0 for any other."""
    is_flat = svm._optimum.scale < _FLAT
    rounds_to_a_level = abs(svm.b) < 1.5
    return round(-svm.b) if is_flat and rounds_to_a_level else 0


def _raised(grid: Grid, level: int) -> Grid:
    """The grid of f, from that of f − `level`."""
    return grid._replace(values=grid.values + level) if level else grid


def _wrongly_shaded(svm: SVM, grid: Grid, window: Window, tolerance: float) -> Floats:
    """The training points in view under which the shade has the wrong sign, by over `tolerance`."""
    in_view = window.contains(svm.X)
    points = svm.X[in_view]
    f = svm.training_decision[in_view]
    shade = shade_under(grid, points)
    return np.asarray(points[(shade * np.sign(f) < 0) & (abs(shade - np.tanh(f)) > tolerance)])


def _note(text: str, window: Window, below_centre: float) -> Label:
    return Label(Role.BOUNDARY, window.centre - np.array([0, below_centre]) * window.size, text)


def _curves(svm: SVM, grid: Grid, level: int, window: Window) -> list[Mark]:
    """The −1, 0 and +1 curves, from a grid of f − `level`."""
    xs, ys, values = grid
    levels = [(height - level, role, text) for height, role, text in LEVELS]
    if not (isinstance(svm.kernel, Gaussian) and svm.b == 0):
        return level_curves(xs, ys, values, window, levels)
    # With b = 0, f fades to nothing away from the points, and its sign needs care.
    optimum = svm._optimum
    faint = abs(values) < max(FAINT * to_float(optimum.scale), to_float(optimum.blur))
    if faint.mean() < _HARDLY_ANY:
        return level_curves(xs, ys, values, window)
    if is_symmetric(svm.kernel, svm.X, svm.y):
        nodes = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        ratio = log_ratio(svm.kernel, svm.X, svm.alpha * svm.y, nodes).reshape(values.shape)
        margins = level_curves(xs, ys, values, window, LEVELS[:2])
        return margins + level_curves(xs, ys, ratio, window, LEVELS[2:])
    note = _note("where it is blank, $f$ is too near 0 to tell its sign", window, below_centre=0.41)
    return [*level_curves(xs, ys, np.where(faint, np.nan, values), window), note]


def level_curves(
    xs: Floats,
    ys: Floats,
    values: Floats,
    window: Window,
    levels: Sequence[tuple[float, Role, str]] = LEVELS,
) -> list[Mark]:
    """A labelled curve for each (height, role, text) of `levels`. `values` has a row per y."""
    tracer = contourpy.contour_generator(xs, ys, values, line_type="Separate")
    decimals = int(4.5 - np.log10(window.size.min()))  # finer than a pixel, and short to send
    inner = Window.around(window.corners, padding=-0.1)
    step = 2 if len(xs) == DRAFT_NODES else 1
    marks: list[Mark] = []
    for level, role, text in levels:
        parts = [_thinned(np.asarray(part), step).round(decimals) for part in tracer.lines(level)]
        marks.append(Curves(role, parts))
        if not parts:
            continue
        places = inner.holds(np.concatenate(parts))
        if len(places):
            # Each label keeps to its own side of the picture, so that it does not hop about:
            # that of level 0 to the top, and the others to the right or the left by their sign.
            toward = np.array([0, 1] if level == 0 else [np.sign(level), 0])
            marks.append(Label(role, places[(places @ toward).argmax()], text))
    return marks


def _thinned(curve: Floats, step: int) -> Floats:
    """A moving curve looks the same with fewer corners, and is much cheaper to paint."""
    return np.concatenate([curve[:-1:step], curve[-1:]]) if len(curve) > _FEW_CORNERS else curve


def boundary(svm: SVM, window: Window, nodes: int) -> list[Floats]:
    """f = 0 alone, for a picture that holds many. Nothing where float64 could not draw it."""
    if np.isinf(svm.margin):
        return []
    if isinstance(svm.kernel, Linear):
        return [visible_part(level_line(svm.w, svm.b, window), window)]
    if not floats_can_draw(svm):
        return []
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
