"""Points whose multipliers can be found on paper. Whole numbers and fractions decide each draw."""

from fractions import Fraction

from svmviz.kit import Dice, Point

_NORMALS = ((1, 1), (2, 1), (3, 1))  # before they are turned or mirrored
_LARGEST_DENOMINATOR = 25


def two_against_one(dice: Dice) -> tuple[list[Point], list[Point]]:
    """Two groups of three grid points. Two of the first push on the band, and one of the second."""
    while True:
        if groups := _draw(dice):
            return groups


def _draw(dice: Dice) -> tuple[list[Point], list[Point]] | None:
    """None if this draw does not suit."""
    right, up = map(int, dice.motion(0).of_vector(dice.pick(_NORMALS)))
    normal_squared = right**2 + up**2

    def across(point: Point) -> int:
        return int(right * point[0] + up * point[1])

    def along(point: Point) -> int:
        return int(up * point[0] - right * point[1])

    # The edges of the band are the lines on which `across` is `high` and `low`.
    high, low = dice.whole(0, 8), dice.whole(-8, 0)
    is_wide = (high - low) ** 2 > 4 * normal_squared  # the margin is above 1
    if not is_wide or high == -low:  # then b would be 0
        return None
    total = Fraction(2 * normal_squared, (high - low) ** 2)  # each class's force, 2/‖v*‖²
    if total.denominator > _LARGEST_DENOMINATOR:
        return None

    grid = dice.grid_points(81, reach=4)
    pair = [point for point in grid if across(point) == high][:2]
    lone = [point for point in grid if across(point) == low][:1]
    ahead = [point for point in grid if across(point) > high][:1]
    behind = [point for point in grid if across(point) < low][:2]
    if len(pair + lone + ahead + behind) < 6:
        return None

    # The pair shares the load as on a see-saw. Equal shares could be guessed.
    share = Fraction(along(lone[0]) - along(pair[0]), along(pair[1]) - along(pair[0]))
    forces = (share * total, (1 - share) * total)
    are_short = all(force.denominator <= _LARGEST_DENOMINATOR for force in forces)
    if not (0 < share < 1 and 2 * share != 1 and are_short):
        return None
    return [*pair, *ahead], [*lone, *behind]
