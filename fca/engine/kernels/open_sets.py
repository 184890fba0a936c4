"""Counting the sets that are not closed, though all their proper subsets are.

Each of those is a pseudo-intent, so their number is a lower bound on the size of the canonical
basis. They are far quicker to find than the others, as no implications need be applied.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.kernels.compiler import inline, kernel
from fca.engine.kernels.intrinsics import Pointer, at, popcount


class Probe(NamedTuple):
    columns: NDArray[np.uint64]  # none of them full
    gaps: NDArray[np.uint64]  # their complements, with one row for each word
    outside: NDArray[np.uint64]  # room for one of those rows
    path: NDArray[np.int64]  # the set at hand, ascending; its last member is the next to try
    extents: NDArray[np.uint64]  # of each start of the path, and one more row to work in
    min_support: int


@kernel
def count_open(probe: Probe, depth: int, tries: int) -> tuple[int, int]:
    """Go on for some tries. Returns the new depth, which is -1 at the end, and the count."""
    path, (width, words), found = probe.path, probe.columns.shape, 0
    while depth >= 0 and tries > 0:
        if path[depth] == width:
            depth -= 1
            path[max(depth, 0)] += 1
            continue
        above, extent = at(probe.extents[depth], 0), at(probe.extents[depth + 1], 0)
        column, support = at(probe.columns, path[depth] * words), 0
        for word in range(words):
            extent[word] = above[word] & column[word]
            support += popcount(extent[word])
        if support >= probe.min_support and _parts_are_closed(probe, depth):
            if not _is_closed(probe, extent, depth + 1):
                found += 1
            elif depth + 1 < len(path):
                depth += 1
                path[depth] = path[depth - 1]
        path[depth] += 1
        tries -= 1
    return depth, found


@inline
def _parts_are_closed(probe: Probe, depth: int) -> bool:
    """Whether the set is closed without any one member. Without the last, that is known."""
    words, part = probe.columns.shape[1], at(probe.extents[-1], 0)
    for left_out in range(depth):
        for word in range(words):
            part[word] = probe.extents[left_out, word]
        for place in range(left_out + 1, depth + 1):
            column = at(probe.columns, probe.path[place] * words)
            for word in range(words):
                part[word] &= column[word]
        if not _is_closed(probe, part, depth):
            return False
    return True


@inline
def _is_closed(probe: Probe, extent: Pointer, size: int) -> bool:
    """Whether an extent has no columns but the `size` that made it."""
    (words, width), outside, having = probe.gaps.shape, at(probe.outside, 0), 0
    for place in range(width):
        outside[place] = 0
    for word in range(words):
        gaps, objects = at(probe.gaps, word * width), extent[word]
        for place in range(width):
            outside[place] |= objects & gaps[place]
    for place in range(width):
        having += outside[place] == 0
    return having == size
