"""What the lessons on generalisation share: controls, generated samples and bounds as text."""

from dataclasses import replace

import numpy as np

from svmviz.data.examples import MAX_SEED
from svmviz.kit import fields
from svmviz.kit.context import Context
from svmviz.kit.controls import Choice, Option, Slider
from svmviz.kit.lesson import Action
from svmviz.scene.frame import Curves, Dots, Label, Mark, Readout
from svmviz.scene.numbers import plain
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats, Numbers
from svmviz.svm.kernels import Gaussian, Linear
from svmviz.svm.solution import SVM
from svmviz.theory.populations import POPULATIONS

KERNEL = Choice(
    "kernel", title="Kernel", options=(Option("linear", Linear()), Option("Gaussian", Gaussian(3)))
)
EPSILON = Slider(
    "params.eps",
    symbol="ε",
    title="ε, the chance that the bound fails",
    span=(0.001, 0.5),
    limits=(1e-9, 1),
)
POPULATION = Choice(
    "params.population",
    title="Draw from",
    options=tuple(Option(p.title, name) for name, p in POPULATIONS.items()),
)
# Generated samples fit the first. Lines and fields reach to the second, to fill any board.
STAGE, _STAGE_REACH = Window(-5.2, 5.2, -5.2, 5.2), Window(-9, 9, -9, 9)
_MOST_DRAWN = 700


def reseed(title: str) -> Action:
    return Action("reseed", title, _next_seed)


def _next_seed(scene: Scene) -> Scene:
    return scene.but(seed=(scene.seed + 1) % MAX_SEED)


def percent(share: float) -> str:
    return f"{plain(100 * share)}%"


def bound_text(bound: float | None) -> str:
    return "gives no guarantee" if bound is None else f"is {percent(bound)}"


def bound_readout(name: str, latex: str, bound: float | None) -> Readout:
    shown = readout(name, latex, bound, digits=4)
    return (
        shown
        if bound is not None
        else replace(shown, shown="<math><mtext>no guarantee</mtext></math>")
    )


def no_guarantee_line(left: float, right: float, at: float) -> list[Mark]:
    return [
        Curves(Role.CEILING, [np.array([(left, 1), (right, 1)])]),
        Label(Role.CEILING, (at, 1), "no guarantee", toward=(0, 1)),
    ]


def runs(points: Floats) -> list[Floats]:
    """The stretches of a curve between its rows of NaN. A lone point becomes a short dash."""
    known = np.flatnonzero(~np.isnan(points).any(axis=1))
    parts = [points[part] for part in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)]
    return [part if len(part) > 1 else part * [(0.95, 1), (1.05, 1)] for part in parts if len(part)]


def sample_dots(X: Floats, y: Floats, roles: tuple[Role, Role]) -> list[Mark]:
    """Generated points. Past a few hundred, more would only hide the rest."""
    X, y = X[:_MOST_DRAWN].round(3), y[:_MOST_DRAWN]
    return [Dots(role, X[y == sign]) for role, sign in zip(roles, (1, -1), strict=True)]


def rule_on_stage(svm: SVM, ctx: Context) -> list[Mark]:
    """Without labels, which would be placed for the wider window. The key names the curves."""
    marks = fields.decision(svm, ctx.with_window(_STAGE_REACH)) or []
    return [mark for mark in marks if mark.kind != "label"]


def looks_of(labels: Floats, faint: Numbers | None = None) -> list[Role]:
    """The roles that show the scene's points under other labels, or faintly."""
    table = {
        (1, False): Role.PLUS,
        (-1, False): Role.MINUS,
        (1, True): Role.FAINT_PLUS,
        (-1, True): Role.FAINT_MINUS,
    }
    dimmed = [False] * len(labels) if faint is None else faint.tolist()
    return [
        table.get(key, Role.UNLABELLED)
        for key in zip(labels.astype(int).tolist(), dimmed, strict=True)
    ]
