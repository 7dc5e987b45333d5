"""JSON with NumPy's values."""

import json
import re
from collections.abc import Callable
from enum import Enum
from typing import Any

import numpy as np

_STRING_OR_NOT_FINITE = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity')


def write(value: Any, plain: Callable[[Any], Any]) -> str:
    """Compact JSON, with null for NaN and ±inf. `plain` simplifies a value of any other type."""

    def simpler(part: Any) -> Any:
        if isinstance(part, np.ndarray | np.generic):
            return part.tolist()
        return part.value if isinstance(part, Enum) else plain(part)

    text = json.dumps(
        value, default=simpler, separators=(",", ":"), ensure_ascii=False, check_circular=False
    )
    if "NaN" in text or "Infinity" in text:
        return _STRING_OR_NOT_FINITE.sub(lambda found: found[1] or "null", text)
    return text
