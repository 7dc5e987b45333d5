"""The view of Def 4.2.1: the sets of places that the family shatters, one at a time."""

import numpy as np

from svmviz.kit import Frame, Label, Mark, Readout, Role, Scene, Segments, SliderNote, count
from svmviz.kit import readout
from svmviz.lessons.fat_shattering.picture import Finding
from svmviz.lessons.fat_shattering.settings import PAIR, Family
from svmviz.theory.fat_shattering import Function, shattered_pairs, witnesses


def dimension(functions: list[Function]) -> int:
    """The fat shattering dimension: the most places that are shattered together."""
    return max(map(len, shattered_pairs(functions)), default=0)


def dimension_readout(h: int) -> Readout:
    return readout("h", r"\text{fat shattering dimension}\ h", h)


def find(family: Family, scene: Scene) -> Finding:
    """The pairs that the family shatters, and the one that the slider picks."""
    pairs = shattered_pairs(family.functions)
    h = max(map(len, pairs), default=0)
    readouts = [
        readout("pairs", r"\text{shattered pairs}\ t", len(pairs)),
        dimension_readout(h),
    ]
    note = SliderNote(PAIR.path, f"of {len(pairs)}", span=(1, max(len(pairs), 1)))
    if not pairs:
        sentence = "No two functions differ by 2 anywhere, so no place is shattered."
        return Finding(Frame(sentence, readouts=readouts, slider_notes=[note]))
    pair = pairs[min(int(PAIR.read(scene)), len(pairs)) - 1]
    centres = np.array([(place + 1, threshold) for place, threshold in pair])
    half_bar = np.array([0.2, 0])
    bars: list[Mark] = [
        Segments(Role.FLAT_BOTTOM, centres - half_bar, centres + half_bar),
        *(Label(Role.FLAT_BOTTOM, centre + half_bar, "$s$", toward=(1, 0)) for centre in centres),
    ]
    sentence = (
        f"The family shatters {count(len(pair), 'place')} here: {2 ** len(pair)} of its functions "
        "make every pattern of high and low at the thresholds. The most that it shatters "
        f"together is $h = {h}$."
    )
    return Finding(
        Frame(sentence, readouts=readouts, slider_notes=[note]),
        marks=bars,
        highlights=dict.fromkeys(witnesses(family.functions, pair), Role.PRIMAL),
    )
