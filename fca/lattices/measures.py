"""The height and the width of an order, from its covers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def longest_chain(size: int, edges: Iterable[tuple[int, int]]) -> int:
    """The most covers in a row. Each (upper, lower) pair comes after all that end at `upper`."""
    depths = [0] * size
    for upper, lower in edges:
        depths[lower] = max(depths[lower], depths[upper] + 1)
    return max(depths, default=0)


def largest_antichain(size: int, edges: NDArray[Any]) -> int:
    """The most elements of which none is below another.

    That is the fewest chains that hold all. Each element starts as a chain of its own, and each
    unit of a flow links the end of one to the start of a lower one, along any path of covers.

    Reference: Fulkerson, "Note on Dilworth's Decomposition Theorem for Partially Ordered Sets",
    1956.
    """
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_flow

    leaving = np.arange(size)
    arriving, source, sink = leaving + size, 2 * size, 2 * size + 1
    tails = np.concatenate([np.full(size, source), arriving, arriving, edges[:, 0]])
    heads = np.concatenate([leaving, np.full(size, sink), leaving, edges[:, 1] + size])
    capacities = np.where((tails == source) | (heads == sink), 1, size).astype(np.int32)
    pipes = tails.astype(np.int32), heads.astype(np.int32)
    network = csr_array((capacities, pipes), (sink + 1, sink + 1))
    return size - int(maximum_flow(network, source, sink).flow_value)
