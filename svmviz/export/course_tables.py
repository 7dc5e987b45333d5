"""A board as the TOML of an exercise, with the names that a lecturer needs to finish it."""

import json
from collections.abc import Iterator

from svmviz.course.homework.rules import changes_offered_by
from svmviz.export.result import Result
from svmviz.scene.frame import Readout
from svmviz.scene.numbers import plain
from svmviz.scene.sharing import to_fragment

_TEMPLATE = """\
[[exercise]]
name = "my-exercise"
title = "My exercise"
question = 'Write the question here, with formulas like $w_1$.'
link = "{link}"
# Choose from: {changes}
may_change = {first_change}
{charts}
[[exercise.condition]]
# The readouts of this board, and their values now:
{readouts}
readout = "{first_readout}"
at_least = 1

[exercise.solution]
# Solve it on the board, open Share again, and copy that link here.
link = ""
"""


def exercise_tables(result: Result) -> str:
    """Nothing that a user wrote stands in it, other than inside the link."""
    changes, frame = changes_offered_by(result.lesson), result.frame
    readouts = [readout for readout in frame.readouts if readout.value]
    charts = ", ".join(panel.name for panel in frame.panels)
    single = [readout.name for readout in readouts if not readout.value.startswith("[")]
    return _TEMPLATE.format(
        link=f"#{to_fragment(result.scene)}",
        changes=", ".join(changes),
        first_change=json.dumps(changes[:1]),
        charts=f'# To show a chart, add chart = "…" with one of: {charts}\n' if charts else "",
        readouts="\n".join(_comments_on(readouts)) or "#   none",
        first_readout=single[0] if single else "",
    )


def _comments_on(readouts: list[Readout]) -> Iterator[str]:
    for readout in readouts:
        value = json.loads(readout.value)
        if readout.brackets == "{}":
            yield f"#   {readout.name} = {len(value)}, the number of its points"
        elif isinstance(value, list):
            parts = ", ".join(map(plain, value))
            yield f"#   {readout.name} = ({parts}), in parts 1 to {len(value)}"
        elif isinstance(value, int | float):
            yield f"#   {readout.name} = {plain(value)}"
