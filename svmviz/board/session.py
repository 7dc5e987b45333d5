"""One board's side of the conversation, whichever way its messages travel.

The web process answers a request itself only if one of the same shape has just proved cheap.
Everything else goes to a worker, where it can be stopped and slows nobody's drag.
"""

from collections.abc import Callable
from functools import partial

from svmviz.board import jobs, memories, protocol
from svmviz.board.protocol import MAX_MESSAGE_LENGTH, Outcome, Reply, Shape
from svmviz.board.worker import Order, Report
from svmviz.scene.frame import to_json

_CHEAP_SECONDS, _SHORT_MESSAGE, _SMALL_MEMORY = 0.03, 20_000, 500_000
_FORGETTING = 0.7  # of a dear frame's cost, with each frame after it
_STOPPED = "The computation was stopped before it finished. Your points are safe."


class Session:
    def __init__(self, send: Callable[[str], None]) -> None:
        """`send` takes each reply as JSON, and may be called from any thread."""
        self._send = send
        self._jobs: list[jobs.Job] = []
        self._owner = object()
        self._cost = 0.0
        self._shape: Shape | None = None

    def receive(self, message: str | bytes) -> None:
        """Drop the work on the last message, and see that this one is answered."""
        self.cancel()
        if len(message) > MAX_MESSAGE_LENGTH:
            self._send(to_json(Reply(None, error="This scene is too large for the server.")))
            return
        kept, outcome = memories.recall(self._owner), None
        if len(message) < _SHORT_MESSAGE:
            is_cheap = self._cost < _CHEAP_SECONDS and kept.size < _SMALL_MEMORY
            outcome = protocol.answer_here(message, kept, self._shape if is_cheap else None)
        if outcome:
            self._after_first(message, Report(outcome, final=True))
        else:
            order = Order(protocol.first_answer, (message, kept), protocol.LIVE_SECONDS)
            self._jobs.append(jobs.QUICK.submit(order, partial(self._after_first, message)))

    def cancel(self) -> None:
        # A first answer may start a job until it is itself cancelled.
        while self._jobs:
            self._jobs.pop().cancel()

    def close(self) -> None:
        self.cancel()
        memories.forget(self._owner)

    def _after_first(self, message: str | bytes, report: Report) -> None:
        outcome: Outcome | None = report.value
        self._cost = max(outcome.cost if outcome else 1, _FORGETTING * self._cost)
        self._shape = (outcome and outcome.shape) or self._shape
        if outcome and not outcome.final:
            # The reply may bring the next request at once, which must find this job to cancel.
            order = Order(protocol.full_answer, (message, outcome.kept), jobs.JOB_SECONDS)
            job = jobs.Job(order, self._pass_on)
            self._jobs.append(job)
            self._pass_on(report)
            jobs.SLOW.enqueue(job)
        else:
            self._pass_on(report)

    def _pass_on(self, report: Report) -> None:
        if not report.final:
            self._send(report.value)
        elif report.value is None:
            self._send(to_json(Reply(None, error=_STOPPED)))
        else:
            memories.keep(self._owner, report.value.kept)
            self._send(report.value.reply)
