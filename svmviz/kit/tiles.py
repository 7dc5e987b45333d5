"""A panel of thumbnails: many small pictures of one window, laid out in rows."""

import math
from collections import defaultdict

import numpy as np

from svmviz.scene.frame import Axis, Curves, Dots, Mark, Panel, Polygons
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats, Indices


class Tiles:
    """Collects the marks of `count` tiles, numbered from 0, which each show `window`."""

    def __init__(self, count: int, window: Window) -> None:
        count = max(count, 1)
        if count <= 4:
            self._columns = count
        else:  # the least power of two that is at least √count
            self._columns = 2 ** math.ceil(math.log2(count) / 2)
        self._rows = math.ceil(count / self._columns)
        self._window = window
        self._shapes: dict[tuple[type[Polygons | Curves], Role], list[Floats]] = defaultdict(list)
        self._dots: dict[Role, list[tuple[Floats, Indices]]] = defaultdict(list)

    def _place(self, tile: int, points: Floats) -> Floats:
        row, column = divmod(tile, self._columns)
        unit = (points - self._window.centre) / self._window.size
        return np.asarray((0.93 * unit + (column, -row)).round(3))

    def background(self, tile: int, role: Role) -> None:
        """Fill a whole tile."""
        self.add(tile, Polygons, role, self._window.corners)

    def add(self, tile: int, kind: type[Polygons | Curves], role: Role, points: Floats) -> None:
        """Draw a polygon or a curve through `points` on a tile."""
        self._shapes[kind, role].append(self._place(tile, points))

    def dots(self, tile: int, role: Role, points: Floats, index: Indices) -> None:
        """Draw the rows `index` of the scene's `points` on a tile."""
        self._dots[role].append((self._place(tile, points[index]), index))

    def panel(self, name: str, title: str, note: str = "", equal: bool = True) -> Panel:
        """All the tiles as one panel."""
        marks: list[Mark] = [kind(role, parts) for (kind, role), parts in self._shapes.items()]
        marks.sort(key=lambda mark: not mark.role.startswith("tile"))  # backgrounds first
        for role, groups in self._dots.items():
            places, index = (np.concatenate(column) for column in zip(*groups, strict=True))
            marks.append(Dots(role, places, index))
        window = Window(-0.52, self._columns - 0.48, 0.48 - self._rows, 0.52)
        bare = Axis(ticks="none")
        return Panel(
            name, title, window=window, marks=marks, x=bare, y=bare, equal=equal, note=note
        )
