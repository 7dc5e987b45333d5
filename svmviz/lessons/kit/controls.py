"""Controls, declared once: the browser builds them, and the server checks their values by them.

A control edits the part of the scene that its `path` names, and shows only while that part exists.
"""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from svmviz.scene.notation import CHAPTER
from svmviz.scene.scene import Parameter, Refusal, Scene

# A control shows only while each of these paths holds one of its values.
Conditions: TypeAlias = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Slider:
    path: str
    symbol: str
    title: str
    span: tuple[float, float]  # of the track
    limits: tuple[float, float]  # of a typed value
    step: float | None = None  # None for a logarithmic track
    whole: bool = False  # only whole numbers on a logarithmic track
    infinite: bool = False  # a last notch for ∞, which is stored as null
    playable: bool = False
    seconds: float = 9  # that playing the whole track takes
    marked: bool = False  # keeps room under the track for a mark or a band
    stepper: bool = False  # buttons to rewind, and to go one notch back and on
    action: str = ""  # to run after each change
    when: Conditions = field(default_factory=dict)
    kind: Literal["slider"] = "slider"

    def read(self, scene: Scene) -> float:
        value = _parameter(self.path, scene)
        if value is None and self.infinite:
            return math.inf
        low, high = self.limits
        if isinstance(value, bool) or not isinstance(value, float) or not low <= value <= high:
            raise Refusal(f"{CHAPTER.say(self.symbol)} must be a number from {low:g} to {high:g}.")
        return value


@dataclass(frozen=True)
class Option:
    title: str
    value: Any


@dataclass(frozen=True)
class Choice:
    path: str
    title: str
    options: tuple[Option, ...]
    swaps_with: str = ""  # the path of a choice that must not hold the same value
    action: str = ""
    when: Conditions = field(default_factory=dict)
    kind: Literal["choice"] = "choice"

    def at(self, *values: str) -> Conditions:
        return {self.path: values}

    def read(self, scene: Scene) -> Parameter:
        value = _parameter(self.path, scene)
        if value not in [option.value for option in self.options]:
            titles = ", ".join(option.title for option in self.options)
            raise Refusal(f"{self.title} must be one of: {titles}.")
        return value


def views(**titles: str) -> Choice:
    """The tabs of a lesson that has several things to show."""
    return Choice(
        "params.view", "View", tuple(Option(title, name) for name, title in titles.items())
    )


def is_shown(when: Conditions, scene: Scene) -> bool:
    return all(_parameter(path, scene) in values for path, values in when.items())


def _parameter(path: str, scene: Scene) -> Parameter:
    return scene.params[path.removeprefix("params.")]


LAMBDA = Slider(
    "params.lam",
    "⟦λ¦C⟧",
    "⟦λ, the root of the box¦C, the box⟧",
    span=(0.02, 100),
    limits=(1e-6, 1e9),
)
SIGMA = Slider("kernel.sigma", "σ", "σ, the Gaussian's width", span=(0.1, 20), limits=(1e-6, 1e9))
