"""The covers among the concepts of a kernel's search, in time near linear in their number."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from fca.bits.words import words_of_masks
from fca.engine.kernels import covers as kernels
from fca.engine.kernels.frames import DEPTH, SUPPORT
from fca.engine.listing.spaces import Space
from fca.runtime.progress import Progress

PAIRS_BUFFER = 1 << 17
BLOCK_WORK = 30_000_000
MOST_BITS = 1 << 31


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

        incidence, words = space.incidence, -(-space.n_rows // 64)
        by_bits = space.n_columns * words
        by_rows = 6 * records[:, SUPPORT].mean() * len(incidence.indices) / space.n_rows
        bits = np.empty((0, words), np.int64)
        if 0 < by_bits <= min(by_rows + 1000, MOST_BITS // 64):
            masks = list(map(space.column_mask, range(space.n_columns)))
            bits = words_of_masks(masks, words).view(np.int64)
        random = np.random.default_rng(seed)
        salts = random.integers(-(2**63), 2**63, words if len(bits) else space.n_rows)
        self._matrix = kernels.Matrix(incidence.indptr, incidence.indices, bits, salts, space.least)
        self._block = int(BLOCK_WORK / (1000 + (by_bits if len(bits) else by_rows))) + 1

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
            self._local.scratch, self._local.last = self._scratch(), -1
        # This thread's path is still right down to the last ancestor that it has visited.
        ancestors = [int(self._parents[start])]
        while ancestors[-1] > self._local.last:
            ancestors.append(int(self._parents[ancestors[-1]]))
        self._visit(np.array(ancestors[-2::-1], np.int32))
        stop = min(start + self._block, len(self._records))
        self._local.last = stop - 1
        return self._visit(np.arange(start, stop, dtype=np.int32))

    def _visit(self, concepts: NDArray[np.int32]) -> NDArray[np.int32]:
        fixed = (self._matrix, self._local.scratch, self.hashes, self.table)
        buffer = np.empty((PAIRS_BUFFER + self._space.n_columns + 1, 2), np.int32)
        parts = [buffer[:0]]
        while len(concepts):
            done, n_pairs = kernels.visit(concepts, self._records, *fixed, buffer)
            parts.append(buffer[:n_pairs].copy())
            concepts = concepts[done:]
        return np.concatenate(parts)

    def _scratch(self) -> kernels.Scratch:
        n_rows, n_columns, bits = self._space.n_rows, self._space.n_columns, self._matrix.bits
        members = np.arange(n_columns if len(bits) else n_rows, dtype=np.int32)
        extents = np.empty((self._depths if len(bits) else 1, bits.shape[1]), np.int64)
        extents[0] = words_of_masks([(1 << n_rows) - 1], bits.shape[1])[0].view(np.int64)
        counts, sums, cuts = np.zeros((3, n_columns + 1), np.int64)
        sizes, tally = np.full(self._depths, len(members)), np.zeros(len(self._records), np.int32)
        return kernels.Scratch(members, sizes, extents, counts, sums, cuts, tally)
