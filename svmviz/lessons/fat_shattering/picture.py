"""The pictures of a family that all three views share: the grid to edit, and the thumbnails."""

from dataclasses import dataclass, field

import numpy as np

from svmviz.kit import Axis, Curves, Dots, Floats, Frame, Mark, Panel, Pick, Role, Tiles, Window
from svmviz.lessons.fat_shattering.settings import Family, cell
from svmviz.theory.fat_shattering import Function

_SPREAD = 0.3  # functions are drawn up to this far apart, so that none hides another


@dataclass
class Finding:
    """What a view finds in the family."""

    frame: Frame  # its sentence, numbers and charts
    marks: list[Mark] = field(default_factory=list)  # for the grid, behind the functions
    highlights: dict[int, Role] = field(default_factory=dict)  # by the index of the function


def grid(family: Family, finding: Finding, edited: int) -> Panel:
    """Every function as a zigzag, and a knob at each place of the `edited` one."""
    marks = list(finding.marks)
    for index, function in enumerate(family.functions):
        shift = 0 if index == edited else _SPREAD * (index + 0.5) / family.size - _SPREAD / 2
        marks.append(
            Curves(finding.highlights.get(index, Role.GHOST_THREAD), [_zigzag(function, shift)])
        )
    own = _zigzag(family.functions[edited])
    marks += [Curves(Role.OWN_LINE, [own]), Dots(Role.SUPPORT_DOT, own[1:-1])]
    marks += [
        Pick(
            Role.OWN_LINE,
            at=(place + 1, value),
            title=f"The score of function {edited + 1} at place {place + 1}",
            path=cell(edited, place).path,
            span=(1, family.b),
        )
        for place, value in enumerate(family.functions[edited])
    ]
    return Panel(
        "stage",
        "",
        window=_window(family),
        marks=marks,
        x=Axis("place $x$", ticks="whole"),
        y=Axis("score $f(x)$", ticks="whole"),
    )


def thumbnails(family: Family, finding: Finding, edited: int) -> Panel:
    """Each function in a small picture of its own."""
    tiles = Tiles(family.size, _window(family))
    for index, function in enumerate(family.functions):
        tiles.background(index, Role.TILE_LIT if index in finding.highlights else Role.TILE)
        tiles.add(index, Curves, finding.highlights.get(index, Role.CIRCLE), _zigzag(function))
    tiles.background(edited, Role.TILE_CHOSEN)
    return tiles.panel("family", "Each function", note="The purple frame marks the chosen one.")


def _window(family: Family) -> Window:
    return Window(0.4, family.n + 0.6, 0.4, family.b + 0.6)


def _zigzag(function: Function, shift: float = 0) -> Floats:
    """With a short level piece at each end, so that one place still draws something."""
    places = [0.8, *range(1, len(function) + 1), len(function) + 0.2]
    values = np.array([function[0], *function, function[-1]])
    return np.column_stack([places, values + shift])
