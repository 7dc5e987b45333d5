"""A frame in the reader's notation. Views write both forms of a text, and the chapter's values."""

import dataclasses
from dataclasses import replace
from typing import Any, TypeVar, assert_never, cast

import numpy as np

from svmviz.scene.frame import (
    Badges,
    Bars,
    Curves,
    Dots,
    Field,
    Frame,
    Handle,
    Label,
    Mark,
    Panel,
    Pick,
    Polygons,
    Segments,
    sent_fields,
)
from svmviz.scene.notation import Form, Notation
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats

Translatable = TypeVar("Translatable")


def translate(frame: Frame, notation: Notation) -> Frame:
    """A copy with every text in this notation, and each chart against the reader's quantity."""
    panels = [
        _with_axis_in(panel, notation) if isinstance(panel, Panel) else panel
        for panel in frame.panels
    ]
    stage = frame.stage and _with_axis_in(frame.stage, notation)
    return with_texts_in(replace(frame, panels=panels, stage=stage), notation)


def with_texts_in(value: Translatable, notation: Notation) -> Translatable:
    """Say every string inside lists, tuples, dictionaries and dataclasses, however deep it lies.

    Scenes are none of these, so the names that users give stay as they are.
    """
    return cast(Translatable, _said(value, notation))


def _said(value: Any, notation: Notation) -> Any:
    if isinstance(value, str):
        return notation.say(value)
    if type(value) in (list, tuple):
        return type(value)(_said(item, notation) for item in value)
    if isinstance(value, dict):
        return {notation.say(key): _said(item, notation) for key, item in value.items()}
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        said = {name: _said(part, notation) for name, part in sent_fields(value).items()}
        changed = {name: part for name, part in said.items() if part is not getattr(value, name)}
        return replace(value, **changed) if changed else value
    return value


def _with_axis_in(panel: Panel, notation: Notation) -> Panel:
    if panel.x.quantity is None:
        return panel
    form = notation.form_of(panel.x.quantity)
    left, right = sorted(form.shown(end) for end in panel.window[:2])
    return replace(
        panel,
        window=Window(left, right, panel.window.bottom, panel.window.top),
        marks=[_moved_across(mark, form) for mark in panel.marks],
        drags=[replace(drag, limits=(left, right), power=form.power) for drag in panel.drags],
    )


def _moved_across(mark: Mark, form: Form) -> Mark:
    """The mark, with its first coordinate in this form."""

    def moved(places: Floats | tuple[float, float]) -> Floats:
        result = np.array(places, dtype=float)
        result[..., 0] = form.shown(result[..., 0])
        return result

    match mark:
        case Polygons() | Curves():
            return replace(mark, parts=[moved(part) for part in mark.parts])
        case Segments():
            return replace(mark, start=moved(mark.start), end=moved(mark.end))
        case Dots() | Bars() | Label() | Pick():
            return replace(mark, at=moved(mark.at))
        case Field() | Badges() | Handle():
            raise TypeError(f"A chart against a quantity cannot hold a {mark.kind}.")
        case _:
            assert_never(mark)
