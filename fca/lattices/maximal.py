"""The rows of a sparse table that lie in no other, without comparing all pairs."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence

LEAST_SIFTED = 0.03
"""Sifting ends when a round removes a smaller share of the pairs."""

Places = NDArray[np.intp]


def maximal_rows(table: Incidence, transposed: Incidence, among: Places) -> Places:
    """Of some rows, none empty, those in no other, longest first; of equal ones, the first."""
    lengths = np.diff(table.indptr)
    order = among[np.argsort(-lengths[among], kind="stable")]
    if len(order) < 2:
        return order
    inside, (small, large) = _sifted(table, transposed, order)
    for row, other in zip(small.tolist(), large.tolist(), strict=True):
        if not (inside[row] or inside[other]):
            mask = transposed.column_mask(row)
            inside[row] = mask & transposed.column_mask(other) == mask
    return order[~inside[order]]


def _sifted(
    table: Incidence, transposed: Incidence, order: Places
) -> tuple[NDArray[np.bool_], tuple[Places, Places]]:
    """The rows that are known to lie in an earlier one, and the pairs that are still in doubt.

    A row can lie only in those that share its rarest column. Each round tests one more column.
    """
    starts, lengths = table.indptr[:-1], np.diff(table.indptr)
    width, filled = table.n_columns, np.flatnonzero(lengths)
    rarity = np.diff(transposed.indptr) * width + np.arange(width)
    rarest = np.zeros(table.n_rows, np.int64)
    rarest[filled] = np.minimum.reduceat(rarity.take(table.indices), starts[filled]) % width
    rivals = transposed.take(rarest[order])
    small, large = order[rivals.row_of_each_cross()], rivals.indices.astype(np.intp)
    rank = np.full(table.n_rows, len(order))
    rank[order] = np.arange(len(order))
    earlier = rank[large] < rank[small]
    small, large = small[earlier], large[earlier]
    inside, tested = np.zeros(table.n_rows, bool), 0
    while before := len(small):
        held = _has(transposed, table.indices[starts[small] + tested], large)
        tested += 1
        inside[small[held & (lengths[small] == tested)]] = True
        held &= ~inside[small]
        small, large = small[held], large[held]
        if tested > 2 and len(small) > (1 - LEAST_SIFTED) * before:
            break
    return inside, (small, large)


def _has(table: Incidence, rows: NDArray[np.int32], columns: Places) -> NDArray[np.bool_]:
    """Whether each row, which is not empty, has its column: a binary search in all at once."""
    low, size = table.indptr[rows], table.indptr[rows + 1] - table.indptr[rows]
    for _ in range(int(size.max() - 1).bit_length()):
        half = size >> 1
        low += half * (table.indices[low + half] <= columns)
        size -= half
    return table.indices[low] == columns
