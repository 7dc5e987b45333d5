"""Support vector machines through their geometry.

The names listed here are the public interface. The sub-packages are the app's own.
"""

from svmviz.svm.budget import Undecided
from svmviz.svm.hulls import ClosestPoints, box_threshold, closest_points
from svmviz.svm.kernels import Gaussian, Linear, Polynomial
from svmviz.svm.optimum import Certificate
from svmviz.svm.solution import SVM, fit
from svmviz.svm.witness import NotSeparable, Witness

__all__ = [
    "SVM",
    "Certificate",
    "ClosestPoints",
    "Gaussian",
    "Linear",
    "NotSeparable",
    "Polynomial",
    "Undecided",
    "Witness",
    "box_threshold",
    "closest_points",
    "fit",
]
