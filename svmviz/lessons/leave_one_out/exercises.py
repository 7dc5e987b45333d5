"""The exercises of /leave-one-out."""

from collections.abc import Sequence

from svmviz.kit import ANYTHING, Attempt, Dice, Exercise, Movable, Point, Show, Variant, apart
from svmviz.kit import as_fraction, as_point, listing, moving, need, opening, plain, with_points
from svmviz.lessons.leave_one_out import TEXT
from svmviz.lessons.leave_one_out.view import LESSON

_START = opening(LESSON)
_TO_TIGHTEN = ((-3, 0), (-4, 2), (-4, -2), (3, 0), (4, 2), (4, -2))
_DIRECTIONS = ((1, 0), (0.96, 0.28), (0.8, 0.6))  # each of length 1
# Three blue points, then three orange ones, from left to right. No refit has a tie.
_ROWS = (
    (-4, -3, 0, 2, 3, 4),
    (-4, -3, -1, 0, 3, 4),
    (-4, -2, -1, 2, 3, 4),
    (-3, -2, -1, 1, 4, 4.5),
    (-4, -3, 0, 1, 3, 4),
    (-3, -1, 0, 3, 4, 4.5),
)
_SHOW = Show(
    layers=("boundary", "support", "ghosts", "errors"),
    unlabelled=("boundary",),
    numbers=("leave_one_out", "support_rate"),
)


def _tight_problem(points: Sequence[Point], first: Point, fourth: Point) -> Variant:
    """#1 and #4 lead their classes, and the solution moves them to `first` and `fourth`."""
    start = with_points(_START, points[:3], points[3:])
    return Variant(
        TEXT.say("tight"),
        start,
        moving(moving(start, 1, first), 4, fourth),
        working=TEXT.say("tight/working", first=as_point(first), fourth=as_point(fourth)),
    )


def _own_tight_problem(dice: Dice) -> Variant:
    """Four points stay where they are, so a friend's solution does not fit them."""
    motion = dice.motion(6)
    cos, sin = dice.pick(_DIRECTIONS)

    def at(along: float, across: float) -> Point:
        turned = (round(cos * along - sin * across, 1), round(sin * along + cos * across, 1))
        return motion.of_point(turned)

    points = []
    for side in (-1, 1):
        back, spread = dice.decimal(2.6, 3, 0.1), dice.decimal(1, 1.4, 0.1)
        points += [at(side * (back - 0.8), 0), at(side * back, spread), at(side * back, -spread)]
    problem = _tight_problem(points, first=at(-0.4, 0), fourth=at(0.4, 0))
    return problem._replace(
        text=TEXT.say("tight/own", question=problem.text), given={"movable": [1, 4]}
    )


def _is_tight(attempt: Attempt) -> None:
    need(attempt.moved, TEXT.say("tight/unmoved"))
    attempt.keep("kernel", "lam", "view")
    errors = round(6 * attempt["leave_one_out"])
    support_vectors = round(6 * attempt["support_rate"])
    need(
        errors == support_vectors,
        TEXT.say("tight/unequal", errors=errors, support_vectors=support_vectors),
    )


def _row_answers(row: Sequence[float]) -> dict[str, float]:
    """Only #3 and #4 are support vectors, so only they can be errors."""
    _, second, third, fourth, fifth, _ = row
    without_third = (second + fourth) / 2
    without_fourth = (third + fifth) / 2
    errors = sum([third > without_third, fourth < without_fourth])
    return {"x₁ without #3": without_third, "x₁ without #4": without_fourth, "error": errors / 6}


def _own_row_problem(dice: Dice) -> Variant:
    while True:
        row = sorted(dice.shuffled(range(-9, 10))[:6])
        _, second, third, fourth, fifth, _ = row
        has_tie = 2 * third == second + fourth or 2 * fourth == third + fifth
        if not has_tie:
            return _row_problem(row)


def _row_problem(row: Sequence[float]) -> Variant:
    points = [(x, 0) for x in row]
    scene = with_points(_START, points[:3], points[3:])
    return Variant(
        TEXT.say("by-hand", points=listing(scene)),
        scene,
        {name: as_fraction(value) for name, value in _row_answers(row).items()},
        working=_row_working(row),
    )


def _row_working(row: Sequence[float]) -> str:
    def left_out(number: int, blue: float, orange: float) -> str:
        boundary = (blue + orange) / 2
        place = row[number - 1]
        side = "blue" if place < boundary else "orange"
        own_side = "blue" if number <= 3 else "orange"
        outcome = "right" if side == own_side else "wrong"
        return TEXT.say(
            "by-hand/left-out",
            number=number,
            blue=plain(blue),
            orange=plain(orange),
            boundary=plain(boundary),
            own_side=own_side,
            place=plain(place),
            side=side,
            outcome=outcome,
        )

    _, second, third, fourth, fifth, _ = row
    errors = round(6 * _row_answers(row)["error"])
    return TEXT.say(
        "by-hand/working",
        without_third=left_out(3, blue=second, orange=fourth),
        without_fourth=left_out(4, blue=third, orange=fifth),
        errors=errors,
    )


def _solves_the_row(attempt: Attempt) -> None:
    answers = _row_answers(attempt.X[:, 0].tolist())
    for number in (3, 4):
        name = f"x₁ without #{number}"
        need(
            attempt.gave(name, answers[name]),
            TEXT.say("by-hand/not-halfway", number=number, typed=attempt.typed(name)),
        )
    share = attempt.number("error")
    need(0 <= share <= 1, TEXT.say("by-hand/not-a-share"))
    wrong = apart(float(6 * share), 6 * answers["error"])
    need(attempt.gave("error", answers["error"]), TEXT.say("by-hand/wrong-error", wrong=wrong))


EXERCISES = (
    Exercise(
        TEXT["tight"],
        problem=lambda _: _tight_problem(_TO_TIGHTEN, first=(-0.5, 0), fourth=(0.5, 0)),
        own_problem=_own_tight_problem,
        check=_is_tight,
        movable=lambda given: Movable(only=tuple(given["movable"])) if given else ANYTHING,
        show=_SHOW,
    ),
    Exercise(
        TEXT["by-hand"],
        problem=lambda number: _row_problem(_ROWS[number]),
        own_problem=_own_row_problem,
        check=_solves_the_row,
        variants=len(_ROWS),
        show=_SHOW,
    ),
)
