"""Counting the frequent extensions of attribute sets: on bit sets if dense, by rows if sparse."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.words import Words, words_of_masks
from fca.engine.kernels import kernels_are_loaded

Numbers = NDArray[np.int64]

BLOCK_WORDS = 1 << 15
SLICE_OCCURRENCES = 1 << 20
MAX_OCCURRENCES = 1 << 26
SMALL_JOB_WORDS = 30_000_000  # counting so many takes less time than loading the kernel
# What takes as long as extending an occurrence, and as making a column's bit set.
WORDS_FOR_AN_OCCURRENCE, TRIES_FOR_A_COLUMN = 12, 60


class Block(NamedTuple):
    """Some extensions, by rising parent and attribute. Occurrences come only from rows."""

    parents: Numbers
    added: Numbers
    supports: Numbers
    occurrences: NDArray[np.int32] | None = None


class Counter:
    """A table whose columns are all frequent, and are extended by later columns only."""

    def __init__(self, table: Incidence, least: int) -> None:
        self._table, self._least, self._n_words = table, least, table.n_rows // 64 + 1

    def rows_are_quicker(self, members: Numbers, supports: Numbers, n_siblings: Numbers) -> bool:
        """Whether to count the extensions of some sets by their occurrences."""
        tries = int(n_siblings.sum()) * (members.shape[1] + 1)
        words = (tries + TRIES_FOR_A_COLUMN * self._table.n_columns) * self._n_words
        if words < SMALL_JOB_WORDS and not kernels_are_loaded("frequent_sets"):
            return False
        return supports.sum() < min(words / WORDS_FOR_AN_OCCURRENCE, MAX_OCCURRENCES)

    def on_bits(self, members: Numbers, sets: Numbers, n_siblings: Numbers) -> Iterator[Block]:
        """Try each of `sets` with the last attribute of each later set of the same parent."""
        ends, step = np.cumsum(n_siblings), BLOCK_WORDS // self._n_words + 1
        for start in range(0, ends[-1] if len(ends) else 0, step):
            tries = np.arange(start, min(start + step, ends[-1]))
            which = ends.searchsorted(tries, "right")
            parents = sets[which]
            added = members[parents + n_siblings[which] + 1 + tries - ends[which], -1]
            distinct, repeats = np.unique(parents, return_inverse=True)
            extents = np.bitwise_and.reduce(self._columns[members[distinct].T])
            both = extents[repeats] & self._columns[added]
            supports = np.bitwise_count(both).sum(axis=1, dtype=np.int64)
            kept = supports >= self._least
            yield Block(parents[kept], added[kept], supports[kept])

    def on_rows(self, sets: Numbers, supports: Numbers, occurrences: Any) -> Iterator[Block]:
        """Extend `sets`, which are places among sets with these supports and occurrences."""
        from fca.engine.kernels.frequent_sets import Extensions, Rows, extend

        width, starts = self._table.n_columns + 1, np.concatenate([[0], np.cumsum(supports)])
        rows = Rows(self._items, np.zeros(width, np.int64), np.zeros(width, np.int64), self._least)
        while len(sets):  # the extensions of one set always fit
            parents, added, counts = np.empty((3, width + SLICE_OCCURRENCES // 16), np.int64)
            places = np.empty(len(self._items) + SLICE_OCCURRENCES, np.int32)
            out = Extensions(parents, added, counts, places)
            done, found, filled = extend(rows, sets, starts, occurrences, out, SLICE_OCCURRENCES)
            kept = places[1 : filled + 1].copy()
            yield Block(parents[:found].copy(), added[:found].copy(), counts[:found].copy(), kept)
            sets = sets[done:]

    def single_occurrences(self) -> NDArray[np.int32]:
        """The occurrences of each column in turn."""
        starts = (self._table.indptr[:-1] + np.arange(self._table.n_rows)).astype(np.int32)
        [block] = self.on_rows(np.zeros(1, np.int64), np.array([len(starts)]), starts)
        assert block.occurrences is not None
        return block.occurrences

    @cached_property
    def _items(self) -> NDArray[np.int32]:
        return np.insert(self._table.indices, self._table.indptr[1:], -1)

    @cached_property
    def _columns(self) -> Words:
        masks = map(self._table.column_mask, range(self._table.n_columns))
        return words_of_masks(masks, self._n_words)
