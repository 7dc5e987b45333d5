"""A lesson's guide and its place in the course, in the shape of `Guide` in static/types.js."""

from typing import Any

from svmviz.course.catalogue import about, guide_of, lesson_named
from svmviz.course.syllabus import the_course
from svmviz.course.tutor import problem_of
from svmviz.kit.tasks import Exercise, Step
from svmviz.scene.scene import Scene


def _changes(scene: Scene) -> dict[str, Any]:
    """What differs from the lesson's opening, which is little."""
    opening = lesson_named(scene.lesson).opening.model_dump(mode="json")
    return {
        key: part for key, part in scene.model_dump(mode="json").items() if part != opening[key]
    }


def _step(step: Step) -> dict[str, Any]:
    texts = {key: value for key, value in vars(step).items() if isinstance(value, str)}
    return {
        **texts,
        "start": _changes(step.start),
        "solution": _changes(step.solution),
        "guesses": [guess._asdict() for guess in step.guesses],
    }


def _exercise(exercise: Exercise) -> dict[str, Any]:
    problems = [
        {
            "text": text,
            "start": _changes(start),
            "answers": solution if isinstance(solution, dict) else None,
            "solution": _changes(start if isinstance(solution, dict) else solution),
        }
        for text, start, solution, _ in (problem_of(exercise, k) for k in range(exercise.variants))
    ]
    return {
        "name": exercise.name,
        "title": exercise.title,
        "hint": exercise.hint,
        "problems": problems,
    }


def guide_setup(name: str) -> dict[str, Any]:
    guide, course = guide_of(name), the_course()
    previous, following = course.neighbours(name)
    return {
        "steps": list(map(_step, guide.steps)),
        "exercises": list(map(_exercise, guide.exercises)),
        "proof": guide.proof and {"title": guide.proof.title, "claim": guide.proof.claim},
        "scenes": [
            {"title": title, "caption": caption, "start": _changes(scene)}
            for title, caption, scene in course.scenes
            if scene.lesson == name
        ],
        "lessons": [{"name": other, "title": about(other).title} for other in course.order],
        "previous": previous,
        "next": following,
    }
