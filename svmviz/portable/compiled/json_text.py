"""JSON with NumPy's values, by orjson."""

from collections.abc import Callable
from typing import Any

import numpy as np
import orjson

_OPTIONS = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_PASSTHROUGH_DATACLASS


def write(value: Any, plain: Callable[[Any], Any]) -> str:
    def simpler(part: Any) -> Any:
        if isinstance(part, np.ndarray):  # one that orjson cannot read in place
            return part.tolist()
        return list(part) if isinstance(part, tuple) else plain(part)

    return orjson.dumps(value, default=simpler, option=_OPTIONS).decode()
