"""The board and its panels as a Plotly page."""

from dataclasses import replace
from html import escape

import numpy as np

from svmviz.export.caption import with_subscripts
from svmviz.export.result import Result
from svmviz.figures.frames import figure, point_traces
from svmviz.figures.page import web_page
from svmviz.scene.frame import Axis, Dots, Handle, Panel


def interactive_page(result: Result) -> str:
    """The HTML of a page with the board, its panels, its sentence and its readouts."""
    scene, frame = result.scene, result.frame
    X, y = scene.data.arrays()
    across, up = scene.data.axes
    board = frame.stage or Panel(
        "",
        "",
        window=result.ctx.window,
        marks=frame.board,
        x=Axis(across),
        y=Axis(up),
        equal=not scene.data.stretched,
    )
    # A handle cannot be dragged here, so it becomes a dot.
    handles = [
        Dots(mark.role, np.array([scene.handles[mark.name]]))
        for mark in board.marks
        if isinstance(mark, Handle)
    ]
    board = replace(board, marks=[*board.marks, *handles])
    points = [] if frame.stage else point_traces(X, y, result.classes, frame.columns, frame.looks)
    figures = [figure(board, X, on_top=points, layers=result.lesson.layers, hidden=scene.hidden)]
    figures += [figure(panel) for panel in frame.panels if isinstance(panel, Panel)]
    preface = ""
    if result.caption:
        title, text = (with_subscripts(words, escape, "<sub>%s</sub>") for words in result.caption)
        preface = f"<h2>{title}</h2>\n<p>{text}</p>"
    return web_page(
        result.about.title,
        figures,
        sentence=frame.sentence,
        readouts=frame.readouts,
        preface=preface,
    )
