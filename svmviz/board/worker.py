"""A process that works apart from the web server.

Its parent sends pickles on standard input: an `Order`, or None to end the current one's time. It
answers on standard output with `Report`s, the last of them final. It ends when its parent does.
"""

import importlib
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from svmviz.svm.budget import Deadline

_PROCESS_BYTES = 700_000_000  # a last resort: past this, an allocation fails


class Order(NamedTuple):
    """Call `work(deadline, publish, *arguments)`, where `publish` reports a result so far."""

    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    seconds: float


class Report(NamedTuple):
    value: Any  # None if the worker died
    final: bool


def _listen(orders: "queue.SimpleQueue[tuple[Order, Deadline]]", solver_bytes: int) -> None:
    deadline = Deadline(0)
    try:
        while True:
            order = pickle.load(sys.stdin.buffer)
            deadline.expire()
            if order is not None:
                deadline = Deadline(order.seconds, solver_bytes)
                orders.put((order, deadline))
    except EOFError:
        os._exit(0)
    except BaseException:
        os._exit(1)  # the parent reports it, and starts another


def _report(value: Any, final: bool = False) -> None:
    pickle.dump(Report(value, final), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def serve(niceness: int, solver_bytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is in force
            resource.setrlimit(resource.RLIMIT_DATA, (_PROCESS_BYTES, _PROCESS_BYTES))
    importlib.import_module("svmviz.board.protocol")  # before any order's clock runs
    threadpool_limits(1)
    orders: queue.SimpleQueue[tuple[Order, Deadline]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders, solver_bytes), daemon=True).start()
    while True:
        order, deadline = orders.get()
        _report(order.work(deadline, _report, *order.arguments), final=True)
