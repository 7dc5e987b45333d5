"""Who may open a socket or ask for an errand, and how many at once."""

import os
from collections import Counter
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import get_option

from svmviz.board.protocol import logger

_SETTING, _DEFAULT = "SVMVIZ_MAX_CONNECTIONS", "2000"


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


class Gate:
    """Stands before Streamlit's socket too, which meets a foreign origin with a blocking lookup."""

    def __init__(self, app: ASGIApp, most: int) -> None:
        self._app, self._most = app, most
        self._open: Counter[tuple[str, ...]] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_socket = scope["type"] == "websocket"
        if not (is_socket or (scope["type"] == "http" and "/errand/" in scope["path"])):
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        kind = "errand" if not is_socket else "live" if scope["path"].endswith("/live") else "page"
        keys = Counter([(kind,), (kind, (scope.get("client") or [""])[0])])
        everyone, address = (self._open[key] for key in keys)
        if not _is_allowed(origin := headers.get("origin"), headers.get("host")):
            logger.warning(
                "Refused the origin %.80r on the host %.80r", origin, headers.get("host")
            )
            refusal = PlainTextResponse("This site does not serve pages of that origin.", 403)
        elif everyone >= self._most or 2 * address >= self._most:
            logger.warning("Refused a connection: %s is reached", _SETTING)
            refusal = PlainTextResponse("The server is full. Try again in a moment.", 503)
        else:
            self._open.update(keys)
            try:
                return await self._app(scope, receive, send)
            finally:
                self._open -= keys
        if is_socket:
            return await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION})
        return await refusal(scope, receive, send)
