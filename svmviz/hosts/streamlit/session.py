"""One board's side of the conversation, whichever way its messages travel.

The web process answers a request itself only if one of the same shape has just proved cheap.
Everything else goes to a worker, where it can be stopped and slows nobody's drag.
"""

from collections.abc import Callable
from functools import partial
from weakref import ref

from svmviz.engine.frames import LIVE_SECONDS
from svmviz.engine.protocol import EncodedReply
from svmviz.hosts.streamlit import answering, jobs, memories, shared_jobs
from svmviz.hosts.streamlit.answering import Outcome, Shape
from svmviz.hosts.streamlit.worker import Order, Report

MAX_MESSAGE_LENGTH = 1_000_000
# The web process takes a request only below all three of these.
_CHEAP_SECONDS = 0.03
_SHORT_MESSAGE = 20_000  # characters
_SMALL_MEMORY = 500_000  # bytes
_COST_DECAY = 0.7  # a slow frame's cost counts for 30% less with each later frame


class Session:
    """Decides where each of a board's requests is answered, and cancels the one before."""

    def __init__(self, send: Callable[[EncodedReply], None]) -> None:
        """`send` takes each reply, and may be called from any thread."""
        self._send = send
        # Weak, or a tab at rest would hold its last scene and frame. The pools hold live work.
        self._work: list[ref[jobs.SingleJob | shared_jobs.Follower]] = []
        self._owner = object()
        self._cost = 0.0
        self._shape: Shape | None = None

    def receive(self, message: str | bytes) -> None:
        """Drop the work on the last message, and see that this one is answered."""
        self.cancel()
        if len(message) > MAX_MESSAGE_LENGTH:
            self._send(EncodedReply.of_error("This scene is too large for the server."))
            return
        memory, outcome = memories.recall(self._owner), None
        if len(message) < _SHORT_MESSAGE:
            is_cheap = self._cost < _CHEAP_SECONDS and memory.size < _SMALL_MEMORY
            outcome = answering.answer_here(message, memory, self._shape if is_cheap else None)
        if outcome:
            self._after_first(message, Report(outcome, final=True))
        else:
            order = Order(answering.first_answer, (message, memory), LIVE_SECONDS)
            self._work.append(ref(jobs.QUICK.submit(order, partial(self._after_first, message))))

    def cancel(self) -> None:
        """Once this returns, nothing more is sent about the last message."""
        # A first answer may join a job until it is itself cancelled.
        while self._work:
            if work := self._work.pop()():
                work.cancel()

    def close(self) -> None:
        """The board has gone: end its work, and drop its memory."""
        self.cancel()
        memories.forget(self._owner)

    def _after_first(self, message: str | bytes, report: Report) -> None:
        first: Outcome = report.value or answering.lost_answer()
        self._cost = max(first.cost, _COST_DECAY * self._cost)
        self._shape = first.shape or self._shape
        memories.keep(self._owner, first.memory)
        if first.unfinished:
            follower = shared_jobs.follow(message, first, first.unfinished, self._pass_on)
            self._work.append(ref(follower))
        else:
            self._send(first.reply)

    def _pass_on(self, outcome: Outcome) -> None:
        if outcome.reply.final:
            memories.keep(self._owner, outcome.memory)
        self._send(outcome.reply)
