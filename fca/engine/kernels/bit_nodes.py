"""Nodes whose columns are bit sets. Candidates are tried by rising support."""

from __future__ import annotations

from fca.engine.kernels.compiler import inline, step
from fca.engine.kernels.frames import (
    BITS,
    NO_ROOM,
    REJECTED,
    WORD,
    Frame,
    column_of,
    key_of,
    sort,
    support_of,
)
from fca.engine.kernels.intrinsics import Pointer, at, popcount
from fca.engine.kernels.repack import repack_due


@inline
def word_child(node: Frame, child: Frame, arena: Pointer, room: int, least: int) -> int:
    """Try the next child of a node whose rows fit in one word."""
    n_passed, n_later = node.first + node.next - node.passed, node.size - node.next - 1
    passed, later = at(arena, node.passed), at(arena, node.first + node.next + 1)
    extent = passed[n_passed]
    repeats = 0
    for i in range(n_passed):
        repeats += extent & ~passed[i] == 0
    if repeats:
        return REJECTED
    if node.end + n_passed + 2 * n_later + 1 > room:
        return NO_ROOM

    support, size, closed = popcount(extent), 0, node.closed + 1
    keys = at(arena, node.end)
    for i in range(n_later):
        count = popcount(extent & later[i])
        keys[size] = key_of(count, i)  # by its place in `later`, until sorted
        size += (count >= least) & (count != support)
        closed += count == support
    child.support, child.closed, child.next, child.stop = support, closed, 0, size
    if size == 0:
        return n_passed + n_later

    entries, kept = at(keys, size), 0
    for i in range(n_passed):
        shared = extent & passed[i]
        entries[kept] = shared
        kept += popcount(shared) >= least
    sort(keys, size)
    columns = at(arena, node.keys + node.next + 1)
    for i in range(size):
        source = column_of(keys[i])
        entries[kept + i] = extent & later[source]
        keys[i] = columns[source]
    child.kind, child.size, child.keys, child.passed = WORD, size, node.end, node.end + size
    child.first, child.end = node.end + size + kept, node.end + 2 * size + kept
    return 2 * n_passed + n_later


@step
def bits_child(node: Frame, child: Frame, arena: Pointer, room: int, least: int) -> int:
    """Try the next child of a node whose columns are several words, each word with a weight.

    Passed columns are handed down as they are: they serve only the subset test, which for most
    of them ends at the first word.
    """
    n_passed, n_later = node.first + node.next - node.passed, node.size - node.next - 1
    passed, later = at(arena, node.passed), at(arena, node.first + node.next + 1)
    extent, words = at(arena, passed[n_passed]), node.words
    if _inside_any(extent, words, arena, passed, n_passed):
        return REJECTED
    if node.end + n_passed + (words + 2) * n_later > room:
        return NO_ROOM

    support, size, closed = support_of(arena[node.keys + node.next]), 0, node.closed + 1
    keys, shifts = at(arena, node.end), at(arena, node.shifts)
    start = node.end + 2 * n_later + n_passed  # of the child's columns, after keys and entries
    for i in range(n_later):
        count = _intersect(extent, at(arena, later[i]), shifts, words, at(arena, start + i * words))
        keys[size] = key_of(count, i)  # by its place in `later`, until sorted
        size += (count >= least) & (count != support)
        closed += count == support
    child.support, child.closed, child.next, child.stop = support, closed, 0, size
    if size == 0:
        return n_passed + n_later * words

    sort(keys, size)
    columns, entries = at(arena, node.keys + node.next + 1), at(keys, n_later)
    for i in range(n_passed):
        entries[i] = passed[i]
    for i in range(size):
        source = column_of(keys[i])
        entries[n_passed + i] = start + source * words
        keys[i] = key_of(support_of(keys[i]), column_of(columns[source]))
    child.kind, child.size, child.keys, child.passed = BITS, size, node.end, node.end + n_later
    child.first, child.end = child.passed + n_passed, start + n_later * words
    child.words, child.shifts, child.spent = words, node.shifts, 0
    child.due = repack_due(child)
    return 2 * n_passed + n_later * words


@inline
def _inside_any(extent: Pointer, words: int, arena: Pointer, columns: Pointer, count: int) -> bool:
    """The canonicity test: whether one of the columns has every row of the extent."""
    start = 0
    while extent[start] == 0:
        start += 1
    for i in range(count):
        column, word = at(arena, columns[i]), start
        while extent[word] & ~column[word] == 0:
            word += 1
            if word == words:
                return True
    return False


@inline
def _intersect(a: Pointer, b: Pointer, shifts: Pointer, words: int, both: Pointer) -> int:
    """Write the intersection of two columns, and return its weight."""
    weight = 0
    for word in range(words):
        shared = a[word] & b[word]
        both[word] = shared
        weight += popcount(shared) << shifts[word]
    return weight
