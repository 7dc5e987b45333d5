"""A rule between two classes, from our `fit` or from a fitted SVC or SVMClassifier."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm.arithmetic import FLOAT64, Floats, Indices
from svmviz.svm.gram import Gram
from svmviz.svm.inputs import column_names, in_column_order, read_points
from svmviz.svm.kernels import Kernel, Linear
from svmviz.svm.named_kernels import kernel_named
from svmviz.svm.solution import SVM


@dataclass(frozen=True, kw_only=True)
class FittedRule:
    """f(x) = Σ αᵢyᵢK(xᵢ, x) − b, with its training points, or those of them that are known."""

    X: Floats
    y: Floats
    alpha: Floats
    b: float
    kernel: Kernel
    rows: Indices  # where each point stands in the caller's training data
    labels: tuple[Any, Any]  # the caller's own, for +1 and for −1
    other_labels: tuple[Any, ...] = ()  # of the classes that this rule is not about
    columns: list[str] | None  # the features' names, if they had any
    svm: SVM | None  # None for an SVC

    def decision(self, points: Floats) -> Floats:
        """In plain float64, which will do for a picture."""
        beta = self.alpha * self.y
        if isinstance(self.kernel, Linear):
            return np.asarray(points @ (beta @ self.X) - self.b)
        with FLOAT64.context():
            gram = Gram.of(self.kernel, self.X, FLOAT64)
            return np.asarray(gram.times(beta, gram.place(points)) - self.b)

    def settled_decision(self, points: Floats) -> Floats:
        """With the signs that the machine itself would give."""
        return self.svm.decision(points) if self.svm else self.decision(points)

    @cached_property
    def margin(self) -> float:
        if self.svm:
            return self.svm.margin
        norm_squared = (self.alpha * self.y) @ (self.decision(self.X) + self.b)
        return 1 / math.sqrt(norm_squared) if norm_squared > 0 else math.inf

    def read(self, X: ArrayLike, y: ArrayLike, name: str) -> tuple[Floats, Floats, Indices]:
        """Of the caller's points, those of the two classes: their places, ±1 and their rows."""
        points = read_points(X.toarray() if hasattr(X, "toarray") else X, name, self.X.shape[1])
        points = in_column_order(points, column_names(X), self.columns)
        given = np.asarray(y).ravel().tolist()
        if len(given) != len(points):
            raise ValueError(f"{name} has {len(points)} rows, and {len(given)} labels.")
        known = (*self.labels, *self.other_labels)
        if strangers := [label for label in given if label not in known]:
            raise ValueError(f"{name} has the label {strangers[0]!r}, and the fit has {known}.")
        rows = np.flatnonzero([label in self.labels for label in given])
        signs = np.array([1.0 if given[row] == self.labels[0] else -1.0 for row in rows])
        return points[rows], signs, rows


def rule_of(
    model: object,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    pair: Sequence[Any] | None = None,
) -> FittedRule:
    """Of an estimator's two classes, the later is +1. Raises `TypeError` or `ValueError`.

    An SVC keeps only its support vectors, so `X` and `y` give it its other points.
    """
    if isinstance(model, SVM):
        return _ours(model, np.arange(len(model.y)), labels=(1, -1), columns=model._columns)
    estimator: Any = model
    _check_is_fitted_classifier(estimator)
    classes = estimator.classes_.tolist()
    earlier, later = _positions_of(pair, classes)
    number = list(combinations(range(len(classes)), 2)).index((earlier, later))
    names = getattr(estimator, "feature_names_in_", None)
    about = {
        "labels": (classes[later], classes[earlier]),
        "other_labels": tuple(np.delete(estimator.classes_, [earlier, later]).tolist()),
        "columns": None if names is None else list(names),
    }
    if hasattr(estimator, "machines_"):
        return _ours(estimator.machines_[number], estimator._rows[number], **about)
    rule = _from_svc(estimator, earlier, later, number, about)
    if X is None and y is None:
        return rule
    if X is None or y is None:
        raise ValueError("Give both X and y, or neither.")
    return _with_all_points(rule, X, y)


def _check_is_fitted_classifier(model: Any) -> None:
    if hasattr(model, "steps") or hasattr(model, "best_estimator_"):
        raise TypeError(
            "Pass the classifier itself: a search's best_estimator_, and a pipeline's last step, "
            "pipeline[-1], with the points as pipeline[:-1].transform(X)."
        )
    if not (hasattr(model, "decision_function_shape") and hasattr(model, "kernel")):
        raise TypeError(
            "This takes the result of svmviz.fit, or a fitted SVC or SVMClassifier, not "
            f"{type(model).__name__}."
        )
    if not hasattr(model, "dual_coef_"):
        raise ValueError(f"This {type(model).__name__} is not fitted yet. Call its fit first.")


def _positions_of(pair: Sequence[Any] | None, classes: list[Any]) -> tuple[int, int]:
    if pair is None and len(classes) == 2:
        return 0, 1
    chosen = [
        position for position, one in enumerate(classes) if pair is not None and one in list(pair)
    ]
    if pair is None or len(pair) != 2 or len(chosen) != 2:
        raise ValueError(f"Choose two of the classes {classes}, as in pair={tuple(classes[:2])}.")
    return chosen[0], chosen[1]


def _ours(svm: SVM, rows: Indices, **about: Any) -> FittedRule:
    return FittedRule(
        X=svm.X, y=svm.y, alpha=svm.alpha, b=svm.b, kernel=svm.kernel, rows=rows, svm=svm, **about
    )


def _from_svc(svc: Any, earlier: int, later: int, number: int, about: dict[str, Any]) -> FittedRule:
    """lab/libsvm_layout.py describes where SVC keeps each pair's numbers."""
    coefficients, vectors = (
        np.asarray(one.toarray() if hasattr(one, "toarray") else one)
        for one in (svc.dual_coef_, svc.support_vectors_)
    )
    class_of = np.repeat(np.arange(len(svc.classes_)), svc.n_support_)
    alpha = abs(np.where(class_of == earlier, coefficients[later - 1], coefficients[earlier]))
    kept = np.isin(class_of, (earlier, later)) & (alpha > 0)
    intercept = svc.intercept_[number] * (1 if len(svc.classes_) == 2 else -1)
    return FittedRule(
        X=vectors[kept],
        y=np.where(class_of[kept] == later, 1.0, -1.0),
        alpha=alpha[kept],
        b=-float(intercept),
        kernel=kernel_named(svc.kernel, gamma=svc._gamma, degree=svc.degree, coef0=svc.coef0),
        rows=svc.support_[kept],
        svm=None,
        **about,
    )


def _with_all_points(rule: FittedRule, X: ArrayLike, y: ArrayLike) -> FittedRule:
    points, signs, rows = rule.read(X, y, "X")
    # By value, since SVC's own indices skip the rows of weight 0. Duplicates are taken in turn.
    places_of = defaultdict(list)
    for place, (point, sign) in enumerate(zip(points.astype(np.float32), signs, strict=True)):
        places_of[point.tobytes(), sign].append(place)
    alpha = np.zeros(len(points))
    for point, sign, row, amount in zip(rule.X, rule.y, rule.rows, rule.alpha, strict=True):
        places = places_of[point.astype(np.float32).tobytes(), sign]
        if not places:
            raise ValueError(
                "X and y are not the points that this SVC was fitted to: they lack one of its "
                "support vectors. If they were scaled for the fit, pass the scaled points."
            )
        place = min(places, key=lambda one: abs(rows[one] - row))
        places.remove(place)
        alpha[place] = amount
    return replace(rule, X=points, y=signs, alpha=alpha, rows=rows)
