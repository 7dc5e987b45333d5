"""A point with no label, which the user drags and the rule classifies. Among penguins, a bird."""

from typing import get_args

import numpy as np

from svmviz.data.penguins import MEASURES, Species
from svmviz.kit import Action, Context, Data, Handle, Label, Mark, Role, Scene, SVM, Undecided
from svmviz.kit import switch, within
from svmviz.svm.signs import UnsettledSign

HANDLE = "new_point"
SWITCH = switch("params.new_point", title="A new point to classify")
_ROLES = {1: Role.PLUS, -1: Role.MINUS, None: Role.OWN_LINE}
_COLOURS = {1: "blue", -1: "orange"}


def are_penguins(data: Data) -> bool:
    return set(data.classes) <= set(get_args(Species))


def _are_bills(data: Data) -> bool:
    """Whether the board has a bill's length across and its depth up, both in millimetres."""
    axes = (MEASURES["bill_length_mm"], MEASURES["bill_depth_mm"])
    return are_penguins(data) and data.axes == axes and not data.standardised


def noun_for(data: Data) -> str:
    """What to call one point."""
    return "bird" if are_penguins(data) else "point"


def class_name(data: Data, label: int) -> str:
    """The species, or else the colour. A user's own name may be too long for the board."""
    if not are_penguins(data):
        return _COLOURS[label]
    return data.classes[0] if label > 0 else data.classes[1]


def predicted(scene: Scene, svm: SVM, ctx: Context) -> int | None:
    """The label that the rule gives the new point, or None if that could not be settled."""
    try:
        with within(ctx.clock.deadline):
            return int(svm.predict([scene.handles[HANDLE]])[0])
    except UnsettledSign:
        return None
    except Undecided:
        ctx.clock.unfinished = True
        return None


def marks(scene: Scene, label: int | None) -> list[Mark]:
    """The handle, with the class that the rule gives it, or with a question mark for None."""
    answer = "?" if label is None else class_name(scene.data, label)
    text = f"new {noun_for(scene.data)}: {answer}"
    return [
        Handle(Role.OWN_LINE, HANDLE, f"The {text}", is_bill=_are_bills(scene.data)),
        Label(_ROLES[label], scene.handles[HANDLE], text, toward=(0, -1), gap=14),
    ]


def sentence(scene: Scene, label: int | None, ctx: Context) -> str:
    """What the rule calls the new point. `label` is None where its sign is not settled."""
    subject = f"new {noun_for(scene.data)}"
    if not ctx.window.contains(np.array([scene.handles[HANDLE]]))[0]:
        return f"The {subject} is out of view."
    if label is None:
        return f"The class of the {subject} is not settled."
    return f"The SVM says that the {subject} is {class_name(scene.data, label)}."


def _into_view(scene: Scene) -> Scene:
    handles = {**scene.handles, HANDLE: scene.data.window.centre.tolist()}
    return scene.but(handles=handles).with_params(new_point=True)


INTO_VIEW = Action("centre", "Put the new point in the middle", _into_view)
