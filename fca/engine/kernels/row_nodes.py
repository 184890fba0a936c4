"""Nodes made by counting the columns of their rows, which suits sparse data near the root.

Columns are numbered by rising support, and a ROWS node tries its candidates in that order. So the
columns that were passed over are those with a lower number, and need no list.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, step
from fca.engine.kernels.frames import BITS, LOW, NO_ROOM, REJECTED, ROWS, WORD, Frame, sort
from fca.engine.kernels.intrinsics import Pointer, at, prefetch
from fca.engine.kernels.repack import repack_due

# Measured costs, in units of intersecting one word.
CROSS_COST = 7  # to count one cross of a child's rows
CHILD_COST = 100  # to start a child


class Table(NamedTuple):
    """The frequent columns of each row, with room to count them."""

    indptr: NDArray[np.int64]
    indices: NDArray[np.int32]
    counts: NDArray[np.int64]  # for each column; all zero between nodes
    seen: NDArray[np.int32]  # the columns that the rows at hand have
    least: int


@step
def rows_child(node: Frame, child: Frame, arena: Pointer, room: int, table: Table) -> int:
    """Try the next child of a ROWS node, whose `passed` entries are the columns of its intent."""
    column = arena[node.keys + node.next] & LOW
    start = arena[node.first + node.next]
    rows, support = at(arena, start), arena[node.first + node.next + 1] - start
    counts, seen = at(table.counts, 0), at(table.seen, 0)
    n_seen, crosses = _count(rows, support, table)

    lower = 0  # intent columns before the added one: more than the node has mean a repeat
    for place in range(node.passed, node.first):
        lower -= arena[place] < column
    size = n_passed = closed = candidate_rows = 0
    for i in range(n_seen):
        count, before = counts[seen[i]], seen[i] < column
        free = (count >= table.least) & (count != support)
        closed += count == support
        lower += before & (count == support)
        n_passed += free & before
        size += free & (not before)
        candidate_rows += count * (free & (not before))
    child.support, child.closed, child.next, child.stop, child.size = support, closed, 0, size, size

    outcome = REJECTED if lower else crosses
    if size and not lower:
        words = (support + 63) >> 6
        by_rows = (candidate_rows * crosses // support) * CROSS_COST + CHILD_COST * size
        by_bits = size * (size * words // 2 + 2 * n_passed) + n_passed * words
        as_rows = words > 1 and by_rows < by_bits
        data = candidate_rows + support if as_rows else (size + n_passed + 2) * words
        if node.end + 2 * size + n_passed + closed + data + 2 > room:
            outcome = NO_ROOM
        else:
            child.keys, child.passed = node.end, node.end + size
            if as_rows:
                _deliver_rows(child, arena, rows, column, n_seen, table)
            else:
                _deliver_bits(child, arena, rows, column, n_seen, n_passed, table)
    for i in range(n_seen):
        counts[seen[i]] = 0
    return outcome


@inline
def _count(rows: Pointer, support: int, table: Table) -> tuple[int, int]:
    counts, seen = at(table.counts, 0), at(table.seen, 0)
    indptr, indices = at(table.indptr, 0), at(table.indices, 0)
    n_seen = crosses = 0
    for i in range(support):
        prefetch(at(indices, indptr[rows[i]]))
    for i in range(support):
        start, stop = indptr[rows[i]], indptr[rows[i] + 1]
        crosses += stop - start
        for cross in range(start, stop):
            column = indices[cross]
            count = counts[column]
            seen[n_seen] = column
            n_seen += count == 0
            counts[column] = count + 1
    return n_seen, crosses


@step
def _deliver_rows(
    child: Frame, arena: Pointer, rows: Pointer, added: int, n_seen: int, table: Table
) -> None:
    """Give each candidate its list of rows. `counts` becomes where each list goes on."""
    counts, seen, keys = at(table.counts, 0), at(table.seen, 0), at(arena, child.keys)
    size, child.first = 0, child.passed
    for i in range(n_seen):
        column, count = seen[i], counts[seen[i]]
        if count == child.support:
            arena[child.first] = column
            child.first += 1
        if column >= added and table.least <= count < child.support:
            keys[size] = column
            size += 1
        else:
            counts[column] = 0
    sort(keys, size)
    end = child.first + size + 1
    for i in range(size):
        arena[child.first + i] = end
        counts[keys[i]], end = end, end + counts[keys[i]]
    arena[child.first + size] = end
    child.kind, child.end = ROWS, end

    indptr, indices = at(table.indptr, 0), at(table.indices, 0)
    for i in range(child.support):
        row = rows[i]
        for cross in range(indptr[row], indptr[row + 1]):
            place = counts[indices[cross]]
            arena[place] = row  # other columns write to word 0, which is spare
            counts[indices[cross]] = place + (place > 0)


@step
def _deliver_bits(
    child: Frame,
    arena: Pointer,
    rows: Pointer,
    added: int,
    n_seen: int,
    n_passed: int,
    table: Table,
) -> None:
    """Give each frequent column its bits. `counts` becomes where each column's bits start."""
    counts, seen, keys = at(table.counts, 0), at(table.seen, 0), at(arena, child.keys)
    words, n_entries = (child.support + 63) >> 6, n_passed + child.size
    spare = child.passed + n_entries  # takes the bits of the other columns; then, the shifts
    start = child.passed if words == 1 else spare + words
    child.first, child.end = child.passed + n_passed, max(start + n_entries * words, spare)
    size, place = 0, start
    for i in range(n_seen):
        column, count = seen[i], counts[seen[i]]
        counts[column] = spare
        if table.least <= count < child.support:
            if column < added:
                counts[column], place = place, place + words
            else:
                keys[size] = count << 32 | column
                size += 1
    sort(keys, size)
    for i in range(size):
        counts[keys[i] & LOW] = place + i * words
    for word in range(child.passed, child.end):
        arena[word] = 0

    indptr, indices = at(table.indptr, 0), at(table.indices, 0)
    for i in range(child.support):
        target, bit = at(arena, i >> 6), 1 << (i & 63)
        for cross in range(indptr[rows[i]], indptr[rows[i] + 1]):
            target[counts[indices[cross]]] |= bit

    child.kind = WORD
    if words > 1:
        for i in range(n_entries):
            arena[child.passed + i] = start + i * words
        for word in range(words):
            arena[spare + word] = 0
        child.kind, child.words, child.shifts, child.spent = BITS, words, spare, 0
        child.due = repack_due(child)
