"""Who may open a socket or make a file request, and how many at once."""

import logging
import os
from collections import Counter
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import get_option

from svmviz.hosts.streamlit.sweeper import Sweeper

_SETTING, _DEFAULT = "SVMVIZ_MAX_CONNECTIONS", "2000"

logger = logging.getLogger("svmviz")


def most_connections() -> int:
    """Of each kind, in this process. One address gets half, which holds a class in one room."""
    text = os.environ.get(_SETTING) or _DEFAULT
    if not text.isdecimal() or int(text) < 2:
        raise SystemExit(f"{_SETTING} must be a whole number, 2 or more, not {text!r}.")
    return int(text)


def _is_allowed(origin: str | None, host: str | None) -> bool:
    """Only browsers send an origin, and only they could be made to ask on another site's behalf."""
    listed = {
        entry.strip().rstrip("/").lower() for entry in get_option("server.corsAllowedOrigins")
    }
    if origin is None or origin.lower() in listed:
        return True
    try:
        return urlsplit(origin).netloc == host
    except ValueError:
        return False


def _kind(scope: Scope) -> str | None:
    """Which count a connection belongs to, if any."""
    if scope["type"] == "websocket":
        return "live" if scope["path"].endswith("/live") else "page"
    if scope["type"] == "http" and "/errand/" in scope["path"]:
        return "file"
    return None


class Gate:
    """Stands before Streamlit's socket too, which meets a foreign origin with a blocking lookup."""

    def __init__(self, app: ASGIApp, most: int) -> None:
        self._app, self._most = app, most
        self._open: Counter[tuple[str, ...]] = Counter()
        self._sweeper = Sweeper()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        kind = _kind(scope)
        if kind is None:
            return await self._app(scope, receive, send)
        address = scope["client"][0] if scope.get("client") else ""
        refusal = self._refusal(Headers(scope=scope), kind, address)
        if refusal and scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION})
        if refusal:
            return await refusal(scope, receive, send)
        connection = Counter([(kind,), (kind, address)])
        self._open += connection
        try:
            return await self._app(scope, receive, send)
        finally:
            self._open -= connection
            self._sweeper.sweep_soon()

    def _refusal(self, headers: Headers, kind: str, address: str) -> PlainTextResponse | None:
        origin, host = headers.get("origin"), headers.get("host")
        if not _is_allowed(origin, host):
            logger.warning("Refused the origin %.80r on the host %.80r", origin, host)
            return PlainTextResponse("This site does not serve pages of that origin.", 403)
        in_all, from_address = self._open[(kind,)], self._open[(kind, address)]
        if in_all >= self._most or from_address >= self._most / 2:
            logger.warning("Refused a connection: %s is reached", _SETTING)
            return PlainTextResponse("The server is full. Try again in a moment.", 503)
        return None
