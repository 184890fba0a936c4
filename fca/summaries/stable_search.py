"""The concepts that lose at least some number of objects to every subconcept, largest first.

Those concepts are a closure system: to close a set of objects, add each atom that fewer than
`delta` of them lack, until none is left. So CloseByOne lists them without meeting any other
concept, and with a queue in place of its stack it lists them by falling support.

Reference: Boley, Horváth and Wrobel, "Efficient Discovery of Interesting Patterns Based on Strong
Closedness", 2009.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import mask_of, mask_of_flags
from fca.bits.words import flags_of_masks, words_of_masks
from fca.lattices.steps import Steps
from fca.runtime.progress import Progress

MAX_PACKED_WORDS = 1 << 19


class Found(NamedTuple):
    extent: int
    delta: int


class _Node(NamedTuple):
    """A closed extent. A step is a lone atom or, after those, the next level of a chain."""

    extent: int
    sizes: NDArray[Any]  # how many objects each step leaves; all, for an atom of the intent
    floors: NDArray[Any]  # the lowest level of each chain
    barred: NDArray[np.bool_]  # the steps that no concept below this node may have taken


@dataclass(frozen=True, eq=False)
class StableSearch:
    """Searches of one context, all of whose columns have atoms."""

    steps: Steps

    def largest_first(self, delta: int, least: int, progress: Progress) -> Iterator[Found]:
        """Among equal supports, the extent whose last object is earlier comes first."""
        least, serial = max(least, delta), count()
        # An entry stands for its extent, whatever closing makes of that, and all that lies below.
        queue: list[tuple[int, int, int, _Node, NDArray[Any] | None, int]] = []

        def push(size: int, extent: int, node: _Node, order: Any = None, place: int = -1) -> None:
            heapq.heappush(queue, (-size, extent, next(serial), node, order, place))

        def close(extent: int, floors: NDArray[Any], barred: NDArray[np.bool_]) -> None:
            if node := self._closed(extent, floors, barred, delta, least):
                push(node.extent.bit_count(), node.extent, node)

        n_rows, n_chains = self.steps.lone.n_rows, len(self.steps.levels)
        free = np.zeros(self.steps.lone.n_columns + n_chains, bool)
        close((1 << n_rows) - 1, np.zeros(n_chains, int), free)
        while queue:
            key, extent, _, node, order, place = heapq.heappop(queue)
            size = -key
            progress.update(None, f"{size:,} objects, delta {delta:,}")
            if order is None:
                proper = node.sizes < size
                yield Found(extent, size - int(node.sizes.max(where=proper, initial=0)))
                order = np.flatnonzero(proper & (node.sizes >= least) & ~node.barred)
                order, place = order[np.argsort(-node.sizes[order], kind="stable")], 0
            elif extent:
                barred = node.barred.copy()
                barred[order[place + 1 :]] = True
                close(extent, node.floors, barred)
                continue
            while place < len(order) and node.sizes[order[place]] == size:
                push(size, node.extent & self._column(node, int(order[place])), node, order, place)
                place += 1
            if place < len(order):  # the smaller children wait as one entry, with no extent
                push(int(node.sizes[order[place]]), 0, node, order, place)

    def _closed(
        self, extent: int, floors: NDArray[Any], barred: NDArray[np.bool_], delta: int, least: int
    ) -> _Node | None:
        """The largest stable extent inside one, unless it is small or takes a barred step."""
        lone, floors = self.steps.lone, floors.copy()
        while (size := extent.bit_count()) >= least:
            sizes = self._counts(extent)
            near = sizes > size - delta
            if (near & barred[: lone.n_columns]).any():
                return None
            if len(close := np.flatnonzero(near & (sizes < size))):
                for atom in close.tolist():
                    extent &= lone.column_mask(atom)
                continue
            if not self.steps.levels:
                return _Node(extent, sizes, floors, barred)
            rows, above = self._rows(extent), []
            for chain, levels in enumerate(self.steps.levels):
                own = levels.take(rows)
                counts = np.bincount(own)
                floor = int((counts >= delta).argmax())
                if counts[floor] < delta or (
                    barred[lone.n_columns + chain] and floor > floors[chain]
                ):
                    return None
                floors[chain] = floor
                rows = rows[own >= floor] if counts[:floor].any() else rows
                above.append(len(rows) - counts[floor])
            if len(rows) == size:
                return _Node(extent, np.concatenate([sizes, above]), floors, barred)
            extent = mask_of(rows, lone.n_rows)
        return None

    def _column(self, node: _Node, step: int) -> int:
        chain = step - self.steps.lone.n_columns
        if chain < 0:
            return self.steps.lone.column_mask(step)
        return mask_of_flags(self.steps.levels[chain] > node.floors[chain])

    def _rows(self, extent: int) -> NDArray[np.intp]:
        return np.flatnonzero(flags_of_masks([extent], self.steps.lone.n_rows))

    def _counts(self, extent: int) -> NDArray[np.int64]:
        """How many of some objects have each lone atom."""
        lone = self.steps.lone
        n_words = lone.n_rows // 64 + 1
        if lone.n_columns * n_words > MAX_PACKED_WORDS:
            return np.bincount(lone.take(self._rows(extent)).indices, minlength=lone.n_columns)
        shared = self._packed & words_of_masks([extent], n_words)
        return np.bitwise_count(shared).sum(axis=1, dtype=np.int64)

    @cached_property
    def _packed(self) -> NDArray[np.uint64]:
        lone = self.steps.lone
        return words_of_masks(map(lone.column_mask, range(lone.n_columns)), lone.n_rows // 64 + 1)
