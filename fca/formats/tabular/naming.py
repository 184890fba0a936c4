"""What a column holds, by its heading and its cells: the names of the objects, or data."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from fca.formats.tabular.dates import readings
from fca.formats.tabular.marks import MARKS, NO_VALUE, TICKS
from fca.formats.tabular.numbers import numeral
from fca.formats.tabular.texts import Texts

_NAMES = re.compile(
    r"names?|objects?|obj|ids?|index|nr\.?|no\.|#|unnamed: 0|objekt|gegenstand", re.I
)
_KEYS = re.compile(r"(?i:.*[ _.-](id|name|no\.?|nr\.?)|key|code|row|case)|.*[a-z](Id|ID|Name)")
_THINGS = re.compile(
    r"animal|plant|fruit|planet|person|patient|student|customer|product|item|title|sample", re.I
)
_BASKETS = re.compile(
    r"tid|(order|transaction|trans|invoice|basket|receipt|bill|cart|session|customer|member|user)"
    r"s?[ _.-]?(id|no\.?|nr\.?|num|number)?",
    re.I,
)
_ITEMS = re.compile(
    r"(item|product|article|sku|stock)s?(\(s\))?[ _.-]?(\d+|id|name|code|description|list|set)?s?",
    re.I,
)
FEW_ROWS, MANY_ROWS = 4, 10


def heads_names(head: str) -> bool:
    """Whether a column name says that the column holds names."""
    return bool(_NAMES.fullmatch(head))


def heads_keys(head: str) -> bool:
    """Whether a column name, such as `patient_id`, suggests names if the cells all differ."""
    return bool(_KEYS.fullmatch(head))


def heads_baskets(head: str) -> bool:
    """Whether a column name is such as `order`, `InvoiceNo` or `transaction_id`."""
    return bool(_BASKETS.fullmatch(head))


def heads_items(head: str) -> bool:
    """Whether a column name is such as `items`, `Item 2` or `product_name`."""
    return bool(_ITEMS.fullmatch(head))


def holds_names_elsewhere(head: str | None, column: Texts, other_marks: set[str] | None) -> bool:
    """Whether a column of text holds names, although it is not the first."""
    distinct, size = column.distinct, len(column.codes)
    if size < 2 or not all(distinct) or "?" in distinct:
        return False
    if other_marks:
        return len(distinct) >= (0.8 if other_marks & TICKS else 1) * size
    if len(distinct) < size:
        return False
    if size >= MANY_ROWS or heads_keys(head or "") or _THINGS.fullmatch(head or ""):
        return True
    return size >= FEW_ROWS and all(cell[:2].istitle() and cell[2:] for cell in distinct)


def holds_names(head: str | None, column: Texts, other_marks: set[str] | None) -> bool:
    """Whether a first column holds names. It may, although one of them is there twice.

    Args:
        head: its name, or `None` in a table without a header.
        column: its cells.
        other_marks: the cells of the other columns in lower case, if they are all marks.
    """
    if head == "" or heads_names(head or ""):
        return True
    distinct, cells = column.distinct, column.cells
    lowered = {cell.lower() for cell in distinct}
    unique = len(distinct) == len(cells) and "" not in distinct
    if unique and cells and heads_keys(head or ""):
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
    least = 0.6 if _THINGS.fullmatch(head or "") else 0.8
    nearly_unique = len(distinct) >= least * len(cells) and cells.count("") <= 0.1 * len(cells)
    words = (cell for cell in values if not numeral(cell))
    return nearly_unique and any(islice(words, int(0.3 * len(values)), None))


def _rise(cells: Sequence[str]) -> bool:
    return all(float(a) < float(b) for a, b in pairwise(cells))
