"""The two conventions: the chapter's ⟨w, x⟩ − b with the box λ², and the usual w·x + b with C.

The app's own texts write a part that differs as ⟦the chapter's¦the usual⟧.
"""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from svmviz.scene.typeset import plain

NotationName: TypeAlias = Literal["chapter", "usual"]
KNOB, BOX = "⟦λ¦C⟧", "⟦λ²¦C⟧"
_EITHER = re.compile("⟦(?!\u2060)([^¦⟧]*)¦([^⟧]*)⟧")
_INNER_PRODUCT = re.compile(r"\\langle\s*([^$]+?),(?:\\,|\s)*([^$]+?)\s*\\rangle")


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

        def dotted(match: re.Match[str]) -> str:
            sides = (
                f"({side})" if re.search(r" [+-] |/", side) else side for side in match.groups()
            )
            return r" \cdot ".join(sides)

        return (
            self.say(latex)
            if self.name == "chapter"
            else _INNER_PRODUCT.sub(dotted, self.say(latex))
        )


CHAPTER, USUAL = Notation("chapter"), Notation("usual")


def verbatim(name: str) -> str:
    """A user's name for a sentence, where `say` must leave it alone."""
    return name.replace("⟦", "⟦\u2060")


def knob_at(lam: float, digits: int = 3) -> str:
    return f"⟦λ = {plain(lam, digits)}¦C = {plain(lam**2, digits)}⟧"


def b_at(b: float) -> str:
    return f"⟦{plain(b)}¦{plain(-b)}⟧"


def b_between(low: float, high: float) -> str:
    return f"b from ⟦{plain(low)} to {plain(high)}¦{plain(-high)} to {plain(-low)}⟧"
