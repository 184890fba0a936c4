"""CSV: cross tables and many-valued tables, with any delimiter."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from fca.contexts.base import BaseContext
from fca.formats import bulk
from fca.formats.basket_signs import watching_for_baskets
from fca.formats.delimited import NOT_IN_A_CELL, Delimited, join
from fca.formats.source import Source
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.rows import rows_of
from fca.formats.tabular.table import Table

HOLDS = BaseContext


def read_grid(source: Source, usual_delimiter: str = ",") -> Grid:
    file = Delimited.of(source, usual_delimiter)
    grid = bulk.grid_of(file) or Grid.find(source, *file.rows(), file.usual_decimal)
    return replace(grid, delimiter=file.delimiter)


def read_table(source: Source, target: str | None, usual_delimiter: str = ",") -> Table:
    with watching_for_baskets(
        source, Delimited.of(source, usual_delimiter).sample(), target, "csv"
    ):
        return Table.of(read_grid(source, usual_delimiter), target)


def write(context: BaseContext, delimiter: str = ",") -> Iterator[str]:
    return join(rows_of(context, "X", "", NOT_IN_A_CELL), delimiter)
