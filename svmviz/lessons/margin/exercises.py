"""The exercises of /margin."""

import math
from dataclasses import replace
from itertools import count

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.dice import Dice
from svmviz.kit.movable import NO_POINT
from svmviz.kit.scenes import as_vector, by_hand, listing, opening, with_handles, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Exercise, Variant
from svmviz.lessons.margin import TEXT
from svmviz.lessons.margin.view import LESSON
from svmviz.portable.chance import Chance
from svmviz.scene.notation import THRESHOLD
from svmviz.scene.numbers import apart, as_fraction, plain
from svmviz.scene.scene import Point, Scene
from svmviz.svm.arithmetic import Floats
from svmviz.svm.lines import Direction, best_threshold
from svmviz.svm.solution import SVM, fit

LINE = Show(layers=("own", "errors"), numbers=("your_margin",))

_START = opening(LESSON)
_DIRECTIONS = ((3, 4), (4, -3), (-3, 4), (4, 3), (-4, 3), (3, -4))  # each of length 5
_LABELS = (1, 1, -1, -1)  # of the four points to be worked by hand


def with_line(scene: Scene, w: Floats, b: float) -> Scene:
    """With its handles on the line ⟨w, x⟩ = b."""
    middle = b * w / (w @ w)
    along = 2 * np.array([-w[1], w[0]]) / np.hypot(*w)
    first, second = np.round([middle - along, middle + along], 6).tolist()
    return with_handles(scene, first=first, second=second)


def is_centred(now: Attempt) -> bool:
    best = best_threshold(now.X, now.y, now["your_w"])
    return bool(best.gap > 0 and now["your_margin"] >= 0.98 * best.margin)


def _widest_problem(scene: Scene, svm: SVM, per_cent: int) -> Variant:
    """For a scene with three support vectors."""
    first, second, third = (f"#{index + 1}" for index in svm.support)
    return Variant(
        f"Place your line so that it has at least {per_cent}% of the widest [margin](margin). "
        "Leave the points where they are.",
        with_handles(scene, first=(-3, 0.5), second=(3, 0.5)),
        with_line(scene, svm.w, svm.b),
        working=(
            f"Look for the points that face the other class: here {first}, {second} and {third}. "
            "Two of them have the same colour. Turn your line until it is parallel to the segment "
            "between those two. Then slide it halfway to the third point. The band now touches "
            f"all three, and the margin is {plain(svm.margin)}."
        ),
        given={"per_cent": per_cent},
    )


def _own_widest_problem(dice: Dice) -> Variant:
    """Two points on one edge of a slanted band, one between them on the other, and three behind."""
    margin, middle = dice.decimal(1.1, 1.6, 0.1), dice.decimal(-0.8, 0.8, 0.1)
    right, up = dice.sign() * dice.whole(2, 7), dice.sign() * dice.whole(2, 7)
    length = math.sqrt(right**2 + up**2)

    def place(side: int, behind: float, along: float) -> Point:
        """So far behind the edge on that side of the band, and so far along it."""
        across = middle + side * (margin + behind)
        x1 = (across * right - along * up) / length
        x2 = (across * up + along * right) / length
        return round(x1, 1) + 0.0, round(x2, 1) + 0.0

    with_two = [
        place(1, behind=0, along=dice.decimal(1.5, 3, 0.1)),
        place(1, behind=0, along=-dice.decimal(1.5, 3, 0.1)),
        place(1, behind=dice.decimal(0.8, 1.8, 0.1), along=dice.decimal(-2, 2, 0.1)),
    ]
    with_one = [
        place(-1, behind=0, along=dice.decimal(-0.8, 0.8, 0.1)),
        place(-1, behind=dice.decimal(0.6, 1.6, 0.1), along=dice.decimal(1, 2.5, 0.1)),
        place(-1, behind=dice.decimal(0.6, 1.6, 0.1), along=-dice.decimal(1, 2.5, 0.1)),
    ]
    plus, minus = dice.shuffled([dice.shuffled(with_two), dice.shuffled(with_one)])
    scene = with_points(_START, plus, minus)
    return _widest_problem(scene, fit(*scene.data.arrays()), per_cent=dice.whole(94, 96))


def _is_nearly_widest(attempt: Attempt) -> None:
    need(not attempt.setting("reveal"), "Switch “Show the widest band” off again.")
    need(attempt.get("your_margin") is not None, "The two handles must be apart to make a line.")
    share = attempt["your_margin"] / attempt.svm.margin
    need(share > 0, "Your line does not separate the classes yet.")
    advice = "Try turning it" if is_centred(attempt) else "Slide it to the middle of the gap"
    need(
        100 * share >= attempt.given["per_cent"],
        f"Your line has {int(100 * share)}% of the widest margin. {advice}.",
    )


def _article_threshold_problem(seed: int) -> Variant:
    w = _DIRECTIONS[seed]
    for draw in count():
        drawn = Chance([seed, draw]).integers(-4, 5, (4, 2))
        X = _highest_first(drawn.astype(float), w)
        if _suits_paper(X, w):
            break
    return _threshold_problem(X, w)


def _own_threshold_problem(dice: Dice) -> Variant:
    w = dice.motion(0).of_vector((3, 4))
    while True:
        X = _highest_first(np.array(dice.grid_points(4, reach=4)), w)
        if _suits_paper(X, w):
            return _threshold_problem(X, w)


def _highest_first(X: Floats, w: Point) -> Floats:
    return X[np.argsort(-X @ w, kind="stable")]


def _suits_paper(X: Floats, w: Point) -> bool:
    """A wide gap, a b that is not 0, and four different products."""
    best = best_threshold(X, _LABELS, w)
    return bool(best.gap >= 8 and best.b and len(set(X @ w)) == 4)


def _threshold_problem(X: Floats, w: Point) -> Variant:
    """For a w of length 5, and four points in falling order of ⟨w, x⟩."""
    best = best_threshold(X, _LABELS, w)
    scene = with_line(with_points(_START, X[:2], X[2:]), np.array(w), best.b)
    return Variant(
        f"Take w = {as_vector(np.array(w))}, and the [score](score) f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧. "
        "Which b gives the line f(x) = 0 the largest [margin](margin), and what is that margin?"
        f"\n\n{listing(scene)}",
        scene,
        {
            "b": THRESHOLD.fraction(best.b),
            "margin": as_fraction(best.margin),
        },
        working=_threshold_working(scene.data.arrays()[0] @ w, best),
        given={"w": list(w)},
    )


def _threshold_working(products: Floats, best: Direction) -> str:
    """`products` holds ⟨w, x⟩ for the four points, from the highest down."""
    first, second, third, fourth = map(as_fraction, products)
    nearest_score = as_fraction(best.gap / 2)
    return (
        f"⟦⟨w, x⟩¦w·x⟧ is {first} and {second} at the blue points, and {third} and {fourth} at the "
        f"orange ones. The score should be 0 halfway between {second} and {third}, which is at "
        f"{as_fraction(best.b)}. So b = ⟦{as_fraction(best.b)}¦{as_fraction(-best.b)}⟧.\n\n"
        f"The nearest points then have the scores ±{nearest_score}. The length of w is "
        f"√(3² + 4²) = 5, so the margin is {nearest_score} ÷ 5 = {as_fraction(best.margin)}."
    )


def _is_the_threshold(attempt: Attempt) -> None:
    sign = attempt.notation.b_sign
    w = np.array(attempt.given["w"])
    best = best_threshold(attempt.X, attempt.y, w)
    f = attempt.X @ w - sign * float(attempt.number("b"))
    plus, minus = f[attempt.y > 0].min(), f[attempt.y < 0].max()
    need(
        attempt.gave("b", sign * best.b),
        f"With your b, the lowest score of a blue point is {apart(plus, -minus)}, and the highest "
        f"score of an orange point is {apart(minus, -plus)}. 0 should lie halfway between the two.",
    )
    typed = attempt.typed("margin")
    need(
        not attempt.gave("margin", 2 * best.margin),
        f"b is right, but {typed} is the whole width of the band.",
    )
    need(
        attempt.gave("margin", best.margin),
        f"b is right, but the nearest point is not {typed} from the line. To turn a score into a "
        "distance, divide it by the length of w.",
    )


EXERCISES = (
    Exercise(
        TEXT["widest"],
        problem=lambda seed: _widest_problem(*by_hand(LESSON, seed, carrying=3), per_cent=95),
        own_problem=_own_widest_problem,
        check=_is_nearly_widest,
        movable=NO_POINT,
        variants=4,
        show=replace(LINE, controls=("best",)),
    ),
    Exercise(
        TEXT["by-hand"],
        problem=_article_threshold_problem,
        own_problem=_own_threshold_problem,
        check=_is_the_threshold,
        variants=len(_DIRECTIONS),
        show=LINE,
    ),
)
