"""Many-valued tables as pattern contexts: each column has a kind, and each kind a structure."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from fca.contexts.context import Context
from fca.contexts.pattern_context import PatternContext
from fca.errors import InputError
from fca.many_valued.long import from_long
from fca.runtime.frames import as_frame
from patterns import Categories, Dates, Durations, Intervals, Ordered, Product, Sets
from patterns.core.protocols import Structure
from patterns.core.values import show

if TYPE_CHECKING:
    import pandas

__all__ = ["column_kinds", "from_table", "table_structure"]

Kind = str | Sequence[Hashable] | Structure
Kinds = Mapping[Any, Kind]

STRUCTURES: dict[str, Structure] = {
    "number": Intervals(),
    "label": Categories(),
    "date": Dates(),
    "duration": Durations(),
    "cross": Categories(),
    "set": Sets(),
}
SKIP = "skip"
KIND_OF_CODE = {"b": "cross", "M": "date", "m": "duration"} | dict.fromkeys("iuf", "number")


@overload
def from_table(
    frame: Any, kinds: Kinds | None = None, *, objects: Iterable[Hashable] | None = None
) -> PatternContext: ...


@overload
def from_table(frame: Any, *, basket: Any, item: Hashable) -> Context: ...


def from_table(
    frame: Any,
    kinds: Kinds | None = None,
    *,
    objects: Iterable[Hashable] | None = None,
    basket: Any = None,
    item: Hashable = None,
) -> PatternContext | Context:
    """A table of mixed columns as a context, with one structure for each column.

    Args:
        frame: a frame of pandas, Polars, Arrow and the like, or a dict of columns, a list of rows
            or an array.
        kinds: overrules `column_kinds` for some columns. A kind is `"number"`, `"label"`,
            `"date"`, `"duration"`, `"cross"` (true or false), `"set"`, `"skip"`, a list of levels
            from the lowest, or any pattern structure.
        objects: the names of the rows; by default the frame's index.
        basket: for a long table, with a row for each item, the column or list of columns that name
            its basket. The result is then a `Context`, and other columns are ignored.
        item: the column of the items of a long table.

    >>> table = {"legs": [2, 4, 4], "size": ["S", "M", "L"]}
    >>> context = from_table(table, {"size": ["S", "M", "L"]}, objects=["hen", "dog", "cow"])
    >>> context.conditions(context.intent(["dog", "cow"]))
    ['legs = 4', 'size >= M', 'size <= L']
    """
    frame = as_frame(frame)
    if basket is not None or item is not None:
        if kinds or objects is not None:
            raise InputError("a long table takes no kinds or objects: its baskets are the objects")
        return from_long(frame, basket, item)
    return PatternContext(frame, table_structure(frame, kinds), objects)


def table_structure(frame: Any, kinds: Kinds | None = None) -> Product:
    """The structure that `from_table` gives a table, without describing its rows.

    >>> table_structure({"legs": [2, 4], "coat": ["fur", None]}).columns
    {'legs': Intervals(), 'coat': Categories()}
    """
    found: dict[Any, Kind] = column_kinds(frame)
    check_kinds(kinds or {}, found)
    return product_of({**found, **(kinds or {})})


def column_kinds(frame: Any) -> dict[Any, Any]:
    """The kind of each column, from the types of its values. Text is a label, whatever it spells.

    An ordered `Categorical`, as from `pandas.cut`, or a Polars `Enum` gives
    the list of its levels.

    >>> column_kinds({"legs": [2, None], "coat": ["fur", "none"], "tame": [True, False]})
    {'legs': 'number', 'coat': 'label', 'tame': 'cross'}
    """
    return {name: _kind_of(column) for name, column in as_frame(frame).items()}


def check_kinds(kinds: Kinds, columns: Iterable[Hashable]) -> None:
    """Raise unless each kind is one, and is for one of the columns."""
    if not isinstance(kinds, Mapping):
        raise InputError(f"kinds must be a mapping from column to kind, not {kinds!r}")
    known = dict.fromkeys(columns)
    for name in kinds:
        if name not in known:
            raise InputError(f"there is no column {name!r}; there are {list(known)!s:.400}")
    product_of(kinds)


def product_of(kinds: Kinds) -> Product:
    """The structure of columns of given kinds."""
    columns: dict[Any, Any] = {}
    for name, kind in kinds.items():
        if isinstance(kind, list | tuple):
            columns[name] = Ordered(kind)
        elif not isinstance(kind, str):
            columns[name] = kind
        elif kind in STRUCTURES:
            columns[name] = STRUCTURES[kind]
        elif kind != SKIP:
            raise InputError(
                f"{kind!r} is no kind for the column {name!r}: use {', '.join(STRUCTURES)}, "
                f"{SKIP} or a list of levels"
            )
    return Product(columns)


def value_of(structure: Any, pattern: Any) -> Any:
    """The cell that a column's pattern describes, as far as the pattern tells."""
    if hasattr(structure, "to_text") and pattern[0] == pattern[1]:
        return structure.to_value(pattern[0]) if hasattr(structure, "to_value") else pattern[0]
    return pattern


def spelled(value: Any) -> str:
    """A cell as a person writes it."""
    if isinstance(value, timedelta):
        return Durations().to_text(value.total_seconds())
    return show(value).removesuffix(" 00:00:00") if isinstance(value, date) else show(value)


def _kind_of(column: pandas.Series) -> Kind:
    import pandas

    if column.dtype == "category":
        return column.cat.categories.tolist() if column.cat.ordered else "label"
    if isinstance(column.dtype, pandas.StringDtype):
        return "label"
    if isinstance(column.dtype, pandas.PeriodDtype):
        return "date"
    if column.dtype.kind != "O":
        return KIND_OF_CODE.get(column.dtype.kind, "label")
    cells = column.to_numpy(object)
    if pandas.api.types.infer_dtype(cells) == "string":
        return "label"
    types = set(map(type, cells[~pandas.isna(cells)]))
    bases: dict[str, Any] = {
        "cross": bool | np.bool_,
        "duration": timedelta | np.timedelta64,
        "number": Real | Decimal,
        "date": date | np.datetime64 | pandas.Period,
        "set": set | frozenset | list | np.ndarray,
    }
    for kind, base in bases.items():
        if types and all(issubclass(found, base) for found in types):
            return kind
    return "label"
