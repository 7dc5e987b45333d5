"""F along a ray of α: s²‖v‖² − 4s, from the proof of Prop 4.1.3."""

import numpy as np

from svmviz.scene.frame import Axis, Curves, Dots, Label, Mark, Panel
from svmviz.scene.theme import Role
from svmviz.scene.window import Window


def ray_panel(title: str, gap: float, wall: float = np.inf, wall_text: str = "") -> Panel:
    """`gap` is ‖v‖. A box stops the ray at s = `wall`."""
    bottom = 2 / gap**2 if gap else np.inf
    reach = 2.3 * bottom if gap else 1.6 * wall if np.isfinite(wall) else 10
    s = np.linspace(0, reach, 60)
    F = s * (s * gap**2 - 4)
    window = Window(0, reach, 1.35 * F.min(), -0.3 * F.min())
    marks: list[Mark] = [Curves(Role.PRIMAL, [np.column_stack([s, F])])]
    if gap:
        lowest = np.array([bottom, -2 * bottom])
        marks += [
            Dots(Role.CLOSEST, lowest[None]),
            Label(Role.CLOSEST, lowest, "s* = 2/‖v*‖²", toward=(0, -1)),
        ]
    else:
        marks.append(
            Label(Role.WITNESS, (s[45], F[45]), "F = −4s has no minimum", toward=(-reach, F.min()))
        )
    if wall < reach:
        marks.append(Curves(Role.CEILING, [np.array([(wall, window.bottom), (wall, window.top)])]))
        marks.append(Label(Role.CEILING, (wall, window.top / 2), wall_text, toward=(1, 0)))
    return Panel("ray", title, window=window, marks=marks, x=Axis("s = Σα/2"), y=Axis("F"))
