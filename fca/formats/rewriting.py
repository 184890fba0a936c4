"""Saving an edited context in the manner of the file that it came from."""

from __future__ import annotations

import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Unpack
from zipfile import ZipFile

from fca.contexts.base import BaseContext
from fca.errors import InputError
from fca.formats import excel
from fca.formats.delimited import NOT_IN_A_CELL, join
from fca.formats.markup import root_of
from fca.formats.registry import Format, for_reading, is_long
from fca.formats.source import ReadOptions, Source
from fca.formats.tabular.cells import Cells
from fca.formats.tabular.columns import typed
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import CROSSES, MARKS
from fca.formats.tabular.number_cells import cells_of
from fca.formats.tabular.rows import rows_of
from fca.formats.tabular.table import Table
from fca.formats.tabular.texts import Texts
from fca.formats.writing import write, write_pieces
from fca.many_valued.tables import SKIP

File = str | os.PathLike[str]

WORKBOOK_PARTS = {"comments": "comments", "drawings": "charts and pictures", "vbaProject": "macros"}


def losses(path: File, **options: Unpack[ReadOptions]) -> list[str]:
    """What a file holds that writing its context back would drop, as short phrases."""
    source = Source(path, options)
    with source.blamed():
        format = for_reading(source)
        if not hasattr(format.module, "write"):
            return [f"its format, {format.name}, which is only read"]
        if is_long(source):
            return ["its form as a long table, and its other columns"]
        if format.is_table:
            return list(_losses_of_table(source, format))
        return list(_losses_of_text(source, format))


def write_like(
    context: BaseContext, path: File, original: File, **options: Unpack[ReadOptions]
) -> None:
    """`write`, in the format and the dialect of `original`, so that its options read it back."""
    source = Source(original, options)
    with source.blamed():
        format = for_reading(source)
        if is_long(source):
            raise InputError("a long table is only read; save the context under another name")
        has_dialect = format.is_table and hasattr(format.module, "write")
        table = format.module.read_table(source, None) if has_dialect else None
    if table:
        write_pieces(_pieces(context, table), path, format.name, options.get("encoding"))
    elif options.get("encoding") and hasattr(context, "incidence") and format.name != "cex":
        write_pieces(format.module.write(context), path, format.name, options["encoding"])
    else:
        write(context, path, format=format.name)


def typed_cells(texts: Sequence[str], structure: Any) -> list[Any]:
    """The values of cells as a user types them in a column of a structure; `None` if missing."""
    source = Source(Path("cells"), {})
    grid = Grid(source, [""], [], range(1, len(texts) + 1), ".")
    cells = Cells(grid, "", Texts.of([text.strip() for text in texts]))
    try:
        return typed([cells], {"": structure}, None)[0].values
    except InputError as error:
        message = str(error).partition(": ")[2].replace(" in the column ''", "")
        raise InputError(re.sub(r"; (give|mend) .*", "", message)) from None


def _losses_of_table(source: Source, format: Format) -> Iterator[str]:
    table: Table = format.module.read_table(source, None)
    grid = table.grid
    first = grid.header_line or next(iter(grid.lines), 1)
    if format.name == "xlsx":
        yield from _losses_of_workbook(source, grid)
        _, rows, lines, _ = excel.cells_of(source)
        has_title = any(any(row) for row, line in zip(rows, lines, strict=True) if line < first)
    else:
        has_title = any(line.strip(" ,;\t|") for line in source.lines[: first - 1])
    if has_title:
        yield "the lines above the table"
    if grid.units_line:
        yield "the row of units"
    yield from (f"the skipped column {name!r}" for name in _skipped(source))
    numbers = {column.name for column in table.columns if column.kind == "number"}
    for column in cells_of(grid):
        is_text = column.name in numbers and isinstance(column.column, Texts)
        if is_text and any(found.unit for found in column.numerals.values()):
            yield f"the units in the column {column.name!r}"


def _losses_of_workbook(source: Source, grid: Grid) -> Iterator[str]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(source.data), read_only=True)
    yield from (f"the sheet {name!r}" for name in book.sheetnames if name != grid.sheet)
    cells = [cell for row in book[grid.sheet].iter_rows() for cell in row if cell.value is not None]
    if any(cell.data_type == "f" for cell in cells):
        yield "formulas"
    if any(cell.has_style and not cell.is_date for cell in cells):
        yield "formatting"
    parts = " ".join(ZipFile(io.BytesIO(source.data)).namelist())
    yield from (what for part, what in WORKBOOK_PARTS.items() if part in parts)


def _losses_of_text(source: Source, format: Format) -> Iterator[str]:
    if format.name == "json":
        yield from ["the saved lattice"] * ("lattice" in source.json)
    elif format.name == "cex":
        root = root_of(source, "ConceptualSystem")
        yield from ["its other contexts"] * (len(root.findall("Contexts/Context")) > 1)
        yield from ["its diagrams"] * bool(root.findall("Lattices/*"))
    elif re.match(r"\s*[#%@]", source.text):
        yield "its comments"
    elif format.name == "cxt" and re.match(r"\s*B *\n *[^\d\s]", source.text):
        yield "its title"


def _skipped(source: Source) -> list[Any]:
    return [name for name, kind in (source.options.get("kinds") or {}).items() if kind == SKIP]


def _pieces(context: BaseContext, table: Table) -> Iterator[str | bytes]:
    if table.grid.delimiter is None:
        rows = list(_rows(context, table, excel.NOT_IN_A_CELL))
        yield excel.workbook(rows, table.grid.sheet or "Context")
        return
    given = table.grid.source.options.get("decimal")
    numbers = {column.name for column in table.columns if column.kind == "number"}
    shown = {m for c in cells_of(table.grid) if c.name in numbers for m in c.decimal_marks()}
    mark = given or ("," if "," in shown else ".")
    for row in _rows(context, table, NOT_IN_A_CELL):
        cells = [_number(c, mark) if isinstance(c, float) else c for c in row]
        yield from join([cells], table.grid.delimiter)


def _number(value: float, mark: str) -> str:
    """A fraction that shows its mark: 1.234 could be a thousand and more, but 1.2340 cannot."""
    text = str(value)
    return (f"{text}0" if text[-4:-3] == "." and "e" not in text else text).replace(".", mark)


def _rows(context: BaseContext, table: Table, forbidden: str) -> Iterable[list[Any]]:
    """The header and the rows, with the names, the marks and the lines that the options expect."""
    grid, options = table.grid, table.grid.source.options
    head, *body = rows_of(context, *_marks(table), forbidden)
    is_numbered = [row[0] for row in body] == list(map(str, range(len(body))))
    if table.names and table.names.head:
        head[0] = table.names.head
    elif not table.names and len(head) > 1 and (is_numbered or options.get("names") is False):
        if not is_numbered and not all(row[0].isdecimal() for row in body):
            raise InputError("it was read with --no-names, so it cannot hold the objects' names")
        head, body = head[1:], [row[1:] for row in body]
    skipped = _skipped(grid.source)
    rows = [[*head, *skipped], *([*row, *[""] * len(skipped)] for row in body)]
    if options.get("header") == 0:
        return rows[1:]
    return [*[[]] * ((options.get("header") or 1) - 1), *rows]


def _marks(table: Table) -> tuple[str, str]:
    """The cross and the blank that a table uses most."""
    columns = [c for c in cells_of(table.grid) if table.binary and c.lowered <= MARKS]
    used = [cell for cell, _ in Counter(c for own in columns for c in own.distinct).most_common()]
    cross = next((cell for cell in used if cell.lower() in CROSSES), "X")
    usual = "0" if cross == "1" else ""
    return cross, next((cell for cell in used if cell.lower() not in CROSSES), usual)
