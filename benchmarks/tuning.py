"""The heat map of /tuning, against scikit-learn's search of the same grid on the same folds.

Our side is all that the engine does for a new board, from JSON to JSON: the first answer, and then
the job with every frame that it publishes. Both sides are timed in CPU time.
"""

from collections.abc import Iterator
from statistics import median
from time import process_time

from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from benchmarks.measure import Result
from svmviz.course.catalogue import lesson_named
from svmviz.data.examples import Recipe
from svmviz.engine.frames import LIVE_SECONDS, answer_frame, read_request
from svmviz.kit.cache import Memory
from svmviz.scene.frame import to_json
from svmviz.scene.scene import Data, Scene
from svmviz.svm.budget import Deadline
from svmviz.theory.cross_validation import CS, GAMMAS, stratified_folds

SIZE, FOLDS, ROUNDS = 200, 5, 5


def _our_seconds(scene: Scene) -> tuple[float, float]:
    """Until the whole map, and until its first coarse picture."""
    message = to_json({"id": 0, "scene": scene})
    memory: Memory = {}
    published: list[float] = []
    start = process_time()
    request = read_request(message)
    answer_frame(request, Deadline(LIVE_SECONDS), memory)
    reply = answer_frame(request, Deadline(20), memory, lambda _: published.append(process_time()))
    end = process_time()
    if "The best cell is" not in reply.json:
        raise RuntimeError("The map was not finished.")
    return end - start, published[0] - start


def _peers_seconds(scene: Scene) -> float:
    X, y = scene.data.arrays()
    folds = PredefinedSplit(stratified_folds(y, FOLDS, scene.seed))
    start = process_time()
    GridSearchCV(SVC(), {"C": CS, "gamma": GAMMAS}, cv=folds).fit(X, y)
    return process_time() - start


def _on(name: str, recipe: Recipe) -> Iterator[Result]:
    opening = lesson_named("tuning").opening.with_params(view="search", folds=FOLDS)
    scene = opening.but(data=Data.of(recipe.make(), "example", recipe))
    times = [(*_our_seconds(scene), _peers_seconds(scene)) for _ in range(ROUNDS)]
    whole, first, peers = zip(*times, strict=True)
    for title, target, ours in ((name, 2, whole), (f"{name}, first picture", 10, first)):
        ratio = median(slow / fast for fast, slow in zip(ours, peers, strict=True))
        detail = f"{1000 * median(ours):.0f} ms against {1000 * median(peers):.0f} ms"
        yield Result(f"heat map, {title}", ratio, target, detail)


def results() -> Iterator[Result]:
    yield from _on("overlap", Recipe(name="overlap", size=SIZE))
    yield from _on("noisy moons", Recipe(name="moons", size=SIZE, noise=0.8))
