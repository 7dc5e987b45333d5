"""The steps of /more-classes: the votes, the largest score, and where each is in trouble."""

from svmviz.kit.attempt import GO_BACK, Attempt, need
from svmviz.kit.scenes import adding, opening, with_handles
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.more_classes.exercises import EXERCISES
from svmviz.lessons.more_classes.view import LESSON

_PENGUINS = opening(LESSON)
_PINWHEEL = opening(LESSON, "tie")
_REST = _PINWHEEL.with_params(view="rest")
_UNCLAIMED = with_handles(_REST, new=(-0.6, 0.1))
_ROW = opening(LESSON, "row", view="rest")
_WITH_FOUR_NAMES = _PINWHEEL.but(
    data=_PINWHEEL.data.but(classes=(*_PINWHEEL.data.classes, "class 4"))
)
_CLAIMS = ("regions", "lines", "unclaimed", "contested")
_IN_FULL = {
    "pair_fits": r"\text{SVMs, one against one}",
    "rest_fits": r"\text{SVMs, one against the rest}",
}
_ORANGE = 1  # its position among the classes


def _orange_wins_unclaimed(now: Attempt) -> bool:
    return bool(now["scores"][_ORANGE] == max(now["scores"]) < 0)


def _only_the_rest_gives_up(now: Attempt) -> bool:
    return bool(now["pair_errors"] == 0 and now["scores"][_ORANGE] == -1)


def _has_four_classes(now: Attempt) -> bool:
    classes = len(set(now.y))
    need(classes < 5, f"That makes five classes, and this step needs four. {GO_BACK}")
    need(
        classes == 4 or len(now.y) == len(_PINWHEEL.data.points),
        "Your point joined one of the old classes. Press “New class”, and then add another.",
    )
    return classes == 4


_STEPS = (
    Step(
        name="votes",
        title="Which of three species?",
        text=(
            "These penguins belong to three species: Adelie (blue), Chinstrap (orange) and Gentoo "
            "(green). We measure the bill of a new penguin. Which species is it? One SVM cannot "
            "say, because it knows only two [classes](class).\n\n"
            "So we fit three SVMs, one for each pair of species. Each sees only the penguins of "
            "its two species, and draws one line. At a new point, each SVM votes for one of its "
            "two. The species with the most votes wins, and the place gets its colour. This method "
            "is called [one against one](one-against-one)."
        ),
        ask="Drag the new point to a place where Chinstrap gets two votes.",
        then=(
            "Chinstrap has won both of its contests. The third SVM has never seen a Chinstrap, so "
            "it must vote for another species. Its one vote cannot beat two. The next step "
            "explains the small purple triangle."
        ),
        start=_PENGUINS,
        solution=with_handles(_PENGUINS, new=(58.0, 21.0)),
        done=lambda now: now["votes"][_ORANGE] == 2,
        show=Show(layers=("regions", "lines", "ties"), small="votes"),
    ),
    Step(
        name="tie",
        title="A vote with no winner",
        text=(
            "Here is a smaller example, with a blue, an orange and a green class. Again there are "
            "three lines and three votes.\n\n"
            "The three SVMs were fitted separately, so nothing makes them agree. Think of three "
            "football teams. The first can beat the second, and the second can beat the third, "
            "while the third beats the first."
        ),
        ask="Drag the new point to a place where each class gets exactly one vote.",
        then=(
            "All through this triangle, the vote is a [tie](tie). A program must still give an "
            "answer. This page takes the first of the tied classes, which is blue, and so does "
            "scikit-learn. That is only a habit: the points give no reason for it."
        ),
        start=_PINWHEEL,
        solution=with_handles(_PINWHEEL, new=(0.0, 0.0)),
        done=lambda now: now["votes"] == [1, 1, 1],
        show=Show(layers=("lines",), small="votes"),
        show_after=Show(layers=("regions", "lines", "ties"), small="votes"),
    ),
    Step(
        name="rest",
        title="One against the rest",
        text=(
            "There is a second method. Fit one SVM for each class. It sees all the points, and "
            "asks one question: is this my class, or not? This is called "
            "[one against the rest](one-against-the-rest).\n\n"
            "Each line now has the colour of its class. On that class’s side of the line, the "
            "[score](score) is above 0, and we say that the class [claims](claim) the place. If "
            "exactly one class claims a place, the answer is clear, and the place has its colour."
        ),
        ask="Drag the new point to a place that no class claims.",
        then=(
            "In the grey triangle all three scores are below 0, so every SVM says “not mine”. In "
            "the purple corners there is the opposite trouble: two SVMs both say “mine”."
        ),
        start=_REST,
        solution=_UNCLAIMED,
        done=lambda now: max(now["scores"]) < 0,
        show=Show(layers=("regions", "lines"), small="scores"),
        show_after=Show(layers=_CLAIMS, small="scores"),
    ),
    Step(
        name="largest",
        title="The largest score decides",
        text=(
            "A [score](score) says more than yes or no. A score of −0.2 is a weak “not mine”, and "
            "a score of −2 is a strong one. So we compare the scores, and give the point to the "
            "class with the largest.\n\n"
            "No class [claims](claim) this new point. The chart shows its three scores."
        ),
        ask="Which class does the new point get?",
        guesses=(
            Guess("Blue", "Blue would win a tie, but these scores are not equal."),
            Guess("Orange"),
            Guess("Green", "Green has the longest bar, but it points down: that score is least."),
        ),
        then=(
            "The orange score is the nearest to 0, so it is the largest. The same rule decides "
            "where two classes claim a place. Now every place has a class, and the borders lie "
            "where two scores are equal."
        ),
        start=_UNCLAIMED,
        solution=_UNCLAIMED.with_params(settle=True),
        done=_orange_wins_unclaimed,
        show=Show(layers=_CLAIMS, small="scores"),
    ),
    Step(
        name="middle",
        title="A class in the middle",
        text=(
            "Do the two methods give the same answers? Here three classes lie in a row, with wide "
            "gaps between them. It looks like an easy problem.\n\n"
            "Think about the lines that each method needs. [One against one](one-against-one) "
            "needs a line between each pair. [One against the rest](one-against-the-rest) needs "
            "a line with one class on one side, and both other classes on the other side."
        ),
        ask="Which method can find all the lines that it needs?",
        guesses=(
            Guess(
                "Both", "Try to find one line with orange on one side and the rest on the other."
            ),
            Guess("Only “one against one”"),
            Guess(
                "Only “one against the rest”", "Any two of these classes have a line between them."
            ),
        ),
        then=(
            "No line cuts orange from the rest. Its SVM gives up, and gives every place the score "
            "−1. So orange wins only in a narrow strip, where the other two scores are even lower. "
            "In the red strips, the two methods differ. The new point lies close to the orange "
            "points, and yet one against the rest calls it blue."
        ),
        start=_ROW,
        solution=_ROW.with_params(view="compare"),
        done=_only_the_rest_gives_up,
        show=Show(),
        show_after=Show(layers=("regions", "disputed"), small="both"),
    ),
    Step(
        name="fourth",
        title="One more class",
        text=(
            "With three classes, each method fits three SVMs. That changes when there are more.\n\n"
            "For k classes, [one against the rest](one-against-the-rest) fits k SVMs. "
            "[One against one](one-against-one) fits one for each pair. Each of the k classes "
            "meets k − 1 others, which makes k(k − 1). That counts each pair twice, so there are "
            "k(k − 1)/2 pairs. For three classes, this is 3 × 2 / 2 = 3."
        ),
        ask="Press “New class” under the board. Then click an empty corner to add its first point.",
        then=(
            "Four classes make six pairs, and ten would make 45. But each of those SVMs sees only "
            "two classes, so it is quick to fit. In Explore you can draw up to five classes, or "
            "import a table that has them."
        ),
        start=_PINWHEEL,
        solution=adding(_WITH_FOUR_NAMES, (-3.5, -4), 4),
        done=_has_four_classes,
        show=Show(
            layers=("regions", "lines", "ties"),
            unlabelled=("lines",),
            numbers=("pair_fits", "rest_fits"),
            relabel=_IN_FULL,
            tools=("add",),
        ),
    ),
)

GUIDE = Guide(steps=_STEPS, exercises=EXERCISES)
