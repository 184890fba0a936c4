"""What the operations on contexts do to the crosses. Sparse data stays sparse."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from fca.bits.incidence import Incidence
from fca.errors import LimitError

MAX_CROSSES = 100_000_000


def check_crosses(count: int, advice: str) -> None:
    """Raise before a context is made that has too many crosses for the memory."""
    if count > MAX_CROSSES:
        raise LimitError(f"the context would have more than {MAX_CROSSES:,} crosses; {advice}")


def select(table: Incidence, rows: Sequence[int], columns: Sequence[int]) -> Incidence:
    """Some distinct rows and columns, in the order given."""
    new_rows, new_columns = np.full(table.n_rows, -1), np.full(table.n_columns, -1)
    new_rows[list(rows)], new_columns[list(columns)] = range(len(rows)), range(len(columns))
    down, across = new_rows[table.row_of_each_cross()], new_columns[table.indices]
    kept = (down >= 0) & (across >= 0)
    return Incidence.from_pairs(down[kept], across[kept], len(rows), len(columns))


def stack(upper: Incidence, lower: Incidence) -> Incidence:
    """The rows of one table and then those of another."""
    indptr = np.concatenate([upper.indptr, lower.indptr[1:] + upper.indptr[-1]])
    return Incidence(indptr, np.concatenate([upper.indices, lower.indices]), upper.n_columns)


def complement(table: Incidence) -> Incidence:
    """Crosses where there are none."""
    check_crosses(table.n_rows * table.n_columns - len(table.indices), "take a subcontext first")
    return Incidence.from_dense(~table.to_dense())


def distinct_rows(table: Incidence) -> list[int]:
    """The first of each group of equal rows."""
    first: dict[bytes, int] = {}
    for row in range(table.n_rows):
        first.setdefault(table.row(row).tobytes(), row)
    return list(first.values())


def irreducible_rows(table: Incidence) -> list[int]:
    """The rows that are no intersection of others, in a table without equal ones."""
    everything, kept = (1 << table.n_rows) - 1, []
    for row in range(table.n_rows):
        columns = table.row(row).tolist()
        above = everything ^ 1 << row
        for column in columns:
            above &= table.column_mask(column)
        if (len(table.common_columns(above)) if above else table.n_columns) > len(columns):
            kept.append(row)
    return kept
