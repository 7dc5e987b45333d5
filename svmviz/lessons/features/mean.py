"""The first view of /features: the mean of m waves, which tends to the Gaussian SVM."""

import numpy as np

from svmviz.kit import Axis, Context, Curves, Drag, Floats, Frame, Panel, Role, SVM, Scene, Slider
from svmviz.kit import SliderNote, Window, count, count_readout, readout
from svmviz.lessons.features.waves import drawn_for, misclassified, picture
from svmviz.theory.features import errors_by_m

_MOST_WAVES = 2000
_DRAFT_WAVES = 200  # in mid-drag, a first stretch of the same sequence of waves is enough
COUNT = Slider(
    "params.m",
    symbol="$m$",
    word="waves",
    title="$m$, the number of waves",
    span=(1, _MOST_WAVES),
    limits=(1, _MOST_WAVES),
    whole=True,
    playable=True,
    marked=True,
    when={"params.view": ("mean",)},
)


def view(svm: SVM, sigma: float, scene: Scene, ctx: Context) -> Frame:
    m = int(COUNT.read(scene))
    support = svm.support
    size = max(m, _DRAFT_WAVES) if ctx.clock.is_draft else _MOST_WAVES
    waves = drawn_for(svm, ctx, sigma=sigma, size=size, seed=scene.seed)
    mean = waves.first(m)._replace(weights=waves.weights[:m] / m)
    wrong = misclassified(mean, svm.b, svm)

    errors = errors_by_m(waves, svm.X[support], svm.y[support], svm.b)
    if errors.min() == 0:
        first_m = int(np.argmin(errors)) + 1
        outcome = f"The first $m$ that gets them all right is {first_m}."
    else:
        first_m = None
        outcome = f"No $m$ up to {len(errors)} gets them all right."
    return Frame(
        f"The mean of {count(m, 'wave')} gets {errors[m - 1]} of the {len(support)} ringed "
        f"support vectors wrong. {outcome} With more waves, the solid boundary tends to the dashed "
        "one of the Gaussian SVM.",
        board=picture(mean, svm.b, wrong, ctx),
        readouts=[
            count_readout("errors", len(wrong), "misclassified point", role=Role.ERROR),
            readout("first_m", r"\text{first}\ m\ \text{with all support vectors right}", first_m),
        ],
        panels=[_chart(errors, m, len(support))],
        slider_notes=[SliderNote(COUNT.path, mark=first_m, mark_title=f"first right at {first_m}")],
    )


def _chart(errors: Floats, m: int, support_vectors: int) -> Panel:
    top = 0.8 * support_vectors + 1
    cursor = np.array([(m, -top), (m, top)])
    return Panel(
        "errors",
        "Errors as $m$ grows",
        window=Window(1, _MOST_WAVES, -0.06 * top, top),
        marks=[Curves(Role.SLACK, [_staircase(errors)]), Curves(Role.OWN_LINE, [cursor])],
        x=Axis("number of waves $m$", log=True),
        y=Axis("support vectors wrong", ticks="whole"),
        drags=[Drag(COUNT.path, axis=0, limits=COUNT.span, whole=True)],
    )


def _staircase(errors: Floats) -> Floats:
    """The corners of a curve that has the height errors[m − 1] from m to m + 1."""
    changes = np.flatnonzero(np.diff(errors)) + 1
    corners = []
    for start, end in zip([0, *changes], [*changes, len(errors)], strict=True):
        corners += [(start + 1, errors[start]), (end + 1, errors[start])]
    return np.array(corners)
