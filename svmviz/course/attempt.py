"""What a student has on the board, as steps and exercises see it."""

import json
import math
import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any

from svmviz.lessons.kit.context import Context
from svmviz.lessons.kit.controls import Choice, Slider
from svmviz.lessons.registry import LESSONS, render
from svmviz.scene.frame import Frame, to_json
from svmviz.scene.notation import CHAPTER, Notation
from svmviz.scene.scene import Scene
from svmviz.svm.arithmetic import Floats
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort
from svmviz.svm.solution import SVM

_DECIMAL = r"[+-]?(?:\d{1,15}[.,]?\d{0,15}|[.,]\d{1,15})"
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)")
_TYPED = re.compile(rf"({_DECIMAL})(?:/({_DECIMAL}))?", re.ASCII)


class Wrong(Exception):
    """The attempt falls short. The message tells the student why."""


def need(condition: object, reason: str) -> None:
    if not condition:
        raise Wrong(reason)


@dataclass
class Attempt:
    scene: Scene
    frame: Frame
    fitted: SVM | None  # the view's main fit
    start: Scene
    answers: dict[str, str] = field(default_factory=dict)
    notation: Notation = CHAPTER

    def __getitem__(self, name: str) -> Any:
        """A readout. For b use `svm`, since its readout's sign follows the convention."""
        value = self.get(name)
        need(value is not None, f"The board has no answer here yet. {self.frame.sentence}")
        return value

    def get(self, name: str) -> Any:
        return next(
            (json.loads(r.value or "null") for r in self.frame.readouts if r.name == name), None
        )

    @property
    def svm(self) -> SVM:
        if self.fitted is None:
            raise Wrong(f"The board has no solution here. {self.frame.sentence}")
        return self.fitted

    @property
    def before(self) -> "Attempt":
        """The scene that the task began with."""
        return _worked_out(to_json(self.start))

    @property
    def X(self) -> Floats:
        return self.scene.data.arrays()[0]

    @property
    def y(self) -> Floats:
        return self.scene.data.arrays()[1]

    @property
    def lam(self) -> float:
        return math.inf if (lam := self.setting("lam")) is None else float(lam)

    def setting(self, name: str) -> Any:
        return self.scene.params.get(name)

    @property
    def moved(self) -> list[int]:
        """The points that are not where they began. None may be added, removed or flipped."""
        now, then = self.scene.data, self.start.data
        need(now.labels == then.labels, "Keep the same points, with their labels. Undo, or reset.")
        return [k for k, point in enumerate(now.points) if point != then.points[k]]

    def keep_points(self) -> None:
        need(not self.moved, "Leave the points where they were. Undo, or reset.")

    def move_at_most(self, most: int) -> None:
        moved = len(self.moved)
        need(moved <= most, f"{moved} points have moved, and only {most} may. Undo, or reset.")

    def keep_apart(self) -> None:
        need(len(set(self.scene.data.points)) == len(self.y), "Give each point a spot of its own.")

    def keep(self, *names: str) -> None:
        """Settings, or "kernel" and "seed", that must be as they began."""
        for name in names:
            now, then = (getattr(s, name, s.params.get(name)) for s in (self.scene, self.start))
            need(now == then, f"Leave {self._title_of(name)} as it was. Undo, or reset.")

    def _title_of(self, name: str) -> str:
        for control in LESSONS[self.scene.lesson].controls:
            if control.path == f"params.{name}" and isinstance(control, Slider | Choice):
                return f"“{control.symbol if isinstance(control, Slider) else control.title}”"
        return {"kernel": "the kernel", "seed": "the sample"}.get(name, "the board")

    def number(self, name: str) -> Fraction:
        """What was typed in a field: a decimal or a fraction."""
        typed = self.answers.get(name, "")
        need(not _THOUSANDS.search(typed), f"A comma is unclear in {name}: write 1024, or 1.024.")
        match = _TYPED.fullmatch(re.sub(r"\s*([/+-])\s*", r"\1", typed.replace("−", "-")).strip())
        parts = (
            [Fraction(part.replace(",", ".")) for part in match.groups("1")] if match else [0, 0]
        )
        need(parts[1], f"Give {name} as a number, such as 2, −0.25 or 3/4.")
        return Fraction(parts[0], parts[1])

    def gave(self, name: str, value: float) -> bool:
        """Whether a field holds this value: a fraction exactly, and a decimal to three digits."""
        typed, is_exact = float(self.number(name)), not re.search("[.,]", self.answers[name])
        return math.isclose(typed, value, rel_tol=1e-9 if is_exact else 5e-3, abs_tol=1e-12)


@lru_cache(maxsize=64)
def _worked_out(scene_json: str) -> Attempt:
    scene = Scene.model_validate_json(scene_json)
    return attempt_at(scene, scene)


def attempt_at(scene: Scene, start: Scene, answers: dict[str, str] | None = None) -> Attempt:
    ctx = Context(scene.data.window, Effort.FULL, Deadline(20))
    return Attempt(scene, render(scene, ctx), ctx.solved, start, answers or {})
