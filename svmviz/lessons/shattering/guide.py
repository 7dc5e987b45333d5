"""The steps of /shattering."""

from dataclasses import replace

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import adding, moving, opening, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.shattering.exercises import EXERCISES, made_by_lines, ring
from svmviz.lessons.shattering.proof import PROOF
from svmviz.lessons.shattering.view import LESSON
from svmviz.scene.frame import BOARD
from svmviz.theory.shattering import radon

_FOUR = opening(LESSON)
_THREE = with_points(_FOUR, [(0, 4)], [(-4, -2), (4, -2)])
_NESTED = moving(_FOUR, 1, (1, -1))

_TILES = Show(layers=("boundary",), numbers=("made", "all"), large="labellings")
_BOARD_AND_TILES = Show(numbers=("made", "all"), small="labellings")


def _lie_in_a_row(now: Attempt) -> bool:
    now.keep_apart()
    return made_by_lines(now) == 6


def _has_outgrown_the_lines(now: Attempt) -> bool:
    now.keep_apart()
    has_added = len(now.y) > len(now.start.data.points)
    return has_added and 4 * made_by_lines(now) < 2 ** len(now.y)


def _two_against_two(attempt: Attempt) -> bool:
    if len(attempt.y) != 4:
        return False
    labels, witness = radon(attempt.X)
    return bool(labels.sum() == 0 and witness.weights.all())


GUIDE = Guide(
    steps=(
        Step(
            name="labellings",
            title="How much can a line do?",
            text=(
                "A line gets all your training points right. Should you be impressed? Not if "
                "some line would have fitted them whatever their colours. So we need to measure "
                "how flexible a [family of rules](family), such as all straight lines, is.\n\n"
                "A [labelling](labelling) is one way to colour each point blue or orange. Three "
                "points have 2 × 2 × 2 = 8 labellings. A line makes a labelling if it has all the "
                "blue points on one side and all the orange points on the other."
            ),
            ask="How many of the 8 labellings of these three points can lines make?",
            then=(
                "Each small picture is one labelling. For the two with a single colour, any line "
                "far away will do. When a family can make every labelling, we say that it "
                "[shatters](shatter) the points."
            ),
            start=_THREE,
            solution=_THREE,
            done=lambda now: now["made"] == 8,
            guesses=(
                Guess("3", "A line can cut off each corner, and either side can be the blue one."),
                Guess("6", "What about a line that has all three points on the same side?"),
                Guess("all 8"),
            ),
            show=Show(layers=("boundary",)),
            show_after=_TILES,
        ),
        Step(
            name="three",
            title="Three points in a row",
            text=(
                "Lines [shatter](shatter) the corners of this triangle. Do they shatter any three "
                "points, wherever those lie?\n\n"
                "The small pictures show all 8 [labellings](labelling), and follow as you drag. A "
                "picture turns red when no line can make its labelling. The one with the bold "
                "frame has the same colours as the board."
            ),
            ask="Turn on Snap, and drag #1 onto the segment between the other two points.",
            then=(
                "Two labellings now fail: no line separates the middle point from both ends. Such "
                "failures are good news. A family that cannot fit everything tells us something "
                "when it does fit."
            ),
            start=_THREE,
            solution=moving(_THREE, 1, (0, -2)),
            done=_lie_in_a_row,
            show=replace(_BOARD_AND_TILES, tools=("snap",)),
        ),
        Step(
            name="four",
            title="A fourth point",
            text=(
                "Four points have 16 [labellings](labelling), and lines make 14 of these. In the "
                "two that fail, opposite corners share a colour. The blue diagonal then crosses "
                "the orange one. So the [hulls](hull) of the two colours meet, and no line can "
                "separate them.\n\n"
                "Perhaps the points are just badly placed. Let us try a shape that has no "
                "crossing diagonals."
            ),
            ask="If #1 moves inside the triangle of the other three points, lines will make…",
            then=(
                "The diagonals are gone, but there is a new problem. No line separates the inner "
                "point from the three around it. Again two labellings fail."
            ),
            start=_FOUR,
            solution=_NESTED,
            done=lambda now: now["made"] == 14,
            guesses=(
                Guess("all 16", "Try every way to give one point a colour of its own."),
                Guess("15", "Swap the colours of a labelling that fails. Can a line make that?"),
                Guess("14 again"),
            ),
            show=replace(_TILES, layers=(), small=BOARD),
        ),
        Step(
            name="radon",
            title="Never four",
            text=(
                "No placing works. Any four points in the plane can be split into two groups "
                "whose [hulls](hull) meet. Such a split is called a [Radon partition](radon), and "
                "no line can make that labelling.\n\n"
                "The board now colours the points in this way, wherever you put them. The cross "
                "marks a place that lies in both hulls."
            ),
            ask="Drag #1 out of the triangle, until two points are blue and two are orange.",
            then=(
                "So lines shatter some sets of 3 points, but no set of 4. The largest number of "
                "points that a family can shatter is its [VC dimension](vc-dimension), written h. "
                "For lines, h = 3."
            ),
            start=_NESTED.with_params(view="radon"),
            solution=_FOUR.with_params(view="radon"),
            done=_two_against_two,
            show=Show(layers=("hulls",)),
        ),
        Step(
            name="curves",
            title="A family without a limit",
            text=(
                "The [VC dimension](vc-dimension) belongs to a [family of rules](family), and a "
                "more flexible family has a larger one. Here are the 16 labellings of four points "
                "again, with the two that lines cannot make.\n\n"
                "An SVM with the [Gaussian kernel](gaussian) can bend its boundary. It can put a "
                "bump of the right colour on every point."
            ),
            ask="Change the family of rules from lines to Gaussian.",
            then=(
                "Gaussian rules [shatter](shatter) any number of distinct points, so their VC "
                "dimension is infinite. For them, a training error of 0 proves nothing by itself. "
                "The next lesson shows how the margin helps."
            ),
            start=_FOUR,
            solution=_FOUR.with_params(rules="gaussian"),
            done=lambda now: now.setting("rules") == "gaussian" and now["made"] == now["all"],
            show=replace(_TILES, controls=("params.rules",)),
        ),
        Step(
            name="count",
            title="The count falls behind",
            text=(
                "With more points, lines fall further and further behind. Each new point doubles "
                "the number of [labellings](labelling), so n points have 2ⁿ. But a family of "
                "[VC dimension](vc-dimension) h makes at most [Φ](phi) (phi) of them. Φ is the "
                "number of ways to pick at most h of the n points.\n\n"
                "The chart shows 2ⁿ, and Φ for lines, where h = 3. Its cross is the number of "
                "labellings that lines make of your points."
            ),
            ask=(
                "Click the board to add points, until lines make under a quarter of all labellings."
            ),
            then=(
                "Φ grows only like n³, far more slowly than 2ⁿ. Few labellings mean few ways to be "
                "lucky, as in the lesson on compression. That is how a small VC dimension gives a "
                "[bound](bound) on the test error."
            ),
            start=ring(6),
            solution=ring(8),
            done=_has_outgrown_the_lines,
            show=Show(numbers=("made", "phi", "all"), small="growth", tools=("add",)),
        ),
        Step(
            name="split",
            title="One point at a time",
            text=(
                "Why are there so few [labellings](labelling)? Add the points one by one. In each "
                "labelling of the old points, lines allow the new point either one colour or "
                "both.\n\n"
                "Here the ringed point came last. The other three have 8 labellings, and 6 of "
                "them allow it both colours. These give the 6 pairs of purple pictures. So the "
                "count rose from 8 to 8 + 6 = 14."
            ),
            ask="A fifth point arrives inside the hull of these four. Lines will make…",
            then=(
                "The count is 14 + 8 = 22. The 8 labellings that allow both colours shatter at "
                "most h − 1 points, because the new point could join any set that they shatter. "
                "[Φ](phi) obeys the same kind of sum, so by induction the count never exceeds it."
            ),
            start=_FOUR.with_params(view="split"),
            solution=adding(_FOUR, (0, 1.5), 1).with_params(view="split"),
            done=lambda now: (now["traces"], now["twins"], now["made"]) == (14, 8, 22),
            guesses=(
                Guess("14 still", "A line can often slide across the new point, and no other."),
                Guess("between 14 and 28"),
                Guess("28, twice as many", "If the old four are all blue, can it be orange?"),
            ),
            show=Show(
                numbers=("traces", "twins", "made"),
                relabel={
                    "traces": r"\text{made without the last point}",
                    "twins": r"\text{those that allow it both colours}",
                },
                large="labellings",
            ),
            deeper=True,
        ),
    ),
    exercises=EXERCISES,
    proof=PROOF,
    free=("labels", "view", "rules", "four"),
)
