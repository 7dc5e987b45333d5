"""The site's pages. Their menu is web/ui/site-menu.js, since Streamlit's lists a page only once."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from svmviz.course.catalogue import about
from svmviz.course.order import NAMES, START
from svmviz.course.reference_pages import REFERENCE_PAGES
from svmviz.course.syllabus import the_course
from svmviz.scene.notation import Notation

_STYLE = """
[data-testid=stHeader], [data-testid=stToolbar] { height: 44px; min-height: 44px }
[data-testid=stMainBlockContainer] { padding: 44px 0 0; max-width: none }
[data-testid=stMainBlockContainer] > [data-testid=stVerticalBlock] { gap: 0 }
/* The page pins its figure under the bar, and puts its own menus into the bar. */
[class*=st-key-board-] { opacity: 1 !important; --bar-height: 44px }
"""
_EMBEDDED_STYLE = """
[data-testid=stHeader] { display: none }
[data-testid=stMainBlockContainer] { padding: 0 }
"""
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">'
    '<circle cx="11.5" cy="4.5" r="3" fill="#1668c7"/>'
    '<path d="M1.5 9h5.5v5.5h-5.5z" fill="#b85a00"/>'
    '<path d="M1 1l14 14" stroke="#808898" stroke-width="1.5"/></svg>'
)


def _lesson_page(name: str, notation: Notation) -> StreamlitPage:
    return st.Page(
        f"pages/{name.replace('-', '_')}.py",
        title="Start" if name == START else notation.say(about(name).title),
        url_path=about(name).address or None,
        default=name == START,
    )


def run_site() -> None:
    """Draw the page that the address names. A lesson that is on no route keeps its address."""
    course = the_course()
    pages = [_lesson_page(name, Notation(course.route_for(name, None).notation)) for name in NAMES]
    pages += [
        st.Page(f"pages/{name}.py", title=text.title, url_path=name)
        for name, text in REFERENCE_PAGES.items()
    ]
    page = st.navigation(pages, position="hidden")
    title = f"{page.title} · {course.title or 'svmviz'}"
    st.set_page_config(page_title=title, page_icon=_ICON, layout="wide")
    embedded = _EMBEDDED_STYLE if st.context.is_embedded else ""
    st.html(f"<style>{_STYLE}{embedded}</style>")
    page.run()
