"""The frequent extensions of attribute sets, by delivering occurrences.

The rows lie one after another in `items`, each ascending and ended by -1. An *occurrence* of a set
is the place just after its last attribute in a row that has it, so all that can extend it there
follows. Unlike the search for concepts, this lists the sets that are not closed too.

Reference: Uno, Kiyomi and Arimura, "LCM ver. 2: Efficient Mining Algorithms for Frequent, Closed
and Maximal Itemsets", 2004.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, kernel
from fca.engine.kernels.frames import sort
from fca.engine.kernels.intrinsics import Pointer, at, prefetch

AHEAD = 8  # how many occurrences early a row is fetched from memory


class Rows(NamedTuple):
    items: NDArray[np.int32]
    counts: NDArray[np.int64]  # for each attribute; zero between sets
    seen: NDArray[np.int64]
    least: int


class Extensions(NamedTuple):
    """Each one's occurrences follow those of the one before, from place 1."""

    parents: NDArray[np.int64]
    added: NDArray[np.int64]
    supports: NDArray[np.int64]
    occurrences: NDArray[np.int32]


@kernel
def extend(
    rows: Rows,
    sets: NDArray[np.int64],
    starts: NDArray[np.int64],
    occurrences: NDArray[np.int32],
    out: Extensions,
    budget: int,
) -> tuple[int, int, int]:
    """Extend sets until `out` is full, or `budget` occurrences have been visited.

    Returns the numbers of sets done, of extensions, and of their occurrences.
    """
    counts, seen, found, filled = at(rows.counts, 0), at(rows.seen, 0), 0, 0
    for done in range(len(sets)):
        own, size = at(occurrences, starts[sets[done]]), starts[sets[done] + 1] - starts[sets[done]]
        n_frequent, needed = _count(rows, own, size)
        is_full = found + n_frequent > len(out.added) or filled + needed >= len(out.occurrences)
        if is_full or budget < 0:
            _clear(rows, n_frequent)
            return done, found, filled
        sort(seen, n_frequent)
        for place in range(n_frequent):
            item = seen[place]
            out.parents[found], out.added[found] = sets[done], item
            out.supports[found] = counts[item]
            counts[item] = filled + 1  # from now on, where its next occurrence goes
            found, filled = found + 1, filled + out.supports[found]
        if n_frequent:
            _deliver(rows, own, size, at(out.occurrences, 0))
        _clear(rows, n_frequent)
        budget -= size
    return len(sets), found, filled


@inline
def _count(rows: Rows, own: Pointer, size: int) -> tuple[int, int]:
    """Leave the frequent attributes in `seen`, with their counts. Their number and their sum."""
    items, counts, seen, n_seen = at(rows.items, 0), at(rows.counts, 0), at(rows.seen, 0), 0
    for i in range(size):
        prefetch(at(items, own[min(i + AHEAD, size - 1)]))
        place = np.int64(own[i])
        while items[place] >= 0:
            seen[n_seen] = item = items[place]
            n_seen += counts[item] == 0
            counts[item] += 1
            place += 1
    n_frequent = total = 0
    for i in range(n_seen):
        seen[n_frequent] = item = seen[i]
        counts[item] *= counts[item] >= rows.least
        n_frequent += counts[item] > 0
        total += counts[item]
    return n_frequent, total


@inline
def _deliver(rows: Rows, own: Pointer, size: int, occurrences: Pointer) -> None:
    items, cursors = at(rows.items, 0), at(rows.counts, 0)
    for i in range(size):
        place = np.int64(own[i])
        while items[place] >= 0:
            item, place = items[place], place + 1
            occurrences[cursors[item]] = place  # with no branch: a rare one's goes to place 0
            cursors[item] += cursors[item] > 0


@inline
def _clear(rows: Rows, n_frequent: int) -> None:
    for place in range(n_frequent):
        rows.counts[rows.seen[place]] = 0
