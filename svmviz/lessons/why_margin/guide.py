"""The steps of /why-margin."""

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import moving, opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guide, Step
from svmviz.lessons.why_margin.exercises import EXERCISES
from svmviz.lessons.why_margin.twenty import RUNS
from svmviz.lessons.why_margin.view import LESSON
from svmviz.scene.frame import BOARD

_START = opening(LESSON)
_WORST = opening(LESSON, direction="worst", shake=0.3)
_TEST = opening(LESSON, view="test")
_FEW_SAMPLES = opening(LESSON, view="samples", trials=3).but(seed=4)
_UPDATES = opening(LESSON, view="updates")
_BOUND = opening(LESSON, view="bound")


def _only_the_svm_survives(now: Attempt) -> bool:
    need(
        now.setting("shake") < now["margin"],
        "The shake has reached the SVM’s margin, so its line has failed too. Lower the shake.",
    )
    return bool(now["failed"] == RUNS)


def _wins_on_average(now: Attempt) -> bool:
    if now.setting("trials") < 100:
        return False
    return bool(now["losses"] > 0 and now["svm_error"] < now["perceptron_error"])


_STEPS = (
    Step(
        name="twenty",
        title="Twenty lines, no errors",
        text=(
            "All of these lines separate blue from orange without an error. Is one as good as "
            "another?\n\n"
            "They come from the [perceptron](perceptron), an older method than the SVM. It "
            "corrects its line for one wrong point at a time, and stops as soon as none is wrong. "
            "We ran it twenty times, each time with the points in another order.\n\n"
            "Real measurements are never exact. So [shake](shake) the points: move each one in a "
            "random direction. A line fails, and turns red, if a point crosses it."
        ),
        ask="Raise the shake until at least 10 of the lines fail.",
        then="The lines that pass close to a point are the most likely to fail.",
        start=_START,
        solution=_START.with_params(shake=0.7),
        done=lambda now: now["failed"] >= 10,
        show=Show(
            layers=("lines", "failed", "shaken"), controls=("params.shake",), numbers=("failed",)
        ),
    ),
    Step(
        name="worst",
        title="The worst shake",
        text=(
            "A line can survive one shake by luck. So now let each point move in any direction, "
            "by up to the size of the shake. A disc shows where it could land. A line fails if it "
            "touches a disc.\n\n"
            "The distance from a line to its nearest point is its [margin](margin). So a line "
            "survives every shake that is smaller than its margin. The SVM’s "
            "[line](boundary) runs down the middle of the widest [band](band)."
        ),
        ask="Find a shake that breaks all 20 perceptron lines, but not the SVM’s line.",
        then=(
            "No line has a larger margin than the SVM’s. So under the worst shake, it is the last "
            "to fail. That is the first reason to choose it."
        ),
        start=_WORST,
        solution=_WORST.with_params(shake=1),
        done=_only_the_svm_survives,
        show=Show(
            layers=("lines", "failed", "boundary", "band", "discs"),
            controls=("params.shake",),
            numbers=("failed", "margin"),
        ),
    ),
    Step(
        name="new-points",
        title="New points",
        text=(
            "A rule is made for points that it has not seen. Here the 12 large points are a "
            "sample: they were drawn at random, and all the lines were worked out from them. The "
            "400 small [test points](test-set) come from the same source. A perceptron line "
            "fails, and turns red, if it gets any of them wrong.\n\n"
            "A line’s [test error](test-error) is the share of the test points that it gets wrong. "
            "On this sample, no perceptron line has a lower one than the SVM. Is that always so?"
        ),
        ask="Press “Draw other points” until some perceptron line beats the SVM.",
        then=(
            "A small sample can mislead the SVM, and another line can be lucky. But without the "
            "test points, we could not tell which line is the lucky one."
        ),
        start=_TEST,
        solution=_TEST.but(seed=4),
        done=lambda now: now["better"] > 0,
        show=Show(
            layers=("lines", "failed", "boundary", "test", "test_errors"),
            controls=("reseed",),
            numbers=("failed", "perceptron_error", "svm_error", "better"),
        ),
    ),
    Step(
        name="average",
        title="Better on average",
        text=(
            "One sample settles nothing, so let us draw many. For each sample we note the SVM’s "
            "[test error](test-error), and the mean test error of the twenty perceptron lines. "
            "The one with the lower error wins that sample.\n\n"
            "The first chart shows the two averages over the samples so far. The second has a "
            "mark for each sample: a dot if the SVM wins or draws, and a red cross if it loses."
        ),
        ask="Raise the number of samples to 100 or more.",
        then=(
            "The SVM loses on some samples, but on average it makes fewer errors. A new point "
            "often lies near an old one, as if that had been shaken. So the wide band helps here "
            "too."
        ),
        start=_FEW_SAMPLES,
        solution=_FEW_SAMPLES.with_params(trials=100),
        done=_wins_on_average,
        show=Show(
            controls=("params.trials",),
            numbers=("svm_error", "perceptron_error", "wins", "losses"),
            large="means",
            small="pairs",
            relabel={
                "svm_error": r"\text{average, SVM}",
                "perceptron_error": r"\text{average, perceptron}",
            },
        ),
    ),
    Step(
        name="updates",
        title="Inside the perceptron",
        text=(
            "A wide band also helps the perceptron to finish. To see why, watch it work. It "
            "measures each point x from the [centre c](centre), the mean of all the points:\n\n"
            "score = ⟦⟨w, x − c⟩¦w·(x − c)⟧ + d\n\n"
            "The number d slides the line, as b did. At first w and d are 0, so there is no line "
            "yet. Every [score](score) is 0, which counts as wrong.\n\n"
            "Each [update](update) takes one wrong point, and moves its score the right way. For a "
            "blue point, add the arrow x − c to w, and add R² to d. For an orange point, subtract "
            "both. Here R is the distance from c to the furthest point. An update may make other "
            "points wrong."
        ),
        ask="Step through the updates, until no point is wrong.",
        then="It stops at the first line that works, however close that is to a point.",
        start=_UPDATES,
        solution=_UPDATES.with_params(update=7),
        done=lambda now: now["wrong"] == 0,
        show=Show(
            layers=("lines", "field", "before", "errors"),
            controls=("params.update",),
            numbers=("wrong", "perceptron_w", "d"),
        ),
    ),
    Step(
        name="bound",
        title="How many updates?",
        text=(
            "If a line can separate the classes, the perceptron always stops. Whatever the order "
            "of the points, the number of updates has an upper limit, called a bound:\n\n"
            "updates ≤ 4 × (R / margin)²\n\n"
            "Here the margin is the SVM’s, and [R](centre) is the radius of the circle. So a "
            "narrow band can mean many updates. The chart has a dot for each of the twenty runs, "
            "and a dashed line at the bound."
        ),
        ask="Drag #14 towards the blue points, until the margin is below 0.3.",
        then=(
            "With the same R, half the margin gives four times the bound. Real runs often stay "
            "far below it. If no line separates the classes, the perceptron never stops."
        ),
        start=_BOUND,
        solution=moving(_BOUND, 14, (-0.2, -0.1)),
        done=lambda now: now["margin"] < 0.3,
        show=Show(
            layers=("boundary", "band"),
            numbers=("radius", "margin", "bound", "most_updates"),
            large=BOARD,
            small="bound",
        ),
    ),
)

GUIDE = Guide(steps=_STEPS, exercises=EXERCISES)
