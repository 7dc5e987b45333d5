"""Watches the web process's memory, and gives back what closed connections leave behind.

A closed socket's parser holds its last message in a cycle of references. Python's collector counts
objects and not bytes, so a few large messages can stay for hours.
"""

import asyncio
import ctypes
import gc
import platform

import psutil

_DELAY_SECONDS = 1.0
# A collection stops every drag for a tenth of a second, so it must be worth it.
_GROWTH_BYTES = 50_000_000
# What survives a sweep may belong to sockets that are about to close, so it is only slowly
# taken as usual.
_RISE_BYTES = 10_000_000
# New tabs are refused first, which leaves the open ones room to work.
NEARLY_FULL = 0.9


class Sweeper:
    """Collects garbage after connections close, if the process has grown or is full."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._process = psutil.Process()
        self._usual_bytes = self._resident_bytes()
        self._is_due = False

    def is_past(self, share: float) -> bool:
        """Whether the process holds more than this share of what it may."""
        return self._resident_bytes() > share * self._most_bytes

    def sweep_soon(self) -> None:
        """Call on the event loop, when a connection ends or is refused."""
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(_DELAY_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._is_due = False
        has_grown = self._resident_bytes() > self._usual_bytes + _GROWTH_BYTES
        if has_grown or self.is_past(NEARLY_FULL):
            gc.collect()
            if platform.libc_ver()[0] == "glibc":  # which keeps freed memory until it is asked
                ctypes.CDLL(None).malloc_trim(0)
            self._usual_bytes = min(self._resident_bytes(), self._usual_bytes + _RISE_BYTES)

    def _resident_bytes(self) -> int:
        return int(self._process.memory_info().rss)
