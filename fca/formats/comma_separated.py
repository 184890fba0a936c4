"""CSV: cross tables and many-valued tables, with any delimiter."""

from __future__ import annotations

from collections.abc import Iterator

from fca.contexts.base import BaseContext
from fca.formats.delimited import NOT_IN_A_CELL, join, split
from fca.formats.source import Source
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.rows import rows_of
from fca.formats.tabular.table import Table

HOLDS = BaseContext


def read_table(source: Source, target: str | None, usual_delimiter: str = ",") -> Table:
    rows, lines, delimiter = split(source, usual_delimiter)
    # Semicolons come from the countries that write 1.234 for a thousand and more.
    grid = Grid.find(source, rows, lines, usual_decimal=None if delimiter == ";" else ".")
    return Table.of(grid, target)


def write(context: BaseContext, delimiter: str = ",") -> Iterator[str]:
    return join(rows_of(context, "X", "", NOT_IN_A_CELL), delimiter)
