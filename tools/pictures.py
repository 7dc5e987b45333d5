"""Draws each lesson's picture.svg, for the map on the front page, from one of its own frames."""

from dataclasses import dataclass, replace
from pathlib import Path

from svmviz.course.catalogue import lesson_named, render
from svmviz.course.order import NAMES
from svmviz.figures.thumbnail import board_panel, thumbnail, widened
from svmviz.kit import scenes
from svmviz.kit.context import Context
from svmviz.lessons.more_classes.picture import REGIONS
from svmviz.lessons.tuning import heat_map
from svmviz.scene.frame import BOARD, Panel
from svmviz.scene.markup import as_plain
from svmviz.scene.scene import Parameter, Scene
from svmviz.scene.theme import CLASS_ROLES, Role
from svmviz.scene.window import Window
from svmviz.svm.budget import Deadline
from svmviz.svm.kernels import Gaussian
from svmviz.svm.precision import Effort

_LESSONS = Path(__file__).parents[1] / "svmviz/lessons"
_POINTS = (Role.PLUS, Role.MINUS)
_MARGINS = (Role.MARGIN_PLUS, Role.MARGIN_MINUS)
_BAND = (Role.BAND, *_MARGINS, Role.BOUNDARY)
_HULLS = (Role.HULL_PLUS, Role.HULL_MINUS)
_SMALL_POINTS = (Role.SMALL_PLUS, Role.SMALL_MINUS)


@dataclass(frozen=True, kw_only=True)
class Subject:
    """What a lesson's picture shows."""

    scene: Scene
    panel: str = BOARD
    roles: tuple[Role, ...] | None = None  # None for all that the panel has
    window: Window | None = None  # None for the panel's own, or one round the board's points
    dot_scale: float = 0.7


def _opening(lesson: str, *actions: str, **params: Parameter) -> Scene:
    return scenes.opening(lesson_named(lesson), *actions, **params)


def subjects() -> dict[str, Subject]:
    """By lesson. Each shows its main idea, and looks unlike the others."""
    return {
        "start": Subject(
            scene=_opening("start", new_point=False),
            roles=(Role.SIDE_PLUS, Role.SIDE_MINUS, Role.BOUNDARY, *_POINTS),
            dot_scale=0.55,
        ),
        "margin": Subject(
            scene=_opening("margin", "best", reveal=True),
            roles=(*_BAND, Role.OWN_BAND, Role.OWN_LINE, *_POINTS),
        ),
        "why-margin": Subject(
            scene=_opening("why-margin"), roles=(Role.PERCEPTRON_LINE, Role.BOUNDARY, *_POINTS)
        ),
        "hulls": Subject(
            scene=_opening("hulls"),
            roles=(*_HULLS, Role.V_STAR, Role.CLOSEST, *_POINTS),
        ),
        "dual": Subject(
            scene=_opening("dual"),
            roles=(*_BAND, Role.ARROW_PLUS, Role.ARROW_MINUS, *_POINTS),
        ),
        "box": Subject(scene=_opening("box", lam=0.35), panel="alpha"),
        "loss": Subject(
            scene=_opening("loss"),
            panel="losses",
            roles=(Role.ZERO_ONE_LOSS, Role.HINGE_LOSS, Role.LOGISTIC),
        ),
        "slack": Subject(
            scene=_opening("slack"),
            roles=(*_BAND, Role.SLACK, *_POINTS),
            window=Window(-4, 4, -3.35, 3.05),
        ),
        "path": Subject(
            scene=_opening("path"), panel="alphas", roles=(Role.THREAD_PLUS, Role.THREAD_MINUS)
        ),
        "lift": Subject(scene=_opening("lift"), panel="space", dot_scale=0.55),
        "kernels": Subject(
            scene=_opening("kernels"), roles=(Role.FIELD, *_MARGINS, Role.BOUNDARY, *_POINTS)
        ),
        "gaussian": Subject(
            scene=_opening("gaussian", "scramble").but(kernel=Gaussian(0.8)),
            roles=(Role.FIELD, Role.BOUNDARY, *_POINTS),
            dot_scale=0.45,
        ),
        "tuning": Subject(
            scene=_opening("tuning"), panel="map", window=heat_map.CELLS, roles=(*heat_map.LEVELS,)
        ),
        "leave-one-out": Subject(scene=_opening("leave-one-out")),
        "compression": Subject(
            scene=_opening("compression"),
            roles=(Role.BOUNDARY, Role.WITNESS_RING, Role.FAINT_PLUS, Role.FAINT_MINUS, *_POINTS),
            dot_scale=0.55,
        ),
        "features": Subject(
            scene=_opening("features", m=2),
            roles=(Role.FIELD, Role.BOUNDARY, Role.DUAL, *_POINTS),
            dot_scale=0.5,
        ),
        "shattering": Subject(
            scene=_opening("shattering", "three"),
            panel="labellings",
            roles=(Role.TILE, Role.THIN_BOUNDARY, Role.BEAD_PLUS, Role.BEAD_MINUS),
            dot_scale=1,
        ),
        "margin-dimension": Subject(
            scene=_opening("margin-dimension", view="simplex", n=7), dot_scale=0.8
        ),
        "transductive": Subject(
            scene=_opening("transductive", N=50),
            roles=(*_BAND, Role.GHOST, Role.SPECK, *_SMALL_POINTS),
            dot_scale=1,
        ),
        "fat-shattering": Subject(scene=_opening("fat-shattering", view="split")),
        "margin-bounds": Subject(scene=_opening("margin-bounds", view="chart")),
        "more-classes": Subject(
            scene=_opening("more-classes", "tie"),
            roles=(*REGIONS[:3], Role.TIED, Role.PAIR_LINE, *CLASS_ROLES[:3]),
        ),
        "imbalance": Subject(
            scene=_opening("imbalance"),
            panel="roc",
            roles=(Role.OWN_BAND, Role.GHOST, Role.OWN_LINE, Role.SUPPORT_DOT),
            dot_scale=1,
        ),
    }


def picture_of(subject: Subject) -> str:
    """Raises `LookupError` if the frame lacks the subject's panel or one of its roles."""
    scene = subject.scene
    points, _ = scene.data.arrays()
    around = Window.around(points, padding=0.1) if len(points) else scene.data.window
    board_window = widened(subject.window or around)
    frame = render(scene, Context(board_window, Effort.FULL, Deadline(300)))
    if frame.is_unsolved:
        raise LookupError(
            f"The scene of {scene.lesson!r} has no answer: {as_plain(frame.sentence)}"
        )
    panels = {panel.name: panel for panel in frame.panels if isinstance(panel, Panel)}
    panels[BOARD] = board_panel(frame, scene, board_window)
    panel = panels[subject.panel]
    if missing := set(subject.roles or ()) - {mark.role for mark in panel.marks}:
        raise LookupError(f"The frame of {scene.lesson!r} has no mark of the role {min(missing)}.")
    marks = [mark for mark in panel.marks if subject.roles is None or mark.role in subject.roles]
    shown = replace(panel, marks=marks, window=subject.window or panel.window)
    return thumbnail(shown, points, dot_scale=subject.dot_scale)


def main() -> None:
    chosen = subjects()
    for name in NAMES:
        target = _LESSONS / name.replace("-", "_") / "picture.svg"
        target.write_text(picture_of(chosen[name]), encoding="utf-8")


if __name__ == "__main__":
    main()
