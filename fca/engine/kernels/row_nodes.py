"""Nodes made by counting the columns of their rows, which suits sparse data near the root.

Columns are numbered by rising support, and a ROWS node tries its candidates in that order. So the
columns that were passed over are those with a repeats number, and need no list. `frames.py`
draws a node and a key. A column that is frequent in a child's rows is one of these:

                      before the added column        from it on
    in all the rows   a repeat, if not the node's    in the intent
    in only some      passed over                    a candidate
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, step
from fca.engine.kernels.frames import (
    BITS,
    NO_ROOM,
    REJECTED,
    ROWS,
    WORD,
    Frame,
    column_of,
    key_of,
    sort,
    support_of,
)
from fca.engine.kernels.intrinsics import Pointer, at, prefetch
from fca.engine.kernels.repack import repack_due

# Measured costs, in units of intersecting one word.
CROSS_COST = 7  # to count one cross of a child's rows
CHILD_COST = 100  # to start counting
COLUMN_COST = 8  # to start an intersection
PASSED_COST = 5  # to test one passed column

AHEAD = 12


class Table(NamedTuple):
    """The frequent columns of each row, with room to count them."""

    indptr: NDArray[np.int64]
    indices: NDArray[np.int32]
    counts: NDArray[np.int64]  # for each column, and last, what stands for a count of zero
    frequent: NDArray[np.int64]  # in the rows at hand, as keys
    places: NDArray[np.int64]  # where each column's data goes; all zero between nodes
    least: int


@step
def rows_child(node: Frame, child: Frame, arena: Pointer, room: int, table: Table) -> int:
    """Try the next child of a ROWS node, whose `passed` entries are the columns of its intent."""
    added = column_of(arena[node.keys + node.next])
    start = arena[node.first + node.next]
    rows, support = at(arena, start), arena[node.first + node.next + 1] - start
    n_frequent, crosses = _count(rows, support, table)

    repeats = 0  # intent columns before the added one: more than the node has mean a repeat
    for place in range(node.passed, node.first):
        repeats -= arena[place] < added
    size = n_passed = candidate_rows = 0
    for key in table.frequent[:n_frequent]:
        before, in_some = column_of(key) < added, support_of(key) != support
        repeats += before & (not in_some)
        n_passed += before & in_some
        size += in_some & (not before)
        candidate_rows += support_of(key) * (in_some & (not before))
    if repeats:
        return REJECTED
    child.support, child.closed = support, n_frequent - size - n_passed
    child.next, child.stop, child.size = 0, size, size
    if size == 0:
        return crosses

    words = (support + 63) >> 6
    by_rows = candidate_rows * crosses // support * CROSS_COST + size * CHILD_COST
    by_bits = size * (size * (words + COLUMN_COST) // 2 + n_passed * PASSED_COST) + n_passed * words
    as_rows = words > 1 and by_rows < by_bits
    data = candidate_rows if as_rows else (size + n_passed + 1) * words
    if node.end + size + n_frequent + data + 1 > room:
        return NO_ROOM
    child.keys, child.passed = node.end, node.end + size
    if as_rows:
        _deliver_rows(child, arena, rows, added, n_frequent, table)
    else:
        _deliver_bits(child, arena, rows, added, n_frequent, n_passed, table)
    for key in table.frequent[:n_frequent]:
        table.places[column_of(key)] = 0
    return 2 * crosses


@inline
def _count(rows: Pointer, support: int, table: Table) -> tuple[int, int]:
    """List the frequent columns. Zero rises for each node, so counts are never cleared."""
    counts, frequent = at(table.counts, 0), at(table.frequent, 0)
    indptr, indices = at(table.indptr, 0), at(table.indices, 0)
    zero, size, crosses = table.counts[-1], 0, 0
    table.counts[-1] += support
    for i in range(min(AHEAD, support)):
        prefetch(at(indices, indptr[rows[i]]))
    for i in range(support):
        _fetch_ahead(rows, i, support, indptr, indices)
        start, stop = indptr[rows[i]], indptr[rows[i] + 1]
        crosses += stop - start
        for cross in range(start, stop):
            column = indices[cross]
            counts[column] = count = max(counts[column], zero) + 1
            if count == zero + table.least:
                frequent[size] = column
                size += 1
    for i in range(size):
        frequent[i] = key_of(counts[frequent[i]] - zero, frequent[i])
    return size, crosses


@inline
def _fetch_ahead(rows: Pointer, i: int, support: int, indptr: Pointer, indices: Pointer) -> None:
    """A node's rows are scattered, so without this a large table is read at the pace of memory."""
    prefetch(at(indptr, rows[min(i + 2 * AHEAD, support - 1)]))
    row = rows[min(i + AHEAD, support - 1)]
    prefetch(at(indices, indptr[row]))
    prefetch(at(indices, indptr[row + 1]))


@step
def _deliver_rows(
    child: Frame, arena: Pointer, rows: Pointer, added: int, n_frequent: int, table: Table
) -> None:
    """Give each candidate its list of rows."""
    places, keys = at(table.places, 0), at(arena, child.keys)
    size, child.first = 0, child.passed
    for key in table.frequent[:n_frequent]:
        column, count = column_of(key), support_of(key)
        if count == child.support:
            arena[child.first] = column
            child.first += 1
        elif column >= added:
            keys[size], places[column] = column, count
            size += 1
    sort(keys, size)
    end = child.first + size + 1
    for i in range(size):
        arena[child.first + i] = end
        places[keys[i]], end = end, end + places[keys[i]]
    arena[child.first + size] = end
    child.kind, child.end = ROWS, end

    indptr, indices = at(table.indptr, 0), at(table.indices, 0)
    for i in range(child.support):
        _fetch_ahead(rows, i, child.support, indptr, indices)
        row = rows[i]
        for cross in range(indptr[row], indptr[row + 1]):
            place = places[indices[cross]]
            arena[place] = row  # other columns write to word 0, which is spare
            places[indices[cross]] = place + (place > 0)


@step
def _deliver_bits(
    child: Frame,
    arena: Pointer,
    rows: Pointer,
    added: int,
    n_frequent: int,
    n_passed: int,
    table: Table,
) -> None:
    """Give each frequent column its bits. Columns of one word are their own entries."""
    places, keys = at(table.places, 0), at(arena, child.keys)
    words, n_entries = (child.support + 63) >> 6, n_passed + child.size
    spare = child.passed + n_entries  # takes the bits of the other columns; then, the shifts
    start = child.passed if words == 1 else spare + words
    child.first, child.end = child.passed + n_passed, start + n_entries * words
    size, place = 0, start - spare
    for key in table.frequent[:n_frequent]:
        if support_of(key) == child.support:
            continue
        if column_of(key) < added:
            places[column_of(key)], place = place, place + words
        else:
            keys[size] = key
            size += 1
    sort(keys, size)
    for i in range(size):
        places[column_of(keys[i])] = place + i * words
    for word in range(child.passed, child.end):
        arena[word] = 0

    indptr, indices = at(table.indptr, 0), at(table.indices, 0)
    for i in range(child.support):
        _fetch_ahead(rows, i, child.support, indptr, indices)
        target, bit = at(arena, spare + (i >> 6)), 1 << (i & 63)
        for cross in range(indptr[rows[i]], indptr[rows[i] + 1]):
            target[places[indices[cross]]] |= bit

    child.kind = WORD
    if words > 1:
        for i in range(n_entries):
            arena[child.passed + i] = start + i * words
        for word in range(words):
            arena[spare + word] = 0
        child.kind, child.words, child.shifts, child.spent = BITS, words, spare, 0
        child.due = repack_due(child)
