"""What the operations on contexts do to the crosses. Sparse data stays sparse."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.errors import LimitError
from fca.runtime.progress import Progress

MAX_CROSSES = 100_000_000


def check_crosses(count: int, advice: str) -> None:
    """Raise before a context is made that has too many crosses for the memory."""
    if count > MAX_CROSSES:
        raise LimitError(f"the context would have more than {MAX_CROSSES:,} crosses; {advice}")


def check_cells(n_rows: int, n_columns: int) -> None:
    """Raise before a table is spelled out that has too many cells for the memory."""
    if n_rows * n_columns > MAX_CROSSES:
        raise LimitError(
            f"a table of {n_rows:,} by {n_columns:,} would have more than {MAX_CROSSES:,} cells; "
            "take fewer objects or attributes"
        )


def transitive(relation: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A square table with all that follows by transitivity."""
    closed = relation.copy()
    for middle in range(len(closed)):
        closed[np.flatnonzero(closed[:, middle])] |= closed[middle]
    return closed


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


def with_columns(table: Incidence, added: Incidence) -> Incidence:
    """A table with a new last column for each row of another."""
    rows = np.concatenate([table.row_of_each_cross(), added.indices])
    columns = np.concatenate([table.indices, added.row_of_each_cross() + table.n_columns])
    return Incidence.from_pairs(rows, columns, table.n_rows, table.n_columns + added.n_rows)


def kept_rows(table: Incidence, kept: NDArray[np.bool_]) -> Incidence:
    """The rows that are flagged."""
    lengths = np.diff(table.indptr)
    indices = table.indices[np.repeat(kept, lengths)]
    return Incidence.from_lengths(lengths[kept], indices, table.n_columns)


def kept_columns(table: Incidence, kept: NDArray[np.bool_]) -> Incidence:
    """The columns that are flagged."""
    staying, numbers = kept[table.indices], np.cumsum(kept, dtype=np.int32) - 1
    indptr = table.indptr - np.flatnonzero(~staying).searchsorted(table.indptr)
    return Incidence(indptr, numbers[table.indices[staying]], int(kept.sum()))


def with_cells(table: Incidence, cells: Mapping[tuple[int, int], bool]) -> Incidence:
    """A table with crosses put into some (row, column) cells, and taken from others."""
    changes = np.array(sorted((*cell, on) for cell, on in cells.items()), np.int64).reshape(-1, 3)
    rows, columns, wanted = changes.T
    keys = table.row_of_each_cross().astype(np.int64) * table.n_columns + table.indices
    places, ends = (keys.searchsorted(rows * table.n_columns + columns + step) for step in (0, 1))
    added, taken = wanted > ends - places, wanted < ends - places
    shifted = places[added] - places[taken].searchsorted(places[added])
    indices = np.insert(np.delete(table.indices, places[taken]), shifted, columns[added])
    growth = np.bincount(rows + 1, wanted - (ends - places), table.n_rows + 1)
    return Incidence(table.indptr + np.cumsum(growth), indices, table.n_columns)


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
    with Progress("Reducing") as progress:
        for row in range(table.n_rows):
            columns = table.row(row).tolist()
            above = everything ^ 1 << row
            for column in columns:
                above &= table.column_mask(column)
            if len(table.common_columns(above)) > len(columns):
                kept.append(row)
            progress.update(row / table.n_rows)
    return kept
