"""Students for the tests and the benchmark: their answers, and the files that they hand in."""

import json
from pathlib import Path

from svmviz.course.tutor import exercise_in
from svmviz.scene.notation import Notation

EXAMPLE = Path(__file__).parents[2] / "deploy" / "course" / "homework.toml"


def problem_for(student, item):
    return exercise_in(item.task_for(student), item.lesson)[1]


def solution_for(student, item):
    return item.own.solution if item.own else problem_for(student, item).solution


def as_changes(scene):
    """All of a board. The browser leaves out what has not changed."""
    whole = scene.model_dump(mode="json")
    rows = zip(whole["data"]["points"], whole["data"]["labels"], strict=True)
    points = [{"at": at, "label": label} for at, label in rows]
    parts = {"settings": whole["params"], "handles": whole["handles"], "kernel": whole["kernel"]}
    return {"points": points, **parts}


def right_answer(student, item, sheet):
    solution = solution_for(student, item)
    if isinstance(solution, dict):
        say = Notation(sheet.notation).expand
        return {"done": True, "typed": {name: say(text) for name, text in solution.items()}}
    return {"done": True, "board": as_changes(solution)}


def wrong_answer(student, item):
    problem = problem_for(student, item)
    if isinstance(problem.solution, dict):
        return {"typed": dict.fromkeys(problem.solution, "77")}
    return {"board": as_changes(problem.start)}


def hand_in(student, sheet, answers):
    content = {"format": "svmviz hand-in", "version": 2, "sheet": sheet.name, "student": student}
    seen = {
        item.key: {
            "problem": next(iter(item.editions), None),
            "notation": sheet.notation,
            "time": 1,
        }
        for item in sheet.items
    }
    lists = {key: [seen.get(key, {}) | answer] for key, answer in answers.items()}
    return json.dumps(content | {"answers": lists})


def hand_in_with(student, sheet, right):
    """The exercises whose positions are in `right` are solved, and the others tried."""
    answers = {
        item.key: right_answer(student, item, sheet) if k in right else wrong_answer(student, item)
        for k, item in enumerate(sheet.items)
    }
    return hand_in(student, sheet, answers)
