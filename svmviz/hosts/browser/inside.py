"""In the browser: what web/local/worker.js calls.

One worker gives first answers, and keeps the board's memory. Another runs the jobs, so the memory
goes there and back as a pickle. It never leaves this page.
"""

import pickle
import time
from collections.abc import Callable
from typing import NamedTuple

from svmviz.data.tables.confinement import unconfined
from svmviz.engine.frames import answer_frame, read_request
from svmviz.engine.protocol import EncodedReply
from svmviz.kit.cache import Memory
from svmviz.kit.experiments import PROGRESS_SLOT
from svmviz.scene.scene import Refusal
from svmviz.svm.budget import Deadline

# More than on a server: Python is slower here, and nobody else is waiting.
_FIRST_SECONDS = 0.25  # for the first answer to a request
_JOB_SECONDS = 60.0
_SOLVER_BYTES = 100_000_000
_LOOK_SECONDS = 0.05  # between two looks at whether the work is still wanted

_memory: Memory = {}


class Answer(NamedTuple):
    reply: str  # JSON
    memory: bytes | None = None  # for the other worker, if that is to go on


class _WhileWanted(Deadline):
    """Passes early once the page has cancelled the work. A busy worker hears no message."""

    def __init__(self, is_wanted: Callable[[], bool]) -> None:
        super().__init__(_JOB_SECONDS, _SOLVER_BYTES)
        self._is_wanted = is_wanted
        self._next_look = time.monotonic()

    @property
    def has_passed(self) -> bool:
        if time.monotonic() >= self._next_look:
            if not self._is_wanted():
                self.expire()
            self._next_look = time.monotonic() + _LOOK_SECONDS
        return super().has_passed


def first_answer(message: str, from_job: memoryview | None) -> Answer:
    """What can be said at once. If the answer has a memory, `full_answer` is to go on from it."""
    if from_job is not None:
        _memory.update(pickle.loads(from_job))
    try:
        request = read_request(message)
    except Refusal as refusal:
        return Answer(EncodedReply.of_error(str(refusal)).json)
    reply = answer_frame(request, Deadline(_FIRST_SECONDS, _SOLVER_BYTES), _memory)
    return Answer(reply.json, None if reply.final else pickle.dumps(_memory))


def full_answer(
    message: str,
    packed_memory: memoryview,
    is_wanted: Callable[[], bool],
    publish: Callable[[Answer], None],
) -> Answer:
    """A job. Each frame so far comes with its experiment's progress, which outlives a Stop."""
    request = read_request(message)
    memory: Memory = pickle.loads(packed_memory)

    def publish_with_progress(so_far: EncodedReply) -> None:
        progress = {PROGRESS_SLOT: memory[PROGRESS_SLOT]} if PROGRESS_SLOT in memory else {}
        publish(Answer(so_far.json, pickle.dumps(progress)))

    reply = answer_frame(request, _WhileWanted(is_wanted), memory, publish_with_progress)
    return Answer(reply.json, pickle.dumps(memory))


def file_answer(
    name: str, body: memoryview, option: str, is_wanted: Callable[[], bool]
) -> tuple[int, str]:
    """The status and the text. A file that exhausts the memory ends only this worker."""
    from svmviz.engine.files import answer_file  # slow to import, and most visits need none

    deadline = _WhileWanted(is_wanted)
    return answer_file(name, bytes(body), option=option, deadline=deadline, confine=unconfined)
