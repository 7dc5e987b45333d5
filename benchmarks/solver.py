"""Warm solves and whole draft frames against scikit-learn, while a support vector moves."""

from collections.abc import Iterator
from itertools import cycle
from queue import SimpleQueue

import numpy as np
from sklearn.svm import SVC

import svmviz
from benchmarks.measure import NO_TARGET, SIGMA, C, Result, blobs, race
from svmviz.data.points import PointSet
from svmviz.engine.protocol import EncodedReply
from svmviz.hosts.streamlit.session import Session
from svmviz.kit.fields import DRAFT_NODES
from svmviz.scene.frame import to_json
from svmviz.scene.scene import Data
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Kernel
from svmviz.svm.precision import Effort, solve
from svmviz.svm.solution import read_request
from svmviz.svm.warm import WarmStart
from tests.catalogue import LESSONS

SIZE, STEPS = 200, 60
GAUSSIAN = svmviz.Gaussian(SIGMA)


def _drag(points: PointSet, svm: svmviz.SVM) -> list[Floats]:
    """A point on the margin goes once round a circle of radius 0.5: a second of a drag."""
    index = svm.on_margin[0]
    angles = np.linspace(0, 2 * np.pi, STEPS, endpoint=False)
    path = np.repeat(points.X[None], STEPS, axis=0)
    path[:, index] += 0.5 * np.column_stack([np.sin(angles), 1 - np.cos(angles)])
    return list(path.round(2))


def _along_a_drag(name: str, kernel: Kernel, box: float | None, peer: SVC) -> Iterator[Result]:
    """What a drag runs, and then the public call, which is the one that is like `SVC.fit`."""
    points = blobs(SIZE, overlapping=box is not None)
    svm = svmviz.fit(points.X, points.y, C=box, kernel=kernel)
    optimum, ours, theirs = svm._optimum, cycle(_drag(points, svm)), cycle(_drag(points, svm))

    def warm_draft() -> None:
        nonlocal optimum
        task = read_request(next(ours), points.y, kernel, None, box)
        optimum = solve(task, WarmStart.of(optimum).guess_for(task), Effort.DRAFT)

    def cold_fit() -> None:
        svmviz.fit(next(ours), points.y, C=box, kernel=kernel)

    def peers_fit() -> None:
        peer.fit(next(theirs), points.y)

    yield race(f"warm draft solve, {name}", 5, warm_draft, peers_fit, STEPS)
    yield race(f"public cold fit, {name}", NO_TARGET, cold_fit, peers_fit, STEPS)


def _draft_frame(peer: SVC) -> Result:
    points = blobs(SIZE, overlapping=True)
    path = _drag(points, svmviz.fit(points.X, points.y, C=C, kernel=GAUSSIAN))
    opening = LESSONS["gaussian"].opening.but(kernel=GAUSSIAN).with_params(lam=C**0.5)
    data = Data.of(points, "user")
    scenes = [opening.but(data=data.but(points=X.tolist())) for X in path]
    messages = cycle(to_json({"id": 0, "scene": scene, "draft": True}) for scene in scenes)
    axes = (np.linspace(*data.window[k : k + 2], DRAFT_NODES) for k in (0, 2))
    grid, theirs = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2), cycle(path)

    replies: SimpleQueue[EncodedReply] = SimpleQueue()
    session = Session(replies.put)

    def frame() -> None:
        session.receive(next(messages))
        if '"shades"' not in replies.get().json:
            raise RuntimeError("The draft has no field.")

    return race(
        "draft Gaussian frame, from JSON to JSON",
        10,
        frame,
        lambda: peer.fit(next(theirs), points.y).decision_function(grid),
        calls=10,
    )


def _sweep(name: str, target: float, kernel: Kernel, peer: SVC) -> Result:
    points, boxes = blobs(SIZE, overlapping=True), np.logspace(-3, 3, 61)
    return race(
        f"sweep of 61 boxes, {name}",
        target,
        lambda: svmviz.box_path(points.X, points.y, boxes, kernel=kernel),
        lambda: [peer.set_params(C=box).fit(points.X, points.y) for box in boxes],
        calls=1,
    )


def results() -> Iterator[Result]:
    rbf = SVC(C=C, gamma=SIGMA**-2)
    yield from _along_a_drag("hard margin", svmviz.Linear(), None, SVC(kernel="linear", C=1e10))
    yield from _along_a_drag("linear box", svmviz.Linear(), C, SVC(kernel="linear", C=C))
    yield from _along_a_drag("Gaussian box", GAUSSIAN, C, rbf)
    yield _draft_frame(rbf)
    yield _sweep("linear", 3, svmviz.Linear(), SVC(kernel="linear"))
    yield _sweep("Gaussian", 2, GAUSSIAN, SVC(gamma=SIGMA**-2))
