"""What the two kernels for lower covers share: the tree of the search, and a table of concepts.

A concept's extent, *cut* by each column outside its intent, gives the extents of some concepts
below it. The largest of those are its covers. They are found by a 64-bit hash. That is exact, not
just likely: all that is looked up is in the table, which is made again if two hashes collide.

A kernel visits the concepts in the order of their search, so each comes from its parent. With an
empty table it notes each concept's hash. Otherwise it writes their (upper, lower) pairs until
`pairs` fills. It returns the numbers of concepts done and of pairs.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, kernel
from fca.engine.kernels.frames import CLOSED, DEPTH, LOW
from fca.engine.kernels.intrinsics import at, prefetch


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


@inline
def entry_of(table: NDArray[np.int64], key: int) -> int:
    """What `fill_table` entered for a hash, which must be there."""
    slots, mask = at(table, 0), len(table) - 1
    slot = key & mask
    while slots[2 * slot] != key:
        slot = (slot + 1) & mask
    return slots[2 * slot + 1]


@inline
def prefetch_entry(table: NDArray[np.int64], key: int) -> None:
    prefetch(at(table, 2 * (key & (len(table) - 1))))


@inline
def concept_of(entry: int) -> int:
    return (entry >> 32) - 1


@inline
def intent_size_of(entry: int) -> int:
    return entry & LOW
