"""The page's edits of a table. Each is plain data, so that it can be kept and done again.

Rows are counted among those that meet the edit's conditions `within`. Row -1 holds the names of the
columns, and column -1 those of the objects.
"""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fca
from fca.contexts.base import BaseContext
from fca.contexts.display import CROSS
from fca.errors import InputError, LimitError
from fca.formats.rewriting import typed_cells
from fca.formats.tabular.marks import CROSSES, MARKS
from fca.many_valued.tables import STRUCTURES
from fca.workbench.sheet import Sheet, span

Edit = dict[str, Any]

MAX_CELLS = 1_000_000


def edited(sheet: Sheet, edit: Edit) -> BaseContext:
    if not sheet.editable:
        raise InputError(
            "this context can be browsed, but not edited: its cells are not plain values"
        )
    return _EDITS[edit["do"]](sheet, edit)


def check_size(height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise LimitError(f"one step takes at most {MAX_CELLS:,} cells: select fewer")


def _type(sheet: Sheet, edit: Edit) -> BaseContext:
    return _written(sheet, edit, [[edit["text"]]])


def _fill(sheet: Sheet, edit: Edit) -> BaseContext:
    """One text in a block of cells. With no text, the opposite of the first cell's cross."""
    listed = sheet.rows_within(edit.get("within", ()))
    rows, columns = span(edit["rows"], len(listed)), span(edit["columns"], len(sheet.heads))
    check_size(len(rows), len(columns))
    if (text := edit["text"]) is None:
        if not all(map(sheet.holds_crosses, columns)):
            raise InputError("only crosses can be flipped")
        text = "" if sheet.cells([listed[rows[0]]], columns[:1]) == [[CROSS]] else CROSS
    corner = {"row": rows.start, "column": columns.start}
    return _written(sheet, edit | corner, [[text] * len(columns)] * len(rows))


def _paste(sheet: Sheet, edit: Edit) -> BaseContext:
    """Cells as a spreadsheet copies them. Into an empty table, they are read as a file would be."""
    if not len(sheet.context) and not sheet.heads:
        with TemporaryDirectory() as folder:
            path = Path(folder, "pasted.tsv")
            path.write_text(edit["text"], encoding="utf-8", newline="")
            try:
                return fca.read(path)
            except InputError as error:
                raise InputError(str(error).replace(str(path), "the pasted table")) from None
    try:
        block = list(csv.reader(io.StringIO(edit["text"], newline=""), "excel-tab"))
    except csv.Error as error:
        raise InputError(f"the pasted text is no table: {error}") from None
    return _written(sheet, edit, [row or [""] for row in block])


def _add_row(sheet: Sheet, _: Edit) -> BaseContext:
    return _with_rows(sheet, 1)


def _add_column(sheet: Sheet, edit: Edit) -> BaseContext:
    return _with_columns(sheet, 1, edit["kind"])


def _delete_rows(sheet: Sheet, edit: Edit) -> BaseContext:
    context: Any = sheet.context
    listed = sheet.rows_within(edit.get("within", ()))
    gone = [context.objects[listed[at]] for at in span(edit["rows"], len(listed))]
    rest = context.remove_objects(gone)
    # Rows that have no names close ranks, so that their file needs no column of names.
    is_numbered = context.objects == tuple(range(len(context)))
    return rest.rename(range(len(rest))) if is_numbered else rest


def _delete_columns(sheet: Sheet, edit: Edit) -> BaseContext:
    context: Any = sheet.context
    heads = sheet.heads
    return context.remove_attributes([heads[at] for at in span(edit["columns"], len(heads))])


def _written(sheet: Sheet, edit: Edit, block: list[list[str]]) -> BaseContext:
    """Write a block of texts from the edit's `row` and `column`. The table grows to hold it."""
    listed, height = sheet.rows_within(edit.get("within", ())), len(sheet.context)
    top, left, width = edit["row"], edit["column"], max(map(len, block), default=0)
    if not (-1 <= top <= len(listed) and -1 <= left <= len(sheet.heads)):
        raise InputError(f"there is no cell in row {top} and column {left}")
    check_size(len(block), width)
    if (missing := top + len(block) - len(listed)) > 0:
        sheet, listed = (
            Sheet(_with_rows(sheet, missing)),
            [*listed, *range(height, height + missing)],
        )
    if (missing := left + width - len(sheet.heads)) > 0:
        sheet = Sheet(_with_columns(sheet, missing, "cross" if sheet.is_binary else "label"))

    context: Any = sheet.context
    cells, objects = {}, {}
    heads: dict[Any, Any] = {}
    for place in range(left, left + width):
        texts = {
            at: r[place - left].strip() for at, r in enumerate(block, top) if place - left < len(r)
        }
        if (head := texts.pop(-1, None)) is not None and place >= 0:
            heads = heads | _renaming([sheet.heads[place]], [head], sheet.heads)
        names = [context.objects[listed[at]] for at in texts]
        if place < 0:
            objects = _renaming(names, list(texts.values()), context.objects)
        else:
            values = _values(sheet, place, list(texts.values()))
            cells.update(
                {(name, sheet.heads[place]): v for name, v in zip(names, values, strict=True)}
            )
    context = context.set_cells(cells) if cells else context
    return context.rename(objects or None, heads or None) if objects or heads else context


def _renaming(old: list[Any], new: list[str], names: Sequence[Any]) -> dict[Any, Any]:
    """A number that is typed among numbered names stays a number, and so cannot come twice."""
    if "" in new:
        raise InputError("a name cannot be empty")
    numbers = {str(name): name for name in names if not isinstance(name, str)}
    return {
        was: numbers.get(text, text) for was, text in zip(old, new, strict=True) if text != str(was)
    }


def _values(sheet: Sheet, place: int, texts: list[str]) -> list[Any]:
    head = sheet.heads[place]
    if not sheet.holds_crosses(place):
        try:
            return typed_cells(texts, sheet.columns[place].structure)
        except InputError as error:
            raise InputError(f"column {head!r}: {error}") from None
    meanings: dict[str, bool | None] = {mark: mark in CROSSES for mark in MARKS}
    if not sheet.is_binary:
        meanings["?"] = None
    for text in texts:
        if text.lower() not in meanings:
            raise InputError(f"the column {head!r} holds crosses, and {text!r:.60} is none")
    return [meanings[text.lower()] for text in texts]


def _with_rows(sheet: Sheet, number: int) -> BaseContext:
    context: Any = sheet.context
    crosses = [] if sheet.is_binary else filter(sheet.holds_crosses, range(len(sheet.heads)))
    blank = {sheet.heads[place]: False for place in crosses}
    return context.add_objects(
        dict.fromkeys(islice(_free(context.objects, "object"), number), blank)
    )


def _with_columns(sheet: Sheet, number: int, kind: str) -> BaseContext:
    context: Any = sheet.context
    names = list(islice(_free(sheet.heads, "attribute" if kind == "cross" else "column"), number))
    if sheet.is_binary:
        if kind == "cross":
            return context.add_attributes(dict.fromkeys(names, ()))
        check_size(*context.shape)
        context = fca.from_table(context.to_frame(), objects=context.objects)
    cells = [False if kind == "cross" else None] * len(context)
    return context.add_attributes(dict.fromkeys(names, cells), STRUCTURES[kind])


def _free(names: Sequence[Any], noun: str) -> Iterator[Any]:
    """Names that are not taken: the next numbers, if all are numbers."""
    if names and all(isinstance(name, int) for name in names):
        return count(max(names) + 1)
    taken = set(names)
    return (name for n in count(len(names) + 1) if (name := f"{noun} {n}") not in taken)


_EDITS: dict[str, Callable[[Sheet, Edit], BaseContext]] = {
    "type": _type,
    "fill": _fill,
    "paste": _paste,
    "add row": _add_row,
    "add column": _add_column,
    "delete rows": _delete_rows,
    "delete columns": _delete_columns,
}
