"""The examples that every lesson offers, and the recipe that names one."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from svmviz.data import distributions
from svmviz.data.penguins import CREDIT, Measure, Species, penguins
from svmviz.data.points import PointSet, two_classes

MAX_SIZE = 1000
MAX_NOISE = 2
MAX_SEED = 2**31 - 1

BY_HAND = {
    "pair": ("Two points", two_classes([(3, 4)], [(0, 0)])),
    "edge": (
        "Point to edge",
        two_classes([(2, -1), (2, 3), (5, 0)], [(0, 0), (-2, 1), (-1, -3)]),
    ),
    "parallel": (
        "Parallel edges",
        two_classes([(1, -2), (1, 0), (1, 2), (3, 1)], [(-1, -2), (-1, 0), (-1, 2), (-3, -1)]),
    ),
}
GENERATED = {
    "blobs": ("Blobs", distributions.blobs),
    "outlier": ("An outlier", distributions.outlier),
    "overlap": ("Overlap", distributions.overlap),
    "xor": ("XOR", distributions.xor),
    "circles": ("Circles", distributions.circles),
    "moons": ("Moons", distributions.moons),
    "spirals": ("Spirals", distributions.spirals),
    "rare": ("A rare class", distributions.rare),
}


@dataclass(frozen=True)
class Example:
    """An entry in the list of examples."""

    name: str
    title: str
    family: Literal["by hand", "generated", "penguins"]
    credit: str = ""


EXAMPLES = (
    *(Example(name, title, "by hand") for name, (title, _) in BY_HAND.items()),
    *(Example(name, title, "generated") for name, (title, _) in GENERATED.items()),
    Example("penguins", "Penguins", "penguins", CREDIT),
)


class Recipe(BaseModel):
    """An example and its settings. Each example reads the settings that apply to it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    size: int = Field(default=40, ge=2, le=MAX_SIZE)
    noise: float = Field(default=0.15, ge=0, le=MAX_NOISE)
    seed: int = Field(default=1, ge=0, le=MAX_SEED)
    species: tuple[Species, Species] = ("Adelie", "Gentoo")
    measures: tuple[Measure, Measure] = ("bill_length_mm", "bill_depth_mm")

    @model_validator(mode="after")
    def _is_an_example(self) -> Self:
        if self.name not in {example.name for example in EXAMPLES}:
            raise ValueError(f"there is no example called {self.name!r}")
        if self.species[0] == self.species[1] or self.measures[0] == self.measures[1]:
            raise ValueError("the two species, and the two measures, must differ")
        return self

    def make(self) -> PointSet:
        """The points of this example."""
        if self.name in BY_HAND:
            _, point_set = BY_HAND[self.name]
            return point_set
        if self.name in GENERATED:
            _, distribution = GENERATED[self.name]
            return PointSet(*distributions.sample(distribution, self.size, self.noise, self.seed))
        return penguins(self.species, self.measures)
