"""The actions and settings that every lesson has: examples, and the units of the axes."""

from typing import get_args

from svmviz.data.examples import MAX_NOISE, MAX_SEED, MAX_SIZE
from svmviz.data.penguins import MEASURES, Species
from svmviz.data.points import PLAIN_AXES
from svmviz.data.tables.plane import subsample
from svmviz.kit.controls import Choice, Option, Slider
from svmviz.kit.lesson import Action
from svmviz.scene.scene import Data, Refusal, Scene
from svmviz.scene.split import standardise_for_testing
from svmviz.scene.units import restore_units, standardise


def load_example(scene: Scene) -> Scene:
    """With the points that the scene's recipe makes. Raises `Refusal` if it has no recipe."""
    recipe = scene.data.recipe
    if recipe is None:
        raise Refusal("Choose an example first.")
    old = scene.data
    data = Data.of(recipe.make(), "example", recipe)
    # From one set of measurements to another, the axes keep the scale that the user chose.
    if PLAIN_AXES in (old.axes, data.axes):
        return scene.but(data=data)
    if old.standardised:
        return _standardised(scene.but(data=data))
    return scene.but(data=data.but(stretched=old.stretched))


def _standardised(scene: Scene) -> Scene:
    if scene.params.get("test"):
        return scene.but(data=standardise_for_testing(scene.data, scene.seed))
    return scene.but(data=standardise(scene.data))


def _rescaled(scene: Scene) -> Scene:
    """When test points come on, standardised axes take their scales from the other points."""
    has_new_scales = scene.params.get("test") and scene.data.standardised
    return _standardised(scene) if has_new_scales else scene


def subsampled(scene: Scene, size: int) -> Scene:
    """At most `size` of the points, chosen by the scene's seed."""
    X, y = scene.data.arrays()
    if len(y) <= size:
        return scene
    kept = subsample(y, size, scene.seed)[:size]
    units = scene.data.standardised
    data = scene.data.but(
        points=X[kept].tolist(),
        labels=y[kept].astype(int).tolist(),
        standardised=units and units.but(held_out_seed=None),  # other points are held out now
    )
    return scene.but(data=data)


def _in_own_units(scene: Scene, stretched: bool) -> Scene:
    data = restore_units(scene.data)
    if stretched and not data.stretched:
        data = data.fitted()
    return scene.but(data=data.but(stretched=stretched))


COMMON_ACTIONS = (
    Action("example", "Load the example", load_example),
    Action("equal", "Equal", lambda scene: _in_own_units(scene, stretched=False)),
    Action("stretch", "Stretched", lambda scene: _in_own_units(scene, stretched=True)),
    Action("standardise", "Standardised", _standardised),
    Action("rescale", "Standardise by the training points", _rescaled),
)


def _two_choices(field: str, titles: tuple[str, str], options: tuple[Option, ...]) -> list[Choice]:
    """For a field of the recipe that holds two different values, such as the two species."""
    first = f"data.recipe.{field}.0"
    second = f"data.recipe.{field}.1"
    return [
        Choice(first, title=titles[0], options=options, swaps_with=second, action="example"),
        Choice(second, title=titles[1], options=options, swaps_with=first, action="example"),
    ]


def _slider(name: str, *, span: tuple[float, float], most: float, step: float) -> Slider:
    """For a number of the recipe. A typed value may go past the track, up to `most`."""
    return Slider(
        f"data.recipe.{name}",
        symbol=name,
        title=f"The example's {name}",
        span=span,
        limits=(span[0], most),
        step=step,
        action="example",
    )


_SPECIES = tuple(Option(name, name) for name in get_args(Species))
_MEASURES = tuple(Option(title, name) for name, title in MEASURES.items())

# The controls of each kind of example.
EXAMPLE_CONTROLS: dict[str, list[Slider | Choice]] = {
    "by hand": [],
    "generated": [
        _slider("size", span=(2, 300), most=MAX_SIZE, step=1),
        _slider("noise", span=(0, 1), most=MAX_NOISE, step=0.01),
        _slider("seed", span=(0, 50), most=MAX_SEED, step=1),
    ],
    "penguins": [
        *_two_choices("species", titles=("+1", "−1"), options=_SPECIES),
        *_two_choices("measures", titles=("across", "up"), options=_MEASURES),
    ],
}
