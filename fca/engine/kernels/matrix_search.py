"""CloseByOne over the columns of a binary matrix."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.bit_nodes import bits_child, word_child
from fca.engine.kernels.compiler import kernel
from fca.engine.kernels.frames import BITS, NEVER, NO_ROOM, WORD, Stack, column_of, record
from fca.engine.kernels.intrinsics import at
from fca.engine.kernels.repack import repack
from fca.engine.kernels.row_nodes import Table, rows_child

FEWEST_TO_REPACK = 4
ATTEMPT_WORK = 50


@kernel
def advance(stack: Stack, table: Table, depth: int, budget: int) -> tuple[int, int, bool]:
    """Search on from the frame at `depth` until the budget, the records or the room run out.

    Returns the new depth, which is -1 at the end, the number of records, and whether it was room.
    """
    frames, arena, room = stack.frames, at(stack.arena, 0), len(stack.arena)
    found = 0
    while budget > 0 and found < len(stack.records):
        node = frames[depth]
        if node.next >= node.stop:
            depth -= 1
            if depth < 0:
                break
            if frames[depth].kind == BITS:
                frames[depth].spent += node.spent
            continue
        if depth + 1 == len(frames):
            return depth, found, True
        child = frames[depth + 1]
        if node.kind == WORD:
            work = word_child(node, child, arena, room, table.least)
        elif node.kind != BITS:
            work = rows_child(node, child, arena, room, table)
        elif node.spent >= node.due and node.size - node.next >= FEWEST_TO_REPACK:
            if not repack(node, arena, room, table.least):
                return depth, found, True
            continue
        else:
            work = bits_child(node, child, arena, room, table.least)
            if node.due != NEVER:
                node.spent += max(work, ATTEMPT_WORK)
        if work == NO_ROOM:
            return depth, found, True
        node.next += 1
        budget -= ATTEMPT_WORK + work
        if work >= 0:
            added = column_of(arena[node.keys + node.next - 1])
            record(at(stack.records, 4 * found), depth, added, child)
            found += 1
            depth += child.stop > 0
    return depth, found, False


@kernel
def count_columns(indices: NDArray[np.int32], counts: NDArray[np.int64]) -> None:
    for column in indices:
        counts[column] += 1


@kernel
def renumber(
    indptr: NDArray[np.int64],
    indices: NDArray[np.int32],
    numbers: NDArray[np.int32],
    new_indptr: NDArray[np.int64],
    new_indices: NDArray[np.int32],
) -> None:
    """Copy a matrix with new column numbers, without the columns that are numbered -1."""
    source, target, number, end = at(indices, 0), at(new_indices, 0), at(numbers, 0), 0
    new_indptr[0] = 0
    for row in range(len(indptr) - 1):
        for cross in range(indptr[row], indptr[row + 1]):
            target[end] = number[source[cross]]
            end += number[source[cross]] >= 0
        new_indptr[row + 1] = end
