"""A panel of thumbnails: many small pictures of one window, laid out in rows."""

import math
from collections import defaultdict

import numpy as np

from svmviz.scene.frame import Axis, Curves, Dots, Mark, Panel, Polygons
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats, Indices


class Tiles:
    def __init__(self, count: int, window: Window) -> None:
        self._columns = 2 ** math.ceil(math.log2(max(count, 1)) / 2) if count > 4 else max(count, 1)
        self._rows, self._window = math.ceil(max(count, 1) / self._columns), window
        self._shapes: dict[tuple[type[Polygons | Curves], Role], list[Floats]] = defaultdict(list)
        self._dots: dict[Role, list[tuple[Floats, Indices]]] = defaultdict(list)

    def _place(self, tile: int, points: Floats) -> Floats:
        row, column = divmod(tile, self._columns)
        unit = (points - self._window.centre) / self._window.size
        return np.asarray((0.93 * unit + (column, -row)).round(3))

    def background(self, tile: int, role: Role) -> None:
        self.add(tile, Polygons, role, self._window.corners)

    def add(self, tile: int, kind: type[Polygons | Curves], role: Role, points: Floats) -> None:
        self._shapes[kind, role].append(self._place(tile, points))

    def dots(self, tile: int, role: Role, points: Floats, index: Indices) -> None:
        self._dots[role].append((self._place(tile, points[index]), index))

    def panel(self, name: str, title: str, note: str = "", equal: bool = True) -> Panel:
        marks: list[Mark] = [kind(role, parts) for (kind, role), parts in self._shapes.items()]
        marks.sort(key=lambda mark: not mark.role.startswith("tile"))
        for role, groups in self._dots.items():
            places, index = (np.concatenate(column) for column in zip(*groups, strict=True))
            marks.append(Dots(role, places, index))
        window, bare = (
            Window(-0.52, self._columns - 0.48, 0.48 - self._rows, 0.52),
            Axis(ticks="none"),
        )
        return Panel(
            name, title, window=window, marks=marks, x=bare, y=bare, equal=equal, note=note
        )
