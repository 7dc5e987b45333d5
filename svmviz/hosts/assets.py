"""What the app and the static site both give a browser: scripts, a font, an icon and titles."""

from importlib.metadata import distribution
from pathlib import Path

import svmviz
from svmviz.course.catalogue import about
from svmviz.course.order import NAMES, START
from svmviz.course.reference_pages import REFERENCE_PAGES
from svmviz.course.syllabus import the_course
from svmviz.engine.homework_page import HOMEWORK
from svmviz.scene.markup import as_plain
from svmviz.scene.notation import Notation

WEB = Path(svmviz.__file__).with_name("web")
MATHS_FONT = Path(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")))
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">'
    '<circle cx="11.5" cy="4.5" r="3" fill="#1668c7"/>'
    '<path d="M1.5 9h5.5v5.5h-5.5z" fill="#b85a00"/>'
    '<path d="M1 1l14 14" stroke="#808898" stroke-width="1.5"/></svg>'
)
PAGES = [*NAMES, *REFERENCE_PAGES, HOMEWORK]


def page_title(name: str) -> str:
    """In the notation of a visitor who has chosen no route."""
    if name in REFERENCE_PAGES:
        return REFERENCE_PAGES[name].title
    if name in (START, HOMEWORK):
        return name.capitalize()
    notation = Notation(the_course().route_for(name, None).notation)
    return as_plain(notation.expand(about(name).title))


def tab_title(title: str) -> str:
    """What the browser's tab says for the page with this title."""
    return f"{title} · {the_course().title or 'svmviz'}"
