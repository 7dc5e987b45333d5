"""The two conventions: the chapter's ⟨w, x⟩ − b with the box λ², and the usual w·x + b with C.

The app's own texts write a part that differs as ⟦the chapter's¦the usual⟧.
"""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from svmviz.scene.typeset import apart, plain

NotationName: TypeAlias = Literal["chapter", "usual"]
KNOB, BOX = "⟦λ¦C⟧", "⟦λ²¦C⟧"
_EITHER = re.compile("⟦(?!\u2060)([^¦⟧]*)¦([^⟧]*)⟧")
_INNER_PRODUCT = re.compile(r"\\langle\s*([^$]+?),(?:\\,|\s)*([^$]+?)\s*\\rangle")
# What, next to w·x, would seem to bind only one of its sides.
_BINDS_BEFORE, _BINDS_AFTER = (r"\cdot", r"\rangle", "/"), (r"\cdot", r"\langle", "^")


@dataclass(frozen=True)
class Notation:
    name: NotationName

    @property
    def b_sign(self) -> int:
        """Times the chapter's b, it gives this convention's."""
        return 1 if self.name == "chapter" else -1

    def say(self, text: str) -> str:
        return (
            _EITHER.sub(r"\1" if self.name == "chapter" else r"\2", text) if "⟦" in text else text
        )

    def typeset(self, latex: str) -> str:
        """Like `say`, and with the inner products in this convention's form."""
        if self.name == "chapter":
            return self.say(latex)
        return _INNER_PRODUCT.sub(_dotted, self.say(latex))


def _dotted(match: re.Match[str]) -> str:
    """An inner product written with a dot, in brackets if it is a factor or has a power."""
    sides = (f"({side})" if re.search(r" [+-] |/", side) else side for side in match.groups())
    product = r" \cdot ".join(sides)
    before, after = match.string[: match.start()].rstrip(), match.string[match.end() :].lstrip()
    if before.endswith(_BINDS_BEFORE) or after.startswith(_BINDS_AFTER):
        return f"({product})"
    return product


CHAPTER, USUAL = Notation("chapter"), Notation("usual")


def verbatim(name: str) -> str:
    """A user's name for a sentence, where `say` must leave it alone."""
    return name.replace("⟦", "⟦\u2060")


def knob_at(lam: float, digits: int = 3) -> str:
    return f"⟦λ = {plain(lam, digits)}¦C = {plain(lam**2, digits)}⟧"


def b_at(b: float) -> str:
    return f"⟦{plain(b)}¦{plain(-b)}⟧"


def b_between(low: float, high: float) -> str:
    chapters = f"{apart(low, high)} to {apart(high, low)}"
    usual = f"{apart(-high, -low)} to {apart(-low, -high)}"
    return f"b from ⟦{chapters}¦{usual}⟧"
