"""A frame for a student who is on a step, an exercise or a line of a proof."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from svmviz.course.catalogue import completed, guide_of, lesson_named, render
from svmviz.course.verdicts import Verdict, judge_exercise, judge_step
from svmviz.kit import drawing
from svmviz.kit.attempt import Attempt
from svmviz.kit.context import Context
from svmviz.kit.lesson import Unsolved
from svmviz.kit.parts import undecided
from svmviz.kit.tasks import Exercise, Line, Proof, Variant, points_named_in
from svmviz.scene.frame import Axis, Frame, Label, Mark, Panel
from svmviz.scene.scene import Name, Refusal, Scene, Value
from svmviz.scene.theme import Role
from svmviz.scene.window import PLAIN_WINDOW
from svmviz.svm.budget import Undecided


class Task(Value):
    kind: Literal["step", "exercise", "proof"]
    name: Name = ""
    number: Annotated[int, Field(ge=0, le=100)] = 0  # an exercise's variant, or a proof's line
    answers: Annotated[dict[Name, Name], Field(max_length=10)] | None = None  # asks for a check
    solved: bool = False  # the board need no longer hide its numbers


@cache
def problem_of(exercise: Exercise, variant: int) -> Variant:
    return exercise.problem(variant)


def tutor(scene: Scene, ctx: Context, task: Task) -> tuple[Frame, Verdict | None]:
    guide = guide_of(scene.lesson)
    if task.kind == "proof" and guide.proof:
        return _proof_frame(scene, ctx, guide.proof, task.number), None
    frame = render(scene, ctx)
    is_final = not ctx.clock.is_draft and not ctx.clock.needs_job

    def attempt(start: Scene) -> Attempt:
        return Attempt(
            lesson=lesson_named(scene.lesson),
            scene=completed(scene),
            frame=frame,
            fitted=ctx.solver.main_fit,
            start=start,
            answers=task.answers or {},
            notation=ctx.notation,
            ignores_labels="labels" in guide.free,
        )

    for step in guide.steps:
        if (task.kind, task.name) == ("step", step.name):
            asked = is_final and not step.guesses
            verdict = judge_step(step, attempt(step.start), guide.free) if asked else None
            return _with_numbers(frame, scene, f"{step.text} {step.ask} {step.then}"), verdict
    for exercise in guide.exercises:
        if (task.kind, task.name) == ("exercise", exercise.name):
            problem = problem_of(exercise, task.number % exercise.variants)
            asked = is_final and task.answers is not None
            verdict = judge_exercise(exercise, problem, attempt(problem.start)) if asked else None
            frame = _with_numbers(frame, scene, problem.text)
            hides = isinstance(problem.solution, dict) and not task.solved
            return _without_answer(frame, scene) if hides else frame, verdict
    raise Refusal(f"This lesson has no such {task.kind}.")


def _with_numbers(frame: Frame, scene: Scene, text: str) -> Frame:
    """With a label on each point that a text calls by its number."""
    X, _ = scene.data.arrays()
    known = " ".join(mark.text for mark in frame.board if isinstance(mark, Label))
    unlabelled = points_named_in(text) - points_named_in(known)
    index = np.array(sorted(k for k in unlabelled if k < len(X)), dtype=int)
    numbers = drawing.numbers(Role.ORIGIN, X, index, np.tile((1, 1), (len(index), 1)))
    return replace(frame, board=[*frame.board, *numbers])


def _without_answer(frame: Frame, scene: Scene) -> Frame:
    X, _ = scene.data.arrays()
    numbers = drawing.numbers(Role.SUPPORT, X, np.arange(len(X)), np.tile((1, 1), (len(X), 1)))
    stage = None
    if frame.stage or not len(X):
        note, bare = Label(Role.GHOST, (0, 0), "for pencil and paper"), Axis(ticks="none")
        stage = Panel("stage", "", window=PLAIN_WINDOW, marks=[note], x=bare, y=bare)
    return Frame(
        "Work this one out by hand. The board shows its answer once you have yours.",
        board=numbers,
        stage=stage,
    )


def _proof_frame(scene: Scene, ctx: Context, proof: Proof, number: int) -> Frame:
    # A proof is about the points themselves, whichever view was open, and about the hard margin.
    lesson = lesson_named(scene.lesson)
    scene = scene.but(params=lesson.opening.params)
    frame = render(scene, ctx)
    try:
        lines = proof.lines(scene, ctx)
    except Unsolved as unsolved:
        lines = [Line(unsolved.sentence)]
    except Undecided:
        lines = [Line(undecided(ctx))]
    line = lines[min(number, len(lines) - 1)]
    glow: list[Mark] = [
        replace(mark, role=Role.GLOW)
        for mark in line.lit
        if not isinstance(mark, Label) and mark.role is not Role.BAND
    ]
    named = {mark.text for mark in line.lit if isinstance(mark, Label)}
    quiet = [mark for mark in line.shown if not (isinstance(mark, Label) and mark.text in named)]
    texts = [ctx.notation.say(one.text) for one in lines]
    board = [*quiet, *glow, *line.lit]
    if line.looks:  # the lesson's own sentence would speak of a picture that is not there
        frame.sentence = "The board shows the proof. The numbers below are for your own labels."
    return _with_numbers(
        replace(frame, board=board, looks=line.looks, proof=texts), scene, line.text
    )
