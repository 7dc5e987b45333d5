"""The second view of /features: a linear SVM on the values of m waves."""

import math

from svmviz.kit import Axis, Choice, Conditions, Context, Dots, Frame, NotSeparable, Option, Panel
from svmviz.kit import Readout, Role, SVM, Scene, Slider, Window, count, count_readout, readout
from svmviz.lessons.features.waves import drawn_for, misclassified, picture
from svmviz.theory.features import Features, from_prior

_HERE: Conditions = {"params.view": ("finite",)}
COUNT = Slider(
    "params.few",
    symbol="$m$",
    word="waves",
    title="$m$, the number of waves",
    span=(1, 40),
    limits=(1, 100),
    step=1,
    when=_HERE,
)
SOURCE = Choice(
    "params.source",
    title="Draw the waves",
    options=(Option("for these points", "fitted"), Option("for the kernel alone", "prior")),
    when=_HERE,
)


def view(svm: SVM, sigma: float, scene: Scene, ctx: Context) -> Frame:
    m = int(COUNT.read(scene))
    support = svm.support
    if SOURCE.read(scene) == "prior":
        waves = from_prior(sigma, m, scene.seed)
    else:
        waves = drawn_for(svm, ctx, sigma=sigma, size=m, seed=scene.seed)
    lifted = waves(svm.X[support]).round(6)
    try:
        linear = ctx.solver.fit(lifted, svm.y[support], slot="finite")
    except NotSeparable:
        return Frame(
            f"With {count(m, 'wave')}, the {len(support)} support vectors are not separable. "
            "Add more waves.",
            readouts=_readouts(errors=None, margin=None),
            panels=[_frequencies(waves, sigma)],
        )
    weighted = waves._replace(weights=linear.w)
    wrong = misclassified(weighted, linear.b, svm)
    return Frame(
        f"An SVM on {count(m, 'wave')} separates the {len(support)} ringed support "
        "vectors. It chooses its own weight for each wave. Of the other points it gets "
        f"{len(wrong) or 'none'} wrong.",
        board=picture(weighted, linear.b, wrong, ctx),
        # Distances between lifted points grow like √m, so the margin is divided by that.
        readouts=_readouts(errors=len(wrong), margin=linear.margin / m**0.5),
        panels=[_frequencies(waves, sigma)],
    )


def _readouts(errors: int | None, margin: float | None) -> list[Readout]:
    return [
        count_readout("errors", errors, "misclassified point", role=Role.ERROR),
        readout("margin", r"\text{margin}/\sqrt{m}", margin),
    ]


def _frequencies(waves: Features, sigma: float) -> Panel:
    # The scale changes only in large steps, so that the dots are seen to move with σ.
    longest = 4.5 / sigma  # a coordinate's standard deviation is √2/σ, and this is over 3 of them
    reach = 4.0 ** math.ceil(math.log(longest, 4))
    return Panel(
        "frequencies",
        r"The frequency $\omega$ of each wave",
        window=Window(-reach, reach, -reach, reach),
        marks=[Dots(Role.CLOSEST, waves.omega)],
        x=Axis(r"$\omega_1$"),
        y=Axis(r"$\omega_2$"),
        equal=True,
    )
