"""The messages between the board and the server, and the answer to one request."""

import logging
from dataclasses import dataclass

from pydantic import ValidationError

from svmviz.lessons.kit.context import Context
from svmviz.lessons.registry import act, render
from svmviz.scene.frame import Frame
from svmviz.scene.scene import Name, Refusal, Scene, Value, View, explain
from svmviz.svm.budget import Deadline, Undecided, within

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


def answer(request: Request, ctx: Context) -> Reply:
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
