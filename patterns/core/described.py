"""Many descriptions, held by column, so that a pattern is tested once on each distinct one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patterns.core.hooks import describe_all, require_structure, subsumes, subsumes_all
from patterns.core.protocols import Structure
from patterns.core.values import ANY, BOTTOM

__all__ = ["Column", "Described"]


@dataclass(frozen=True, eq=False)
class Column:
    """Descriptions without repeats: row `i` has `distinct[codes[i]]`."""

    structure: Structure
    distinct: list[Any]
    codes: NDArray[np.intp]

    @classmethod
    def of(cls, structure: Structure, descriptions: Iterable[Any]) -> Column:
        """A column of descriptions."""
        places: dict[Any, int] = {}
        codes = [places.setdefault(description, len(places)) for description in descriptions]
        return cls(structure, list(places), np.array(codes, np.intp))

    @classmethod
    def describing(cls, structure: Structure, values: Any, describe: Any = describe_all) -> Column:
        """A column of values. Of those that must describe alike, only one is described."""
        keys = _keys(structure, values)
        if keys is None:
            return cls.of(structure, describe(structure, values))
        samples = np.full(keys.max(initial=-1) + 1, -1)
        samples[keys[::-1]] = np.arange(len(keys))[::-1]
        rows = np.sort(samples[samples >= 0])
        few = cls.of(structure, describe(structure, values.take(rows)))
        samples[keys[rows]] = few.codes
        return cls(structure, few.distinct, samples.take(keys))

    def __iter__(self) -> Iterator[Any]:
        return map(self.distinct.__getitem__, self.codes.tolist())

    def having(self, pattern: Any) -> NDArray[np.bool_]:
        """Which rows have a pattern."""
        return subsumes_all(self.structure, [pattern], self.distinct)[0].take(self.codes)

    def common(self, rows: NDArray[np.intp]) -> Any:
        """The meet of the descriptions of one or more rows."""
        codes = self.codes[rows]
        if len(codes) > len(self.distinct):
            codes = np.flatnonzero(np.bincount(codes))
        present = [self.distinct[code] for code in dict.fromkeys(codes.tolist())]
        return ANY if any(p is ANY for p in present) else reduce(self.structure.meet, present)


def _keys(structure: Structure, values: Any) -> NDArray[np.intp] | None:
    """Small numbers that are equal only for values that describe alike, where that is quick."""
    if getattr(values, "ndim", None) != 1:
        return None
    own = getattr(structure, "group", None)
    if own and (keys := own(values)) is not None:
        return keys
    if hasattr(values, "factorize"):
        try:
            return values.factorize()[0] + 1
        except TypeError:  # the values are not hashable
            return None
    return np.unique(values, return_inverse=True)[1] if values.dtype.kind in "biufU" else None


class Described(Sequence[Any]):
    """A read-only sequence of descriptions, with one `Column` for each factor of the structure.

    A structure that is no product is its own only factor.

    >>> from patterns import Categories, Intervals, Product
    >>> table = Product({"size": Intervals(), "colour": Categories()})
    >>> rows = Described.describing(table, [[1, "red"], [5, "red"], [2, "blue"]])
    >>> rows.having({"size": (0, 3)}).tolist(), rows.common([0, 1])
    ([True, False, True], {'size': Interval(low=1, high=5), 'colour': 'red'})
    """

    def __init__(self, structure: Any, columns: Sequence[Column], size: int) -> None:
        self.structure = structure
        self.columns = columns
        self._size = size
        self._is_product = hasattr(structure, "factors")

    @classmethod
    def of(cls, structure: Any, descriptions: Sequence[Any]) -> Described:
        """From descriptions."""
        if isinstance(descriptions, Described) and descriptions.structure is structure:
            return descriptions
        if not hasattr(structure, "factors"):
            return cls(structure, [Column.of(structure, descriptions)], len(descriptions))
        rows = [structure.split(description) for description in descriptions]
        columns = [
            Column.of(factor, [row[place] for row in rows])
            for place, factor in enumerate(structure.factors)
        ]
        return cls(structure, columns, len(rows))

    @classmethod
    def describing(cls, structure: Any, values: Any) -> Described:
        """From values. A `Product` also takes a DataFrame or a 2-D array."""
        require_structure(structure)
        if hasattr(structure, "factors"):
            return structure.describe_columns(values)
        column = Column.describing(structure, values)
        return cls(structure, [column], len(column.codes))

    def __reduce__(self) -> tuple[Any, ...]:
        return Described, (self.structure, self.columns, self._size)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: Any) -> Any:
        return self._listed[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._listed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._listed == list(other)

    def __repr__(self) -> str:
        return repr(self._listed)

    def take(self, rows: Any) -> Described:
        """Some of the rows, by their positions or by a slice."""
        columns = []
        for column in self.columns:
            kept, codes = np.unique(column.codes[rows], return_inverse=True)
            columns.append(Column(column.structure, [column.distinct[k] for k in kept], codes))
        return Described(self.structure, columns, len(np.arange(self._size)[rows]))

    def having(self, pattern: Any) -> NDArray[np.bool_]:
        """Which rows have a pattern."""
        flags = np.full(self._size, pattern is not BOTTOM)
        if pattern is not ANY and pattern is not BOTTOM:
            for column, part in zip(self.columns, self.split(pattern), strict=True):
                if part is not getattr(column.structure, "top", ANY):
                    flags &= column.having(part)
        return flags

    def common(self, rows: Any) -> Any:
        """The meet of the descriptions of one or more rows."""
        positions = np.asarray(rows, np.intp)
        return self.join([column.common(positions) for column in self.columns])

    def most_specific(self) -> Any:
        """The description that all others subsume, or `BOTTOM` if there is none."""
        if not self._size:
            return BOTTOM
        parts = []
        for column in self.columns:
            best = column.distinct[0]
            for description in column.distinct:
                if subsumes(column.structure, best, description):
                    best = description
            if not all(subsumes(column.structure, other, best) for other in column.distinct):
                return BOTTOM
            parts.append(best)
        return self.join(parts) if self.having(self.join(parts)).any() else BOTTOM

    def split(self, pattern: Any) -> Sequence[Any]:
        """A pattern's part in each column."""
        return self.structure.split(pattern) if self._is_product else [pattern]

    def join(self, parts: Sequence[Any]) -> Any:
        """The inverse of `split`."""
        return self.structure.join(parts) if self._is_product else parts[0]

    def lift(self, column: int, part: Any) -> Any:
        """The pattern that says `part` of one column, and nothing of the others."""
        if not self._is_product:
            return part
        parts = list(self.split(self.structure.top))
        parts[column] = part
        return self.join(parts)

    @cached_property
    def _listed(self) -> list[Any]:
        if not self.columns:
            return [self.join([])] * self._size
        return [self.join(parts) for parts in zip(*self.columns, strict=True)]
