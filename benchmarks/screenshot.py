"""The README's animation: a support vector is dragged on /hulls until the hulls meet, and back."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.harness import ROOT, Board, Server, launch_chromium

# Where the point goes, in pixels from its own place.
WAYPOINTS = np.array([(0, 0), (-160, -210), (0, 20), (240, 50), (120, -190), (120, -190), (0, 0)])
FRAMES_PER_LEG, FRAME_MS, WIDTH = 10, 80, 1000
UNDER_THE_MENU = {"x": 0, "y": 44, "width": 1366, "height": 724}

with Server() as server, sync_playwright() as playwright:
    page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
    board = Board(page, server.url).open("hulls")
    start, frames = np.array(board.pixel_of(6)), []
    board.drag(start.tolist(), (4, 0), release=False)
    times = np.arange(0, len(WAYPOINTS) - 1, 1 / FRAMES_PER_LEG)
    for by in zip(
        *(np.interp(times, range(len(WAYPOINTS)), axis) for axis in WAYPOINTS.T), strict=True
    ):
        page.mouse.move(*(start + by).tolist())
        shot = board.settle().page.screenshot(clip=UNDER_THE_MENU)
        picture = Image.open(io.BytesIO(shot)).convert("RGB")
        frames.append(
            picture.resize(
                (WIDTH, WIDTH * picture.height // picture.width), Image.Resampling.LANCZOS
            )
        )

# One palette for all, so that a frame stores only what has changed.
samples = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames[::10]]))
palette = samples.quantize(255, Image.Quantize.FASTOCTREE)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(ROOT / "docs" / "drag.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)
