"""The job that finishes a frame. All the boards that ask for the same frame share one."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from svmviz.hosts.streamlit import answering, jobs, memories
from svmviz.hosts.streamlit.answering import Outcome, Unfinished
from svmviz.hosts.streamlit.memories import BoardMemory
from svmviz.hosts.streamlit.worker import Order, Report

_by_key: dict[str, "SharedJob"] = {}
_lock = threading.RLock()  # for that table, and for every shared job's followers


@dataclass(eq=False)
class Follower:
    """One board's place in a shared job."""

    job: "SharedJob"
    request_id: int
    last: Outcome  # the newest that it was given, in its own first answer or by the job
    receive: Callable[[Outcome], None]
    knows_of_wait: bool = False

    def give(self, outcome: Outcome) -> None:
        """Pass an outcome to the board, under the id of its own request."""
        self.last = outcome
        self.knows_of_wait = self.job.is_waiting and not outcome.reply.final
        reply = outcome.reply.addressed_to(self.request_id, waiting=self.knows_of_wait)
        self.receive(outcome._replace(reply=reply))

    def cancel(self) -> None:
        """Once this returns, the board gets nothing more. The last to leave ends the job."""
        with _lock:
            self.job.remove(self)


class SharedJob(jobs.Job):
    """Finishes one frame, for as long as any board follows it."""

    def __init__(self, key: str, message: str | bytes, memory: BoardMemory) -> None:
        super().__init__()
        self._key, self._message, self._memory = key, message, memory
        self.followers: list[Follower] = []

    def order(self) -> Order:
        self._memory = memories.caught_up(self._memory)
        seconds = jobs.JOB_SECONDS - self.seconds_used
        return Order(answering.full_answer, (self._message, self._memory), seconds)

    def deliver(self, report: Report) -> None:
        outcome: Outcome = report.value or answering.lost_answer()
        memories.share(outcome.memory.progress)
        with _lock:
            followers = list(self.followers)
            if report.final:
                self._close()
            for follower in followers:
                follower.give(outcome)

    def keep_work(self, value: Outcome) -> bool:
        """Only an experiment that has gained a step has work to keep."""
        before, after = self._memory.progress, value.memory.progress
        if after is None or not after.is_ahead_of(before):
            return False
        self._memory = value.memory
        memories.share(after)
        return True

    def announce(self) -> None:
        # The notice carries the last frame again, since a slow board gets only the newest reply.
        with _lock:
            for follower in self.followers:
                if follower.knows_of_wait != self.is_waiting:
                    follower.give(follower.last)

    def remove(self, follower: Follower) -> None:
        """Call with the lock held. The job is cancelled if no follower is left."""
        if follower in self.followers:
            self.followers.remove(follower)
            if not self.followers:
                self.cancelled = True
                self._close()

    def _close(self) -> None:
        self.followers = []
        if _by_key.get(self._key) is self:
            del _by_key[self._key]


def follow(
    message: str | bytes,
    first: Outcome,
    unfinished: Unfinished,
    receive: Callable[[Outcome], None],
) -> Follower:
    """Join the job that finishes the answer `first` to `message`, or else start it.

    `receive` gets `first` and then the job's outcomes, from any thread, under the request's own id.
    """
    with _lock:
        job = _by_key.get(unfinished.job_key)
        is_new = job is None
        if job is None:
            job = _by_key[unfinished.job_key] = SharedJob(unfinished.job_key, message, first.memory)
        follower = Follower(job, unfinished.request_id, first, receive)
        job.followers.append(follower)
        follower.give(first)
        if is_new:
            jobs.SLOW.enqueue(job)
    return follower
