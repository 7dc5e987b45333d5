"""The steps and exercises of /transductive."""

import math

from svmviz.kit.attempt import Attempt, attempt_at, need
from svmviz.kit.generalising import percent
from svmviz.kit.scenes import opening
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.transductive.view import LESSON
from svmviz.scene.numbers import apart, plain
from svmviz.svm.kernels import Gaussian
from svmviz.theory import bounds

_START = opening(LESSON, trials=20)
_REVEALED = _START.with_params(reveal=True)
_CIRCLES = _START.with_params(population="circles")
_SIZES = (400, 1000, 200, 600, 1500, 300)


def _bound(attempt: Attempt) -> float:
    """No guarantee counts as 1."""
    return float(attempt.get("bound") or 1)


def _certifies_circles(attempt: Attempt) -> None:
    attempt.keep("view", "seed", "N")
    need(attempt.setting("population") == "circles", "Keep drawing from circles.")
    need(attempt.setting("eps") <= 0.05, "A larger ε is a weaker promise. Put it back to 0.05.")
    training_error = attempt["r1"]
    need(attempt.get("h"), "This rule gives every point one label, so it has no margin.")
    h, bound = attempt["h"], _bound(attempt)
    need(bound < 1, f"With h = {h:,} and r₁ = {percent(training_error)} there is no guarantee.")
    need(
        bound < 0.25,
        f"With h = {h} the bound is {apart(100 * bound, 25)}%, and it must be below 25%.",
    )


def _bound_problem(seed: int) -> Variant:
    scene = _START.with_params(N=_SIZES[seed])
    board = attempt_at(LESSON, scene, scene)
    R, gamma = board["radius_and_margin"]
    return Variant(
        f"N = {_SIZES[seed]}, k = 1 and ε = 0.05. A rule makes no training error, and on all the "
        f"points R = {plain(R, 4)} and γ = {plain(gamma, 4)}. Find the least h with γ ≥ Rγ_h, "
        "where 1/γ_h² is h − 1 for even h and (h − 1)(1 − 1/h²) for odd h. Then find the bound "
        "B = 2(1 − exp(−d/N)), as a decimal to three digits, where "
        "d = h·ln(2eN/h) + ln(h(h + 1)/ε).",
        scene,
        {"h": str(board["h"]), "B": plain(board["bound"], 4)},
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
        (100 * bound, f"{typed} is 100 times B. Give B as a share of 1, or in per cent with %."),
        (bound / 2, f"{typed} is 1 − exp(−d/N), which lacks the factor 2."),
        (-2 * math.log1p(-bound / 2), f"{typed} is 2d/N, which lacks the exponential."),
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
                "You have N labelled training points. You can also see kN shadow points, the "
                "small specks, but not their labels. The board fits an SVM to the training "
                "points, labels every point by it, and draws the widest band for those labels."
            ),
            ask="Set “Shadow labels” to revealed, to see how the rule did.",
            then=(
                "The shadow error is the share of shadow points that it got wrong: here none. The "
                "bound was worked out without those labels, and it promised at most 45.3%."
            ),
            start=_START,
            solution=_REVEALED,
            done=lambda now: now.setting("reveal"),
        ),
        Step(
            name="size",
            title="From margin to bound",
            text=(
                "All the points lie within R of their mean, and the band has the margin γ. Take "
                "the least h with γ ≥ Rγ_h. Rules with such a margin shatter at most h of these "
                "points, so they make few labellings, and a good fit is unlikely to be luck."
            ),
            ask="Raise N until the bound is below 25%.",
            then=(
                "h stays near 20, since R and γ hardly change. With no training error, the bound "
                "falls roughly like h·ln(N)/N. This is Proposition 4.2.5."
            ),
            start=_REVEALED,
            solution=_REVEALED.with_params(N=1000),
            done=lambda now: now.setting("N") > 400 and _bound(now) < 0.25,
        ),
        Step(
            name="thin",
            title="A good rule, a thin band",
            text=(
                "“Draw from” has other sources of points. In halves, a line cuts a square in two, "
                "with hardly a gap. The rule fitted there gets about 2% of the shadow wrong."
            ),
            ask="On halves, with the same N = 400, the bound will…",
            then=(
                "R/γ is over 1,000, so h is over a million, and the proposition needs h ≤ N. No "
                "guarantee does not mean a bad rule. For lines in the plane, the plain VC "
                "dimension, 3, would serve far better."
            ),
            start=_REVEALED,
            solution=_REVEALED.with_params(population="halves"),
            done=lambda now: now.get("bound") is None and now["h"] > 1e6 and now["r2"] < 0.025,
            guesses=(
                Guess(
                    "be close to 2%", "The bound never sees the shadow labels. What does it use?"
                ),
                Guess("stay near 45%", "N is the same, but h depends on R/γ."),
                Guess("give no guarantee"),
            ),
        ),
        Step(
            name="many",
            title="How often does it fail?",
            text=(
                "An unlucky sample can break the bound. The chance of that is at most ε. Here ε "
                "is as large as 0.5. The view “Many samples” draws again and again, and compares "
                "each shadow error with its bound."
            ),
            ask="In 20 samples from these blobs, the error will pass the bound…",
            then=(
                "It never comes close. The proof adds up the chances of bad luck for every "
                "labelling on the list, as if no two could strike together. The bound is true, "
                "and far from tight."
            ),
            start=_START.with_params(eps=0.5),
            solution=_START.with_params(eps=0.5, view="many"),
            done=lambda now: now["r2"] == 0 and now["bound"] > 0.35,
            guesses=(
                Guess("not once"),
                Guess("about 3 times", "How many errors would that take, with a gap this wide?"),
                Guess("about 10 times", "ε is a ceiling on the chance, which can be smaller."),
            ),
        ),
        Step(
            name="kernel",
            title="Where margins pay off",
            text=(
                "No line separates these circles. Gaussian rules can, but their VC dimension is "
                "infinite, so it gives no bound. R and γ, though, can be measured in feature "
                "space."
            ),
            ask="Set “Kernel” to Gaussian, and get a guarantee.",
            then=(
                "At σ = 3 the margin gives h = 10, and the bound is 28.5%. It never asked how "
                "many dimensions there are."
            ),
            start=_CIRCLES,
            solution=_CIRCLES.but(kernel=Gaussian(3)),
            done=lambda now: now.setting("population") == "circles" and _bound(now) < 1,
        ),
    ),
    exercises=(
        Exercise(
            name="circles",
            title="No more labels",
            problem=lambda _: Variant(
                "Labels are dear, so N stays at 400. Bring the bound for circles below 25%, "
                "without raising ε or drawing again.",
                _CIRCLES,
                _CIRCLES.but(kernel=Gaussian(3)).with_params(k=2),
            ),
            check=_certifies_circles,
            hint=(
                "First find a kernel that makes h small. The bound also has a factor (k + 1)/k, "
                "and shadow points need no labels."
            ),
        ),
        Exercise(
            name="by-hand",
            title="Work out the bound",
            problem=_bound_problem,
            check=_is_the_bound,
            hint=(
                "Square the condition: 1/γ_h² must be at least (R/γ)². Try the first whole number "
                "above (R/γ)² + 1, and check it if it is odd. Then use a calculator for d."
            ),
            variants=len(_SIZES),
        ),
    ),
    free=("reveal",),
)
