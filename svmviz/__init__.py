"""Support vector machines through their geometry.

The names listed here are the public interface. The sub-packages are the app's own.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from svmviz import bounds
from svmviz.svm.budget import Undecided
from svmviz.svm.feature_space import Projection, leading_axes
from svmviz.svm.hulls import ClosestPoints, box_threshold, closest_points
from svmviz.svm.kernel_rules import Exp, PolynomialOf, Tanh
from svmviz.svm.kernels import Gaussian, Kernel, Linear, Outer, Polynomial
from svmviz.svm.lines import Direction, best_threshold, cheapest_thresholds, cost, lagrangian
from svmviz.svm.optimum import Certificate
from svmviz.svm.path import BoxPath, box_path
from svmviz.svm.positivity import NegativeDirection, NotPositive, negative_direction
from svmviz.svm.reduced_hulls import parting_mu, reduced_hull
from svmviz.svm.replay import SolverStep, solver_steps
from svmviz.svm.solution import SVM, fit
from svmviz.svm.squared_slack import SquaredSlackSVM, fit_squared_slack
from svmviz.svm.witness import NotSeparable, Witness
from svmviz.theory.leave_one_out import LeaveOneOut, leave_one_out

__all__ = [
    "SVM",
    "BoxPath",
    "Certificate",
    "ClosestPoints",
    "Direction",
    "Exp",
    "Gaussian",
    "Kernel",
    "LeaveOneOut",
    "Linear",
    "NegativeDirection",
    "NotPositive",
    "NotSeparable",
    "Outer",
    "Polynomial",
    "PolynomialOf",
    "Projection",
    "SolverStep",
    "SquaredSlackSVM",
    "Tanh",
    "Undecided",
    "Witness",
    "best_threshold",
    "bounds",
    "box_path",
    "box_threshold",
    "cheapest_thresholds",
    "closest_points",
    "cost",
    "fit",
    "fit_squared_slack",
    "lagrangian",
    "leading_axes",
    "leave_one_out",
    "negative_direction",
    "parting_mu",
    "plot",
    "readouts",
    "reduced_hull",
    "solver_steps",
]

# These two need the app's drawing code or its lessons, so each is imported when it is first used.
_MODULE_OF = {"plot": "svmviz.figures.machine", "readouts": "svmviz.export.result"}

if TYPE_CHECKING:
    from svmviz.export.result import readouts
    from svmviz.figures.machine import plot
else:
    # A type checker that saw this function would accept any misspelt name.
    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
