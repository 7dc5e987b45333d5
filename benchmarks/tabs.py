"""As many tabs as a replica admits, which then all send a scene of 10,000 points at once."""

import asyncio
import resource
from collections.abc import Iterator
from contextlib import AsyncExitStack

import numpy as np
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks import students
from benchmarks.load import megabytes
from benchmarks.measure import Result
from svmviz.hosts.streamlit.live import MAY_I_SEND
from svmviz.scene.frame import to_json
from svmviz.scene.scene import MAX_POINTS, Data
from tests.browser.harness import Server
from tests.catalogue import LESSONS

TABS = 2000
CONTAINER_MEGABYTES = 1500


def _large_request() -> str:
    rng = np.random.default_rng(0)
    labels = rng.choice([1, -1], MAX_POINTS)
    points = rng.normal(size=(MAX_POINTS, 2)) + 4 * labels[:, None]
    data = Data(points=points.tolist(), labels=labels.tolist())
    return to_json({"id": 1, "scene": LESSONS["start"].opening.but(data=data)})


async def _is_answered(socket: ClientConnection, request: str) -> bool:
    try:
        await socket.send(MAY_I_SEND)  # as the page does
        await socket.recv()
        await socket.send(request)
        await socket.recv()
    except ConnectionClosed:
        return False
    return True


async def _rush(server: Server) -> Result:
    request, memory = _large_request(), []

    async def watch() -> None:
        while True:
            memory.append(await asyncio.to_thread(megabytes, server))
            await asyncio.sleep(0.25)

    async with AsyncExitStack() as stack:
        visits = (students.visit(server.url, "start") for _ in range(TABS))
        sockets = [await stack.enter_async_context(visit) for visit in visits]
        at_rest = megabytes(server)
        asking = (_is_answered(socket, request) for socket in sockets)
        async with students.running([watch()]):
            answered = sum(await asyncio.gather(*asking))
        after = megabytes(server)
    return Result(
        f"peak memory in MB, {TABS} tabs of large scenes",
        max(memory),
        CONTAINER_MEGABYTES,
        f"{at_rest:.0f} MB before and {after:.0f} after; {answered} were answered at once",
        at_most=True,
    )


def results() -> Iterator[Result]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # All the tabs have one address, which may have half of the connections.
    settings = {"SVMVIZ_MAX_CONNECTIONS": str(2 * TABS), "MALLOC_ARENA_MAX": "2"}
    with Server(env=settings) as server:
        yield asyncio.run(_rush(server))
