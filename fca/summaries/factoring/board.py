"""A table whose crosses are being covered with rectangles, and the best rectangle to add.

Reference: Belohlavek and Vychodil, "Discovery of Optimal Factors in Binary Data via a Novel Method
of Matrix Decomposition", 2010.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.errors import LimitError

MAX_DENSE_CELLS = 1 << 24
MAX_COLUMN_PAIRS = 200_000_000
MAX_COMPARED_ROWS = 2_000
STEP_WORK = 100_000  # the fixed cost of a step, as a number of multiplications


class Rectangle(NamedTuple):
    """A concept, with the places of its crosses in a board's flat arrays."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    cells: NDArray[np.intp]


class Board:
    """The table, and which of its wanted crosses are still open. Large sparse tables stay sparse.

    `work` counts multiplications, so that a search can have a budget and still be repeatable.
    """

    def __init__(self, incidence: Incidence) -> None:
        self.shape = n_rows, n_columns = incidence.n_rows, incidence.n_columns
        self.incidence, self.work = incidence, 0.0
        pairs = min(n_columns**2, int(np.square(np.diff(incidence.indptr)).sum()))
        if pairs > MAX_COLUMN_PAIRS:
            raise LimitError(
                f"factors are found by comparing the columns that share a row, and there may be "
                f"more than {MAX_COLUMN_PAIRS:,} such pairs. Take fewer columns or rows"
            )
        self.is_dense = n_rows * n_columns <= max(MAX_DENSE_CELLS, 8 * len(incidence.indices))
        self.is_dense &= n_columns**2 <= MAX_DENSE_CELLS
        if self.is_dense:
            self.table: Any = incidence.to_dense().astype(np.float32)
        else:
            from scipy.sparse import csr_array

            ones = np.ones(len(incidence.indices), np.float32)
            self.table = csr_array((ones, incidence.indices, incidence.indptr), self.shape)
            self._keys = incidence.row_of_each_cross() * np.int64(n_columns) + incidence.indices
        self._implied = _inclusions(self.table.T, self.table)
        self.reset(self.table)

    def reset(self, wanted: Any) -> None:
        """Take all rectangles off. `wanted` is like `table`, and has the crosses that count."""
        self.open = wanted.copy()
        self._open = self._flat(self.open)
        self._wanted, self._times = self._open > 0, np.zeros(len(self._open), np.int32)
        self.left = int(self._wanted.sum())
        if wanted is self.table:  # a column's concept covers each implied column on all its rows
            self._gains = self._implied.sum(axis=1, dtype=float) * wanted.sum(axis=0)
        else:
            self._gains = (self._implied * (self.table.T @ self.open)).sum(axis=1, dtype=float)

    def essential(self) -> Any:
        """Crosses such that any concepts that cover these cover all.

        A cross is left out if its row has a rarer column that implies its own, or the dual of that.

        Reference: Belohlavek and Trnecka, "From-Below Approximations in Boolean Matrix
        Factorization", 2015.
        """
        table = self.table
        implied = table @ _strict(self._implied)
        if self.is_dense and self.shape[0] <= MAX_COMPARED_ROWS:
            implied += _strict(_inclusions(table, table.T)).T @ table
        if self.is_dense:
            return table * (implied == 0)
        wanted, (rows, columns) = table.copy(), implied.nonzero()
        wanted.data[self._cells(rows, columns)] = 0
        return wanted

    def rectangle(self, rows: NDArray[np.intp]) -> Rectangle:
        """The concept of an extent."""
        columns = np.flatnonzero(self.table[rows].sum(axis=0) == len(rows))
        return Rectangle(rows, columns, self._cells(rows[:, None], columns))

    def gain(self, rectangle: Rectangle) -> int:
        """How many open crosses it would cover."""
        return int(np.count_nonzero(self._open[rectangle.cells]))

    def loss(self, rectangle: Rectangle) -> int:
        """How many crosses only this rectangle, which is on the board, covers."""
        self.work += 30 * rectangle.cells.size + STEP_WORK / 20
        return int(((self._times[rectangle.cells] == 1) & self._wanted[rectangle.cells]).sum())

    def put(self, rectangle: Rectangle, times: int = 1) -> None:
        """Add a rectangle or, with -1, take it off."""
        cells = rectangle.cells
        self._times[cells] += times
        now = (self._times[cells] == 0) & self._wanted[cells]
        change = now - self._open[cells]
        self._open[cells] = now
        self.left += int(change.sum(dtype=float))
        changed = change.any(axis=1)
        counts = self.table[rectangle.rows[changed]].T @ change[changed]
        self._gains += (self._implied[:, rectangle.columns] * counts).sum(axis=1, dtype=float)
        self.work += 100 * cells.size + STEP_WORK

    def best_columns(self, count: int) -> list[int]:
        """The columns whose own concepts cover most."""
        if count == 1:
            return [int(self._gains.argmax())]
        return [at for at in np.argsort(-self._gains, kind="stable")[:count] if self._gains[at]]

    def column(self, column: Any) -> NDArray[np.intp]:
        return self.incidence.transposed.row(column).astype(np.intp)

    def descend(self, column: int) -> tuple[float, NDArray[np.intp]]:
        """From a column's concept, add the best column while that covers more: gain and extent."""
        gain, rows = self._gains[column], self.column(column)
        while True:
            own, still = self.table[rows], self.open[rows]
            hopes = own.T @ still.sum(axis=1)
            tried = np.flatnonzero((hopes > gain * (1 - 1e-4)) & (own.sum(axis=0) < len(rows)))
            self.work += (len(tried) + 30) * own.size * (1 if self.is_dense else 10) + STEP_WORK
            if not len(tried):
                return gain, rows
            having = own[:, tried].T
            gains = (_inclusions(having, own) * (having @ still)).sum(axis=1, dtype=float)
            if gains.max() <= gain:
                return gain, rows
            gain, rows = gains.max(), rows[having[[gains.argmax()]].nonzero()[1]]

    def _flat(self, matrix: Any) -> NDArray[np.float32]:
        return matrix.reshape(-1) if self.is_dense else matrix.data

    def _cells(self, rows: Any, columns: Any) -> NDArray[np.intp]:
        keys = rows * np.int64(self.shape[1]) + columns
        return keys if self.is_dense else self._keys.searchsorted(keys)


def _inclusions(rows: Any, columns: Any) -> Any:
    """Whether each row of one matrix, as a set, lies within each column of another."""
    shared, sizes = rows @ columns, rows.sum(axis=1)
    if isinstance(shared, np.ndarray):
        return (shared == sizes[:, None]).astype(np.float32)
    shared = shared.tocsc()
    shared.data[:] = shared.data == sizes[shared.indices]
    shared.eliminate_zeros()
    return shared


def _strict(inclusions: Any) -> Any:
    return inclusions - inclusions * inclusions.T
