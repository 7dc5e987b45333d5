"""The view of /shattering that sets the number of labellings against its bounds."""

import math
from collections.abc import Callable

import numpy as np

from svmviz.kit.context import Context
from svmviz.scene.frame import Axis, Curves, Dots, Frame, Label, Mark, Panel
from svmviz.scene.numbers import count, plain
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.theory.counting import log_phi_bounds, phi
from svmviz.theory.shattering import half_planes

_DIMENSION = 3  # of half-planes


def _bound(which: int, size: int) -> float | None:
    value = log_phi_bounds(size, _DIMENSION)[which]
    return None if value is None else math.exp(value)


def count_view(X: Floats, board: list[Mark], ctx: Context) -> Frame:
    size = len(X)
    made, most = ctx.cache.recall("count", lambda: len(half_planes(X)), X), phi(size, _DIMENSION)
    last = max(12, size + 2)
    top = 4 * (_bound(1, last) or 1)

    def curve(
        role: Role, text: str, value: Callable[[int], float | None], at: int, side: int
    ) -> list[Mark]:
        points = np.array([(n, value(n)) for n in range(1, last + 1) if value(n)], dtype=float)
        return [
            Curves(role, [points]),
            Label(role, (at, value(at) or 1), text, toward=(-side, side * top / 50)),
        ]

    marks = [
        *curve(Role.GHOST, "2ⁿ", lambda n: 2**n, min(last, int(math.log2(top))), 1),
        *curve(Role.CIRCLE, "(en/3)³", lambda n: _bound(1, n), 4, 1),
        *curve(Role.DUAL, "entropy bound", lambda n: _bound(0, n), last - 1, -1),
        *curve(Role.PRIMAL, "Φ", lambda n: phi(n, _DIMENSION), last - 2, -1),
        Dots(Role.WITNESS, np.array([(size, made)], dtype=float)),
        Label(Role.WITNESS, (size, made), "your points", toward=(0, -1), gap=6),
    ]
    limit = ""
    if size < 2 * _DIMENSION:
        limit = " The entropy bound needs n ≥ 2h = 6, so it says nothing here."
    if (
        size > _DIMENSION
        and (printed := (size / 3) ** 3 * (size / (size - 3)) ** (size - 3)) < most
    ):
        limit = (
            " The entropy bound needs n ≥ 2h = 6. Used here it would give "
            f"{plain(printed)}, below Φ."
        )
    return Frame(
        f"Lines make {made} of the {2**size} labellings of your {count(size, 'point')}. Their VC "
        "dimension is "
        f"h = 3, which allows at most Φ = {most}.{limit}",
        board=board,
        readouts=[
            readout("made", r"\text{labellings made}", made),
            readout("phi", r"\Phi_n^3", most),
            readout("entropy_bound", r"\exp(n H(3/n))", _bound(0, size), digits=4),
            readout("outer_bound", r"(en/3)^3", _bound(1, size), digits=4),
        ],
        panels=[
            Panel(
                "growth",
                "Labellings against the number of points n",
                window=Window(0.5, last + 0.5, 1, top),
                marks=marks,
                x=Axis(ticks="whole"),
                y=Axis(log=True),
            )
        ],
    )
