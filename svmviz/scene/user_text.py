"""A lecturer's text: paragraphs of plain words, with formulas between dollar signs."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from svmviz.scene.scene import Refusal

# A formula has no space just inside its signs and no digit after them, so "$5 or $6" is words.
_FORMULA = re.compile(r"(?<!\\)\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)")
# On paper, these would hide the rest of a line, or spell a command in another way.
_UNSAFE_IN_TEX = re.compile(r"(?<!\\)(?:\\\\)*[%#]|\^\^")
# Those of MathML's attributes that only shape a formula. Others can link, or restyle the page.
_SHAPING = {
    *("accent", "columnalign", "displaystyle", "fence", "form", "linethickness", "lspace"),
    *("mathvariant", "maxsize", "minsize", "rspace", "scriptlevel", "stretchy", "width"),
}


class Piece(NamedTuple):
    text: str  # plain words, or LaTeX
    is_formula: bool


@dataclass(frozen=True)
class Markup:
    """A lecturer's text, made safe for a page."""

    html: str


def paragraphs_of(text: str) -> list[list[Piece]]:
    """A blank line parts two paragraphs."""
    return [list(_pieces_of(part)) for part in re.split(r"\n\s*\n", text.strip()) if part]


def _pieces_of(paragraph: str) -> Iterator[Piece]:
    for position, part in enumerate(_FORMULA.split(" ".join(paragraph.split()))):
        is_formula = position % 2 == 1
        yield Piece(part if is_formula else part.replace(r"\$", "$"), is_formula)


def as_markup(text: str) -> Markup:
    """Raises `Refusal` for a formula that cannot be read."""
    parts = ["".join(map(_as_html, paragraph)) for paragraph in paragraphs_of(text)]
    markup = "".join(f"<p>{part}</p>" for part in parts)
    return Markup(markup.replace("⟦", "&#10214;"))  # or it might be read as two notations


def _as_html(piece: Piece) -> str:
    if not piece.is_formula:
        return html.escape(piece.text)
    formula = _converted(piece.text)
    for element in formula.iter():
        # The converter writes characters as entities, which `tostring` would escape again.
        element.text = html.unescape(element.text or "")
        if "\\" in element.text:
            raise Refusal(f"The formula ${piece.text}$ has {element.text}, which is not known.")
        element.attrib = {name: one for name, one in element.items() if name in _SHAPING}
    return tostring(formula, encoding="unicode", short_empty_elements=False)


def _converted(latex: str) -> Element:
    if _UNSAFE_IN_TEX.search(latex):
        raise Refusal(rf"The formula ${latex}$ has a bare %, # or ^^. Write \% or \#.")
    without_escapes = re.sub(r"\\.", "", latex)
    if without_escapes.count("{") != without_escapes.count("}"):
        raise Refusal(f"The braces of the formula ${latex}$ do not match.")
    try:
        return convert_to_element(latex)
    except Exception:  # the converter's errors share no other class
        raise Refusal(f"The formula ${latex}$ cannot be read.") from None
