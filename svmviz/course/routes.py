"""A route is a way through the lessons: which ones, how much of each, and in which notation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from svmviz.course import order
from svmviz.kit.document import text_of
from svmviz.scene.notation import NotationName

RouteName: TypeAlias = Literal["first-course", "chapter"]


@dataclass(frozen=True, kw_only=True)
class Selection:
    """How much of one lesson is wanted. Tasks that are named are taken in the order given."""

    steps: Sequence[str] | None = None  # None leaves the choice to `deeper`
    exercises: Sequence[str] | None = None
    deeper: bool = True  # whether to keep the proof, the corrections, and all that goes deeper


@dataclass(frozen=True, kw_only=True)
class Contents:
    """What a lesson's article has on a route. Tasks are given by name."""

    steps: list[str]
    exercises: list[str]
    deeper: bool  # the proof, and the sections that are not for everyone


@dataclass(frozen=True, kw_only=True)
class Route:
    name: RouteName | None  # a lecturer's own needs none, since it is the only one on its site
    title: str
    menu_title: str
    summary: str = ""
    notation: NotationName  # until a user chooses
    parts: dict[str, list[str]]
    selections: dict[str, Selection] = field(default_factory=dict)  # any other lesson is whole

    @property
    def lessons(self) -> list[str]:
        return order.in_order(self.parts)

    def neighbours(self, lesson: str) -> tuple[str | None, str | None]:
        """The previous and the next. A lesson that is not on the route leads back to the start."""
        if lesson not in self.lessons:
            return order.START, None
        padded, place = [None, *self.lessons, None], self.lessons.index(lesson)
        return padded[place], padded[place + 2]

    def contents(self, lesson: str) -> Contents:
        """What this route has of the lesson."""
        text, wanted = text_of(lesson), self.selections.get(lesson, Selection())

        def chosen(group: str, names: Sequence[str] | None) -> list[str]:
            if names is not None:
                return list(names)
            return [one.name for one in text.group(group) if wanted.deeper or not one.classes]

        return Contents(
            steps=chosen("Steps", wanted.steps),
            exercises=chosen("Exercises", wanted.exercises),
            deeper=wanted.deeper,
        )


# These lessons were written for the chapter. A first course leaves out what leans on duality,
# and some more to save time.
_SHORTENED = {
    "start": Selection(exercises=["erase"], deeper=False),
    "margin": Selection(exercises=["widest"], deeper=False),
    "hulls": Selection(steps=["inside", "shortest", "meet"], exercises=["double"], deeper=False),
    "box": Selection(steps=["outlier", "slack", "price"], exercises=["no-error"], deeper=False),
    "lift": Selection(exercises=["defeat"], deeper=False),
    "gaussian": Selection(
        steps=["islands", "overfit", "scramble", "box"], exercises=["width"], deeper=False
    ),
}

FIRST_COURSE = Route(
    name="first-course",
    title="A first course",
    menu_title="First course",
    summary=(
        "What an SVM does, why it works, and how to use one. You need only school algebra and "
        "vectors. It takes about two hours, and the exercises up to one more."
    ),
    notation="usual",
    parts=order.FIRST_COURSE,
    selections={
        lesson: _SHORTENED.get(lesson, Selection(deeper=False))
        for lesson in order.in_order(order.FIRST_COURSE)
    },
)

THE_CHAPTER = Route(
    name="chapter",
    title="The chapter",
    menu_title="The chapter",
    summary=(
        "All of chapter 4 of Catoni’s PAC-Bayesian Supervised Classification, "
        "with duality, the proofs, and the bounds on the error."
    ),
    notation="chapter",
    parts=order.THE_CHAPTER,
)
