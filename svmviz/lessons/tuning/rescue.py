"""The exercise of /tuning in which a rule that underfits or overfits needs better settings."""

from typing import NamedTuple

from svmviz.kit import Attempt, Data, Dice, Gaussian, Recipe, Scene, Variant, Window, attempt_at
from svmviz.kit import need, opening, percent
from svmviz.lessons.tuning import TEXT
from svmviz.lessons.tuning.settings import SIGMA, Settings
from svmviz.lessons.tuning.view import LESSON


class Errors(NamedTuple):
    """The errors that the working quotes."""

    training: float  # at the start
    cross_validation: float  # at the start
    rescued: float  # by cross-validation, at the solution


# The points, and the C and γ to start from.
CASES = (
    (Recipe(name="spirals", size=100, noise=0.15, seed=1), 1, 0.01),
    (Recipe(name="xor", size=100, noise=0.7, seed=1), 100, 30),
    (Recipe(name="spirals", size=100, noise=0.2, seed=2), 10, 100),
    (Recipe(name="xor", size=100, noise=0.5, seed=3), 0.1, 0.003),
)

# A student's own points are the first case's, turned and scaled. Scaling the points and σ alike
# changes no error, so the errors are written here, and a test compares them with the board's.
# Each start has its λ, its σ before scaling, and its errors.
_OWN_STARTS = (
    (1.0, 6.0, Errors(0.283, 0.3, 0.0154)),
    (3.0, 8.0, Errors(0.283, 0.255, 0.0154)),
    (3.0, 0.2, Errors(0, 0.255, 0.0154)),
    (10.0, 0.15, Errors(0, 0.282, 0.0154)),
)
_OWN_SOLUTION = (3.0, 1.4)  # λ, and σ before scaling
_SCALES = (
    *(0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 1.2),
    *(1.5, 1.8, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 10, 12),
)


def set_to(scene: Scene, *, C: float, gamma: float) -> Scene:
    """The scene with these settings, given in the usual notation."""
    return scene.with_params(lam=C**0.5).but(kernel=Gaussian(gamma**-0.5))


def _in_folds(recipe: Recipe) -> Scene:
    return opening(LESSON, view="folds").but(data=Data.of(recipe.make(), "lesson", recipe))


def problem(number: int) -> Variant:
    recipe, C, gamma = CASES[number]
    start = set_to(_in_folds(recipe), C=C, gamma=gamma)
    solution = set_to(start, C=10, gamma=0.3)
    before, after = attempt_at(LESSON, start, start), attempt_at(LESSON, solution, start)
    errors = Errors(before["training_error"], before["cv_error"], after["cv_error"])
    return _written(start, solution, errors, goal=0.05)


def own_problem(dice: Dice) -> Variant:
    scale = dice.pick(_SCALES)
    spirals = _in_folds(CASES[0][0])
    points = dice.motion(0).of_points([(scale * x, scale * y) for x, y in spirals.data.points])
    window = Window(*(scale * side for side in spirals.data.window))
    # The recipe's test points would not be scaled, so it goes, and the lesson holds some out.
    scene = spirals.but(data=spirals.data.but(points=points, window=window, recipe=None))

    def with_settings(lam: float, sigma: float) -> Scene:
        return scene.with_params(lam=lam).but(kernel=Gaussian(round(scale * sigma, 6)))

    low, high = SIGMA.span
    on_the_track = [start for start in _OWN_STARTS if low < round(scale * start[1], 6) < high]
    lam, sigma, errors = dice.pick(on_the_track)
    goal = dice.pick((0.02, 0.03, 0.04))
    return _written(with_settings(lam, sigma), with_settings(*_OWN_SOLUTION), errors, goal)


def _written(start: Scene, solution: Scene, errors: Errors, goal: float) -> Variant:
    settings = Settings.of(solution)
    if errors.training > goal:
        diagnosis = TEXT.say("rescue/underfits")
    else:
        diagnosis = TEXT.say("rescue/overfits")
    return Variant(
        TEXT.say("rescue", goal=percent(goal)),
        start,
        solution,
        working=TEXT.say(
            "rescue/working",
            training=percent(errors.training),
            cross_validation=percent(errors.cross_validation),
            diagnosis=diagnosis,
            sigma=settings.sigma,
            lam=settings.lam,
            rescued=percent(errors.rescued),
        ),
        given={"goal": goal},
    )


def check(attempt: Attempt) -> None:
    attempt.keep("folds", "seed", "view", "scaled")
    error, goal = attempt["cv_error"], attempt.given["goal"]
    training = percent(attempt["training_error"])
    need(
        error <= goal,
        TEXT.say("rescue/too-high", error=percent(error), goal=percent(goal), training=training),
    )
