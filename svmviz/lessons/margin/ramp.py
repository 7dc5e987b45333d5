"""The score of the user's line as a ramp, which passes through the board along that line."""

import numpy as np

from svmviz.kit import Context, Curves, Floats, Label, Mark, Panel, Polygons, Role, Scene, Segments
from svmviz.kit import Window, plain, switch
from svmviz.kit.glass import Glass
from svmviz.kit.solids import HOW_TO_TURN, LEVEL_GROUND, Camera, at_height, finish_for
from svmviz.lessons.margin.own_line import OwnLine

SWITCH = switch("params.ramp", title="Show the score as a ramp")
NAME = "ramp"
_STEEPEST = 2  # a steeper ramp is drawn with this slope, or it would leave no room for the board
_EDGES = ((1, Role.MARGIN_PLUS, "$f = +1$"), (-1, Role.MARGIN_MINUS, "$f = -1$"))


def panel(scene: Scene, line: OwnLine, length: float, ctx: Context) -> Panel:
    """Its first axis runs along w from the line, so the ramp keeps its side to the eye."""
    X, y = scene.data.arrays()
    along = np.array([-line.normal[1], line.normal[0]])
    places = np.column_stack([X @ line.normal - line.offset, X @ along])
    on_the_line = (0, places[0, 1])
    board = Window.around(np.vstack([places, on_the_line]), padding=0.08)
    slope = min(length, _STEEPEST)

    def bend(flat: Floats) -> Floats:
        return at_height(flat, slope * flat[..., 0])

    def across(distance: float) -> Floats:
        return np.array([(distance, board.bottom), (distance, board.top)])

    camera = Camera(scene, bend(board.corners))
    glass = Glass(camera, bend, np.array([across(board.left), across(board.right)]), LEVEL_GROUND)
    glass.add_sheet(finish_for(ctx))
    glass.add_curves(Role.OWN_LINE, [across(0)], in_plane=True)
    labels: list[Mark] = [
        Label(Role.OWN_LINE, camera(bend(across(0)))[1], "$f = 0$", toward=(0, 1))
    ]
    run = 1 / length
    if board.left < -run and run < board.right:
        for sign, role, text in _EDGES:
            edge = across(sign * run)
            glass.add_curves(role, [edge])
            labels.append(Label(role, camera(bend(edge))[1], text, toward=(0, 1)))
        labels += _climb(camera, bend(across(run))[0])
    glass.add_points(places, y, feet=at_height(places))
    on_the_board = [Polygons(Role.PLANE, [camera(at_height(board.corners))])]
    title = f"The score $f$ as a ramp: its slope is {plain(length, 3)}"
    note = HOW_TO_TURN if slope == length else f"It is steeper than drawn. {HOW_TO_TURN}"
    return camera.panel(NAME, title, [*glass.painted(on_the_board), *labels], note)


def _climb(camera: Camera, top: Floats) -> list[Mark]:
    """At the ramp's side: the way along the board from the line, and up to the score +1."""
    start, foot, end = camera(np.array([top * (0, 1, 0), top * (1, 1, 0), top]))
    return [
        Curves(Role.OWN_DISTANCE, [np.array([start, foot])]),
        Segments(Role.THIN_BOUNDARY, foot[None], end[None]),
        Label(Role.OWN_DISTANCE, (start + foot) / 2, f"{plain(top[0], 3)} along", toward=(0, -1)),
        Label(Role.THIN_BOUNDARY, (foot + end) / 2, "1 up", toward=(1, 0)),
    ]
