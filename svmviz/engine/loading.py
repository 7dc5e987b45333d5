"""Import a lesson ahead of the work that needs it, so that no deadline cuts the import short."""

import contextvars
from contextlib import suppress

from svmviz.course.catalogue import guide_of, lesson_named


def load_lesson(name: str, *, with_guide: bool) -> None:
    """Import the lesson, if this is its first use.

    Raises nothing: the work that needs the lesson meets the same fault, and reports it.
    """
    # A lesson may solve problems as it is imported. An empty context has no deadline in force.
    without_deadlines = contextvars.Context()
    with suppress(Exception):
        without_deadlines.run(lesson_named, name)
        if with_guide:
            without_deadlines.run(guide_of, name)
