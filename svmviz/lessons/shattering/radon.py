"""The view of /shattering that colours any four points so that their hulls meet (Prop 4.2.1)."""

import math
from itertools import combinations, islice

import numpy as np

from svmviz.kit import Column, Floats, Frame, Indices, Scene, Slider, SliderNote, Unsolved, Witness
from svmviz.kit import drawing, looks_of, parts, readout
from svmviz.theory import shattering

FOUR = Slider(
    "params.four",
    symbol="four",
    title="Which four points",
    span=(1, 2),
    limits=(1, 30_000),
    step=1,
    stepper=True,
    when={"params.view": ("radon",)},
)


def view(X: Floats, scene: Scene) -> Frame:
    if len(X) < 4:
        raise Unsolved("This view needs at least four points. Click or tap the board to add more.")
    choices = math.comb(len(X), 4)
    number = min(int(FOUR.read(scene)), choices)
    every_four = combinations(range(len(X)), 4)
    four = np.array(next(islice(every_four, number - 1, None)))
    labels, witness = partition(X, four)
    hulls = drawing.hulls(X[four], labels[four], labelled=False)
    return Frame(
        f"Coloured like this, {parts.numbered(four.tolist())} have hulls that meet, at the cross: "
        f"{parts.mixture(witness)}. So no line makes this labelling. Any four points have such a "
        "Radon partition.",
        board=[*hulls, *drawing.meeting(X, labels, witness)],
        readouts=[readout("radon", r"\text{the hulls meet at}", witness.point)],
        columns=[Column("weight", witness.weights)],
        slider_notes=[SliderNote(FOUR.path, f"of {choices}", span=(1, choices))],
        looks=looks_of(labels),
    )


def partition(X: Floats, four: Indices) -> tuple[Floats, Witness]:
    """A Radon partition of these four of the points. All others get the label and the weight 0."""
    own_labels, witness = shattering.radon(X[four])
    labels = np.zeros(len(X))
    labels[four] = own_labels
    weights = np.zeros(len(X))
    weights[four] = witness.weights
    return labels, Witness(weights, four[witness.plus], four[witness.minus], witness.point)
