"""The soft margin with p = 2: minimise ½‖w‖² + C·Σz².

Its dual is the hard margin's, with K + I/(2C) on the training points, and z = α/(2C).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.svm.arithmetic import Arithmetic, Floats, Indices, Number, Numbers, to_float, to_floats
from svmviz.svm.inputs import column_names, in_column_order, read_points
from svmviz.svm.kernel_rules import Size
from svmviz.svm.kernels import Kernel, Linear
from svmviz.svm.positivity import NotPositive, negative_direction
from svmviz.svm.problem import FitRequest
from svmviz.svm.solution import LINEAR, SVM, fit, read_request

# Small enough to leave the size of the points as it is.
_TAG_STEP = 1e-100


@dataclass(frozen=True)
class _Ridged(Kernel):
    """K + I/(2C), for points whose last coordinate is a tag that tells them apart."""

    kernel: Kernel
    ridge: Number
    latex = "K + I/(2C)"

    @property
    def _rational(self) -> bool:
        return self.kernel._rational

    @property
    def _shiftable(self) -> bool:
        return self.kernel._shiftable

    @property
    def _ridge(self) -> Number:
        return self.ridge

    def _matrix(self, left: Numbers, right: Numbers, arithmetic: Arithmetic) -> Numbers:
        matrix = self.kernel._matrix(left[:, :-1], right[:, :-1], arithmetic)
        matrix[left[:, -1:] == right[:, -1]] += arithmetic.number(self.ridge)
        return matrix

    def _size(self, radius: float, rounded_at: float) -> Size:
        largest, noise = self.kernel._size(radius, rounded_at)
        return Size(largest + to_float(self.ridge), noise + to_float(self.ridge))


def as_hard_margin(request: FitRequest) -> tuple[Floats, Kernel]:
    """The points and the kernel of the equivalent hard-margin problem."""
    if request.box is None:
        raise ValueError("Squared slack needs a finite lam or C.")
    tags = _TAG_STEP * np.arange(len(request.y))
    return np.column_stack([request.X, tags]), _Ridged(request.kernel, 1 / (2 * request.box))


class SquaredSlackSVM:
    """The solution with squared slack. `fit_squared_slack` builds it.

    α, b and the slack are unique, and α has no ceiling.

    Attributes:
        kernel: The kernel K.
        alpha: The N multipliers.
        support: The indices with α > 0.
        slack: The N values z = α/(2C).
        cost: ½‖w‖² + C·Σz².
    """

    def __init__(self, hard: SVM) -> None:
        assert isinstance(hard.kernel, _Ridged)
        self._hard = hard
        self._columns: list[str] | None = None  # the names, if X was a data frame
        self.kernel: Kernel = hard.kernel.kernel
        self.alpha: Floats = hard.alpha
        self.support: Indices = hard.support
        self.slack: Floats = hard.alpha * to_float(hard.kernel.ridge)
        self.cost: float = hard.certificate.primal

    @cached_property
    def w(self) -> Floats:
        """The d coordinates of the normal. Raises `AttributeError` unless the kernel is linear."""
        if not isinstance(self.kernel, Linear):
            raise AttributeError(f"With {self.kernel}, w lies in feature space.")
        return to_floats(self._hard._w[:-1])

    @cached_property
    def b(self) -> float:
        """The threshold, in f(x) = ⟨w, x⟩ − b."""
        if isinstance(self.kernel, Linear):
            origin = np.zeros((1, len(self.w)))
            return -float(self.decision(origin)[0]) + 0.0  # + 0.0 turns −0 into 0
        return self._hard.b

    @property
    def margin(self) -> float:
        """1/‖w‖; inf when w = 0."""
        return self._hard.margin

    def decision(self, points: ArrayLike) -> Floats:
        """f at each row of the M × d `points`, as `SVM.decision` gives it."""
        return self._hard._decision(self._tagged(points))

    def predict(self, points: ArrayLike) -> NDArray[np.int_]:
        """The sign of f, as `SVM.predict` gives it."""
        return self._hard._predict(self._tagged(points))

    def _tagged(self, points: ArrayLike) -> Floats:
        """With a tag that no training point has, prediction uses K alone."""
        at = read_points(points, "points", self._hard.X.shape[1] - 1)
        at = in_column_order(at, column_names(points), self._columns)
        return np.column_stack([at, np.full(len(at), -_TAG_STEP)])


def fit_squared_slack(
    X: ArrayLike,
    y: ArrayLike,
    *,
    lam: float | None = None,
    C: float | None = None,
    kernel: Kernel = LINEAR,
    time_limit: float = 60,
) -> SquaredSlackSVM:
    """Fit the soft margin with squared slack: minimise ½‖w‖² + C·Σz².

    Args:
        X: N × d points.
        y: N labels, each +1 or −1, with both classes present.
        lam: λ, for C = λ². Give a finite `lam` or a finite `C`.
        C: The price of squared slack.
        kernel: The kernel, linear by default.
        time_limit: Seconds for the check of the kernel, and again for the fit.

    Returns:
        The solution, which exists for any labels.

    Raises:
        ValueError: The price is missing or infinite. The other errors are those of `fit`.
    """
    request = read_request(X, y, kernel, lam, C)
    if direction := negative_direction(request.X, kernel, time_limit=time_limit):
        raise NotPositive(direction)
    points, ridged = as_hard_margin(request)
    svm = SquaredSlackSVM(fit(points, request.y, kernel=ridged, time_limit=time_limit))
    svm._columns = column_names(X)
    return svm
