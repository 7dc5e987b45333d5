"""A frame in the reader's notation. Views write both forms of a text, and the chapter's values."""

import dataclasses
import operator
from dataclasses import replace
from typing import Any, TypeVar, assert_never, cast

import numpy as np

from svmviz.scene.frame import (
    Badges,
    Bars,
    Curves,
    Dots,
    Drag,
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
from svmviz.scene.theme import Role
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats

Translatable = TypeVar("Translatable")
_SHAPES = (Badges, Bars, Curves, Dots, Field, Polygons, Segments)
_WITHOUT_TEXT = frozenset({np.ndarray, float, int, bool, type(None), Role, Window, *_SHAPES})


def translate(frame: Frame, notation: Notation) -> Frame:
    """A copy with every text in this notation, and each chart against the reader's quantity."""
    panels = [
        _with_axes_in(panel, notation) if isinstance(panel, Panel) else panel
        for panel in frame.panels
    ]
    stage = frame.stage and _with_axes_in(frame.stage, notation)
    # Only the exports read a readout's LaTeX, and `with_texts_in` passes over what is not sent.
    readouts = [
        replace(one, latex=notation.say(one.latex)) if "⟦" in one.latex else one
        for one in frame.readouts
    ]
    return with_texts_in(replace(frame, panels=panels, stage=stage, readouts=readouts), notation)


def with_texts_in(value: Translatable, notation: Notation) -> Translatable:
    """Say every string inside lists, tuples, dictionaries and dataclasses, however deep it lies.

    Scenes are none of these, so the names that users give stay as they are.
    """
    return cast(Translatable, _said(value, notation))


def _said(value: Any, notation: Notation) -> Any:
    """The very same object if nothing in it changes, which spares a drag many copies."""
    if type(value) in _WITHOUT_TEXT:
        return value
    if isinstance(value, str):
        return notation.say(value)
    if type(value) in (list, tuple):
        items = [_said(item, notation) for item in value]
        return value if all(map(operator.is_, items, value)) else type(value)(items)
    if isinstance(value, dict):
        return {notation.say(key): _said(item, notation) for key, item in value.items()}
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        said = {name: _said(part, notation) for name, part in sent_fields(value).items()}
        changed = {name: part for name, part in said.items() if part is not getattr(value, name)}
        return replace(value, **changed) if changed else value
    return value


def _with_axes_in(panel: Panel, notation: Notation) -> Panel:
    for axis, quantity in enumerate((panel.x.quantity, panel.y.quantity)):
        if quantity is not None:
            panel = _with_axis_in(panel, axis, notation.form_of(quantity))
    return panel


def _with_axis_in(panel: Panel, axis: int, form: Form) -> Panel:
    """The panel, with its horizontal (0) or its vertical (1) axis in this form."""
    ends = [panel.window[:2], panel.window[2:]]
    low, high = sorted(form.shown(end) for end in ends[axis])
    ends[axis] = (low, high)

    def moved(drag: Drag) -> Drag:
        if drag.axis != axis:
            return drag
        stops = sorted(form.shown(stop) for stop in drag.stops)
        return replace(drag, limits=(low, high), power=form.power, stops=stops)

    return replace(
        panel,
        window=Window(*ends[0], *ends[1]),
        marks=[_moved_along(axis, mark, form) for mark in panel.marks],
        drags=list(map(moved, panel.drags)),
    )


def _moved_along(axis: int, mark: Mark, form: Form) -> Mark:
    """The mark, with one of its two coordinates in this form."""

    def moved(places: Floats | tuple[float, float]) -> Floats:
        result = np.array(places, dtype=float)
        result[..., axis] = form.shown(result[..., axis])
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
