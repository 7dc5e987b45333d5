"""What the board asks for over plain HTTP: tables, links, scene files and exports.

Each runs in a worker, and nothing is kept between two of them.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import Field, ValidationError

from svmviz.course.catalogue import checked
from svmviz.course.tutor import Task
from svmviz.data.tables.limits import MAX_BYTES
from svmviz.engine.importing import Choices, preview
from svmviz.engine.protocol import logger
from svmviz.export.guided import during_task, without_answer
from svmviz.export.interactive import interactive_page
from svmviz.export.result import Result
from svmviz.export.script import script
from svmviz.export.spreadsheet import spreadsheet
from svmviz.export.worked import worked_solution
from svmviz.kit.context import Context
from svmviz.scene import sharing
from svmviz.scene.frame import to_json
from svmviz.scene.notation import Notation, NotationName
from svmviz.scene.scene import Refusal, Scene, Value, View, explain
from svmviz.svm.budget import Deadline, Undecided, check_time, within
from svmviz.svm.precision import Effort

_EXPORTS = {"html": interactive_page, "csv": spreadsheet, "tex": worked_solution, "py": script}


class Answer(NamedTuple):
    status: int
    text: str


OUT_OF_TIME = Answer(503, "This takes too long. Try again, or with fewer points or samples.")


class _Shown(Value):
    scene: Scene
    window: View | None = None
    notation: NotationName = "chapter"
    task: Task | None = None
    concealed: bool = False  # the board holds back its answer
    address: str = Field(default="", max_length=2000)  # of the page


def _table(body: bytes, option: str, deadline: Deadline) -> str:
    return to_json(preview(body, Choices.model_validate_json(option)))


def _share(body: bytes, option: str, deadline: Deadline) -> str:
    import segno  # slow to import

    asked = _Shown.model_validate_json(body)
    link = f"{asked.address}#{sharing.to_fragment(asked.scene)}"
    modules = None
    with suppress(segno.DataOverflowError):
        # Trying all eight masks takes most of a second, and packed data needs none in particular.
        matrix = segno.make_qr(link, mask=0 if len(link) > 900 else None).matrix
        modules = ["".join(map(str, row)) for row in matrix]
    fits = len(link) <= sharing.MAX_LINK_LENGTH
    return to_json({"link": link if fits else None, "length": len(link), "modules": modules})


def _open(body: bytes, option: str, deadline: Deadline) -> str:
    is_link = option == "link"
    scene = sharing.from_link(body.decode(errors="replace")) if is_link else sharing.from_file(body)
    return to_json(checked(scene))


def _result(asked: _Shown, deadline: Deadline) -> Result:
    scene, notation = checked(asked.scene), Notation(asked.notation)
    if asked.task:
        ctx = Context(asked.window or scene.data.window, Effort.FULL, deadline, notation=notation)
        return during_task(scene, ctx, asked.task)
    result = Result.of(scene, deadline, window=asked.window, notation=notation)
    return without_answer(result) if asked.concealed else result


def _export(body: bytes, option: str, deadline: Deadline) -> str:
    if option not in _EXPORTS:
        raise Refusal(f"The exports are {', '.join(_EXPORTS)}.")
    asked = _Shown.model_validate_json(body)
    result = _result(asked, deadline)
    check_time()  # a frame that ran out of time is not the scene's
    return _EXPORTS[option](result)


class Errand(NamedTuple):
    work: Callable[[bytes, str, Deadline], str]
    most_bytes: int


ERRANDS = {
    "table": Errand(_table, MAX_BYTES),
    "share": Errand(_share, sharing.MAX_SCENE_BYTES),
    "open": Errand(_open, sharing.MAX_SCENE_BYTES),
    "export": Errand(_export, sharing.MAX_SCENE_BYTES),
}


def run(deadline: Deadline, _: Any, name: str, body: bytearray, option: str) -> Answer:
    try:
        with within(deadline):
            return Answer(200, ERRANDS[name].work(bytes(body), option, deadline))
    except Refusal as refusal:
        return Answer(422, str(refusal))
    except Undecided:
        return OUT_OF_TIME
    except ValidationError as error:
        return Answer(422, explain(error))
    except Exception:
        logger.exception("The errand %r failed", name)
        return Answer(500, "The server could not do that. Your points are safe.")
