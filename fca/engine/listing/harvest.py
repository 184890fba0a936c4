"""What a search has found so far, from tasks that run in any order."""

from __future__ import annotations

import threading

import numpy as np
from numpy.typing import NDArray

from fca.engine.listing.walks import Task
from fca.runtime.limits import Limits


class Harvest:
    """Counts records and, if it is given limits, keeps them."""

    def __init__(self, limits: Limits | None = None) -> None:
        self.count = 0
        self.limits = limits
        self._blocks: list[tuple[tuple[int, ...], NDArray[np.int32]]] = []
        self._lock = threading.Lock()

    def add(self, task: Task, records: NDArray[np.int32]) -> None:
        """Take the next records of a task."""
        if self.limits is not None:
            self._blocks.append((task.key, records.copy()))
        self.add_count(len(records))

    def add_count(self, count: int) -> None:
        with self._lock:
            self.count += count
        if self.limits is not None:
            # One record may be of no concept, and joining the blocks holds each record twice.
            self.limits.check_count(self.count - 1)
            self.limits.check_memory(32 * self.count)

    def records(self) -> NDArray[np.int32]:
        """All records, in the order of a search on one thread."""
        return np.concatenate(
            [block for _, block in sorted(self._blocks, key=lambda pair: pair[0])]
        )
