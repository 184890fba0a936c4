"""Whether the first column of a table holds the names of the objects, or data."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from fca.formats.tabular.dates import readings
from fca.formats.tabular.marks import MARKS, NO_VALUE, TICKS
from fca.formats.tabular.numbers import numeral

_NAMES = re.compile(
    r"names?|objects?|obj|ids?|index|nr\.?|no\.|#|unnamed: 0|objekt|gegenstand", re.I
)
_KEYS = re.compile(r"(?i:.*[ _.-](id|name|no\.?|nr\.?)|key|code|row|case)|.*[a-z](Id|ID|Name)")
_THINGS = re.compile(
    r"animal|plant|fruit|planet|person|patient|student|customer|product|item|title|sample", re.I
)


def heads_names(head: str) -> bool:
    """Whether a column name says that the column holds names."""
    return bool(_NAMES.fullmatch(head))


def holds_names(head: str | None, cells: Sequence[str], other_marks: set[str] | None) -> bool:
    """Whether a first column holds names. It may, although one of them is there twice.

    Args:
        head: its name, or `None` in a table without a header.
        cells: its cells.
        other_marks: the cells of the other columns in lower case, if they are all marks.
    """
    if head == "" or heads_names(head or ""):
        return True
    distinct = set(cells)
    lowered = {cell.lower() for cell in distinct}
    unique = len(distinct) == len(cells) and "" not in distinct
    if unique and cells and _KEYS.fullmatch(head or ""):
        return True
    ticked = bool(other_marks and other_marks & TICKS)
    if lowered <= MARKS:
        return ticked and list(cells) == ["0", "1"]
    values = [cell for cell in distinct if cell.lower() not in NO_VALUE]
    if not values:
        return unique
    if all(map(numeral, values)):
        whole = all(map(str.isdecimal, cells))
        padded = any(re.match(r"0\d", cell) for cell in values)
        return unique and (ticked or (whole and (padded or (bool(other_marks) and _rise(cells)))))
    if all(map(readings, values)):
        return unique and bool(other_marks)
    if other_marks:
        return ticked or len(distinct) > len(cells) / 2 or len(cells) == 2
    words = sum(not numeral(cell) for cell in values)
    least = 0.6 if _THINGS.fullmatch(head or "") else 0.8
    nearly_unique = len(distinct) >= least * len(cells) and cells.count("") <= 0.1 * len(cells)
    return nearly_unique and words > 0.3 * len(values)


def _rise(cells: Sequence[str]) -> bool:
    return all(float(a) < float(b) for a, b in pairwise(cells))
