"""The [[exercise]] tables of a course file."""

from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field, StrictBool

from svmviz.course.file_parts import SceneSource, Title
from svmviz.course.homework.rules import MAX_TEXT_LENGTH
from svmviz.scene.notation import NotationName
from svmviz.scene.scene import Value
from svmviz.scene.user_text import from_lecturer


def _has_sound_formulas(text: str) -> str:
    from_lecturer(text)
    return text


def _suits_an_address(name: str) -> str:
    if not all(character in "abcdefghijklmnopqrstuvwxyz0123456789-" for character in name):
        raise ValueError("Use only the letters a to z, digits and hyphens.")
    return name


Text: TypeAlias = Annotated[
    str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_has_sound_formulas)
]
Slug: TypeAlias = Annotated[
    str, Field(min_length=1, max_length=40), AfterValidator(_suits_an_address)
]
_Words: TypeAlias = Annotated[str, Field(min_length=1, max_length=60)]
_Number: TypeAlias = Annotated[float, Field(strict=True)]
_Place: TypeAlias = Annotated[int, Field(ge=1, strict=True)]


class ConditionTable(Value):
    readout: str
    part: _Place | None = None
    called: _Words | None = None
    at_least: _Number | None = None
    at_most: _Number | None = None
    above: _Number | None = None
    below: _Number | None = None
    equals: _Number | None = None
    times_opening: StrictBool = False


class NumberTable(Value):
    name: _Words
    readout: str | None = None
    part: _Place | None = None
    value: _Number | None = None


class _SolutionTable(SceneSource):
    answers: dict[str, str | _Number] | None = None
    working: Text = ""


class _ProblemTable(SceneSource):
    """The keys that decide which answers are right."""

    may_change: list[str] = Field(default_factory=list, max_length=40)
    move_at_most: _Place | None = None
    condition: tuple[ConditionTable, ...] = Field(default=(), max_length=10)
    number: tuple[NumberTable, ...] = Field(default=(), max_length=10)


class EarlierTable(_ProblemTable):
    """A key that is left out was as it is now."""

    notation: NotationName | None = None


class ExerciseTable(_ProblemTable):
    name: Slug
    title: Title
    question: Annotated[Text, Field(min_length=1)]
    hint: Text = ""
    chart: str = ""
    solution: _SolutionTable
    earlier: tuple[EarlierTable, ...] = Field(default=(), max_length=10)

    def as_in(self, earlier: EarlierTable) -> "ExerciseTable":
        keys = earlier.model_fields_set - {"notation"}
        for alternatives in ({"link", "file"}, {"condition", "number"}):
            if keys & alternatives:
                keys |= alternatives
        if earlier.number:
            keys |= {"may_change"}
        if "may_change" in keys and "points" not in earlier.may_change:
            keys |= {"move_at_most"}
        return self.but(chart="", **{key: getattr(earlier, key) for key in keys})
