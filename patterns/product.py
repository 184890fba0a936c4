"""Several structures side by side, one for each column of a table."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np

from patterns.errors import PatternError
from patterns.hooks import atoms_of, conditions_of, describe_all, require_structure, subsumes
from patterns.protocols import Atom, Chain, Structure
from patterns.saving import decode, encode, saveable
from patterns.values import ANY, is_missing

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

    def describe(self, value: Any) -> ProductPattern:
        return self.describe_all([value])[0]

    def describe_all(self, values: Any) -> list[ProductPattern]:
        if hasattr(values, "columns"):
            size, cells = len(values), [list(column) for column in self._cells(values)]
        else:
            rows = [self._cells(row) for row in values]
            size, cells = len(rows), [list(column) for column in zip(*rows, strict=True)]
        described = [
            self._describe_column(*pair) for pair in zip(self.columns, cells, strict=False)
        ]
        if not described:
            return [self.top] * size
        return [self._pattern(parts) for parts in zip(*described, strict=True)]

    def meet(self, a: ProductPattern, b: ProductPattern) -> ProductPattern:
        return self._pattern(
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
            for text in conditions_of(self._column(column), part, f"{prefix}{column}")
        ]

    def atoms(
        self, descriptions: Sequence[ProductPattern], min_support: int
    ) -> list[Atom | Chain] | None:
        found: list[Atom | Chain] = []
        for place, (name, structure) in enumerate(self.columns.items()):
            own = _column_atoms(structure, [d.parts[place] for d in descriptions], min_support)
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
        return self._pattern(map(decode, self.columns.values(), data))

    def _pattern(self, parts: Iterable[Any]) -> ProductPattern:
        return ProductPattern(self.top._places, tuple(parts))

    def _column(self, name: Hashable) -> Structure:
        if name not in self.columns:
            raise PatternError(f"there is no column {name!r}; there are {list(self.columns)}")
        return self.columns[name]

    def _cells(self, row: Any) -> list[Any]:
        if hasattr(row, "keys"):
            for name in self.columns:
                if name not in row:
                    raise PatternError(f"the column {name!r} is missing")
            return [row[name] for name in self.columns]
        if is_missing(row):
            return [None] * len(self.columns)
        cells = [row] if isinstance(row, str) or not isinstance(row, Iterable) else list(row)
        if len(cells) != len(self.columns):
            raise PatternError(f"the row {row!r} has {len(cells)} cells, not {len(self.columns)}")
        return cells

    def _describe_column(self, name: Hashable, cells: list[Any]) -> list[Any]:
        missing = [is_missing(cell) for cell in cells]
        present = [cell for cell, absent in zip(cells, missing, strict=True) if not absent]
        try:
            described = iter(describe_all(self.columns[name], present))
        except PatternError as error:
            raise PatternError(f"column {name!r}: {error}") from None
        return [self.top[name] if absent else next(described) for absent in missing]


def _column_atoms(
    structure: Structure, parts: list[Any], min_support: int
) -> list[Atom | Chain] | None:
    """One column's atoms. A structure with no `top` never sees the `ANY` of a missing cell."""
    if hasattr(structure, "top") or all(part is not ANY for part in parts):
        return atoms_of(structure, parts, min_support)
    rows = np.flatnonzero([part is not ANY for part in parts])
    present = [parts[row] for row in rows]
    own = atoms_of(structure, present, min_support)
    if own is None or not present:
        return own
    found: list[Atom | Chain] = [Atom(reduce(structure.meet, present), rows)]
    for item in own:
        if isinstance(item, Atom):
            found.append(Atom(item.pattern, rows[item.rows]))
        else:
            levels = np.zeros(len(parts), np.intp)
            levels[rows] = item.levels
            found.append(Chain(item.patterns, levels))
    return found
