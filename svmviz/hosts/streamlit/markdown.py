"""Markdown for Streamlit: in both conventions, and with users' text left as text."""

import re

import streamlit as st

from svmviz.scene.notation import CHAPTER, USUAL

# The board marks the page with the user's convention, so a switch needs no rerun.
NOTATION_STYLE = """
html:not([data-notation=usual]) :has(> [class*=st-key-usual-]),
html[data-notation=usual] :has(> [class*=st-key-chapter-]) { display: none }
"""


def in_both_conventions(key: str, text: str) -> None:
    if CHAPTER.typeset(text) == USUAL.typeset(text):
        st.markdown(text)
        return
    for notation in (CHAPTER, USUAL):
        with st.container(key=f"{notation.name}-{key}"):
            st.markdown(notation.typeset(text))


def as_text(text: str) -> str:
    """Streamlit finds links, emoji and arrows even among escaped signs, unless they are parted."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"\\{sign[0]}\u2060", " ".join(text.split()))
