"""The site's pages, and the map of them."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from svmviz.course.catalogue import about
from svmviz.course.order import NAMES, START
from svmviz.course.syllabus import the_course
from svmviz.hosts.streamlit.markdown import NOTATION_STYLE, as_text

_STYLE = """
[data-testid=stHeader], [data-testid=stToolbar] { height: 44px; min-height: 44px }
[data-testid=stMainBlockContainer] { padding: 46px 16px 4rem; max-width: none }
[class*=st-key-board-] { opacity: 1 !important }
.st-key-words, .st-key-map { max-width: 50rem; margin-inline: auto }
.st-key-words h1 { font-size: 2rem }
.st-key-words h2 { font-size: 1.5rem }
.st-key-words [data-testid=stMarkdownContainer], .katex-display { overflow: auto hidden }
.katex-display { padding-block: 2px }
/* The board's menu sits in this bar. */
@media (min-width: 1200px) { [data-testid=stToolbarActions] { min-width: 430px } }
"""
_EMBEDDED_STYLE = """
[data-testid=stHeader], [data-testid=stSidebar] { display: none }
[data-testid=stMainBlockContainer] { padding: 6px 8px 0 }
"""
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">'
    '<circle cx="11.5" cy="4.5" r="3" fill="#1668c7"/>'
    '<path d="M1.5 9h5.5v5.5h-5.5z" fill="#b85a00"/>'
    '<path d="M1 1l14 14" stroke="#808898" stroke-width="1.5"/></svg>'
)
_REFERENCE = {
    "statements": "Index of statements",
    "symbols": "Symbols",
    "corrections": "Corrections",
}


def page_of(name: str) -> StreamlitPage:
    """A lesson that the course leaves out keeps its address, and is only absent from the menus."""
    return st.Page(
        f"pages/{name.replace('-', '_')}.py",
        title="Start" if name == START else about(name).title,
        url_path=about(name).address or None,
        default=name == START,
        visibility="visible" if name in the_course().order else "hidden",
    )


def run_site() -> None:
    course = the_course()
    pages = {
        "": [page_of(name) for name in NAMES if name == START or name not in course.order],
        **{as_text(title): list(map(page_of, names)) for title, names in course.parts.items()},
    }
    pages.setdefault("Reference", []).extend(
        st.Page(f"pages/{name}.py", title=title, url_path=name)
        for name, title in _REFERENCE.items()
    )
    page = st.navigation(pages, position="top")
    title = f"{page.title} · {course.title or 'svmviz'}"
    st.set_page_config(page_title=title, page_icon=_ICON, layout="wide")
    embedded = _EMBEDDED_STYLE if st.context.is_embedded else ""
    st.html(f"<style>{_STYLE}{NOTATION_STYLE}{embedded}</style>")
    page.run()


def lesson_map() -> None:
    if st.context.is_embedded:
        return
    with st.container(key="map", gap="xsmall"):
        st.subheader("The lessons", anchor="lessons")
        for part, names in the_course().parts.items():
            st.markdown(f"**{as_text(part)}**")
            for lesson in map(about, names):
                link, summary = st.columns([2, 3], vertical_alignment="center", gap="xsmall")
                link.page_link(page_of(lesson.name), label=f":primary[**{lesson.title}**]")
                summary.write(f"{lesson.summary} *{lesson.statements}*")


def previous_and_next(name: str) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        for other, form in zip(the_course().neighbours(name), ("← {}", "Next: {} →"), strict=True):
            if other:
                page = page_of(other)
                st.page_link(page, label=f":primary[**{form.format(page.title)}**]")
