"""The messages between the board and the server, and the answer to one request."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import ValidationError

from svmviz.lessons.kit.context import Context, Memory
from svmviz.lessons.registry import act, render
from svmviz.scene.frame import Frame, to_json
from svmviz.scene.scene import Name, Refusal, Scene, Value, View, explain
from svmviz.svm.budget import Deadline, Undecided, within
from svmviz.svm.precision import Effort

ACTION_SECONDS = 5
MAX_MESSAGE_LENGTH = 1_000_000

logger = logging.getLogger("svmviz")


class Request(Value):
    id: int
    scene: Scene
    window: View | None = None  # what the board shows, if more than the scene's window
    draft: bool = False
    action: Name | None = None
    stop: bool = False  # only cancel the job, and leave its last frame standing


@dataclass
class Reply:
    """A frame, the scene after an action, or an error. More follow while `final` is false."""

    id: int | None
    frame: Frame | None = None
    scene: Scene | None = None
    error: str | None = None
    final: bool = True


class Outcome(NamedTuple):
    reply: str
    final: bool
    memory: Memory
    cost: float  # in seconds of the processor


def first_answer(
    deadline: Deadline, publish: Callable[[str], None], message: str | bytes, memory: Memory
) -> Outcome:
    """What can be said at once. If that is not final, `full_answer` goes on from it."""
    return _outcome(deadline, None, message, memory)


def full_answer(
    deadline: Deadline, publish: Callable[[str], None], message: str | bytes, memory: Memory
) -> Outcome:
    return _outcome(deadline, publish, message, memory)


def _outcome(
    deadline: Deadline, publish: Callable[[str], None] | None, message: str | bytes, memory: Memory
) -> Outcome:
    began = time.thread_time()
    try:
        request = Request.model_validate_json(message)
    except ValidationError as error:
        reply = Reply(None, error=explain(error))
    else:
        effort = Effort.FULL if publish else Effort.DRAFT if request.draft else Effort.QUICK
        ctx = Context(request.window or request.scene.data.window, effort, deadline, memory)
        if publish:
            ctx.publish = lambda frame: publish(to_json(Reply(request.id, frame, final=False)))
        reply = _answer(request, ctx)
    return Outcome(to_json(reply), reply.final, memory, time.thread_time() - began)


def _answer(request: Request, ctx: Context) -> Reply:
    try:
        if request.stop:
            return Reply(request.id)
        if request.action is not None:
            with within(Deadline(ACTION_SECONDS)):
                return Reply(request.id, scene=act(request.scene, request.action))
        frame = render(request.scene, ctx)
        return Reply(request.id, frame, final=ctx.draft or ctx.in_job or not ctx.unfinished)
    except (Refusal, Undecided) as refusal:
        return Reply(request.id, error=str(refusal))
    except ValidationError as error:
        return Reply(request.id, error=explain(error))
    except Exception:
        logger.exception("The lesson %r failed", request.scene.lesson)
        return Reply(
            request.id, error="The server could not draw this scene. Your points are safe."
        )
