"""Call the engine for a frame, here or in a worker, and note what decides where the next runs."""

import hashlib
import time
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from svmviz.engine.frames import LIVE_SECONDS, answer_frame, read_request
from svmviz.engine.protocol import EncodedReply, Request
from svmviz.hosts.streamlit.memories import BoardMemory, PackedProgress
from svmviz.hosts.streamlit.worker import paused
from svmviz.scene.kernel_format import degree, structure
from svmviz.scene.scene import Refusal
from svmviz.svm.budget import Deadline

_LOW_DEGREE = 8
_SLOT_BYTES_PER_CHARACTER = 20  # of a request: a few warm starts take about this much

# What a frame's cost mostly depends on.
Shape: TypeAlias = tuple[object, ...]


class Unfinished(NamedTuple):
    """A request whose first answer needs a job to finish it."""

    request_id: int
    job_key: str  # the same for all the requests that one job can answer


class Outcome(NamedTuple):
    """A reply, and what the host keeps of the work on it."""

    reply: EncodedReply
    memory: BoardMemory
    cost: float = 0.0  # in seconds of the processor
    shape: Shape | None = None
    unfinished: Unfinished | None = None


def answer_here(message: str | bytes, memory: BoardMemory, proven: Shape | None) -> Outcome | None:
    """The first answer, if the message is faulty or has the shape that has proved cheap."""
    try:
        request = read_request(message)
    except Refusal as refusal:
        return Outcome(EncodedReply.of_error(str(refusal)), memory)
    if proven is None or _shape(request) != proven:
        return None
    began, slots = time.thread_time(), memory.unpacked()
    reply = answer_frame(request, Deadline(LIVE_SECONDS), slots)
    cost = time.thread_time() - began
    # An estimate, since measuring would cost more than the frame.
    slot_bytes = max(memory.slot_bytes, _SLOT_BYTES_PER_CHARACTER * len(message))
    return Outcome(
        reply.costing(cost),
        memory=BoardMemory.in_place(slots, slot_bytes),
        cost=cost,
        shape=proven,
        unfinished=_unfinished(request, reply),
    )


def first_answer(
    deadline: Deadline,
    publish: Callable[[Outcome], None],
    message: str | bytes,
    memory: BoardMemory,
) -> Outcome:
    """In a worker: what can be said at once. If that is not final, `full_answer` goes on."""
    return _in_worker(deadline, message, memory, publish=None)


def full_answer(
    deadline: Deadline,
    publish: Callable[[Outcome], None],
    message: str | bytes,
    memory: BoardMemory,
) -> Outcome:
    """In a job. `publish` gets each frame so far, with the progress of its experiment."""
    return _in_worker(deadline, message, memory, publish=publish)


def lost_answer() -> Outcome:
    """In place of the answer of a worker that died or was killed."""
    error = "The computation was stopped before it finished. Your points are safe."
    return Outcome(EncodedReply.of_error(error), BoardMemory(), cost=1)


def _in_worker(
    deadline: Deadline,
    message: str | bytes,
    memory: BoardMemory,
    *,
    publish: Callable[[Outcome], None] | None,
) -> Outcome:
    try:
        with paused(deadline):  # this may be the worker's first import of the lesson
            request = read_request(message)
    except Refusal as refusal:
        return Outcome(EncodedReply.of_error(str(refusal)), memory)
    began, slots = time.thread_time(), memory.unpacked()

    def publish_with_progress(so_far: EncodedReply) -> None:
        if publish:
            publish(Outcome(so_far, BoardMemory(progress=PackedProgress.of(slots))))

    reply = answer_frame(request, deadline, slots, publish_with_progress if publish else None)
    cost = time.thread_time() - began
    return Outcome(
        reply.costing(cost),
        memory=BoardMemory.packed(slots),
        cost=cost,
        shape=_shape(request),
        unfinished=_unfinished(request, reply),
    )


def _unfinished(request: Request, reply: EncodedReply) -> Unfinished | None:
    if reply.final:
        return None
    ignored = {"id", "window"} if reply.has_stage else {"id"}
    content = request.model_dump_json(exclude=ignored)
    return Unfinished(request.id, hashlib.sha256(content.encode()).hexdigest())


def _shape(request: Request) -> Shape | None:
    """None for a request that can take long between two looks at the clock."""
    scene, task = request.scene, request.task
    if request.action is not None or degree(scene.kernel) > _LOW_DEGREE:
        return None
    choices = tuple(value for value in scene.params.values() if not isinstance(value, float))
    task_shape = None if task is None else (task.kind, task.name, task.answers is None)
    rough_size = len(scene.data.points).bit_length()
    return scene.lesson, task_shape, choices, structure(scene.kernel), rough_size
