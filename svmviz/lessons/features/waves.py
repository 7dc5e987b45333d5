"""What both views of /features do with waves: draw them at random, and picture their rule."""

import numpy as np

from svmviz.kit import Badges, Context, Indices, Mark, Role, SVM, fields, shading
from svmviz.theory.features import Features, aggregate


def drawn_for(svm: SVM, ctx: Context, *, sigma: float, size: int, seed: int) -> Features:
    """`size` waves that suit this SVM. Raises `TooThin` if hardly any does."""
    inputs = (svm.X, svm.y, sigma, size, seed, ctx.clock.is_draft)
    return ctx.cache.recall("features", lambda: aggregate(svm, sigma, size, seed), *inputs)


def misclassified(waves: Features, b: float, svm: SVM) -> Indices:
    """Those of the SVM's points that the rule Σ weight·f_θ − b gets wrong."""
    is_called_blue = waves(svm.X) @ waves.weights >= b
    return np.flatnonzero(is_called_blue != (svm.y > 0))


def picture(waves: Features, b: float, wrong: Indices, ctx: Context) -> list[Mark]:
    """The rule Σ weight·f_θ − b on the board, with a tag on the points that are `wrong`."""
    window = ctx.window
    nodes = 96 if ctx.clock.is_draft else 160
    xs = np.linspace(window.left, window.right, nodes)
    ys = np.linspace(window.bottom, window.top, nodes)
    values = waves.on_grid(xs, ys) - b
    levels = [(0, Role.BOUNDARY, "$m$ waves")]
    boundary = fields.level_curves(xs, ys, values, window, levels=levels)
    return [shading(values, window), *boundary, Badges(Role.ERROR, wrong)]
