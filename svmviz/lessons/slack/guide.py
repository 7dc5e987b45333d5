"""The steps and exercises of /slack."""

import math
from itertools import count

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import as_fraction, listing, moving, opening, with_handles, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.slack.view import LESSON
from svmviz.scene.notation import REGULARISATION
from svmviz.scene.numbers import apart, plain

_START = opening(LESSON)
_OWN = opening(LESSON, view="own")
_POWERS = opening(LESSON, view="powers", lam=1.0)
_TO_CORNER = with_points(_START, [(3, 1), (4, 4)], [(-4, 0), (-4.5, -3)])
_TO_MATCH = with_points(
    _OWN, [(-3, 1), (-1, 3), (-4, 3.5), (1, -1), (1, 4)], [(3, 0), (1, -3), (4, -3), (-1, 0.5)]
)
_FIELDS = ("z₁", "z₂", "z₃", "z₄")


def _pulls_hard(now: Attempt) -> bool:
    pulls = [column.values for column in now.frame.columns if column.title == "α, p=2"]
    return bool(pulls) and bool(np.max(pulls) > 3.5)


def _is_on_the_corner(attempt: Attempt) -> None:
    attempt.keep_points()
    svm = attempt.svm
    largest = svm.alpha.max()
    need(
        len(svm.at_box),
        f"The largest α is {apart(largest, svm.C)}, below the ceiling C = {apart(svm.C, largest)}.",
    )
    least = svm.slack[svm.at_box].min()
    need(least < 1e-9, f"Every point with α = C has slack, of at least {plain(least)}.")


def _is_nearly_cheapest(attempt: Attempt) -> None:
    attempt.keep_points()
    attempt.keep("lam", "view")
    need(attempt.get("your_cost") is not None, "The two handles must be apart to make a line.")
    own, most = attempt["your_cost"], 1.05 * attempt["primal"]
    need(own <= most, f"Your line costs {apart(own, most)}, and the limit is {apart(most, own)}.")


def _cost_problem(seed: int) -> Variant:
    y = np.array([1, 1, -1, -1])
    for draw in count():
        rng = np.random.default_rng([seed, draw])
        X, centre = rng.integers(-4, 5, (4, 2)), rng.integers(-1, 2, 2)
        reach = rng.choice([-1, 1], 2) * (1 + seed % 2)
        w = reach / (reach @ reach)
        b, yf = w @ centre, y * ((X - centre) @ w)
        # One error, one point inside the band on its own side, and one well clear of it.
        is_varied = (yf < 0).sum() == 1 and ((yf > 0) & (yf < 1)).any() and (yf > 1).any()
        if is_varied and b and len(np.unique(X, axis=0)) == 4:
            break
    scene = with_points(_OWN, X[:2], X[2:]).with_params(lam=2.0)
    z = np.maximum(0, 1 - yf)
    return Variant(
        f"Take f(x) = ⟦⟨w, x⟩ − b¦w·x + b⟧ with w = ({as_fraction(w[0])}, {as_fraction(w[1])}) "
        f"and b = ⟦{as_fraction(b)}¦{as_fraction(-b)}⟧. Find each point’s slack, and the cost "
        f"½‖w‖² + C·Σz with C = 4. {listing(scene)}",
        with_handles(scene, centre=tuple(centre.tolist()), edge=tuple((centre + reach).tolist())),
        {
            **dict(zip(_FIELDS, map(as_fraction, z), strict=True)),
            "cost": as_fraction(w @ w / 2 + 4 * z.sum()),
        },
    )


def _is_the_cost(attempt: Attempt) -> None:
    given = attempt.before  # the handles may have been moved since
    yf = next(column.values for column in given.frame.columns if column.title == "your y·f")
    for k, name in enumerate(_FIELDS):
        typed = float(attempt.number(name))
        need(typed >= 0, f"{name} is negative. A point with room to spare has no slack.")
        claim = f"y·f = {apart(1 - typed, 1, yf[k])}" if typed else "y·f ≥ 1"
        need(
            attempt.gave(name, max(0, 1 - yf[k])),
            f"{name} = {attempt.typed(name)} would mean {claim} at #{k + 1}. Work out y·f there "
            "again.",
        )
    left = round(float(attempt.number("cost")) - given["your_terms"][1], 12)
    need(
        attempt.gave("cost", given["your_cost"]),
        f"The slacks are right. Taking C·Σz from your cost leaves {plain(left)}, not ½‖w‖².",
    )


GUIDE = Guide(
    steps=(
        Step(
            name="stairs",
            title="The staircase",
            text=(
                "The panel puts each point at (y·f, α). They all lie on one staircase: the floor "
                "α = 0, the upright riser at y·f = 1, and the top step at the ceiling, α = C⟦ = "
                "λ²¦⟧."
            ),
            ask="Drag blue #3, at (2, 3.5), slowly into the band, until it is on the top step.",
            then=(
                "Outside the band, a point does not push. On the edge, it pushes as hard as is "
                "needed, up to C. Only at α = C can it give way and take slack."
            ),
            start=_START,
            solution=moving(_START, 3, (-1, 0.5)),
            done=lambda now: 2 in now.svm.at_box,
        ),
        Step(
            name="capped",
            title="Along the top step",
            text=(
                "Blue #7, at (−2.5, −0.2), is on the wrong side, with a slack of 1.98. Each unit "
                "of slack adds C to the cost."
            ),
            ask="If #7 moves deeper among the orange points, to (−3, −2), its α…",
            then=(
                "α is what one more unit of room would be worth to a point. Slack buys that room "
                "at the fixed price C, however much the point has already."
            ),
            start=_START,
            solution=moving(_START, 7, (-3, -2)),
            done=lambda now: (
                now.svm.alpha[6] == now.before.svm.alpha[6]
                and now.svm.slack[6] > now.before.svm.slack[6]
            ),
            guesses=(
                Guess("grows", "Its slack does. But how much room is there above its α?"),
                Guess("stays as it is"),
                Guess("falls to 0", "Only a point with y·f ≥ 1 can stand on the floor."),
            ),
        ),
        Step(
            name="own",
            title="The cost of your line",
            text=(
                "Any line and band have a cost, ½‖w‖² + C·Σz. The purple handle is a point of "
                "your line. The blue handle is the nearest point of your band’s +1 edge, so it "
                "sets both the direction and the width."
            ),
            ask="Drag the two handles until your cost is below 1.5.",
            then=(
                "The least cost is 1.37. A narrow band pays through ‖w‖, and a wide one through "
                "slack. The panel shows the cost as b changes: it bends where a point crosses its "
                "edge of the band."
            ),
            start=_OWN,
            solution=with_handles(_OWN, centre=(0, 0.2), edge=(0.8, 1.6)),
            done=lambda now: now["your_cost"] < 1.5,
        ),
        Step(
            name="saddle",
            title="A saddle point",
            text=(
                "G = cost + Σ α·(1 − y·f − z) joins the primal and the dual in one formula, with "
                "each z as a variable of its own. Hold α and z at their optimal values. Then G is "
                "½‖w‖² plus terms that are linear in w, and it is level at the optimal w, called "
                "w*."
            ),
            ask="If w and b go to twice their optimal values, G…",
            then=(
                "No other w, b or z ≥ 0 lowers G, and no other α ≥ 0 raises it. That is a saddle "
                "point, and its height is both the least cost and the greatest F (Thm 4.1.5)."
            ),
            start=_START,
            solution=opening(LESSON, view="saddle"),
            done=lambda now: (
                now["G_doubled"] > now["G"] and math.isclose(now["G"], now.before["primal"])
            ),
            guesses=(
                Guess("rises"),
                Guess("stays as it is", "It is level at w* only. What shape does ½‖w‖² give it?"),
                Guess("falls", "Is the level point of ½‖w‖² plus a linear term a top or a bottom?"),
            ),
        ),
        Step(
            name="powers",
            title="Squaring the slack",
            text=(
                "We could charge C·z² for slack, the power p = 2, in place of C·z, which is p = "
                "1. Then α = 2Cz, with no ceiling. The board shows both lines, with C = 1."
            ),
            ask=(
                "Drag blue #7, at (−2.5, −0.2), towards the bottom left corner, until its α under "
                "p = 2 is above 3.5."
            ),
            then=(
                "Under p = 2 a stray point, or outlier, pulls harder the more slack it has. Under "
                "p = 1 its α stops at C, though its place still counts in w = Σαyx."
            ),
            start=_POWERS,
            solution=moving(_POWERS, 7, (-4.5, -4.5)),
            done=_pulls_hard,
        ),
    ),
    exercises=(
        Exercise(
            name="corner",
            title="The corner of the stairs",
            problem=lambda _: Variant(
                "Leave the points alone. Type a value of ⟦λ¦C⟧ beside its slider, so that some "
                "point has α = C and yet no slack.",
                _TO_CORNER,
                _TO_CORNER.with_params(lam=0.2),
            ),
            check=_is_on_the_corner,
            hint=(
                "Read off the largest α while no point has slack. Then bring the ceiling⟦ C = "
                "λ²¦⟧ down until it just touches."
            ),
        ),
        Exercise(
            name="cheapest",
            title="Within 5% of the least cost",
            problem=lambda _: Variant(
                f"Leave the points alone, and keep {REGULARISATION.equals(0.6)}. Drag the two "
                "handles until your line costs at most 5% more than the optimum.",
                _TO_MATCH,
                with_handles(_TO_MATCH, centre=(-0.2, 0.3), edge=(-1.6, 2.1)),
            ),
            check=_is_nearly_cheapest,
            hint=(
                "Lay your line on the optimum, with the blue handle on the blue side. Then change "
                "the width, and watch the two terms of your cost."
            ),
        ),
        Exercise(
            name="by-hand",
            title="A cost by hand",
            problem=_cost_problem,
            check=_is_the_cost,
            hint=(
                "Work out f at each point, and multiply it by the label y. The slack is what that "
                "lacks of 1, or 0 if it lacks nothing."
            ),
            variants=6,
        ),
    ),
)
