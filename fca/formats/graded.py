"""A table of any format, read as the grades of a fuzzy context."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from fca.formats.source import Source
from fca.formats.tabular.cells import Cells
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import CROSSES, MARKS, TICKS
from fca.formats.tabular.naming import heads_names
from fca.formats.tabular.number_cells import cells_of
from fca.formats.tabular.numbers import numeral
from fca.formats.tabular.table import Table
from fca.many_valued.fuzzy import FuzzyContext


def context_of(grid: Grid) -> FuzzyContext:
    """Cells are numbers, fractions, percentages or marks. A column of others may hold the names."""
    columns = {column.name: column for column in cells_of(grid)}
    declared = {name: "label" for name, column in columns.items() if not _may_be_names(column)}
    table = Table.of(replace(grid, declared=declared), None)
    cells = {column.name: _grades(columns[column.name]) for column in table.columns}
    return fuzzy_context(grid.source, cells, table.objects)


def fuzzy_context(source: Source, table: Any, objects: Any = None) -> FuzzyContext:
    """A table under the logic and the grades that the options give."""
    logic = source.options.get("fuzzy")
    if not logic:
        raise source.error("--grades needs --fuzzy lukasiewicz or --fuzzy goedel")
    return FuzzyContext(table, logic, source.options.get("grades"), objects=objects)


def _may_be_names(column: Cells) -> bool:
    if column.head is not None and (not column.head or heads_names(column.head)):
        return True
    return not any(cell[:1] in "01." or "/" in cell or "%" in cell for cell in column.distinct)


def _grades(column: Cells) -> list[Any]:
    empty = 0 if column.lowered <= TICKS | {""} else None
    grades = [_grade(cell) if cell else empty for cell in column.distinct]
    return list(map(grades.__getitem__, column.texts.codes.tolist()))


def _grade(cell: str) -> Any:
    if cell.lower() in MARKS:
        return int(cell.lower() in CROSSES)
    if not (found := numeral(cell)) or found.unit not in ("", "%"):
        return cell
    return min(found.values.values()) / (100 if found.unit else 1)  # no grade has thousands
