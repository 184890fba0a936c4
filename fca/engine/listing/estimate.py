"""An estimate of the size of a search, by stratified sampling of its tree.

Nodes of one depth with as many candidates tend to have like subtrees. So each level keeps one
random node of each such kind, weighted by how many it stands for, and expands only those.

Reference: Chen, "Heuristic Sampling: A Method for Predicting the Performance of Tree Searching
Programs", 1992.
"""

from __future__ import annotations

import math
import random
import time
from collections.abc import Iterator

from fca.engine.listing.spaces import Space
from fca.engine.listing.walks import Task

MOST_CHILDREN = 48
SHARE_OF_TIME = 0.03
SHARE_AT_FIRST = 0.25
HEAD_START = 0.1
VAST = 1e6


class Estimator:
    """Samples a little whenever it is asked, and averages the samples that it has completed."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._sizes: list[float] = []
        self._so_far = 0.0
        self._steps = self._sample_for_ever()
        self._spent = -HEAD_START
        self._start = time.monotonic()

    def share(self, found: int) -> float | None:
        """What share of all concepts `found` is, if that can be told yet."""
        now = time.monotonic()
        allowed = SHARE_OF_TIME if self._sizes or self._so_far > VAST else SHARE_AT_FIRST
        end = now + min(allowed * (now - self._start) - self._spent, HEAD_START)
        while time.monotonic() < end:
            next(self._steps)
        self._spent += time.monotonic() - now
        if not self._sizes:
            return None
        share = found * len(self._sizes) / sum(self._sizes)
        return share if share < 1 else None

    def total(self) -> str:
        """Words for a vast number of concepts. A sample under way gives a lower bound."""
        size = sum(self._sizes) / len(self._sizes) if self._sizes else self._so_far
        if not VAST < size < math.inf:
            return ""
        digits = math.log10(size)
        return f" of about 10^{digits:.0f}" if self._sizes else f" of more than 10^{int(digits)}"

    def _sample_for_ever(self) -> Iterator[None]:
        chance = random.Random(0)
        while True:
            self._so_far = 0.0
            for weight in sample(self._space, chance):
                self._so_far += weight
                yield
            self._sizes.append(self._so_far)


def sample(space: Space, chance: random.Random) -> Iterator[float]:
    """One weight for each child that is tried. Their sum has the number of concepts as its mean."""
    walk, level = space.walk(), [(space.whole, 1.0)]
    while level:
        kinds: dict[int, tuple[Task, float]] = {}
        for task, weight in sorted(level):
            walk.begin(task)
            stride = math.ceil((task.stop - task.start) / MOST_CHILDREN)
            for child in range(task.start + chance.randrange(stride), task.stop, stride):
                size = walk.try_child(child)
                yield 0 if size is None else weight * stride
                if size:
                    kind, node = round(3 * math.log2(size)), Task((*task.path, child), 0, size)
                    kept, total = kinds.get(kind, (node, 0))
                    total += weight * stride
                    kinds[kind] = node if chance.random() * total < weight * stride else kept, total
        level = list(kinds.values())
