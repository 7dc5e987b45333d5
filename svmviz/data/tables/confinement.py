"""How a caller guards the libraries that read binary files.

A small file can make them take any amount of memory, or end the program. The remedy depends on
where the code runs, so the caller hands it in. svmviz/hosts/confined.py has the usual one.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

Result = TypeVar("Result")


class Confine(Protocol):
    """Returns or raises what `read()` does, or raises TableError if that passes a limit."""

    def __call__(self, read: Callable[[], Result]) -> Result: ...


def unconfined(read: Callable[[], Result]) -> Result:
    """No guard: for a trusted file, or a process that serves only the file's sender."""
    return read()
