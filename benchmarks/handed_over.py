"""What a student costs the server once their browser computes its own frames."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from statistics import median

import psutil
from playwright.sync_api import expect, sync_playwright

from benchmarks import students
from benchmarks.load import megabytes
from benchmarks.measure import NO_TARGET, Result
from tests.browser.handing_over import drag_until_handed_over, offering_server
from tests.browser.harness import Board, Server, launch_chromium
from tests.browser.learning import LAPTOP

_TABS = 900  # one address may have 1,000
_LESSONS = ("dual", "box", "slack", "lift", "gaussian")


def _cpu_seconds(server: Server, work: Callable[[], object]) -> float:
    """Of the server and its workers."""

    def so_far() -> float:
        parent = psutil.Process(server.process.pid)
        return sum(sum(one.cpu_times()[:2]) for one in (parent, *parent.children()))

    before = so_far()
    work()
    return so_far() - before


def _in_a_browser(server: Server) -> Iterator[Result]:
    def arrive(board: Board) -> None:
        drag_until_handed_over(board.open("hulls"), 6)

    def tour(board: Board) -> None:
        for lesson in _LESSONS:
            expect(board.go_to(lesson).element).to_have_attribute("data-transport", "worker")

    arrivals, changes = [], []
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for _ in range(4):
            with browser.new_context(viewport=LAPTOP) as context:
                board = Board(context.new_page(), server.url)
                arrivals.append(_cpu_seconds(server, lambda board=board: arrive(board)))
                changes.append(_cpu_seconds(server, lambda board=board: tour(board)))
    # The first visitor also pays for the server's imports.
    arrival, change = median(arrivals[1:]), median(changes[1:]) / len(_LESSONS)
    yield Result("CPU seconds for a first visit", arrival, NO_TARGET, "to the hand-over")
    yield Result("CPU milliseconds for a change of lesson", 1000 * change, NO_TARGET, "")


async def _open_tabs(server: Server) -> Result:
    before = megabytes(server)
    async with AsyncExitStack() as tabs:
        for _ in range(_TABS):
            await tabs.enter_async_context(students.open_tab(server.url, "hulls"))
        after = megabytes(server)
    detail = f"{before:.0f} MB, and {after:.0f} MB with {_TABS} tabs"
    return Result("MB for an open tab", (after - before) / _TABS, NO_TARGET, detail)


def results() -> Iterator[Result]:
    with offering_server(frames="browser") as server:
        yield from _in_a_browser(server)
        yield asyncio.run(_open_tabs(server))
