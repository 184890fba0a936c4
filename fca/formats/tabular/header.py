"""Which row is the header: the first that names every column and does not look like the rest."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from fca.formats.source import Source
from fca.formats.tabular.dates import readings
from fca.formats.tabular.marks import MARKS, NO_VALUE
from fca.formats.tabular.naming import heads_names
from fca.formats.tabular.numbers import numeral

MAX_PREAMBLE = 30
SAMPLE = 100

_COMMENT = re.compile(r"[#%]+( (?!of )|\Z)|##|//")


class Row(NamedTuple):
    line: int
    cells: list[str]


def header_place(source: Source, rows: list[Row]) -> tuple[int, bool]:
    """The place of the table's first row, and whether that row is a header."""
    line = source.options.get("header")
    if line:
        places = [place for place, row in enumerate(rows) if row.line == line]
        if not places:
            raise source.error(f"the header cannot be on line {line!r}: there is nothing there")
        return places[0], True
    start = _after_titles(rows)
    if line is not None:
        return start, False
    candidates = range(start, min(len(rows), start + MAX_PREAMBLE))
    complete = next((place for place in candidates if _is_complete(rows, place)), start)
    if complete > start and _ends_preamble(rows, start, complete):
        start = complete
    return start, _is_header(source, rows[start], _below(rows, start))


def fits(cells: list[str], body: Sequence[list[str]]) -> dict[int, bool]:
    """For each column of crosses, numbers or dates: whether a row's cell is one of them too."""
    found = {}
    sample = [row for row in body[:SAMPLE] if len(row) == len(cells)]
    for at, column in enumerate(zip(*sample, strict=True)):
        distinct, cell = {text.lower() for text in column}, cells[at].lower()
        if distinct <= MARKS:
            if distinct != {""} or cell:
                found[at] = cell in MARKS
        elif values := distinct - NO_VALUE:
            for parse in numeral, readings:
                if all(map(parse, values)):
                    found[at] = cell in NO_VALUE or bool(parse(cell))
    return found


def _below(rows: list[Row], place: int) -> list[list[str]]:
    return [row.cells for row in rows[place + 1 : place + 1 + SAMPLE]]


def _after_titles(rows: list[Row]) -> int:
    """The place of the first row that is neither a comment nor a lone cell above wider rows."""
    width = max(len(row.cells) for row in rows[-3:])
    for place, row in enumerate(rows):
        first = row.cells[0]
        comment = _COMMENT.match(first) or (first[:1] == "#" and len(row.cells) != width)
        if not (comment or len(row.cells) == 1 < width):
            return place
    return len(rows) - 1


def _is_complete(rows: list[Row], place: int) -> bool:
    """Whether a row has a cell over every column in use, but perhaps for the first."""
    cells, below = rows[place].cells, _below(rows, place)
    used = sorted({at for row in below for at, cell in enumerate(row) if cell})
    if below and any(cells[len(below[-1]) :]):
        return False
    return all(at < len(cells) and cells[at] for at in used[1:])


def _ends_preamble(rows: list[Row], start: int, place: int) -> bool:
    """Whether the rows before a complete one are notes, rather than a faulty header or data."""
    cells, below = rows[place].cells, _below(rows, place)
    if not below:
        return all(sum(map(bool, row.cells)) == 1 for row in rows[start:place]) and not cells[0]
    if fitting := fits(cells, below):
        return not any(fit for at, fit in fitting.items() if cells[at])
    above = rows[start:place]
    apart = rows[place].line > above[-1].line + 1
    return apart or all(sum(map(bool, row.cells)) == 1 for row in above)


def _is_header(source: Source, row: Row, body: list[list[str]]) -> bool:
    """Whether a first row names the columns. One that could also be data needs a sign."""
    corner, *heads = row.cells
    if heads[-1:] == [""] and not any(cells[-1] for cells in body):
        heads.pop()  # a delimiter ends every line
    if heads_names(corner) or (not corner and all(heads) and len(set(heads)) == len(heads)):
        return True
    fitting = fits(row.cells, body)
    if not fitting or not all(fitting.values()):
        return True
    cells = [row.cells[at] for at in fitting]
    if len(set(cells)) < len(cells) or not all(cells):
        return not corner and 0 not in fitting
    if not corner or _are_periods(cells):
        return True
    if all(cell.lower() in MARKS for cell in cells) or not all(map(str.isdigit, cells)):
        return False
    raise source.error(
        f"this row could be the header or an object; say which with --header {row.line} "
        "or --header 0",
        row.line,
    )


def _are_periods(cells: list[str]) -> bool:
    """Whether cells are years, or count from 0 as the columns of a bare DataFrame do."""
    counting = len(cells) > 2 and cells == [str(at) for at in range(len(cells))]
    return counting or all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)
