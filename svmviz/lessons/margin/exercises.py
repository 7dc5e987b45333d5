"""The exercises of /margin."""

import math
from dataclasses import replace
from itertools import count

import numpy as np

from svmviz.kit import NO_POINT, THRESHOLD, Attempt, Chance, Dice, Exercise, Floats, Point, Scene
from svmviz.kit import Show, SVM, Variant, apart, as_fraction, as_vector, by_hand, fit, listing
from svmviz.kit import need, opening, plain, with_handles, with_points
from svmviz.lessons.margin import TEXT
from svmviz.lessons.margin.view import LESSON
from svmviz.svm.lines import Direction, best_threshold

LINE = Show(layers=("own", "errors"), numbers=("your_margin",))

_START = opening(LESSON)
_DIRECTIONS = ((3, 4), (4, -3), (-3, 4), (4, 3), (-4, 3), (3, -4))  # each of length 5
_NEARLY_CENTRED = 0.98  # the share of its best margin at which a line is not worth sliding
_LABELS = (1, 1, -1, -1)  # of the four points to be worked by hand


def with_line(scene: Scene, w: Floats, b: float) -> Scene:
    """With its handles on the line ⟨w, x⟩ = b."""
    middle = b * w / (w @ w)
    along = 2 * np.array([-w[1], w[0]]) / np.hypot(*w)
    first, second = np.round([middle - along, middle + along], 6).tolist()
    return with_handles(scene, first=first, second=second)


def is_centred(now: Attempt) -> bool:
    best = best_threshold(now.X, now.y, now["your_w"])
    return bool(best.gap > 0 and now["your_margin"] >= _NEARLY_CENTRED * best.margin)


def _widest_problem(scene: Scene, svm: SVM, per_cent: int) -> Variant:
    """For a scene with three support vectors."""
    first, second, third = (f"#{index + 1}" for index in svm.support)
    return Variant(
        TEXT.say("widest", per_cent=per_cent),
        with_handles(scene, first=(-3, 0.5), second=(3, 0.5)),
        with_line(scene, svm.w, svm.b),
        working=TEXT.say(
            "widest/working", first=first, second=second, third=third, margin=plain(svm.margin)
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
    need(not attempt.setting("reveal"), TEXT.say("widest/revealed"))
    need(attempt.get("your_margin") is not None, TEXT.say("widest/no-line"))
    share = attempt["your_margin"] / attempt.svm.margin
    need(share > 0, TEXT.say("widest/not-separating"))
    advice = TEXT.say("widest/turn") if is_centred(attempt) else TEXT.say("widest/slide")
    need(
        100 * share >= attempt.given["per_cent"],
        TEXT.say("widest/too-narrow", per_cent=int(100 * share), advice=advice),
    )


def _article_threshold_problem(number: int) -> Variant:
    w = _DIRECTIONS[number]
    for draw in count():
        drawn = Chance([number, draw]).integers(-4, 5, (4, 2))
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
        TEXT.say("by-hand", w=as_vector(np.array(w)), points=listing(scene)),
        scene,
        {"b": THRESHOLD.fraction(best.b), "margin": as_fraction(best.margin)},
        working=_threshold_working(scene.data.arrays()[0] @ w, best),
        given={"w": list(w)},
    )


def _threshold_working(products: Floats, best: Direction) -> str:
    """`products` holds ⟨w, x⟩ for the four points, from the highest down."""
    first, second, third, fourth = map(as_fraction, products)
    return TEXT.say(
        "by-hand/working",
        first=first,
        second=second,
        third=third,
        fourth=fourth,
        halfway=as_fraction(best.b),
        b=THRESHOLD.fraction(best.b),
        score=as_fraction(best.gap / 2),
        margin=as_fraction(best.margin),
    )


def _is_the_threshold(attempt: Attempt) -> None:
    sign = attempt.notation.b_sign
    w = np.array(attempt.given["w"])
    best = best_threshold(attempt.X, attempt.y, w)
    f = attempt.X @ w - sign * float(attempt.number("b"))
    plus, minus = f[attempt.y > 0].min(), f[attempt.y < 0].max()
    need(
        attempt.gave("b", sign * best.b),
        TEXT.say("by-hand/wrong-b", lowest=apart(plus, -minus), highest=apart(minus, -plus)),
    )
    typed = attempt.typed("margin")
    need(not attempt.gave("margin", 2 * best.margin), TEXT.say("by-hand/whole-width", typed=typed))
    need(attempt.gave("margin", best.margin), TEXT.say("by-hand/wrong-margin", typed=typed))


EXERCISES = (
    Exercise(
        TEXT["widest"],
        problem=lambda number: _widest_problem(*by_hand(LESSON, number, carrying=3), per_cent=95),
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
