"""CloseByOne over chains of atoms, one step of one bound at a time (MinIntChange).

No column is stored for an atom. Each chain lists the rows by rising level, and a node keeps a
cursor on the first of them that is still in its extent. So neither the memory nor the work for
each concept grows with the number of distinct values.

Reference: Kaytoue, Kuznetsov and Napoli, "Revisiting Numerical Pattern Mining with Formal Concept
Analysis", 2011.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, kernel
from fca.engine.kernels.frames import REJECTED, Frame, Stack, record
from fca.engine.kernels.intrinsics import Pointer, at


class Chains(NamedTuple):
    """The chains one after another, each with a place for every row and one for an end mark.

    A level is counted on from the last level of the chain before, so it also numbers the atom
    that leads to the next level.
    """

    rows: NDArray[np.int32]
    levels: NDArray[np.int32]
    last_levels: NDArray[np.int32]
    gone: NDArray[np.uint8]  # for each row, whether it has left the extent
    trail: NDArray[np.int64]  # how many rows have, and then those rows in the order that they left
    least: int


@kernel
def advance(stack: Stack, chains: Chains, depth: int, budget: int) -> tuple[int, int, bool]:
    """As `matrix_search.advance`. The arena holds each frame's cursors."""
    frames, n_chains = stack.frames, len(chains.last_levels)
    found = 0
    while budget > 0 and found < len(stack.records):
        node = frames[depth]
        if node.next >= node.stop:
            depth -= 1
            if depth < 0:
                break
            continue
        if depth + 1 == len(frames) or (depth + 2) * n_chains > len(stack.arena):
            return depth, found, True
        child, cursors = frames[depth + 1], at(stack.arena, depth * n_chains)
        chain = n_chains - 1 - node.next
        node.next += 1
        work = _step(node, child, cursors, chain, chains)
        budget -= 8 * n_chains + work
        if work >= 0:
            record(at(stack.records, 4 * found), depth, chains.levels[cursors[chain]], child)
            found += 1
            depth += child.stop > 0
    return depth, found, False


@inline
def _step(node: Frame, child: Frame, cursors: Pointer, chain: int, chains: Chains) -> int:
    """Drop the rows at the lowest level of a chain. No bound of an earlier chain may move."""
    rows, levels, gone = at(chains.rows, 0), at(chains.levels, 0), at(chains.gone, 0)
    trail, n_rows, n_chains = at(chains.trail, 0), len(chains.gone), len(chains.last_levels)
    place = cursors[chain]
    level = levels[place]
    if level == chains.last_levels[chain]:
        return REJECTED

    n_gone = n_rows - node.support
    for i in range(n_gone, trail[0]):
        gone[trail[i + 1]] = 0
    while levels[place] == level:
        trail[n_gone + 1] = rows[place]
        n_gone += 1 - gone[rows[place]]
        gone[rows[place]] = 1
        place += 1
    trail[0] = n_gone
    if n_rows - n_gone < chains.least:
        return REJECTED

    closed = work = 0
    for other in range(n_chains):
        place = cursors[other]
        if gone[rows[place]]:
            while gone[rows[place]]:
                place += 1
            if other < chain and levels[place] != levels[cursors[other]]:
                return REJECTED
            closed += levels[place] - levels[cursors[other]]
            work += place - cursors[other]
        cursors[n_chains + other] = place
    child.support, child.closed, child.next = n_rows - n_gone, node.closed + closed, 0
    child.stop = child.size = n_chains - chain if child.support > chains.least else 0
    return work
