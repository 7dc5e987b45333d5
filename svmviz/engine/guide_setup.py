"""A lesson's article and its place on a route, as the browser gets them."""

from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from svmviz.course.catalogue import about, guide_of, lesson_named
from svmviz.course.glossary import Term, glossary
from svmviz.course.routes import Contents, Route
from svmviz.course.syllabus import the_course
from svmviz.course.tutor import problem_of
from svmviz.engine.markup import Section, sections_of
from svmviz.kit.show import Show
from svmviz.kit.tasks import Answers, Exercise, Front, Step, Variant
from svmviz.scene.notation import Notation, verbatim
from svmviz.scene.scene import Scene

# The parts of a scene that differ from the lesson's opening, which are few.
SceneChanges: TypeAlias = Annotated[dict[str, Any], "some fields of a Scene"]


@dataclass(frozen=True)
class GuessSetup:
    text: str
    fault: str


@dataclass(frozen=True, kw_only=True)
class StepSetup:
    name: str
    title: str
    text: str
    ask: str
    then: str
    guesses: list[GuessSetup]
    start: SceneChanges
    solution: SceneChanges
    show: Show
    show_after: Show
    deeper: bool


@dataclass(frozen=True, kw_only=True)
class ProblemSetup:
    text: str
    working: str
    start: SceneChanges
    solution: SceneChanges
    answers: Answers | None  # for one that is done by hand


@dataclass(frozen=True, kw_only=True)
class ExerciseSetup:
    name: str
    title: str
    hint: str
    problems: list[ProblemSetup]
    show: Show
    deeper: bool


@dataclass(frozen=True)
class ProofSetup:
    title: str
    claim: str


@dataclass(frozen=True)
class LecturersScene:
    title: str
    caption: str
    start: SceneChanges


@dataclass(frozen=True, kw_only=True)
class GuideSetup:
    """The whole lesson, since an address may lead to a step that the route leaves out."""

    front: Front | None
    steps: list[StepSetup]
    sections: list[Section]
    proof: ProofSetup | None
    scenes: list[LecturersScene]
    exercises: list[ExerciseSetup]
    terms: dict[str, Term]
    on_route: Contents
    previous: str | None
    next: str | None


def guide_setup(name: str, notation: Notation, route: Route) -> GuideSetup:
    """Only the sections are in `notation` yet. The other texts still hold both forms."""
    guide, course = guide_of(name), the_course()
    previous, following = route.neighbours(name)
    return GuideSetup(
        front=guide.front,
        steps=list(map(_step, guide.steps)),
        sections=sections_of(about(name).text, notation),
        proof=ProofSetup(guide.proof.title, guide.proof.claim) if guide.proof else None,
        scenes=[
            LecturersScene(verbatim(title), verbatim(caption), _changes(scene))
            for title, caption, scene in course.scenes
            if scene.lesson == name
        ],
        exercises=list(map(_exercise, guide.exercises)),
        terms=glossary(),
        on_route=route.contents(name),
        previous=previous,
        next=following,
    )


def _changes(scene: Scene) -> SceneChanges:
    opening = lesson_named(scene.lesson).opening
    return {key: part for key, part in scene if part != getattr(opening, key)}


def _step(step: Step) -> StepSetup:
    return StepSetup(
        name=step.name,
        title=step.title,
        text=step.text,
        ask=step.ask,
        then=step.then,
        guesses=[GuessSetup(*guess) for guess in step.guesses],
        start=_changes(step.start),
        solution=_changes(step.solution),
        show=step.show,
        show_after=step.show_after or step.show,
        deeper=step.deeper,
    )


def _exercise(exercise: Exercise) -> ExerciseSetup:
    return ExerciseSetup(
        name=exercise.name,
        title=exercise.title,
        hint=exercise.hint,
        problems=[_problem(problem_of(exercise, k)) for k in range(exercise.variants)],
        show=exercise.show,
        deeper=exercise.deeper,
    )


def _problem(variant: Variant) -> ProblemSetup:
    solved = variant.solution if isinstance(variant.solution, Scene) else variant.start
    return ProblemSetup(
        text=variant.text,
        working=variant.working,
        start=_changes(variant.start),
        solution=_changes(solved),
        answers=variant.solution if isinstance(variant.solution, dict) else None,
    )
