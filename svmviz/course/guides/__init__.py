"""A module for each lesson, with its steps and exercises."""

from functools import cache
from importlib import import_module

from svmviz.course.tasks import Guide


@cache
def guide_of(lesson: str) -> Guide:
    """Loaded when first needed, since making its scenes takes some solving."""
    guide: Guide = import_module(f"{__name__}.{lesson.replace('-', '_')}").GUIDE
    return guide
