"""Pools of worker processes, so that slow work never holds up a drag."""

import contextlib
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import IO, cast

import psutil

import svmviz
from svmviz.board.worker import Order, Report

JOB_SECONDS = 20.0
WORKERS = 2  # in each pool
# While others wait for a worker, a job's time ends after this.
_BUSY_SECONDS = 5.0
# A worker that is this far past the end of its time is stopped by force.
_GRACE_SECONDS = 5.0
_LOOK_SECONDS = 0.25
_RESTING_BYTES = 125_000_000  # a worker that holds more between jobs is replaced
# One thread, and large arrays go back to the system when they are freed.
_LEAN = {
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "2000000",
    "MALLOC_TRIM_THRESHOLD_": "4000000",
}

logger = logging.getLogger("svmviz")


class _Worker:
    """A process that starts when first needed, and again after it dies."""

    def __init__(self, niceness: int, solver_bytes: int) -> None:
        self._arguments = niceness, solver_bytes
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if self._process is None or self._process.poll() is not None:
            # multiprocessing would import the Streamlit script again in the child.
            program = f"from svmviz.board.worker import serve; serve{self._arguments}"
            self._process = subprocess.Popen(
                [sys.executable, "-c", program],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(svmviz.__file__).parent.parent,
                env={**os.environ, **_LEAN},
            )

    def tell(self, order: Order | None) -> None:
        pipe = cast(IO[bytes], cast("subprocess.Popen[bytes]", self._process).stdin)
        pickle.dump(order, pipe)
        pipe.flush()

    def listen(self) -> Report:
        process = cast("subprocess.Popen[bytes]", self._process)
        return cast(Report, pickle.load(cast(IO[bytes], process.stdout)))

    def slim(self) -> None:
        """Python keeps the memory of a large job's small objects, until it ends."""
        with contextlib.suppress(psutil.Error):
            if (
                self._process
                and psutil.Process(self._process.pid).memory_info().rss > _RESTING_BYTES
            ):
                self.kill()
                self.start()

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


class Job:
    """Hands each report to `deliver`, from another thread, until it ends or is cancelled."""

    def __init__(self, order: Order, deliver: Callable[[Report], None]) -> None:
        self._order, self._deliver = order, deliver
        self._lock = threading.RLock()
        self._worker: _Worker | None = None
        self.cancelled = False
        self.ended = threading.Event()

    def cancel(self) -> None:
        """Once this returns, the job delivers nothing more."""
        with self._lock:
            self.cancelled = True
            self._end_its_time()

    def _end_its_time(self) -> None:
        with self._lock, contextlib.suppress(OSError):
            if self._worker:
                self._worker.tell(None)

    def run(self, worker: _Worker, others_wait: Callable[[], bool]) -> None:
        try:
            worker.start()
            # A new process takes a moment to start reading, so this happens outside the lock.
            worker.tell(self._order)
            with self._lock:
                self._worker = worker
                if self.cancelled:
                    self._end_its_time()
            threading.Thread(target=self._watch, args=(worker, others_wait), daemon=True).start()
            while not self._pass_on(worker.listen()):
                pass
        except (EOFError, OSError, pickle.UnpicklingError):
            logger.exception("A worker process stopped")
            worker.kill()
            self._pass_on(Report(None, final=True))
        finally:
            self.ended.set()

    def _watch(self, worker: _Worker, others_wait: Callable[[], bool]) -> None:
        began = time.monotonic()
        end = began + self._order.seconds
        while not self.ended.wait(_LOOK_SECONDS):
            now = time.monotonic()
            if now < end and (self.cancelled or (now > began + _BUSY_SECONDS and others_wait())):
                end = now
                self._end_its_time()
            with self._lock:
                if self._worker and now > end + _GRACE_SECONDS:
                    worker.kill()

    def _pass_on(self, report: Report) -> bool:
        with self._lock:
            if report.final:
                self._worker = None
            if not self.cancelled:
                self._deliver(report)
        return report.final


class Pool:
    """Jobs run in the order that they came."""

    def __init__(self, niceness: int, solver_bytes: int) -> None:
        """`solver_bytes` is for the rows of the Gram matrix that one solve holds."""
        # Last in, first out, so that a second process starts only when two jobs overlap.
        self._idle = [_Worker(niceness, solver_bytes) for _ in range(WORKERS)]
        self._waiting: deque[Job] = deque()
        self._lock = threading.Lock()

    def warm_up(self) -> None:
        with self._lock:
            self._idle[-1].start()

    def submit(self, order: Order, deliver: Callable[[Report], None]) -> Job:
        return self.enqueue(Job(order, deliver))

    def enqueue(self, job: Job) -> Job:
        with self._lock:
            self._waiting = deque(other for other in self._waiting if not other.cancelled)
            self._waiting.append(job)
            if self._idle:
                threading.Thread(target=self._work, args=(self._idle.pop(),), daemon=True).start()
        return job

    def _others_wait(self) -> bool:
        with self._lock:
            return any(not job.cancelled for job in self._waiting)

    def _work(self, worker: _Worker) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._idle.append(worker)
                    return
                job = self._waiting.popleft()
            if not job.cancelled:
                job.run(worker, self._others_wait)
                worker.slim()


# For what a user waits on briefly: frames too heavy for the web process, links and tables.
QUICK = Pool(niceness=5, solver_bytes=6_000_000)
SLOW = Pool(niceness=15, solver_bytes=44_000_000)
