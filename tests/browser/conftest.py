import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import Board, Server, launch_chromium


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # Emulating a graphics card would take a sixth of the time.
        yield launch_chromium(playwright, "--disable-gpu", "--disable-software-rasterizer")


@pytest.fixture
def new_board(browser, server):
    """Makes boards in fresh browser profiles, and fails the test if a script on one throws."""
    contexts, faults = [], []

    def make(url=server.url, width=1366, height=768, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        return Board(page, url)

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def board(new_board):
    return new_board()
