"""The steps and exercises of /margin-bounds."""

import math
from itertools import count

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import opening, with_handles
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.margin_bounds.view import LESSON
from svmviz.scene.numbers import apart, plain
from svmviz.scene.scene import Scene
from svmviz.theory import bounds, large_sample

# Each new N, noise or seed takes a job, so most scenes differ only in the handle.
_START = opening(LESSON)
_N = 200_000
# At these radii the opening sample's best cut is the first one below its least training margin.
_RADII, _LEAST_MARGIN = (5, 3.5, 7), 2.285


def _pulled_to(radius: float) -> Scene:
    return with_handles(_START, radius=(0, radius))


def _corollary(attempt: Attempt) -> float:
    """No guarantee counts as 1."""
    return float(attempt.get("corollary_bound") or 1)


def _compression_wins(attempt: Attempt) -> bool:
    study = large_sample.study(_N, 0.0, attempt.scene.seed)
    packed, seeing = (
        study.others[name][study.sizes.index(_N)] or 1 for name in ("compression", "transductive")
    )
    return packed < seeing < _corollary(attempt)


def _makes_do(attempt: Attempt) -> None:
    attempt.keep("seed")
    need(attempt.setting("noise") == 0, "Leave “flipped” at 0.")
    need(attempt.setting("view") != "small", "Go back to the view “The sample”.")
    N, bound = attempt.setting("N"), _corollary(attempt)
    need(N <= 20_000, f"N is {N:,.0f}, and it must be at most 20,000.")
    need(bound < 1, f"With N = {N:,.0f} and this circle, the corollary gives no guarantee.")
    need(bound < 0.4, f"The corollary gives {apart(100 * bound, 40)}%, and it must be below 40%.")


def _least_h(radius: float) -> int:
    return next(h for h in count(2) if 4 * radius * bounds.gamma(h) < _LEAST_MARGIN)


def _cut_problem(seed: int) -> Variant:
    radius = _RADII[seed]
    h = _least_h(radius)
    bound = bounds.margin_quantile(N=_N, k=1, h=h, r1=0, eps=large_sample.EPS, nu=large_sample.NU)
    return Variant(
        f"With R_{{max}} = {radius:g}, the least training margin is {_LEAST_MARGIN}. Find the "
        "least h whose cut 4R_{max}γ_h is below that, where 1/γ_h² is h − 1 for even h and "
        "(h − 1)(1 − 1/h²) for odd h. Then find the corollary’s bound B = 2(1 − exp(−d/N)), as a "
        "decimal to three digits. Here N = 200,000, n = 2N, ε = 0.05 and "
        "d = ln(20n)·(h·log₂(4en/h) + 1) + ln(2h(h + 1)·16/ε).",
        _pulled_to(radius),
        {"h": str(h), "B": plain(bound or 1, 4)},
    )


def _is_the_cut(attempt: Attempt) -> None:
    radius, h = attempt.start.handles["radius"][1], attempt.whole("h")
    need(attempt.scene.handles == attempt.start.handles, "Leave the handle. Undo, or reset.")
    need(h >= 2, "The ladder of margins starts at h = 2.")
    place = apart(4 * radius * bounds.gamma(h), _LEAST_MARGIN, digits=4)
    cut = f"With h = {h} the cut is at {place}."
    need(h >= _least_h(radius), f"{cut} That is not below {_LEAST_MARGIN}.")
    need(h == _least_h(radius), f"{cut} That is low enough, but a smaller h will do too.")
    bound, typed = _corollary(attempt), attempt.typed("B")
    need(
        not attempt.gave("B", 100 * bound),
        f"{typed} is 100 times B. Give B as a share of 1, or in per cent with %.",
    )
    need(not attempt.gave("B", bound / 2), f"{typed} is 1 − exp(−d/N), which lacks the factor 2.")
    side = "large" if attempt.number("B") > bound else "small"
    need(attempt.gave("B", bound), f"h is right, but {typed} is too {side}. One log has base 2.")


GUIDE = Guide(
    steps=(
        Step(
            name="unseen",
            title="Without seeing the shadow",
            text=(
                "Scale f so that ‖w‖ = 1, and call it g. A point’s margin, y·g, is its distance "
                "from the line, negative if on the wrong side. Let R be the radius round the "
                "origin that holds all points. Theorem 4.2.8 needs no empty band: it counts "
                "training margins up to the cut 4Rγ_h as errors, and adds a price that grows with "
                "h."
            ),
            ask="Raise N until Theorem 4.2.8 gives a guarantee.",
            then="The rule makes no errors, yet even a weak promise takes over 200,000 points.",
            start=_START,
            solution=_START.with_params(N=400_000),
            done=lambda now: now.get("quantile_bound") is not None,
        ),
        Step(
            name="pull",
            title="Pull in the strays",
            text=(
                "A few far strays make R about 16, so only a large h brings the cut below the "
                "margins. Corollary 4.2.9 first pulls every point beyond a radius R_{max} onto "
                "that circle, and uses R_{max} for R."
            ),
            ask="Drag the handle on the purple circle inwards, until the corollary is below 10%.",
            then=(
                "A smaller h now gives as low a cut: see the histogram of margins. You may choose "
                "the circle after seeing the data, because ε was shared among the 16 thin circles "
                "beforehand."
            ),
            start=_pulled_to(10),
            solution=_pulled_to(3),
            done=lambda now: _corollary(now) < 0.1,
        ),
        Step(
            name="limit",
            title="How far does that go?",
            text=(
                "At R_{max} = 2 the circle has passed both clusters, so every point has been "
                "pulled onto it. The corollary gives 5.6%."
            ),
            ask="If R_{max} is halved to 1, the bound…",
            then=(
                "The margins shrink with the cut, so h stays 19. The quantiser ζ shrinks too. The "
                "proof uses it to round g to six levels, which gives a family of fat shattering "
                "dimension at most h, and so a short list of functions."
            ),
            start=_pulled_to(2),
            solution=_pulled_to(1),
            done=lambda now: math.isclose(_corollary(now), _corollary(now.before), rel_tol=0.01),
            guesses=(
                Guess("falls to a quarter", "h goes with (R/γ)². Is R all that changes?"),
                Guess("hardly changes"),
                Guess("doubles", "The margins do get thinner. What happens to the cut?"),
            ),
        ),
        Step(
            name="noise",
            title="Some wrong labels",
            text=(
                "The readout called the margin bound is the case with no training point under the "
                "cut. It needs every margin to be positive. The slider “flipped” gives some of "
                "the points the wrong label."
            ),
            ask="The corollary gives 7.9% here. With 5% of the labels flipped, it will…",
            then=(
                "It gives 22.1%, for a shadow error of 5%. The flipped points have negative "
                "margins, and are simply counted under the cut. The margin bound would be lost to "
                "a single one of them, at any N."
            ),
            start=_pulled_to(3),
            solution=_pulled_to(3).with_params(noise=0.05),
            done=lambda now: _corollary(now.before) + 0.05 < _corollary(now) < 1,
            guesses=(
                Guess("rise, but stay below 100%"),
                Guess("stay near 7.9%", "On which side of the cut does a flipped point fall?"),
                Guess("give no guarantee", "Does the corollary need a band with no point in it?"),
            ),
        ),
        Step(
            name="compare",
            title="All the bounds",
            text=(
                "Compression pays for the few points that fix its rule. Proposition 4.2.5 pays "
                "for h, and must see the shadow points. Corollary 4.2.9 holds for every "
                "hyperplane. The other view draws them all against N."
            ),
            ask="On these two clean clusters, which of the three is lowest?",
            then=(
                "Compression gives 0.03%, the proposition 0.5% and the corollary 7.9%. The more "
                "general promise costs far more data. Its worth is that the margin limits the "
                "error, whatever the dimension."
            ),
            start=_pulled_to(3),
            solution=_pulled_to(3).with_params(view="chart"),
            done=_compression_wins,
            guesses=(
                Guess("Corollary 4.2.9", "It needed 200,000 points for 7.9%. Did the others?"),
                Guess(
                    "Proposition 4.2.5", "The strays make its h large. Do they trouble all three?"
                ),
                Guess("compression"),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="tenth",
            title="A tenth of the data",
            problem=lambda _: Variant(
                "With N at most 20,000 and no labels flipped, bring Corollary 4.2.9 below 40%. Do "
                "not draw again.",
                _START,
                _pulled_to(2).with_params(N=20_000),
            ),
            check=_makes_do,
            hint=(
                "Use all the points that you are allowed. Then watch the best h in the histogram "
                "as you change the circle, and make it as small as you can."
            ),
        ),
        Exercise(
            name="by-hand",
            title="Place the cut by hand",
            problem=_cut_problem,
            check=_is_the_cut,
            hint=(
                "Divide 4R_{max} by the least margin and square it: 1/γ_h² must be above that. "
                "For d, use a calculator, with log₂ x = ln x/ln 2."
            ),
            variants=len(_RADII),
        ),
    ),
    free=("view",),
)
