"""The view of /leave-one-out that fits a rule to one sample, and tries it on a test set."""

from dataclasses import replace

from svmviz.kit import POPULATION, STAGE, Axis, Conditions, Context, Dots, Frame, Mark, NotSeparable
from svmviz.kit import Panel, Role, Scene, Slider, TrainingSet, Unsolved, count, percent
from svmviz.kit import percent_readout, rule_on_stage, sample_dots
from svmviz.theory.populations import POPULATIONS
from svmviz.theory.risk_experiment import samples

GENERATED: Conditions = {"params.view": ("test", "samples")}
SIZE = Slider(
    "params.m",
    symbol="$m$",
    word="sample size",
    title="$m$, the number of training points",
    span=(2, 100),
    limits=(1, 200),
    step=1,
    when=GENERATED,
)
CONTROLS = (replace(POPULATION, when=GENERATED), SIZE)


def view(scene: Scene, lam: float, ctx: Context) -> Frame:
    """The first sample of the scene's seed. Raises `Unsolved` if it has no hard margin."""
    source = str(POPULATION.read(scene))
    m = int(SIZE.read(scene))
    sample = next(samples(POPULATIONS[source], m, scene.seed))
    X, y = sample.X[:m], sample.y[:m]
    if len(set(y)) == 2:
        try:
            svm = ctx.solver.fit(X, y, lam, scene.kernel, slot="sample")
        except NotSeparable:
            raise not_separable(source) from None
        rule = rule_on_stage(svm, ctx)
        training_errors = len(svm.errors)
        is_wrong = svm.predict(sample.fresh) != sample.truth
    else:  # a sample of one class predicts that class everywhere
        rule = []
        training_errors = 0
        is_wrong = sample.truth != y[0]
    test_error = float(is_wrong.mean())
    is_right = ~is_wrong
    marks: list[Mark] = [
        *rule,
        Dots(Role.SPECK_PLUS, sample.fresh[is_right & (sample.truth > 0)]),
        Dots(Role.SPECK_MINUS, sample.fresh[is_right & (sample.truth < 0)]),
        Dots(Role.SMALL_CROSS, sample.fresh[is_wrong]),
        *sample_dots(X, y, (Role.PLUS, Role.MINUS)),
    ]
    return Frame(
        f"The rule is fitted to {count(m, 'training point')}, drawn large, and gets "
        f"{training_errors or 'none'} of them wrong. Of {len(is_wrong):,} small test points from "
        f"the same source it gets {is_wrong.sum() or 'none'} wrong. So its risk is about "
        f"{percent(test_error)}.",
        stage=Panel(
            "stage", "", window=STAGE, marks=marks, x=Axis("$x_1$"), y=Axis("$x_2$"), equal=True
        ),
        readouts=[
            percent_readout("training_error", r"\text{training error}", training_errors / m),
            percent_readout("test_error", r"\text{test error}", test_error, role=Role.SMALL_CROSS),
        ],
        training_set=TrainingSet(
            X, y, lam=lam, kernel=scene.kernel, about="This is the first sample."
        ),
    )


def not_separable(source: str) -> Unsolved:
    return Unsolved(
        f"A sample of “{source}” is not separable with this kernel, so it has no hard margin. "
        r"Lower $\reg$ from $\infty$, or change the kernel."
    )
