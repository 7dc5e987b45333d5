"""Simulated users. Each opens a real Streamlit session as well as the board's socket."""

import asyncio
import math
import random
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

import numpy as np
import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

import svmviz
from svmviz.course.catalogue import about
from svmviz.scene.frame import to_json
from svmviz.scene.scene import MAX_POINTS, Data, Scene
from tests.catalogue import LESSONS

EVERYDAY = ("start", "hulls", "box", "gaussian")
FRAME_RATE = 60
_TAIL = 80  # the last characters of a reply. Parsing all of it would take the server's time.


def _is_final(reply: str) -> bool:
    return '"final":true' in reply[-_TAIL:]


@asynccontextmanager
async def running(users: list[Coroutine[Any, Any, None]]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(user) for user in users]
        yield
        for task in tasks:
            task.cancel()


def _socket(url: str, path: str, **options: Any) -> connect:
    address = url.replace("http", "ws") + path
    return connect(address, proxy=None, max_size=None, open_timeout=60, **options)


@asynccontextmanager
async def open_tab(url: str, lesson: str) -> AsyncIterator[None]:
    """Streamlit's session alone, which is all that a tab keeps after the hand-over."""
    async with _socket(url, "/_stcore/stream", subprotocols=["streamlit"]) as page:
        run, drawn = BackMsg(), False
        run.rerun_script.page_name = about(lesson).address
        await page.send(run.SerializeToString())
        while not (message := ForwardMsg.FromString(await page.recv())).HasField("script_finished"):
            drawn |= message.delta.new_element.HasField("bidi_component")
        if not drawn:
            raise RuntimeError("The page has no board.")
        yield


@asynccontextmanager
async def visit(url: str, lesson: str) -> AsyncIterator[ClientConnection]:
    async with open_tab(url, lesson), _socket(url, "/live") as socket:
        yield socket


class Hand:
    """Moves one point of a lesson's example round a small circle."""

    def __init__(self, lesson: str, rng: random.Random) -> None:
        self._scene = orjson.loads(to_json(LESSONS[lesson].opening))
        self._points = self._scene["data"]["points"]
        self._index, self._moves = rng.randrange(len(self._points)), 0
        self._x, self._y = self._points[self._index]

    async def move(self, socket: ClientConnection, draft: bool) -> float:
        """The seconds until the final frame has come."""
        self._moves += 1
        dx, dy = (0.3 * wave(self._moves / 10) for wave in (math.sin, math.cos))
        self._points[self._index] = [round(self._x + dx, 2), round(self._y + dy, 2)]
        message = orjson.dumps({"id": self._moves, "scene": self._scene, "draft": draft}).decode()
        start = time.perf_counter()
        await socket.send(message)
        while not _is_final(reply := await socket.recv()):
            pass
        if '"error":null' not in reply[-_TAIL:]:
            raise RuntimeError(reply)
        return time.perf_counter() - start


async def editor(
    url: str, number: int, trips: list[float], pause: float = 2, stay: float = 120
) -> None:
    """Edits every `pause` seconds, and opens another lesson after about `stay` seconds."""
    rng = random.Random(number)
    await asyncio.sleep(rng.uniform(0, 5 * pause))
    while True:
        number += 1
        lesson = EVERYDAY[number % len(EVERYDAY)]
        async with visit(url, lesson) as socket:
            hand = Hand(lesson, rng)
            for _ in range(round(rng.uniform(0.5, 1.5) * stay / pause)):
                trips.append(await hand.move(socket, draft=False))
                await asyncio.sleep(max(0, pause * rng.uniform(0.75, 1.25) - trips[-1]))


async def dragger(url: str, number: int, frames: list[float]) -> None:
    lesson = EVERYDAY[number % len(EVERYDAY)]
    async with visit(url, lesson) as socket:
        hand = Hand(lesson, random.Random(number))
        while True:
            frames.append(await hand.move(socket, draft=True))
            await asyncio.sleep(max(0, 1 / FRAME_RATE - frames[-1]))


def hardest_scenes() -> list[Scene]:
    def noise(lesson: str, size: int) -> Scene:
        rng = np.random.default_rng(0)
        points, labels = rng.uniform(-4, 4, (size, 2)), rng.choice([1, -1], size)
        return LESSONS[lesson].opening.but(
            data=Data(points=points.tolist(), labels=labels.tolist())
        )

    deep = svmviz.Polynomial(8) * svmviz.Polynomial(8) * svmviz.Polynomial(20)
    for _ in range(5):
        deep = deep - svmviz.Gaussian(5) if _ % 2 else deep + svmviz.Polynomial(20)
    return [
        noise("gaussian", MAX_POINTS).but(kernel=svmviz.Gaussian(0.05)),
        noise("kernels", 300).but(kernel=deep).with_params(lam=None),
        LESSONS["margin-bounds"].opening.with_params(N=500_000),
        noise("gaussian", 390),
        noise("box", MAX_POINTS).with_params(lam=1e9),
        LESSONS["leave-one-out"].opening.with_params(view="samples", m=200, trials=10_000),
        noise("leave-one-out", 300).but(kernel=svmviz.Gaussian(0.3)).with_params(lam=100),
    ]


async def spoiler(url: str, number: int, scenes: list[Scene]) -> None:
    """Asks for each hard scene in turn: a burst of drafts, and then its job for six seconds."""
    bodies = [to_json(scene.but(seed=987654321)) for scene in scenes]
    while True:
        number += 1
        which = number % len(scenes)
        body = bodies[which].replace("987654321", str(number))  # so that no cache has it
        async with visit(url, scenes[which].lesson) as socket:
            for draft in ("true", "true", "true", "false"):
                await socket.send(f'{{"id":1,"draft":{draft},"scene":{body}}}')
                reply = await socket.recv()
            with suppress(TimeoutError):
                async with asyncio.timeout(6):
                    while not _is_final(reply):
                        reply = await socket.recv()
