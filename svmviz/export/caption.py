"""The guide's words that stand beside the board, for an export made during a task."""

import re
from collections.abc import Callable
from typing import NamedTuple


class Caption(NamedTuple):
    title: str
    text: str


def with_subscripts(words: str, escape: Callable[[str], str], lowered: str) -> str:
    """In the guide's words, an underscore lowers the next character or a group in braces.

    `lowered` is the format's markup for a subscript, with %s for its text.
    """
    parts = re.split(r"_(\{.*?\}|.)", words)
    return "".join(
        lowered % escape(part.strip("{}")) if k % 2 else escape(part)
        for k, part in enumerate(parts)
    )
