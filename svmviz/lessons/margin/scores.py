"""The user's line as a formula: the length of w, its arrow, and a number beside each point."""

import numpy as np

from svmviz.kit import Choice, Label, Mark, Option, Role, Scene, Segments, Slider, plain
from svmviz.lessons.margin.own_line import OwnLine

_MOST_NUMBERS = 30  # more would hide each other

NUMBERS = Choice(
    "params.numbers",
    title="Beside each point",
    options=(
        Option("nothing", "none"),
        Option(r"$\langle w, x\rangle$", "product"),
        Option("its score", "score"),
    ),
)
SCALING = Choice(
    "params.scaling",
    title="The length of $w$",
    options=(Option("automatic", "automatic"), Option("by hand", "by hand")),
)
LENGTH = Slider(
    "params.length",
    symbol=r"$\|w\|$",
    title=r"$\|w\|$, the length of $w$",
    span=(0.1, 1.5),
    limits=(1e-6, 1e6),
    step=0.05,
    when=SCALING.at("by hand"),
)


def length_of_w(scene: Scene, line: OwnLine) -> float:
    """The user's own choice, or else the shortest admissible length, or 1 if there is none."""
    if SCALING.read(scene) == "by hand":
        return LENGTH.read(scene)
    if line.can_separate:
        return 1 / line.best.margin
    return 1


def w_arrow(scene: Scene, line: OwnLine, length: float) -> list[Mark]:
    """w at its true length, drawn from halfway between the handles."""
    tail = np.mean([scene.handles["first"], scene.handles["second"]], axis=0)
    tip = tail + length * line.normal
    return [
        Segments(Role.OWN_ARROW, tail[None], tip[None]),
        Label(Role.OWN_ARROW, tip, "$w$", toward=line.normal),
    ]


def point_numbers(scene: Scene, line: OwnLine, length: float) -> list[Mark]:
    """The number that the user chose, beside each of the points nearest to the line."""
    choice = NUMBERS.read(scene)
    if choice == "none":
        return []
    X, y = scene.data.arrays()
    products = length * (X @ line.normal)
    scores = length * y * line.distances
    values = products if choice == "product" else scores
    labels: list[Mark] = []
    # Rounded, so that equally near points keep their order on every machine.
    distances = (abs(line.distances) / scene.data.window.size.max()).round(12)
    for index in np.argsort(distances, kind="stable")[:_MOST_NUMBERS]:
        text = plain(float(f"{values[index]:.3g}"))  # rounded first, so that 2.000001 reads as 2
        if choice == "score" and values[index] > 0:
            text = f"+{text}"
        role = Role.PLUS if y[index] > 0 else Role.MINUS
        labels.append(Label(role, X[index], text, toward=y[index] * line.normal, gap=6))
    return labels
