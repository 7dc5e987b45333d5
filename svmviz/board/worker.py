"""The process that renders slow frames.

Its parent sends pickles on standard input: an `Order`, or None to cancel the current one. It
answers on standard output with a `Report` for each frame. It ends when its parent does.
"""

import os
import pickle
import queue
import signal
import sys
import threading
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from svmviz.board.protocol import Reply, Request, answer
from svmviz.lessons.kit.context import Context, Memory
from svmviz.scene.frame import to_json
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort


class Order(NamedTuple):
    request: Request
    memory: Memory
    seconds: float


class Report(NamedTuple):
    reply: str
    memory: Memory | None  # with the last report of an order


def _listen(orders: "queue.SimpleQueue[tuple[Order, Deadline]]") -> None:
    deadline = Deadline(0)
    try:
        while True:
            order = pickle.load(sys.stdin.buffer)
            deadline.expire()
            if order is not None:
                deadline = Deadline(order.seconds)
                orders.put((order, deadline))
    except EOFError:
        os._exit(0)


def _report(reply: Reply, memory: Memory | None = None) -> None:
    pickle.dump(Report(to_json(reply), memory), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _carry_out(order: Order, deadline: Deadline) -> None:
    request = order.request
    ctx = Context(
        request.window or request.scene.data.window,
        Effort.FULL,
        deadline,
        order.memory,
        publish=lambda frame: _report(Reply(request.id, frame, final=False)),
    )
    _report(answer(request, ctx), ctx.memory)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    if sys.platform != "win32":
        os.nice(10)
    threadpool_limits(1)
    orders: queue.SimpleQueue[tuple[Order, Deadline]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders,), daemon=True).start()
    while True:
        _carry_out(*orders.get())
