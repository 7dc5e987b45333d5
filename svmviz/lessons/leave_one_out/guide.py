"""The steps of /leave-one-out."""

from dataclasses import replace

import numpy as np

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import moving, opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.leave_one_out.exercises import EXERCISES
from svmviz.lessons.leave_one_out.proof import PROOF
from svmviz.lessons.leave_one_out.view import LESSON
from svmviz.svm.kernels import Gaussian

_TEN_POINTS = opening(LESSON, view="test", m=10.0).but(seed=2)
_START = opening(LESSON)
_WITHOUT_THE_LAST = _START.but(
    data=_START.data.but(points=_START.data.points[:-1], labels=_START.data.labels[:-1])
)
_SAMPLES = opening(LESSON, view="samples", trials=200.0)

_TESTED = Show(layers=("boundary", "test", "test-errors"), numbers=("training_error", "test_error"))
_RINGS = Show(layers=("boundary", "support"), unlabelled=("boundary",))
_MEANS = Show(large="means", numbers=("leave_one_out", "risk", "support_rate"))


def _keeps_its_boundary(attempt: Attempt) -> bool:
    now, before = attempt.svm, attempt.before.svm
    return np.allclose([*now.w, now.b], [*before.w, before.b])


GUIDE = Guide(
    steps=(
        Step(
            name="new-points",
            title="Will it work on new points?",
            text=(
                "A spam filter learns from old emails, but it is only useful if it sorts "
                "tomorrow’s emails well. So it is with every rule: we already know the labels of "
                "the [training points](training-set). What we care about is new points. Doing "
                "well on them is called [generalisation](generalisation).\n\n"
                "Here an SVM was fitted to 10 points. The share of these that it gets wrong is "
                "its [training error](training-error), which is 0. To test the rule, we draw new "
                "points from the same source. Points that are used only for testing are a "
                "[test set](test-set)."
            ),
            ask="The rule gets all 10 training points right. Of 1,000 test points it will get…",
            then=(
                "The small points are the test set, and crosses mark those that the rule gets "
                "wrong. Their share is the test error: 10.7%. A training error of 0 "
                "did not mean a perfect rule."
            ),
            start=_TEN_POINTS,
            solution=_TEN_POINTS,
            done=lambda now: (now["training_error"], now["test_error"]) == (0, 0.107),
            guesses=(
                Guess(
                    "every one right",
                    "Many lines separate these 10 points. Must this be the true one?",
                ),
                Guess("most right, but not all"),
                Guess("about half right", "A coin would do that. This rule has learnt something."),
            ),
            show=Show(layers=("boundary",), numbers=("training_error",)),
            show_after=_TESTED,
        ),
        Step(
            name="test-set",
            title="The risk of a rule",
            text=(
                "The chance that a rule gets one new point wrong is called its [risk](risk). This "
                "is the number that we really want to be small. We cannot see it directly, but "
                "the error on a large [test set](test-set) comes close to it.\n\n"
                "The risk depends on which training points we happened to get. Points drawn at "
                "random from one source are called a [sample](sample), and m is their number. "
                "Each value of m here gives a new sample."
            ),
            ask="Raise m, the number of training points, to 50 or more. Watch the test error.",
            then=(
                "The test error jumps about, because some samples are luckier than others. But on "
                "the whole it falls. More points leave less room for the boundary to be wrong."
            ),
            start=_TEN_POINTS,
            solution=_TEN_POINTS.with_params(m=50.0),
            done=lambda now: now.setting("m") >= 50,
            show=replace(_TESTED, controls=("params.m",)),
        ),
        Step(
            name="idle",
            title="A test without a test set",
            text=(
                "Often we have few labelled points, and none to spare for a test set. There is "
                "still a way to test. Leave one point out, and fit the SVM to the others. To that "
                "rule the missing point is new, so it is a fair test.\n\n"
                "Here are 15 points. The 3 ringed ones are the [support vectors](support-vector), "
                "which decide where the [boundary](boundary) goes."
            ),
            ask="Point #15 is not a support vector. If we leave it out, the boundary…",
            then=(
                "The rule is the same as before, so it still calls that place orange, and passes "
                "the test. Only a support vector can fail."
            ),
            start=_START,
            solution=_WITHOUT_THE_LAST,
            done=_keeps_its_boundary,
            guesses=(
                Guess("moves towards orange", "Was #15 one of the points that held it back?"),
                Guess(
                    "turns a little", "The ringed points are all still there. What could turn it?"
                ),
                Guess("stays where it is"),
            ),
            show=_RINGS,
        ),
        Step(
            name="ghosts",
            title="Leave out each point in turn",
            text=(
                "Now give every point that test. The share of the points that fail it is the "
                "[leave-one-out error](leave-one-out).\n\nEach thin grey line is a "
                "[ghost](ghost): the boundary without one of the ringed points. Point at a ringed "
                "point to see which ghost is its own. Only #8, marked with a cross, lies on the "
                "wrong side of its own ghost. So the leave-one-out error is 1/15, or 6.67%."
            ),
            ask="Drag #8 up, until the leave-one-out error is 0.",
            then=(
                "Write [N_{SV}](n-sv) for the number of support vectors. Only they can fail. So, "
                "with a [hard margin](hard-margin), the leave-one-out error of m points is at "
                "most N_{SV}/m. A number that another cannot exceed is called a bound."
            ),
            start=_START,
            solution=moving(_START, 8, (3.6, 0)),
            done=lambda now: now.setting("view") == "points" and now["leave_one_out"] == 0,
            show=replace(
                _RINGS, layers=(*_RINGS.layers, "ghosts", "errors"), numbers=("leave_one_out",)
            ),
            show_after=replace(
                _RINGS,
                layers=(*_RINGS.layers, "ghosts", "errors"),
                numbers=("leave_one_out", "support_rate"),
            ),
        ),
        Step(
            name="memory",
            title="Learning by heart",
            text=(
                "A rule can learn its training points by heart, and yet know nothing about new "
                "ones. This is [overfitting](overfitting). The [training error](training-error) "
                "cannot reveal it. Can the [leave-one-out error](leave-one-out)?\n\nThis SVM uses "
                "the [Gaussian kernel](gaussian), which puts a [bump](bump) on each [support "
                "vector](support-vector). With a hard margin, its training error here is 0 "
                "however narrow the bumps are."
            ),
            ask=(
                "If the bumps become narrow (⟦σ falls from 3 to 0.5¦γ rises from 0.11 to 4⟧), "
                "the leave-one-out error…"
            ),
            then=(
                "Now 7 of the 15 points fail. Each point is right only because of its own bump, "
                "and when it is left out, its bump goes too. All 15 are support vectors, so the "
                "bound N_{SV}/m is 100% and promises nothing."
            ),
            start=_START.but(kernel=Gaussian(3)),
            solution=_START.but(kernel=Gaussian(0.5)),
            done=lambda now: (now.before["leave_one_out"], now["leave_one_out"]) == (0, 7 / 15),
            guesses=(
                Guess("rises to nearly half"),
                Guess("stays at 0", "The training error does. But a left-out point has no bump."),
                Guess(
                    "rises to 1", "Far from all bumps the rule says one colour, which suits some."
                ),
            ),
            show=Show(
                layers=("field", "boundary", "support", "errors"),
                unlabelled=("boundary",),
                numbers=("training_error", "leave_one_out", "support_rate"),
            ),
        ),
        Step(
            name="risk",
            title="Right on average",
            text=(
                "Does the [leave-one-out error](leave-one-out) really tell us the [risk](risk)? "
                "We can check, by drawing many [samples](sample) of m + 1 = 21 points. With one "
                "point left out, a rule is fitted to m = 20.\n\nFor each sample we find three "
                "numbers: its leave-one-out error, the risk of a rule fitted to 20 of its points, "
                "and the bound N_{SV}/(m + 1). The chart shows the mean of each as more samples "
                "come in. The shading, and the number after ±, show how uncertain each mean still "
                "is."
            ),
            ask="Raise the number of samples to 200 or more.",
            then=(
                "The leave-one-out error and the risk settle at the same level. So the mean risk "
                "stays below the mean of the bound: few support vectors promise a low risk. This "
                "holds on average. One sample can still be unlucky."
            ),
            start=_SAMPLES.with_params(trials=10.0),
            solution=_SAMPLES,
            done=lambda now: now.setting("trials") >= 200 and now["risk"] >= 0,
            show=replace(_MEANS, controls=("params.trials",)),
        ),
        Step(
            name="more",
            title="More points, less risk",
            text=(
                "The bound also tells us how fast the [risk](risk) must fall as we collect more "
                "points. With m = 20, the bound N_{SV}/(m + 1) has a mean of about 14%, or 3 "
                "[support vectors](support-vector) in 21 points.\n\n"
                "A straight line separates the two classes of this source. Think about how many "
                "points will touch the band in a larger sample."
            ),
            ask="If m doubles from 20 to 40, the bound N_{SV}/(m + 1)…",
            then=(
                "In the plane, two or three points hold the band, however many others there are. "
                "So twice as many points give half the bound, and the mean risk must stay below "
                "it."
            ),
            start=_SAMPLES,
            solution=_SAMPLES.with_params(m=40.0),
            done=lambda now: 0.45 < now["support_rate"] / now.before["support_rate"] < 0.55,
            guesses=(
                Guess("stays about the same", "Would twice as many points touch the band?"),
                Guess("roughly halves"),
                Guess("falls to a quarter", "N_{SV} would have to halve. How small is it already?"),
            ),
            show=_MEANS,
        ),
    ),
    exercises=EXERCISES,
    proof=PROOF,
    free=("ghosts",),
)
