"""The steps and exercises of /margin."""

from itertools import count

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import as_fraction, by_hand, listing, opening, with_handles, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.margin.view import LESSON
from svmviz.scene.numbers import apart
from svmviz.scene.scene import Scene
from svmviz.svm.arithmetic import Floats
from svmviz.svm.lines import best_threshold

_START = opening(LESSON)
_CENTRED = opening(LESSON, "best")
_TURNED = with_handles(_START, first=(-2.5, 2.05), second=(2.5, -1.45))
_DIRECTIONS = ((3, 4), (4, -3), (-3, 4), (4, 3), (-4, 3), (3, -4))  # each of length 5


def _with_line(scene: Scene, w: Floats, b: float) -> Scene:
    """With its handles on the line ⟨w, x⟩ = b."""
    middle = b * w / (w @ w)
    along = 2 * np.array([-w[1], w[0]]) / np.hypot(*w)
    first, second = np.round([middle - along, middle + along], 6).tolist()
    return with_handles(scene, first=first, second=second)


def _is_centred(now: Attempt) -> bool:
    # The panel's w has the least admissible length, so its best margin is 1/‖w‖.
    return bool(now["your_margin"] * np.hypot(*now["your_w"]) >= 0.98)


def _touches_once(now: Attempt) -> bool:
    """Of the vectors as long as the optimal w, a degree apart, only that one is admissible."""
    circle = complex(*now.svm.w) * np.exp(1j * np.radians(np.arange(360)))
    return sum(best_threshold(now.X, now.y, (w.real, w.imag)).admissible for w in circle) == 1


def _widest_problem(seed: int) -> Variant:
    scene, svm = by_hand(LESSON, seed, carrying=3)
    return Variant(
        "With the optimum hidden, place your line so that it has at least 95% of the widest "
        "margin. Leave the points where they are.",
        with_handles(scene, first=(-3, 0.5), second=(3, 0.5)),
        _with_line(scene, svm.w, svm.b),
    )


def _is_nearly_widest(attempt: Attempt) -> None:
    attempt.keep_points()
    need(not attempt.setting("reveal"), "Set “The optimum” back to “hidden”.")
    need(attempt.get("your_margin") is not None, "The two handles must be apart to make a line.")
    share = attempt["your_margin"] / attempt.svm.margin
    need(share > 0, "Your line does not separate the classes yet.")
    advice = "Try turning it" if _is_centred(attempt) else "It is off the middle of the gap"
    need(share >= 0.95, f"Your line has {int(100 * share)}% of the widest margin. {advice}.")


def _threshold_problem(seed: int) -> Variant:
    w = _DIRECTIONS[seed]
    for draw in count():
        X = np.random.default_rng([seed, draw]).integers(-4, 5, (4, 2))
        X = X[np.argsort(-X @ w)]
        best = best_threshold(X, [1, 1, -1, -1], w)
        if best.gap >= 8 and best.b and len(set(X @ w)) == 4:
            break
    scene = _with_line(with_points(_START, X[:2], X[2:]), np.array(w), best.b)
    return Variant(
        f"Take w = ({as_fraction(w[0])}, {as_fraction(w[1])}). Which b gives the line "
        "⟦⟨w, x⟩ − b¦w·x + b⟧ = 0 the largest margin, and what is that margin? "
        f"{listing(scene)} Afterwards the board shows w and b rescaled, to make f = ±1 at the "
        "nearest points.",
        scene,
        {
            "b": f"⟦{as_fraction(best.b)}¦{as_fraction(-best.b)}⟧",
            "margin": as_fraction(best.margin),
        },
    )


def _is_the_threshold(attempt: Attempt) -> None:
    sign = attempt.notation.b_sign
    direction = np.array(attempt.before["your_w"])
    w = np.round(5 * direction / np.hypot(*direction))  # the w of the problem has length 5
    best = best_threshold(attempt.X, attempt.y, w)
    f = attempt.X @ w - sign * float(attempt.number("b"))
    plus, minus = f[attempt.y > 0].min(), f[attempt.y < 0].max()
    need(
        attempt.gave("b", sign * best.b),
        f"With your b, ⟦⟨w, x⟩ − b¦w·x + b⟧ is at least {apart(plus, -minus)} on the positive "
        f"points and at most {apart(minus, -plus)} on the negative ones. 0 should lie halfway "
        "between the two.",
    )
    typed = attempt.typed("margin")
    need(
        not attempt.gave("margin", 2 * best.margin),
        f"b is right, but {typed} is the whole width of the band.",
    )
    need(
        attempt.gave("margin", best.margin),
        f"b is right, but the nearest point is not {typed} from the line. To turn a value of "
        "⟦⟨w, x⟩ − b¦w·x + b⟧ into a distance, allow for the length of w.",
    )


GUIDE = Guide(
    steps=(
        Step(
            name="separate",
            title="A line of your own",
            text=(
                "This time you place the line, by its two purple handles. It separates the "
                "classes if it has all the blue points on one side and all the orange ones on the "
                "other."
            ),
            ask="Drag the handles until your line separates the classes.",
            then=(
                "Your band reaches as far as the nearest point, and that distance is your margin. "
                "Many lines separate. The margin is how we choose among them."
            ),
            start=with_handles(_START, first=(-3, -2), second=(3, 2)),
            solution=_START,
            done=lambda now: now["your_margin"] > 0,
        ),
        Step(
            name="threshold",
            title="Direction and threshold",
            text=(
                "A line is where f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧ is 0. The vector w stands at a right "
                "angle to it, and points to the blue side, where f > 0. Changing the threshold b "
                "slides the line without turning it."
            ),
            ask="Press “Slide my line to the best threshold”.",
            then=(
                "The best threshold, b_w, puts the line halfway between the nearest blue point "
                "and the nearest orange one. Only w is left to choose."
            ),
            start=_START,
            solution=_CENTRED,
            done=_is_centred,
        ),
        Step(
            name="length",
            title="How long is w?",
            text=(
                "Scaling w and b together leaves the line where it is. We use that freedom to "
                "make f exactly +1 at the nearest blue point, and −1 at the nearest orange one. "
                "The arrow in the side panel is this w."
            ),
            ask="If the line turns so that its band gets wider, w gets…",
            then=(
                "f changes by ‖w‖ for each unit of distance from the line, so the margin at the "
                "best threshold is 1/‖w‖. The widest band has the shortest w."
            ),
            start=_CENTRED,
            solution=_TURNED,
            done=lambda now: (
                now["your_margin"] > now.before["your_margin"]
                and np.hypot(*now["your_w"]) < np.hypot(*now.before["your_w"])
            ),
            guesses=(
                Guess("shorter"),
                Guess("longer", "A long w makes f steep. Must f be steeper to climb 2 now?"),
                Guess("neither", "f must still climb from −1 to +1, over a different distance."),
            ),
        ),
        Step(
            name="region",
            title="Every w that separates",
            text=(
                "Call w admissible if, with some b, f ≥ 1 at every blue point and f ≤ −1 at every "
                "orange one. The panel shades these w: the region A_Z. Its thin circle holds "
                "every w shorter than yours."
            ),
            ask="Turn and slide your line until your margin is above 1.8, and watch the circle.",
            then=(
                "Your w ran along the edge of A_Z, towards the origin. While the circle still "
                "cuts into the region, there is a shorter admissible w, and so a wider band."
            ),
            start=_CENTRED,
            solution=with_handles(_START, first=(-2.5, 2.2), second=(2.5, -1.7)),
            done=lambda now: now["your_margin"] > 1.8,
        ),
        Step(
            name="unique",
            title="The shortest w",
            text=(
                "Each blue and orange pair confines w to a half-plane. So A_Z is convex: with any "
                "two of its points, it holds the segment between them."
            ),
            ask="A circle grows from the origin until it first touches A_Z. It touches…",
            then=(
                "That point is w_Z (Lemma 4.1.1). With its best threshold it gives the canonical "
                "hyperplane H, the line with the widest band. Hyperplane is the word for a flat "
                "boundary in any dimension."
            ),
            start=_CENTRED,
            solution=_CENTRED.with_params(reveal=True),
            done=_touches_once,
            guesses=(
                Guess("at two points", "Their midpoint would be in A_Z too. How long would it be?"),
                Guess("at one point"),
                Guess("along an arc", "Join the ends of that arc. Where does the segment run?"),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="widest",
            title="Find the widest band",
            problem=_widest_problem,
            check=_is_nearly_widest,
            hint=(
                "Turn the line until your w is as near the origin as A_Z allows. Then slide it to "
                "the best threshold."
            ),
            variants=4,
        ),
        Exercise(
            name="by-hand",
            title="The best threshold by hand",
            problem=_threshold_problem,
            check=_is_the_threshold,
            hint=(
                "Work out ⟦⟨w, x⟩¦w·x⟧ at each point. The line belongs halfway between the lowest "
                "positive point and the highest negative one. A point is |f|/‖w‖ from the line."
            ),
            variants=len(_DIRECTIONS),
        ),
    ),
    free=("reveal",),
)
