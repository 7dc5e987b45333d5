"""The steps and exercises of the start page."""

import math

from svmviz.kit.attempt import Attempt, Wrong, need
from svmviz.kit.scenes import adding, listing, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.start.view import LESSON
from svmviz.scene.numbers import apart, plain
from svmviz.svm.kernels import Gaussian, Linear

_START = opening(LESSON)
_PLUS, _MINUS = [(1, 1.5), (4, 3.5), (1, 4), (4, 0.5)], [(-1.5, -1), (-4, 0), (-3.5, -3), (-1, -4)]
_FEW = with_points(_START, _PLUS, _MINUS)
_STRAY = with_points(_START, [*_PLUS, (-2.5, -2)], _MINUS)
_RING = with_points(
    _START,
    [(0, 1), (1, -0.5), (-1, -0.5)],
    [(3.5, 0), (2, 3), (-2, 3), (-3.5, 0), (-2, -3), (2, -3)],
)
_ERASED = with_points(_START, [(2, 1), (4, 3), (1, 4)], [(-4, -1), (-2, -3), (1, -4.5)])
_TO_ERASE = adding(_ERASED, (0, 0), -1)
_FOUR = with_points(_START, [(-2, 2), (2, 2)], [(-2, -2), (2, -2)])
# The distance within each pair is a short decimal.
_PAIRS = (((2, 3), (-1, -1)), ((4, 2), (-4, -4)), ((-3, 1), (3, -1.5)), ((-2, 4), (2.5, -2)))


def _is_wider_by_erasing(attempt: Attempt) -> None:
    attempt.keep("kernel", "lam")
    now, then = (
        list(zip(scene.data.points, scene.data.labels, strict=True))
        for scene in (attempt.scene, attempt.start)
    )
    need(set(now) <= set(then), "A point has been added, moved or flipped. Undo, or reset.")
    need(len(set(now)) == len(then) - 1, "Erase exactly one of the seven points.")
    margin = attempt["margin"]
    need(
        margin > 2.5,
        f"The margin is {apart(margin, 2.5)}, and must be above 2.5. Undo, and try another point.",
    )


def _defeats_every_line(attempt: Attempt) -> None:
    attempt.keep("kernel", "lam")
    attempt.move_at_most(1)
    attempt.keep_apart()
    if svm := attempt.fitted:
        raise Wrong(f"A line still separates them, with a margin of {plain(svm.margin)}.")


def _pair_problem(seed: int) -> Variant:
    plus, minus = _PAIRS[seed]
    scene = with_points(_START, [plus], [minus])
    return Variant(
        f"There are only two points. What is the margin of the widest band? {listing(scene)}",
        scene,
        {"margin": plain(math.dist(plus, minus) / 2)},
    )


def _is_the_margin(attempt: Attempt) -> None:
    margin, typed = attempt.svm.margin, float(attempt.number("margin"))
    quoted = attempt.typed("margin")
    need(typed > 0, "A margin is a distance, and here it is above 0.")
    need(
        not attempt.gave("margin", 2 * margin),
        f"{quoted} is the whole width of the band. The margin is measured from its middle.",
    )
    fault = "does not fit between the points" if typed > margin else "leaves room to spare"
    need(
        attempt.gave("margin", margin),
        f"A margin of {quoted} means a band {apart(2 * typed, 2 * margin)} wide, which {fault}.",
    )


GUIDE = Guide(
    steps=(
        Step(
            name="add",
            title="A rule from examples",
            text=(
                "Each point is an example with a label: blue circles are the class +1, and orange "
                "squares −1. A classifier is a rule that labels any new point. This one asks "
                "which side of the solid line it is on."
            ),
            ask=(
                "Click or tap empty space to add a point. The circle and the square above the "
                "board choose its class."
            ),
            then=(
                "A support vector machine, or SVM, works out its line from the examples, afresh "
                "at each change. The arrows above the board undo and redo."
            ),
            start=_START,
            solution=adding(_START, (-1.5, 2), 1),
            done=lambda now: len(now.y) > len(now.before.y),
        ),
        Step(
            name="band",
            title="The band and the margin",
            text=(
                "Many lines keep the two classes apart. The SVM takes the one with the widest "
                "empty band around it. The margin is half the band’s width: the distance from the "
                "line to the nearest point. The tinted shapes and the arrow v* come in a later "
                "lesson."
            ),
            ask="Drag a ringed point towards the other class, until the margin is below 1.",
            then=(
                "The ringed points touch the band and hold it in place. They are the support "
                "vectors, which give the machine its name."
            ),
            start=_FEW,
            solution=moving(_FEW, 1, (0, -0.2)),
            done=lambda now: now["margin"] < 1,
        ),
        Step(
            name="far",
            title="Which points matter?",
            text=(
                "The points are numbered, and pointing at one shows its number. #2 is the blue "
                "circle at the top right, at (4, 3.5)."
            ),
            ask="If #2 moves in to (2.5, 2), still outside the band, the line…",
            then=(
                "The band is still empty, and the ringed points still allow no wider one. The "
                "other points can go anywhere on their own side of the band, and the line will "
                "not notice."
            ),
            start=_FEW,
            solution=moving(_FEW, 2, (2.5, 2)),
            done=lambda now: (now["w"], now.svm.b) == (now.before["w"], now.before.svm.b),
            guesses=(
                Guess("shifts towards orange", "Only a point that reaches the band can push it."),
                Guess("turns a little", "Which points hold the band in place? Is #2 one of them?"),
                Guess("stays where it is"),
            ),
        ),
        Step(
            name="soften",
            title="When no line will do",
            text=(
                "A blue point has strayed among the orange ones, so no band is empty. The ⟦λ¦C⟧ "
                "slider sets a price for points that enter the band or cross it. At ∞ none may: "
                "that is called a hard margin."
            ),
            ask="Drag the ⟦λ¦C⟧ slider to the left, away from ∞.",
            then=(
                "The SVM now puts up with an error, a point on the wrong side of the line. The "
                "lesson “The box constraint” says how it weighs such points against a wide band."
            ),
            start=_STRAY,
            solution=_STRAY.with_params(lam=1.0),
            done=lambda now: math.isfinite(now.lam) and now["errors"] > 0,
        ),
        Step(
            name="bend",
            title="A boundary that bends",
            text=(
                "Here orange surrounds blue, and every straight line makes errors. A kernel is a "
                "way of comparing points that lets the boundary between the classes bend."
            ),
            ask="Under “Kernel”, choose “Gaussian”.",
            then=(
                "This is still the widest band, but found in a space of more dimensions, where it "
                "is flat. Later lessons go there. First comes the straight line, in “The widest "
                "band”."
            ),
            start=_RING,
            solution=_RING.but(kernel=Gaussian(2)),
            done=lambda now: not isinstance(now.scene.kernel, Linear) and now["errors"] == 0,
        ),
    ),
    exercises=(
        Exercise(
            name="erase",
            title="One point in the way",
            problem=lambda _: Variant(
                "Choose Erase above the board, and remove one point to get a margin above 2.5.",
                _TO_ERASE,
                _ERASED,
            ),
            check=_is_wider_by_erasing,
            hint=(
                "Only a ringed point holds the band back. Which has the most empty room behind it?"
            ),
        ),
        Exercise(
            name="defeat",
            title="Defeat every line",
            problem=lambda _: Variant(
                "Move one of these four points so that no straight line separates the classes. "
                "Leave the kernel and ⟦λ¦C⟧ as they are.",
                _FOUR,
                moving(_FOUR, 3, (-1, 4)),
            ),
            check=_defeats_every_line,
            hint=(
                "A line with both blue points on one side has the whole segment between them on "
                "that side. The same goes for orange. How could the two segments make that "
                "impossible?"
            ),
        ),
        Exercise(
            name="by-hand",
            title="A margin by hand",
            problem=_pair_problem,
            check=_is_the_margin,
            hint=(
                "Sketch the widest band that fits between the two points. Pythagoras gives its "
                "width."
            ),
            variants=len(_PAIRS),
        ),
    ),
)
