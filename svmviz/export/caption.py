"""The guide's words that stand beside the board, for an export made during a task."""

import re
from collections.abc import Callable
from typing import NamedTuple


class Caption(NamedTuple):
    """The title and the text of a step, an exercise or a line of a proof."""

    title: str
    text: str


def with_subscripts(words: str, escape: Callable[[str], str], lowered: str) -> str:
    """In the guide's words, an underscore lowers the next character or a group in braces.

    `lowered` is the format's markup for a subscript, with %s for its text.
    """
    # Splitting on a group gives plain text and subscripts in turn.
    parts = re.split(r"_(\{.*?\}|.)", words)
    written = escape(parts[0])
    for subscript, following in zip(parts[1::2], parts[2::2], strict=True):
        written += lowered % escape(subscript.strip("{}")) + escape(following)
    return written
