"""A Chromium that Playwright drives only between measurements.

While it is attached, Playwright has every message of a socket copied to it. That takes a tenth
or more of two cores during a drag, and no student's browser does it.
"""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Page, Playwright
from websockets.sync.client import ClientConnection, connect

from tests.browser.harness import chromium_path, free_port
from tests.browser.learning import LAPTOP
from tests.browser.other_browsers import wait_until
from tests.processes import running

_FLAGS = [
    *("--headless", "--hide-scrollbars", "--no-first-run", "--disable-quic", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


class Tab:
    """The browser's one tab."""

    def __init__(self, playwright: Playwright, address: str, socket: ClientConnection) -> None:
        self._playwright, self._address, self._socket = playwright, address, socket

    @contextmanager
    def driven(self) -> Iterator[Page]:
        """Playwright is attached for this block. The tab stays as the block leaves it."""
        with self._playwright.chromium.connect_over_cdp(self._address) as browser:
            yield browser.contexts[0].pages[0]

    def send(self, method: str, params: dict[str, Any]) -> dict[str, Any]:
        """A command of the DevTools protocol, as in Playwright's `CDPSession`."""
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (reply := json.loads(self._socket.recv(timeout=60))):
            pass  # an event
        assert "result" in reply, reply
        return reply["result"]


@contextmanager
def unwatched_tab(playwright: Playwright) -> Iterator[Tab]:
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    command = [chromium_path(playwright), *_FLAGS, f"--remote-debugging-port={port}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")  # as root, it does not start otherwise
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        running([*command, f"--user-data-dir={profile}", "about:blank"], stderr=subprocess.DEVNULL),
        connect(wait_until(lambda: _socket_of_tab(address), "Chromium"), proxy=None) as socket,
    ):
        tab = Tab(playwright, address, socket)
        screen = {**LAPTOP, "deviceScaleFactor": 1, "mobile": False}
        tab.send("Emulation.setDeviceMetricsOverride", screen)
        yield tab


def _socket_of_tab(address: str) -> str | None:
    """None until the browser has started."""
    try:
        targets = json.load(build_opener(ProxyHandler({})).open(f"{address}/json", timeout=5))
    except OSError:
        return None
    return next((one["webSocketDebuggerUrl"] for one in targets if one["type"] == "page"), None)
