"""What a view is handed besides its scene."""

from collections.abc import Callable
from copy import copy

import numpy as np
from numpy.typing import ArrayLike

from svmviz.kit.cache import Cache, Memory
from svmviz.kit.clock import Clock
from svmviz.kit.solver import Solver
from svmviz.scene.frame import Frame
from svmviz.scene.notation import CHAPTER, Notation
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Indices
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort


class Context:
    """The tools for one frame. Each does one job, and lives in a module of its own."""

    def __init__(
        self,
        window: Window,
        effort: Effort,
        deadline: Deadline,
        memory: Memory | None = None,
        *,
        notation: Notation = CHAPTER,
        publish: Callable[[Frame], None] = lambda frame: None,
    ) -> None:
        """`memory` is what the board kept from its last frame, and this frame adds to it."""
        memory = {} if memory is None else memory
        self.window = window  # the scene's window, widened to the shape of the board
        self.notation = notation
        self.clock = Clock(effort, deadline)
        self.cache = Cache(memory, self.clock)
        self.solver = Solver(memory, self.clock)
        self.publish = publish  # shows a job's frame so far
        self._rows: Indices | None = None  # if the view has only some of the scene's points

    def places(self, index: ArrayLike) -> Indices:
        """Where these of the view's points stand among the user's, for a text that numbers them."""
        index = np.asarray(index, dtype=np.intp)
        return index if self._rows is None else self._rows[index]

    def for_rows(self, rows: Indices) -> "Context":
        """The same tools, for a view that is handed only these rows of the scene's points."""
        other = copy(self)
        other._rows = rows
        return other

    def with_window(self, window: Window) -> "Context":
        """The same tools, for a picture of another part of the plane."""
        other = copy(self)
        other.window = window
        return other

    def with_notation(self, notation: Notation) -> "Context":
        """The same tools, for a reader of another notation."""
        other = copy(self)
        other.notation = notation
        return other

    def with_publisher(self, publish: Callable[[Frame], None]) -> "Context":
        """The same tools, with a job's frames going to `publish`."""
        other = copy(self)
        other.publish = publish
        return other
