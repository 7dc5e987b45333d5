"""A line on the terminal that follows a long fit."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from tqdm import tqdm

from svmviz.svm.budget import Deadline, within

_QUIET_SECONDS = 1  # a shorter fit shows nothing


class _Watching(Deadline):
    """It never passes. The solver looks at it often, and each look brings the line up to date."""

    def __init__(self, line: "tqdm[NoReturn]") -> None:
        super().__init__(math.inf)
        self._line = line

    @property
    def has_passed(self) -> bool:
        self._line.set_postfix_str(self.stage, refresh=False)
        self._line.update()
        return False


@contextmanager
def showing_progress(time_limit: float) -> Iterator[None]:
    """On standard error, and only if that is a terminal."""
    form = f"Fitting: {{elapsed_s:.0f}} s of at most {time_limit:g}{{postfix}}"
    line = tqdm(bar_format=form, delay=_QUIET_SECONDS, miniters=1, leave=False, disable=None)
    with line, within(_Watching(line)):
        yield
