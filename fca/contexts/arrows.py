"""The arrow relations.

Reference: Ganter and Wille, "Formal Concept Analysis: Mathematical Foundations", section 1.2.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.masks import mask_of
from fca.contexts.display import CROSS, DOUBLE, DOWN, UP, Grid, Tabular
from fca.contexts.names import Names, places_of
from fca.contexts.operations import check_cells
from fca.runtime.progress import Progress

if TYPE_CHECKING:
    import pandas

__all__ = ["Arrows"]

SYMBOLS = np.array(["", DOWN, UP, DOUBLE, CROSS], object)


class Arrows(Tabular):
    """A cross table with arrows in some of its empty cells, from `context.arrows()`.

    g ↙ m says that g lacks m, but every object with all attributes of g and more has it.
    g ↗ m says that g lacks m, but has every attribute of all objects of m and more. ↕ is both.

    >>> from fca import Context
    >>> arrows = Context.from_sets({"p": "a", "q": "ab", "r": "c"}).arrows()
    >>> print(arrows)
       a  b  c
    p  ×  ↕  ↗
    q  ×  ×  ↕
    r  ↕  ↙  ×
    >>> arrows["r", "b"]
    '↙'
    """

    objects: Names
    """The names of the rows."""

    attributes: Names
    """The names of the columns."""

    down: NDArray[np.bool_]
    """For each object and each attribute, whether g ↙ m."""

    up: NDArray[np.bool_]
    """For each object and each attribute, whether g ↗ m."""

    def __init__(self, table: Incidence, objects: Names, attributes: Names) -> None:
        self.objects, self.attributes = objects, attributes
        self.down, self.up = down_arrows(table), down_arrows(table.transposed).T
        self._crosses = table.to_dense()

    @property
    def double(self) -> NDArray[np.bool_]:
        """For each object and each attribute, whether both arrows hold."""
        return self.down & self.up

    def __getitem__(self, cell: tuple[Hashable, Hashable]) -> str:
        """What stands in the cell of an object and an attribute: ×, ↙, ↗, ↕ or nothing."""
        [row] = places_of(cell[:1], _places(self.objects), "object")
        [column] = places_of(cell[1:], _places(self.attributes), "attribute")
        return self._symbols((row, column))

    def to_frame(self) -> pandas.DataFrame:
        """The symbol of each cell."""
        import pandas

        labels = (pandas.Index(n, tupleize_cols=False) for n in (self.objects, self.attributes))
        return pandas.DataFrame(self._symbols(...), *labels)

    def __repr__(self) -> str:
        return f"<Arrows: {len(self.objects)} objects, {len(self.attributes)} attributes>"

    def _grid(self, rows: slice, columns: slice) -> Grid:
        return Grid(self.objects, self.attributes, self._symbols((rows, columns)).tolist())

    def _symbols(self, cells: Any) -> Any:
        return SYMBOLS[self.down[cells] + 2 * self.up[cells] + 4 * self._crosses[cells]]


def down_arrows(table: Incidence) -> NDArray[np.bool_]:
    """For each row, the columns that it lacks and that all rows with more columns have."""
    check_cells(table.n_rows, table.n_columns)
    equal = defaultdict(list)
    for row in range(table.n_rows):
        equal[table.row(row).tobytes()].append(row)
    arrows = np.zeros((table.n_rows, table.n_columns), bool)
    everything = (1 << table.n_rows) - 1
    with Progress("Finding arrows") as progress:
        for done, rows in enumerate(equal.values()):
            columns, shared = table.row(rows[0]).tolist(), np.zeros(table.n_columns, bool)
            above = everything ^ mask_of(rows, table.n_rows)
            for column in columns:
                above &= table.column_mask(column)
            shared[table.common_columns(above)] = True
            shared[columns] = False
            arrows[rows] = shared
            progress.update(done / len(equal))
    return arrows


def _places(names: Names) -> dict[Any, int]:
    return {name: place for place, name in enumerate(names)}
