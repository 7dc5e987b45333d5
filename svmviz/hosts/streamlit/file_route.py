"""The route at <base>/errand/NAME, which hands a file request to a worker."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from svmviz.engine.files import OUT_OF_TIME, FileAnswer, answer_file, refusal_of
from svmviz.hosts.confined import confined
from svmviz.hosts.streamlit import jobs
from svmviz.hosts.streamlit.worker import Order, Report
from svmviz.svm.budget import Deadline

MOST_HELD_BYTES = 50_000_000  # of all the bodies that are arriving, or wait for a worker
_SMALL_BYTES = 20_000  # a link or a small scene gets through even when large tables fill that room
_UPLOAD_SECONDS = 120
_BRIEF_SECONDS = 0.5  # that a request may wait for a quick worker, and may then use it
_BRIEF_BYTES = 500_000  # a larger request goes straight to a slow worker

NO_SNIFFING = {"X-Content-Type-Options": "nosniff"}  # a message may quote the user's text
_TOO_SLOW = FileAnswer(408, "The upload did not arrive in time. Try again.")
_BUSY = FileAnswer(503, "The server is busy with other files. Try again in a moment.")


@dataclass(eq=False)
class _Upload:
    timeout: asyncio.Timeout
    body: bytearray = field(default_factory=bytearray)
    began: float = field(default_factory=time.monotonic)

    def burden(self) -> float:
        """Its bytes, times the seconds since it began."""
        return len(self.body) * (time.monotonic() - self.began)


def file_answer(
    deadline: Deadline,
    publish: Callable[[FileAnswer], None],
    name: str,
    body: bytearray,
    option: str,
) -> FileAnswer:
    """In a worker: the engine's answer, with binary tables read in a child of limited memory."""
    return answer_file(name, bytes(body), option=option, deadline=deadline, confine=confined)


class FileRoute:
    """Receives the bodies of file requests, within one limit on the memory that they all hold."""

    def __init__(self) -> None:
        self._held_bytes = 0
        self._arriving: set[_Upload] = set()
        # File requests get one quick worker between them, so that frames always have the other.
        self._quick_worker = asyncio.Lock()

    async def answer(self, request: Request) -> Response:
        """The response to one POST. Every refusal is a sentence for the user."""
        name = request.path_params["name"]
        answer = refusal_of(name, size=0) or await self._answer(request, name)
        return PlainTextResponse(answer.text, answer.status, NO_SNIFFING)

    async def _answer(self, request: Request, name: str) -> FileAnswer:
        upload = _Upload(asyncio.timeout(_UPLOAD_SECONDS))
        try:
            async with upload.timeout:
                refusal = await self._read(request, upload, name)
            return refusal or await self._carry_out_while_wanted(request, name, upload.body)
        except (ClientDisconnect, TimeoutError):
            return _TOO_SLOW
        finally:
            self._held_bytes -= len(upload.body)

    async def _read(self, request: Request, upload: _Upload, name: str) -> FileAnswer | None:
        """Fill the upload's body, or say why not."""
        self._arriving.add(upload)
        try:
            async for chunk in request.stream():
                if upload not in self._arriving:  # it was dropped just as this chunk came
                    return _TOO_SLOW
                upload.body += chunk
                self._held_bytes += len(chunk)
                if too_large := refusal_of(name, size=len(upload.body)):
                    return too_large
                if len(upload.body) > _SMALL_BYTES and not self._make_room_for(upload):
                    return _BUSY
        finally:
            self._arriving.discard(upload)
        return None

    def _make_room_for(self, upload: _Upload) -> bool:
        """Drop the uploads that have held the most for longest. False if that is not enough."""
        while self._held_bytes > MOST_HELD_BYTES:
            others = [
                other
                for other in self._arriving
                if other is not upload and len(other.body) > _SMALL_BYTES
            ]
            if not others:
                return False
            dropped = max(others, key=_Upload.burden)
            self._arriving.remove(dropped)
            self._held_bytes -= len(dropped.body)
            dropped.body.clear()
            if not dropped.timeout.expired():
                dropped.timeout.reschedule(0)
        return True

    async def _carry_out_while_wanted(
        self, request: Request, name: str, body: bytearray
    ) -> FileAnswer:
        option = request.query_params.get("option", "")
        work = asyncio.create_task(self._carry_out(name, body, option))
        # After the body, all that can still come from the client is that it has gone.
        departure = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([work, departure], return_when=asyncio.FIRST_COMPLETED)
            return work.result() if work.done() else OUT_OF_TIME
        finally:
            work.cancel()
            departure.cancel()

    async def _carry_out(self, name: str, body: bytearray, option: str) -> FileAnswer:
        """Most requests are brief. One that proves not to be starts again among the slow jobs."""
        arguments = (name, body, option)
        if len(body) <= _BRIEF_BYTES and await self._gets_the_quick_worker():
            try:
                answer = await _run(jobs.QUICK, Order(file_answer, arguments, _BRIEF_SECONDS))
            finally:
                self._quick_worker.release()
            if answer != OUT_OF_TIME:
                return answer
        return await _run(jobs.SLOW, Order(file_answer, arguments, jobs.JOB_SECONDS))

    async def _gets_the_quick_worker(self) -> bool:
        try:
            async with asyncio.timeout(_BRIEF_SECONDS):
                return await self._quick_worker.acquire()
        except TimeoutError:
            return False


async def _run(pool: jobs.Pool, order: Order) -> FileAnswer:
    loop, reports = asyncio.get_running_loop(), asyncio.Queue[Report]()

    def receive(report: Report) -> None:
        loop.call_soon_threadsafe(reports.put_nowait, report)

    # A class may ask for many frames at once, and a file should not wait for them all.
    job = pool.submit(order, receive, goes_first=True)
    try:
        report = await reports.get()
    finally:
        job.cancel()
    return report.value or OUT_OF_TIME
