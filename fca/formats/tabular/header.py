"""Which row is the header: the first that names every column and does not look like the rest."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fca.formats.source import Source
from fca.formats.tabular.dates import readings
from fca.formats.tabular.marks import MARKS, NO_VALUE, UNKNOWN
from fca.formats.tabular.naming import heads_names
from fca.formats.tabular.numbers import numeral

MAX_PREAMBLE = 30
SAMPLE = 100

_COMMENT = re.compile(r"[#%]+( (?!of )|\Z)|##|//")
_UNIT = re.compile(r"1/\D|(?![-+.,$€£]?\d)")
_NO_UNIT = re.compile(r"|[-–—]+|[\[(].*[\])]|units?:?|einheit(en)?|unités?", re.I)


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
    start += _is_title(rows, start)
    if (headed := _is_header(rows[start], _below(rows, start))) is None:
        line = rows[start].line
        advice = f"say which with --header {line} or --header 0"
        raise source.error(f"this row could be the header or an object; {advice}", line)
    return start, headed


def fits(cells: list[str], body: Sequence[list[str]]) -> dict[int, bool]:
    """For each column of crosses, numbers or dates: whether a row's cell is one of them too."""
    found = {}
    sample = [row for row in body[:SAMPLE] if len(row) == len(cells)]
    for at, column in enumerate(zip(*sample, strict=True)):
        distinct, cell = set(map(str.lower, set(column))), cells[at].lower()
        if distinct <= MARKS:
            if distinct != {""} or cell:
                found[at] = cell in MARKS
        elif values := distinct - NO_VALUE:
            for parse in numeral, readings:
                if all(map(parse, values)):
                    found[at] = cell in NO_VALUE or bool(parse(cell))
    return found


def lacks_corner(head: list[str], body: Sequence[list[str]]) -> bool:
    """Whether a header names every column but a first one of distinct names, as R writes it."""
    if not body or not all(head) or heads_names(head[0]) or any(map(numeral, head)):
        return False
    if any(len(row) != len(head) + 1 for row in body) or not any(row[-1] for row in body):
        return False
    cells = {cell for row in body for cell in row[1:]}
    return len({row[0] for row in body} - {""}) == len(body) and cells.isdisjoint(head)


def is_units_row(rows: Sequence[list[str]]) -> bool:
    """Whether a first row has units or dashes over the numbers, and no name or label."""
    if len(rows) < 3:
        return False
    first, *body = rows
    typed = {at for at in fits(first, body) if not _words(body, [at]) <= MARKS}
    texts = [at for at in range(len(first)) if at not in typed and any(row[at] for row in body)]
    if not any(all(row[at] for row in body) for at in texts):
        return False
    if not all(_NO_UNIT.fullmatch(first[at]) for at in texts):
        return False
    units = [first[at] for at in typed if first[at]]
    return bool(units) and all(_UNIT.match(unit) and unit.lower() not in UNKNOWN for unit in units)


def is_second_header(cells: list[str], body: Sequence[list[str]]) -> bool:
    """Whether a first row has words, and no value, over several columns of values."""
    fitting = {at: fit for at, fit in fits(cells, body).items() if cells[at]}
    stated = [fit for at, fit in fitting.items() if cells[at] not in ("-", "–", "—")]
    return len(body) > 1 and len(fitting) > 1 and bool(stated) and not any(stated)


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


def _is_title(rows: list[Row], place: int) -> bool:
    """Whether a row is a title that just happens to have as many cells as the header below it."""
    if len(rows) < place + 3 or _is_corner(rows[place].cells[0]):
        return False
    title, head, body = rows[place], rows[place + 1], _below(rows, place + 1)
    fitting = fits(head.cells, body)
    if not fitting or any(fitting.values()) or not _is_complete(rows, place + 1):
        return False
    if not head.cells[0]:  # over numbers, it may as well be a row of units
        return _words(body, fitting) <= MARKS or title.cells[0].startswith("#")
    return heads_names(head.cells[0]) or head.line > title.line + 1


def _is_corner(cell: str) -> bool:
    return not cell or heads_names(cell)


def _words(body: Sequence[list[str]], columns: Iterable[int]) -> set[str]:
    return {row[at].lower() for at in columns for row in body if at < len(row)}


def _is_header(row: Row, body: list[list[str]]) -> bool | None:
    """Whether a first row names the columns, or `None` if it could as well be data."""
    corner, *heads = row.cells
    if heads[-1:] == [""] and not any(cells[-1] for cells in body):
        heads.pop()  # a delimiter ends every line
    if heads_names(corner) or (not corner and all(heads) and len(set(heads)) == len(heads)):
        return True
    if not (fitting := fits(row.cells, body)):
        again = sum(cell.lower() in _words(body, [at]) for at, cell in enumerate(row.cells) if cell)
        return None if again > max(1, len(row.cells) / 2) else True
    if not all(fitting.values()):
        return True
    cells = [row.cells[at] for at in fitting]
    if len(set(cells)) < len(cells) or not all(cells):
        return not corner and 0 not in fitting
    if not corner or _are_periods(cells):
        return True
    if (words := _words(body, fitting)) <= MARKS and not words >= set(map(str.lower, cells)):
        return True
    named_marks = words <= MARKS and 0 not in fitting
    return None if all(map(str.isdigit, cells)) and not named_marks else False


def _are_periods(cells: list[str]) -> bool:
    """Whether cells are years, or count from 0 as the columns of a bare DataFrame do."""
    counting = len(cells) > 2 and cells == [str(at) for at in range(len(cells))]
    return counting or all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)
