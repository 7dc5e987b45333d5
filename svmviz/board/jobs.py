"""Slow frames, made in worker processes so that they never hold up a drag."""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, cast

import svmviz
from svmviz.board.protocol import Reply, Request, logger
from svmviz.board.worker import Order, Report
from svmviz.lessons.kit.context import Memory
from svmviz.scene.frame import to_json

JOB_SECONDS = 20.0
WORKERS = 2
# A worker that is this far past its deadline is stopped by force.
_GRACE_SECONDS = 10.0


class _Worker:
    """A process that starts when first needed, and again after it dies."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def tell(self, order: Order | None) -> None:
        if self._process is None or self._process.poll() is not None:
            # multiprocessing would import the Streamlit script again in the child.
            self._process = subprocess.Popen(
                [sys.executable, "-c", "from svmviz.board.worker import serve; serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(svmviz.__file__).parent.parent,
            )
        pipe = cast(IO[bytes], self._process.stdin)
        pickle.dump(order, pipe)
        pipe.flush()

    def listen(self) -> Report:
        process = cast("subprocess.Popen[bytes]", self._process)
        return cast(Report, pickle.load(cast(IO[bytes], process.stdout)))

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


# Last in, first out, so that a second process starts only when two jobs overlap.
_idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
for _ in range(WORKERS):
    _idle.put(_Worker())


class Job:
    """Starts at once. Sends its replies from a thread of its own until it ends or is cancelled."""

    def __init__(self, request: Request, memory: Memory, send: Callable[[str], None]) -> None:
        self._order = Order(request, dict(memory), JOB_SECONDS)
        self._memory, self._send = memory, send
        self._lock = threading.Lock()
        self._cancelled = False
        self._worker: _Worker | None = None
        self.thread = threading.Thread(target=self._run, daemon=True)
        self.thread.start()

    def cancel(self) -> None:
        """Once this returns, the job sends nothing more."""
        with self._lock, contextlib.suppress(OSError):
            self._cancelled = True
            if self._worker:
                self._worker.tell(None)

    def _run(self) -> None:
        while not self._cancelled:
            with contextlib.suppress(queue.Empty):
                self._use(_idle.get(timeout=0.1))
                return

    def _use(self, worker: _Worker) -> None:
        watchdog = threading.Timer(self._order.seconds + _GRACE_SECONDS, worker.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            # A new process takes a moment to start reading, so this happens outside the lock.
            worker.tell(self._order)
            with self._lock:
                self._worker = worker
                if self._cancelled:
                    worker.tell(None)
            while self._deliver(worker.listen()):
                pass
        except (EOFError, OSError, pickle.UnpicklingError):
            logger.exception("A worker process stopped")
            worker.kill()
            error = "The computation was stopped before it finished. Your points are safe."
            self._deliver(Report(to_json(Reply(self._order.request.id, error=error)), {}))
        finally:
            watchdog.cancel()
            _idle.put(worker)

    def _deliver(self, report: Report) -> bool:
        """Pass a report on, and say whether more will come."""
        with self._lock:
            if report.memory is not None:
                self._worker = None
            if not self._cancelled:
                self._memory.update(report.memory or {})
                self._send(report.reply)
        return report.memory is None
