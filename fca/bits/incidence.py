"""Which row has which column, stored so that sparse data stays sparse."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import mask_of
from patterns import Atom, Chain

MASK_CACHE_BITS = 1 << 29


class Incidence:
    """A binary matrix by rows: row r has `indices[indptr[r]:indptr[r + 1]]`, ascending."""

    def __init__(self, indptr: NDArray[Any], indices: NDArray[Any], n_columns: int) -> None:
        self.indptr = np.ascontiguousarray(indptr, np.int64)
        self.indices = np.ascontiguousarray(indices, np.int32)
        self.n_rows = len(indptr) - 1
        self.n_columns = n_columns
        self._masks: dict[int, int] = {}

    @classmethod
    def from_lengths(cls, lengths: Any, indices: NDArray[Any], n_columns: int) -> Incidence:
        """From each row's length and all rows' columns, in any order and with repeats."""
        indptr = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
        rising = np.ones(len(indices) + 1, bool)
        np.greater(indices[1:], indices[:-1], out=rising[1:-1])
        rising[indptr] = True
        if rising.all():
            return cls(indptr, indices, n_columns)
        rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        return cls.from_pairs(rows, indices, len(lengths), n_columns)

    @classmethod
    def from_pairs(cls, rows: Any, columns: Any, n_rows: int, n_columns: int) -> Incidence:
        """From the row and the column of each cross, in any order and with repeats."""
        shift = n_columns.bit_length()
        kind: Any = np.int32 if (n_rows + 1) << shift < 2**31 else np.int64
        keys: NDArray[Any] = np.asarray(rows, kind) << shift
        keys |= np.asarray(columns, kind)
        keys.sort()
        if (repeats := keys[1:] == keys[:-1]).any():
            keys = keys[np.concatenate([[True], ~repeats])]
        indptr = keys.searchsorted(np.arange(n_rows + 1, dtype=keys.dtype) << shift)
        keys &= (1 << shift) - 1
        return cls(indptr, keys, n_columns)

    @classmethod
    def from_dense(cls, table: NDArray[np.bool_]) -> Incidence:
        columns = np.broadcast_to(np.arange(table.shape[1], dtype=np.int32), table.shape)
        return cls.from_lengths(np.count_nonzero(table, axis=1), columns[table], table.shape[1])

    @classmethod
    def from_atoms(cls, atoms: Sequence[Atom | Chain], n_rows: int) -> Incidence:
        """One column for each atom, with chains spelled out."""
        columns: list[NDArray[Any]] = []
        for item in atoms:
            if isinstance(item, Atom):
                columns.append(item.rows)
            else:
                columns += [np.flatnonzero(item.levels > at) for at in range(len(item.patterns))]
        rows = np.concatenate([np.empty(0, np.int32), *columns], dtype=np.int32)
        return cls.from_lengths([len(column) for column in columns], rows, n_rows).transposed

    def __reduce__(self) -> tuple[Any, ...]:
        return Incidence, (self.indptr, self.indices, self.n_columns)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Incidence)
            and self.n_columns == other.n_columns
            and np.array_equal(self.indptr, other.indptr)
            and np.array_equal(self.indices, other.indices)
        )

    @property
    def has_full_row(self) -> bool:
        return bool((np.diff(self.indptr) == self.n_columns).any())

    def row(self, row: int) -> NDArray[np.int32]:
        return self.indices[self.indptr[row] : self.indptr[row + 1]]

    def take(self, rows: NDArray[Any]) -> Incidence:
        """Some rows, in the order given, in time with their crosses."""
        starts = self.indptr.take(rows)
        lengths = self.indptr.take(rows + 1) - starts
        indptr = np.concatenate([[0], np.cumsum(lengths)])
        places = np.repeat(starts - indptr[:-1], lengths) + np.arange(indptr[-1])
        return Incidence(indptr, self.indices.take(places), self.n_columns)

    def row_of_each_cross(self) -> NDArray[np.int32]:
        return np.repeat(np.arange(self.n_rows, dtype=np.int32), np.diff(self.indptr))

    @cached_property
    def transposed(self) -> Incidence:
        rows = self.row_of_each_cross()
        return Incidence.from_pairs(self.indices, rows, self.n_columns, self.n_rows)

    def to_dense(self) -> NDArray[np.bool_]:
        table = np.zeros((self.n_rows, self.n_columns), bool)
        table[self.row_of_each_cross(), self.indices] = True
        return table

    def column_mask(self, column: int) -> int:
        """The rows that have a column."""
        mask = self._masks.get(column)
        if mask is None:
            if len(self._masks) * self.n_rows > MASK_CACHE_BITS:
                self._masks.clear()
            mask = self._masks[column] = mask_of(self.transposed.row(column), self.n_rows)
        return mask

    def common_columns(self, rows: int) -> list[int]:
        """The columns that all rows of a mask have."""
        if not rows:
            return list(range(self.n_columns))
        candidates = self.row(rows.bit_length() - 1).tolist()
        return [column for column in candidates if self.column_mask(column) & rows == rows]
