"""Driving a search kernel: in slices, from any place in its tree, and giving work away."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.frames import NEVER, Stack

SLICE_WORK = 8_000_000
"""How much a kernel does before it returns to Python: a few milliseconds."""

SLICE_RECORDS = 1 << 16

Advance = Callable[[Stack, Any, int, int], tuple[int, int, bool]]


class Task(NamedTuple):
    """The subtrees of children `start` to `stop` of the node that `path` leads to."""

    path: tuple[int, ...]
    start: int
    stop: int

    @property
    def key(self) -> tuple[int, ...]:
        """Sorts tasks into the order of a search on one thread."""
        return (*self.path, self.start)


class Walk:
    """One thread's search. Frame 0 is a stand-in whose only child is the top concept."""

    def __init__(self, advance: Advance, data: Any, frames: NDArray[Any], arena: NDArray[Any]):
        self._advance, self._data = advance, data
        self._stack = Stack(frames, arena, np.empty((SLICE_RECORDS, 4), np.int32))
        self._path: list[int] = []
        self._opened = [frames[0].copy()]  # the frames along `_path`, before any repack
        self._depth = -1

    @property
    def finished(self) -> bool:
        return self._depth < 0

    def begin(self, task: Task) -> None:
        """Go to a task's node, from as far down as the last task's path leads there."""
        shared = 0
        while (
            shared < min(len(task.path), len(self._path))
            and task.path[shared] == self._path[shared]
        ):
            shared += 1
        del self._path[shared:], self._opened[shared + 1 :]
        for depth in range(shared, len(task.path)):
            self.try_child(task.path[depth])
            self._path.append(task.path[depth])
            self._opened.append(self._stack.frames[depth + 1].copy())
        frames, self._depth = self._stack.frames, len(task.path)
        frames[self._depth] = self._opened[-1]
        frames["next"][: self._depth + 1] = [*(child + 1 for child in task.path), task.start]
        frames["stop"][: self._depth + 1] = [0] * self._depth + [task.stop]

    def try_child(self, child: int) -> int | None:
        """The number of candidates of a child of the task's node; `None` if it is no concept."""
        self._depth = depth = len(self._path)
        frames = self._stack.frames
        frames[depth] = self._opened[-1]
        frames[depth]["next"], frames[depth]["stop"] = child, child + 1
        frames[depth]["due"] = NEVER  # a repack would overwrite what deeper frames refer to
        return int(self._stack.frames[depth + 1]["stop"]) if len(self.run(1)) else None

    def run(self, budget: int = SLICE_WORK) -> NDArray[np.int32]:
        """Search for one slice. The records are valid until the next call."""
        while True:
            self._depth, found, cramped = self._advance(
                self._stack, self._data, self._depth, budget
            )
            if found or not cramped:
                return self._stack.records[:found]
            self._grow()

    def split(self) -> Task | None:
        """Give away the last part of what is left: half of the children nearest to the root."""
        frames = self._stack.frames[: self._depth + 1]
        for depth in np.flatnonzero(frames["next"] < frames["stop"])[:1].tolist():
            start, stop = int(frames["next"][depth]), int(frames["stop"][depth])
            middle = (start + stop + (depth == self._depth)) // 2
            if middle < stop:
                frames["stop"][depth] = middle
                return Task(tuple((frames["next"][:depth] - 1).tolist()), middle, stop)
        return None

    def remaining(self) -> list[Task]:
        """All that is left, as tasks."""
        frames = self._stack.frames[: self._depth + 1]
        path = tuple((frames["next"] - 1).tolist())
        spans = enumerate(frames[["next", "stop"]].tolist())
        return [Task(path[:depth], start, stop) for depth, (start, stop) in spans if start < stop]

    def _grow(self) -> None:
        frames, arena, records = self._stack
        if self._depth + 1 == len(frames):
            frames = np.concatenate([frames, np.zeros_like(frames)])
        else:
            arena, old = np.empty(2 * len(arena), np.int64), arena
            arena[: len(old)] = old
        self._stack = Stack(frames, arena, records)
