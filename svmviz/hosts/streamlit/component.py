"""The board as a Streamlit component, with a fragment that answers when the socket cannot."""

import threading

import streamlit as st

from svmviz.engine.protocol import EncodedReply
from svmviz.hosts.assets import WEB
from svmviz.hosts.streamlit.browser_engine import offer
from svmviz.hosts.streamlit.routes import assets_folder
from svmviz.hosts.streamlit.session import Session

_LOADER = (WEB / "loader.js").read_text(encoding="utf-8")
_GONE_SECONDS = 5
_PATIENCE_SECONDS = 0.3  # for a worker's first reply, before the next poll


class _Fallback:
    """A session whose replies wait for the next run of the fragment."""

    def __init__(self) -> None:
        self.request: str | None = None
        self.reply: EncodedReply | None = None
        self._answered, self._lock = threading.Event(), threading.Lock()
        self._watch = threading.Timer(0, self._abandon)
        self._session = Session(self._keep)

    def _keep(self, reply: EncodedReply) -> None:
        self.reply = reply
        self._answered.set()

    def receive(self, request: str) -> None:
        with self._lock:
            # Streamlit does not say when a user leaves, but one who waits for a job keeps asking.
            self._watch.cancel()
            self._watch = threading.Timer(_GONE_SECONDS, self._abandon)
            self._watch.daemon = True
            self._watch.start()
            if request != self.request:
                self.request = request
                self._session.cancel()
                self._answered.clear()
                self._session.receive(request)
        self._answered.wait(_PATIENCE_SECONDS)

    def _abandon(self) -> None:
        with self._lock:
            self._session.close()
            if self.reply is None or not self.reply.final:
                self.request = None  # if it comes again, start over


@st.fragment
def show_page(name: str) -> None:
    """Show the lesson or the reference page with this name."""
    key = f"board-{name}"
    fallback = st.session_state.setdefault("board-fallback", _Fallback())
    # The browser sends the same request with a new "poll" number to collect a job's frames.
    request = st.session_state.get(key, {}).get("request")
    if isinstance(request, dict) and isinstance(request.get("message"), str):
        fallback.receive(request["message"])
    engine = offer()
    component = st.components.v2.component("svmviz_board", js=_LOADER)
    component(
        key=key,
        data={
            "assets": assets_folder(),
            "page": name,
            "reply": fallback.reply.json if fallback.reply else None,
            "engine": engine and {"address": engine.address, "is_forced": engine.is_forced},
        },
        on_request_change=lambda: None,
    )
