"""A few numbers of each thing that a stored scene names only by its seed."""

from itertools import islice

import numpy as np

import svmviz
from svmviz.data.examples import GENERATED, Recipe
from svmviz.data.held_out import fresh_points, held_out_rows
from svmviz.data.tables.plane import subsample
from svmviz.lessons.gaussian.actions import scramble
from svmviz.theory import compression, features
from svmviz.theory.cross_validation import stratified_folds
from svmviz.theory.large_sample import LargeSample
from svmviz.theory.populations import POPULATIONS
from svmviz.theory.risk_experiment import samples
from tests.lessons.frames import frame_of, scene_of, value

SEED = 7


def break_generator(monkeypatch):
    """NumPy may change its streams, so nothing may rest on them."""
    monkeypatch.setattr(np.random, "default_rng", None)
    monkeypatch.setattr(np.random, "Generator", None)


def readouts(lesson, **params):
    frame = frame_of(scene_of(lesson, **params).but(seed=SEED))
    values = [value(frame, readout.name) for readout in frame.readouts]
    return [one for one in values if isinstance(one, int | float)]


def seeded():
    """Of a long draw the last numbers are taken, since a slip anywhere before would move them."""
    y = np.resize([1.0, -1.0, -1.0], 30)
    svm = svmviz.fit([(0, 0), (2, 1)], [1, -1], kernel=svmviz.Gaussian(2))
    found = {
        "held out": held_out_rows(y, SEED)[1],
        "folds": stratified_folds(y, 5, SEED),
        "halves": compression.split(20, SEED)[0],
        "rows of a large table": subsample(y, 10, SEED),
        "scrambled labels": scramble(scene_of("gaussian").but(seed=SEED)).data.labels,
        "waves": np.column_stack(features.from_prior(2, 1000, SEED))[-2:],
        "favoured waves": np.column_stack(features.aggregate(svm, 2, 3000, SEED))[-2:],
        "large sample": LargeSample(5000, 0.02, SEED).X[-2:],
        "many samples of leave-one-out": readouts("leave-one-out", view="samples", trials=5),
        "many samples of transductive": readouts("transductive", view="many", trials=5),
    }
    for name in GENERATED:
        recipe = Recipe(name=name, size=1000, seed=SEED)
        found[f"example {name}"] = recipe.make().X[-2:]
        found[f"test points of {name}"] = fresh_points(recipe, SEED)[0][-2:]
    for name, population in POPULATIONS.items():
        *_, third = islice(samples(population, 10, SEED), 3)
        found[f"population {name}"] = third.X[-2:]
    for view in ("shake", "test", "samples"):
        found[f"why-margin {view}"] = readouts("why-margin", view=view, shake=0.8, trials=10)
    return {name: np.ravel(numbers).tolist() for name, numbers in found.items()}
