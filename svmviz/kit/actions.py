"""The actions and settings that every lesson has: examples, and the units of the axes."""

from typing import get_args

from svmviz.data.examples import MAX_NOISE, MAX_SEED, MAX_SIZE
from svmviz.data.penguins import MEASURES, Species
from svmviz.data.points import PLAIN_AXES
from svmviz.data.tables.plane import subsample
from svmviz.kit.controls import Choice, Option, Slider
from svmviz.kit.lesson import Action
from svmviz.scene.scene import Data, Refusal, Scene
from svmviz.scene.units import restore_units, standardise


def load_example(scene: Scene) -> Scene:
    recipe = scene.data.recipe
    if recipe is None:
        raise Refusal("Choose an example first.")
    old, data = scene.data, Data.of(recipe.make(), "example", recipe)
    if PLAIN_AXES not in (old.axes, data.axes):  # from measured data to more of the same
        data = standardise(data) if old.standardised else data.but(stretched=old.stretched)
    return scene.but(data=data)


def subsampled(scene: Scene, size: int) -> Scene:
    """At most `size` of the points, chosen by the scene's seed."""
    X, y = scene.data.arrays()
    if len(y) <= size:
        return scene
    kept = subsample(y, size, scene.seed)[:size]
    return scene.but(
        data=scene.data.but(points=X[kept].tolist(), labels=y[kept].astype(int).tolist())
    )


def _in_own_units(scene: Scene, stretched: bool) -> Scene:
    data = restore_units(scene.data)
    if stretched and not data.stretched:
        data = data.fitted()
    return scene.but(data=data.but(stretched=stretched))


COMMON_ACTIONS = (
    Action("example", "Load the example", load_example),
    Action("equal", "Equal", lambda scene: _in_own_units(scene, stretched=False)),
    Action("stretch", "Stretched", lambda scene: _in_own_units(scene, stretched=True)),
    Action("standardise", "Standardised", lambda scene: scene.but(data=standardise(scene.data))),
)


def _pair(field: str, titles: tuple[str, str], options: tuple[Option, ...]) -> list[Choice]:
    paths = [f"data.recipe.{field}.{side}" for side in (0, 1)]
    return [
        Choice(
            paths[k], title=titles[k], options=options, swaps_with=paths[1 - k], action="example"
        )
        for k in (0, 1)
    ]


def _setting(name: str, span: tuple[float, float], limit: float, step: float) -> Slider:
    path, title = f"data.recipe.{name}", f"The example's {name}"
    return Slider(
        path,
        symbol=name,
        title=title,
        span=span,
        limits=(span[0], limit),
        step=step,
        action="example",
    )


EXAMPLE_CONTROLS: dict[str, list[Slider | Choice]] = {
    "by hand": [],
    "generated": [
        _setting("size", (2, 300), MAX_SIZE, step=1),
        _setting("noise", (0, 1), MAX_NOISE, step=0.01),
        _setting("seed", (0, 50), MAX_SEED, step=1),
    ],
    "penguins": [
        *_pair("species", ("+1", "−1"), tuple(Option(name, name) for name in get_args(Species))),
        *_pair(
            "measures", ("across", "up"), tuple(Option(t, name) for name, t in MEASURES.items())
        ),
    ],
}
