"""Marks an answer afresh. Of a hand-in, only the ID and the answers themselves are used."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pydantic import ValidationError

from svmviz.course.catalogue import checked
from svmviz.course.homework.hand_in import Answer
from svmviz.course.homework.sheets import Item, OwnExercise
from svmviz.course.tutor import Task, exercise_in, tutor
from svmviz.course.verdicts import Verdict
from svmviz.figures.thumbnail import widened
from svmviz.kit.context import Context
from svmviz.kit.tasks import Answers, without_terms
from svmviz.scene.frame import Frame
from svmviz.scene.notation import Notation, NotationName
from svmviz.scene.scene import Refusal, Scene, explain
from svmviz.scene.window import Window
from svmviz.svm.budget import Deadline, Undecided, within
from svmviz.svm.precision import Effort

_SECONDS = 20  # for one answer
Outcome: TypeAlias = Literal["right", "wrong", "not tried", "saw the solution", "not marked"]


@dataclass(frozen=True)
class Marked:
    outcome: Outcome
    reason: str = ""  # in plain words, for one that is wrong or not marked
    typed: Answers = field(default_factory=dict)
    scene: Scene | None = None  # the student's board, if the answer is on it
    frame: Frame | None = None


def mark(item: Item, student: str, answer: Answer | None, notation: NotationName) -> Marked:
    """The student's answer to their own problem. A fault of the answer is not raised."""
    if answer is not None and answer.saw_solution:
        return Marked("saw the solution")
    if answer is None or answer.but(done=False) == Answer():
        return Marked("not tried")
    task = item.task_for(student).but(answers=answer.typed)
    _, problem = exercise_in(task, item.lesson)
    try:
        # The points of a problem that is done by hand are no part of the answer.
        is_by_hand = isinstance(problem.solution, dict)
        scene = problem.start if is_by_hand else checked(answer.board.applied_to(problem.start))
        frame, verdict = _judged(scene, task, notation)
    except (Refusal, Undecided) as cause:
        return Marked("not marked", str(cause))
    except ValidationError as error:
        return Marked("not marked", explain(error))
    outcome: Outcome = "right" if verdict.passed else "wrong"
    board = () if is_by_hand else (scene, frame)
    return Marked(outcome, without_terms(verdict.reason), answer.typed, *board)


def faults_of(exercise: OwnExercise) -> list[str]:
    """None if its solution passes, and its opening does not."""
    rules, solution = exercise.rules, exercise.solution
    task = Task(kind="exercise", name=exercise.name, rules=rules)
    answers: Answers = solution if isinstance(solution, dict) else {}
    board = rules.start if isinstance(solution, dict) else solution
    try:
        _, solved = _judged(board, task.but(answers=answers), rules.notation)
        _, opened = _judged(rules.start, task.but(answers={}), rules.notation)
    except (Refusal, Undecided) as cause:
        return [str(cause)]
    faults = [] if solved.passed else [f"Its solution does not pass. {solved.reason}"]
    return faults + (["Its opening passes already."] if opened.passed else [])


def window_for(scene: Scene) -> Window:
    """What a marked board's frame fills: the shape of a picture in the report."""
    window = scene.data.window
    return window if scene.data.stretched else widened(window)


def _judged(scene: Scene, task: Task, notation: NotationName) -> tuple[Frame, Verdict]:
    deadline = Deadline(_SECONDS)
    ctx = Context(window_for(scene), Effort.FULL, deadline, notation=Notation(notation))
    with within(deadline):
        frame, verdict = tutor(scene, ctx, task)
    if verdict is None or ctx.clock.unfinished:
        raise Undecided(f"This board could not be worked out in {_SECONDS} s.")
    return frame, verdict
