"""Many-valued tables as pattern contexts: each column has a kind, and each kind a structure."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from fca.contexts.pattern_context import PatternContext
from fca.errors import InputError
from fca.runtime.frames import as_frame
from patterns import Categories, Dates, Intervals, Ordered, Product, Sets
from patterns.core.protocols import Structure
from patterns.core.values import is_missing, show

if TYPE_CHECKING:
    import pandas

__all__ = ["column_kinds", "from_table", "table_structure"]

Kind = str | Sequence[Hashable] | Structure
Kinds = Mapping[Any, Kind]

STRUCTURES: dict[str, Structure] = {
    "number": Intervals(),
    "label": Categories(),
    "date": Dates(),
    "cross": Categories(),
    "set": Sets(),
}
SKIP = "skip"


def from_table(
    frame: Any, kinds: Kinds | None = None, *, objects: Iterable[Hashable] | None = None
) -> PatternContext:
    """A table of mixed columns as a context, with one structure for each column.

    Args:
        frame: a DataFrame, or what one is made from: a dict of columns, a list of rows, an array.
        kinds: overrules `column_kinds` for some columns. A kind is `"number"`, `"label"`,
            `"date"`, `"cross"` (true or false), `"set"`, `"skip"`, a list of levels from the
            lowest, or any pattern structure.
        objects: the names of the rows; by default the frame's index.

    >>> table = {"legs": [2, 4, 4], "size": ["S", "M", "L"]}
    >>> context = from_table(table, {"size": ["S", "M", "L"]}, objects=["hen", "dog", "cow"])
    >>> context.conditions(context.intent(["dog", "cow"]))
    ['legs = 4', 'size >= M', 'size <= L']
    """
    frame = as_frame(frame)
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

    An ordered pandas `Categorical` gives the list of its levels.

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
    return show(value).removesuffix(" 00:00:00") if isinstance(value, date) else show(value)


def _kind_of(column: pandas.Series) -> Kind:
    if column.dtype == "category":
        return column.cat.categories.tolist() if column.cat.ordered else "label"
    if column.dtype != object:
        by_code = {"b": "cross", "i": "number", "u": "number", "f": "number", "M": "date"}
        return by_code.get(column.dtype.kind, "label")
    types = {type(value) for value in column.tolist() if not is_missing(value)}
    if types and all(issubclass(found, bool | np.bool_) for found in types):
        return "cross"
    for kind, base in ("number", Real | Decimal), ("date", date), ("set", set | frozenset | list):
        if types and all(issubclass(found, base) for found in types):
            return kind
    return "label"
