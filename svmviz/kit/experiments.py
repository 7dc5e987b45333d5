"""Experiments: long runs of seeded steps, which can be cut off and continued.

All that a run needs in order to go on is its `Progress`, which is plain data in the board's
memory. However often it is cut off, it ends with the results of an unbroken run.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from svmviz.kit.context import Context
from svmviz.portable.chance import Chance
from svmviz.scene.frame import Frame
from svmviz.svm.budget import Undecided, check_time, within

PROGRESS_SLOT = "experiment"
_PUBLISH_SECONDS = 0.25

Result = TypeVar("Result")


class Progress(NamedTuple):
    """How far a run has come: all that it needs in order to go on."""

    experiment: str  # the same for two runs only if they have the same results
    results: tuple[Any, ...]
    random_state: Mapping[str, Any]  # of the generator, after the last of those results


@dataclass
class Experiment(Generic[Result]):
    """A run of `total` steps, each with one result.

    `step(done, rng)` gives the result after those that are done. It may depend only on its
    arguments, on `seed` and on `inputs`, whose `repr` must tell them apart.

    `show(done)` draws any number of results. Its frame stays on the board after Stop, so it must
    not say that work is under way.
    """

    name: str
    inputs: tuple[object, ...]
    seed: int
    total: int
    step: Callable[[Sequence[Result], Chance], Result]
    show: Callable[[list[Result]], Frame]

    def run(self, ctx: Context) -> Frame:
        """Go on from the board's progress if this is a job, and show the results so far.

        The frame has a `progress` if the run is part of the way through, and can be continued.
        """
        progress = self._progress_in(ctx)
        if len(progress.results) >= self.total or not ctx.clock.allows_slow_work():
            frame = self._frame(progress)
            if ctx.clock.is_draft and not progress.results:
                frame.progress = 0  # no job follows a draft, so nothing else says that it is empty
            return frame
        try:
            with within(ctx.clock.deadline):
                self._advance(progress, ctx)
        except Undecided:
            return self._cut_off(ctx)
        return self._frame(ctx.cache.memory[PROGRESS_SLOT])

    def _progress_in(self, ctx: Context) -> Progress:
        experiment = repr((self.name, self.inputs, self.seed))
        progress: Progress | None = ctx.cache.memory.get(PROGRESS_SLOT)
        if progress is None or progress.experiment != experiment:
            first_state = Chance(self.seed).state
            progress = ctx.cache.memory[PROGRESS_SLOT] = Progress(experiment, (), first_state)
        return progress

    def _advance(self, progress: Progress, ctx: Context) -> None:
        rng = Chance(self.seed)
        rng.state = progress.random_state
        published_at = time.monotonic()
        while len(progress.results) < self.total:
            check_time()
            results = (*progress.results, self.step(progress.results, rng))
            progress = Progress(progress.experiment, results, rng.state)
            ctx.cache.memory[PROGRESS_SLOT] = progress
            if len(results) < self.total and time.monotonic() > published_at + _PUBLISH_SECONDS:
                ctx.publish(self._frame(progress))
                published_at = time.monotonic()

    def _frame(self, progress: Progress) -> Frame:
        frame = self.show(list(progress.results[: self.total]))
        if 0 < len(progress.results) < self.total:
            frame.progress = len(progress.results) / self.total
        return frame

    def _cut_off(self, ctx: Context) -> Frame:
        progress: Progress = ctx.cache.memory[PROGRESS_SLOT]
        frame, done = self._frame(progress), len(progress.results)
        ctx.clock.unfinished = True
        if ctx.clock.deadline.has_passed:
            frame.sentence += f" The time ran out after {done:,} of {self.total:,}."
        else:
            frame.sentence += (
                f" The run ends here: number {done + 1:,} needs more memory or more digits than "
                "are allowed."
            )
            frame.progress = None
        return frame
