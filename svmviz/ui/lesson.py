"""A lesson's board and its words."""

import streamlit as st

from svmviz.board.component import board
from svmviz.lessons.registry import LESSONS
from svmviz.ui.markdown import in_both_conventions
from svmviz.ui.navigation import previous_and_next


@st.fragment
def show_board(name: str) -> None:
    board(name)


def show_words(name: str) -> None:
    if not st.context.is_embedded:
        with st.container(key="words"):
            in_both_conventions("words", LESSONS[name].words)
            previous_and_next(name)
