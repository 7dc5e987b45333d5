"""What a task lets the student move. The board holds the rest still."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from svmviz.kit.attempt import GO_BACK, Attempt, need
from svmviz.kit.show import Tool
from svmviz.scene.numbers import count
from svmviz.scene.scene import Scene


@dataclass(frozen=True, kw_only=True)
class Movable:
    only: tuple[int, ...] | None = None  # the numbers of those points, from 1; None is for any
    at_most: int | None = None  # how many points
    handles: bool = True
    ceilings: dict[str, float] = field(default_factory=dict, hash=False)  # by the setting's name
    held: tuple[str, ...] = ()  # the names of settings that a click on a picture would change

    def check(self, attempt: Attempt, tools: Sequence[Tool]) -> None:
        """Raises `Wrong` if more has moved. The board prevents that, but a file can be edited."""
        need(
            self.handles or attempt.scene.handles == attempt.start.handles,
            f"Do not move the handles in this task. {GO_BACK}",
        )
        attempt.keep(*self.held)
        for name, ceiling in self.ceilings.items():
            reason = f"This task allows {attempt.title_of(name)} up to {ceiling:,.10g}."
            value = attempt.setting(name)  # None is ∞
            need(value is not None and value <= ceiling, reason)
        if self.only is not None:
            for index in attempt.moved:
                need(index + 1 in self.only, f"Leave #{index + 1} where it was. {GO_BACK}")
        if self.at_most is None:
            return
        moved = _count_moves(attempt, tools)
        need(self.at_most > 0 or moved == 0, f"Do not move the points in this task. {GO_BACK}")
        need(
            moved <= self.at_most,
            f"You have moved {count(moved, 'point')}, but this task allows only {self.at_most}. "
            f"{GO_BACK}",
        )


ANYTHING = Movable()
ONE_POINT = Movable(at_most=1)
NO_POINT = Movable(at_most=0)
NOTHING = Movable(at_most=0, handles=False)


def only(number: int | None, at_most: int | None = None) -> Movable:
    """The point that a problem names, if it names one."""
    return Movable(only=None if number is None else (number,), at_most=at_most)


def _count_moves(attempt: Attempt, tools: Sequence[Tool]) -> int:
    """The changes to the points that these tools do not account for."""

    def places(scene: Scene) -> Counter[object]:
        points, labels = scene.data.points, scene.data.labels
        if "flip" in tools or attempt.ignores_labels:
            return Counter(points)
        return Counter(zip(points, labels, strict=True))

    before, after = places(attempt.start), places(attempt.scene)
    left_their_place = 0 if "erase" in tools else (before - after).total()
    in_a_new_place = 0 if "add" in tools else (after - before).total()
    return max(left_their_place, in_a_new_place)
