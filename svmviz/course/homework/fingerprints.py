"""What tells one version of a lecturer's exercise from another."""

import hashlib
import json
import math

from svmviz.course.catalogue import lesson_named
from svmviz.course.homework.exercise_tables import ExerciseTable
from svmviz.course.homework.rules import Reading
from svmviz.scene.frame import Frame
from svmviz.scene.notation import NotationName
from svmviz.scene.scene import Scene

_LENGTH = 8  # short, since SCORM has little room. No mark depends on its secrecy.


def fingerprint_of(table: ExerciseTable, start: Scene, notation: NotationName | None) -> str:
    """It changes with what decides the right answers, and not with the name, words or view.

    Answers are stored with it, so no release may change it. That is why it leaves out computed
    numbers, and settings at their opening values, which a lesson may gain.
    """
    usual = lesson_named(start.lesson).opening
    given = table.model_dump(
        include={"move_at_most", "condition", "number"},
        exclude={"condition": {"__all__": {"called"}}},
        exclude_defaults=True,
    )
    essence = {
        **given,
        **start.model_dump(include={"lesson", "kernel", "seed"}),
        "may_change": sorted(set(table.may_change)),
        "points": start.data.points,
        "labels": start.data.labels,
        "params": dict(start.params.items() - usual.params.items()),
        "handles": dict(start.handles.items() - usual.handles.items()),
        "notation": notation,
    }
    digest = hashlib.sha256(json.dumps(essence, sort_keys=True).encode()).hexdigest()
    return digest[:_LENGTH]


def reads_alike(reading: Reading, openings: dict[NotationName, Frame]) -> bool:
    """Whether the two notations surely show the same number, on any board."""
    chapter, usual = reading.on(openings["chapter"]), reading.on(openings["usual"])
    if chapter is None or chapter != usual:
        return False
    shown = next(one for one in openings["usual"].readouts if one.name == reading.readout)
    is_count = shown.brackets == "{}" or shown.value.isdigit()
    # Zero would hide a change of sign, and one a change of power.
    return is_count or not any(math.isclose(chapter, fixed, abs_tol=1e-9) for fixed in (0, 1))
