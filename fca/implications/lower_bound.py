"""A quick proof that a canonical basis is large, so that a limit need not wait for the search."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fca.bits.words import words_of_masks
from fca.engine.kernels.open_sets import Probe, count_open
from fca.implications.walk import Task

LARGEST_SET = 16
SLICE_WORK = 10_000_000
WORK_FOR_A_FIND = 20_000  # a probe that is less fruitful ends


def sure_counts(task: Task) -> Iterator[int]:
    """Rising lower bounds on the size of a basis without background, while they rise quickly.

    Most of the sets that count have about one size, which depends on the table. So there is a probe
    for each largest size, and the one that has just found most goes on.
    """
    table = task.table
    n_rows, n_words = table.incidence.n_rows, table.incidence.n_rows // 64 + 1
    used = np.flatnonzero((table.supports >= task.min_support) & (table.supports < n_rows))
    largest = min(task.max_premise - table.constant.bit_count(), len(used), LARGEST_SET)
    columns = words_of_masks(map(table.column, used.tolist()), n_words)
    gaps = np.ascontiguousarray(~columns.T)

    def slices(size: int) -> Iterator[int]:
        extents, depth = words_of_masks([table.everything] * (size + 2), n_words), 0
        path = np.zeros(size, np.int64)
        probe = Probe(columns, gaps, gaps[0].copy(), path, extents, task.min_support)
        while depth >= 0:
            depth, found = count_open(probe, depth, SLICE_WORK // columns.size + 1)
            yield found

    probes = [slices(size) for size in range(1, largest + 1)]
    counts, latest = np.zeros(len(probes), int), np.full(len(probes), np.inf)
    while latest.max(initial=-1) >= SLICE_WORK // WORK_FOR_A_FIND:
        best = latest.argmax()
        latest[best] = found = next(probes[best], -1)
        counts[best] += max(found, 0)
        yield int(counts.max())
