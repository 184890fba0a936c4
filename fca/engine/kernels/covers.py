"""Lower covers, by counting neighbours (Lindig, "Fast Concept Analysis", 2000).

A concept's extent, cut by each column outside its intent, gives the extents of some concepts below
it. One of them is a cover exactly if every column that it adds to the intent leads to it.

The cut extents are found by a 64-bit hash. That is exact, not just likely: every extent that is
looked up is in the table, and the table is made again if two of its extents collide.

Concepts are visited in the order of their search, so each extent comes from its parent's.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, kernel, step
from fca.engine.kernels.frames import CLOSED, COLUMN, DEPTH, LOW, SUPPORT
from fca.engine.kernels.intrinsics import Pointer, at, popcount, prefetch


class Matrix(NamedTuple):
    """The matrix by rows and, unless those are cheaper to use, as one bit set for each column."""

    indptr: NDArray[np.int64]
    indices: NDArray[np.int32]
    bits: NDArray[np.int64]
    salts: NDArray[np.int64]  # random: one for each word of a bit set, or else for each row
    least: int


class Scratch(NamedTuple):
    """What one thread works in.

    The first `sizes[depth]` of `members` belong to the concept at that depth on the current path.
    They are its rows or, with bit sets, the columns that can still cut it.
    """

    members: NDArray[np.int32]
    sizes: NDArray[np.int64]
    extents: NDArray[np.int64]  # with bit sets, one for each depth
    counts: NDArray[np.int64]  # for each column; zero between concepts
    sums: NDArray[np.int64]  # likewise
    cuts: NDArray[np.int64]  # the hashes of a concept's frequent cuts
    tally: NDArray[np.int32]  # for each concept; zero between concepts


@kernel
def find_parents(
    records: NDArray[np.int32], path: NDArray[np.int32], parents: NDArray[np.int32]
) -> None:
    """For each concept, the one that the search came from; for the first, -1."""
    path[0] = -1
    for concept in range(len(records)):
        parents[concept] = path[records[concept, DEPTH]]
        path[records[concept, DEPTH] + 1] = concept


@kernel
def fill_table(
    hashes: NDArray[np.int64], records: NDArray[np.int32], table: NDArray[np.int64]
) -> bool:
    """Enter each hash with its concept and that one's intent size. False if two are equal."""
    mask = len(table) - 1
    for concept in range(len(hashes)):
        prefetch(at(table, 2 * (hashes[min(concept + 16, len(hashes) - 1)] & mask)))
        slot = hashes[concept] & mask
        while table[slot, 1]:
            if table[slot, 0] == hashes[concept]:
                return False
            slot = (slot + 1) & mask
        table[slot, 0] = hashes[concept]
        table[slot, 1] = (concept + 1) << 32 | records[concept, CLOSED]
    return True


@kernel
def visit(
    concepts: NDArray[np.int32],
    records: NDArray[np.int32],
    matrix: Matrix,
    scratch: Scratch,
    hashes: NDArray[np.int64],
    table: NDArray[np.int64],
    pairs: NDArray[np.int32],
) -> tuple[int, int]:
    """Note each concept's hash if `table` is empty, and otherwise its covers, until `pairs` fills.

    Returns the numbers of concepts done and of pairs.
    """
    n_pairs = 0
    for done in range(len(concepts)):
        concept = concepts[done]
        record = at(records, 4 * concept)
        if n_pairs + len(scratch.cuts) > len(pairs):
            return done, n_pairs
        if len(matrix.bits):
            n_cuts = _visit_bits(record, matrix, scratch, len(table) > 0)
        else:
            n_cuts = _visit_rows(record, matrix, scratch, len(table) > 0)
        if len(table):
            found = at(pairs, 2 * n_pairs)
            n_pairs += _pick(concept, record[CLOSED], n_cuts, scratch, table, found)
        else:
            hashes[concept] = scratch.cuts[0]
    return len(concepts), n_pairs


@step
def _visit_bits(record: Pointer, matrix: Matrix, scratch: Scratch, cut: bool) -> int:
    """Enter a concept. `cuts` gets the hashes of its cuts, or if not `cut`, its own."""
    depth, words, salts = record[DEPTH], len(matrix.salts), at(matrix.salts, 0)
    above, extent = at(scratch.extents, depth * words), at(scratch.extents, (depth + 1) * words)
    added = at(matrix.bits, record[COLUMN] * words) if depth else above
    for word in range(words):
        extent[word] = above[word] & added[word]
    if not cut:
        scratch.cuts[0] = _hash(extent, extent, salts, words)
        return 1
    members, cuts, size = at(scratch.members, 0), at(scratch.cuts, 0), 0
    for i in range(scratch.sizes[depth]):
        column = members[i]
        bits, count = at(matrix.bits, column * words), 0
        for word in range(words):
            count += popcount(extent[word] & bits[word])
        members[i], members[size] = members[size], column
        size += (count >= matrix.least) & (count != record[SUPPORT])
    for i in range(size):
        cuts[i] = _hash(extent, at(matrix.bits, members[i] * words), salts, words)
    scratch.sizes[depth + 1] = size
    return size


@inline
def _hash(a: Pointer, b: Pointer, salts: Pointer, words: int) -> int:
    total = 0
    for word in range(words):
        mixed = (a[word] & b[word]) + salts[word]
        mixed = (mixed ^ (mixed >> 32 & LOW)) * 0x5851F42D4C957F2D
        mixed = (mixed ^ (mixed >> 32 & LOW)) * 0x2545F4914F6CDD1D
        total += mixed ^ (mixed >> 32 & LOW)
    return total


@step
def _visit_rows(record: Pointer, matrix: Matrix, scratch: Scratch, cut: bool) -> int:
    """As `_visit_bits`. The hash of a set of rows is the sum of their salts."""
    depth, members, cuts = record[DEPTH], at(scratch.members, 0), at(scratch.cuts, 0)
    indptr, indices = at(matrix.indptr, 0), at(matrix.indices, 0)
    size = cuts[0] = 0
    for i in range(scratch.sizes[depth]):
        row = members[i]
        if depth == 0 or _has(indices, indptr[row], indptr[row + 1], record[COLUMN]):
            members[i], members[size] = members[size], row
            cuts[0] += matrix.salts[row]
            size += 1
    scratch.sizes[depth + 1] = size
    if not cut:
        return 1
    counts, sums, n_seen, n_cuts = at(scratch.counts, 0), at(scratch.sums, 0), 0, 0
    for i in range(size):
        salt = matrix.salts[members[i]]
        for cross in range(indptr[members[i]], indptr[members[i] + 1]):
            column = indices[cross]
            cuts[n_seen] = column
            n_seen += counts[column] == 0
            counts[column] += 1
            sums[column] += salt
    for i in range(n_seen):
        column = cuts[i]
        cuts[n_cuts] = sums[column]
        n_cuts += matrix.least <= counts[column] < size
        counts[column] = sums[column] = 0
    return n_cuts


@inline
def _has(indices: Pointer, start: int, stop: int, column: int) -> bool:
    while start < stop:
        if indices[start] >= column:
            return indices[start] == column
        start += 1
    return False


@step
def _pick(
    upper: int, closed: int, n_cuts: int, scratch: Scratch, table: NDArray[np.int64], pairs: Pointer
) -> int:
    """Write a pair for each cut that is a cover, and return how many."""
    cuts, tally, mask = at(scratch.cuts, 0), at(scratch.tally, 0), len(table) - 1
    slots, n_pairs, n_tallied = at(table, 0), 0, 0
    for i in range(n_cuts):
        prefetch(at(slots, 2 * (cuts[i] & mask)))
    for i in range(n_cuts):
        slot = cuts[i] & mask
        while slots[2 * slot] != cuts[i]:
            slot = (slot + 1) & mask
        lower, missing = (slots[2 * slot + 1] >> 32) - 1, (slots[2 * slot + 1] & LOW) - closed - 1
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
