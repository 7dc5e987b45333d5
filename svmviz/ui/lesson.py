"""A lesson's board and its words."""

import streamlit as st

from svmviz.board.component import board
from svmviz.lessons.registry import LESSONS
from svmviz.ui.navigation import page_of


@st.fragment
def show_board(name: str) -> None:
    if (destination := board(name)) in LESSONS:
        st.switch_page(page_of(LESSONS[destination]))


def show_words(name: str) -> None:
    with st.container(key="words"):
        st.markdown(LESSONS[name].words)
