"""One board's side of the conversation, whichever way its messages travel."""

from collections.abc import Callable
from functools import partial

from svmviz.board import jobs
from svmviz.board.protocol import MAX_MESSAGE_LENGTH, Outcome, Reply, first_answer, full_answer
from svmviz.board.worker import Order, Report
from svmviz.lessons.kit.context import Memory
from svmviz.scene.frame import to_json
from svmviz.svm.budget import Deadline

# Work that takes longer moves to a job, so that the next drag need not wait for it.
LIVE_SECONDS = 0.12
# Only a board whose last frames were this cheap, and this short, is served by the web process.
_LIGHT_SECONDS, _LIGHT_LENGTH = 0.03, 20_000
_FORGETTING = 0.7  # of a heavy frame's cost, with each frame after it
_STOPPED = "The computation was stopped before it finished. Your points are safe."


class Session:
    def __init__(self, send: Callable[[str], None]) -> None:
        """`send` takes each reply as JSON, and may be called from any thread."""
        self._send = send
        self._memory: Memory = {}
        self._jobs: list[jobs.Job] = []
        self._cost = _LIGHT_SECONDS

    def receive(self, message: str | bytes) -> None:
        """Drop the work on the last message, and see that this one is answered."""
        self.close()
        if len(message) > MAX_MESSAGE_LENGTH:
            self._send(to_json(Reply(None, error="This scene is too large for the server.")))
        elif len(message) < _LIGHT_LENGTH and self._cost < _LIGHT_SECONDS:
            outcome = first_answer(Deadline(LIVE_SECONDS), self._send, message, self._memory)
            self._after_first(message, Report(outcome, final=True))
        else:
            order = Order(first_answer, (message, dict(self._memory)), LIVE_SECONDS)
            self._jobs.append(jobs.QUICK.submit(order, partial(self._after_first, message)))

    def close(self) -> None:
        # A first answer may start a job until it is itself cancelled.
        while self._jobs:
            self._jobs.pop().cancel()

    def _after_first(self, message: str | bytes, report: Report) -> None:
        outcome: Outcome | None = report.value
        self._cost = max(outcome.cost if outcome else 1, _FORGETTING * self._cost)
        self._pass_on(report)
        if outcome and not outcome.final:
            order = Order(full_answer, (message, dict(self._memory)), jobs.JOB_SECONDS)
            self._jobs.append(jobs.SLOW.submit(order, self._pass_on))

    def _pass_on(self, report: Report) -> None:
        if not report.final:
            self._send(report.value)
        elif report.value is None:
            self._send(to_json(Reply(None, error=_STOPPED)))
        else:
            self._memory = report.value.memory
            self._send(report.value.reply)
