"""The app: `streamlit run app.py`."""

import streamlit as st

from svmviz.board.routes import board_middleware, board_routes
from svmviz.course.syllabus import the_course
from svmviz.ui.navigation import run_site


def main() -> None:
    # Streamlit looks for pages/ beside the file that defines this function.
    run_site()


the_course()  # so that its mistakes are reported now
app = st.App(main, routes=board_routes(), middleware=board_middleware())
