"""`fca info`: what a file holds, and how it was read."""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterator
from typing import Any

import numpy as np

from fca.cli.common import Json
from fca.cli.reading import File, with_file
from fca.contexts.context import Context
from fca.formats.long import looks_long
from fca.formats.registry import for_reading, is_graded, is_long
from fca.formats.source import Source
from fca.formats.tabular.columns import Column, NumberColumn
from fca.formats.tabular.table import Table
from fca.formats.tabular.texts import coded
from fca.lattices.order import ConceptOrder
from fca.many_valued.fuzzy import FuzzyContext
from fca.many_valued.tables import spelled, value_of
from fca.runtime.figures import figure
from fca.runtime.progress import Progress
from patterns import ANY
from patterns.core.values import sort_key

MOST_SHOWN = 8


@with_file
def info(file: File, as_json: Json = False) -> None:
    """Say what FILE holds, and how each of its columns was read."""
    source = Source(file.path, file.options)
    with source.blamed(), Progress("Reading"):
        format = for_reading(source)
        has_columns = format.is_table and not is_long(source) and not is_graded(source)
        table = format.module.read_table(source, None) if has_columns else None
        held = table.to_context() if table else format.read(source)
    held = file.chosen.of(held)
    context = held.context if isinstance(held, ConceptOrder) else held
    objects = context.names if isinstance(context, FuzzyContext) else context.objects
    facts: dict[str, Any] = {"format": format.name, "objects": len(objects)}
    columns = table.columns if table and not file.chosen else list(_columns_of(context, table))
    if isinstance(context, FuzzyContext):
        facts |= {"attributes": len(context.attributes), "logic": context.logic}
        facts["grades"] = context.grades if as_json else _shortened(context.grades)
    elif isinstance(context, Context):
        crosses, cells = len(context.incidence.indices), len(context) * context.shape[1]
        facts |= {"attributes": context.shape[1], "crosses": crosses}
        facts["density"] = float(figure(crosses / (cells or 1), ".4f"))
    else:
        facts |= {"attributes": len(columns)} if columns else {}
        facts["structure"] = type(context.structure).__name__
    if isinstance(held, ConceptOrder):
        facts |= {"concepts": len(held), "edges": len(held.edges)}
    if table:
        facts |= _layout_of(table)
    summaries = list(map(_summary, columns))
    if as_json:
        print(json.dumps({**facts, "columns": summaries}))
        return
    facts["object names"] = _shortened(objects)
    if not summaries and isinstance(context, Context | FuzzyContext):
        facts["attribute names"] = _shortened(context.attributes)
    _print_rows([[f"{key}:", "none" if value is None else value] for key, value in facts.items()])
    if summaries:
        print()
        _print_rows([list(summaries[0]), *(list(summary.values()) for summary in summaries)])


def _layout_of(table: Table) -> dict[str, Any]:
    grid, names = table.grid, table.names
    facts: dict[str, Any] = {"sheet": grid.sheet} if grid.sheet else {}
    if grid.header_line or grid.header is None:
        facts["header line"] = grid.header_line
    if grid.units_line:
        facts["units line"] = grid.units_line
    facts["names from"] = names and (
        f"the column {names.name!r}" if names.name else "the unnamed column"
    )
    if long := looks_long(table):
        basket, item = (shlex.quote(str(name)) for name in long)
        facts["hint"] = f"if each row is one item of a basket, give --basket {basket} --item {item}"
    return facts


def _columns_of(context: Any, table: Table | None) -> Iterator[Column]:
    """The columns of a context. Without a known kind, each has the name of its structure."""
    if isinstance(context, FuzzyContext):
        return
    kinds = {column.name: column.kind for column in table.columns} if table else {}
    for place, (name, structure) in enumerate(getattr(context.structure, "columns", {}).items()):
        top, patterns = getattr(structure, "top", ANY), context.descriptions.columns[place]
        values = [None if pattern == top else value_of(structure, pattern) for pattern in patterns]
        kind = kinds.get(name, type(structure).__name__)
        if hasattr(structure, "projection"):  # each range as the conditions that it stands for
            texts = {p: " and ".join(structure.conditions(p, name)) for p in patterns.distinct}
            ranges = sorted(texts, key=sort_key)
            places = np.array([ranges.index(pattern) for pattern in patterns.distinct], np.intp)
            yield Column(name, "ranges", [texts[p] or None for p in ranges], places[patterns.codes])
        else:
            yield Column(name, kind, *coded(values))


def _summary(column: Column | NumberColumn) -> dict[str, Any]:
    present = [value for value in column.values if value is not None]
    distinct = list(dict.fromkeys(present))
    if isinstance(column.kind, list):
        values = " < ".join(map(spelled, column.kind))
    elif isinstance(column, Column) and column.kind == "ranges":
        values = "; ".join(filter(None, column.meanings))
    elif column.kind == "cross":
        values = f"{sum(present)} true, {len(present) - sum(present)} false"
    elif column.kind in ("number", "date", "duration") and present:
        values = f"{spelled(min(distinct))} to {spelled(max(distinct))}"
    else:
        values = _shortened(distinct)
    return {
        "column": column.name,
        "kind": "ordered" if isinstance(column.kind, list) else column.kind,
        "distinct": len(distinct),
        "missing": len(column.values) - len(present),
        "values": values,
    }


def _shortened(values: Any) -> str:
    more = [f"and {len(values) - MOST_SHOWN:,} more"] * (len(values) > MOST_SHOWN)
    return ", ".join([*map(spelled, values[:MOST_SHOWN]), *more])


def _print_rows(rows: list[list[Any]]) -> None:
    texts = [[c if c.isprintable() else repr(c) for c in map(str, row)] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
