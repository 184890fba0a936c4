"""The covers among the concepts of a kernel's search, in time near linear in their number."""

from __future__ import annotations

import itertools
import math
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from fca.bits.words import words_of_masks
from fca.engine.kernels import covers as kernels
from fca.engine.kernels import covers_by_bits, covers_by_rows
from fca.engine.kernels.frames import DEPTH, SUPPORT
from fca.engine.listing.spaces import Space
from fca.runtime.progress import Progress

PAIRS_BUFFER = 1 << 17
BLOCK_WORK = 30_000_000
MOST_WORDS = 1 << 24


def cover_pairs(
    space: Space,
    records: NDArray[np.int32],
    parents: NDArray[np.int32],
    n_threads: int,
    reserve: Callable[[int], None],
) -> list[NDArray[np.int32]]:
    """Blocks of (upper, lower) pairs. `reserve` is told the bytes in use, and may raise."""
    slots = 1 << (2 * len(records)).bit_length()
    reserve(in_use := 16 * slots + (36 + 4 * n_threads) * len(records))
    with Progress("Finding covers") as progress:
        for seed in itertools.count():
            visitor = _Visitor(space, records, parents, seed)
            for _ in visitor.blocks(n_threads):
                progress.update(None)
            table = np.zeros((slots, 2), np.int64)
            if kernels.fill_table(visitor.hashes, records, table):
                break
        visitor.table = table
        blocks = []
        for share, pairs in visitor.blocks(n_threads):
            blocks.append(pairs)
            reserve(in_use := in_use + 2 * pairs.nbytes)
            progress.update(share)
    return blocks


def costs(space: Space, records: NDArray[np.int32]) -> tuple[float, float]:
    """The work for a concept on bit sets and on rows, in about the time of one word."""
    width, support = space.n_columns, records[:, SUPPORT].mean()
    on_rows = 1000 + 6 * support * len(space.incidence.indices) / space.n_rows
    table_words = width * -(-space.n_rows // 64)
    if not 0 < table_words <= MOST_WORDS:
        return math.inf, on_rows
    # The top's children go through the whole table, and the others through repacked columns.
    near_top = table_words * np.count_nonzero(records[:, DEPTH] <= 1) / len(records)
    return 100 + 2 * near_top + width * (2 + support / 16), on_rows


class _Visitor:
    """Takes the kernel over all concepts: once for their hashes, and once more with a `table`."""

    def __init__(
        self, space: Space, records: NDArray[np.int32], parents: NDArray[np.int32], seed: int
    ) -> None:
        self._space, self._records, self._parents = space, records, parents
        self._depths = int(records[:, DEPTH].max()) + 2
        self._local = threading.local()
        self.hashes = np.empty(len(records), np.int64)
        self.table = np.empty((0, 2), np.int64)

        random, self._words = np.random.default_rng(seed), -(-space.n_rows // 64)
        on_bits, on_rows = costs(space, records)
        self._is_dense = on_bits <= on_rows
        n_salts = space.n_columns if self._is_dense else space.n_rows
        self._salts = random.integers(-(2**63), 2**63, n_salts)
        self._block = int(BLOCK_WORK / min(on_bits, on_rows)) + 1
        self._visit_some = covers_by_bits.visit if self._is_dense else covers_by_rows.visit

    def blocks(self, n_threads: int) -> Iterator[tuple[float, NDArray[np.int32]]]:
        starts = range(0, len(self._records), self._block)
        self._local = threading.local()
        pool = ThreadPoolExecutor(n_threads)
        try:
            results = (pool.map if n_threads > 1 else map)(self._visit_block, starts)
            for done, pairs in enumerate(results, 1):
                yield done / len(starts), pairs
        finally:
            pool.shutdown(cancel_futures=True)

    def _visit_block(self, start: int) -> NDArray[np.int32]:
        if not hasattr(self._local, "scratch"):
            self._local.scratch = self._on_bits() if self._is_dense else self._on_rows()
            self._local.last = -1
        # This thread's path is still right down to the last ancestor that it has visited.
        ancestors = [int(self._parents[start])]
        while ancestors[-1] > self._local.last:
            ancestors.append(int(self._parents[ancestors[-1]]))
        self._visit(np.array(ancestors[-2::-1], np.int32))
        stop = min(start + self._block, len(self._records))
        self._local.last = stop - 1
        return self._visit(np.arange(start, stop, dtype=np.int32))

    def _visit(self, concepts: NDArray[np.int32]) -> NDArray[np.int32]:
        fixed = (self._local.scratch, self.hashes, self.table)
        buffer = np.empty((PAIRS_BUFFER + self._space.n_columns + 1, 2), np.int32)
        parts = [buffer[:0]]
        while len(concepts):
            done, n_pairs = self._visit_some(concepts, self._records, *fixed, buffer)
            parts.append(buffer[:n_pairs].copy())
            concepts = concepts[done:]
        return np.concatenate(parts)

    def _on_bits(self) -> covers_by_bits.State:
        space, width, words = self._space, self._space.n_columns, self._words
        bits = np.empty((2 * width, words), np.int64)
        bits[:width] = words_of_masks(map(space.column_mask, range(width)), words).view(np.int64)
        levels = np.zeros(self._depths, covers_by_bits.LEVEL)
        levels[0] = 0, words, width, 0
        extents = np.full((self._depths, words), -1, np.int64)
        members = np.arange(width, dtype=np.int32)
        counts, largest, cuts = np.zeros((3, width + 1), np.int64)
        by_column = counts, largest, cuts
        rows = np.empty(space.n_rows, np.int64)
        return covers_by_bits.State(
            bits.ravel(), self._salts, space.least, levels, extents, members, *by_column, rows
        )

    def _on_rows(self) -> covers_by_rows.State:
        space, table = self._space, self._space.incidence
        counts, sums, cuts = np.zeros((3, space.n_columns + 1), np.int64)
        tails = np.zeros(space.n_rows, np.int64)
        for bit, column in enumerate(range(space.n_columns)[::-1][: covers_by_rows.TAIL]):
            tails[table.transposed.row(column)] |= 1 << bit
        return covers_by_rows.State(
            table.indptr,
            table.indices,
            table.transposed.indptr,
            table.transposed.indices,
            tails,
            self._salts,
            space.least,
            members=np.arange(space.n_rows, dtype=np.int32),
            sizes=np.full(self._depths, space.n_rows),
            counts=counts,
            sums=sums,
            cuts=cuts,
            tally=np.zeros(len(self._records), np.int32),
        )
