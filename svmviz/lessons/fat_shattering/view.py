"""Def 4.2.1 and Lemmas 4.2.6 and 4.2.7, on a family of functions that the user edits."""

from dataclasses import replace
from itertools import product

from svmviz.kit import Action, Context, Frame, Layer, Lesson, Role, Scene, SliderNote
from svmviz.lessons.fat_shattering import halves, pairs, picture, separated
from svmviz.lessons.fat_shattering.settings import (
    ALLOWED,
    EDITED,
    PAIR,
    PLACES,
    SIZE,
    VALUES,
    VIEW,
    Family,
    family_of,
    listed,
    settings_of,
)
from svmviz.scene.scene import Parameter


def view(scene: Scene, ctx: Context) -> Frame:
    family = family_of(scene)
    edited = min(int(EDITED.read(scene)), family.size) - 1
    if VIEW.read(scene) == "pairs":
        finding = pairs.find(family, scene)
    elif VIEW.read(scene) == "separated":
        finding = separated.find(family, scene)
    else:
        finding = halves.find(family)
    frame = finding.frame
    note = SliderNote(EDITED.path, f"of {family.size}", span=(1, family.size))
    return replace(
        frame,
        stage=picture.grid(family, finding, edited),
        panels=[picture.thumbnails(family, finding, edited), *frame.panels],
        slider_notes=[*frame.slider_notes, note],
        given=f"The functions, by their values, are {listed(family.functions)}.",
    )


def _loading(name: str, title: str, family: Family, **more: Parameter) -> Action:
    return Action(name, title, lambda scene: scene.with_params(**settings_of(family), **more))


_OPENING = Family([(1, 1, 2), (2, 5, 3), (4, 1, 3), (5, 5, 4), (3, 3, 3), (4, 4, 4)], b=5)
_EVERY_PATTERN = Family(list(product((1, 3), repeat=4)), b=3)
_RISING = Family([(1,) * low + (3,) * (5 - low) for low in range(6)], b=3)

LESSON = Lesson(
    opening=Scene(lesson="fat-shattering", params={"view": "pairs", **settings_of(_OPENING)}),
    view=view,
    readouts=("pairs", "h", "most", "separated", "lemma", "trivial", "halves", "union"),
    controls=(VIEW, EDITED, PAIR, ALLOWED, SIZE, PLACES, VALUES),
    scenes=(
        _loading("first", "Six functions", _OPENING),
        _loading("cube", "16 separated functions", _EVERY_PATTERN, view="split"),
        _loading("steps", "Rising steps", _RISING),
    ),
    layers=(Layer("thresholds", "threshold $s$", (Role.FLAT_BOTTOM,)),),
    point_limit=0,
)
