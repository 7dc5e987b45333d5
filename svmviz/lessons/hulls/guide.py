"""The steps of /hulls."""

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import moving, opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.hulls.exercises import ARROW, EXERCISES, SCORE
from svmviz.lessons.hulls.proof import PROOF
from svmviz.lessons.hulls.view import LESSON
from svmviz.scene.frame import BOARD

_START = opening(LESSON)

_HULLS = Show(
    layers=("hulls", "boundary", "band"),
    unlabelled=("hulls", "boundary", "band"),
    numbers=("margin",),
    relabel={"margin": r"\text{margin}"},
)


def _band_is_narrow(now: Attempt) -> bool:
    need(now["v"] != [0, 0], "The hulls now meet, so no band fits. Drag the point back a little.")
    return bool(now["margin"] < 1)


GUIDE = Guide(
    steps=(
        Step(
            name="inside",
            title="Only the outline counts",
            text=(
                "So far you have looked for the widest [band](band) by trial and error. "
                "This lesson shows a direct way to find it.\n\nImagine a loop of string pulled "
                "tight round all the blue points. The shape inside it is the [convex hull](hull) "
                "of the blue class, or just its hull. The orange class has a hull too. A straight "
                "line that has all the blue points on one side has their whole hull on that side. "
                "So the band must fit between the two hulls."
            ),
            ask="Point #3 lies inside the blue hull. If it moves to (3, 2), the margin…",
            then=(
                "The point is still inside, so the hull has not changed. The band only ever "
                "touches the outline of a hull."
            ),
            start=_START,
            solution=moving(_START, 3, (3, 2)),
            done=lambda now: now["margin"] == now.before["margin"],
            guesses=(
                Guess("grows", "Only the outline of a hull can touch the band. Does it change?"),
                Guess("stays as it is"),
                Guess("shrinks", "The point is still inside the hull, so the hull is no larger."),
            ),
            show=_HULLS,
        ),
        Step(
            name="shortest",
            title="The shortest arrow",
            text=(
                "Draw an arrow from any place in the orange hull to any place in the blue hull. "
                "The shortest such arrow is called [v*](v-star), and ‖v*‖ is its length.\n\n"
                "This arrow has to cross every empty band between the classes. So no band can be "
                "wider than v* is long. One band is exactly that wide: the one at a right angle "
                "to v*. The [margin](margin) is half the width of the band, so it is ‖v*‖/2. The "
                "ringed points, the [support vectors](support-vector), hold the ends of the arrow."
            ),
            ask="Drag a ringed point towards the other class, until the margin is below 1.",
            then=(
                "Wherever the points go, the [boundary](boundary) cuts v* in half at a right "
                "angle. To find the SVM is to find the shortest arrow between the hulls."
            ),
            start=_START,
            solution=moving(_START, 7, (0.8, 0)),
            done=_band_is_narrow,
            show=ARROW,
        ),
        Step(
            name="length",
            title="From the arrow to the rule",
            text=(
                "The rule gives each point x a [score](score) f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧. The "
                "vector [w](weight-vector) stands at a right angle to the boundary, and so does "
                "v*. So w points along v*, and only its length is left to find.\n\n"
                "The score must rise from −1 on the orange edge of the band to +1 on the blue "
                "edge. That is a rise of 2 over the distance ‖v*‖, so w has the length 2/‖v*‖. "
                "With its direction, this gives\n\n"
                "w = 2v*/‖v*‖²"
                "⟦\n\nThe chapter calls this vector w_Z, and its threshold b_Z. The Z stands for "
                "the training set.¦⟧"
            ),
            ask="Here v* = (2, 2). If the hulls come half as far apart, w becomes…",
            then="In a narrow band the score must rise steeply. So a small margin means a long w.",
            start=_START,
            solution=moving(_START, 7, (1, 0)),
            done=lambda now: now["w"] == [2 * entry for entry in now.before["w"]],
            guesses=(
                Guess("half as long", "The score must still rise by 2, over half the distance."),
                Guess("twice as long"),
                Guess("four times as long", "‖v*‖² falls to a quarter, but v* itself is halved."),
            ),
            show=SCORE,
        ),
        Step(
            name="meet",
            title="When the hulls meet",
            text=(
                "The hulls also tell us when no line can separate the classes.\n\n"
                "The second picture takes every arrow from the orange hull to the blue hull, and "
                "draws it from one starting point, 0. The tips of all these arrows fill the grey "
                "shape [V](all-arrows). The shortest arrow, v*, ends at the point of V that is "
                "nearest to 0. As the hulls come closer to each other, V comes closer to 0."
            ),
            ask="Drag an orange point into the blue hull, and watch V.",
            then=(
                "Now 0 is in V, so v* = 0. The cross marks a place that lies in both hulls. No "
                "line can have that place on both of its sides, so no line separates the classes."
            ),
            start=_START,
            solution=moving(_START, 7, (2.5, 1.5)),
            done=lambda now: now["v"] == [0, 0],
            show=Show(
                layers=("hulls", "v"),
                unlabelled=("hulls",),
                numbers=("v",),
                large=BOARD,
                small="difference",
            ),
        ),
    ),
    exercises=EXERCISES,
    proof=PROOF,
)
