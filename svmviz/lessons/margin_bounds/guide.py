"""The steps of /margin-bounds."""

import math
from dataclasses import replace

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import opening, with_handles
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.margin_bounds.exercises import EXERCISES
from svmviz.lessons.margin_bounds.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.scene.scene import Scene
from svmviz.theory import large_sample

# Each new N, noise or seed takes a job, so most scenes differ only in the handle.
_START = opening(LESSON)
_DRAWN = _START.with_params(view="drawn")
_N = 200_000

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
    exercises=EXERCISES,
    free=("view",),
)
