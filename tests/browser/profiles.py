"""Browser profiles for tests: new ones, and a tab that is wiped and lent again."""

from contextlib import contextmanager

from tests.browser.harness import Board
from tests.browser.learning import LAPTOP

# What these do to a tab or its profile outlasts a test.
_LASTING = {
    "page": ("add_init_script", "close", "emulate_media", "on", "once", "set_viewport_size"),
    "context": ("add_init_script", "new_cdp_session", "on", "route", "set_offline"),
    "clock": ("install",),
}


@contextmanager
def new_page(browser, viewport=LAPTOP, **options):
    """In a profile of its own, without animations unless asked. It fails if a script throws."""
    faults = []
    options = {"reduced_motion": "reduce"} | options
    with browser.new_context(viewport=viewport, **options) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        yield page
    assert not faults


@contextmanager
def lasting_board(browser, server, address, viewport, prelude="", **options):
    """One page load for many tests. It fails if the page asks another host for anything."""
    asked = []
    with new_page(browser, viewport, **options) as page:
        page.add_init_script(prelude)
        page.context.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
        board = Board(page, server.url).open(address)
        board.asked = asked
        yield board
    own = (f"{server.url}/", f"blob:{server.url}/", "data:")
    assert [url for url in asked if not url.startswith(own)] == []


class KeptTab:
    """One tab for many tests, since it opens a page in a third of a new profile's time.

    Each test finds it with no storage and no history. A test that changes it for good is its last.
    """

    def __init__(self, browser):
        self._browser, self._page, self._faults = browser, None, []

    @contextmanager
    def board(self, url):
        """It fails if a script throws."""
        page = self._page or self._open()
        self._faults.clear()
        blank = f"{url}/_stcore/health"  # any document of that origin can reach its storage
        if page.url != blank:
            page.goto(blank)
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.context.clear_cookies()
        self._devtools.send("Page.resetNavigationHistory")
        yield Board(page, url)
        if self._page:
            self._leave(page, blank)
        else:
            page.context.close()
        assert not self._faults

    def _open(self):
        context = self._browser.new_context(viewport=LAPTOP, reduced_motion="reduce")
        self._page = page = context.new_page()
        self._devtools = context.new_cdp_session(page)
        page.on("pageerror", lambda error: self._faults.append(error.stack))
        for kind, owner in {"page": page, "context": context, "clock": page.clock}.items():
            for name in _LASTING[kind]:
                setattr(owner, name, self._giving_up(getattr(owner, name)))
        return page

    def _giving_up(self, method):
        def call(*arguments, **options):
            self._page = None
            return method(*arguments, **options)

        return call

    @staticmethod
    def _leave(page, blank):
        """So that no job goes on for it."""
        for other in page.context.pages[1:]:
            other.close()
        page.unroute_all(behavior="ignoreErrors")
        page.goto(blank)
        page.mouse.up()
        page.mouse.move(0, 0)
