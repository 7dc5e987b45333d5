"""Where two replies of the engine differ by more than rounding."""

import json
import re
from base64 import b64decode

import numpy as np
import shapely

from svmviz.kit import spectrum
from svmviz.scene.theme import Role
from svmviz.svm.optimum import TOLERANCE

# Of a shape's size. A traced curve is sent with its points rounded to a fraction of a pixel.
_UNSEEN = 1e-3


def differences(ours, theirs, path=""):
    """The paths of the parts that differ. Words, counts and indices must be identical."""
    if ours == theirs:
        return
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        ours, theirs = _without_noise(ours), _without_noise(theirs)
        for key in ours:
            if key not in _ALIKE:
                yield from differences(ours[key], theirs[key], f"{path}.{key}")
            elif ours[key] != theirs[key] and not _ALIKE[key](ours[key], theirs[key]):
                yield f"{path}.{key}"
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif not (isinstance(ours, float) and isinstance(theirs, float) and _is_close(ours, theirs)):
        yield f"{path}: {ours!r:.200} and {theirs!r:.200}"


def _is_close(ours, theirs):
    return abs(ours - theirs) <= TOLERANCE * max(1, abs(ours))


def _without_noise(part):
    """Leave out what shows the machine's own rounding."""
    if "in_full" in part:  # a readout, with the last digits of its value
        return part | {"in_full": "", "value": json.loads(part["value"] or "null")}
    if part.get("name") == spectrum.NAME and part.get("marks"):
        (noise,) = (m for m in part["marks"] if m["role"] == Role.NOISE and "parts" in m)
        floor = max(y for _, y in noise["parts"][0])
        marks = [
            mark | {"at": [at for at in mark["at"] if at[1] > floor]}
            if mark["kind"] == "dots"
            else mark
            for mark in part["marks"]
        ]
        note = re.sub(r" \d+ comes? out neg.*", "", part["note"]["plain"])
        return part | {"marks": marks, "note": note}
    return part


def _are_same_shapes(ours, theirs):
    """A ring may start at any corner, and a corner that is lost in rounding may be missing."""
    shapes = [
        shapely.GeometryCollection(
            [shapely.LineString([*part, part[-1]]) for part in parts if part]
        )
        for parts in (ours, theirs)
    ]
    left, bottom, right, top = shapes[0].bounds
    allowed = _UNSEEN * max(right - left, top - bottom) + TOLERANCE
    return shapely.hausdorff_distance(*shapes) <= allowed


def _are_same_shades(ours, theirs):
    ours, theirs = (np.frombuffer(b64decode(one), np.uint8).astype(int) for one in (ours, theirs))
    return ours.shape == theirs.shape and abs(ours - theirs).max() <= 1


_ALIKE = {"parts": _are_same_shapes, "shades": _are_same_shades}
