"""The socket at <base>/live."""

import asyncio
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.board.session import Session

# A board has one request in flight, so a drag sends one for each frame of the screen at most.
MESSAGES_PER_SECOND, CHARACTERS_PER_SECOND = 150, 4_000_000
_BURST_SECONDS = 2.0
_UNSENT = 8  # replies kept for a client that does not read; only the newest ever matters

# One thread, in the order of arrival: more would only fight over the interpreter's lock.
_frames = ThreadPoolExecutor(1, "frames")


class Pace:
    """A client past the rate is not refused, which would lose its edit. It waits."""

    def __init__(self) -> None:
        self._paid_until = 0.0

    def wait_before(self, length: int, now: float) -> float:
        cost = max(1 / MESSAGES_PER_SECOND, length / CHARACTERS_PER_SECOND)
        self._paid_until = max(self._paid_until, now) + cost
        return max(0.0, self._paid_until - now - _BURST_SECONDS)


async def live(socket: WebSocket) -> None:
    await socket.accept()
    loop, outbox, filled = asyncio.get_running_loop(), deque[str](maxlen=_UNSENT), asyncio.Event()

    def send(reply: str) -> None:
        outbox.append(reply)
        loop.call_soon_threadsafe(filled.set)

    async def forward() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the other end has gone
            while await filled.wait():
                filled.clear()
                while outbox:
                    await socket.send_text(outbox.popleft())

    session, pace, sender = Session(send), Pace(), asyncio.create_task(forward())
    try:
        while (event := await socket.receive())["type"] == "websocket.receive":
            message = event.get("text") or event.get("bytes") or ""
            if wait := pace.wait_before(len(message), time.monotonic()):
                await asyncio.sleep(wait)
            await loop.run_in_executor(_frames, session.receive, message)
    finally:
        session.close()
        sender.cancel()
