"""The scene remembers the rule that its test set first judged, since only that test is fair."""

from zlib import crc32

from svmviz.kit import Action, Scene
from svmviz.lessons.tuning.settings import NOTE_USE, REVEAL, VIEW, Settings
from svmviz.scene.frame import to_json


def has_judged_another_rule(scene: Scene) -> bool:
    """Whether the test set was used before, with other settings or other points."""
    return _has_been_used(scene) and scene.params["tested_rule"] != _rule(scene)


def _has_been_used(scene: Scene) -> bool:
    return scene.params["used_test_set"] == _test_set(scene)


def _test_set(scene: Scene) -> str:
    """An edit of the points leaves the test set much the same, so they do not count here."""
    return _digest(scene.data.recipe, scene.data.classes, scene.seed)


def _rule(scene: Scene) -> str:
    settings = Settings.of(scene)
    # Rounded, since the same C or γ may reach the scene by a slider or by a cell of the map.
    chosen = f"{settings.lam:.6g} {settings.sigma:.6g} {settings.scaled}"
    return _digest(chosen, scene.data.points, scene.data.labels)


def _digest(*parts: object) -> str:
    return f"{crc32(to_json(parts).encode()):08x}"


def _noted(scene: Scene) -> Scene:
    if not REVEAL.read(scene) or _has_been_used(scene):
        return scene
    return scene.with_params(used_test_set=_test_set(scene), tested_rule=_rule(scene))


# The switch runs it, so its button shows in no view.
ACTION = Action(NOTE_USE, "Note that the test set is used", _noted, when=VIEW.at())
