"""The two views of /path with reduced hulls: those that λ gives, and those of a chosen μ."""

import math

import numpy as np

from svmviz.kit import Context, Floats, Frame, Label, Mark, Polygons, Role, SVM, SliderNote
from svmviz.kit import count_readout, drawing, parts, plain, readout, two_classes
from svmviz.lessons.path import charts
from svmviz.svm.hulls import closest_points, closest_points_of
from svmviz.svm.reduced_hulls import parting_mu, reduced_hull

MU_PATH = "params.mu"
_TOLERANCE = 1e-9  # two values of μ that are closer than this share count as equal


def along_the_path(X: Floats, y: Floats, lam: float, ctx: Context) -> Frame:
    """The SVM at λ, between the reduced hulls that it picks, and the charts of every λ."""
    svm = ctx.solver.fit(X, y, lam)
    mu = svm.C / (svm.alpha.sum() / 2)
    board = _hull_marks(X, y, *_reduced_hulls(X, y, mu))
    if math.isfinite(svm.margin):
        marks = drawing.hyperplane(svm.w, svm.b, ctx.window)
        marks += drawing.bridge(closest_points_of(svm))
        # The board is the small picture here, and labels would hide its points.
        board += [mark for mark in marks if not isinstance(mark, Label)]
    return Frame(
        _path_sentence(svm, mu),
        board=board + drawing.badges(svm),
        readouts=[
            parts.margin_readout(svm),
            count_readout("support", len(svm.support), "support vector"),
            count_readout("errors", len(svm.errors), "error", role=Role.ERROR),
            readout("mu", r"\text{largest weight allowed,}\ \mu", mu),
        ],
        panels=charts.path_charts(X, y, lam, ctx),
        large="alphas",
        columns=parts.point_columns(svm),
    )


def _path_sentence(svm: SVM, mu: float) -> str:
    if math.isinf(svm.margin):
        return (
            rf"The reduced hulls, with $\mu = {plain(mu)}$, still meet. So $w = 0$, and "
            "there is no boundary."
        )
    if mu < 1:
        hulls = rf"The hulls are reduced to $\mu = {plain(mu)}$, and"
    else:
        hulls = "The hulls keep their full size, and"
    return (
        f"{len(svm.support)} points push on the band, and {parts.mistakes(svm)}. "
        f"{hulls} the boundary is at a right angle to the shortest arrow between them."
    )


def shrunk(X: Floats, y: Floats, chosen_mu: float, ctx: Context) -> Frame:
    """The reduced hulls at a chosen μ, or at the least μ that both classes allow."""
    least = 1 / int(min(np.count_nonzero(y > 0), np.count_nonzero(y < 0)))
    mu = max(chosen_mu, least)
    parting = _parting(X, y, least, ctx)
    plus, minus = _reduced_hulls(X, y, mu)
    board = _hull_marks(X, y, plus, minus)
    if parting is not None and mu < parting * (1 - _TOLERANCE):
        corners = two_classes(plus, minus)
        arrow = closest_points(corners.X, corners.y)
        gap = float(np.hypot(*arrow.v))
        board += drawing.bridge(arrow, "shortest arrow")
        sentence = rf"At $\mu = {plain(mu)}$ the reduced hulls are {plain(gap)} apart."
    else:
        gap = 0.0
        board.append(drawing.overlap(plus, minus))
        sentence = rf"At $\mu = {plain(mu)}$ the reduced hulls meet."
    return Frame(
        f"{sentence} {_where_they_part(parting)}",
        board=board,
        readouts=[
            readout("gap", r"\text{gap between the hulls}", gap),
            readout("least_mu", r"\text{least possible}\ \mu", least),
            readout("parting_mu", r"\text{apart below}\ \mu", parting),
        ],
        panels=[charts.mu_chart(X, y, mu=mu, parting=parting, ctx=ctx)],
        slider_notes=[_slider_note(least, parting)],
    )


def _parting(X: Floats, y: Floats, least: float, ctx: Context) -> float | None:
    """The μ below which the reduced hulls are apart: ∞ if they always are, and None if never."""
    parting = ctx.cache.recall("parting", lambda: parting_mu(X, y), X, y)
    if parting <= least * (1 + _TOLERANCE):
        return None
    return parting


def _where_they_part(parting: float | None) -> str:
    if parting is None:
        return (
            "They never part, even when the smaller class has shrunk to its mean. So $w = 0$ at "
            r"every $\reg$."
        )
    if math.isinf(parting):
        return r"The whole hulls are apart too, so every $\mu$ belongs to some value of $\reg$."
    return (
        rf"They are apart whenever $\mu$ is below {plain(parting)}. The soft margin never picks a "
        r"larger $\mu$ than that."
    )


def _slider_note(least: float, parting: float | None) -> SliderNote:
    note = SliderNote(MU_PATH)
    if least < 1:
        note.span = (least, 1)
    if parting is not None:
        note.band = (least, min(parting, 1))
        note.mark_title = "hulls apart"
    return note


def _reduced_hulls(X: Floats, y: Floats, mu: float) -> tuple[Floats, Floats]:
    return reduced_hull(X[y > 0], mu), reduced_hull(X[y < 0], mu)


def _hull_marks(X: Floats, y: Floats, plus: Floats, minus: Floats) -> list[Mark]:
    """The reduced hulls with these corners, inside the outlines of the full ones."""
    return [
        Polygons(Role.WIRE, [drawing.hull_of(X[y > 0]), drawing.hull_of(X[y < 0])]),
        Polygons(Role.HULL_PLUS, [plus]),
        Polygons(Role.HULL_MINUS, [minus]),
    ]
