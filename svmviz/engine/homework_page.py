"""The page of the course's sheets. Each exercise on it comes with its lesson's page."""

from dataclasses import dataclass
from typing import Literal

from svmviz.course.homework.hand_in import MAX_HAND_IN_BYTES
from svmviz.course.homework.own_numbers import MAX_ID_LENGTH
from svmviz.course.homework.sheets import Item, Sheet
from svmviz.course.syllabus import the_course
from svmviz.engine.site_map import SiteMap
from svmviz.scene.markup import Prose
from svmviz.scene.notation import NotationName
from svmviz.scene.theme import PALETTES, Colour
from svmviz.scene.user_text import from_lecturer

HOMEWORK = "homework"


@dataclass(frozen=True, kw_only=True)
class ItemSetup:
    key: str
    lesson: str
    name: str
    title: str
    marks: float
    problems: list[str]  # of a lecturer's exercise, the fingerprints that count: the present first


@dataclass(frozen=True, kw_only=True)
class SheetSetup:
    name: str
    title: str
    text: Prose
    notation: NotationName
    items: list[ItemSetup]


@dataclass(frozen=True, kw_only=True)
class HomeworkPage:
    sheets: list[SheetSetup]
    site: SiteMap
    palettes: dict[str, dict[Colour, str]]
    longest_id: int = MAX_ID_LENGTH
    largest_hand_in: int = MAX_HAND_IN_BYTES
    kind: Literal["homework"] = "homework"


def homework_page(site: SiteMap) -> HomeworkPage:
    return HomeworkPage(sheets=list(map(_sheet, the_course().sheets)), site=site, palettes=PALETTES)


def _sheet(sheet: Sheet) -> SheetSetup:
    return SheetSetup(
        name=sheet.name,
        title=sheet.title,
        text=from_lecturer(sheet.text),
        notation=sheet.notation,
        items=list(map(_item, sheet.items)),
    )


def _item(item: Item) -> ItemSetup:
    return ItemSetup(
        key=item.key,
        lesson=item.lesson,
        name=item.name,
        title=item.title,
        marks=item.marks,
        problems=list(item.editions),
    )
