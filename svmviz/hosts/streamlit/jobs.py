"""Pools of worker processes, so that slow work never holds up a drag, or any brief work."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from svmviz.hosts.streamlit.supervisor import Supervisor
from svmviz.hosts.streamlit.worker import Order, Report

JOB_SECONDS = 20.0
WORKERS = 2  # in each pool
_SHORT_TURN_SECONDS = 0.5  # then a job gives way to one that ranks before it
_LONG_TURN_SECONDS = 5.0  # then it gives way to any


class Job(ABC):
    """Work for a pool, which calls these methods from its own threads."""

    def __init__(self) -> None:
        self.cancelled = False
        self.is_waiting = False  # every worker is busy with another job
        self.goes_first = False
        self.arrived = time.monotonic()
        self.turn_began: float | None = None  # None until its first turn
        self.seconds_used = 0.0  # in earlier turns whose work was kept
        self.ended = threading.Event()

    @property
    def turn_seconds(self) -> float:
        """The time since its latest turn began."""
        return 0.0 if self.turn_began is None else time.monotonic() - self.turn_began

    @abstractmethod
    def order(self) -> Order:
        """What a worker is to do in the next turn."""

    @abstractmethod
    def deliver(self, report: Report) -> None:
        """Take a result so far, or the final one."""

    def keep_work(self, value: Any) -> bool:
        """Take the result of a turn that was cut short. True if the next can go on from it."""
        return False

    def announce(self) -> None:  # noqa: B027
        """`is_waiting` may have changed."""


class SingleJob(Job):
    """One order, whose reports go to one receiver."""

    def __init__(self, order: Order, receiver: Callable[[Report], None]) -> None:
        super().__init__()
        self._order, self._receiver = order, receiver
        self._lock = threading.RLock()

    def order(self) -> Order:
        return self._order

    def deliver(self, report: Report) -> None:
        with self._lock:
            if not self.cancelled:
                self._receiver(report)

    def cancel(self) -> None:
        """Once this returns, the job delivers nothing more."""
        with self._lock:
            self.cancelled = True


class Pool:
    """Jobs run to their end, in the order that they came, unless one `goes_first`."""

    def __init__(self, niceness: int, solver_bytes: int) -> None:
        """`solver_bytes` is for the rows of the Gram matrix that one solve holds."""
        # Last in, first out, so that a second process starts only when two jobs overlap.
        self._idle = [Supervisor(niceness, solver_bytes) for _ in range(WORKERS)]
        self._waiting: list[Job] = []
        self._running: list[Job] = []  # in the order that their turns began
        self._lock = threading.Lock()

    def warm_up(self) -> None:
        """Start one worker now, so that the first job need not wait for its imports."""
        with self._lock:
            self._idle[-1].start()

    def submit(
        self, order: Order, receiver: Callable[[Report], None], *, goes_first: bool = False
    ) -> SingleJob:
        """Start or queue `order`. `receiver` gets its reports, in another thread."""
        job = SingleJob(order, receiver)
        job.goes_first = goes_first
        self.enqueue(job)
        return job

    def enqueue(self, job: Job) -> None:
        """Start the job if a worker is idle, or else let it wait for one."""
        with self._lock:
            if self._idle:
                self._running.append(job)
                worker = self._idle.pop()
                threading.Thread(target=self._work, args=(worker, job), daemon=True).start()
                return
            job.is_waiting = True
            self._waiting = [other for other in self._waiting if not other.cancelled]
            self._waiting.append(job)
        job.announce()

    def _work(self, worker: Supervisor, job: Job | None) -> None:
        while job:
            if job.cancelled:
                job.ended.set()
            else:
                self._give_turn(worker, job)
                worker.replace_if_large()
            with self._lock:
                self._running.remove(job)
                job = min(self._waiting, key=self._place, default=None)
                if job:
                    self._waiting.remove(job)
                    job.is_waiting = False
                    self._running.append(job)
                else:
                    self._idle.append(worker)

    def _give_turn(self, worker: Supervisor, job: Job) -> None:
        def note_start() -> None:
            job.turn_began = time.monotonic()

        job.announce()
        report = worker.run(
            job.order(),
            on_start=note_start,
            on_report=job.deliver,
            must_stop=partial(self._must_stop, job),
        )
        self._end_turn(job, report)

    def _place(self, job: Job) -> tuple[float, ...]:
        """The job with the lowest place goes first."""
        return not job.goes_first, job.arrived

    def _must_stop(self, job: Job) -> bool:
        return job.cancelled

    def _end_turn(self, job: Job, report: Report) -> None:
        job.deliver(report)
        job.ended.set()


class _Rank(NamedTuple):
    """The least goes first. An earlier field outranks all the later ones."""

    has_had_a_turn: bool
    long_turns_used: float
    age: float


class TurnTakingPool(Pool):
    """For jobs of unknown length, where a brief one must not wait for long ones.

    Jobs that have had no turn go first, and then those that have had the fewest long turns. Among
    equals the newest goes first, since it is the likeliest to be brief.

    A running job gives way after a short turn to one that goes before it. It later goes on, or
    starts again if its work cannot be kept. The job that has run longest is spared this, so that
    one always gets somewhere.

    After a long turn, it gives way to any job. If its work cannot be kept, it ends there.
    """

    def _place(self, job: Job) -> tuple[float, ...]:
        return _Rank(
            has_had_a_turn=job.turn_began is not None,
            long_turns_used=job.seconds_used // _LONG_TURN_SECONDS,
            age=-job.arrived,
        )

    def _must_stop(self, job: Job) -> bool:
        if job.cancelled:
            return True
        with self._lock:
            waiting = [other for other in self._waiting if not other.cancelled]
            longest = next((other for other in self._running if not other.cancelled), None)
        if job.turn_seconds > _LONG_TURN_SECONDS:
            return bool(waiting)
        if job.turn_seconds > _SHORT_TURN_SECONDS and job is not longest:
            return any(self._place(other) < self._place(job) for other in waiting)
        return False

    def _end_turn(self, job: Job, report: Report) -> None:
        if report.is_cut_short and not job.cancelled and self._gets_another_turn(job, report):
            with self._lock:
                job.is_waiting = True
                self._waiting.append(job)
            job.announce()
        else:
            super()._end_turn(job, report)

    def _gets_another_turn(self, job: Job, report: Report) -> bool:
        seconds = job.turn_seconds
        if not job.keep_work(report.value):
            return seconds < _LONG_TURN_SECONDS
        job.seconds_used += seconds
        return job.seconds_used < JOB_SECONDS


# For what a user waits on briefly: frames too heavy for the web process, and most files.
QUICK = Pool(niceness=5, solver_bytes=6_000_000)
SLOW = TurnTakingPool(niceness=15, solver_bytes=44_000_000)
