"""The controls of /tuning, and what they ask of every fit."""

from dataclasses import replace
from typing import NamedTuple

from svmviz.kit import Gaussian, Refusal, Scene, Slider, controls, switch, views
from svmviz.theory.cross_validation import LAMS, SIGMAS

VIEW = views(curves="Curves", folds="Folds", search="Search", test="Final test")
_WHILE_CHOOSING = VIEW.at("curves", "folds", "search")  # and never beside the final test

LAMBDA = replace(controls.LAMBDA, span=(min(LAMS), max(LAMS)), when=_WHILE_CHOOSING)
SIGMA = replace(controls.SIGMA, span=(min(SIGMAS), max(SIGMAS)), when=_WHILE_CHOOSING)
SCALED = switch("params.scaled", title="Standardise", when=_WHILE_CHOOSING)
FOLDS = Slider(
    "params.folds",
    symbol="$k$",
    word="folds",
    title="$k$, the number of folds",
    span=(2, 10),
    limits=(2, 10),
    step=1,
    when=VIEW.at("folds", "search"),
)
ROUND = Slider(
    "params.round",
    symbol="round",
    title="The round of cross-validation on the board",
    span=(1, 10),
    limits=(1, 10),
    step=1,
    when=VIEW.at("folds"),
)
NOTE_USE = "note-use"  # the action of first_use.py
REVEAL = switch("params.reveal", title="Use the test set", action=NOTE_USE, when=VIEW.at("test"))


class Settings(NamedTuple):
    lam: float
    sigma: float
    scaled: bool  # each fit standardises by its own training points
    folds: int

    @staticmethod
    def of(scene: Scene) -> "Settings":
        """Raises `Refusal` for a kernel that is not Gaussian."""
        if not (isinstance(scene.kernel, Gaussian) and scene.kernel.g == "x"):
            raise Refusal("This lesson needs a Gaussian kernel.")
        # The scales of a standardised board may have seen any point. Scaling again removes them.
        scaled = bool(SCALED.read(scene) or scene.data.standardised)
        return Settings(LAMBDA.read(scene), scene.kernel.sigma, scaled, round(FOLDS.read(scene)))
