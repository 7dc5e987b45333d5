"""A lesson's article and its place on a route, as the browser gets them."""

from dataclasses import dataclass, replace

from svmviz.course.catalogue import about, guide_of
from svmviz.course.glossary import Term, glossary
from svmviz.course.homework.sheets import help_with
from svmviz.course.routes import Contents, Route
from svmviz.course.syllabus import the_course
from svmviz.engine.exercise_setup import ExerciseSetup, lecturers_exercise, lessons_exercise
from svmviz.engine.markup import Section, sections_of
from svmviz.engine.scene_changes import SceneChanges, changes_in
from svmviz.kit.movable import Movable
from svmviz.kit.show import Show
from svmviz.kit.tasks import Front, Step
from svmviz.scene.notation import Notation, verbatim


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
    movable: Movable
    show: Show
    show_after: Show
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
    exercises = [
        lessons_exercise(one, help_with(name, one.name, course.sheets)) for one in guide.exercises
    ]
    own = [
        lecturers_exercise(one, help_with(name, one.name, course.sheets))
        for one in course.exercises
        if one.lesson == name
    ]
    contents = route.contents(name)
    return GuideSetup(
        front=guide.front,
        steps=list(map(_step, guide.steps)),
        sections=sections_of(about(name).text, notation),
        proof=ProofSetup(guide.proof.title, guide.proof.claim) if guide.proof else None,
        scenes=[
            LecturersScene(verbatim(title), verbatim(caption), changes_in(scene))
            for title, caption, scene in course.scenes
            if scene.lesson == name
        ],
        exercises=exercises + own,
        terms=glossary(),
        on_route=replace(contents, exercises=contents.exercises + [one.name for one in own]),
        previous=previous,
        next=following,
    )


def _step(step: Step) -> StepSetup:
    return StepSetup(
        name=step.name,
        title=step.title,
        text=step.text,
        ask=step.ask,
        then=step.then,
        guesses=[GuessSetup(*guess) for guess in step.guesses],
        start=changes_in(step.start),
        solution=changes_in(step.solution),
        movable=step.movable,
        show=step.show,
        show_after=step.show_after or step.show,
        deeper=step.deeper,
    )
