"""The site's pages, and the map of them."""

from itertools import groupby

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from svmviz.lessons.kit.lesson import START, Lesson
from svmviz.lessons.registry import LESSONS

_STYLE = """<style>
[data-testid=stHeader], [data-testid=stToolbar] { height: 44px; min-height: 44px }
[data-testid=stMainBlockContainer] { padding: 46px 16px 4rem; max-width: 2000px }
[class*=st-key-board-] { opacity: 1 !important }
.st-key-words, .st-key-map { max-width: 50rem; margin-inline: auto }
</style>"""
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">'
    '<circle cx="11.5" cy="4.5" r="3" fill="#1668c7"/>'
    '<path d="M1.5 9h5.5v5.5h-5.5z" fill="#c96200"/>'
    '<path d="M1 1l14 14" stroke="#808898" stroke-width="1.5"/></svg>'
)


def page_of(lesson: Lesson) -> StreamlitPage:
    is_start = lesson.name == START
    return st.Page(
        f"pages/{lesson.name.replace('-', '_')}.py",
        title="Start" if is_start else lesson.title,
        url_path=lesson.address or None,
        default=is_start,
    )


def _parts() -> dict[str, list[Lesson]]:
    return {
        part: list(lessons) for part, lessons in groupby(LESSONS.values(), lambda one: one.part)
    }


def run_site() -> None:
    pages = {part: [page_of(lesson) for lesson in lessons] for part, lessons in _parts().items()}
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · svmviz", page_icon=_ICON, layout="wide")
    st.html(_STYLE)
    page.run()


def lesson_map() -> None:
    with st.container(key="map", gap="xsmall"):
        st.subheader("The lessons", anchor="lessons")
        for part, lessons in _parts().items():
            if not part:
                continue
            st.markdown(f"**{part}**")
            for lesson in lessons:
                link, about = st.columns([2, 3], vertical_alignment="center", gap="xsmall")
                link.page_link(page_of(lesson), label=f":primary[**{lesson.title}**]")
                about.write(f"{lesson.summary} :gray[{lesson.statements}]")
