"""The columns of a grid, of which some are known to hold numbers without a look at their text."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.formats.parts import distinct
from fca.formats.tabular.cells import Cells
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.naming import heads_keys, heads_names
from fca.formats.tabular.numbers import decimal_marks
from fca.formats.tabular.texts import Numbers, Texts


class NumberCells(Cells):
    """A column that is known to hold numbers, and so needs its text only to hold names."""

    column: Numbers

    @property
    def numbers(self) -> NDArray[Any]:
        return self.column.numbers

    @cached_property
    def lowered(self) -> set[str]:
        """Only the first cells, which already show that these are no marks."""
        return {cell.lower() for cell in self.column.sample}

    def all_differ(self) -> bool:
        return differ(self.numbers)

    def holds_names(self, other_marks: set[str] | None) -> bool:
        if self.head == "" or heads_names(self.head or ""):
            return True
        possible = other_marks or heads_keys(self.head or "") or self.numbers.dtype.kind == "i"
        return bool(possible) and self.all_differ() and super().holds_names(other_marks)

    def is_text(self) -> bool:
        return False

    def decimal_marks(self) -> set[str]:
        return decimal_marks(self.column.sample)

    def kind(self) -> str:
        return "number"


def differ(numbers: NDArray[Any]) -> bool:
    """Whether no number is missing or occurs twice."""
    rising = np.sort(numbers)
    return bool((rising[1:] > rising[:-1]).all())


def cells_of(grid: Grid) -> list[Cells]:
    """The columns of a grid, under names that all differ unless they are empty."""
    heads: Sequence[Hashable] = range(len(grid.columns))
    if grid.header:
        marked = [head or f"\0{place}" for place, head in enumerate(grid.header)]
        lines = [grid.header_line] * len(marked) if grid.header_line else None
        names = distinct(grid.source, marked, lines, "column")
        heads = [head and name for head, name in zip(grid.header, names, strict=True)]
    return [
        (Cells if isinstance(column, Texts) else NumberCells)(grid, head, column)
        for head, column in zip(heads, grid.columns, strict=True)
    ]
