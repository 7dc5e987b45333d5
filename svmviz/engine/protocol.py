"""The messages between the board and the server, and the answer to one request."""

import hashlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pydantic import Field, ValidationError

from svmviz.course.catalogue import act, render
from svmviz.course.tutor import Task, tutor
from svmviz.course.verdicts import Verdict
from svmviz.engine.memories import BoardMemory, PackedProgress
from svmviz.kit.cache import Memory
from svmviz.kit.context import Context
from svmviz.scene.frame import Frame, to_json
from svmviz.scene.kernel_format import degree, structure
from svmviz.scene.notation import Notation, NotationName
from svmviz.scene.scene import Name, Refusal, Scene, Value, View, explain
from svmviz.svm.budget import Deadline, Undecided, within
from svmviz.svm.precision import Effort

# Work that takes longer moves to a job, so that the next drag need not wait for it.
LIVE_SECONDS = 0.12
ACTION_SECONDS = 5
_LOW_DEGREE = 8
MAX_MESSAGE_LENGTH = 1_000_000

# What a frame's cost mostly depends on.
Shape: TypeAlias = tuple[object, ...]

logger = logging.getLogger("svmviz")


class Request(Value):
    id: int = Field(ge=0, lt=2**63)
    scene: Scene
    window: View | None = None  # what the board shows, if more than the scene's window
    draft: bool = False
    action: Name | None = None
    notation: NotationName = "chapter"
    task: Task | None = None
    stop: bool = False  # only cancel the job, and leave its last frame standing


@dataclass
class Reply:
    """A frame, the scene after an action, or an error. More follow while `final` is false."""

    id: int | None
    waiting: bool = False  # for a worker; `readdress` relies on these two fields coming first
    frame: Frame | None = None
    scene: Scene | None = None
    verdict: Verdict | None = None
    out_of_time: bool = False  # the job ended for lack of time, and may be asked for again
    error: str | None = None
    final: bool = True


class Unfinished(NamedTuple):
    """A request whose first answer needs a job to finish it."""

    request_id: int
    job_key: str  # the same for all the requests that one job can answer


class Outcome(NamedTuple):
    reply: str
    final: bool
    memory: BoardMemory
    cost: float = 0.0  # in seconds of the processor
    shape: Shape | None = None
    unfinished: Unfinished | None = None


def readdress(reply: str, request_id: int, *, waiting: bool) -> str:
    """The JSON of a reply, for another request. The frame is too large to parse for each board."""
    _id, _waiting, rest = reply.split(",", maxsplit=2)
    return f'{{"id":{request_id},"waiting":{to_json(waiting)},{rest}'


def lost_answer() -> Outcome:
    """In place of the answer of a worker that died or was killed."""
    error = "The computation was stopped before it finished. Your points are safe."
    return Outcome(to_json(Reply(None, error=error)), final=True, memory=BoardMemory(), cost=1)


def _unfinished(request: Request, reply: Reply) -> Unfinished | None:
    if reply.final:
        return None
    # A stage has a window of its own, so it is the same on screens of every shape.
    has_stage = reply.frame is not None and reply.frame.stage is not None
    ignored = {"id", "window"} if has_stage else {"id"}
    content = request.model_dump_json(exclude=ignored)
    return Unfinished(request.id, hashlib.sha256(content.encode()).hexdigest())


def _shape(request: Request) -> Shape | None:
    """None for a request that can take long between two looks at the clock."""
    scene = request.scene
    if request.action is not None or degree(scene.kernel) > _LOW_DEGREE:
        return None
    choices = tuple(value for value in scene.params.values() if not isinstance(value, float))
    task = request.task and (request.task.kind, request.task.name, request.task.answers is None)
    return scene.lesson, task, choices, structure(scene.kernel), len(scene.data.points).bit_length()


def answer_here(message: str | bytes, memory: BoardMemory, proven: Shape | None) -> Outcome | None:
    """The first answer, if the message is faulty or has the shape that has proved cheap."""
    began, request = time.thread_time(), _read(message)
    if isinstance(request, str):
        return Outcome(request, final=True, memory=memory)
    if proven is None or _shape(request) != proven:
        return None
    ctx = _context(request, Deadline(LIVE_SECONDS), memory.unpacked())
    reply = _answer(request, ctx)
    # Measuring would cost more than the frame. A few warm starts take about this much.
    slot_bytes = max(memory.slot_bytes, 20 * len(message))
    return Outcome(
        to_json(reply),
        final=reply.final,
        cost=time.thread_time() - began,
        memory=BoardMemory.in_place(ctx.cache.memory, slot_bytes),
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
    return _in_worker(deadline, None, message, memory)


def full_answer(
    deadline: Deadline,
    publish: Callable[[Outcome], None],
    message: str | bytes,
    memory: BoardMemory,
) -> Outcome:
    """In a job. `publish` gets each frame so far, with the progress of its experiment."""
    return _in_worker(deadline, publish, message, memory)


def _in_worker(
    deadline: Deadline,
    publish: Callable[[Outcome], None] | None,
    message: str | bytes,
    memory: BoardMemory,
) -> Outcome:
    began, request = time.thread_time(), _read(message)
    if isinstance(request, str):
        return Outcome(request, final=True, memory=memory)
    ctx = _context(request, deadline, memory.unpacked())
    if publish:
        ctx.clock.effort = Effort.FULL
        ctx.publish = lambda frame: publish(_so_far(request, frame, ctx))
    reply = _answer(request, ctx)
    return Outcome(
        to_json(reply),
        final=reply.final,
        cost=time.thread_time() - began,
        memory=BoardMemory.packed(ctx.cache.memory),
        shape=_shape(request),
        unfinished=_unfinished(request, reply),
    )


def _so_far(request: Request, frame: Frame, ctx: Context) -> Outcome:
    reply = Reply(request.id, frame=frame, final=False)
    memory = BoardMemory(progress=PackedProgress.of(ctx.cache.memory))
    return Outcome(to_json(reply), final=False, memory=memory)


def _read(message: str | bytes) -> Request | str:
    """The request, or the reply that refuses it."""
    try:
        return Request.model_validate_json(message)
    except ValidationError as error:
        return to_json(Reply(None, error=explain(error)))


def _context(request: Request, deadline: Deadline, memory: Memory) -> Context:
    lesson = request.scene.lesson
    if memory.setdefault("lesson", lesson) != lesson:
        memory = {"lesson": lesson}
    effort = Effort.DRAFT if request.draft else Effort.QUICK
    window = request.window or request.scene.data.window
    return Context(window, effort, deadline, memory, notation=Notation(request.notation))


def _answer(request: Request, ctx: Context) -> Reply:
    try:
        if request.stop:
            return Reply(request.id)
        if request.action is not None:
            with within(Deadline(ACTION_SECONDS)):
                return Reply(request.id, scene=act(request.scene, request.action))
        scene, task = request.scene, request.task
        frame, verdict = tutor(scene, ctx, task) if task else (render(scene, ctx), None)
        final = not ctx.clock.needs_job
        out_of_time = ctx.clock.in_job and ctx.clock.unfinished and ctx.clock.deadline.has_passed
        return Reply(request.id, frame=frame, verdict=verdict, out_of_time=out_of_time, final=final)
    except (Refusal, Undecided) as refusal:
        return Reply(request.id, error=str(refusal))
    except ValidationError as error:
        return Reply(request.id, error=explain(error))
    except Exception:
        logger.exception("The lesson %r failed", request.scene.lesson)
        return Reply(
            request.id, error="The server could not draw this scene. Your points are safe."
        )
