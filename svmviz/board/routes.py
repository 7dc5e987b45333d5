"""The board's own routes: its socket at <base>/live, and its files."""

import asyncio
import hashlib
from contextlib import suppress
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit import get_option
from threadpoolctl import threadpool_limits

from svmviz.board import errands, jobs
from svmviz.board.session import Session
from svmviz.board.worker import Order, Report

_STATIC = Path(__file__).with_name("static")
_MATHS_FONT = str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"))


def base_path() -> str:
    return f"/{get_option('server.baseUrlPath').strip('/')}".rstrip("/")


@cache
def assets_path() -> str:
    """Named by the files' contents, so that no browser mixes cached modules of two releases."""
    contents = b"".join(path.read_bytes() for path in sorted(_STATIC.rglob("*.*")))
    return f"{base_path()}/board/{hashlib.sha256(contents).hexdigest()[:12]}"


def board_routes() -> list[BaseRoute]:
    threadpool_limits(1)  # the matrices are small, and idle BLAS threads spin
    jobs.QUICK.warm_up()
    return [
        WebSocketRoute(f"{base_path()}/live", _live),
        Route(f"{base_path()}/errand/{{name}}", _errand, methods=["POST"]),
        Route(f"{assets_path()}/maths.ttf", FileResponse(_MATHS_FONT)),
        Mount(assets_path(), StaticFiles(directory=_STATIC)),
    ]


async def _live(socket: WebSocket) -> None:
    origin = socket.headers.get("origin")
    if origin is not None and urlsplit(origin).netloc != socket.headers.get("host"):
        await socket.close(WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    loop, outbox = asyncio.get_running_loop(), asyncio.Queue[str]()

    def send(reply: str) -> None:
        loop.call_soon_threadsafe(outbox.put_nowait, reply)

    async def forward() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the other end has gone
            while True:
                await socket.send_text(await outbox.get())

    session, sender = Session(send), asyncio.create_task(forward())
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            await asyncio.to_thread(
                session.receive, message.get("text") or message.get("bytes") or ""
            )
    finally:
        session.close()
        sender.cancel()


async def _errand(request: Request) -> Response:
    name, body = request.path_params["name"], bytearray()
    if (errand := errands.ERRANDS.get(name)) is None:
        return PlainTextResponse("There is no such errand.", 404)
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > errand.most_bytes:
                most = errand.most_bytes // 10**6
                return PlainTextResponse(f"This is larger than {most} MB, the limit.", 413)
    except ClientDisconnect:
        return Response(status_code=400)
    loop, reports = asyncio.get_running_loop(), asyncio.Queue[Report]()

    def deliver(report: Report) -> None:
        loop.call_soon_threadsafe(reports.put_nowait, report)

    arguments = (name, bytes(body), request.query_params.get("option", ""))
    pool = jobs.SLOW if errand.slow else jobs.QUICK
    job = pool.submit(Order(errands.run, arguments, jobs.JOB_SECONDS), deliver)
    # After the body, all that can still come from the client is that it has gone.
    departure = asyncio.ensure_future(request.receive())
    departure.add_done_callback(lambda _: deliver(Report(None, final=True)))
    try:
        answer = (await reports.get()).value or errands.Answer(503, "This took too long.")
    finally:
        job.cancel()
        departure.cancel()
    return PlainTextResponse(answer.text, answer.status, {"X-Content-Type-Options": "nosniff"})
