"""The steps of /transductive."""

from dataclasses import replace

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.transductive.exercises import EXERCISES
from svmviz.lessons.transductive.view import LESSON
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON, trials=20)
_REVEALED = _START.with_params(reveal=True)
_CIRCLES = _START.with_params(population="circles")

_RULE = Show(layers=("training", "shadow", "errors", "boundary"))
_BALL = Show(layers=(*_RULE.layers, "band", "ball"), numbers=("radius_and_margin",))
_BOUND = replace(_BALL, numbers=("h", "bound", "r2"))
_CURVED = Show(layers=(*_RULE.layers, "band", "field"), numbers=("h", "bound"))


def _bound(attempt: Attempt) -> float:
    """No guarantee counts as 1."""
    return float(attempt.get("bound") or 1)


GUIDE = Guide(
    steps=(
        Step(
            name="shadow",
            title="Points that you can see",
            text=(
                "You have 400 photos with labels, and 400 more that a rule must label for you. "
                "How many of those will it get wrong? This lesson turns a wide margin into an "
                "answer.\n\nThe blue and orange dots are the [training set](training-set), and "
                "the line is the rule. The grey dots are the [shadow sample](shadow). You can see "
                "where they are, but their labels are hidden. Learning with the new points in "
                "view is called [transductive](transductive)."
            ),
            ask="Reveal the shadow labels, to see how well the rule did.",
            then=(
                "The [shadow error](shadow-error) is the share of shadow points that the rule "
                "gets wrong. Here it is 0%. But in real life nobody reveals the labels. We need a "
                "promise that does not use them."
            ),
            start=_START,
            solution=_REVEALED,
            done=lambda now: now.setting("reveal"),
            show=replace(_RULE, controls=("params.reveal",), numbers=("r2",)),
        ),
        Step(
            name="measure",
            title="Two lengths that need no labels",
            text=(
                "Give all 800 points the label that the rule gives them, and draw the widest "
                "[band](band) for those labels. Its [margin is γ](worst-margin), as in the last "
                "lesson. The band is empty of training points and of shadow points.\n\nNext, draw "
                "a circle round the mean of the points, just large enough to hold them all. Its "
                "[radius is R](radius). We have measured both lengths without a single hidden "
                "label. Together they give the [margin dimension](margin-dimension):\n\nh ≈ "
                "(R/γ)² + 1"
            ),
            ask="Here R = 4.43 and γ = 1.04. The margin dimension h is about…",
            then=(
                "Rules with so wide a margin cannot shatter more than 20 of these points. So they "
                "can make only a tiny share of all the [labellings](labelling). It is hard for "
                "one of them to fit 400 training points by luck."
            ),
            start=_START,
            solution=_START,
            done=lambda now: now["h"] == 20,
            guesses=(
                Guess("5", "R/γ is about 4.3. It must be squared before you add 1."),
                Guess("20"),
                Guess("800", "h depends on R/γ, and not on the number of points."),
            ),
            show=_BALL,
            show_after=replace(_BALL, numbers=("radius_and_margin", "h")),
        ),
        Step(
            name="size",
            title="From the margin to a promise",
            text=(
                "Proposition 4.2.5 turns this into a [bound](bound). It takes the [margin "
                "dimension](margin-dimension) h, the number of training points N and the "
                "[training error](training-error), which is 0 here.\n\nWith h = 20 and N = 400, "
                "it promises a [shadow error](shadow-error) of at most 45.3%. The promise may "
                "fail for an unlucky sample, but the chance of that is at most ε = 5%. It is a "
                "weak promise, since tossing a coin gets 50% wrong. More training points make "
                "luck less likely."
            ),
            ask="Raise N until the bound is below 25%.",
            then=(
                "h stays near 20, since R and γ hardly change. What counts is the number of "
                "training points for each unit of h. Twice the points give a little over half the "
                "bound."
            ),
            start=_REVEALED,
            solution=_REVEALED.with_params(N=1000),
            done=lambda now: now.setting("N") > 400 and _bound(now) < 0.25,
            show=replace(_BOUND, controls=("params.N",)),
        ),
        Step(
            name="thin",
            title="A good rule with a thin band",
            text=(
                "These two clusters have a wide gap between them. Now think of points that fill a "
                "square, blue in one half and orange in the other, with hardly any gap.\n\nA line "
                "is a very good rule for such points. Its [shadow error](shadow-error) will be "
                "about 2%. But the [band](band) has to be empty, so it will be very thin."
            ),
            ask="For the points in the square, with the same N = 400, the bound will…",
            then=(
                "R/γ is over 1,000, so h is over a million. That is far more than N, and the "
                "bound says nothing. No guarantee does not mean a bad rule. For lines in the "
                "plane the [VC dimension](vc-dimension), 3, would serve much better."
            ),
            start=_REVEALED,
            solution=_REVEALED.with_params(population="halves"),
            done=lambda now: now.get("bound") is None and now["h"] > 1e6 and now["r2"] < 0.025,
            guesses=(
                Guess("be close to 2%", "The bound never sees the shadow labels. It uses R/γ."),
                Guess("stay near 45%", "N is the same, but a thin margin makes h much larger."),
                Guess("give no guarantee"),
            ),
            show=_BOUND,
        ),
        Step(
            name="many",
            title="How often does it fail?",
            text=(
                "A [bound](bound) may fail for an unlucky [sample](sample). The chance of that is "
                "at most ε. Let us be careless, and allow ε = 50%.\n\nWe go back to the two "
                "clusters, and repeat the whole experiment 20 times. Each time we draw new "
                "points, fit a new rule, and compare its [shadow error](shadow-error) with its "
                "bound."
            ),
            ask="In how many of the 20 samples will the shadow error exceed the bound?",
            then=(
                "The chart has a dot for each bound and a cross for each error, and they never "
                "come close. The proof adds up the chances of bad luck for every rule, though "
                "similar rules are mostly unlucky together. So the bound is true, but very "
                "cautious."
            ),
            start=_START.with_params(eps=0.5),
            solution=_START.with_params(eps=0.5, view="many"),
            done=lambda now: now["r2"] == 0 and now["bound"] > 0.35,
            guesses=(
                Guess("none"),
                Guess(
                    "about 3", "The rule would have to get over 40% wrong. Can it, with this gap?"
                ),
                Guess("about 10", "The chance is at most ε. It can be much smaller."),
            ),
            show=replace(_BALL, numbers=("bound",)),
            show_after=Show(large="samples", numbers=("bound", "r2")),
        ),
        Step(
            name="kernel",
            title="Where the margin helps",
            text=(
                "No line separates these two circles, so the linear rule gives up and has no "
                "margin. The Gaussian [kernel](kernel) can separate them. But its [VC "
                "dimension](vc-dimension) is infinite, so that gives no bound either.\n\nThe "
                "[radius R](radius) and the [margin γ](worst-margin) can still be measured in the "
                "kernel’s [feature space](feature-space). They are all that the [margin "
                "dimension](margin-dimension) needs."
            ),
            ask="Choose the Gaussian kernel, and see whether the bound gives a guarantee.",
            then=(
                "With the width σ = 3, the margin dimension is only 10, and the bound is 28.5%. "
                "The feature space has infinitely many dimensions, and the bound never had to "
                "count them. This is the reason to look for a wide margin."
            ),
            start=_CIRCLES,
            solution=_CIRCLES.but(kernel=Gaussian(3)),
            done=lambda now: now.scene.kernel == Gaussian(3) and _bound(now) < 1,
            show=replace(_CURVED, controls=("kernel",)),
            show_after=replace(_CURVED, controls=("kernel", "kernel.sigma")),
        ),
    ),
    exercises=EXERCISES,
    free=("reveal",),
)
