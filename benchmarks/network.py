"""A drag through a relay that adds 100 ms to the round trip."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from playwright.sync_api import sync_playwright

from benchmarks.measure import Result
from tests.browser.harness import Board, Server, free_port, launch_chromium

ONE_WAY_SECONDS = 0.05
# Counts the animation frames, and those in which the point moved, a solution came, or it blinked.
_WATCH = """async (board, [x, y, index]) => {
  const tick = () => new Promise(requestAnimationFrame);
  const point = board.querySelector(`[data-point='${index}']`);
  const counts = { ticks: 0, moved: 0, blinks: 0, solutions: -board.dataset.frame };
  const start = await tick();
  for (let last = ""; (await tick()) - start < 4000; counts.ticks++) {
    const place = point.getAttribute("transform"), angle = counts.ticks / 10;
    counts.moved += place !== last;
    last = place;
    const line = board.querySelector("[data-role=boundary]")?.getAttribute("d");
    counts.blinks += !line || board.dataset.late === "true";
    const clientX = x + 20 * Math.sin(angle), clientY = y + 20 * (1 - Math.cos(angle));
    board.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
  }
  return { ...counts, solutions: counts.solutions + Number(board.dataset.frame) };
}"""


async def _delay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        while chunk := await reader.read(1 << 20):
            loop.call_later(ONE_WAY_SECONDS, writer.write, chunk)
    loop.call_later(2 * ONE_WAY_SECONDS, writer.close)


async def _relay(port: int, target: int) -> None:
    async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", target)
        await asyncio.gather(_delay(reader, far_writer), _delay(far_reader, writer))

    await (await asyncio.start_server(join, "127.0.0.1", port)).serve_forever()


def results() -> Iterator[Result]:
    with Server() as server, sync_playwright() as playwright:
        port = free_port()
        threading.Thread(target=asyncio.run, args=(_relay(port, server.port),), daemon=True).start()
        time.sleep(0.2)
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        for lesson, index in (("hulls", 6), ("gaussian", 0)):
            board = Board(page, f"http://127.0.0.1:{port}").open(lesson)
            start = board.pixel_of(index)
            board.drag(start, (4, 0), release=False)
            counts = board.element.evaluate(_WATCH, [*start, index])
            page.mouse.up()
            detail = (
                f"{counts['moved'] / 4:.0f} moves and {counts['solutions'] / 4:.1f} "
                "solutions a second"
            )
            yield Result(
                f"slow network, /{lesson}: share of 60 frames/s",
                counts["moved"] / 240,
                0.95,
                detail,
            )
            yield Result(
                f"slow network, /{lesson}: frames that flicker",
                counts["blinks"],
                0,
                "",
                at_most=True,
            )
            page.evaluate("sessionStorage.clear()")
