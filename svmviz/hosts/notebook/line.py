"""One board's line to the engine, in the kernel's own process."""

import pickle
import threading
from collections import deque

from svmviz.engine.frames import answer_frame
from svmviz.engine.protocol import EncodedReply, Request
from svmviz.kit.cache import Memory
from svmviz.svm.budget import Deadline

_FIRST_SECONDS = 0.25
JOB_SECONDS = 20


class Line:
    """First answers are given at once. A job runs in a thread, so that it holds up no drag.

    The job's replies wait to be collected, since Colab delivers nothing that a thread sends.
    """

    def __init__(self) -> None:
        self._memory: Memory = {}
        self._job: threading.Thread | None = None
        self._job_deadline = Deadline(0)
        self._job_memory: Memory = {}
        self._newest: deque[EncodedReply] = deque()

    def answer(self, request: Request) -> EncodedReply:
        """The first answer. If it is not final, `collect` gives those that follow."""
        self.cancel()
        reply = answer_frame(request, Deadline(_FIRST_SECONDS), self._memory)
        if not reply.final:
            self._start_job(request)
        return reply

    def collect(self) -> EncodedReply | None:
        """The job's newest reply, unless that has been collected."""
        return self._newest.pop() if self._newest else None

    def cancel(self) -> None:
        """End the job, and keep what it has found, so that an experiment can go on from there."""
        if self._job is None:
            return
        self._job_deadline.expire()
        self._job.join(_FIRST_SECONDS)
        if not self._job.is_alive():
            self._memory = self._job_memory
        self._job, self._newest = None, deque()

    def _start_job(self, request: Request) -> None:
        # A copy, since a job that is slow to stop would otherwise share it with the next frame.
        memory, deadline = pickle.loads(pickle.dumps(self._memory)), Deadline(JOB_SECONDS)
        newest: deque[EncodedReply] = deque(maxlen=1)

        def work() -> None:
            newest.append(answer_frame(request, deadline, memory, newest.append))

        self._job_deadline, self._job_memory, self._newest = deadline, memory, newest
        self._job = threading.Thread(target=work, daemon=True)
        self._job.start()
