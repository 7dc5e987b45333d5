"""The messages between the board and the server, and the answer to one request."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pydantic import Field, ValidationError

from svmviz.board.memories import Kept
from svmviz.course.tutor import Task, Verdict, tutor
from svmviz.lessons.kit.context import Context, Memory
from svmviz.lessons.kit.translation import translate
from svmviz.lessons.registry import act, render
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
    frame: Frame | None = None
    scene: Scene | None = None
    verdict: Verdict | None = None
    error: str | None = None
    final: bool = True


class Outcome(NamedTuple):
    reply: str
    final: bool
    kept: Kept
    cost: float  # in seconds of the processor
    shape: Shape | None


def _shape(request: Request) -> Shape | None:
    """None for a request that can take long between two looks at the clock."""
    scene = request.scene
    if request.action is not None or degree(scene.kernel) > _LOW_DEGREE:
        return None
    choices = tuple(value for value in scene.params.values() if not isinstance(value, float))
    task = request.task and (request.task.kind, request.task.name, request.task.answers is None)
    return scene.lesson, task, choices, structure(scene.kernel), len(scene.data.points).bit_length()


def answer_here(message: str | bytes, kept: Kept, proven: Shape | None) -> Outcome | None:
    """The first answer, if the message is faulty or has the shape that has proved cheap."""
    began, request = time.thread_time(), _read(message)
    if isinstance(request, str):
        return Outcome(request, True, kept, 0, None)
    if proven is None or _shape(request) != proven:
        return None
    memory = kept.unpacked()
    reply = _answer(request, _context(request, Deadline(LIVE_SECONDS), memory))
    # Measuring would cost more than the frame. A few warm starts take about this much.
    kept = Kept(memory, max(kept.size, 20 * len(message)))
    return Outcome(to_json(reply), reply.final, kept, time.thread_time() - began, proven)


def first_answer(
    deadline: Deadline, publish: Callable[[str], None], message: str | bytes, kept: Kept
) -> Outcome:
    """In a worker: what can be said at once. If that is not final, `full_answer` goes on."""
    return _in_worker(deadline, None, message, kept)


def full_answer(
    deadline: Deadline, publish: Callable[[str], None], message: str | bytes, kept: Kept
) -> Outcome:
    return _in_worker(deadline, publish, message, kept)


def _in_worker(
    deadline: Deadline, publish: Callable[[str], None] | None, message: str | bytes, kept: Kept
) -> Outcome:
    began, request = time.thread_time(), _read(message)
    if isinstance(request, str):
        return Outcome(request, True, kept, 0, None)
    ctx = _context(request, deadline, kept.unpacked())
    if publish:
        ctx.effort = Effort.FULL
        ctx.publish = lambda frame: publish(
            to_json(Reply(request.id, translate(frame, ctx.notation), final=False))
        )
    reply = _answer(request, ctx)
    text, cost = to_json(reply), time.thread_time() - began
    return Outcome(text, reply.final, Kept.packed(ctx.memory), cost, _shape(request))


def _read(message: str | bytes) -> Request | str:
    """The request, or the reply that refuses it."""
    try:
        return Request.model_validate_json(message)
    except ValidationError as error:
        return to_json(Reply(None, error=explain(error)))


def _context(request: Request, deadline: Deadline, memory: Memory) -> Context:
    if memory.get("lesson") != request.scene.lesson:
        memory.clear()
        memory["lesson"] = request.scene.lesson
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
        final = ctx.draft or ctx.in_job or not ctx.unfinished
        return Reply(request.id, frame, verdict=verdict, final=final)
    except (Refusal, Undecided) as refusal:
        return Reply(request.id, error=str(refusal))
    except ValidationError as error:
        return Reply(request.id, error=explain(error))
    except Exception:
        logger.exception("The lesson %r failed", request.scene.lesson)
        return Reply(
            request.id, error="The server could not draw this scene. Your points are safe."
        )
