"""Excel workbooks: one sheet is one table."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import isfinite
from typing import Any

from fca.contexts.base import BaseContext
from fca.errors import FcaError, InputError
from fca.formats.basket_signs import watching_for_baskets
from fca.formats.delimited import SAMPLE_LINES
from fca.formats.parts import NOT_IN_XML
from fca.formats.source import Source
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.header import Row
from fca.formats.tabular.rows import rows_of
from fca.formats.tabular.table import Table

HOLDS = BaseContext
MAX_ROWS, MAX_COLUMNS = 1 << 20, 1 << 14
NOT_IN_A_CELL = rf"{NOT_IN_XML}|_x[0-9A-Fa-f]{{4}}_|x005F_|(?s:\A.{{32768}})"


def recognises(source: Source) -> bool:
    return source.data.startswith(b"PK") and b"xl/workbook" in source.data


def read_grid(source: Source) -> Grid:
    return _grid(source, *cells_of(source))


def read_table(source: Source, target: str | None) -> Table:
    sheet, cells, lines, typed = cells_of(source)
    sample = [Row(*row) for row in zip(lines[:SAMPLE_LINES], cells, strict=False) if any(row[1])]
    with watching_for_baskets(source, sample, target, "xlsx"):
        return Table.of(_grid(source, sheet, cells, lines, typed), target)


def cells_of(source: Source) -> tuple[str | None, list[list[str]], list[int], bool]:
    """The sheet's name, its rows as text, their numbers, and whether it stores any fraction."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            sheet, rows = _values(source)
    except (FcaError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile and XML parsers raise
        raise source.error(f"this is not an .xlsx workbook, or a damaged one ({error})") from None
    width = max(map(len, rows.values()), default=0)
    if source.options.get("empty_rows"):  # a sheet does not store them
        filled = [line for line, row in rows.items() if any(value is not None for value in row)]
        source.check_cells(width * max(filled, default=0))
        rows = {line: rows.get(line, []) for line in range(1, max(filled, default=0) + 1)}
    source.check_cells(width * len(rows))
    cells = [[*map(_text, row), *[""] * (width - len(row))] for row in rows.values()]
    typed = any(isinstance(value, float) for row in rows.values() for value in row)
    return sheet, cells, list(rows), typed


def write(context: BaseContext) -> Iterator[bytes]:
    yield workbook(list(rows_of(context, "X", "", NOT_IN_A_CELL)), "Context")


def workbook(rows: list[list[Any]], title: str) -> bytes:
    """The file of one sheet."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(rows) > MAX_ROWS or max(map(len, rows), default=0) > MAX_COLUMNS:
        raise InputError(f"a sheet has at most {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns")
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "B2"

    def cell(value: Any) -> Any:
        if value == "" or isinstance(value, bool):
            return None if value == "" else value
        # Left to itself, openpyxl would make =1+1 a formula and round numbers to 16 digits.
        made = WriteOnlyCell(sheet, str(value))
        made.data_type = "s" if isinstance(value, str) or not isfinite(value) else "n"
        return made

    for row in rows:
        sheet.append(list(map(cell, row)))
    book.save(packed := io.BytesIO())
    return packed.getvalue()


def _grid(
    source: Source, sheet: str | None, cells: list[list[str]], lines: list[int], typed: bool
) -> Grid:
    return replace(Grid.find(source, cells, lines, "."), typed_numbers=typed, sheet=sheet)


def _values(source: Source) -> tuple[str | None, dict[int, list[Any]]]:
    """The sheet's name and each row's values. A formula gives the result that was saved."""
    from zipfile import ZipFile

    parts = ZipFile(io.BytesIO(source.data)).infolist()
    source.check_size(sum(part.file_size for part in parts), len(source.data))
    title, rows = _cells(source, source.options.get("sheet"), data_only=False)
    formulas = {(c.row, c.column) for row in rows.values() for c in row if c.data_type == "f"}
    if formulas:
        _, rows = _cells(source, title, data_only=True)
        for line, column in sorted(formulas):
            cell = rows[line][column - 1]
            if cell.value is None and cell.data_type == "n":
                raise source.error(
                    f"the formula in column {column} has no saved result; open the workbook in "
                    "a spreadsheet program and save it again",
                    line,
                )
    return title, {line: [cell.value for cell in row] for line, row in rows.items()}


def _cells(
    source: Source, wanted: str | None, data_only: bool
) -> tuple[str | None, dict[int, Any]]:
    """The sheet that is wanted, or else the first visible one that holds more than notes."""
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(source.data), read_only=True, data_only=data_only)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if wanted:
        named = {str(number): sheet for number, sheet in enumerate(book.worksheets, 1)}
        named |= {sheet.title: sheet for sheet in book.worksheets}
        if str(wanted) not in named:
            raise source.error(f"there is no sheet {wanted!r}; there are {book.sheetnames}")
        sheets = [named[str(wanted)]]
    notes: tuple[str | None, dict[int, Any]] = None, {}
    for sheet in sheets:
        sheet.reset_dimensions()  # the size that a sheet claims is often wrong
        rows = dict(_numbered(source, sheet.iter_rows()))
        filled = [sum(cell.value is not None for cell in row) for row in rows.values()]
        if max(filled, default=0) > 1:
            return sheet.title, rows
        if any(filled) and notes[0] is None:
            notes = sheet.title, rows
    return notes


def _numbered(source: Source, rows: Iterable[Any]) -> Iterator[tuple[int, Any]]:
    cells = 0
    for line, row in enumerate(rows, 1):
        if line > MAX_ROWS:
            raise source.error(f"the sheet claims more than {MAX_ROWS:,} rows")
        if row:
            source.check_cells(cells := cells + len(row))
            yield line, row


def _text(value: Any) -> str:
    if isinstance(value, str) or value is None:
        return (value or "").strip()
    return str(value).removesuffix(".0").removesuffix(" 00:00:00")
