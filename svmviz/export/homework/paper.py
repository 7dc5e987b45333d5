"""A sheet's by-hand exercises as LaTeX: a page for each student, and a worked key."""

import re
from collections.abc import Callable, Iterator

from svmviz.course.homework.sheets import Item, Sheet
from svmviz.course.tutor import exercise_in
from svmviz.export import latex
from svmviz.kit.scenes import listing
from svmviz.kit.tasks import Answers, Variant
from svmviz.scene.markup import as_plain
from svmviz.scene.notation import Notation
from svmviz.scene.user_text import paragraphs_of

_MOST_LISTED_POINTS = 20
_LOWERED = re.compile(r"_(\{.*?\}|.)")
_BLANK = r"\rule{2.6cm}{0.4pt}"


def by_hand_items(sheet: Sheet) -> list[Item]:
    """The others need the board."""
    return [item for item in sheet.items if isinstance(_problem(item, "anyone").solution, dict)]


def question_pages(sheet: Sheet, students: list[str]) -> str:
    return _document(sheet, students, sheet.title, _question)


def worked_key(sheet: Sheet, students: list[str]) -> str:
    return _document(sheet, students, f"{sheet.title}: key", _worked)


def _problem(item: Item, student: str) -> Variant:
    return exercise_in(item.task_for(student), item.lesson)[1]


def _document(
    sheet: Sheet,
    students: list[str],
    title: str,
    body_of: Callable[[Item, Variant, Notation], str],
) -> str:
    items, notation = by_hand_items(sheet), Notation(sheet.notation)

    def page(student: str) -> Iterator[str]:
        yield rf"{{\large\bfseries {latex.text(title)}}}\hfill {latex.text(student)}\par\hrule"
        if sheet.text:
            yield rf"\medskip {_lecturers(sheet.text)}"
        for item in items:
            heading = f"{sheet.items.index(item) + 1}. {item.title}"
            marks = f"{item.marks:g} mark{'' if item.marks == 1 else 's'}"
            yield rf"\medskip\textbf{{{latex.text(heading)}}}\hfill {marks}\nopagebreak"
            yield body_of(item, _problem(item, student), notation)
        yield r"\clearpage"

    parts = [r"\pagestyle{empty}", *(part for student in students for part in page(student))]
    return latex.document("\n\n".join([*parts, "\\end{document}\n"]))


def _question(item: Item, problem: Variant, notation: Notation) -> str:
    blanks = _fields(dict.fromkeys(_answers(item, problem), _BLANK))
    return f"{_text_of(item, problem, notation)}\n\n\\vfill\n\n{blanks}"


def _worked(item: Item, problem: Variant, notation: Notation) -> str:
    answers = _answers(item, problem)
    shown = {name: rf"\textbf{{{latex.text(notation.expand(answers[name]))}}}" for name in answers}
    working = _lecturers(item.own.working) if item.own else _guides(problem.working, notation)
    return f"{_text_of(item, problem, notation)}\n\n{_fields(shown)}\n\n{{\\small {working}\\par}}"


def _answers(item: Item, problem: Variant) -> Answers:
    solution = item.own.solution if item.own else problem.solution
    return solution if isinstance(solution, dict) else {}


def _fields(entries: dict[str, str]) -> str:
    fields = [rf"\mbox{{{_lowered(name)} = {entry}}}" for name, entry in entries.items()]
    return "{\\raggedright " + " \\quad ".join(fields) + "\\par}"


def _text_of(item: Item, problem: Variant, notation: Notation) -> str:
    if not item.own:
        return _guides(problem.text, notation)
    # Paper has no board, and a lecturer's question may count on one.
    data = problem.start.data
    can_list = 0 < len(data.points) <= _MOST_LISTED_POINTS and len(data.classes) == 2
    points = latex.text(listing(problem.start)) if can_list else ""
    return f"{_lecturers(item.own.rules.question)}\n\n{points}"


def _guides(text: str, notation: Notation) -> str:
    """A guide's plain text, as kit/tasks.py describes it."""
    return "\n\n".join(map(_lowered, notation.expand(as_plain(text)).split("\n\n")))


def _lowered(text: str) -> str:
    return "".join(
        rf"\textsubscript{{{latex.text(part.strip('{}'))}}}" if position % 2 else latex.text(part)
        for position, part in enumerate(_LOWERED.split(text))
    )


def _lecturers(text: str) -> str:
    return "\n\n".join(
        "".join(
            f"${latex.formula(part)}$" if is_formula else latex.text(part)
            for part, is_formula in one
        )
        for one in paragraphs_of(text)
    )
