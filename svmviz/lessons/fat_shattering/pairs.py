"""The view of Def 4.2.1: the sets of places that the family shatters, one at a time."""

import numpy as np

from svmviz.lessons.fat_shattering.picture import Finding
from svmviz.lessons.fat_shattering.settings import PAIR, Family
from svmviz.scene.frame import Frame, Label, Mark, Segments, SliderNote
from svmviz.scene.numbers import count
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.theory.fat_shattering import Function, shattered_pairs, witnesses


def dimension(functions: list[Function]) -> int:
    """The fat shattering dimension: the most places that are shattered together."""
    return max(map(len, shattered_pairs(functions)), default=0)


def find(family: Family, scene: Scene) -> Finding:
    pairs = shattered_pairs(family.functions)
    h = max(map(len, pairs), default=0)
    readouts = [
        readout("pairs", r"\text{shattered pairs}\ t(F)", len(pairs)),
        readout("h", r"\text{fat shattering dimension}\ h", h),
    ]
    note = SliderNote(PAIR.path, f"of {len(pairs)}", span=(1, max(len(pairs), 1)))
    if not pairs:
        sentence = "No two functions differ by 2 anywhere, so no pair is shattered."
        return Finding(Frame(sentence, readouts=readouts, slider_notes=[note]))
    pair = pairs[min(int(PAIR.read(scene)), len(pairs)) - 1]
    centres = np.array([(place + 1, threshold) for place, threshold in pair])
    half_bar = np.array([0.35, 0])
    bars: list[Mark] = [
        Segments(Role.FLAT_BOTTOM, centres - half_bar, centres + half_bar),
        *(Label(Role.WITNESS, centre + half_bar, "s", toward=(1, 0)) for centre in centres),
    ]
    places = ", ".join(str(place + 1) for place, _ in pair)
    thresholds = ", ".join(str(threshold) for _, threshold in pair)
    sentence = (
        f"A = {{{places}}} with s = ({thresholds}) is shattered: the {2 ** len(pair)} "
        "highlighted functions pass above and below the red bars in every pattern. The largest "
        f"such A has {count(h, 'place')}."
    )
    return Finding(
        Frame(sentence, readouts=readouts, slider_notes=[note]),
        marks=bars,
        highlights=dict.fromkeys(witnesses(family.functions, pair), Role.PRIMAL),
    )
