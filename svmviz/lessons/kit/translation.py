"""A frame in the user's convention. Views write both forms of a text, and chart against λ."""

from dataclasses import replace

import numpy as np

from svmviz.scene.frame import Curves, Frame, Label, Later, Mark, Panel
from svmviz.scene.notation import KNOB, Notation
from svmviz.scene.window import Window


def translate(frame: Frame, notation: Notation) -> Frame:
    say = notation.say
    return replace(
        frame,
        sentence=say(frame.sentence),
        board=_marks(frame.board, notation),
        panels=[
            _panel(p, notation)
            if isinstance(p, Panel)
            else replace(p, title=say(p.title))
            if isinstance(p, Later)
            else p
            for p in frame.panels
        ],
        slider_notes=[
            replace(n, beside=say(n.beside), mark_title=say(n.mark_title))
            for n in frame.slider_notes
        ],
        link=frame.link and replace(frame.link, text=say(frame.link.text)),
    )


def _marks(marks: list[Mark], notation: Notation) -> list[Mark]:
    return [
        replace(m, text=notation.say(m.text)) if isinstance(m, Label) and "⟦" in m.text else m
        for m in marks
    ]


def _panel(panel: Panel, notation: Notation) -> Panel:
    is_against_box = panel.x.title == KNOB or any(d.path == "params.lam" for d in panel.drags)
    panel = replace(
        panel,
        title=notation.say(panel.title),
        x=replace(panel.x, title=notation.say(panel.x.title)),
        marks=_marks(panel.marks, notation),
    )
    return _against_c(panel) if is_against_box and notation.name == "usual" else panel


def _against_c(panel: Panel) -> Panel:
    def squared(mark: Mark) -> Mark:
        if isinstance(mark, Label):
            return replace(mark, at=(mark.at[0] ** 2, mark.at[1]))
        assert isinstance(mark, Curves), "a chart against λ holds curves and labels"
        return replace(mark, parts=[part ** np.array([2, 1]) for part in mark.parts])

    left, right, bottom, top = panel.window
    window = Window(left**2, right**2, bottom, top)
    drags = [replace(drag, limits=window[:2], squared=True) for drag in panel.drags]
    return replace(panel, window=window, marks=list(map(squared, panel.marks)), drags=drags)
