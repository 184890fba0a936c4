"""A table of any format, read as a long one: a row for each item of each basket."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import groupby
from typing import Any

from fca.contexts.context import Context
from fca.formats.parts import natural_order
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.naming import heads_baskets, heads_items
from fca.formats.tabular.number_cells import cells_of
from fca.formats.tabular.table import Table
from fca.many_valued.long import grouped, long_columns

SAMPLE = 5000
FEW_COLUMNS = 3


def context_of(grid: Grid) -> Context:
    """The baskets in the order of the file. Cells count as they are typed."""
    columns = {str(column.name): column for column in cells_of(grid)}
    basket, item = (_named(grid.source.options.get(key), columns) for key in ("basket", "item"))
    *keys, items = (columns[str(name)] for name in long_columns(basket, item, columns))
    for key in keys:
        if "" in key.distinct:
            raise grid.error(f"this row has no basket in {key.name!r}", key.texts, "")
    cells = [cell or None for cell in items.texts.cells]
    baskets = grouped([key.texts.cells for key in keys], cells)
    return Context.from_sets(baskets, natural_order(filter(None, items.distinct)))


def looks_long(table: Table) -> tuple[Hashable, Hashable] | None:
    """A column whose values repeat, and one whose values seldom do beside the same of those."""
    if table.names or table.binary:
        return None
    few = len(table.columns) <= FEW_COLUMNS
    keys = [c for c in table.columns if heads_baskets(str(c.name))]
    items = [c for c in table.columns if heads_items(str(c.name))]
    if not (keys or items or few):
        return None
    for key in keys or table.columns:
        names = key.values[:SAMPLE]
        if len(set(names)) == len(names) or not (keys or _stand_together(names)):
            continue
        for item in items or [c for c in table.columns if c.kind == "label" and few]:
            pairs = set(zip(names, item.values, strict=False))
            if item is not key and len(pairs) > max(len(set(names)), 0.7 * len(names)):
                return key.name, item.name
    return None


def _stand_together(values: list[Any]) -> bool:
    return 1 < len(set(values)) == sum(1 for _ in groupby(values))


def _named(given: Any, columns: dict[str, Any]) -> Any:
    """An option's columns as text. Several may also stand in one text, between commas."""
    if isinstance(given, list | tuple):
        parts = [_named(name, columns) for name in given]
        return [name for part in parts for name in (part if isinstance(part, list) else [part])]
    if given is None or str(given) in columns or "," not in str(given):
        return given if given is None else str(given)
    return [name.strip() for name in given.split(",")]
