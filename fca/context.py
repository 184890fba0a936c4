"""The formal context: objects, attributes and crosses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.base_context import BaseContext
from fca.errors import InputError
from fca.incidence import Incidence
from fca.names import Names, checked_names, places_of
from patterns import Atom, Chain, Sets
from patterns.values import plain, sort_key

__all__ = ["Context"]


class Context(BaseContext):
    """A binary table, from a boolean array, a DataFrame or a scipy sparse matrix.

    Names default to a DataFrame's labels, and otherwise to the numbers from 0.

    >>> context = Context([[1, 1], [1, 0]], ["duck", "dog"], ["runs", "flies"])
    >>> context.extent(["flies"]), context.intent(["duck", "dog"])
    (('duck',), ('runs',))
    """

    structure = Sets()

    attributes: Names
    """The names of the attributes."""

    def __init__(
        self,
        table: Any,
        objects: Iterable[Hashable] | None = None,
        attributes: Iterable[Hashable] | None = None,
    ) -> None:
        if hasattr(table, "columns"):
            objects = table.index if objects is None else objects
            attributes = table.columns if attributes is None else attributes
        attributes = None if attributes is None else tuple(attributes)
        self._incidence = _incidence_of(table, len(attributes or ()))
        self.objects = checked_names(objects, self._incidence.n_rows, "object")
        self.attributes = checked_names(attributes, self._incidence.n_columns, "attribute")

    @classmethod
    def from_sets(
        cls,
        rows: Mapping[Any, Iterable[Hashable]] | Iterable[Iterable[Hashable]],
        attributes: Iterable[Hashable] | None = None,
    ) -> Context:
        """A context from `{object: its attributes}`, or from a list of each object's attributes.

        The attributes are those that occur, sorted, unless `attributes` lists them.

        >>> Context.from_sets({"duck": {"runs", "flies"}, "dog": {"runs"}}).attributes
        ('flies', 'runs')
        """
        objects = list(rows) if isinstance(rows, Mapping) else None
        codes: dict[Hashable, int] = defaultdict(count().__next__)
        try:
            listed: list[Any] = list(rows.values() if isinstance(rows, Mapping) else rows)
            if not set(map(type, listed)) <= {list, tuple, set, frozenset}:
                listed = [list(row) for row in listed]
            lengths = np.fromiter(map(len, listed), np.int64, len(listed))
            items = map(codes.__getitem__, chain.from_iterable(listed))
            coded = np.fromiter(items, np.int32, lengths.sum())
        except TypeError as error:
            raise InputError(f"each row must be a collection of attribute names: {error}") from None
        names = sorted(map(plain, codes), key=sort_key) if attributes is None else list(attributes)
        places = {name: place for place, name in enumerate(names)}
        columns = np.array(places_of(codes, places, "attribute"), np.int32).take(coded)
        return cls(Incidence.from_lengths(lengths, columns, len(names)), objects, names)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of objects and of attributes."""
        return len(self.objects), len(self.attributes)

    @cached_property
    def descriptions(self) -> list[frozenset[Hashable]]:
        name, row = self.attributes.__getitem__, self._incidence.row
        return [frozenset(map(name, row(place).tolist())) for place in range(len(self))]

    def atoms(self, min_support: int = 1) -> list[Atom | Chain]:
        columns = map(self._incidence.transposed.row, range(len(self.attributes)))
        return [
            Atom(frozenset([name]), rows.astype(np.intp))
            for name, rows in zip(self.attributes, columns, strict=True)
            if len(rows) >= max(min_support, 1)
        ]

    def conditions(self, intent: Iterable[Hashable]) -> list[str]:
        places = sorted(places_of(intent, self._attribute_places, "attribute"))
        return [str(self.attributes[place]) for place in places]

    def to_numpy(self) -> NDArray[np.bool_]:
        """The table as a boolean array, one row for each object."""
        return self._incidence.to_dense()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Context):
            return NotImplemented
        same_names = (self.objects, self.attributes) == (other.objects, other.attributes)
        return same_names and self._incidence == other._incidence

    def __hash__(self) -> int:
        return hash((self.objects, self.attributes))

    def __repr__(self) -> str:
        return f"<Context: {len(self)} objects, {len(self.attributes)} attributes>"

    @cached_property
    def _attribute_places(self) -> dict[Any, int]:
        return {name: place for place, name in enumerate(self.attributes)}

    def _extent_mask(self, pattern: Iterable[Hashable]) -> int:
        extent = (1 << len(self)) - 1
        for column in places_of(pattern, self._attribute_places, "attribute"):
            extent &= self._incidence.column_mask(column)
        return extent

    def _intent_of(self, extent: int) -> Names:
        return tuple(map(self.attributes.__getitem__, self._incidence.common_columns(extent)))


def _incidence_of(table: Any, width_if_empty: int) -> Incidence:
    if isinstance(table, Incidence):
        return table
    if hasattr(table, "tocoo"):
        cells = table.tocoo()
        crosses = _crosses(cells.data)
        return Incidence.from_pairs(cells.row[crosses], cells.col[crosses], *map(int, cells.shape))
    try:
        array = np.asarray(table)
    except ValueError:
        raise InputError("the rows of the table differ in length") from None
    if array.shape == (0,):
        array = array.reshape(0, width_if_empty)
    if array.ndim != 2:
        raise InputError(
            "a table needs rows and columns; for each object's attributes, use Context.from_sets"
        )
    return Incidence.from_dense(_crosses(array))


def _crosses(cells: NDArray[Any]) -> NDArray[np.bool_]:
    if cells.dtype == bool:
        return cells
    if cells.dtype.kind in "iuf":
        wrong = cells[(cells != 0) & (cells != 1)][:1].tolist()
    else:
        wrong = [c for c in cells.flat if not (isinstance(plain(c), int | float) and c in (0, 1))]
    if wrong:
        raise InputError(
            f"a Context holds only true and false (or 1 and 0), not {plain(wrong[0])!r}; "
            "for numbers and labels, use fca.from_table"
        )
    return cells.astype(bool)
