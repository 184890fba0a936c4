"""Covers in a sparse table, by counting neighbours (Lindig, "Fast Concept Analysis", 2000).

A concept's hash is the sum of its rows' salts. One pass over those rows gives the hash of every
cut, and a cut is a cover exactly if every column that it adds to the intent leads to it.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, kernel, step
from fca.engine.kernels.covers import concept_of, entry_of, intent_size_of, prefetch_entry
from fca.engine.kernels.frames import CLOSED, COLUMN, DEPTH
from fca.engine.kernels.intrinsics import Pointer, at, prefetch

TAIL = 63  # the last columns are the most frequent, and most children add one of them
AHEAD = 8  # how many rows early one is fetched from memory


class State(NamedTuple):
    """The table by rows and by columns, and what one thread works in."""

    indptr: NDArray[np.int64]
    indices: NDArray[np.int32]
    column_starts: NDArray[np.int64]
    column_rows: NDArray[np.int32]
    tails: NDArray[np.int64]  # for each row, bit i says whether it has the column i from the last
    salts: NDArray[np.int64]
    least: int
    members: NDArray[np.int32]  # the first `sizes[depth + 1]` are the rows of the concept there
    sizes: NDArray[np.int64]
    counts: NDArray[np.int64]  # for each column; zero between concepts
    sums: NDArray[np.int64]  # likewise
    cuts: NDArray[np.int64]  # the hashes of a concept's frequent cuts
    tally: NDArray[np.int32]  # for each concept; zero between concepts


@kernel
def visit(
    concepts: NDArray[np.int32],
    records: NDArray[np.int32],
    state: State,
    hashes: NDArray[np.int64],
    table: NDArray[np.int64],
    pairs: NDArray[np.int32],
) -> tuple[int, int]:
    n_pairs = 0
    for done in range(len(concepts)):
        concept = concepts[done]
        if n_pairs + len(state.cuts) > len(pairs):
            return done, n_pairs
        size = _enter(state, records[concept, DEPTH], records[concept, COLUMN])
        if len(table):
            n_cuts, found = _cut(state, size), at(pairs, 2 * n_pairs)
            n_pairs += _pick(concept, records[concept, CLOSED], n_cuts, state, table, found)
        else:
            total = 0
            for row in state.members[:size]:
                total += state.salts[row]
            hashes[concept] = total
    return len(concepts), n_pairs


@step
def _enter(state: State, depth: int, column: int) -> int:
    """Bring a concept's rows to the front of `members`, and return their number."""
    members, size = at(state.members, 0), state.sizes[depth]
    indptr, indices = at(state.indptr, 0), at(state.indices, 0)
    if depth == 1:  # the top has all rows, and need not be sifted for each of its many children
        start = state.column_starts[column]
        size = state.column_starts[column + 1] - start
        for i in range(size):
            members[i] = state.column_rows[start + i]
    elif depth:
        size, from_last, tails = 0, len(state.column_starts) - 2 - column, at(state.tails, 0)
        for i in range(state.sizes[depth]):
            row = members[i]
            members[i], members[size] = members[size], row
            if from_last < TAIL:
                size += tails[row] >> from_last & 1
            else:
                size += _has(indices, indptr[row], indptr[row + 1], column)
    state.sizes[depth + 1] = size
    return size


@inline
def _has(indices: Pointer, start: int, stop: int, column: int) -> bool:
    while start < stop:
        stop -= 1
        if indices[stop] <= column:
            return indices[stop] == column
    return False


@step
def _cut(state: State, size: int) -> int:
    """Fill `cuts`, and return their number."""
    members, cuts, indices = at(state.members, 0), at(state.cuts, 0), at(state.indices, 0)
    counts, sums, indptr = at(state.counts, 0), at(state.sums, 0), at(state.indptr, 0)
    n_seen = n_cuts = 0
    for i in range(size):
        prefetch(at(indices, indptr[members[min(i + AHEAD, size - 1)]]))
        salt = state.salts[members[i]]
        for cross in range(indptr[members[i]], indptr[members[i] + 1]):
            cuts[n_seen] = column = indices[cross]
            n_seen += counts[column] == 0
            counts[column] += 1
            sums[column] += salt
    for i in range(n_seen):
        column = cuts[i]
        cuts[n_cuts] = sums[column]
        n_cuts += state.least <= counts[column] < size
        counts[column] = sums[column] = 0
    return n_cuts


@step
def _pick(
    upper: int, closed: int, n_cuts: int, state: State, table: NDArray[np.int64], pairs: Pointer
) -> int:
    """Write a pair for each cut that is a cover, and return how many."""
    cuts, tally, n_pairs, n_tallied = at(state.cuts, 0), at(state.tally, 0), 0, 0
    for i in range(n_cuts):
        prefetch_entry(table, cuts[i])
    for i in range(n_cuts):
        entry = entry_of(table, cuts[i])
        lower, missing = concept_of(entry), intent_size_of(entry) - closed - 1
        if missing:
            missing -= tally[lower]
            tally[lower] += 1
            cuts[n_tallied] = lower
            n_tallied += 1
        pairs[2 * n_pairs], pairs[2 * n_pairs + 1] = upper, lower
        n_pairs += missing == 0
    for i in range(n_tallied):
        tally[cuts[i]] = 0
    return n_pairs
