from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import BareServer, Board, launch_chromium
from tests.browser.profiles import KeptTab, new_page

# Emulating a graphics card would take a sixth of the time, and each further process a little more.
_LEAN = (
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
)


@pytest.fixture(scope="session")
def server():
    with BareServer() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, *_LEAN)


@pytest.fixture(scope="session")
def kept_tab(browser):
    return KeptTab(browser)


@pytest.fixture
def board(kept_tab, server):
    """On the bare host, with nothing stored."""
    with kept_tab.board(server.url) as lent:
        yield lent


@pytest.fixture
def streamlit_board(kept_tab, streamlit):
    """In place of `board`, where Streamlit plays a part."""
    with kept_tab.board(streamlit.url) as lent:
        yield lent


@pytest.fixture
def new_board(browser, server):
    """Makes boards in profiles of their own."""
    with ExitStack() as stack:

        def make(url=server.url, width=1366, height=768, **options):
            page = new_page(browser, {"width": width, "height": height}, **options)
            return Board(stack.enter_context(page), url)

        yield make
