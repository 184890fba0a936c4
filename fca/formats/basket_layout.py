"""What the rows of a basket file hold besides items: a title, a heading, ids and padding."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from fca.formats.source import ReadOptions
from fca.formats.tabular.dates import readings
from fca.formats.tabular.header import Row
from fca.formats.tabular.naming import heads_baskets, heads_items, heads_names

ENOUGH_ROWS = 8  # for a first column that never recurs to be no accident
PADDING = frozenset(["NA", "NaN", "nan", "None", "NULL", "null"])
OWN_HEADINGS = (["items"], ["id", "items"])

_SERIAL = re.compile(r"\D{0,12}\d[\d-]*")
_ID_AND_ITEM = re.compile(r"(\D{0,12}\d+)(?:: *| +)(\D.*)")
_NUMBERED = re.compile(r"(.*?)(\d{1,4})")
_BRACKETED = re.compile(r"\[(.*)\]|\{(.*)\}")
_QUOTED_ITEM = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_SEPARATOR = re.compile(r"[,;|]")


@dataclass(frozen=True)
class Layout:
    """The rows of a file, taken for baskets.

    Attributes:
        rows: those that hold a basket.
        ids: each basket's first cell, if that is no item.
        ids_in_doubt: whether `ids` could as well be items.
        separator: what parts the items inside one cell, if each basket is packed into one.
    """

    heading: Row | None
    rows: list[Row]
    ids: list[str] | None
    ids_in_doubt: bool
    separator: str | None
    baskets: list[list[str]]

    @classmethod
    def of(cls, rows: Sequence[Row], options: ReadOptions) -> Layout:
        heading, body = _parted(list(rows), options.get("header"))
        cells = _without_padding([row.cells for row in body])
        names = options.get("names")
        if names is not False and not (heading and heading.cells in OWN_HEADINGS):
            cells = _with_ids_apart(cells)
        has_ids = starts_with_ids(heading, cells) if names is None else bool(names)
        ids = None if has_ids is False else [row[0] for row in cells]
        cells = cells if ids is None else [row[1:] for row in cells]
        # After an id, words between spaces are more often a sentence in a table.
        spaced = not options.get("delimiter") and (ids is None or bool(options.get("format")))
        separator = _separator(cells, may_be_space=spaced)
        if separator:
            cells = [_unpacked("".join(row), separator) for row in cells]
        baskets = [list(filter(None, row)) for row in cells]
        return cls(heading, body, ids, has_ids is None, separator, baskets)

    def starts_with_strangers(self) -> bool:
        """Whether most items of the first basket are in no other, as the words of a heading."""
        first, others = self.baskets[0], set(chain.from_iterable(self.baskets[1:]))
        return sum(item in others for item in first) < len(first) / 2


def is_heading(cells: list[str], body: Sequence[list[str]]) -> bool:
    """Whether a first row is words such as `id,items`, or numbers its columns as `0,1,2` does."""
    if cells in OWN_HEADINGS:
        return True
    heads, words = list(filter(None, cells)), _words(body)
    if not heads or not body:
        return False
    if cells[0] and _starts_with_id_heading(cells):
        return cells[0] not in words and _words(row[1:] for row in body).isdisjoint(heads)
    if all(heads_items(head) or heads_baskets(head) for head in heads):
        return words.isdisjoint(heads)
    if not _counts(heads) or len(cells) < max(map(len, body)):
        return False
    if all(map(str.isdecimal, words)):  # among numbered items, only the padding tells
        return heads[0] == "0" and len(heads) > 2 and all(len(row) == len(cells) for row in body)
    return words.isdisjoint(heads) or (heads[0] == "0" and len(heads) > 2) or not cells[0]


def starts_with_ids(heading: Row | None, rows: Sequence[list[str]]) -> bool | None:
    """Whether each row's first cell is no item, or `None` if it could be either."""
    if heading and _starts_with_id_heading(heading.cells):
        return True
    if heading and heading.cells == ["items"]:
        return False
    firsts, items = [row[0] for row in rows], _words(row[1:] for row in rows)
    if len(rows) < 2 or not items or not all(firsts):
        return False
    apart, differ = items.isdisjoint(firsts), len(set(firsts)) == len(firsts)
    serial = all(_SERIAL.fullmatch(cell) or readings(cell) for cell in set(firsts))
    if serial and apart and sum(bool(_SERIAL.fullmatch(i)) for i in items) < len(items) / 2:
        return True
    if len(rows) < 3 or not differ or not (apart or _counts(firsts)):
        return False
    if serial and apart and not any(map(str.isdecimal, firsts)):
        return True
    return True if len(rows) >= ENOUGH_ROWS else None


def items_wander(baskets: Sequence[list[str]]) -> bool:
    """Whether items turn up in any column, while the labels of a table keep to their own."""
    places: dict[str, set[int]] = {}
    for basket in baskets:
        for place, item in enumerate(basket):
            places.setdefault(item, set()).add(place)
    counts = Counter(chain.from_iterable(baskets))
    wandering = [item for item, own in places.items() if len(own) > 1]
    reached = set().union(*(places[item] for item in wandering))
    filled = Counter(chain.from_iterable(map(range, map(len, baskets))))
    busy = {place for place, count in filled.items() if count > max(3, len(baskets) / 5)}
    return busy <= reached and sum(counts[item] for item in wandering) > counts.total() / 5


def _parted(rows: list[Row], header: int | None) -> tuple[Row | None, list[Row]]:
    """The heading and the baskets, without the comments and the title above them."""
    if header:
        heading = next((row for row in rows if row.line == header), None)
        return heading, [row for row in rows if row.line > header]
    while rows and re.match(r"[#%](?!\d)|//", rows[0].cells[0]) and rows[0].cells[0] != "#":
        del rows[0]
    if header is None and _starts_with_title(rows):
        del rows[0]
    if header is None and rows and is_heading(rows[0].cells, [row.cells for row in rows[1:]]):
        return rows[0], rows[1:]
    return None, rows


def _starts_with_title(rows: list[Row]) -> bool:
    """Whether the first row alone is followed by an empty line, and nothing of it recurs."""
    if len(rows) < 3 or rows[1].line == rows[0].line + 1 or rows[2].line > rows[1].line + 1:
        return False
    if any("\n" in cell for cell in rows[0].cells):
        return False
    return _words(row.cells for row in rows[1:]).isdisjoint(_words([rows[0].cells]))


def _starts_with_id_heading(cells: list[str]) -> bool:
    first, *others = cells
    if not any(others) or _counts(cells):
        return False
    if others[0] == "0" and not first.isdecimal() and _counts(others):
        return True
    return not first or heads_names(first) or heads_baskets(first) or first.lower() == "item(s)"


def _with_ids_apart(rows: list[list[str]]) -> list[list[str]]:
    """Rows such as `T1: tea, jam` with the id in a cell of its own."""
    parts = [found for row in rows if (found := _ID_AND_ITEM.fullmatch(row[0]))]
    if len(rows) < 2 or len({found[1] for found in parts}) < len(rows):
        return rows
    return [[found[1], found[2], *row[1:]] for found, row in zip(parts, rows, strict=True)]


def _counts(cells: Sequence[str]) -> bool:
    """Whether cells count up under one stem, as 0, 1, 2 and V1, V2, V3 do."""
    parts = [found for cell in cells if (found := _NUMBERED.fullmatch(cell))]
    steps = (a[1] == b[1] and int(a[2]) + 1 == int(b[2]) for a, b in pairwise(parts))
    return len(parts) == len(cells) > 1 and all(steps)


def _words(rows: Iterable[list[str]]) -> set[str]:
    """All cells, and the items that they would hold if they were packed."""
    cells = set(chain.from_iterable(rows)) - {""}
    return cells.union(*(_unpacked(cell, ",") for cell in cells if "," in cell))


def _without_padding(rows: list[list[str]]) -> list[list[str]]:
    """Rows without the NA with which R and others fill all of them up to one length."""
    if len(set(map(len, rows))) != 1 or not all(map(all, rows)) or rows[0][-1:] == rows[0]:
        return rows
    filled = [[cell for cell in row if cell not in PADDING] for row in rows]
    only_at_ends = all(
        own and own == row[: len(own)] for own, row in zip(filled, rows, strict=True)
    )
    return filled if only_at_ends else rows


def _separator(rows: list[list[str]], may_be_space: bool) -> str | None:
    if any(len(row) > 1 for row in rows):
        return None
    cells = list(chain.from_iterable(rows))
    if counts := Counter(_SEPARATOR.findall("".join(cells))):
        return counts.most_common(1)[0][0]
    return " " if may_be_space and items_wander([cell.split() for cell in cells]) else None


def _unpacked(cell: str, separator: str) -> list[str]:
    """The items of `tea,jam`, of `{tea,jam}` as arules writes it, or of Python's list."""
    if inner := _BRACKETED.fullmatch(cell):
        cell = inner[1] or inner[2] or ""
        if cell[:1] in ("'", '"'):
            return [single or double for single, double in _QUOTED_ITEM.findall(cell)]
    return [item.strip() for item in cell.split(separator)]
