"""Typed columns, from the cells of a grid."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

import patterns
from fca.formats.tabular.cells import Cells
from fca.many_valued.tables import STRUCTURES, Kind, Kinds, product_of


@dataclass(frozen=True)
class Column:
    """Values of one kind, with `None` for a missing one."""

    name: Hashable
    kind: Kind
    values: list[Any]

    def described(self) -> patterns.Column:
        """The patterns of the values. Each distinct value is described once."""
        places = {value: place for place, value in enumerate(dict.fromkeys(self.values))}
        codes = np.fromiter(map(places.__getitem__, self.values), np.intp, len(self.values))
        rows = [[value] for value in places]
        [few] = patterns.Described.describing(product_of({self.name: self.kind}), rows).columns
        return patterns.Column(few.structure, few.distinct, few.codes[codes])

    def dtype(self) -> Any:
        """The type of the column in a DataFrame."""
        import pandas

        if isinstance(self.kind, list | tuple):
            return pandas.CategoricalDtype(list(self.kind), ordered=True)
        if self.kind == "number":
            whole = all(type(value) is int and abs(value) < 2**63 for value in self.values)
            return "int64" if whole else "float64"
        if self.kind == "cross":
            return "boolean" if None in self.values else "bool"
        return "datetime64[us]" if self.kind == "date" else object


def typed(columns: list[Cells], kinds: Kinds, target: str | None) -> list[Column]:
    """Each column's values. A structure as a kind gets the values that the cells suggest."""
    read_as = [
        _read_as(column, kinds.get(column.name), column.name == target) for column in columns
    ]
    pairs = list(zip(columns, read_as, strict=True))
    numerals = [n for column, kind in pairs if kind == "number" for n in column.numerals.values()]
    dates = [d for column, kind in pairs if kind == "date" for d in column.dates.values()]
    decimals = {found.mark for found in numerals if found.mark}
    day_firsts = {next(iter(found)) for found in dates if len(found) == 1}
    return [
        Column(column.name, kinds.get(column.name, kind), column.values(kind, decimals, day_firsts))
        for column, kind in pairs
    ]


def _read_as(column: Cells, kind: Kind | None, is_target: bool) -> Kind:
    if isinstance(kind, str | list | tuple):
        return kind
    if levels := getattr(kind, "levels", None):
        return levels
    for word, structure in STRUCTURES.items():
        if kind == structure:
            return word
    found = column.kind()
    padded = any(cell[0] == "0" and cell[1:2].isdigit() for cell in column.present)
    return "label" if is_target and (found != "number" or padded) else found
