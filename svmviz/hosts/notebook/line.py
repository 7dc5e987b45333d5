"""One board's line to the engine, in the kernel's own process."""

import pickle
import threading
from collections.abc import Callable

from svmviz.engine.frames import answer_frame
from svmviz.engine.protocol import EncodedReply, Request
from svmviz.kit.cache import Memory
from svmviz.svm.budget import Deadline

_FIRST_SECONDS, _JOB_SECONDS = 0.25, 60


class Line:
    """First answers are given at once. A job runs in a thread, so that it holds up no drag."""

    def __init__(self, send: Callable[[EncodedReply], None]) -> None:
        self._send = send
        self._memory: Memory = {}
        self._job: threading.Thread | None = None
        self._job_deadline = Deadline(0)
        self._job_memory: Memory = {}

    def answer(self, request: Request) -> None:
        self.cancel()
        reply = answer_frame(request, Deadline(_FIRST_SECONDS), self._memory)
        self._send(reply)
        if reply.final:
            return
        # A copy, since a job that is slow to stop would otherwise share it with the next frame.
        memory, deadline = pickle.loads(pickle.dumps(self._memory)), Deadline(_JOB_SECONDS)

        def send_if_wanted(so_far: EncodedReply) -> None:
            if deadline is self._job_deadline:
                self._send(so_far)

        def work() -> None:
            send_if_wanted(answer_frame(request, deadline, memory, send_if_wanted))

        self._job_deadline, self._job_memory = deadline, memory
        self._job = threading.Thread(target=work, daemon=True)
        self._job.start()

    def cancel(self) -> None:
        """End the job, and keep what it has found, so that an experiment can go on from there."""
        if self._job is None:
            return
        deadline, self._job_deadline = self._job_deadline, Deadline(0)
        deadline.expire()
        self._job.join(_FIRST_SECONDS)
        if not self._job.is_alive():
            self._memory = self._job_memory
        self._job = None
