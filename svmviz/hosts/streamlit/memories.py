"""What boards keep between frames. It only saves time, so the oldest can always go."""

import pickle
import threading
from typing import NamedTuple

from cachetools import LRUCache

from svmviz.kit.cache import Memory
from svmviz.kit.experiments import PROGRESS_SLOT, Progress

MOST_BYTES = 40_000_000  # for all boards together
MOST_BYTES_EACH = 8_000_000
MOST_SHARED_BYTES = 8_000_000  # of the experiments' progress


class PackedProgress(NamedTuple):
    """An experiment's `Progress` as a pickle, and enough about it to compare two."""

    experiment: str
    steps: int
    content: bytes

    @staticmethod
    def of(memory: Memory) -> "PackedProgress | None":
        """None if the board has no experiment."""
        progress: Progress | None = memory.get(PROGRESS_SLOT)
        if progress is None:
            return None
        return PackedProgress(progress.experiment, len(progress.results), pickle.dumps(progress))

    def is_ahead_of(self, other: "PackedProgress | None") -> bool:
        """Whether this has more steps than `other`. Another experiment's steps count as none."""
        if other is None or other.experiment != self.experiment:
            return self.steps > 0
        return self.steps > other.steps


class BoardMemory(NamedTuple):
    """A board's `Memory` between frames. Its experiment is held apart, for others to share."""

    slots: Memory | bytes | None = None  # a worker's pickle is passed on without being unpacked
    slot_bytes: int = 0
    progress: PackedProgress | None = None

    @staticmethod
    def packed(memory: Memory) -> "BoardMemory":
        """For the way back from a worker. Slots that are too large are dropped."""
        content, progress = pickle.dumps(_other_slots(memory)), PackedProgress.of(memory)
        if len(content) > MOST_BYTES_EACH:
            return BoardMemory(progress=progress)
        return BoardMemory(content, len(content), progress)

    @staticmethod
    def in_place(memory: Memory, slot_bytes: int) -> "BoardMemory":
        """For the web process, where packing the slots would cost more than a frame."""
        return BoardMemory(_other_slots(memory), slot_bytes, PackedProgress.of(memory))

    @property
    def size(self) -> int:
        """In bytes."""
        return self.slot_bytes + (len(self.progress.content) if self.progress else 0)

    def unpacked(self) -> Memory:
        """A new `Memory`, for the engine to change."""
        slots = pickle.loads(self.slots) if isinstance(self.slots, bytes) else self.slots
        memory: Memory = dict(slots or {})
        if self.progress:
            memory[PROGRESS_SLOT] = pickle.loads(self.progress.content)
        return memory


def _other_slots(memory: Memory) -> Memory:
    return {slot: value for slot, value in memory.items() if slot != PROGRESS_SLOT}


_by_owner: LRUCache[object, BoardMemory] = LRUCache(MOST_BYTES, lambda memory: max(memory.size, 1))
_furthest: LRUCache[str, PackedProgress] = LRUCache(
    MOST_SHARED_BYTES, lambda progress: len(progress.experiment) + len(progress.content)
)
_lock = threading.Lock()


def recall(owner: object) -> BoardMemory:
    """What was last kept for this board, or an empty memory."""
    with _lock:
        memory = _by_owner.get(owner, BoardMemory())
    return caught_up(memory)


def keep(owner: object, memory: BoardMemory) -> None:
    """Replace this board's memory. Those that were used longest ago make room."""
    with _lock:
        _by_owner[owner] = memory


def forget(owner: object) -> None:
    """Drop the memory of a board that has gone."""
    with _lock:
        _by_owner.pop(owner, None)


def share(progress: PackedProgress | None) -> None:
    """Let any board with this experiment go on from here, unless another has got further."""
    with _lock:
        if progress and progress.is_ahead_of(_furthest.get(progress.experiment)):
            _furthest[progress.experiment] = progress


def caught_up(memory: BoardMemory) -> BoardMemory:
    """With the furthest progress that anyone has made on its experiment."""
    if memory.progress is None:
        return memory
    with _lock:
        furthest = _furthest.get(memory.progress.experiment)
    if furthest and furthest.is_ahead_of(memory.progress):
        return memory._replace(progress=furthest)
    return memory
