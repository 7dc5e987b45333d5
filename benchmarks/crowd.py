"""A class presses Run together, while a bystander exports two points."""

import asyncio
import http.client
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from statistics import median

from websockets.asyncio.client import ClientConnection

from benchmarks import students
from benchmarks.measure import Result
from svmviz.scene.frame import to_json
from svmviz.scene.scene import Data, Scene
from tests.browser.harness import Server
from tests.catalogue import LESSONS

USERS = 40
_EXPORTS, _PAUSE_SECONDS = 21, 0.2
_TWO_POINTS = LESSONS["hulls"].opening.but(data=Data(points=[[0, 1], [0, -1]], labels=[1, -1]))


def _experiment(user: int, is_shared: bool) -> Scene:
    """One of two long experiments, or else one that no other user runs."""
    seed = 0 if is_shared else 1 + user
    if user % 2:
        scene = LESSONS["leave-one-out"].opening.with_params(view="samples", m=100, trials=10_000)
    else:
        scene = LESSONS["transductive"].opening.with_params(view="many", N=2000, trials=1000)
    return scene.but(seed=seed)


def _export_seconds(server: Server) -> list[float]:
    body, times = to_json({"scene": _TWO_POINTS}).encode(), []
    for _ in range(_EXPORTS):
        time.sleep(_PAUSE_SECONDS)
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        start = time.perf_counter()
        connection.request("POST", "/errand/export?option=csv", body)
        response = connection.getresponse()
        text = response.read().decode()
        times.append(time.perf_counter() - start)
        connection.close()
        if response.status != 200:
            raise RuntimeError(text)
    return times


async def _run(socket: ClientConnection, user: int, scene: Scene, progress: list[float]) -> None:
    """Presses Run and reads on. Adds to `progress` the seconds until the first results came."""
    window = (-6 - user / 10, 6 + user / 10, -5, 5)  # no two screens are alike
    start = time.perf_counter()
    await socket.send(to_json({"id": user, "scene": scene, "window": window}))
    while '"progress":0.' not in await socket.recv():
        pass
    progress.append(time.perf_counter() - start)
    async for _ in socket:
        pass


async def _beside_a_class(server: Server, is_shared: bool) -> tuple[list[float], float]:
    """The times of the exports, and the longest that a user waited for their first results."""
    progress: list[float] = []
    async with AsyncExitStack() as stack:
        scenes = [_experiment(user, is_shared) for user in range(USERS)]
        sockets = [
            await stack.enter_async_context(students.visit(server.url, scene.lesson))
            for scene in scenes
        ]
        users = [_run(sockets[user], user, scenes[user], progress) for user in range(USERS)]
        async with students.running(users), asyncio.timeout(300):
            exports = await asyncio.to_thread(_export_seconds, server)
            while len(progress) < USERS:
                await asyncio.sleep(0.1)
    return exports, max(progress)


def results() -> Iterator[Result]:
    with Server() as server:
        _export_seconds(server)  # starts a worker
        alone = median(_export_seconds(server))
        for is_shared, name in ((True, "two experiments"), (False, "an experiment each")):
            exports, longest_wait = asyncio.run(_beside_a_class(server, is_shared))
            yield Result(
                f"export, {USERS} users on {name}",
                median(exports) / alone,
                3,
                f"{1000 * median(exports):.0f} ms against {1000 * alone:.0f} ms alone, and "
                f"{1000 * max(exports):.0f} ms at worst; all had results in {longest_wait:.1f} s",
                at_most=True,
            )
