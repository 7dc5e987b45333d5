"""The steps and exercises of /margin-bounds."""

import math
from dataclasses import replace
from itertools import count

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import opening, with_handles
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.margin_bounds.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.scene.numbers import apart, plain
from svmviz.scene.scene import Scene
from svmviz.theory import bounds, large_sample

# Each new N, noise or seed takes a job, so most scenes differ only in the handle.
_START = opening(LESSON)
_DRAWN = _START.with_params(view="drawn")
_N = 200_000
# At these radii the opening sample's best cut is the first one below its least training margin.
_RADII = (5, 3.5, 7)
_LEAST_MARGIN = 2.285

_PULLED = Show(layers=("ball", "cut", "moves"), numbers=("h", "corollary_bound"))
_MARGINS = Show(numbers=_PULLED.numbers, large="margins")


def _pulled_to(radius: float) -> Scene:
    return with_handles(_START, radius=(0, radius))


def _corollary(attempt: Attempt) -> float:
    """No guarantee counts as 1."""
    return float(attempt.get("corollary_bound") or 1)


def _share_with_margins(attempt: Attempt, low: float, high: float) -> float:
    """The share of the training points, as drawn, whose margins are in this range."""
    N = int(attempt.setting("N"))
    counts = large_sample.study(N, attempt.setting("noise"), attempt.scene.seed).plain.histogram
    starts = large_sample.BINS[:-1]
    return float(counts[(low <= starts) & (starts < high)].sum() / N)


def _compression_wins(attempt: Attempt) -> bool:
    study = large_sample.study(_N, 0.0, attempt.scene.seed)
    compression, transductive = (
        study.others[name][study.sizes.index(_N)] or 1 for name in ("compression", "transductive")
    )
    return compression < transductive < _corollary(attempt)


def _makes_do(attempt: Attempt) -> None:
    attempt.keep("seed")
    need(attempt.setting("noise") == 0, "Leave the share of wrong labels at 0.")
    need(attempt.setting("view") in ("sample", "chart"), "Go back to the view “Pulled in”.")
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
    B = plain(bound or 1, 4)
    d = -_N * math.log1p(-(bound or 1) / 2)  # the formula for B, solved for d
    return Variant(
        f"The points are pulled in to [R_{{max}}](r-max) = {radius:g}, and the least training "
        f"margin is {_LEAST_MARGIN}. For a dimension h, the [cut](cut) lies at 4R_{{max}}γ_h. "
        "Here 1/γ_h² is h − 1 for even h, and (h − 1)(1 − 1/h²) for odd h.\n\nFind the least h "
        "whose cut is below every training margin. Then find the bound B, as a decimal with "
        "three digits. Use N = 200,000, n = 2N and ε = 0.05.\n\nd = ln(20n)·(h·log₂(4en/h) + 1) "
        "+ ln(2h(h + 1)·16/ε)\n\nB = 2(1 − exp(−d/N))",
        _pulled_to(radius),
        {"h": str(h), "B": B},
        working=(
            f"1/γ_h² must be above (4·{radius:g}/{_LEAST_MARGIN})² = "
            f"{plain((4 * radius / _LEAST_MARGIN) ** 2, 4)}. For h = {h - 1} it is only "
            f"{plain(bounds.variance_ratio(h - 1), 4)}, and for h = {h} it is "
            f"{plain(bounds.variance_ratio(h), 4)}. So h = {h}.\n\nWith this h and n = 400,000, "
            f"the formula gives d = {d:,.0f}. So B = 2(1 − exp(−{d:,.0f}/200,000)) = {B}."
        ),
    )


def _is_the_cut(attempt: Attempt) -> None:
    radius, h = attempt.start.handles["radius"][1], attempt.whole("h")
    need(
        attempt.scene.handles == attempt.start.handles,
        "Leave the circle as it was. Undo, or reset.",
    )
    need(h >= 2, "The ladder of margins starts at h = 2.")
    place = apart(4 * radius * bounds.gamma(h), _LEAST_MARGIN, digits=4)
    cut = f"With h = {h} the cut is at {place}."
    need(h >= _least_h(radius), f"{cut} That is not below {_LEAST_MARGIN}.")
    need(h == _least_h(radius), f"{cut} That is low enough, but a smaller h will do too.")
    bound, typed = _corollary(attempt), attempt.typed("B")
    need(
        not attempt.gave("B", 100 * bound),
        f"{typed} is 100 times B. Give B as a decimal, or add the sign %.",
    )
    need(
        not attempt.gave("B", bound / 2), f"{typed} is 1 − exp(−d/N), and the factor 2 is missing."
    )
    side = "large" if attempt.number("B") > bound else "small"
    need(attempt.gave("B", bound), f"h is right, but {typed} is too {side}. One log has base 2.")


GUIDE = Guide(
    steps=(
        Step(
            name="distances",
            title="A margin for every point",
            text=(
                "What can we promise about points that have not arrived yet? Our last bound had "
                "to see the [shadow sample](shadow), and it needed an empty band. This lesson "
                "drops both demands.\n\nHere are two tight clusters, each about 3 from the line, "
                "and 1 point in 2,000 lies far out. There are 200,000 training points, and as "
                "many shadow points. The board draws only 200 of them, and the 60 "
                "furthest.\n\nGive [each point a margin](point-margin) of its own: its distance "
                "from the line. It counts as negative if the point is on the wrong side."
            ),
            ask=(
                "Suppose that 5% of the points get the wrong label. Their margins will mostly be "
                "near…"
            ),
            then=(
                "The chart counts the training points at each margin, on a scale that rises in "
                "powers of 10. The tall hill near +3 has the right labels, and the lower one near "
                "−3 the wrong ones. No line separates the classes now, but most points still have "
                "a wide margin."
            ),
            start=_DRAWN,
            solution=_DRAWN.with_params(noise=0.05),
            done=lambda now: _share_with_margins(now, -3.8, -2.2) > 0.045,
            guesses=(
                Guess("−3"),
                Guess("0", "The points do not move, so they are still about 3 from the line."),
                Guess("+3", "With the other label, a point is on the wrong side of the line."),
            ),
            show=Show(),
            show_after=Show(large="margins"),
        ),
        Step(
            name="cut",
            title="Count the close points as errors",
            text=(
                "We go back to right labels, with 400,000 training points. Choose a distance, "
                "called the [cut](cut). Be strict, and count a training point as an error unless "
                "its [margin](point-margin) is above the cut.\n\nIn return, we need not tell "
                "apart lines that give almost the same scores. A [short list](short-list) can "
                "stand in for them all. Its [dimension](fat-dimension) h depends on the cut, and "
                "on the [radius R](radius) that holds all the points, now measured from the "
                "origin:\n\nh ≈ (4R/cut)²\n\nHere R is about 16 and the cut is at 2.3, so h is "
                "about 770."
            ),
            ask=(
                "A cut at 4 would bring h down to about 256. How many training points would then "
                "count as errors?"
            ),
            then=(
                "A higher cut gives a smaller h, but more errors. Theorem 4.2.8 lets you choose "
                "the cut that gives the lowest bound. Here that is at the foot of the hill."
            ),
            start=_DRAWN.with_params(N=400_000),
            solution=_DRAWN.with_params(N=400_000),
            done=lambda now: _share_with_margins(now, -math.inf, 4) > 0.99 and now["h"] == 769,
            guesses=(
                Guess("almost none", "Every margin up to the cut counts. Where is the hill?"),
                Guess("about half", "That would be so for a cut at 3, in the middle of the hill."),
                Guess("almost all"),
            ),
            show=Show(layers=("ball", "cut"), numbers=("h",), large="margins", small=BOARD),
        ),
        Step(
            name="unseen",
            title="How many points does it take?",
            text=(
                "Theorem 4.2.8 turns the dimension h, the errors under the [cut](cut) and the "
                "number of training points N into a [bound](bound). It holds for every line at "
                "once, however that line was found.\n\nThis line could hardly be better: its "
                "[shadow error](shadow-error) is 0%. Yet with N = 200,000, the bound is still "
                "above 100%, so it gives no guarantee."
            ),
            ask="Raise N until the theorem gives a guarantee.",
            then=(
                "Even a weak promise takes over 200,000 points. The trouble is the large h. It "
                "comes from the large [radius R](radius), and R is large only because 1 point in "
                "2,000 lies far out."
            ),
            start=_DRAWN,
            solution=_DRAWN.with_params(N=400_000),
            done=lambda now: now.get("quantile_bound") is not None,
            show=Show(
                layers=("ball", "cut"),
                controls=("params.N",),
                numbers=("shadow_error", "quantile_bound"),
            ),
        ),
        Step(
            name="pull",
            title="Pull in the far points",
            text=(
                "There is a simple cure. Draw a circle of radius [R_{max}](r-max) round the "
                "origin. Pull every point that lies outside it straight in, on to the circle. The "
                "rule does the same to each new point before it gives a label.\n\nNow R_{max} "
                "takes the place of R, and we know it without seeing any new point. The theorem "
                "with this change is Corollary 4.2.9."
            ),
            ask="Drag the handle on the purple circle inwards, until the bound is below 10%.",
            then=(
                "A smaller radius gives a much smaller h. The 200,000 points and the line are the "
                "same as before, but now they give a useful guarantee."
            ),
            start=_pulled_to(10),
            solution=_pulled_to(3),
            done=lambda now: _corollary(now) < 0.1,
            show=_PULLED,
        ),
        Step(
            name="limit",
            title="How far does that go?",
            text=(
                "Can we make the bound as low as we like, with an ever smaller circle?\n\nAt "
                "[R_{max}](r-max) = 2, both clusters are outside the circle, so every point has "
                "been pulled on to it. Almost all the [margins](point-margin) are now close to 2, "
                "and the [cut](cut) is just under them. The bound is 5.6%."
            ),
            ask="If the circle’s radius is halved, from 2 to 1, the bound…",
            then=(
                "The margins and the cut are halved with the radius, "
                "so h stays at 19. Once again, only the ratio of the radius to the margin counts."
            ),
            start=_pulled_to(2),
            solution=_pulled_to(1),
            done=lambda now: math.isclose(_corollary(now), _corollary(now.before), rel_tol=0.01),
            guesses=(
                Guess("falls to a quarter", "That needs the same cut. Do the margins stay at 2?"),
                Guess("hardly changes"),
                Guess("doubles", "The margins do get smaller, but so does the radius."),
            ),
            show=_MARGINS,
        ),
        Step(
            name="noise",
            title="Some wrong labels",
            text=(
                "Real data has mistakes in it. The simplest bound of this kind, called the margin "
                "bound, asks that every training point has a positive [margin](point-margin). A "
                "single point on the wrong side ruins it, however large N is.\n\nCorollary 4.2.9 "
                "only counts the points under the [cut](cut). With [R_{max}](r-max) = 3 and no "
                "wrong labels, it gives 7.9%."
            ),
            ask="If 5% of the points get the wrong label, the bound of the corollary will…",
            then=(
                "It gives 22.1%, for a [shadow error](shadow-error) of 5%. The wrong points have "
                "negative margins, so they are simply counted as errors. This is why the bound "
                "also suits a [soft margin](soft-margin)."
            ),
            start=_pulled_to(3),
            solution=_pulled_to(3).with_params(noise=0.05),
            done=lambda now: _corollary(now.before) + 0.05 < _corollary(now) < 1,
            guesses=(
                Guess("rise, but stay below 100%"),
                Guess("stay near 7.9%", "On which side of the cut does a wrong point fall?"),
                Guess("give no guarantee", "The corollary allows some points on the wrong side."),
            ),
            show=_MARGINS,
        ),
        Step(
            name="compare",
            title="All the bounds together",
            text=(
                "You have now met three ways to [bound](bound) the error on a shadow "
                "sample.\n\nCompression works for a rule that a [few training "
                "points](compression-set) can rebuild. The “empty band” bound (Proposition 4.2.5) "
                "works for a rule with no point in its band, and must see the shadow points. The "
                "“pulled in” bound (Corollary 4.2.9) works for every line, and sees only the "
                "training points."
            ),
            ask="On these two clusters, with no wrong labels, which of the three bounds is lowest?",
            then=(
                "Compression gives 0.03%, “empty band” 0.5% and “pulled in” 7.9%. The chart shows "
                "every bound of the course against N. “Not pulled in” is Theorem 4.2.8, and here "
                "the margin bound lies almost on top of it. The lowest curve, from the number of "
                "support vectors [N_{SV}](n-sv), bounds only the average error.\n\n"
                "The most general promise needs the most data. Its value is in the idea: a wide "
                "margin limits the error, in any number of dimensions."
            ),
            start=_pulled_to(3),
            solution=_pulled_to(3).with_params(view="chart"),
            done=_compression_wins,
            guesses=(
                Guess(
                    "pulled in",
                    "It needs 200,000 points for 7.9%. Did the others need so many?",
                ),
                Guess(
                    "empty band",
                    "The far points make its h large. Do they trouble all three?",
                ),
                Guess("compression"),
            ),
            show=replace(
                _PULLED,
                numbers=("corollary_bound",),
                relabel={"corollary_bound": r"\text{“pulled in” bound}"},
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="tenth",
            title="A tenth of the data",
            problem=lambda _: Variant(
                "You can afford only 20,000 training points. Set N to 20,000 or less, and choose "
                "the circle so that the [bound](bound) of Corollary 4.2.9 is below 40%.",
                _START,
                _pulled_to(2).with_params(N=20_000),
                working=(
                    "More points always help, so take all 20,000. With R_{max} = 5, the best cut "
                    "has h = 76 and the bound is 96%. Shrink the circle to 3, and h = 29 gives "
                    "48%. At R_{max} = 2, h is down to 19 and the bound is 34.8%. A smaller "
                    "circle gains nothing more."
                ),
            ),
            check=_makes_do,
            hint=(
                "Use all the points that you are allowed. Then watch h as you drag the handle, "
                "and make it as small as you can."
            ),
            show=replace(_PULLED, controls=("params.N",)),
        ),
        Exercise(
            name="by-hand",
            title="Place the cut by hand",
            problem=_cut_problem,
            check=_is_the_cut,
            hint=(
                "Divide 4R_{max} by the least margin, and square the result. 1/γ_h² must be above "
                "that. For d, use a calculator, with log₂ x = ln x/ln 2."
            ),
            variants=len(_RADII),
            show=_MARGINS,
        ),
    ),
    free=("view",),
)
