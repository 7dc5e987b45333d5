"""One board's side of the conversation, whichever way its messages travel."""

from collections.abc import Callable

from pydantic import ValidationError

from svmviz.board.jobs import Job
from svmviz.board.protocol import MAX_MESSAGE_LENGTH, Reply, Request, answer
from svmviz.lessons.kit.context import Context, Memory
from svmviz.scene.frame import to_json
from svmviz.scene.scene import explain
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort

# Work that takes longer moves to a job, so that the next drag need not wait for it.
LIVE_SECONDS = 0.12


class Session:
    def __init__(self, send: Callable[[str], None]) -> None:
        """`send` takes each reply as JSON, and may be called from any thread."""
        self._send = send
        self._memory: Memory = {}
        self._job: Job | None = None

    def receive(self, message: str | bytes) -> None:
        """Send a first reply before returning. If it is not final, a job sends the rest."""
        self.close()
        if len(message) > MAX_MESSAGE_LENGTH:
            self._send(to_json(Reply(None, error="This scene is too large for the server.")))
            return
        try:
            request = Request.model_validate_json(message)
        except ValidationError as error:
            self._send(to_json(Reply(None, error=explain(error))))
            return
        ctx = Context(
            request.window or request.scene.data.window,
            Effort.DRAFT if request.draft else Effort.QUICK,
            Deadline(LIVE_SECONDS),
            self._memory,
        )
        reply = answer(request, ctx)
        self._send(to_json(reply))
        if not reply.final:
            self._job = Job(request, self._memory, self._send)

    def close(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None
