"""Several structures side by side, one for each column of a table."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from patterns.core.described import Column, Described
from patterns.core.hooks import (
    atoms_of_column,
    conditions_of,
    describe_all,
    require_structure,
    subsumes,
)
from patterns.core.protocols import Atom, Chain, Structure
from patterns.core.saving import decode, encode, saveable
from patterns.core.values import ANY, is_missing
from patterns.errors import PatternError

__all__ = ["Product", "ProductPattern"]


class ProductPattern(Mapping[Hashable, Any]):
    """A pattern of a `Product`: a hashable mapping from column name to that column's pattern."""

    __slots__ = ("_places", "parts")

    def __init__(self, places: Mapping[Hashable, int], parts: tuple[Any, ...]) -> None:
        self._places = places
        self.parts = parts

    def __getitem__(self, name: Hashable) -> Any:
        return self.parts[self._places[name]]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self.parts)

    def __hash__(self) -> int:
        return hash(self.parts)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ProductPattern):
            return self.parts == other.parts and self._places == other._places
        return super().__eq__(other)

    def __repr__(self) -> str:
        return repr(dict(self))

    def replace(self, changes: Mapping[Any, Any]) -> ProductPattern:
        """A copy with other patterns in some columns."""
        parts = list(self.parts)
        for name, part in changes.items():
            parts[self._places[name]] = part
        return ProductPattern(self._places, tuple(parts))


@saveable
@dataclass(frozen=True)
class Product:
    """A row, as a mapping or in column order, describes to one pattern a column.

    Wherever a pattern is asked for, a dict of some of the columns will do.

    >>> from patterns import Categories, Intervals
    >>> table = Product({"size": Intervals(), "colour": Categories()})
    >>> table.meet(table.describe([1, "red"]), table.describe({"size": 3, "colour": "blue"}))
    {'size': Interval(low=1, high=3), 'colour': ANY}
    """

    columns: Mapping[Any, Structure]

    def __post_init__(self) -> None:
        if not isinstance(self.columns, Mapping):
            raise PatternError("Product needs a mapping from column name to structure")
        object.__setattr__(self, "columns", dict(self.columns))
        for structure in self.columns.values():
            require_structure(structure)

    def __hash__(self) -> int:
        return hash(frozenset(self.columns))

    @cached_property
    def top(self) -> ProductPattern:
        places = {name: place for place, name in enumerate(self.columns)}
        return ProductPattern(places, tuple(getattr(s, "top", ANY) for s in self.columns.values()))

    @property
    def factors(self) -> Iterable[Structure]:
        return self.columns.values()

    def split(self, pattern: Mapping[Any, Any]) -> Sequence[Any]:
        """The pattern of each column."""
        if isinstance(pattern, ProductPattern) and pattern._places is self.top._places:
            return pattern.parts
        if not isinstance(pattern, Mapping):
            raise PatternError(f"a pattern of a Product maps columns to patterns, not {pattern!r}")
        for name in pattern:
            self._column(name)
        return self.top.replace(pattern).parts

    def join(self, parts: Iterable[Any]) -> ProductPattern:
        """The inverse of `split`."""
        return ProductPattern(self.top._places, tuple(parts))

    def describe(self, value: Any) -> ProductPattern:
        return self.join(
            self._describe_column(name, [cell]).distinct[0]
            for name, cell in zip(self.columns, self._cells(value), strict=True)
        )

    def describe_all(self, values: Any) -> list[ProductPattern]:
        return list(self.describe_columns(values))

    def describe_columns(self, values: Any) -> Described:
        """The descriptions of many rows, made column by column."""
        if hasattr(values, "column_names"):  # an Arrow table, whose cells are not Python's values
            cells = [column.to_pylist() for column in self._named(values.column_names, values)]
        elif hasattr(values, "columns"):
            cells = self._named(values.columns, values)
        elif isinstance(values, np.ndarray) and values.shape[1:] == (len(self.columns),):
            cells = list(values.T)
        else:
            values = [self._cells(row) for row in values]
            cells = [[row[place] for row in values] for place in range(len(self.columns))]
        return Described(self, list(map(self._describe_column, self.columns, cells)), len(values))

    def meet(self, a: ProductPattern, b: ProductPattern) -> ProductPattern:
        return self.join(
            ANY if x is ANY or y is ANY else structure.meet(x, y)
            for structure, x, y in zip(self.columns.values(), a.parts, b.parts, strict=True)
        )

    def subsumes(self, general: Mapping[Any, Any], specific: ProductPattern) -> bool:
        return all(
            subsumes(self._column(name), part, specific[name]) for name, part in general.items()
        )

    def conditions(self, pattern: Mapping[Any, Any], name: str | None) -> list[str]:
        prefix = "" if name is None else f"{name}."
        return [
            text
            for column, part in pattern.items()
            if part is not getattr(self._column(column), "top", ANY)
            for text in conditions_of(self._column(column), part, f"{prefix}{column}")
        ]

    def atoms(
        self, descriptions: Sequence[ProductPattern], min_support: int
    ) -> list[Atom | Chain] | None:
        found: list[Atom | Chain] = []
        columns = Described.of(self, descriptions).columns
        for name, column in zip(self.columns, columns, strict=True):
            own = atoms_of_column(column.structure, list(column), min_support)
            if own is None:
                return None
            found += [
                Atom(self.top.replace({name: item.pattern}), item.rows)
                if isinstance(item, Atom)
                else Chain([self.top.replace({name: p}) for p in item.patterns], item.levels)
                for item in own
            ]
        return found

    def encode(self, pattern: ProductPattern) -> list[Any]:
        return [encode(*pair) for pair in zip(self.columns.values(), pattern.parts, strict=True)]

    def decode(self, data: list[Any]) -> ProductPattern:
        if not isinstance(data, list) or len(data) != len(self.columns):
            raise PatternError(f"this is not a pattern of {len(self.columns)} columns: {data!r}")
        return self.join(map(decode, self.columns.values(), data))

    def _describe_column(self, name: Hashable, cells: Any) -> Column:
        try:
            return Column.describing(self.columns[name], cells, _describe_cells)
        except PatternError as error:
            raise type(error)(f"column {name!r}: {error}") from None

    def _column(self, name: Hashable) -> Structure:
        if name not in self.columns:
            raise PatternError(f"there is no column {name!r}; there are {list(self.columns)}")
        return self.columns[name]

    def _named(self, names: Any, given: Any) -> list[Any]:
        """The cells of a row, or the columns of any frame, by their names."""
        for name in self.columns:
            if name not in names:
                raise PatternError(f"the column {name!r} is missing")
        return [given[name] for name in self.columns]

    def _cells(self, row: Any) -> list[Any]:
        if hasattr(row, "keys"):
            return self._named(row, row)
        if is_missing(row):
            return [None] * len(self.columns)
        cells = [row] if isinstance(row, str) or not isinstance(row, Iterable) else list(row)
        if len(cells) != len(self.columns):
            raise PatternError(f"the row {row!r} has {len(cells)} cells, not {len(self.columns)}")
        return cells


def _describe_cells(structure: Structure, cells: Iterable[Any]) -> list[Any]:
    """A missing cell gets the structure's `missing` or else its top, and is never described."""
    cells = list(cells)
    missing = [is_missing(cell) for cell in cells]
    present = [cell for cell, absent in zip(cells, missing, strict=True) if not absent]
    described, top = iter(describe_all(structure, present)), getattr(structure, "top", ANY)
    gap = getattr(structure, "missing", top)
    return [gap if absent else next(described) for absent in missing]
