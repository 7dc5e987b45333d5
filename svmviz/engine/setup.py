"""Everything that the browser needs to build one lesson's board."""

from functools import cache
from typing import Any

import numpy as np

from svmviz.course.catalogue import about, lesson_named
from svmviz.course.order import START
from svmviz.course.syllabus import the_course
from svmviz.data.examples import EXAMPLES, Recipe
from svmviz.data.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from svmviz.engine.guide_setup import guide_setup
from svmviz.kit.actions import EXAMPLE_CONTROLS
from svmviz.kit.lesson import Action
from svmviz.scene.frame import to_json
from svmviz.scene.scene import MAX_COORDINATE, MIN_COORDINATE, Data
from svmviz.scene.sharing import MAX_SCENE_BYTES
from svmviz.scene.theme import LOOKS, PALETTES

_THUMBNAIL_POINTS = 70


@cache
def setup_of(name: str) -> str:
    """As JSON, in the shape of `Setup` in static/types.js."""
    lesson = lesson_named(name)
    return to_json(
        {
            "title": (name == START and the_course().title) or about(name).title,
            "summary": about(name).summary,
            "notation": the_course().notation,
            "guide": guide_setup(name),
            "statements": about(name).statements,
            "tryThis": lesson.try_this,
            "opening": lesson.opening,
            "follows": lesson.follows,
            "wide": False,
            "controls": lesson.controls,
            "actions": _buttons(lesson.actions),
            "scenes": _buttons(lesson.scenes),
            "layers": lesson.layers,
            "pointLimit": lesson.point_limit,
            "fileLimits": {"table": MAX_BYTES, "open": MAX_SCENE_BYTES},
            "tableLimits": f"Up to {MAX_BYTES // 10**6} MB, {MAX_ROWS:,} rows and "
            f"{MAX_COLUMNS:,} columns.",
            "coordinateLimits": (MIN_COORDINATE, MAX_COORDINATE),
            "blank": Data(),
            "recipe": Recipe(name=EXAMPLES[0].name),
            "examples": [{**vars(example), **_thumbnail(example.name)} for example in EXAMPLES],
            "exampleControls": EXAMPLE_CONTROLS,
            "palettes": PALETTES,
            "looks": {role.value: look for role, look in LOOKS.items()},
        }
    )


def _buttons(actions: tuple[Action, ...]) -> list[dict[str, Any]]:
    return [{"name": action.name, "title": action.title, "when": action.when} for action in actions]


def _thumbnail(name: str) -> dict[str, Any]:
    points = Recipe(name=name, size=_THUMBNAIL_POINTS, noise=0.1).make()
    kept = np.unique(np.linspace(0, len(points.y) - 1, _THUMBNAIL_POINTS).round().astype(int))
    return {"points": points.X[kept], "labels": points.y[kept]}
