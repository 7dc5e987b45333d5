"""A lesson's board and its words."""

import streamlit as st

from svmviz.course.catalogue import about
from svmviz.hosts.streamlit.component import board
from svmviz.hosts.streamlit.markdown import in_both_conventions
from svmviz.hosts.streamlit.navigation import previous_and_next


@st.fragment
def show_board(name: str) -> None:
    board(name)


def show_words(name: str) -> None:
    if not st.context.is_embedded:
        with st.container(key="words"):
            in_both_conventions("words", about(name).text)
            previous_and_next(name)
