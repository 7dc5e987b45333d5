"""MAT-files of version 5 to 7, by SciPy. This has no twin."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.io import loadmat, whosmat


def shapes(content: bytes) -> dict[str, tuple[int, ...]]:
    """The shape of each variable, without loading any."""
    return {name: shape for name, shape, _ in whosmat(io.BytesIO(content))}


def load(content: bytes, names: list[str]) -> dict[str, NDArray[Any]]:
    """These variables, as dense arrays with no axis of length 1."""
    loaded = loadmat(io.BytesIO(content), variable_names=names, squeeze_me=True)
    return {name: _dense(loaded[name]) for name in names}


def _dense(array: Any) -> NDArray[Any]:
    return np.asarray(array.toarray() if hasattr(array, "toarray") else array)
