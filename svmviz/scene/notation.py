"""The two notations: the chapter's ⟨w, x⟩ − b with the box λ², and the usual w·x + b with C.

Scenes and the mathematics always use the chapter's. Two things turn that into the reader's:

- A `Quantity` says once what each notation calls a number, and how its value differs.
- Any other part of a text that differs is written ⟦the chapter's¦the usual⟧.
"""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar, cast

from svmviz.scene.numbers import apart, plain
from svmviz.svm.arithmetic import Floats

NotationName: TypeAlias = Literal["chapter", "usual"]
Values = TypeVar("Values", float, Floats)

_EITHER = re.compile("⟦(?!\u2060)([^¦⟧]*)¦([^⟧]*)⟧")
_INNER_PRODUCT = re.compile(r"\\langle\s*([^$]+?),(?:\\,|\s)*([^$]+?)\s*\\rangle")
# What, next to w·x, would seem to bind only one of its sides.
_BINDS_BEFORE, _BINDS_AFTER = (r"\cdot", r"\rangle", "/"), (r"\cdot", r"\langle", "^")


@dataclass(frozen=True)
class Form:
    """A quantity in one notation. Its value there is sign · (the chapter's value) ** power."""

    symbol: str
    power: int = 1
    sign: int = 1

    def shown(self, stored: Values) -> Values:
        """The value that a reader sees, for the one in a scene."""
        return self.sign * stored**self.power

    def stored(self, shown: float) -> float:
        """The value for a scene, from the one that a reader gave."""
        return cast(float, (self.sign * shown) ** (1 / self.power))


@dataclass(frozen=True)
class Quantity:
    """A number that the two notations write differently. Its texts hold both forms."""

    chapter: Form
    usual: Form

    @property
    def symbol(self) -> str:
        return either(self.chapter.symbol, self.usual.symbol)

    def value(self, stored: float, digits: int = 3) -> str:
        """The number alone."""
        chapter, usual = (plain(form.shown(stored), digits) for form in (self.chapter, self.usual))
        return either(chapter, usual)

    def equals(self, stored: float, digits: int = 3) -> str:
        """The symbol and the number, as in "C = 0.25"."""
        return f"{self.symbol} = {self.value(stored, digits)}"

    def between(self, low: float, high: float) -> str:
        """A range, as in "b from 1 to 2", with enough digits to tell its ends apart."""
        ranges = []
        for form in (self.chapter, self.usual):
            first, last = sorted([form.shown(low), form.shown(high)])
            ranges.append(f"{apart(first, last)} to {apart(last, first)}")
        return f"{self.symbol} from {either(*ranges)}"


def either(chapter: str, usual: str) -> str:
    """A text with one form for each notation."""
    return chapter if chapter == usual else f"⟦{chapter}¦{usual}⟧"


REGULARISATION = Quantity(Form("λ"), Form("C", power=2))
THRESHOLD = Quantity(Form("b"), Form("b", sign=-1))
WIDTH = Quantity(Form("σ"), Form("γ", power=-2))  # of the Gaussian kernel
BOX = either("λ²", "C")  # the limit on each α


@dataclass(frozen=True)
class Notation:
    name: NotationName

    def form_of(self, quantity: Quantity) -> Form:
        return quantity.chapter if self.name == "chapter" else quantity.usual

    @property
    def b_sign(self) -> int:
        """Times the chapter's b, it gives this notation's."""
        return self.form_of(THRESHOLD).sign

    def say(self, text: str) -> str:
        """The text with this notation's side of each ⟦…¦…⟧."""
        if "⟦" not in text:
            return text
        return _EITHER.sub(r"\1" if self.name == "chapter" else r"\2", text)

    def typeset(self, latex: str) -> str:
        """Like `say`, and with the inner products in this notation's form."""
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
