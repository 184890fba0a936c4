"""Covers in a dense table, by comparing a concept's cuts as bit sets.

A concept's hash is the sum of its columns' salts. A largest cut adds to the intent just the columns
that lead to it, so its hash needs no rows. The columns can therefore be repacked onto the rows that
are left, wherever enough concepts lie below to repay that.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, kernel, step
from fca.engine.kernels.covers import concept_of, entry_of, prefetch_entry
from fca.engine.kernels.frames import COLUMN, DEPTH, SUPPORT
from fca.engine.kernels.intrinsics import Pointer, at, lowest_bit, popcount

LEVEL = np.dtype(
    [
        (field, np.int64)
        for field in (
            "start",  # of the columns in `bits`: column c is at `start + c * words`
            "words",
            "size",  # so many of `members`, from the first, cut the concept frequently
            "hash",
        )
    ]
)


class State(NamedTuple):
    """What one thread works in. Level 0 is the whole table, and the top concept is at level 1."""

    bits: NDArray[np.int64]  # the table, with as much room again for repacked columns
    salts: NDArray[np.int64]
    least: int
    levels: NDArray[Any]
    extents: NDArray[np.int64]  # one row for each level
    members: NDArray[np.int32]
    counts: NDArray[np.int64]  # for each column, the rows of its cut
    largest: NDArray[np.int64]  # a column for each of the largest cuts so far
    cuts: NDArray[np.int64]  # their hashes
    rows: NDArray[np.int64]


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
        depth, support = records[concept, DEPTH], records[concept, SUPPORT]
        level, extent = state.levels[depth + 1], at(state.extents[depth + 1], 0)
        _enter(state, depth, records[concept, COLUMN], support)
        if _repays_repacking(records, concept, level.words):
            _repack(state, level, extent, support)
        if not len(table):
            hashes[concept] = level.hash
            continue
        n_covers = _largest_cuts(state, level, extent)
        for key in state.cuts[:n_covers]:
            prefetch_entry(table, key)
        for key in state.cuts[:n_covers]:
            pairs[n_pairs, 0], pairs[n_pairs, 1] = concept, concept_of(entry_of(table, key))
            n_pairs += 1
    return len(concepts), n_pairs


@inline
def _enter(state: State, depth: int, added: int, support: int) -> None:
    """Make a concept's level from its parent's."""
    parent, level, members = state.levels[depth], state.levels[depth + 1], at(state.members, 0)
    words, bits = parent.words, at(state.bits, parent.start)
    above, extent = at(state.extents[depth], 0), at(state.extents[depth + 1], 0)
    column_bits = at(bits, added * words) if depth else above
    for word in range(words):
        extent[word] = above[word] & column_bits[word]
    counts, salts, size, total = at(state.counts, 0), at(state.salts, 0), 0, parent.hash
    for i in range(parent.size):
        column = members[i]
        counts[column] = count = _shared(extent, at(bits, column * words), words)
        total += salts[column] * (count == support)
        members[i], members[size] = members[size], column
        size += (count >= state.least) & (count != support)
    level.start, level.words, level.size, level.hash = parent.start, words, size, total


@inline
def _shared(a: Pointer, b: Pointer, words: int) -> int:
    if words == 1:
        return popcount(a[0] & b[0])
    count = 0
    for word in range(words):
        count += popcount(a[word] & b[word])
    return count


@inline
def _repays_repacking(records: NDArray[np.int32], concept: int, words: int) -> bool:
    """Whether it at least halves the words, and saves more of them below than it moves bits."""
    support = records[concept, SUPPORT]
    fewer = (support + 63) // 64
    if 2 * fewer > words:
        return False
    last = concept + support // (words - fewer) + 1
    if last >= len(records):
        return False
    for below in range(concept + 1, last + 1):
        if records[below, DEPTH] <= records[concept, DEPTH]:
            return False
    return True


@step
def _repack(state: State, level: Any, extent: Pointer, support: int) -> None:
    rows, count, words = at(state.rows, 0), 0, (support + 63) // 64
    for word in range(level.words):
        left = extent[word]
        while left:
            rows[count] = 64 * word + lowest_bit(left)
            left, count = left & left - 1, count + 1
    start = level.start + len(state.salts) * level.words
    for column in state.members[: level.size]:
        old = at(state.bits, level.start + column * level.words)
        for word in range(words):
            packed = 0
            for bit in range(min(64, support - 64 * word)):
                row = rows[64 * word + bit]
                packed |= (old[row >> 6] >> (row & 63) & 1) << bit
            state.bits[start + column * words + word] = packed
    for word in range(words):
        extent[word] = -1  # the columns have no bits past the last row
    level.start, level.words = start, words


@inline
def _largest_cuts(state: State, level: Any, extent: Pointer) -> int:
    """Leave the hashes of the cuts that lie in no other in `cuts`, and return their number."""
    bits, words, counts = at(state.bits, level.start), level.words, at(state.counts, 0)
    largest, cuts, size = at(state.largest, 0), at(state.cuts, 0), 0
    for column in state.members[: level.size]:
        own, place = at(bits, column * words), 0
        while place < size:
            other = at(bits, largest[place] * words)
            is_smaller = counts[column] <= counts[largest[place]]
            if not _lies_in(
                extent, own if is_smaller else other, other if is_smaller else own, words
            ):
                place += 1
            elif is_smaller:
                cuts[place] += state.salts[column] * (counts[column] == counts[largest[place]])
                break
            else:
                size -= 1
                largest[place], cuts[place] = largest[size], cuts[size]
        if place == size:
            largest[size], cuts[size] = column, level.hash + state.salts[column]
            size += 1
    return size


@inline
def _lies_in(extent: Pointer, small: Pointer, large: Pointer, words: int) -> bool:
    for word in range(words):  # noqa: SIM110
        if extent[word] & small[word] & ~large[word]:
            return False
    return True
