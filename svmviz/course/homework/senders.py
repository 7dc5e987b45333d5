"""Who sent a file, as Moodle and Canvas put it into the file's name."""

import re
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Platform: TypeAlias = Literal["Moodle", "Canvas"]

# Under blind marking, every name is "Participant" in the lecturer's language.
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+)_(?P<number>\d+)_assignsubmission_")
# Anonymous grading has no name, and a code in place of the number. Then comes the file's number.
_CANVAS = re.compile(
    r"(?:^|/)(?:(?P<name>[^/]+?)_)??(?P<late>LATE_)?(?P<number>(?<=_)\d+|anon_[a-z\d]+)"
    r"_(?:\d+_[^/]*|text\.html|link\.html)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sender:
    """Names may be shared or hidden, so the number alone tells two senders apart."""

    platform: Platform
    number: str  # Moodle's is for one assignment only, and is not the user's ID
    name: str = field(compare=False)
    is_late: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return f"{self.name} ({self.number})" if self.name else self.number


def sender_of(path: str) -> Sender | None:
    """None unless a platform has named the file, or its folder."""
    if match := _MOODLE.search(path):
        return Sender("Moodle", match["number"], match["name"])
    if match := _CANVAS.search(path):
        return Sender("Canvas", match["number"], match["name"] or "", bool(match["late"]))
    return None
