"""What boards keep between frames. It only saves time, so the oldest can always go."""

import pickle
import threading
from typing import NamedTuple

from cachetools import LRUCache

from svmviz.lessons.kit.context import Memory

MOST_BYTES, MOST_BYTES_EACH = 48_000_000, 8_000_000


class Kept(NamedTuple):
    """Packed where a worker made it, so that the web process need not unpack it to pass it on."""

    memory: Memory | bytes
    size: int

    @staticmethod
    def packed(memory: Memory) -> "Kept":
        content = pickle.dumps(memory)
        return Kept(content, len(content)) if len(content) <= MOST_BYTES_EACH else Kept({}, 1)

    def unpacked(self) -> Memory:
        memory: Memory = (
            pickle.loads(self.memory) if isinstance(self.memory, bytes) else self.memory
        )
        return memory


_all: LRUCache[object, Kept] = LRUCache(MOST_BYTES, lambda kept: kept.size)
_lock = threading.Lock()


def recall(owner: object) -> Kept:
    with _lock:
        return _all.get(owner) or Kept({}, 1)


def keep(owner: object, kept: Kept) -> None:
    with _lock:
        _all[owner] = kept


def forget(owner: object) -> None:
    with _lock:
        _all.pop(owner, None)
