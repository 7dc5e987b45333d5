"""The steps and exercises of /leave-one-out."""

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import as_fraction, listing, moving, opening, with_points
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.leave_one_out.proof import PROOF
from svmviz.lessons.leave_one_out.view import LESSON
from svmviz.scene.numbers import apart
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_NO_GHOSTS = _START.with_params(ghosts="hover")
_WITHOUT_3 = _NO_GHOSTS.but(
    data=_START.data.but(
        points=_START.data.points[:2] + _START.data.points[3:],
        labels=_START.data.labels[:2] + _START.data.labels[3:],
    )
)
_SAMPLES = opening(LESSON, view="samples", trials=200.0)
_TO_TIGHTEN = with_points(_START, [(-3, 0), (-4, 2), (-4, -2)], [(3, 0), (4, 2), (4, -2)])
# Three positive points, then three negative ones, from left to right. No fold has a tie.
_ROWS = (
    (-4, -3, 0, 2, 3, 4),
    (-4, -3, -1, 0, 3, 4),
    (-4, -2, -1, 2, 3, 4),
    (-3, -2, -1, 1, 4, 4.5),
    (-4, -3, 0, 1, 3, 4),
    (-3, -1, 0, 3, 4, 4.5),
)


def _is_tight(attempt: Attempt) -> None:
    need(attempt.moved, "Move some of the points first.")
    attempt.keep("kernel", "lam", "view")
    errors, bound = (round(attempt[name] * 6) for name in ("leave_one_out", "support_rate"))
    need(errors == bound, f"The leave-one-out error is {errors}/6, and N_{{SV}}/m is {bound}/6.")


def _row_answers(row: list[float]) -> dict[str, float]:
    """Only the two inner points have α > 0, so only their folds can err."""
    first, second = (row[1] + row[3]) / 2, (row[2] + row[4]) / 2
    errors = (row[2] > first) + (row[3] < second)
    return {"x₁ without #3": first, "x₁ without #4": second, "error": errors / 6}


def _row_problem(seed: int) -> Variant:
    points = [(x, 0) for x in _ROWS[seed]]
    scene = with_points(_START, points[:3], points[3:])
    return Variant(
        "The kernel is linear and the margin hard. At which x₁ does the boundary cross this row "
        "without #3, and at which without #4? Then give the leave-one-out error, as a fraction. "
        f"{listing(scene)}",
        scene,
        {name: as_fraction(value) for name, value in _row_answers(list(_ROWS[seed])).items()},
    )


def _solves_the_row(attempt: Attempt) -> None:
    answers = _row_answers(attempt.X[:, 0].tolist())
    for number in (3, 4):
        name = f"x₁ without #{number}"
        need(
            attempt.gave(name, answers[name]),
            f"Without #{number}, x₁ = {attempt.typed(name)} is not halfway between "
            "the nearest blue and orange points that remain.",
        )
    share = attempt.number("error")
    need(0 <= share <= 1, "Both boundaries are right. The error is a share of the 6 points.")
    wrong = apart(float(6 * share), 6 * answers["error"])
    need(
        attempt.gave("error", answers["error"]),
        f"Both boundaries are right. Your error means {wrong} wrong out of 6. On which side of "
        "its boundary does each left-out point fall?",
    )


GUIDE = Guide(
    steps=(
        Step(
            name="idle",
            title="A point that is not missed",
            text=(
                "How will a rule do on a point that it never saw? To find out, leave one point "
                "out, fit the rest, and ask that fit about it. The ringed points have α > 0."
            ),
            ask="Leave out #3, the blue point at (2, 3.5). The boundary…",
            then=(
                "#3 had α = 0, so the same α are still the best. The rule is unchanged, and it "
                "has (2, 3.5) on the blue side. Only a point with α > 0 can fail this test."
            ),
            start=_NO_GHOSTS,
            solution=_WITHOUT_3,
            done=lambda now: np.allclose(
                [*now.svm.w, now.svm.b], [*now.before.svm.w, now.before.svm.b]
            ),
            guesses=(
                Guess("moves towards blue", "Was #3 one of the points that held the band back?"),
                Guess("turns a little", "w = Σ α_i y_i x_i. How much does #3 add to that sum?"),
                Guess("stays where it is"),
            ),
        ),
        Step(
            name="ghosts",
            title="Ghost boundaries",
            text=(
                "Each grey ghost is the boundary without one ringed point. The share of the m "
                "points that are misclassified when left out is the leave-one-out error. Here "
                "only #8 is, at (3.6, −0.9)."
            ),
            ask="Drag #8 upwards until the leave-one-out error is 0.",
            then=(
                "The other points now vouch for #8. If N_{SV} points have α > 0, the "
                "leave-one-out error of a hard margin is at most N_{SV}/m."
            ),
            start=_START,
            solution=moving(_START, 8, (3.6, 0)),
            done=lambda now: now.setting("view") == "points" and now["leave_one_out"] == 0,
        ),
        Step(
            name="memory",
            title="Learning by heart",
            text=(
                "The training error is the share of mistakes on the points that were fitted. With "
                "a Gaussian kernel and a hard margin it is 0 here, for every σ."
            ),
            ask="If σ falls from 3 to 0.5, the leave-one-out error…",
            then=(
                "It goes from 0 to 7 of the 15. Each point leans on its own narrow bump, and when "
                "it is left out, that bump goes too. All 15 have α > 0, so N_{SV}/m promises "
                "nothing."
            ),
            start=_NO_GHOSTS.but(kernel=Gaussian(3)),
            solution=_NO_GHOSTS.but(kernel=Gaussian(0.5)),
            done=lambda now: (now.before["leave_one_out"], now["leave_one_out"]) == (0, 7 / 15),
            guesses=(
                Guess("rises to nearly half"),
                Guess("stays at 0", "The training error does. But a left-out point has no bump."),
                Guess("rises to 1", "Far from every bump, f is a constant, which suits one class."),
            ),
        ),
        Step(
            name="risk",
            title="The risk, on average",
            text=(
                "A rule’s risk is its chance of erring on a new point from the same source. This "
                "view draws many samples. It averages the risk of fits to m points, and the "
                "leave-one-out error on m + 1."
            ),
            ask="Raise “samples” to 200 or more.",
            then=(
                "The two means agree, up to chance: to the fit that leaves it out, each point is "
                "a new one. So the mean risk is at most the mean of N_{SV}/(m + 1). One sample "
                "alone can still be unlucky."
            ),
            start=_SAMPLES.with_params(trials=10.0),
            solution=_SAMPLES,
            done=lambda now: now.setting("trials") >= 200 and now["risk"] >= 0,
        ),
        Step(
            name="more",
            title="More points, less risk",
            text=(
                "A line separates the two classes of this source. With m = 20, the bound "
                "N_{SV}/(m + 1) averages about 14%."
            ),
            ask="If m doubles to 40, the bound…",
            then=(
                "In the plane, two or three points hold the band, however many there are. So the "
                "bound falls like 1/m, and the mean risk must stay under it."
            ),
            start=_SAMPLES,
            solution=_SAMPLES.with_params(m=40.0),
            done=lambda now: 0.45 < now["support_rate"] / now.before["support_rate"] < 0.55,
            guesses=(
                Guess("stays about the same", "Would twice as many points touch the band?"),
                Guess("roughly halves"),
                Guess("falls to a quarter", "N_{SV} would have to halve. How small is it already?"),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="tight",
            title="Reach the bound",
            problem=lambda _: Variant(
                "Move the points so that the leave-one-out error equals N_{SV}/m. Keep the linear "
                "kernel and the hard margin.",
                _TO_TIGHTEN,
                moving(moving(_TO_TIGHTEN, 1, (-0.5, 0)), 4, (0.5, 0)),
            ),
            check=_is_tight,
            hint=(
                "Every ringed point must be misclassified when it is left out. Where does the "
                "boundary go without it, and what would carry it past the point?"
            ),
        ),
        Exercise(
            name="by-hand",
            title="Leave one out by hand",
            problem=_row_problem,
            check=_solves_the_row,
            hint=(
                "On a row, the boundary is halfway between the nearest blue and orange points. "
                "See whether the left-out point is on its own side. Can the other four be errors?"
            ),
            variants=len(_ROWS),
        ),
    ),
    proof=PROOF,
    free=("ghosts",),
)
