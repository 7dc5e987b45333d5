"""Prop 4.2.1 and Thms 4.2.2 and 4.2.3: the labellings that lines can make, and how many."""

import numpy as np

from svmviz.kit import Choice, Context, Data, Floats, Frame, Gaussian, Kernel, Label, Lesson, Linear
from svmviz.kit import Mark, NotSeparable, Option, Role, Scene, Unsolved, drawing, fields, parts
from svmviz.kit import staged, two_classes, views
from svmviz.lessons.shattering import count, radon, thumbnails

VIEW = views(all="Every labelling", radon="Never four", count="The count", split="The last point")
RULES = Choice(
    "params.rules",
    title="Family of rules",
    options=(Option("lines", "lines"), Option("Gaussian", "gaussian")),
    when=VIEW.at("all"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    X, y = scene.data.arrays()
    chosen = VIEW.read(scene)
    if not len(y):
        raise Unsolved("The board is empty. Click or tap it to place a few points.")
    if chosen == "radon":
        return radon.view(X, scene)
    kernel: Kernel = Linear()
    if chosen == "all" and RULES.read(scene) == "gaussian":
        kernel = _gaussian_for(X)
    board = _own_labelling(X, y, kernel, ctx)
    if chosen == "count":
        return count.view(X, board, ctx)
    if len(y) > thumbnails.MOST_POINTS:
        raise Unsolved(
            f"{len(y)} points have {2 ** len(y):,} labellings, which are too many to draw. Erase "
            f"points until {thumbnails.MOST_POINTS} are left, or choose the view “The count”.",
            board=board,
        )
    if chosen == "split":
        frame = thumbnails.split(X)
    else:
        frame = thumbnails.every_labelling(X, y, kernel, ctx)
    frame.board += board
    return frame


def _gaussian_for(X: Floats) -> Gaussian:
    """About half as wide as the points are spread. One digit keeps it still while a point moves."""
    spread = np.ptp(X, axis=0).max() or 1
    return Gaussian(float(f"{spread / 2:.1g}"))


def _own_labelling(X: Floats, y: Floats, kernel: Kernel, ctx: Context) -> list[Mark]:
    """The rule that makes the labelling on the board, or the reason why there is none."""
    if len(set(y)) < 2:
        return []
    try:
        svm = ctx.solver.fit(X, y, kernel=kernel)
    except NotSeparable as verdict:
        if kernel != Linear():
            return drawing.clash(np.asarray(verdict.witness.point))
        return drawing.hulls(X, y, labelled=False) + drawing.meeting(X, y, verdict.witness)
    picture = fields.decision(svm, ctx) or []
    shapes = [mark for mark in picture if not isinstance(mark, Label)]
    return [mark for mark in shapes if mark.role in (Role.FIELD, Role.BOUNDARY)]


def _ring(size: int) -> Floats:
    angles = 2 * np.pi * (np.arange(size) + 0.3) / size
    return np.asarray(np.column_stack([3.6 * np.cos(angles), 3.2 * np.sin(angles)]).round(1))


LESSON = Lesson(
    opening=Scene(
        lesson="shattering",
        data=Data.of(two_classes([(-3, 2), (2.5, 3)], [(3, -2), (-2, -3)]), "lesson"),
        params={"view": "all", "rules": "lines", "four": 1.0},
    ),
    view=view,
    readouts=("made", "all", "traces", "twins", "radon", "phi", "entropy_bound", "outer_bound"),
    controls=(VIEW, RULES, radon.FOUR),
    scenes=(
        staged("three", "Three points", two_classes([(0, 3)], [(-3, -2), (3, -2)]), view="all"),
        staged("six", "Six points", two_classes(_ring(6)[:3], _ring(6)[3:])),
        staged(
            "twenty", "Twenty points", two_classes(_ring(20)[:10], _ring(20)[10:]), view="count"
        ),
        staged(
            "entropy",
            r"$\Phi$ above the entropy bound",
            two_classes(_ring(4)[:2], _ring(4)[2:]),
            view="count",
        ),
    ),
    layers=(parts.FIELD, parts.BOUNDARY, parts.HULLS),
    point_limit=40,
)
