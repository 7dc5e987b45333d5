"""Text and numbers in LaTeX."""

import math
import re
import unicodedata
from functools import cache
from typing import Any

from svmviz.portable import rationals
from svmviz.svm.arithmetic import Number, to_float

_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,amssymb,iftex,longtable}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
STAND-INS\else
  \usepackage{fontspec}
\fi
\renewcommand{\arraystretch}{1.4}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\setcounter{LTchunksize}{100}
\allowdisplaybreaks
\begin{document}
"""
_SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}
# The library's forms of these need packages, or join into other signs.
_OWN = {
    "‖": r"\ensuremath{\|}",
    "−": r"\ensuremath{-}",
    "⟦": "{[}{[}",
    "¦": r"\textbrokenbar{}",
    "\u2060": "",
    "-": "-{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    "[": "{[}",
    "]": "{]}",
    ",": ",{}",
    "*": r"\ensuremath{\ast}",
    "′": r"\ensuremath{'}",
    "″": r"\ensuremath{''}",
    "·": r"\ensuremath{\cdot}",
    "√": r"\ensuremath{\surd}",
    "∞": r"\ensuremath{\infty}",
    "≥": r"\ensuremath{\ge}",
    "≤": r"\ensuremath{\le}",
    "≠": r"\ensuremath{\ne}",
    "≈": r"\ensuremath{\approx}",
    "⟨": r"\ensuremath{\langle}",
    "⟩": r"\ensuremath{\rangle}",
    "∎": r"\ensuremath{\blacksquare}",
    "𝔐": r"\ensuremath{\mathfrak{M}}",
}
_LATIN_OR_GREEK = re.compile(r"[ -~¡-ĥĨ-ķĹ-ľŁ-ňŌ-ťŨ-žΓΔΘΛΞΠΣΦΨΩα-ξπ-ω–—‘’“”…€]")


@cache
def _encoder() -> Any:
    from pylatexenc.latexencode import UnicodeToLatexEncoder  # slow to import

    return UnicodeToLatexEncoder(replacement_latex_protection="braces-all")


def _character(character: str) -> str:
    kind = unicodedata.decomposition(character).partition(" ")[0]
    if kind in _SCRIPTS:
        return f"{_SCRIPTS[kind]}{{{text(unicodedata.normalize('NFKC', character))}}}"
    if character in _OWN:
        return _OWN[character]
    if _LATIN_OR_GREEK.match(character):
        return str(_encoder().unicode_to_latex(character))
    return character if character.isprintable() else " "


def text(words: str) -> str:
    """Anything, as plain text. Characters of other scripts are kept for `stand_ins`."""
    return "".join(map(_character, unicodedata.normalize("NFC", words)))


def formula(source: str) -> str:
    r"""Our own LaTeX, in which a `\text` may hold a character such as a dash."""
    return "".join(one if one.isascii() else _character(one) for one in source)


def document(body: str) -> str:
    r"""A whole file, for a body that ends with `\end{document}`."""
    return _PREAMBLE.replace("STAND-INS", stand_ins(body)) + body


def stand_ins(document: str) -> str:
    """pdfLaTeX stops at a character that it has no glyph for, so it prints their codes."""
    codes = [f"{ord(character):04X}" for character in sorted(set(document)) if ord(character) > 127]
    return "".join(rf"  \DeclareUnicodeCharacter{{{code}}}{{[U+{code}]}}" "\n" for code in codes)


def decimals(value: Number, digits: int = 6) -> str:
    """A number rounded to `digits` significant digits."""
    number = to_float(value) + 0.0
    if math.isinf(number):
        return r"\infty" if number > 0 else r"-\infty"
    mantissa, _, exponent = f"{number:.{digits}g}".partition("e")
    return rf"{mantissa}\times 10^{{{int(exponent)}}}" if exponent else mantissa


def as_written(value: float) -> str:
    """A float with all the digits that it needs, and without the noise of binary rounding."""
    return decimals(value, 15 if float(f"{value:.15g}") == value else 17)


def fraction(value: Number) -> str:
    """An exact number, as a whole number or a fraction in its lowest terms."""
    exact = rationals.rational(value)
    if exact.denominator == 1:
        return str(exact)
    sign = "-" if exact < 0 else ""
    return rf"{sign}\frac{{{abs(exact.numerator)}}}{{{exact.denominator}}}"


def root(square: Number) -> str:
    """√square, as a fraction where it is one."""
    nearest = rationals.rational(math.isqrt(square.numerator)) / math.isqrt(square.denominator)
    if nearest**2 == square:
        return fraction(nearest)
    return rf"\sqrt{{{fraction(square)}}}"


def vector(entries: list[str]) -> str:
    """A row of entries in brackets."""
    return rf"\left({', '.join(entries)}\right)"


def table(heads: list[str], rows: list[list[str]]) -> str:
    """A table with right-aligned columns, which may run over several pages."""
    head = " & ".join(heads) + r" \\ \hline"
    body = "\n".join(" & ".join(row) + r" \\" for row in rows)
    return f"\\begin{{longtable}}{{{'r' * len(heads)}}}\n{head}\n{body}\n\\end{{longtable}}"
