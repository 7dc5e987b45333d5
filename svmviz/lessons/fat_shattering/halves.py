"""The view of Lemma 4.2.7: two halves of a separated family, and what they shatter together."""

from svmviz.kit import Frame, Polygons, Readout, Role, Window, count_readout, readout
from svmviz.lessons.fat_shattering.picture import Finding
from svmviz.lessons.fat_shattering.settings import Family
from svmviz.theory.fat_shattering import largest_separated, shattered_pairs, split


def find(family: Family) -> Finding:
    """The split of Lemma 4.2.7, and how many pairs each half shatters."""
    halves = split(family.functions, largest_separated(family.functions))
    if halves is None:
        sentence = "No two functions differ by 2 anywhere, so there is nothing to split."
        return Finding(Frame(sentence, readouts=_readouts(low=0, high=0, both=0)))

    def pairs_shattered_by(members: list[int]) -> int:
        return len(shattered_pairs([family.functions[index] for index in members]))

    low = pairs_shattered_by(halves.low)
    high = pairs_shattered_by(halves.high)
    both = pairs_shattered_by(halves.low + halves.high)
    sentence = (
        f"At place {halves.x + 1}, the dashed orange half $F_1$ is low and the blue half $F_2$ is "
        f"high. Alone, they shatter {low} and {high} pairs. Together they shatter {both}, which "
        "is more than the sum."
    )
    column = Window(halves.x + 0.8, halves.x + 1.2, 0, family.b + 1)
    highlights = dict.fromkeys(halves.low, Role.CURVE_MINUS)
    highlights |= dict.fromkeys(halves.high, Role.CURVE_PLUS)
    return Finding(
        Frame(sentence, readouts=_readouts(low=low, high=high, both=both)),
        marks=[Polygons(Role.BAND, [column.corners])],
        highlights=highlights,
    )


def _readouts(*, low: int, high: int, both: int) -> list[Readout]:
    return [
        readout("halves", r"\text{pairs shattered by each half}", (low, high)),
        count_readout(
            "union", both, "pair shattered by both together", "pairs shattered by both together"
        ),
    ]
