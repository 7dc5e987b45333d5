"""The charts of /path: one sweep of the box, drawn against λ."""

import numpy as np

from svmviz.kit.context import Context
from svmviz.kit.controls import LAMBDA
from svmviz.scene.frame import Axis, Curves, Drag, Label, Later, Mark, Panel, Table
from svmviz.scene.notation import REGULARISATION
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import Undecided
from svmviz.svm.path import BoxPath, box_path

BOXES = np.array([float(f"{C:.3g}") for C in np.logspace(-3, 3, 61)])
SPAN = (0.0316, 31.6)
_LAMBDAS = np.sqrt(BOXES)
_TITLES = {
    "alphas": "Every α, as a share of the ceiling ⟦λ²¦C⟧",
    "margins": "The margin",
    "counts": "Points with α > 0, and errors",
}


def _sweep(X: Floats, y: Floats, ctx: Context) -> BoxPath | None:
    try:
        return ctx.cache.recall("sweep", lambda: box_path(X, y, BOXES), X, y, live=False)
    except Undecided:
        return None


def panels(X: Floats, y: Floats, lam: float, ctx: Context) -> list[Panel | Table | Later]:
    if (path := _sweep(X, y, ctx)) is None:
        return [Later(name, title) for name, title in _TITLES.items()]

    def chart(name: str, bottom: float, top: float, marks: list[Mark], up: Axis) -> Panel:
        cursor = Curves(Role.OWN_LINE, [np.array([(lam, bottom), (lam, top)])])
        window, drag = Window(*SPAN, bottom, top), Drag(LAMBDA.path, axis=0, limits=SPAN)
        across = Axis.of(REGULARISATION, log=True)
        return Panel(
            name, _TITLES[name], window=window, marks=[*marks, cursor], x=across, y=up, drags=[drag]
        )

    alphas: list[Mark] = []
    for role, sign in ((Role.THREAD_PLUS, 1), (Role.THREAD_MINUS, -1)):
        index = np.flatnonzero((y == sign) & path.alpha.any(axis=0))
        alphas.append(Curves(role, [_thread(path.alpha[:, i]) for i in index], index))
    finite = np.isfinite(path.margin)
    margins = np.column_stack([_LAMBDAS, path.margin])[finite]
    least, most = (margins[:, 1].min(), margins[:, 1].max()) if finite.any() else (1, 1)
    widths: list[Mark] = [Curves(Role.PRIMAL, [margins])]
    if not finite.all():
        widths.append(Label(Role.PRIMAL, (8, most), "w = 0 where blank"))
    counts: list[Mark] = [
        Curves(Role.PRIMAL, [np.column_stack([_LAMBDAS, path.support])]),
        Curves(Role.SLACK, [np.column_stack([_LAMBDAS, path.errors])]),
        Label(Role.PRIMAL, (_LAMBDAS[52], path.support[52]), "α > 0", toward=(0, 1)),
        Label(Role.SLACK, (_LAMBDAS[6], path.errors[6]), "errors", toward=(0, 1)),
    ]
    return [
        chart("alphas", -0.06, 1.06, alphas, Axis()),
        chart("margins", least / 3, 3 * most, widths, Axis(log=True)),
        chart("counts", -0.06 * len(y), 1.1 * len(y), counts, Axis(ticks="whole")),
    ]


def _thread(alpha: Floats) -> Floats:
    """One point's α, without the nodes inside a straight run along the ceiling or the floor."""
    state = (alpha == BOXES).astype(int) - (alpha == 0)
    straight = np.pad(
        (state[1:-1] != 0) & (state[:-2] == state[1:-1]) & (state[2:] == state[1:-1]), 1
    )
    return np.asarray(np.column_stack([_LAMBDAS, alpha / BOXES])[~straight])


def mu_panel(X: Floats, y: Floats, mu: float, parting: float, ctx: Context) -> Panel | Later:
    name, title = "reach", "The μ = C/s that each ⟦λ¦C⟧ gives"
    if (path := _sweep(X, y, ctx)) is None:
        return Later(name, title)

    def level(role: Role, value: float, text: str, lam: float, side: int) -> list[Mark]:
        return [
            Curves(role, [np.column_stack([SPAN, (value, value)])]),
            Label(role, (lam, value), text, toward=(0, side)),
        ]

    reached = np.minimum(2 * BOXES / path.alpha.sum(axis=1), 2)
    marks = [
        Curves(Role.PRIMAL, [np.column_stack([_LAMBDAS, reached])]),
        *level(Role.OWN_LINE, mu, "your μ", 8, -1),
    ]
    if np.isfinite(parting):
        marks += level(Role.GHOST, parting, "the hulls part", 0.12, 1)
    return Panel(
        name, title, window=Window(*SPAN, 0, 1.1), marks=marks, x=Axis.of(REGULARISATION, log=True)
    )
