"""The course's Markdown as HTML with MathML. No text from a user passes through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svmviz.course.glossary import glossary
from svmviz.scene.notation import Notation
from svmviz.scene.typeset import formula

Audience: TypeAlias = Literal["everyone", "deeper", "corrections"]
_AUDIENCE_OF_PREFIX: dict[str, Audience] = {
    "Going deeper: ": "deeper",
    "Corrections: ": "corrections",
}


@dataclass(frozen=True)
class Section:
    """A part of a lesson's text, from one heading of the second level to the next."""

    title: str  # HTML, without the prefix that names the audience
    body: str  # HTML
    audience: Audience


def as_html(markdown: str, notation: Notation) -> str:
    """A link whose target is a key of the glossary becomes <a data-term="KEY">."""
    html: str = _parser().render(notation.typeset(markdown))
    return html


def sections_of(markdown: str, notation: Notation) -> list[Section]:
    """The parts of a lesson's text, which must begin with a heading."""
    sections = []
    for part in f"\n{markdown}".split("\n## ")[1:]:
        title, _, body = part.partition("\n")
        audience: Audience = "everyone"
        for prefix, named in _AUDIENCE_OF_PREFIX.items():
            if title.startswith(prefix):
                title, audience = title.removeprefix(prefix), named
        title_html = _parser().renderInline(notation.typeset(title))
        sections.append(Section(title_html, as_html(body, notation), audience))
    return sections


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(dollarmath_plugin, renderer=_mathml)
    parser.add_render_rule("link_open", _link_or_term)
    return parser


def _mathml(latex: str, options: dict[str, Any]) -> str:
    return formula(latex, is_block=options["display_mode"])


def _link_or_term(
    renderer: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any
) -> str:
    target = tokens[index].attrGet("href")
    if target in glossary():
        tokens[index].attrs = {"data-term": str(target)}
    return renderer.renderToken(tokens, index, options, env)
