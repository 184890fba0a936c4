"""A context as the rows of a table, for the formats that store cells."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from fca.base_context import BaseContext
from fca.context import Context
from fca.errors import InputError
from fca.formats.parts import marks_of, names_of, texts
from fca.formats.tabular.marks import NO_LABEL
from patterns import ANY


def rows_of(
    context: BaseContext, cross: str, blank: str, forbidden: str | None = None
) -> Iterator[list[Any]]:
    """A header with an empty corner, and each object's name and cells: text, or else numbers."""
    if isinstance(context, Context):
        objects, heads = names_of(context, forbidden)
        body: Any = marks_of(context, cross, blank)
    else:
        columns = getattr(context.structure, "columns", None)
        if columns is None:
            raise InputError("its objects are not rows of cells; write .json")
        objects = texts(context.objects, "object", forbidden)
        heads = texts(columns, "column", forbidden)
        cells = [
            _cells(name, structure, [row[name] for row in context.descriptions], forbidden)
            for name, structure in columns.items()
        ]
        body = zip(*cells, strict=True) if cells else [()] * len(objects)
    yield ["", *heads]
    for name, row in zip(objects, body, strict=True):
        yield [name, *row]


def _cells(name: Any, structure: Any, patterns: list[Any], forbidden: str | None) -> list[Any]:
    top = getattr(structure, "top", ANY)
    values = {p: _value(name, structure, p) for p in dict.fromkeys(patterns) if p != top}
    texts(values.values(), "value", forbidden)
    return [values.get(pattern, "") for pattern in patterns]


def _value(name: Any, structure: Any, pattern: Any) -> Any:
    """The one value that a pattern describes."""
    if hasattr(structure, "to_text") and pattern[0] == pattern[1]:
        text = structure.to_text(pattern[0])
        return pattern[0] if text == str(pattern[0]).removesuffix(".0") else text
    if isinstance(pattern, tuple | frozenset) or pattern in NO_LABEL:
        raise InputError(f"no cell can hold {pattern!r:.60} of the column {name!r}; write .json")
    return pattern if isinstance(pattern, int | float) else str(pattern)
