"""The site's pages. Their menu is web/ui/site-menu.js, since Streamlit's lists a page only once."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from svmviz.course.order import START
from svmviz.hosts.assets import ICON, PAGES, page_title, tab_title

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


def _page(name: str) -> StreamlitPage:
    return st.Page(
        f"pages/{name.replace('-', '_')}.py",
        title=page_title(name),
        url_path=None if name == START else name,
        default=name == START,
    )


def run_site() -> None:
    """Draw the page that the address names. A lesson that is on no route keeps its address."""
    page = st.navigation(list(map(_page, PAGES)), position="hidden")
    st.set_page_config(page_title=tab_title(page.title), page_icon=ICON, layout="wide")
    embedded = _EMBEDDED_STYLE if st.context.is_embedded else ""
    st.html(f"<style>{_STYLE}{embedded}</style>")
    page.run()
