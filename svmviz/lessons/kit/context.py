"""What a view may use besides its scene: warm starts, the clock, and the visible window."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from svmviz.scene.frame import Frame
from svmviz.scene.notation import CHAPTER, Notation
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats, Indices
from svmviz.svm.budget import Deadline, Undecided, within
from svmviz.svm.kernels import Kernel
from svmviz.svm.optimum import TOLERANCE, Optimum
from svmviz.svm.precision import Effort, solve
from svmviz.svm.solution import LINEAR, SVM, read_task
from svmviz.svm.warm import WarmStart

# The extra time for a picture that is right to the eye, when no certified one came in time.
_STAND_IN_SECONDS = 0.1

# What one board keeps between frames, by slot: a warm start, a result and its inputs, or an
# experiment's progress.
Memory: TypeAlias = dict[str, Any]
Result = TypeVar("Result")


@dataclass(eq=False)
class Problem:
    """The problem that a view is about, for the exports."""

    X: Floats
    y: Floats
    lam: float = math.inf
    kernel: Kernel = LINEAR
    about: str = ""  # which points these are, if not simply the scene's
    index: Indices | None = None  # in the scene, if they are some of its points

    def number(self, row: int | np.intp) -> int:
        """As in the table of points."""
        return int(row if self.index is None else self.index[row]) + 1


@dataclass
class Context:
    window: Window  # the scene's window, widened to the shape of the board
    effort: Effort  # DRAFT in mid-drag, QUICK when the pointer rests, FULL in a job
    deadline: Deadline
    memory: Memory = field(default_factory=dict)
    publish: Callable[[Frame], None] = lambda frame: None  # a job's frame so far
    notation: Notation = CHAPTER
    unfinished: bool = False  # this frame lacks something that more time would bring
    problem: Problem | None = None  # the first fit with no slot, unless the view names another
    solved: SVM | None = None  # that fit's result
    given: str = ""  # what else an exported solution must state
    _stand_in: Deadline | None = None
    _optima: list[Optimum] = field(default_factory=list)

    @property
    def draft(self) -> bool:
        return self.effort is Effort.DRAFT

    @property
    def in_job(self) -> bool:
        return self.effort is Effort.FULL

    def allows_slow_work(self) -> bool:
        """True in a job. Elsewhere it asks for one, and the view leaves that work out."""
        self.unfinished |= not self.in_job
        return self.in_job

    def fit(
        self, X: Floats, y: Floats, lam: float = math.inf, kernel: Kernel = LINEAR, slot: str = ""
    ) -> SVM:
        """Like `svmviz.fit`. A view with several problems gives each its own `slot`."""
        task = read_task(X, y, kernel, lam)
        if not (slot or self.problem):
            self.problem = Problem(X, y, lam, kernel)
        warm = self.memory.get(slot)
        guess = warm.guess_for(task) if warm else None
        try:
            with within(self.deadline):
                optimum = solve(task, guess, self.effort)
        except Undecided:
            self.unfinished = True
            if self.draft:
                raise
            self._stand_in = self._stand_in or Deadline(_STAND_IN_SECONDS)
            with within(self._stand_in):
                optimum = solve(task, guess, Effort.DRAFT)
        self.memory[slot] = WarmStart.of(optimum)
        self._optima.append(optimum)
        svm = SVM(optimum)
        self.solved = self.solved if slot else svm
        return svm

    def recall(
        self, slot: str, compute: Callable[[], Result], *inputs: object, live: bool = True
    ) -> Result:
        """`compute()`, or its last result if `inputs` are as they were.

        Raises `Undecided` when time runs out and, unless `live`, rather than compute in a draft.
        """
        key = [part.tobytes() if isinstance(part, np.ndarray) else part for part in inputs]
        known, result = self.memory.get(slot, (None, None))
        if known != key:
            try:
                if self.draft and not live:
                    raise Undecided("This waits until the pointer rests.")
                with within(self.deadline):
                    result = compute()
            except Undecided:
                self.unfinished = True
                raise
            self.memory[slot] = key, result
        return cast(Result, result)

    def trust(self) -> str:
        """How the fits of this frame were checked."""
        if self.draft or not self._optima:
            return ""
        if not all(optimum.is_within(TOLERANCE) for optimum in self._optima):
            return "approximate"
        rounded = [fit.arithmetic for fit in self._optima if fit.arithmetic.eps]
        if not rounded:
            return "exact"
        return f"certified in {min(rounded, key=lambda kind: kind.eps).name} arithmetic"
