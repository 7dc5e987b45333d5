"""One board's side of the conversation, whichever way its messages travel.

The web process answers a request itself only if one of the same shape has just proved cheap.
Everything else goes to a worker, where it can be stopped and slows nobody's drag.
"""

from collections.abc import Callable
from functools import partial

from svmviz.engine import memories, protocol
from svmviz.engine.protocol import MAX_MESSAGE_LENGTH, Outcome, Reply, Shape
from svmviz.hosts.streamlit import jobs, shared_jobs
from svmviz.hosts.streamlit.worker import Order, Report
from svmviz.scene.frame import to_json

_CHEAP_SECONDS, _SHORT_MESSAGE, _SMALL_MEMORY = 0.03, 20_000, 500_000
_COST_DECAY = 0.7  # a slow frame's cost counts for 30% less with each later frame


class Session:
    def __init__(self, send: Callable[[str], None]) -> None:
        """`send` takes each reply as JSON, and may be called from any thread."""
        self._send = send
        self._work: list[jobs.SingleJob | shared_jobs.Follower] = []
        self._owner = object()
        self._cost = 0.0
        self._shape: Shape | None = None

    def receive(self, message: str | bytes) -> None:
        """Drop the work on the last message, and see that this one is answered."""
        self.cancel()
        if len(message) > MAX_MESSAGE_LENGTH:
            self._send(to_json(Reply(None, error="This scene is too large for the server.")))
            return
        memory, outcome = memories.recall(self._owner), None
        if len(message) < _SHORT_MESSAGE:
            is_cheap = self._cost < _CHEAP_SECONDS and memory.size < _SMALL_MEMORY
            outcome = protocol.answer_here(message, memory, self._shape if is_cheap else None)
        if outcome:
            self._after_first(message, Report(outcome, final=True))
        else:
            order = Order(protocol.first_answer, (message, memory), protocol.LIVE_SECONDS)
            self._work.append(jobs.QUICK.submit(order, partial(self._after_first, message)))

    def cancel(self) -> None:
        """Once this returns, nothing more is sent about the last message."""
        # A first answer may join a job until it is itself cancelled.
        while self._work:
            self._work.pop().cancel()

    def close(self) -> None:
        self.cancel()
        memories.forget(self._owner)

    def _after_first(self, message: str | bytes, report: Report) -> None:
        first: Outcome = report.value or protocol.lost_answer()
        self._cost = max(first.cost, _COST_DECAY * self._cost)
        self._shape = first.shape or self._shape
        memories.keep(self._owner, first.memory)
        if first.unfinished:
            self._work.append(shared_jobs.follow(message, first, first.unfinished, self._pass_on))
        else:
            self._send(first.reply)

    def _pass_on(self, outcome: Outcome) -> None:
        if outcome.final:
            memories.keep(self._owner, outcome.memory)
        self._send(outcome.reply)
