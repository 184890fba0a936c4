"""A context as the rows of a table, for the formats that store cells."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.errors import InputError
from fca.formats.parts import marks_of, names_of, texts
from fca.formats.tabular.marks import NO_LABEL
from fca.many_valued.fuzzy import FuzzyContext
from fca.many_valued.tables import spelled, value_of
from patterns import ANY, Column, Described


def rows_of(
    context: BaseContext, cross: str, blank: str, forbidden: str | None = None
) -> Iterator[list[Any]]:
    """A header, and each object's name and cells: text, or else numbers."""
    if isinstance(context, Context):
        objects, heads = names_of(context, forbidden)
        body: Any = marks_of(context, cross, blank)
    elif isinstance(context, FuzzyContext):
        objects = texts(context.names, "object", forbidden)
        heads, body = texts(context.attributes, "attribute", forbidden), context.to_numpy().tolist()
    else:
        columns = getattr(context.structure, "columns", None)
        if columns is None:
            raise InputError("its objects are not rows of cells; write .json")
        objects = texts(context.objects, "object", forbidden)
        heads = texts(columns, "column", forbidden)
        described = Described.of(context.structure, context.descriptions).columns
        cells = [_cells(*pair, forbidden) for pair in zip(heads, described, strict=True)]
        body = zip(*cells, strict=True) if cells else [()] * len(objects)
    yield ["", *heads] if heads else ["object"]
    for name, row in zip(objects, body, strict=True):
        yield [name, *row]


def _cells(name: str, column: Column, forbidden: str | None) -> list[Any]:
    top = getattr(column.structure, "top", ANY)
    cells = [
        "" if pattern == top else _cell(name, value_of(column.structure, pattern))
        for pattern in column.distinct
    ]
    texts([cell for cell in cells if cell != ""], "value", forbidden)
    return [cells[code] for code in column.codes.tolist()]


def _cell(name: str, value: Any) -> Any:
    if isinstance(value, tuple | frozenset) or value in NO_LABEL:
        raise InputError(f"no cell can hold {value!r:.60} of the column {name!r}; write .json")
    return value if isinstance(value, int | float) else spelled(value)
