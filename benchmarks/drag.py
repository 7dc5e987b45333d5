"""Frames drawn during a drag in Chromium, over the browser's own frame rate."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import sync_playwright

import svmviz
from benchmarks.measure import SIGMA, C, Result, blobs
from svmviz.course.catalogue import about
from svmviz.scene.frame import to_json
from svmviz.scene.scene import Data, Scene
from tests.browser.harness import Board, Server, launch_chromium
from tests.catalogue import LESSONS, with_known

# With a radius, the held pointer moves once per animation frame, as a real mouse does.
# The moves are made in the page, because the driver could not send them that fast.
_COUNT_FRAMES = """async (board, [x, y, radius, seconds, grip]) => {
  const tick = () => new Promise(requestAnimationFrame);
  const held = board.getRootNode().querySelector(grip);
  const start = await tick(), drawn = Number(board.dataset.frame);
  let ticks = 0, now = start;
  while ((now = await tick()) - start < 1000 * seconds) {
    const angle = ++ticks / 10;
    const clientX = x + radius * Math.sin(angle), clientY = y + radius * (1 - Math.cos(angle));
    if (radius && held.type === "range") {
      held.value = Math.abs((ticks % (2 * held.max)) - held.max);
      held.dispatchEvent(new Event("input"));
    } else if (radius) {
      board.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    }
  }
  return [ticks, board.dataset.frame - drawn].map((count) => (1000 * count) / (now - start));
}"""


# Each view of a lesson on its opening example, and a point, a handle or a slider to drag.
_OPENINGS = (
    ("margin", "", "[data-handle=first]"),
    ("dual", "solution", "[data-point='10']"),
    ("dual", "solver", "[data-point='10']"),
    *(("slack", view, "[data-point='6']") for view in ("staircase", "own", "saddle", "powers")),
    *(("path", view, "[data-point='7']") for view in ("path", "shrink", "rescale")),
    *(("lift", view, "[data-point='4']") for view in ("space", "ray", "bumps")),
    ("kernels", "svm", "[data-point='1']"),
    ("kernels", "around", "[data-handle=probe]"),
    ("leave-one-out", "points", "[data-point='5']"),
    ("compression", "", "[data-point='58']"),
    ("features", "mean", "[data-point='0']"),
    ("shattering", "all", "[data-point='0']"),
    ("margin-dimension", "points", "[data-point='0']"),
    ("transductive", "one", "[data-control='params.eps'] input[type=range]"),
    ("fat-shattering", "pairs", "[data-control='params.size'] input[type=range]"),
    ("margin-bounds", "sample", "[data-handle=radius]"),
)


def measure(board: Board, name: str, target: float, scene: Scene, grip: str) -> Result:
    """Drag what the selector `grip` names. The median of three drags of two seconds."""
    board.open().page.evaluate(
        "([key, text]) => { sessionStorage.clear(); sessionStorage[key] = text }",
        [f"svmviz.lesson.{scene.lesson}", to_json({"version": 1, "scene": scene})],
    )
    board.open(about(scene.lesson).address)
    own_rate, _ = board.element.evaluate(_COUNT_FRAMES, [0, 0, 0, 1, grip])
    start = board.centre_of(board.page.locator(grip))
    board.drag(start, (4, 0), release=False)
    rate = median(board.element.evaluate(_COUNT_FRAMES, [*start, 30, 2, grip])[1] for _ in range(3))
    board.page.mouse.up()
    return Result(
        f"drag, {name}", rate / own_rate, target, f"{rate:.1f} of {own_rate:.1f} frames/s"
    )


def _on_blobs(lesson: str, size: int, box: float | None) -> tuple[Scene, str]:
    points, scene = blobs(size, overlapping=box is not None), LESSONS[lesson].opening
    scene = scene.but(data=Data.of(points, "lesson"))
    if box is not None:
        scene = scene.with_params(lam=box**0.5)
    if lesson == "gaussian":
        scene = scene.but(kernel=svmviz.Gaussian(SIGMA))
    support = svmviz.fit(points.X, points.y, C=box, kernel=scene.kernel).on_margin[0]
    return scene, f"[data-point='{support}']"


def results() -> Iterator[Result]:
    with Server() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        board = Board(page, server.url)
        yield measure(board, "40 points on /hulls", 0.9, *_on_blobs("hulls", 40, None))
        yield measure(board, "40 points on /box", 0.9, *_on_blobs("box", 40, C))
        yield measure(board, "200 points on /gaussian", 0.75, *_on_blobs("gaussian", 200, C))
        for lesson, view, grip in _OPENINGS:
            scene = with_known(LESSONS[lesson].opening, view=view)
            yield measure(board, f"/{lesson} {view}", 0.75, scene, grip)
