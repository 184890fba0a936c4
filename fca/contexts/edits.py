"""Edits of a binary context. Each gives a new context, and leaves the old one as it is."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain, compress
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.contexts import operations
from fca.contexts.base import BaseContext
from fca.contexts.names import Names, places_of
from fca.errors import InputError
from patterns.core.values import plain


class CrossEdits(BaseContext):
    """The part of `Context` that adds, removes and sets."""

    if TYPE_CHECKING:
        attributes: Names

        def __init__(self, table: Any, objects: Any = None, attributes: Any = None) -> None: ...

        @property
        def incidence(self) -> Incidence: ...

        @property
        def _attribute_places(self) -> dict[Any, int]: ...

    def add_objects(self, rows: Mapping[Any, Iterable[Hashable]]) -> Self:
        """The context with new last rows, given as `{object: its attributes}`."""
        added = _rows(rows, self._attribute_places, "attribute")
        table = operations.stack(self.incidence, added)
        return type(self)(table, (*self.objects, *rows), self.attributes)

    def add_attributes(self, columns: Mapping[Any, Iterable[Hashable]]) -> Self:
        """The context with new last columns, given as `{attribute: its objects}`."""
        added = _rows(columns, self._object_places, "object")
        table = operations.with_columns(self.incidence, added)
        return type(self)(table, self.objects, (*self.attributes, *columns))

    def remove_objects(self, names: Iterable[Hashable]) -> Self:
        """The context without some rows."""
        kept = all_but(names, self._object_places, "object")
        table = operations.kept_rows(self.incidence, kept)
        return type(self)(table, compress(self.objects, kept.tolist()), self.attributes)

    def remove_attributes(self, names: Iterable[Hashable]) -> Self:
        """The context without some columns."""
        kept = all_but(names, self._attribute_places, "attribute")
        table = operations.kept_columns(self.incidence, kept)
        return type(self)(table, self.objects, compress(self.attributes, kept))

    def set_cross(self, object: Hashable, attribute: Hashable, value: bool = True) -> Self:
        """The context with a cross in one cell or, given `False`, with none.

        >>> from fca import Context
        >>> context = Context.from_sets({"duck": ["flies"], "hen": []})
        >>> context.set_cross("hen", "flies").extent(["flies"])
        ('duck', 'hen')
        """
        return self.set_cells({(object, attribute): value})

    def set_cells(self, cells: Mapping[tuple[Any, Any], bool]) -> Self:
        """The context with other cells, given as `{(object, attribute): True or False}`."""
        changes = {}
        for row, column, value in located(cells, self._object_places, self._attribute_places):
            if not (isinstance(plain(value), int | float) and value in (0, 1)):
                raise InputError(f"a cell of a Context is True or False, not {value!r}")
            changes[row, column] = bool(value)
        table = operations.with_cells(self.incidence, changes)
        return type(self)(table, self.objects, self.attributes)


def all_but(names: Iterable[Hashable], places: dict[Any, int], kind: str) -> NDArray[np.bool_]:
    """A flag for each place, which is false for those of some names."""
    kept = np.ones(len(places), bool)
    kept[places_of(names, places, kind)] = False
    return kept


def located(
    cells: Mapping[tuple[Any, Any], Any], rows: dict[Any, int], columns: dict[Any, int]
) -> Iterator[tuple[int, int, Any]]:
    """The row, the column and the new value of each cell."""
    require_mapping(cells, "{(object, attribute): value}")
    for cell in cells:
        if not (isinstance(cell, tuple) and len(cell) == 2):
            raise InputError(f"a cell is named by (object, attribute), not by {cell!r}")
    down = places_of([name for name, _ in cells], rows, "object")
    across = places_of([name for _, name in cells], columns, "attribute")
    return zip(down, across, cells.values(), strict=True)


def require_mapping(given: object, form: str) -> None:
    if not isinstance(given, Mapping):
        raise InputError(f"expected {form}, not {given!r:.60}")


def _rows(sets: Mapping[Any, Iterable[Hashable]], places: dict[Any, int], kind: str) -> Incidence:
    require_mapping(sets, f"{{new name: its {kind}s}}")
    rows = [places_of(names, places, kind) for names in sets.values()]
    indices = np.fromiter(chain.from_iterable(rows), np.int32)
    return Incidence.from_lengths(list(map(len, rows)), indices, len(places))
