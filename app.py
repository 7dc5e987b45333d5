"""The app: `streamlit run app.py`."""

import streamlit as st

from svmviz.board.routes import board_middleware, board_routes
from svmviz.ui.navigation import run_site


def main() -> None:
    # Streamlit looks for pages/ beside the file that defines this function.
    run_site()


app = st.App(main, routes=board_routes(), middleware=board_middleware())
