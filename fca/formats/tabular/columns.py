"""Typed columns, from the cells of a grid."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

import patterns
from fca.formats.tabular.cells import Cells
from fca.formats.tabular.number_cells import NumberCells, differ
from fca.formats.tabular.points import Points
from fca.formats.tabular.texts import coded
from fca.many_valued.tables import STRUCTURES, Kind, Kinds, product_of

if TYPE_CHECKING:
    import pandas

DTYPES = {"date": "datetime64[us]", "duration": "timedelta64[us]"}


@dataclass(frozen=True)
class Column:
    """Values of one kind. Row `i` has `meanings[codes[i]]`, which is `None` if it is missing."""

    name: Hashable
    kind: Kind
    meanings: list[Any]
    codes: NDArray[np.intp]

    @cached_property
    def values(self) -> list[Any]:
        return list(map(self.meanings.__getitem__, self.codes.tolist()))

    def described(self) -> patterns.Column:
        """The patterns of the values. Each distinct value is described once."""
        values, places = coded(self.meanings)
        rows = np.fromiter(values, object, len(values))[:, None]
        [few] = patterns.Described.describing(product_of({self.name: self.kind}), rows).columns
        return patterns.Column(few.structure, few.distinct, few.codes[places].take(self.codes))

    def series(self) -> pandas.Series:
        import pandas

        few = pandas.Series(self.meanings, dtype=self._dtype())
        return pandas.Series(few.array.take(self.codes), dtype=few.dtype, copy=False)

    def _dtype(self) -> Any:
        import pandas

        if isinstance(self.kind, list | tuple):
            return pandas.CategoricalDtype(list(self.kind), ordered=True)
        if self.kind == "number":
            present = [value for value in self.meanings if value is not None]
            if not all(type(value) is int and abs(value) < 2**63 for value in present):
                return "float64"
            if len(present) == len(self.meanings):
                return "int64"
            return "Int64" if max(map(abs, present), default=0) > 2**53 else "float64"
        if self.kind == "cross":
            return "boolean" if None in self.meanings else "bool"
        return DTYPES.get(self.kind, object) if isinstance(self.kind, str) else object


@dataclass(frozen=True)
class NumberColumn:
    """A `Column` of numbers that stay in an array, with NaN for a missing one."""

    name: Hashable
    numbers: NDArray[Any]
    kind: Kind = "number"

    @cached_property
    def values(self) -> list[Any]:
        return np.where(np.isnan(self.numbers), None, self.numbers).tolist()  # type: ignore[call-overload]

    def described(self) -> patterns.Column:
        import pandas

        codes, numbers = np.arange(len(self.numbers)), self.numbers + 0  # without -0.0
        if not (differ(numbers[:1000]) and differ(numbers)):
            codes, numbers = pandas.factorize(numbers, use_na_sentinel=False)
        distinct: Any = Points(numbers)
        return patterns.Column(patterns.Intervals(), distinct, codes)

    def series(self) -> pandas.Series:
        import pandas

        return pandas.Series(self.numbers, copy=True)


def typed(columns: list[Cells], kinds: Kinds, target: str | None) -> list[Column | NumberColumn]:
    """Each column's values. A structure as a kind gets the values that the cells suggest."""
    read_as = [
        _read_as(column, kinds.get(column.name), column.name == target) for column in columns
    ]
    pairs = list(zip(columns, read_as, strict=True))
    numbers = [column for column, kind in pairs if kind == "number"]
    decimals = {mark for column in numbers for mark in column.decimal_marks()}
    dates = [d for column, kind in pairs if kind == "date" for d in column.dates.values()]
    day_firsts = {next(iter(found)) for found in dates if len(found) == 1}
    found: list[Column | NumberColumn] = []
    for column, kind in pairs:
        given = kinds.get(column.name, kind)
        if isinstance(column, NumberCells) and given == "number":
            found.append(NumberColumn(column.name, column.numbers))
        else:
            meanings = column.meanings(kind, decimals, day_firsts)
            found.append(Column(column.name, given, meanings, column.texts.codes))
    return found


def _read_as(column: Cells, kind: Kind | None, is_target: bool) -> Kind:
    if isinstance(kind, str | list | tuple):
        return kind
    if levels := getattr(kind, "levels", None):
        return levels
    for word, structure in STRUCTURES.items():
        if kind == structure:
            return word
    found = column.kind()
    return "label" if is_target and (found != "number" or _is_padded(column)) else found


def _is_padded(column: Cells) -> bool:
    return any(cell[0] == "0" and cell[1:2].isdigit() for cell in column.present)
