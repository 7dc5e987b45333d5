"""The reference pages: the index of statements, the symbols and the corrections."""

from html import escape
from importlib.resources import files

import streamlit as st

from svmviz.course import reference
from svmviz.course.catalogue import about
from svmviz.scene.scene import Scene
from svmviz.scene.sharing import to_fragment


def _link(text: str, scene: Scene) -> str:
    # Markdown's own links open in a new tab. A relative address works under any proxy's prefix.
    address = f"./{about(scene.lesson).address}#{to_fragment(scene)}"
    return f'<a href="{escape(address)}" target="_self">{text}</a>'


def show_statements() -> None:
    groups = {
        "The chapter's 25 numbered statements": reference.chapter(),
        "Its other results": reference.sections(),
        "The lecture notes": reference.notes(),
    }
    with st.container(key="words"):
        st.title("Index of statements", anchor=False)
        st.write("Each link opens a lesson on a scene that shows the statement.")
        for title, entries in groups.items():
            rows = (
                f"| {_link(name, scene)} | {says} *{about(scene.lesson).title}* |"
                for name, says, scene in entries
            )
            st.header(title, anchor=False)
            head = "| Statement | In brief, and its lesson |\n| --- | --- |\n"
            st.markdown(head + "\n".join(rows), unsafe_allow_html=True)


def show_symbols() -> None:
    with st.container(key="words"):
        st.title("Symbols", anchor=False)
        st.markdown(files("svmviz.course").joinpath("symbols.md").read_text(encoding="utf-8"))


def show_corrections() -> None:
    with st.container(key="words"):
        st.title("Corrections to the texts", anchor=False)
        st.write("The lessons follow these. They are in the chapter's convention.")
        for title, says, scenes in reference.corrections():
            links = " · ".join(_link(text, scene) for text, scene in scenes.items())
            st.header(title, anchor=False)
            st.markdown(f"{says}\n\nLoad: {links}", unsafe_allow_html=True)
