"""The state of a resumable depth-first search: a stack of frames over one arena of words.

A frame is a node of the search. Its data lies in the arena, after its parent's:

    keys          passed            first         first + next                   end
    | a key for   | entries of the  | entries of the candidates:  | the rows or  |
    | each        | columns passed  | tried       | still to try  | bits that    |
    | candidate   | over above      |             |               | entries name |

The node's kind says what an entry is:

    ROWS   where the column's list of rows starts; before `first`, a column of the intent
    BITS   where the column's `words` words of bits start
    WORD   the column's bits themselves, as at most 64 rows are left

A key is one word, so that sorting keys sorts columns by support:

    63            32 31             0
    |   support     |    column     |

Only a BITS node reads the support from its own keys. The other kinds do not keep it up.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, step
from fca.engine.kernels.intrinsics import Pointer

Frame = Any
FRAME = np.dtype(
    [
        (field, np.int64)
        for field in (
            "next",  # the child to try next
            "stop",  # one past the last child to try
            "size",  # the number of candidates, which are the possible children
            "support",
            "closed",  # the number of columns in the intent
            "kind",  # ROWS, BITS or WORD
            "passed",  # no intent below may hold a column that was passed over or tried
            "first",
            "keys",  # for each candidate, its support and its column
            "shifts",  # for each word of a column, the log2 of the weight of its rows
            "end",
            "words",  # the length of a column
            "spent",  # the work below this node that a repack here would have made cheaper
            "due",  # the value of `spent` at which to repack
        )
    ]
)

ROWS, BITS, WORD = range(3)

REJECTED, NO_ROOM = -1, -2
"""What trying a child gives if it is no new concept, or does not fit; otherwise, the work done."""

NEVER = 1 << 62
LOW = (1 << 32) - 1

DEPTH, COLUMN, SUPPORT, CLOSED = range(4)
"""The fields of the record of a concept: `COLUMN` is the one that was added to its parent."""


class Stack(NamedTuple):
    frames: NDArray[Any]
    arena: NDArray[np.int64]
    records: NDArray[np.int32]


@inline
def key_of(support: int, column: int) -> int:
    return support << 32 | column


@inline
def support_of(key: int) -> int:
    return key >> 32


@inline
def column_of(key: int) -> int:
    return key & LOW


@inline
def record(records: Pointer, depth: int, column: int, child: Frame) -> None:
    records[DEPTH] = depth
    records[COLUMN] = column
    records[SUPPORT] = child.support
    records[CLOSED] = child.closed


@inline
def sort(keys: Pointer, size: int) -> None:
    """Shell's sort, which for the usual few keys is a plain insertion sort."""
    if size > 24:
        _presort(keys, size)
    _insert(keys, size, 1)


@step
def _presort(keys: Pointer, size: int) -> None:
    gap = size // 3 | 1
    while gap > 2:
        _insert(keys, size, gap)
        gap = gap // 3 | 1


@inline
def _insert(keys: Pointer, size: int, gap: int) -> None:
    for last in range(gap, size):
        key, place = keys[last], last
        while place >= gap and keys[place - gap] > key:
            keys[place] = keys[place - gap]
            place -= gap
        keys[place] = key
