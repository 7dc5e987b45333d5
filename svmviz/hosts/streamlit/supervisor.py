"""The web process's side of one worker: it starts it, watches it and replaces it."""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

import psutil

import svmviz
from svmviz.hosts.streamlit.worker import Order, Report

# A worker is killed if it is this late in taking an order, or in ending one.
_GRACE_SECONDS = 5.0
_START_SECONDS = 60.0  # for a new process to import the engine, on a busy machine
_LOOK_SECONDS = 0.05
_RESTING_BYTES = 125_000_000  # a worker that holds more between jobs is replaced
# One thread, and large arrays go back to the system when they are freed.
_LEAN = {
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "2000000",
    "MALLOC_TRIM_THRESHOLD_": "4000000",
}

logger = logging.getLogger("svmviz")


class _Process:
    """A running worker and its pipes."""

    def __init__(self, niceness: int, solver_bytes: int) -> None:
        # multiprocessing would import the Streamlit script again in the child.
        program = f"from svmviz.hosts.streamlit.worker import serve; serve({solver_bytes})"
        if sys.platform != "win32":
            # Before the imports, which would otherwise take a second from everyone's frames.
            program = f"import os; os.nice({niceness}); {program}"
        self.child = subprocess.Popen(
            [sys.executable, "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(svmviz.__file__).parent.parent,
            env={**os.environ, **_LEAN},
        )
        self._orders = cast(IO[bytes], self.child.stdin)
        self._reports = cast(IO[bytes], self.child.stdout)
        self.ready_by = time.monotonic() + _START_SECONDS
        self.resident_bytes = 0

    def tell(self, order: Order | None) -> None:
        pickle.dump(order, self._orders)
        self._orders.flush()

    def listen(self) -> Any:
        message = pickle.load(self._reports)
        self.ready_by = 0
        return message

    def kill(self) -> None:
        """In a Windows venv the child is a launcher, and the worker is the launcher's child."""
        if self.child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                for descendant in psutil.Process(self.child.pid).children(recursive=True):
                    descendant.kill()
            self.child.kill()
            self.child.wait()

    def close(self) -> None:
        self.kill()
        self._reports.close()
        with suppress(OSError):  # part of an order may be left unsent
            self._orders.close()


class _Watchdog(threading.Thread):
    """Watches one order from before it is written, since a write to a stuck worker never ends."""

    def __init__(self, process: _Process, must_stop: Callable[[], bool]) -> None:
        super().__init__(daemon=True)
        self._process, self._must_stop = process, must_stop
        self._kill_at = max(process.ready_by, time.monotonic() + _GRACE_SECONDS)
        self._dismissed = threading.Event()
        self.has_receipt = False

    def note_receipt(self, seconds: float) -> None:
        self._kill_at = time.monotonic() + seconds + _GRACE_SECONDS
        self.has_receipt = True

    def dismiss(self) -> None:
        """Once this returns, the watchdog writes nothing more to the worker."""
        self._dismissed.set()
        self.join()

    def run(self) -> None:
        has_told = False
        while not self._dismissed.wait(_LOOK_SECONDS):
            if time.monotonic() > self._kill_at:
                self._process.kill()
            elif self.has_receipt and not has_told and self._must_stop():
                has_told = True
                self._kill_at = min(self._kill_at, time.monotonic() + _GRACE_SECONDS)
                with suppress(OSError):  # it has died, which its listener will find
                    self._process.tell(None)


class Supervisor:
    """Keeps one worker, which starts when it is first needed. For one thread at a time."""

    def __init__(self, niceness: int, solver_bytes: int) -> None:
        self._niceness, self._solver_bytes = niceness, solver_bytes
        self._process: _Process | None = None

    def start(self) -> _Process:
        """The worker, which is started unless it is running."""
        if self._process is None:
            self._process = _Process(self._niceness, self._solver_bytes)
        return self._process

    def stop(self) -> None:
        """Kill the worker, if there is one."""
        if self._process:
            self._process.close()
            self._process = None

    def run(
        self,
        order: Order,
        *,
        on_start: Callable[[], None],
        on_report: Callable[[Report], None],
        must_stop: Callable[[], bool],
    ) -> Report:
        """The final report on `order`. Its value is None if the worker died or had to be killed.

        `on_start` is called when the work begins, and `on_report` with each result so far. The
        order's time ends early once `must_stop()`, which another thread asks, is true.
        """
        # A worker that died or stuck while it was idle is not the order's fault, so try a new one.
        for _ in range(2):
            process = self.start()
            watchdog = _Watchdog(process, must_stop)
            watchdog.start()
            try:
                process.tell(order)
                process.listen()
                on_start()
                watchdog.note_receipt(order.seconds)
                report: Report = process.listen()
                while not report.final:
                    on_report(report)
                    report = process.listen()
                process.resident_bytes = report.resident_bytes
                return report
            except (EOFError, OSError, pickle.UnpicklingError):
                logger.exception("A worker process stopped")
            finally:
                watchdog.dismiss()
            self.stop()
            if watchdog.has_receipt:
                break
        return Report(None, final=True)

    def replace_if_large(self) -> None:
        """Python keeps the memory of a large job's small objects, until it ends."""
        if self._process and self._process.resident_bytes > _RESTING_BYTES:
            self.stop()
            self.start()
