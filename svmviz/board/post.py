"""The route at <base>/errand/NAME, which hands a request's body to a worker."""

import asyncio

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from svmviz.board import errands, jobs
from svmviz.board.errands import OUT_OF_TIME, Answer, Errand
from svmviz.board.worker import Order, Report

MOST_HELD_BYTES = 50_000_000  # of all the bodies that wait for a worker
_UPLOAD_SECONDS = 120
_BRIEF_SECONDS, _BRIEF_BYTES = 0.5, 500_000


class Post:
    def __init__(self) -> None:
        self._held = 0

    async def answer(self, request: Request) -> Response:
        name, body = request.path_params["name"], bytearray()
        try:
            if name not in errands.ERRANDS:
                answer = Answer(404, "There is no such errand.")
            else:
                async with asyncio.timeout(_UPLOAD_SECONDS):
                    refusal = await self._read(request, errands.ERRANDS[name], body)
                answer = refusal or await _carry_out(request, name, body)
        except (ClientDisconnect, TimeoutError):
            answer = Answer(408, "The upload did not arrive in time.")
        finally:
            self._held -= len(body)
        return PlainTextResponse(answer.text, answer.status, {"X-Content-Type-Options": "nosniff"})

    async def _read(self, request: Request, errand: Errand, body: bytearray) -> Answer | None:
        async for chunk in request.stream():
            body += chunk
            self._held += len(chunk)
            if len(body) > errand.most_bytes:
                return Answer(
                    413, f"This is larger than {errand.most_bytes // 10**6} MB, the limit."
                )
            # A link or a small scene still gets through when large tables fill the room.
            if self._held > MOST_HELD_BYTES and len(body) > 20_000:
                return Answer(503, "The server is busy with other files. Try again in a moment.")
        return None


async def _carry_out(request: Request, name: str, body: bytearray) -> Answer:
    loop, reports = asyncio.get_running_loop(), asyncio.Queue[Report]()

    def deliver(report: Report) -> None:
        loop.call_soon_threadsafe(reports.put_nowait, report)

    arguments = (name, body, request.query_params.get("option", ""))
    # Most errands are brief. One that proves not to be starts again among the slow jobs.
    tries = [(jobs.QUICK, _BRIEF_SECONDS), (jobs.SLOW, jobs.JOB_SECONDS)]
    # After the body, all that can still come from the client is that it has gone.
    departure = asyncio.ensure_future(request.receive())
    departure.add_done_callback(lambda _: deliver(Report(None, final=True)))
    try:
        for pool, seconds in tries[errands.ERRANDS[name].slow or len(body) > _BRIEF_BYTES :]:
            job = pool.submit(Order(errands.run, arguments, seconds), deliver)
            try:
                answer: Answer = (await reports.get()).value or OUT_OF_TIME
            finally:
                job.cancel()
            if answer != OUT_OF_TIME or departure.done():
                break
    finally:
        departure.cancel()
    return answer
