"""The board and its panels as a Plotly page."""

from dataclasses import replace

import numpy as np

from svmviz.export.result import Result
from svmviz.figures.frames import figure, point_traces
from svmviz.figures.page import web_page
from svmviz.scene.frame import Axis, Dots, Handle, Panel


def interactive_page(result: Result) -> str:
    scene, frame = result.scene, result.frame
    (X, y), (across, up) = scene.data.arrays(), scene.data.axes
    board = frame.stage or Panel(
        "", "", result.ctx.window, frame.board, Axis(across), Axis(up), not scene.data.stretched
    )
    handles = [(m.role, scene.handles[m.name]) for m in board.marks if isinstance(m, Handle)]
    marks = [*board.marks, *(Dots(role, np.array([place])) for role, place in handles)]
    points = [] if frame.stage else point_traces(X, y, result.classes, frame.columns, frame.looks)
    figures = [figure(replace(board, marks=marks), X, points, result.lesson.layers, scene.hidden)]
    figures += [figure(panel) for panel in frame.panels if isinstance(panel, Panel)]
    return web_page(result.lesson.title, figures, frame.sentence, frame.readouts)
