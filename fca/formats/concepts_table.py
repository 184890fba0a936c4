"""The text table of the package `concepts`: padded cells between bars."""

from __future__ import annotations

from collections.abc import Iterator

from fca.contexts.context import Context
from fca.formats import comma_separated
from fca.formats.delimited import NOT_UNQUOTED
from fca.formats.tabular.rows import rows_of

read_grid, read_table = comma_separated.read_grid, comma_separated.read_table


def write(context: Context) -> Iterator[str]:
    rows = list(rows_of(context, "X", "", rf"{NOT_UNQUOTED}|[#\v\f\x1c-\x1e\x85\u2028\u2029]"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield (
            "".join(f"{cell:{width or 1}}|" for cell, width in zip(row, widths, strict=True)) + "\n"
        )
