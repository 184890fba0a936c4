"""The header and the body of a table, found among a file's rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from fca.errors import InputError
from fca.formats.source import Source
from fca.formats.tabular.header import Row, fits, header_place
from fca.formats.tabular.marks import MARKS
from fca.formats.tabular.numbers import numeral

_RULE = re.compile(r":?---+:?\Z")
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt):?", re.I)


@dataclass(frozen=True)
class Grid:
    """Rows of stripped cells, all as long as the header.

    Attributes:
        header: the column names, or `None` if the file has none.
        lines: the line of each row.
        usual_decimal: the mark of 1.234 when no other number tells; `None` if that is in doubt.
        hollow_lines: the lines of rows with nothing but delimiters, which are left out.
        typed_numbers: whether fractions were stored as numbers, and so show a decimal point.
        sheet: the name of the sheet, in a workbook.
    """

    source: Source
    header: list[str] | None
    rows: list[list[str]]
    lines: Sequence[int]
    usual_decimal: str | None
    header_line: int | None = None
    hollow_lines: list[int] = field(default_factory=list)
    typed_numbers: bool = False
    sheet: str | None = None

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
        width = _common_width(source, head, body)
        header = [*head.cells, *[""] * width][:width]
        used = [at for at in range(width) if header[at] or any(row.cells[at] for row in body)]
        used = used if body or header[0] else [0, *used]
        empty = [""] * width
        hollow = [n for n, row in zip(lines, cells, strict=True) if n > head.line and row == empty]
        grid = cls(
            source,
            [header[at] for at in used] if headed else None,
            [row.cells if len(used) == width else [row.cells[at] for at in used] for row in body],
            [row.line for row in body],
            usual_decimal,
            header_line=head.line if headed else None,
            hollow_lines=hollow,
        )
        if source.options.get("header") is None:
            grid._check_ends()
        return grid

    @cached_property
    def columns(self) -> list[Sequence[str]]:
        return list(zip(*self.rows, strict=True)) if self.rows else [()] * len(self.header or ())

    def error(self, message: str, cells: Sequence[str], cell: str) -> InputError:
        """An error at the first line on which a column has some cell."""
        return self.source.error(message, self.lines[cells.index(cell)])

    def _check_ends(self) -> None:
        """Raise for a first row of units or a last row of totals, which would pass for objects."""
        advice = f"delete it or, if it is an object, say so with --header {self.header_line or 0}"
        if len(self.rows) < 2:
            return
        first, last = self.rows[0], self.rows[-1]
        fitting = [fit for at, fit in fits(first, self.rows[1:]).items() if first[at]]
        if len(fitting) > 1 and len(self.rows) > 2 and not any(fitting):
            raise self.source.error(
                f"this looks like a second header; take it as the header with "
                f"--header {self.lines[0]}, or {advice}",
                self.lines[0],
            )
        if _TOTAL.fullmatch(last[0]) and any(c not in MARKS and numeral(c) for c in last):
            raise self.source.error(f"this looks like a row of totals; {advice}", self.lines[-1])
        if (
            len(first) == 1
            and " " in (self.header or " ")[0]
            and all(_spaced_values(row[0]) for row in self.rows)
        ):
            raise self.source.error("if spaces part the cells, give --delimiter ' '", self.lines[0])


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
