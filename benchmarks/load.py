"""A class on one server, on loopback: round trips, memory, and how many can drag at once."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import psutil

from benchmarks import students
from benchmarks.measure import Result
from benchmarks.students import running
from tests.browser.harness import Server
from tests.browser.site import site

USERS = 100
MINUTES = float(os.environ.get("SVMVIZ_BENCH_MINUTES", "10"))
FLUID = 30  # frames a second


def megabytes(server: Server) -> float:
    """Resident memory, summed over the server and its workers. Shared pages count many times."""
    parent, total = psutil.Process(server.process.pid), 0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


async def _watch(server: Server, trips: list[float], seconds: float) -> tuple[float, list[float]]:
    """The p95 of the round trips in milliseconds, and the memory four times a second."""
    trips.clear()
    memory = []
    for _ in range(round(4 * seconds)):
        await asyncio.sleep(0.25)
        memory.append(await asyncio.to_thread(megabytes, server))
    return 1000 * float(np.percentile(trips, 95)), memory


async def _a_class(server: Server) -> list[Result]:
    trips: list[float] = []
    scenes = students.hardest_scenes()
    # The lone user is quicker, to give enough samples, and changes lesson after as many edits.
    async with running([students.editor(server.url, 0, trips, pause=0.1, stay=6)]):
        await asyncio.sleep(25)
        alone, _ = await _watch(server, trips, 48)
    async with running([students.editor(server.url, k, trips) for k in range(USERS)]):
        await asyncio.sleep(15)
        together, _ = await _watch(server, trips, 6 * MINUTES)
        async with running([students.spoiler(server.url, k, scenes) for k in (0, 3)]):
            spoilt, memory = await _watch(server, trips, 60 * MINUTES)
        await asyncio.sleep(5)
        after = megabytes(server)
    # The first fifth starts the workers.
    fifths = [float(np.median(part)) for part in np.array_split(memory, 5)]
    return [
        Result(
            f"p95 with {USERS} users, over a lone user's",
            together / alone,
            4,
            f"{together:.1f} ms against {alone:.1f} ms",
            at_most=True,
        ),
        Result(
            "the same, beside two hardest users",
            spoilt / alone,
            8,
            f"{spoilt:.1f} ms",
            at_most=True,
        ),
        Result(
            "peak memory in MB, with the workers",
            max(memory),
            800,
            f"{after:.0f} MB once the two have left",
            at_most=True,
        ),
        Result(
            f"growth of memory over {MINUTES:g} minutes",
            fifths[-1] / fifths[1],
            1.05,
            f"medians of each fifth: {', '.join(f'{m:.0f}' for m in fifths)} MB",
            at_most=True,
        ),
    ]


async def _draggers(url: str, name: str) -> Result:
    """The most users who all drag at once, with the slowest still at `FLUID` frames a second."""
    most, total = 0, 0.0
    for size in range(4, 101, 2):
        frames: list[list[float]] = [[] for _ in range(size)]
        async with running([students.dragger(url, k, own) for k, own in enumerate(frames)]):
            while not all(len(own) > 10 for own in frames):
                await asyncio.sleep(0.1)
            before = np.array(list(map(len, frames)))
            await asyncio.sleep(4)
            rates = (list(map(len, frames)) - before) / 4
        if rates.min() < FLUID:
            break
        most, total = size, rates.sum()
    return Result(f"users dragging at once, {name}", most, 1, f"{total:.0f} frames/s in all")


def results() -> Iterator[Result]:
    with Server() as server:
        yield from asyncio.run(_a_class(server))
    for replicas, name in ((1, "one process"), (2, "two processes")):
        with site(replicas) as deployed:
            yield asyncio.run(_draggers(deployed.url, name))
