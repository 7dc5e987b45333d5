"""Frames drawn during a drag in Chromium, over the browser's own frame rate."""

from collections.abc import Iterator
from statistics import median

import numpy as np
from playwright.sync_api import sync_playwright

import svmviz
from benchmarks.measure import SIGMA, C, Result, blobs
from svmviz.course.catalogue import about
from svmviz.data import distributions
from svmviz.data.points import PointSet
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
    *(("why-margin", view, "[data-point='5']") for view in ("shake", "updates", "bound")),
    ("dual", "solution", "[data-point='10']"),
    ("dual", "solver", "[data-point='10']"),
    *(("slack", view, "[data-point='6']") for view in ("staircase", "own", "saddle", "powers")),
    *(("loss", view, "[data-point='6']") for view in ("svm", "own", "logistic")),
    *(("path", view, "[data-point='7']") for view in ("path", "shrink", "rescale")),
    *(("lift", view, "[data-point='4']") for view in ("space", "ray", "bumps")),
    ("kernels", "svm", "[data-point='1']"),
    ("kernels", "around", "[data-handle=probe]"),
    *(("tuning", view, "[data-point='0']") for view in ("curves", "folds", "search", "test")),
    ("leave-one-out", "points", "[data-point='5']"),
    ("compression", "", "[data-point='58']"),
    ("features", "mean", "[data-point='0']"),
    ("shattering", "all", "[data-point='0']"),
    ("margin-dimension", "points", "[data-point='0']"),
    ("transductive", "one", "[data-control='params.eps'] input[type=range]"),
    ("fat-shattering", "pairs", "[data-control='params.size'] input[type=range]"),
    ("margin-bounds", "sample", "[data-handle=radius]"),
    ("imbalance", "", "[data-point='0']"),
    ("more-classes", "pairs", "[data-point='0']"),
)

# The lesson, the number of points, C, and the target at full speed.
_BLOBS = (("hulls", 40, None, 0.9), ("box", 40, C, 0.9), ("gaussian", 200, C, 0.75))
_SLOWDOWN = 2  # stands for a student's machine
_CROWD = 2000
_SELECTED_POINT = ".halo circle"


def open_scene(board: Board, scene: Scene) -> None:
    board.open().page.evaluate(
        "([key, text]) => { sessionStorage.clear(); sessionStorage[key] = text }",
        [
            f"{board.storage_prefix}svmviz.lesson.{scene.lesson}",
            to_json({"version": 1, "scene": scene}),
        ],
    )
    board.open(f"{about(scene.lesson).address}?explore")


def measure(
    board: Board, name: str, scene: Scene, grip: str, *, target: float, slowdown: int = 1
) -> Result:
    open_scene(board, scene)
    return measure_open(board, name, grip, target=target, slowdown=slowdown)


def measure_open(board: Board, name: str, grip: str, *, target: float, slowdown: int = 1) -> Result:
    """Drag what the selector `grip` names. The median of three drags of two seconds.

    Chromium's main thread runs `slowdown` times slower during the drags.
    """
    if not grip.endswith("[type=range]"):
        board.picture("board")  # it is the small one where a chart has the large place
    if grip == _SELECTED_POINT:
        board.element.press("n")  # selects the first point
    own_rate, _ = board.element.evaluate(_COUNT_FRAMES, [0, 0, 0, 1, grip])
    board.page.locator(grip).scroll_into_view_if_needed()
    start = board.centre_of(board.page.locator(grip))
    devtools = board.page.context.new_cdp_session(board.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    board.drag(start, (4, 0), release=False)
    rate = median(board.element.evaluate(_COUNT_FRAMES, [*start, 30, 2, grip])[1] for _ in range(3))
    board.page.mouse.up()
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()
    return Result(
        f"drag, {name}", rate / own_rate, target, f"{rate:.1f} of {own_rate:.1f} frames/s"
    )


def on_blobs(lesson: str, size: int, box: float | None) -> tuple[Scene, str]:
    """A scene, and the selector of a point on its margin."""
    points, scene = blobs(size, overlapping=box is not None), LESSONS[lesson].opening
    scene = scene.but(data=Data.of(points, "lesson"))
    if box is not None:
        scene = scene.with_params(lam=box**0.5)
    if lesson == "gaussian":
        scene = scene.but(kernel=svmviz.Gaussian(SIGMA))
    support = svmviz.fit(points.X, points.y, C=box, kernel=scene.kernel).on_margin[0]
    return scene, f"[data-point='{support}']"


def _crowd() -> tuple[Scene, str]:
    """A crowd's points have no elements. So a point on the margin goes first, to be selected."""
    X, y = distributions.sample(distributions.overlap, _CROWD, noise=0.15, seed=1)
    support = svmviz.fit(X, y, C=C).on_margin[0]
    order = np.roll(np.arange(_CROWD), -support)
    data = Data.of(PointSet(X[order], y[order]), "lesson")
    return LESSONS["box"].opening.but(data=data).with_params(lam=C**0.5), _SELECTED_POINT


def results() -> Iterator[Result]:
    with Server() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        board = Board(page, server.url)
        for lesson, size, box, target in _BLOBS:
            name = f"{size} points on /{lesson}"
            scene, grip = on_blobs(lesson, size, box)
            yield measure(board, name, scene, grip, target=target)
            slowed = f"{name}, CPU throttled by {_SLOWDOWN}"
            yield measure(board, slowed, scene, grip, target=0.75, slowdown=_SLOWDOWN)
        scene, grip = _crowd()
        yield measure(board, f"{_CROWD:,} points on /box", scene, grip, target=0.75)
        for lesson, view, grip in _OPENINGS:
            scene = with_known(LESSONS[lesson].opening, view=view)
            yield measure(board, f"/{lesson} {view}", scene, grip, target=0.75)
