"""A drag through a relay that adds 100 ms to the round trip, before and after the hand-over."""

from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks import drag
from benchmarks.measure import C, Result
from tests.browser.handing_over import drag_until_handed_over, offering_server, watch_traffic
from tests.browser.harness import Board, Server, launch_chromium
from tests.browser.relay import slow_way_to

# Counts the animation frames, and those in which the point moved, a solution came, or it blinked.
_WATCH = """async (board, [x, y, index, seconds]) => {
  const tick = () => new Promise(requestAnimationFrame);
  const point = board.querySelector(`[data-point='${index}']`);
  const counts = { ticks: 0, moved: 0, blinks: 0, solutions: -board.dataset.frame };
  const start = await tick();
  for (let last = ""; (await tick()) - start < 1000 * seconds; counts.ticks++) {
    const place = point.getAttribute("d"), angle = counts.ticks / 10;
    counts.moved += place !== last;
    last = place;
    const line = board.querySelector("[data-role=boundary]")?.getAttribute("d");
    counts.blinks += !line || board.dataset.late === "true";
    const clientX = x + 20 * Math.sin(angle), clientY = y + 20 * (1 - Math.cos(angle));
    board.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
  }
  return { ...counts, solutions: counts.solutions + Number(board.dataset.frame) };
}"""


_SECONDS = 4


def _on_the_server(board: Board, lesson: str, index: int) -> Iterator[Result]:
    start = board.open(f"{lesson}?explore").pixel_of(index)
    board.drag(start, (4, 0), release=False)
    counts = board.element.evaluate(_WATCH, [*start, index, _SECONDS])
    board.page.mouse.up()
    board.page.evaluate("sessionStorage.clear(); localStorage.clear()")
    moves, solutions = counts["moved"] / _SECONDS, counts["solutions"] / _SECONDS
    name = f"slow network, /{lesson}"
    detail = f"{moves:.0f} moves and {solutions:.1f} solutions a second"
    yield Result(f"{name}: share of 60 frames/s", moves / 60, 0.95, detail)
    yield Result(f"{name}: frames that flicker", counts["blinks"], 0, "", at_most=True)


def _handed_over(board: Board, sent: list[str], lesson: str, size: int) -> Iterator[Result]:
    scene, grip = drag.on_blobs(lesson, size, None if lesson == "hulls" else C)
    drag.open_scene(board, scene)
    drag_until_handed_over(board, int(board.page.locator(grip).get_attribute("data-point")))
    sent.clear()
    name = f"handed over, {size} points on /{lesson}"
    yield drag.measure(board, name, grip, target=0.75)
    yield Result(f"{name}: requests", len(sent), 0, ", ".join(sent[:3]), at_most=True)


def results() -> Iterator[Result]:
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        sent = watch_traffic(page)
        with Server() as server, slow_way_to(server.port) as url:
            for lesson, index in (("hulls", 6), ("gaussian", 0)):
                yield from _on_the_server(Board(page, url), lesson, index)
        with offering_server() as server, slow_way_to(server.port) as url:
            for lesson, size in (("hulls", 40), ("gaussian", 200)):
                yield from _handed_over(Board(page, url), sent, lesson, size)
