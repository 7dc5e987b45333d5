"""The view of /shattering that sets the number of labellings against its bounds."""

import math
from collections.abc import Callable
from typing import TypeAlias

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

_H = 3  # the VC dimension of lines
Count: TypeAlias = Callable[[int], float | None]  # of labellings, for n points; None if it has none


def view(X: Floats, board: list[Mark], ctx: Context) -> Frame:
    size = len(X)
    made = ctx.cache.recall("count", lambda: len(half_planes(X)), X)
    return Frame(
        _sentence(size, made),
        board=board,
        readouts=[
            readout("made", r"\text{labellings made}", made),
            readout("phi", r"\Phi_n^3", _phi(size)),
            readout("entropy_bound", r"\exp(n H(3/n))", _entropy_bound(size)),
            readout("outer_bound", r"(en/3)^3", _outer_bound(size)),
        ],
        panels=[_growth(size, made)],
    )


def _all(n: int) -> int:
    return int(2**n)


def _phi(n: int) -> int:
    return phi(n, _H)


def _entropy_bound(n: int) -> float | None:
    logarithm, _ = log_phi_bounds(n, _H)
    return None if logarithm is None else math.exp(logarithm)


def _outer_bound(n: int) -> float | None:
    _, logarithm = log_phi_bounds(n, _H)
    return None if logarithm is None else math.exp(logarithm)


def _sentence(size: int, made: int) -> str:
    sentence = (
        f"Lines make {made} of the {2**size} labellings of your {count(size, 'point')}. Their VC "
        f"dimension is h = 3, which allows at most Φ = {_phi(size)}."
    )
    if size >= 2 * _H:
        return sentence
    if size > _H:
        # The chapter prints exp(n·H(h/n)) as a bound for these sizes too.
        as_printed = (size / _H) ** _H * (size / (size - _H)) ** (size - _H)
        if as_printed < _phi(size):
            return (
                f"{sentence} The entropy bound needs n ≥ 2h = 6. Used here it would give "
                f"{plain(as_printed)}, below Φ."
            )
    return f"{sentence} The entropy bound needs n ≥ 2h = 6, so it says nothing here."


def _growth(size: int, made: int) -> Panel:
    last = max(12, size + 2)
    top = 4 * (_outer_bound(last) or 1)

    def curve(value: Count, role: Role, text: str, *, label_at: int, side: int) -> list[Mark]:
        points = np.array([(n, value(n)) for n in range(1, last + 1) if value(n)], dtype=float)
        place = (label_at, value(label_at) or 1)
        return [Curves(role, [points]), Label(role, place, text, toward=(-side, side * top / 50))]

    last_in_view = min(last, int(math.log2(top)))  # 2ⁿ leaves the chart at its top
    marks = [
        *curve(_all, Role.GHOST, "2ⁿ", label_at=last_in_view, side=1),
        *curve(_outer_bound, Role.CIRCLE, "(en/3)³", label_at=4, side=1),
        *curve(_entropy_bound, Role.DUAL, "entropy bound", label_at=last - 1, side=-1),
        *curve(_phi, Role.PRIMAL, "Φ", label_at=last - 2, side=-1),
        Dots(Role.WITNESS, np.array([(size, made)], dtype=float)),
        Label(Role.WITNESS, (size, made), "your points", toward=(0, -1), gap=6),
    ]
    return Panel(
        "growth",
        "Labellings against the number of points n",
        window=Window(0.5, last + 0.5, 1, top),
        marks=marks,
        x=Axis(ticks="whole"),
        y=Axis(log=True),
    )
