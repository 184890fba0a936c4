"""Edits of a pattern context. Each gives a new context, and shares the columns that stay."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from fca.contexts.base import BaseContext
from fca.contexts.edits import all_but, located, require_mapping
from fca.contexts.names import Names, Renaming, checked_names, places_of, renamed
from fca.errors import InputError
from patterns import Column, Described, Product
from patterns.core.protocols import Structure


class CellEdits(BaseContext):
    """The part of `PatternContext` that adds, removes, renames and sets.

    The attributes of a table are its columns.
    """

    if TYPE_CHECKING:

        @classmethod
        def from_descriptions(
            cls, descriptions: Sequence[Any], structure: Structure, objects: Any = None
        ) -> Self: ...

        @property
        def descriptions(self) -> Described: ...

    def add_objects(self, rows: Mapping[Any, Any]) -> Self:
        """The context with new last objects, given as `{object: value}`.

        In a table, a value is a list of all cells, or `{column: cell}` with the others missing.
        """
        require_mapping(rows, "{new name: its value}")
        values = list(rows.values())
        if isinstance(self.structure, Product):
            places = self._column_places()
            values = [_listed(value, places, "column") for value in values]
        added = Described.describing(self.structure, values).columns
        columns = [
            _written(old, range(len(self), len(self) + len(rows)), new)
            for old, new in zip(self.descriptions.columns, added, strict=True)
        ]
        return self._of_columns(columns, (*self.objects, *rows))

    def add_attributes(self, columns: Mapping[Any, Any], structure: Structure) -> Self:
        """The table with new last columns, of a structure such as `patterns.Intervals()`.

        Each of `{column: cells}` has a list of all cells, or `{object: cell}` with others missing.
        """
        require_mapping(columns, "{new name: its cells}")
        heads, added = (*self._column_places(), *columns), []
        for name, cells in columns.items():
            added.append(_described(name, structure, _listed(cells, self._object_places, "object")))
            if (count := len(added[-1].codes)) != len(self):
                raise InputError(f"the column {name!r} has {count} cells for {len(self)} objects")
        return self._of_columns([*self.descriptions.columns, *added], self.objects, heads)

    def remove_objects(self, names: Iterable[Hashable]) -> Self:
        """The context without some objects."""
        kept = all_but(names, self._object_places, "object")
        columns = [_tidy(c.structure, c.distinct, c.codes[kept]) for c in self.descriptions.columns]
        return self._of_columns(columns, tuple(compress(self.objects, kept.tolist())))

    def remove_attributes(self, names: Iterable[Hashable]) -> Self:
        """The table without some columns."""
        places = self._column_places()
        kept = all_but(names, places, "column")
        columns = list(compress(self.descriptions.columns, kept))
        return self._of_columns(columns, self.objects, compress(places, kept))

    def rename(self, objects: Renaming = None, attributes: Renaming = None) -> Self:
        """The same cells under other names: `{old: new}`, a function, or a list of all."""
        names, heads = tuple(renamed(self.objects, objects, "object")), None
        if attributes is not None:
            heads = renamed(tuple(self._column_places()), attributes, "column")
        names = checked_names(names, len(self), "object")
        return self._of_columns(self.descriptions.columns, names, heads)

    def set_cell(self, object: Hashable, attribute: Hashable, value: Any) -> Self:
        """The table with another value in one cell. `None` makes it missing.

        >>> from fca import from_table
        >>> context = from_table({"legs": [2, 4]}, objects=["hen", "dog"])
        >>> context.set_cell("dog", "legs", 3).concept_of(["hen", "dog"]).conditions
        ['legs >= 2', 'legs <= 3']
        """
        return self.set_cells({(object, attribute): value})

    def set_cells(self, cells: Mapping[tuple[Any, Any], Any]) -> Self:
        """The table with other cells, given as `{(object, column): value}`."""
        places, columns = self._column_places(), list(self.descriptions.columns)
        changes: dict[int, dict[int, Any]] = defaultdict(dict)
        for row, place, value in located(cells, self._object_places, places):
            changes[place][row] = value
        for place, values in changes.items():
            new = _described(list(places)[place], columns[place].structure, values.values())
            columns[place] = _written(columns[place], list(values), new)
        return self._of_columns(columns, self.objects)

    def _column_places(self) -> dict[Any, int]:
        if not isinstance(self.structure, Product):
            raise InputError(
                f"this context has no columns, only a {type(self.structure).__name__} description "
                "of each object; to change one, use remove_objects and add_objects"
            )
        return {name: place for place, name in enumerate(self.structure.columns)}

    def _of_columns(
        self, columns: Sequence[Column], objects: Names, heads: Iterable[Hashable] | None = None
    ) -> Self:
        structure = self.structure
        if heads is not None:
            named = zip(checked_names(heads, len(columns), "column"), columns, strict=True)
            structure = Product({head: column.structure for head, column in named})
        described = Described(structure, list(columns), len(objects))
        return self.from_descriptions(described, structure, objects)


def _described(name: Hashable, structure: Structure, cells: Iterable[Any]) -> Column:
    return Product({name: structure}).describe_columns([[cell] for cell in cells]).columns[0]


def _listed(cells: Any, places: dict[Any, int], kind: str) -> Any:
    """Cells that are given by name as a list, with `None` for the others."""
    if not isinstance(cells, Mapping):
        return cells
    places_of(cells, places, kind)
    return list(map(cells.get, places))


def _written(column: Column, rows: Sequence[int], new: Column) -> Column:
    """A column with new descriptions in some rows, which may lie past its end."""
    places = {pattern: code for code, pattern in enumerate(column.distinct)}
    codes = np.pad(column.codes, (0, max(max(rows, default=-1) + 1 - len(column.codes), 0)))
    codes[list(rows)] = [places.setdefault(pattern, len(places)) for pattern in new]
    return _tidy(column.structure, list(places), codes)


def _tidy(structure: Structure, distinct: list[Any], codes: NDArray[np.intp]) -> Column:
    """A column without the descriptions that no row has."""
    used = np.bincount(codes, minlength=len(distinct)) > 0
    return Column(structure, list(compress(distinct, used.tolist())), (np.cumsum(used) - 1)[codes])
