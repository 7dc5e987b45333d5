"""The numbers and the chart that both views show: a set of points against Thm 4.2.4."""

import math

import numpy as np

from svmviz.kit import Axis, Dots, Label, Mark, Panel, Readout, Role, Segments, Window, readout
from svmviz.theory import bounds


def readouts(size: int, variance: float, gamma: float) -> list[Readout]:
    """For `size` points whose worst labelling has the margin `gamma`."""
    ratio = variance / gamma**2 if gamma > 0 else math.inf
    return [
        readout("gamma", r"\text{worst margin}\ \gamma", gamma),
        readout("variance", r"\text{variance}\ \mathrm{Var}", variance),
        readout("ratio", r"\text{ratio}\ \mathrm{Var}/\gamma^2", ratio),
        readout("bound", rf"\text{{least ratio for {size} points}}", bounds.variance_ratio(size)),
    ]


def chart(size: int, variance: float, gamma: float) -> Panel:
    """Each γ_h of (4.6) as a rung, and these points as a dot that cannot rise above theirs."""
    last = max(14, size + 2)
    rungs = np.array([(h, bounds.gamma(h)) for h in range(2, last + 1)])
    half_rung = np.array([0.4, 0])
    height = gamma / math.sqrt(variance) if gamma > 0 else 0
    dot = np.array([size, height])
    has_room_below = height > 0.12
    marks: list[Mark] = [
        Segments(Role.PRIMAL, rungs - half_rung, rungs + half_rung),
        Label(
            Role.PRIMAL,
            rungs[1] + half_rung,
            r"$\gamma_h$: the most that $h$ points can get",
            toward=(1, 0),
        ),
        Dots(Role.OWN_DOT, dot[None]),
        Label(Role.OWN_DOT, dot, "these points", toward=(0, -1 if has_room_below else 1)),
    ]
    return Panel(
        "ladder",
        "The ladder of margins",
        window=Window(1.3, last + 0.7, -0.04, 1.08),
        marks=marks,
        x=Axis("number of points $h$", ticks="whole"),
        y=Axis(r"margin for the spread, $\gamma/\sqrt{\mathrm{Var}}$"),
    )
