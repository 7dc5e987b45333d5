"""Reading and fitting large tables: how the cost grows, and how it compares with scikit-learn."""

import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

import svmviz
from benchmarks.measure import SIGMA, Result, race
from svmviz.data import distributions
from svmviz.data.tables.selection import Selection, select
from svmviz.data.tables.table import read_table

SIZES = (500, 1000, 2000, 5000)
SVC_ITERATIONS = 1_000_000


def _file(size: int) -> bytes:
    X, y = distributions.sample(distributions.overlap, size, noise=0.15, seed=1)
    rows = (f"{a},{b},{label:.0f}\n" for (a, b), label in zip(X.tolist(), y, strict=True))
    return "".join(["x1,x2,label\n", *rows]).encode()


def _read(content: bytes) -> Selection:
    return select(read_table(content))


def _cost(run: Callable[[], object]) -> tuple[float, float]:
    """The median milliseconds of five runs, and the peak megabytes that one more allocates."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        run()
        times.append(1000 * (time.perf_counter() - start))
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return median(times), peak


def _growth(name: str, runs: list[Callable[[], object]], most_time: float) -> Iterator[Result]:
    """Ten times the rows cost 10 times as much if the growth is linear, and 100 if quadratic."""
    times, peaks = zip(*map(_cost, runs), strict=True)
    for what, unit, costs, most in (("time", "ms", times, most_time), ("memory", "MB", peaks, 20)):
        detail = ", ".join(f"{cost:.3g}" for cost in costs) + f" {unit} at {SIZES} rows"
        yield Result(f"growth of {what}, {name}", costs[-1] / costs[0], most, detail, at_most=True)


def results() -> Iterator[Result]:
    files = [_file(size) for size in SIZES]
    tables = [_read(content) for content in files]
    yield from _growth("reading", [partial(_read, content) for content in files], 20)
    for name, kernel, most in (
        ("linear", svmviz.Linear(), 20),
        ("Gaussian", svmviz.Gaussian(SIGMA), 100),
    ):
        fits = [partial(svmviz.fit, table.X, table.y, C=1, kernel=kernel) for table in tables]
        yield from _growth(f"{name} fit", list(fits), most)
    X, y = tables[-1].X, tables[-1].y
    warnings.simplefilter("ignore", ConvergenceWarning)
    for C, target in ((1, 1), (1e4, 10)):
        if not svmviz.fit(X, y, C=C).certificate.exact:
            raise RuntimeError("The fit is not exact.")
        peer = SVC(kernel="linear", C=C, max_iter=SVC_ITERATIONS)
        ours, theirs = partial(svmviz.fit, X, y, C=C), partial(peer.fit, X, y)
        yield race(f"exact fit of 5,000 points, C = {C:g}", target, ours, theirs, 1, rounds=3)
