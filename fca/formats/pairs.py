"""Pairs: an object and one of its attributes on each line, with or without a heading.

A line with one of the two left empty stands for a name without any cross.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fca.contexts.context import Context
from fca.formats.delimited import NOT_IN_A_CELL, Delimited, join
from fca.formats.parts import crosses_of, from_lists, names_of
from fca.formats.source import Source
from fca.formats.tabular.marks import MARKS, NO_VALUE
from fca.formats.tabular.numbers import numeral

HEADING = ["Objects", "Attributes"]

_TWO_CELLS = re.compile(r'\s*+(?:"(?:[^"]|"")*+"|[^,;\t|\n]*+)[,;\t|] *(?:"|[^,;\t|\n]*+$)', re.M)


def recognises(source: Source) -> bool:
    about_columns = any(
        source.options.get(key) is not None for key in ("header", "names", "item", "fuzzy")
    )
    if about_columns or source.options.get("kinds") or not _TWO_CELLS.match(source.text):
        return False
    rows = [row for row in Delimited.of(source, ",").rows()[0] if any(row)]
    return bool(rows) and len(rows[0]) == 2 and (is_heading(rows[0]) or _starts_as_pairs(rows))


def read(source: Source) -> Context:
    cells, lines = Delimited.of(source, ",").rows()
    rows = [(line, row) for line, row in zip(lines, cells, strict=True) if any(row)]
    while rows and len(rows[0][1]) == 1 and rows[0][1][0].startswith(("#", "%")):
        del rows[0]
    header = source.options.get("header")
    if header is None:
        header = rows[0][0] if rows and is_heading(rows[0][1]) else 0
    lists: dict[str, list[str]] = {}
    for line, row in rows:
        if line > header:
            if len(row) < 2 or any(row[2:]):
                raise source.error(f"a pair has 2 cells, but this row has {len(row)}", line)
            lists.setdefault(row[0], []).extend(filter(None, row[1:2]))
    unused = lists.pop("", [])
    return from_lists(lists, unused)


def write(context: Context) -> Iterator[str]:
    rows = list(pairs_of(context))
    plain = bool(rows) and _starts_as_pairs(rows) and not is_heading(rows[0])
    return join(rows if plain else [HEADING, *rows], ",")


def pairs_of(context: Context) -> Iterator[list[str]]:
    objects, attributes = names_of(context, NOT_IN_A_CELL)
    unused = dict.fromkeys(range(len(attributes)))
    for name, places in zip(objects, crosses_of(context), strict=True):
        yield from [[name, attributes[place]] for place in places] or [[name, ""]]
        for place in places:
            unused.pop(place, None)
    yield from (["", attributes[place]] for place in unused)


def is_heading(row: Sequence[str]) -> bool:
    return [cell.lower().removesuffix("s") for cell in row] == ["object", "attribute"]


def _starts_as_pairs(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row is no header, as its object or attribute is there again."""
    (first, second), rest = rows[0], [row for row in rows[1:] if len(row) == 2]
    seconds = {row[1].lower() for row in rest}
    if not first or all(c in MARKS or c in NO_VALUE or numeral(c) for c in seconds):
        return False
    return any(row[0] == first or row[1] == second for row in rest)
