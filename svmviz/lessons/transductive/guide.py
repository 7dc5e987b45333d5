"""The steps and exercises of /transductive."""

import math
from dataclasses import replace

from svmviz.kit.attempt import Attempt, attempt_at, need
from svmviz.kit.generalising import percent
from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.transductive.view import LESSON
from svmviz.scene.numbers import apart, plain
from svmviz.svm.kernels import Gaussian
from svmviz.theory import bounds

_START = opening(LESSON, trials=20)
_REVEALED = _START.with_params(reveal=True)
_CIRCLES = _START.with_params(population="circles")
_SIZES = (400, 1000, 200, 600, 1500, 300)

_RULE = Show(layers=("training", "shadow", "errors", "boundary"))
_BALL = Show(layers=(*_RULE.layers, "band", "ball"), numbers=("radius_and_margin",))
_BOUND = replace(_BALL, numbers=("h", "bound", "r2"))
_CURVED = Show(layers=(*_RULE.layers, "band", "field"), numbers=("h", "bound"))


def _bound(attempt: Attempt) -> float:
    """No guarantee counts as 1."""
    return float(attempt.get("bound") or 1)


def _certifies_circles(attempt: Attempt) -> None:
    attempt.keep("view", "seed", "N")
    need(attempt.setting("population") == "circles", "Keep drawing the points from “circles”.")
    need(attempt.setting("eps") <= 0.05, "A larger ε is a weaker promise. Put it back to 0.05.")
    training_error = attempt["r1"]
    need(attempt.get("h"), "This rule gives every point the same label, so it has no margin.")
    h, bound = attempt["h"], _bound(attempt)
    need(
        bound < 1,
        f"With h = {h:,} and a training error of {percent(training_error)}, there is no guarantee.",
    )
    need(
        bound < 0.25,
        f"With h = {h} the bound is {apart(100 * bound, 25)}%, and it must be below 25%.",
    )


def _bound_problem(seed: int) -> Variant:
    scene = _START.with_params(N=_SIZES[seed])
    board = attempt_at(LESSON, scene, scene)
    R, gamma = board["radius_and_margin"]
    N, h, bound = _SIZES[seed], board["h"], plain(board["bound"], 4)
    d = h * math.log(2 * math.e * N / h) + math.log(h * (h + 1) / 0.05)
    return Variant(
        f"There are N = {N} training points and as many shadow points, and ε = 0.05. A rule makes "
        f"no training error. On all the points, R = {plain(R, 4)} and γ = "
        f"{plain(gamma, 4)}.\n\nFind the [margin dimension](margin-dimension): the least h with γ "
        "≥ Rγ_h. Here 1/γ_h² is h − 1 for even h, and (h − 1)(1 − 1/h²) for odd h. Then find the "
        "bound B, as a decimal with three digits.\n\nd = h·ln(2eN/h) + ln(h(h + 1)/ε)\n\nB = 2(1 "
        "− exp(−d/N))",
        scene,
        {"h": str(h), "B": bound},
        working=(
            f"1/γ_h² must be at least (R/γ)² = {plain((R / gamma) ** 2, 4)}. For h = {h - 1} it "
            f"is only {plain(bounds.variance_ratio(h - 1), 4)}, and for h = {h} it is "
            f"{plain(bounds.variance_ratio(h), 4)}. So h = {h}.\n\nThen d = {h}·ln(2e·{N}/{h}) + "
            f"ln({h}·{h + 1}/0.05) = {plain(d, 4)}, and B = 2(1 − exp(−{plain(d, 4)}/{N})) = "
            f"{bound}."
        ),
    )


def _is_the_bound(attempt: Attempt) -> None:
    (R, gamma), h, bound = attempt["radius_and_margin"], attempt.whole("h"), attempt["bound"]
    need(h >= 2, "The ladder of margins starts at h = 2.")
    rung = R * bounds.gamma(h)
    asked = f"With h = {h}, Rγ_h = {apart(rung, gamma, digits=4)}."
    margin = apart(gamma, rung, digits=4)
    need(h >= attempt["h"], f"{asked} The margin, {margin}, is not that wide.")
    need(h == attempt["h"], f"{asked} The margin is that wide, but a smaller h will do too.")
    typed = attempt.typed("B")
    for slip, reason in (
        (100 * bound, f"{typed} is 100 times B. Give B as a decimal, or add the sign %."),
        (bound / 2, f"{typed} is 1 − exp(−d/N), and the factor 2 is missing."),
        (-2 * math.log1p(-bound / 2), f"{typed} is 2d/N, and the exponential is missing."),
    ):
        need(not attempt.gave("B", slip), reason)
    side = "large" if attempt.number("B") > bound else "small"
    need(attempt.gave("B", bound), f"h is right, but {typed} is too {side}. ln is the natural log.")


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
            done=lambda now: now.setting("population") == "circles" and _bound(now) < 1,
            show=replace(_CURVED, controls=("kernel", "kernel.sigma")),
        ),
    ),
    exercises=(
        Exercise(
            name="circles",
            title="No more labels",
            problem=lambda _: Variant(
                "Labels are expensive, so you have only N = 400 training points. [Shadow "
                "points](shadow) are free, and you may have k of them for each training "
                "point.\n\nBring the [bound](bound) for these circles below 25%.",
                _CIRCLES,
                _CIRCLES.but(kernel=Gaussian(3)).with_params(k=2),
                working=(
                    "A line cannot separate the circles, so choose the Gaussian kernel. With σ = "
                    "3 it gives h = 10 and a bound of 28.5%, which is not yet enough.\n\nThe "
                    "bound has a factor (k + 1)/k. Raise k from 1 to 2, and this factor falls "
                    "from 2 to 1.5. The rest grows only a little, so the bound falls to 22.7%."
                ),
            ),
            check=_certifies_circles,
            hint=(
                "First find a kernel that makes h small. Then try more shadow points, since the "
                "error on a larger shadow is less a matter of luck."
            ),
            show=replace(_CURVED, controls=("kernel", "kernel.sigma", "params.k")),
        ),
        Exercise(
            name="by-hand",
            title="Work out the bound",
            problem=_bound_problem,
            check=_is_the_bound,
            hint=(
                "Square the condition: 1/γ_h² must be at least (R/γ)². Try the first whole number "
                "above (R/γ)² + 1. If it is odd, check that it is large enough. Then use a "
                "calculator for d."
            ),
            variants=len(_SIZES),
            show=replace(_BALL, numbers=("radius_and_margin", "h", "bound")),
        ),
    ),
    free=("reveal",),
)
