"""The formal context: objects, attributes and crosses."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.contexts import operations
from fca.contexts.arrows import Arrows
from fca.contexts.conditions import attribute_places
from fca.contexts.display import Grid, grid_of_crosses
from fca.contexts.edits import CrossEdits
from fca.contexts.names import (
    Names,
    Renaming,
    checked_names,
    chosen_places,
    joined,
    places_of,
    renamed,
    require_same,
)
from fca.contexts.transactions import incidence_of_sets, named_rows
from fca.errors import InputError
from fca.runtime.frames import as_pandas
from patterns import Atom, Chain, Sets
from patterns.core.values import plain

if TYPE_CHECKING:
    import pandas
    import scipy.sparse

__all__ = ["Context"]


class Context(CrossEdits):
    """A binary table, from a boolean array, any data frame or a scipy sparse matrix.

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
        table = as_pandas(table)
        if hasattr(table, "columns"):
            objects = table.index if objects is None else objects
            attributes = table.columns if attributes is None else attributes
            table = table.sparse.to_coo() if _is_sparse(table) else table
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

        The attributes are those that occur, sorted, unless `attributes` lists them. A Series' index
        names the objects, and missing values are no attributes. A string is one attribute, except
        in the textbook's shorthand `["ab", "acd"]`: sets of letters that do not read as words.

        >>> Context.from_sets({"duck": {"runs", "flies"}, "dog": {"runs"}}).attributes
        ('flies', 'runs')
        """
        objects, sets = named_rows(rows)
        incidence, names = incidence_of_sets(sets, attributes)
        return cls(incidence, objects, names)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of objects and of attributes."""
        return len(self.objects), len(self.attributes)

    @property
    def incidence(self) -> Incidence:
        """The crosses, not copied: row r has the columns `indices[indptr[r]:indptr[r + 1]]`."""
        return self._incidence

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

    def to_frame(self) -> pandas.DataFrame:
        """The table as a boolean DataFrame, with the names as its labels."""
        import pandas

        labels = (pandas.Index(n, tupleize_cols=False) for n in (self.objects, self.attributes))
        return pandas.DataFrame(self.to_numpy(), *labels)

    def to_sparse(self) -> scipy.sparse.csr_array:
        """The table as a boolean scipy array of compressed rows."""
        from scipy.sparse import csr_array

        table = self._incidence
        parts = np.ones(len(table.indices), bool), table.indices, table.indptr
        return csr_array(parts, self.shape, copy=True)

    def subcontext(
        self,
        objects: Iterable[Hashable] | None = None,
        attributes: Iterable[Hashable] | None = None,
    ) -> Context:
        """Some of the objects and attributes, in the order given. `None` keeps all."""
        return self._select(
            chosen_places(objects, self._object_places, "object"),
            chosen_places(attributes, self._attribute_places, "attribute"),
        )

    def rename(self, objects: Renaming = None, attributes: Renaming = None) -> Context:
        """The same crosses under other names: `{old: new}`, a function, or a list of all."""
        objects = renamed(self.objects, objects, "object")
        return Context(self._incidence, objects, renamed(self.attributes, attributes, "attribute"))

    def numbered(self) -> Context:
        """The same crosses, with the numbers from 0 in place of all names."""
        return Context(self._incidence)

    def transpose(self) -> Context:
        """The dual context: objects and attributes change places."""
        return Context(self._incidence.transposed, self.attributes, self.objects)

    def complement(self) -> Context:
        """The context with a cross wherever this one has none."""
        return Context(operations.complement(self._incidence), self.objects, self.attributes)

    def clarify(self, *, objects: bool = True, attributes: bool = True) -> Context:
        """The context with only the first of equal rows, and of equal columns."""
        return self._keep(operations.distinct_rows, objects, attributes)

    def reduce(self, *, objects: bool = True, attributes: bool = True) -> Context:
        """The smallest subcontext with the same lattice.

        It is clarified, and has no row or column that is an intersection of others.
        """
        clarified = self.clarify(objects=objects, attributes=attributes)
        return clarified._keep(operations.irreducible_rows, objects, attributes)

    def representation(self) -> Context:
        return self.reduce(objects=False)

    def arrows(self) -> Arrows:
        return Arrows(self._incidence, self.objects, self.attributes)

    def subposition(self, other: Context) -> Context:
        """This context above another with the same attributes, in any order."""
        require_same(self.attributes, other.attributes, "attribute")
        lower = other.subcontext(attributes=self.attributes).incidence
        objects = joined(self.objects, other.objects)
        return Context(operations.stack(self._incidence, lower), objects, self.attributes)

    def apposition(self, other: Context) -> Context:
        """This context beside another with the same objects, in any order."""
        require_same(self.objects, other.objects, "object")
        right = other.subcontext(self.objects).incidence
        table = operations.stack(self._incidence.transposed, right.transposed).transposed
        return Context(table, self.objects, joined(self.attributes, other.attributes))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Context):
            return NotImplemented
        same_names = (self.objects, self.attributes) == (other.objects, other.attributes)
        return same_names and self._incidence == other.incidence

    def __hash__(self) -> int:
        return hash((self.objects, self.attributes))

    def __repr__(self) -> str:
        return f"<Context: {len(self)} objects, {len(self.attributes)} attributes>"

    def _grid(self, rows: slice, columns: slice) -> Grid:
        return grid_of_crosses(self, rows, columns)

    def _select(self, rows: Sequence[int], columns: Sequence[int]) -> Context:
        table = operations.select(self._incidence, rows, columns)
        return Context(
            table, [self.objects[r] for r in rows], [self.attributes[c] for c in columns]
        )

    def _keep(self, rule: Callable[[Incidence], list[int]], rows: bool, columns: bool) -> Context:
        table = self._incidence
        return self._select(
            rule(table) if rows else range(table.n_rows),
            rule(table.transposed) if columns else range(table.n_columns),
        )

    @cached_property
    def _attribute_places(self) -> dict[Any, int]:
        return {name: place for place, name in enumerate(self.attributes)}

    def _extent_mask(self, pattern: Iterable[Hashable]) -> int:
        extent = (1 << len(self)) - 1
        for column in attribute_places(pattern, self._attribute_places):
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


def _is_sparse(frame: Any) -> bool:
    fills = [getattr(dtype, "fill_value", None) for dtype in getattr(frame, "dtypes", ())]
    return bool(fills) and all(isinstance(fill, int | float) and fill == 0 for fill in fills)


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
