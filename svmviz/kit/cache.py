"""Slow results that a board keeps from one frame to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from svmviz.kit.clock import Clock
from svmviz.svm.budget import Undecided, within

# All that one board keeps, by slot: a warm start, a result with its inputs, or an experiment's
# progress. It only saves time, so a host may drop it.
Memory: TypeAlias = dict[str, Any]
Result = TypeVar("Result")


@dataclass
class Cache:
    memory: Memory
    clock: Clock

    def recall(
        self, slot: str, compute: Callable[[], Result], *inputs: object, live: bool = True
    ) -> Result:
        """The result of `compute()`, which is called again only when `inputs` change.

        `slot` names the result. Set `live` to false if it is too slow to follow a drag.

        Raises `Undecided` when the time runs out, and in a draft that would have to compute a
        result that is not `live`.
        """
        key = [part.tobytes() if isinstance(part, np.ndarray) else part for part in inputs]
        last_key, result = self.memory.get(slot, (None, None))
        if last_key == key:
            return cast(Result, result)
        try:
            if self.clock.is_draft and not live:
                raise Undecided("This waits until the pointer rests.")
            with within(self.clock.deadline):
                result = compute()
        except Undecided:
            self.clock.unfinished = True
            raise
        self.memory[slot] = key, result
        return result
