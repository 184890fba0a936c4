"""A context as the rows and columns of texts that the page shows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from typing import Any

import numpy as np

from fca.bits.masks import positions_of
from fca.contexts.arrows import SYMBOLS, Arrows
from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.contexts.display import CROSS
from fca.contexts.pattern_context import PatternContext
from fca.errors import InputError
from fca.many_valued.tables import spelled, value_of
from patterns import ANY, Column, Described, Product
from patterns.core.hooks import conditions_of

_SAMPLE, _MOST_KEPT_MASKS = 300, 256
_MOST_SURVEYED_COLUMNS, _MOST_ITEMS, _ITEM_LETTERS = 200, 60, 24


class Sheet:
    """Only crosses and tables are `editable`; any other context has one column of descriptions."""

    def __init__(self, context: BaseContext) -> None:
        self.context = context
        self.is_binary = isinstance(context, Context)
        is_table = type(context) is PatternContext and isinstance(context.structure, Product)
        self.editable = self.is_binary or is_table
        self.mask_of = lru_cache(_MOST_KEPT_MASKS)(lambda text: self.concept([text]).mask)
        self.heads: Sequence[Any] = ["description"]
        if isinstance(context, Context):
            self.heads = context.attributes
        elif isinstance(context.structure, Product):
            self.heads = list(context.structure.columns)

    @cached_property
    def columns(self) -> Sequence[Column]:
        return Described.of(self.context.structure, self.context.descriptions).columns

    def holds_crosses(self, place: int) -> bool:
        if self.is_binary:
            return True
        present = [cell for cell in self.columns[place].distinct[:4] if cell is not ANY]
        return bool(present) and all(isinstance(cell, bool) for cell in present)

    def outline(self) -> dict[str, Any]:
        """What the page needs to lay the table out. A width is in letters, and 0 for crosses."""
        names = self.context.objects
        lengths = map(len, map(str, names[:_SAMPLE] + names[-_SAMPLE:]))
        return {
            "height": len(names),
            "heads": list(map(str, self.heads)),
            "widths": list(map(self._width, range(len(self.heads)))),
            "nameWidth": max(lengths, default=0) + _ITEM_LETTERS * self._is_wide,
            "binary": self.is_binary,
            "editable": self.editable,
        }

    def concept(self, conditions: Sequence[str]) -> Concept:
        if self.is_binary and all(text in self._places for text in conditions):
            return self.context.concept([self.heads[self._places[text]] for text in conditions])
        return self.context.concept(list(conditions))

    def mask_within(self, conditions: Sequence[str]) -> int:
        return reduce(int.__and__, map(self.mask_of, conditions), (1 << len(self.context)) - 1)

    def rows_within(self, conditions: Sequence[str]) -> Sequence[int]:
        """The rows that the page lists: all, or those that meet some conditions."""
        return _rows_of(self, tuple(conditions)) if conditions else range(len(self.context))

    def cells(self, rows: Sequence[int], columns: range, arrows: bool = False) -> list[list[str]]:
        """The texts of a block, row by row."""
        if not isinstance(self.context, Context):
            by_column = [self._texts(place, rows) for place in columns]
            return [[texts[at] for texts in by_column] for at in range(len(rows))]
        codes = np.zeros((len(rows), len(columns)), int)
        if arrows:
            block = np.ix_(np.array(rows, int), np.array(columns, int))
            codes += self._arrows.down[block] + 2 * self._arrows.up[block]
        for at, crosses in enumerate(map(self.context.incidence.row, rows)):
            codes[
                at, crosses[(crosses >= columns.start) & (crosses < columns.stop)] - columns.start
            ] = -1
        return SYMBOLS[codes].tolist()

    def items(self, rows: Sequence[int]) -> list[str]:
        """Each row's attributes as a text, if the table is too wide to find crosses by eye."""
        if not (self._is_wide and isinstance(self.context, Context)):
            return []
        own = (self.context.incidence.row(row).tolist() for row in rows)
        return [
            ", ".join(
                [str(self.heads[at]) for at in places[:_MOST_ITEMS]]
                + ["…"] * (len(places) > _MOST_ITEMS)
            )
            for places in own
        ]

    def column_of(self, condition: str) -> int | None:
        """The column that a printed condition speaks of: the longest name that it starts with."""
        starts = (condition[:end] for end in range(len(condition), 0, -1))
        return next((self._places[start] for start in starts if start in self._places), None)

    @property
    def _is_wide(self) -> bool:
        return self.is_binary and len(self.heads) > _MOST_SURVEYED_COLUMNS

    @cached_property
    def _places(self) -> dict[str, int]:
        return {str(head): place for place, head in enumerate(self.heads)}

    @cached_property
    def _arrows(self) -> Arrows:
        return self.context.arrows()

    def _width(self, place: int) -> int:
        if self.holds_crosses(place):
            return 0
        column = self.columns[place]
        return max([1, *(len(_text(column, cell)) for cell in column.distinct[:_SAMPLE])])

    def _texts(self, place: int, rows: Sequence[int]) -> list[str]:
        column = self.columns[place]
        cells = [column.distinct[code] for code in column.codes[np.array(rows, int)].tolist()]
        if self.holds_crosses(place):
            return ["?" if cell is ANY else CROSS * cell for cell in cells]
        return [_text(column, cell) for cell in cells]


def span(ends: Any, size: int) -> range:
    """The places from a first up to a second, which a request names, as far as there are any."""
    start, stop = ends
    if not 0 <= start <= stop:
        raise InputError(f"there are no rows or columns from {start} to {stop}")
    return range(size)[start:stop]


@lru_cache(4)
def _rows_of(sheet: Sheet, conditions: tuple[str, ...]) -> list[int]:
    return positions_of(sheet.mask_within(conditions))


def _text(column: Column, pattern: Any) -> str:
    if pattern == getattr(column.structure, "top", ANY):
        return ""
    if isinstance(pattern, frozenset) and not hasattr(column.structure, "conditions"):
        return ", ".join(sorted(map(str, pattern)))
    value = value_of(column.structure, pattern)
    if isinstance(value, tuple | frozenset):
        return ", ".join(conditions_of(column.structure, pattern))
    return spelled(value)
