"""Prop 4.2.5: a bound on the shadow error, from a margin over training and shadow points."""

from dataclasses import replace

from svmviz.kit import EPSILON, KERNEL, LAMBDA, POPULATION, SIGMA_IN_BOTH, Chance, Context
from svmviz.kit import Experiment, Floats, Frame, Layer, Lesson, Role, Scene, Slider, TrainingSet
from svmviz.kit import parts, reseed, switch, views
from svmviz.lessons.transductive import many_samples, one_sample, picture
from svmviz.lessons.transductive.many_samples import SampleRecord
from svmviz.theory.populations import POPULATIONS
from svmviz.theory.transduction import Transduction, transduce

VIEW = views(one="One sample", many="Many samples")
SIZE = Slider(
    "params.N",
    symbol="training $N$",
    title="$N$, the number of training points",
    span=(20, 2000),
    limits=(2, 2000),
    whole=True,
)
RATIO = Slider(
    "params.k",
    symbol="shadow $k$",
    title="$k$, shadow points for each training point",
    span=(1, 4),
    limits=(1, 4),
    step=1,
)
REVEAL = switch("params.reveal", title="Reveal the shadow labels", when=VIEW.at("one"))
TRIALS = Slider(
    "params.trials",
    symbol="samples",
    title="The number of samples",
    span=(10, 300),
    limits=(2, 1000),
    step=1,
    when=VIEW.at("many"),
)


def view(scene: Scene, ctx: Context) -> Frame:
    population = str(POPULATION.read(scene))
    N = int(SIZE.read(scene))
    k = int(RATIO.read(scene))
    lam = LAMBDA.read(scene)
    eps = EPSILON.read(scene)
    inputs = (population, N, k, scene.kernel, lam)

    def draw(rng: Chance) -> tuple[Floats, Floats, Transduction]:
        X, y = POPULATIONS[population].draw(rng, (k + 1) * N)
        return X, y, transduce(X, y, N=N, kernel=scene.kernel, lam=lam)

    X, y, first = ctx.cache.recall("first", lambda: draw(Chance(scene.seed)), *inputs, scene.seed)
    training_set = TrainingSet(
        X[:N], y[:N], lam=lam, kernel=scene.kernel, about="This is the training sample."
    )
    has_many = VIEW.read(scene) == "many"
    is_revealed = has_many or bool(REVEAL.read(scene))
    stage = picture.stage(X, y, first, N=N, is_revealed=is_revealed, ctx=ctx)
    if not has_many:
        frame = one_sample.view(first, N=N, k=k, eps=eps, is_revealed=is_revealed)
        return replace(frame, stage=stage, training_set=training_set)
    total = int(TRIALS.read(scene))

    def next_trial(done: object, rng: Chance) -> SampleRecord:
        _, _, result = draw(rng)
        return SampleRecord(result.h, result.r1, result.r2)

    def show(done: list[SampleRecord]) -> Frame:
        return replace(many_samples.view(done, total=total, N=N, k=k, eps=eps), stage=stage)

    frame = Experiment(
        name="transductive", inputs=inputs, seed=scene.seed, total=total, step=next_trial, show=show
    ).run(ctx)
    return replace(frame, training_set=training_set)


LESSON = Lesson(
    opening=Scene(
        lesson="transductive",
        params={
            "view": "one",
            "population": "blobs",
            "N": 400.0,
            "k": 1.0,
            "eps": 0.05,
            "lam": 1.0,
            "reveal": False,
            "trials": 100.0,
        },
    ),
    view=view,
    readouts=("radius_and_margin", "h", "r1", "bound", "r2"),
    controls=(
        VIEW,
        POPULATION,
        KERNEL,
        SIGMA_IN_BOTH,
        SIZE,
        TRIALS,
        RATIO,
        EPSILON,
        LAMBDA,
        REVEAL,
    ),
    actions=(reseed("Draw again"),),
    layers=(
        Layer("training", "training point", (Role.SMALL_PLUS, Role.SMALL_MINUS)),
        Layer("shadow", "shadow point", (Role.SPECK, Role.SPECK_PLUS, Role.SPECK_MINUS)),
        Layer("errors", "shadow error", (Role.SMALL_CROSS,)),
        parts.FIELD,
        parts.BOUNDARY,
        parts.BAND,
        parts.ON_MARGIN,
        Layer("ball", "ball of radius $R$", (Role.GHOST,)),
    ),
    point_limit=0,
)
