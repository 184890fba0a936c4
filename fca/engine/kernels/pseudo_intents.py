"""The pseudo-intents of a bit matrix. `fca.implications.walk` explains the search.

Attribute 0 belongs to every object and starts the search. The attribute after the last belongs to
no set. An attribute that fails leaves its *blocker*, the earlier attribute that it brought in: it
is not tried again further down until that one is in the set. A subtree in which every set is
plainly an intent is passed over: that is most of the search in a very dense table.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, kernel, step
from fca.engine.kernels.intrinsics import Pointer, at, lowest_bit, popcount

DEPTH, STORED, VISITED = range(3)
NONE = -1
LEAST_SKIPPED = 4  # attributes left to try, for a subtree to be worth a test
ONE = np.uint64(1)


class Search(NamedTuple):
    columns: NDArray[np.uint64]
    row_starts: NDArray[np.int64]
    row_attributes: NDArray[np.int32]
    counted: NDArray[np.uint64]  # the attributes that count towards the size of a premise
    witnesses: NDArray[np.uint64]  # two rows of objects, for _only_intents_below
    # One row for each level of the stack:
    sets: NDArray[np.uint64]
    extents: NDArray[np.uint64]
    blockers: NDArray[np.int32]
    lasts: NDArray[np.int32]  # the attribute that led to the level
    nexts: NDArray[np.int32]  # the attribute to try next, falling
    # The implications, in one linked list for each watched attribute:
    queue: NDArray[np.int32]  # added attributes whose lists are still to be read
    heads: NDArray[np.int32]
    links: NDArray[np.int32]
    premises: NDArray[np.uint64]
    closures: NDArray[np.uint64]
    supports: NDArray[np.int32]
    state: NDArray[np.int64]


@kernel
def resume(search: Search, min_support: int, max_premise: int, tries: int) -> None:
    """Go on for some tries, or until there is no room for an implication. It ends at depth -1."""
    depth = search.state[DEPTH]
    while depth >= 0 and tries > 0 and search.state[STORED] < len(search.links):
        attribute = search.nexts[depth]
        if attribute <= search.lasts[depth]:
            depth -= 1
            continue
        search.nexts[depth] = attribute - 1
        intent, blocker = _row(search.sets, depth), search.blockers[depth, attribute]
        if _has(intent, attribute) or (blocker and not _has(intent, blocker)):
            continue
        tries -= 1
        blocker = _try(search, depth, attribute, min_support, max_premise)
        if blocker == NONE:
            if not _only_intents_below(search, depth + 1, attribute):
                depth += 1
                _enter(search, depth, attribute)
        else:
            search.blockers[depth, attribute] = blocker
    search.state[DEPTH] = depth


@step
def _try(search: Search, depth: int, attribute: int, min_support: int, max_premise: int) -> int:
    """Build the next level with one more attribute. Returns a blocker, or `NONE` on success."""
    never, n_words = len(search.columns), search.sets.shape[1]
    support = _narrow(search, depth, attribute)
    if support < min_support:
        return never
    intent, grown = _row(search.sets, depth), _row(search.sets, depth + 1)
    _copy(intent, grown, n_words)
    _add(grown, attribute)
    blocker = _saturate(search, grown, attribute)
    if blocker != NONE:
        return blocker
    size = 0
    for word in range(n_words):
        size += popcount(grown[word] & search.counted[0, word])
    if size > max_premise:
        return never
    search.state[VISITED] += 1
    new = search.state[STORED]
    closure = _row(search.closures, new)
    _close(search, _row(search.extents, depth + 1), grown, closure)
    if _first_missing(closure, grown, n_words) == NONE:
        return NONE
    search.state[STORED] += 1
    search.supports[new] = support
    _copy(grown, _row(search.premises, new), n_words)
    _watch(search, new, attribute)
    return _saturate(search, grown, attribute)


@step
def _only_intents_below(search: Search, depth: int, last: int) -> bool:
    """Whether each attribute outside an intent has an object that lacks it but no other later one.

    That object then keeps it out of the closure, whichever later attributes are added.
    """
    width, n_words, intent = len(search.columns), search.extents.shape[1], _row(search.sets, depth)
    if width - last <= LEAST_SKIPPED:
        return False
    lack_none, lack_one = _row(search.witnesses, 0), _row(search.witnesses, 1)
    for word in range(n_words):
        lack_none[word], lack_one[word] = search.extents[depth, word], 0
    for attribute in range(width - 1, 0, -1):
        if not _has(intent, attribute):
            column = _row(search.columns, attribute)
            if _first_missing(lack_none, column, n_words) == NONE:
                return False
            for word in range(n_words if attribute > last else 0):
                lack_one[word] = lack_one[word] & column[word] | lack_none[word] & ~column[word]
                lack_none[word] &= column[word]
    for attribute in range(last + 1, width):
        column = _row(search.columns, attribute)
        if not _has(intent, attribute) and _first_missing(lack_one, column, n_words) == NONE:
            return False
    return True


@inline
def _enter(search: Search, depth: int, attribute: int) -> None:
    width, later = len(search.columns), attribute + 1
    search.lasts[depth], search.nexts[depth] = attribute, width - 1
    above, here = _row(search.blockers, depth - 1), _row(search.blockers, depth)
    _copy(at(above, later), at(here, later), width - later)


@inline
def _narrow(search: Search, depth: int, attribute: int) -> int:
    """Make the next level's extent, and count its objects."""
    extent, narrowed = _row(search.extents, depth), _row(search.extents, depth + 1)
    column, support = _row(search.columns, attribute), 0
    for word in range(search.extents.shape[1]):
        narrowed[word] = extent[word] & column[word]
        support += popcount(narrowed[word])
    return support


@step
def _saturate(search: Search, grown: Pointer, last: int) -> int:
    """Close a set that has just got `last`. Stops at an earlier attribute, and returns that."""
    n_words, queue, waiting = search.sets.shape[1], search.queue, 1
    queue[0] = last
    while waiting:
        waiting -= 1
        watched = queue[waiting]
        link = at(search.heads, watched)
        while link[0] != NONE:
            implication = link[0]
            missing = _first_missing(_row(search.premises, implication), grown, n_words)
            if missing != NONE:
                link[0] = search.links[implication]
                _watch(search, implication, missing)
                continue
            closure = _row(search.closures, implication)
            while True:
                added = _first_missing(closure, grown, n_words)
                if added == NONE:
                    break
                if added < last:
                    return added
                _add(grown, added)
                queue[waiting] = added
                waiting += 1
            link = at(search.links, implication)
    return NONE


@inline
def _close(search: Search, extent: Pointer, grown: Pointer, closure: Pointer) -> None:
    """The intent of the extent of `grown`. Only the attributes of its first object can be in it."""
    n_words, first = search.extents.shape[1], 0
    _copy(grown, closure, search.sets.shape[1])
    while first < n_words and not extent[first]:
        first += 1
    if first == n_words:
        for attribute in range(len(search.columns)):
            _add(closure, attribute)
        return
    row = 64 * first + lowest_bit(extent[first])
    for cross in range(search.row_starts[row], search.row_starts[row + 1]):
        attribute = search.row_attributes[cross]
        if not _has(grown, attribute):
            column = at(_row(search.columns, attribute), first)
            if _first_missing(at(extent, first), column, n_words - first) == NONE:
                _add(closure, attribute)


@inline
def _watch(search: Search, implication: int, attribute: int) -> None:
    search.links[implication] = search.heads[attribute]
    search.heads[attribute] = implication


@inline
def _first_missing(wanted: Pointer, present: Pointer, n_words: int) -> int:
    for word in range(n_words):
        missing = wanted[word] & ~present[word]
        if missing:
            return 64 * word + lowest_bit(missing)
    return NONE


@inline
def _row(table: NDArray[np.generic], row: int) -> Pointer:
    return at(table, row * table.shape[1])


@inline
def _copy(source: Pointer, target: Pointer, length: int) -> None:
    for place in range(length):
        target[place] = source[place]


@inline
def _has(bits: Pointer, place: int) -> bool:
    return bits[place >> 6] & ONE << np.uint64(place & 63) != 0


@inline
def _add(bits: Pointer, place: int) -> None:
    bits[place >> 6] |= ONE << np.uint64(place & 63)
