"""The header and the body of a table, found among a file's rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from fca.errors import InputError
from fca.formats.source import Source
from fca.formats.tabular.header import (
    SAMPLE,
    Row,
    header_place,
    is_second_header,
    is_units_row,
    lacks_corner,
)
from fca.formats.tabular.marks import MARKS
from fca.formats.tabular.numbers import numeral
from fca.formats.tabular.texts import Numbers, Texts
from fca.many_valued.tables import Kinds

_RULE = re.compile(r":?---+:?\Z")
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt):?", re.I)


@dataclass(frozen=True)
class Grid:
    """Rows of stripped cells, all as long as the header.

    Attributes:
        header: the column names, or `None` if the file has none.
        rows: all the rows or, if `ready` holds the columns, some of them.
        lines: the line of each row.
        usual_decimal: the mark of 1.234 when no other number tells; `None` if that is in doubt.
        units_line: the line of a row of units, which is left out.
        hollow_lines: the lines of rows with nothing but delimiters, which are left out.
        places: where each column stands in the file, which may also have empty ones.
        typed_numbers: whether fractions were stored as numbers, and so show a decimal point.
        sheet: the name of the sheet, in a workbook.
        declared: the kinds that the file states.
        free_text: the declared columns that may hold the names, if their cells all differ.
    """

    source: Source
    header: list[str] | None
    rows: list[list[str]]
    lines: Sequence[int]
    usual_decimal: str | None
    header_line: int | None = None
    units_line: int | None = None
    hollow_lines: list[int] = field(default_factory=list)
    places: Sequence[int] = ()
    typed_numbers: bool = False
    sheet: str | None = None
    delimiter: str | None = None
    declared: Kinds = field(default_factory=dict)
    free_text: Sequence[str] = ()
    ready: list[Texts | Numbers] | None = None

    @classmethod
    def find(
        cls, source: Source, cells: list[list[str]], lines: list[int], usual_decimal: str | None
    ) -> Grid:
        """Leave out titles, comments, empty rows and empty columns, and check the rest."""
        rows = [Row(line, row) for line, row in zip(lines, cells, strict=True) if any(row)]
        if rows and cells[0] and not any(cells[0]) and not any(any(r.cells[1:]) for r in rows):
            rows.insert(0, Row(1, cells[0]))  # the header of objects without attributes
        if not rows:
            raise source.error("the file is empty")
        start, headed = header_place(source, rows)
        head, body = rows[start], rows[start + headed :]
        if headed and body and len(head.cells) > 1 and _is_rule(body[0].cells):
            del body[0]
        if headed and lacks_corner(head.cells, [row.cells for row in body[:SAMPLE]]):
            head = Row(head.line, ["", *head.cells])
        width = _common_width(source, head, body)
        guessing = source.options.get("header") is None
        has_units = headed and guessing and is_units_row([row.cells for row in body[:SAMPLE]])
        units_line = body.pop(0).line if has_units else None
        header = [*head.cells, *[""] * width][:width]
        used = [at for at in range(width) if header[at] or any(row.cells[at] for row in body)]
        used = used if body or header[0] else [0, *used]
        empty = [[""] * width]
        if width == 1 and source.options.get("empty_rows"):
            empty.append([])
        grid = cls(
            source,
            [header[at] for at in used] if headed else None,
            [row.cells if len(used) == width else [row.cells[at] for at in used] for row in body],
            [row.line for row in body],
            usual_decimal,
            header_line=head.line if headed else None,
            units_line=units_line,
            hollow_lines=[
                line
                for line, row in zip(lines, cells, strict=True)
                if row in empty and line > head.line * headed and (row or line < rows[-1].line)
            ],
            places=used,
        )
        if guessing:
            grid._check_ends()
        return grid

    @cached_property
    def columns(self) -> Sequence[Texts | Numbers]:
        if self.ready is not None:
            return self.ready
        columns = zip(*self.rows, strict=True) if self.rows else [()] * len(self.header or ())
        return list(map(Texts.of, columns))

    def with_hollow_rows(self, names_at: int | None = None) -> Grid:
        """The grid with its rows of empty cells. In a column of names they get their line's."""
        width = range(len(self.columns))
        rows = {n: [f"line {n}" * (at == names_at) for at in width] for n in self.hollow_lines}
        rows.update(zip(self.lines, self.rows, strict=True))
        lines = sorted(rows)
        return replace(self, rows=[rows[line] for line in lines], lines=lines, hollow_lines=[])

    def error(self, message: str, column: Texts, cell: str) -> InputError:
        """An error at the first line on which a column has some cell."""
        return self.source.error(message, self.lines[column.first_row(cell)])

    def _check_ends(self) -> None:
        """Raise for a second header or a last row of totals, which would pass for objects."""
        advice = f"delete it or, if it is an object, say so with --header {self.header_line or 0}"
        if len(self.rows) < 2:
            return
        first, last = self.rows[0], self.rows[-1]
        if is_second_header(first, self.rows[1 : 1 + SAMPLE]):
            raise self.source.error(
                f"this looks like a second header; take it as the header with "
                f"--header {self.lines[0]}, or {advice}",
                self.lines[0],
            )
        if is_totals_row(last):
            raise self.source.error(f"this looks like a row of totals; {advice}", self.lines[-1])
        if (
            len(first) == 1
            and " " in (self.header or " ")[0]
            and all(_spaced_values(row[0]) for row in self.rows)
        ):
            raise self.source.error("if spaces part the cells, give --delimiter ' '", self.lines[0])


def is_totals_row(cells: list[str]) -> bool:
    return bool(_TOTAL.fullmatch(cells[0])) and any(c not in MARKS and numeral(c) for c in cells)


def _spaced_values(cell: str) -> bool:
    words = cell.lower().split()[1:]
    return len(words) > 1 and all(word in MARKS or numeral(word) for word in words)


def _is_rule(cells: list[str]) -> bool:
    """Whether a row is the line under the header of a Markdown table."""
    return any(cells[1:]) and all(map(_RULE.match, filter(None, cells)))


def _common_width(source: Source, head: Row, body: list[Row]) -> int:
    """The length of every row. The header may differ from it only by empty columns."""
    counts = Counter(len(row.cells) for row in body)
    width = len(head.cells) if len(counts) != 1 and len(head.cells) in counts else None
    width = width or max(counts, key=counts.__getitem__, default=len(head.cells))
    for row in body:
        if len(row.cells) != width:
            message = f"this row has {len(row.cells)} cells, but the table has {width} columns"
            raise source.error(message, row.line)
    if any(head.cells[width:]) or any(any(row.cells[len(head.cells) :]) for row in body):
        raise source.error(
            f"this row has {width} cells, but the header on line {head.line} has {len(head.cells)}",
            body[0].line,
        )
    return width
