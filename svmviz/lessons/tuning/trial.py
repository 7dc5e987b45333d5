"""One fit, its errors, and its picture on the board."""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.kit import Context, Curves, Field, Floats, Frame, Gaussian, Indices, Label, Mark
from svmviz.kit import Readout, Role, Scene, Split, SVM, TrainingSet, Window, fields, held_out
from svmviz.kit import percent_readout
from svmviz.kit.solver import MAIN_SLOT
from svmviz.lessons.tuning.settings import Settings
from svmviz.theory.cross_validation import Scaler


@dataclass(frozen=True, eq=False)
class Trial:
    split: Split
    settings: Settings
    scaler: Scaler  # from the board's units to those of the SVM
    svm: SVM
    wrong: Indices | None  # among the split's test points; None if that is not settled

    @staticmethod
    def of(split: Split, settings: Settings, ctx: Context, slot: str = MAIN_SLOT) -> "Trial":
        """Scale and fit on the split's training points, and then try its test points."""
        X, y = split.training.arrays()
        scaler = Scaler.of(X, scaled=settings.scaled)
        svm = ctx.solver.fit(scaler.apply(X), y, settings.lam, Gaussian(settings.sigma), slot)
        wrong: Indices | None = np.empty(0, dtype=np.intp)
        if len(split.y_test):
            in_its_units = replace(split, X_test=scaler.apply(split.X_test))
            wrong = held_out.wrong_test_points(svm, in_its_units, ctx)
        return Trial(split, settings, scaler, svm, wrong)

    def training_readout(self) -> Readout:
        """The training error."""
        error = len(self.svm.errors) / len(self.svm.y)
        return percent_readout("training_error", r"\text{training error}", error)

    @property
    def test_error(self) -> float | None:
        if self.wrong is None or not len(self.split.y_test):
            return None
        return len(self.wrong) / len(self.split.y_test)

    def frame(self, scene: Scene, ctx: Context) -> Frame:
        """The board alone. A point that neither trains nor tests this fit is hidden."""
        rows = self.split.training_rows
        looks = [Role.UNSEEN] * len(scene.data.points)
        for row in rows.tolist():
            looks[row] = Role.PLUS if scene.data.labels[row] > 0 else Role.MINUS
        return Frame(
            "",
            board=[*self._rule(ctx), *held_out.point_marks(self.split, self.wrong)],
            looks=looks,
            training_set=self._training_set(is_whole=len(rows) == len(looks)),
        )

    def _training_set(self, is_whole: bool) -> TrainingSet:
        about = "These are the points that the SVM on the board was trained on"
        if self.settings.scaled:
            about = f"{about}, standardised."
        else:
            about = "" if is_whole else f"{about}."
        return TrainingSet(
            self.svm.X,
            self.svm.y,
            lam=self.settings.lam,
            kernel=self.svm.kernel,
            standardised=self.settings.scaled,
            about=about,
            index=self.split.training_rows,
        )

    def _rule(self, ctx: Context) -> list[Mark]:
        """The shades and the boundary, worked out in the SVM's units and drawn in the board's."""
        window = Window.around(self.scaler.apply(ctx.window.corners), padding=0)
        marks = fields.decision(self.svm, ctx.with_window(window)) or []
        return [
            _in_board_units(mark, self.scaler, ctx.window)
            for mark in marks
            if mark.role in (Role.FIELD, Role.BOUNDARY)
        ]


def _in_board_units(mark: Mark, scaler: Scaler, window: Window) -> Mark:
    def lines(places: Floats | None, axis: int) -> Floats | None:
        return None if places is None else places * scaler.spread[axis] + scaler.mean[axis]

    match mark:
        case Field():
            return replace(mark, window=window, xs=lines(mark.xs, 0), ys=lines(mark.ys, 1))
        case Curves():
            return replace(mark, parts=[scaler.undo(part) for part in mark.parts])
        case Label():
            return replace(mark, at=scaler.undo(np.asarray(mark.at)))
    raise TypeError(f"A Gaussian rule is not drawn with a {mark.kind}.")
