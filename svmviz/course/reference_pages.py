"""The reference pages as Markdown: the index of statements, the glossary and the corrections."""

from collections.abc import Callable
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from svmviz.course import reference
from svmviz.course.catalogue import about
from svmviz.course.glossary import Term, glossary
from svmviz.scene.notation import CHAPTER, USUAL
from svmviz.scene.scene import Scene
from svmviz.scene.sharing import to_fragment


def _link(text: str, scene: Scene) -> str:
    # A relative address works under any proxy's prefix.
    return f"[{text}](./{about(scene.lesson).address}#{to_fragment(scene)})"


def _statements() -> str:
    groups = {
        "The chapter’s 25 numbered statements": reference.chapter(),
        "Its other results": reference.sections(),
        "The lecture notes": reference.notes(),
    }
    lines = ["Each link opens a lesson on a scene that shows the statement."]
    for title, entries in groups.items():
        lines += [f"\n## {title}\n", "| Statement | In brief | Lesson |", "| --- | --- | --- |"]
        lines += [
            f"| {_link(name, scene)} | {says} | {about(scene.lesson).title} |"
            for name, says, scene in entries
        ]
    return "\n".join(lines)


def _symbols() -> str:
    lines = [
        "The words of the course, in the order in which the lessons introduce them. "
        "The two notations and the symbols come after them."
    ]
    for lesson, terms in groupby(glossary().values(), key=lambda term: term.lesson):
        lines += [f"\n## {about(lesson).title}\n", "| Word | Meaning |", "| --- | --- |"]
        lines += map(_row_in_both_notations, terms)
    symbols = files("svmviz.course").joinpath("symbols.md").read_text(encoding="utf-8")
    return "\n".join([*lines, "", symbols])


def _row_in_both_notations(term: Term) -> str:
    """One row, or one for each notation where the meaning is worded differently."""
    names = [f"**{_in_a_cell(notation.expand(term.name))}**" for notation in (CHAPTER, USUAL)]
    chapter, usual = (_in_a_cell(notation.expand(term.means)) for notation in (CHAPTER, USUAL))
    if chapter != usual:
        return (
            f"| {names[0]} | *In the chapter’s notation:* {chapter} |\n"
            f"| {names[1]} | *In the usual notation:* {usual} |"
        )
    if names[0] != names[1]:
        return f"| {names[0]}, or in the usual notation {names[1]} | {chapter} |"
    return f"| {names[0]} | {chapter} |"


def _in_a_cell(text: str) -> str:
    """A table's row ends a cell at any bar, even in a formula, unless a backslash is added."""
    return text.replace("|", r"\|")


def _corrections() -> str:
    lines = ["The lessons follow these corrections. They are in the chapter’s notation."]
    for title, says, scenes in reference.corrections():
        links = " · ".join(_link(text, scene) for text, scene in scenes.items())
        lines += [f"## {title}", says, f"See it on the board: {links}"]
    return "\n\n".join(lines)


class ReferenceText(NamedTuple):
    title: str
    markdown: Callable[[], str]


REFERENCE_PAGES = {
    "symbols": ReferenceText("Words and symbols", _symbols),
    "statements": ReferenceText("Index of statements", _statements),
    "corrections": ReferenceText("Corrections to the texts", _corrections),
}
