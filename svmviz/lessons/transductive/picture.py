"""The board of both views: one training sample, its shadow, and the rule refitted to them all."""

from svmviz.kit import STAGE, Axis, Context, Dots, Floats, Label, Linear, Panel, Polygons, Role
from svmviz.kit import drawing, rule_on_stage, sample_dots
from svmviz.theory.transduction import Transduction

_MOST_CROSSES = 300


def stage(
    X: Floats, y: Floats, result: Transduction, *, N: int, is_revealed: bool, ctx: Context
) -> Panel:
    """The first N rows of X and y are the training points, and the rest are the shadow."""
    shadow_roles = (Role.SPECK_PLUS, Role.SPECK_MINUS) if is_revealed else (Role.SPECK, Role.SPECK)
    marks = sample_dots(X[N:], y[N:], shadow_roles)
    marks += sample_dots(X[:N], y[:N], (Role.SMALL_PLUS, Role.SMALL_MINUS))
    if refit := result.refit:
        marks = [*rule_on_stage(refit, ctx), *marks, Dots(Role.SUPPORT, X[refit.support])]
        if refit.kernel == Linear():  # any other kernel has its ball in feature space
            ball = drawing.circle(X.mean(axis=0), result.R, sides=120)
            upper_right = ball[len(ball) // 8]
            marks.append(Polygons(Role.GHOST, [ball]))
            marks.append(Label(Role.GHOST, upper_right, "radius $R$", toward=(1, 1)))
    if is_revealed:
        is_wrong = result.guessed[N:] != y[N:]
        marks.append(Dots(Role.SMALL_CROSS, X[N:][is_wrong][:_MOST_CROSSES]))
    return Panel(
        "stage", "", window=STAGE, marks=marks, x=Axis("$x_1$"), y=Axis("$x_2$"), equal=True
    )
