"""Weka's ARFF, dense or sparse. Its columns are of the kinds that it declares."""

from __future__ import annotations

import re
from dataclasses import dataclass

from fca.formats.matrix import Line, filled_lines
from fca.formats.source import Source
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import MARKS
from fca.formats.tabular.table import Table

KINDS = {"numeric": "number", "real": "number", "integer": "number", "date": "date"}

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(?:\{{(.*)\}}|(\w+))", re.I)
_VALUE = re.compile(rf"""\s*+((?:\d+\s+)?(?:{_QUOTED})|[^,'"%][^,%]*+|)\s*+(,|%.*|\Z)""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str
    labels: dict[str, None] | None = None


def recognises(source: Source) -> bool:
    return bool(re.match(r"(?:\s*+%.*)*+\s*+@relation", source.text, re.I))


def read_table(source: Source, target: str | None) -> Table:
    lines = [line for line in filled_lines(source) if not line[1].startswith("%")]
    start = next((at for at, (_, text) in enumerate(lines) if text[:5].lower() == "@data"), None)
    if start is None:
        raise source.error("there is no @data line")
    heads = [line for line in lines[:start] if line[1][:9].lower() != "@relation"]
    attributes, body = [_attribute(source, line) for line in heads], lines[start + 1 :]
    if not attributes:
        raise source.error("there is no @attribute line")
    source.check_cells(len(attributes) * len(body))
    rows = [_row(source, line, attributes) for line in body]
    binary = all(a.labels and {label.lower() for label in a.labels} <= MARKS for a in attributes)
    declared = {a.name: "cross" if binary else a.kind for a in attributes}
    if attributes[0].kind == "label" and attributes[0].labels is None:
        del declared[attributes[0].name]  # a first column of strings may hold the names
    grid = Grid(source, [a.name for a in attributes], rows, [number for number, _ in body], ".")
    return Table.of(grid, target, declared)


def _attribute(source: Source, line: Line) -> Attribute:
    number, text = line
    if not (parts := _ATTRIBUTE.match(text)):
        raise source.error(f"expected @attribute NAME TYPE, not {text!r:.40}", number)
    name, labels, word = _unquoted(parts[1]), parts[2], (parts[3] or "").lower()
    if labels is not None:
        values = _values(source, number, labels)
        return Attribute(name, "label", dict.fromkeys(map(_unquoted, values)))
    if word not in (*KINDS, "string"):
        raise source.error(f"attributes of the type {word!r:.40} cannot be read", number)
    return Attribute(name, KINDS.get(word, "label"))


def _row(source: Source, line: Line, attributes: list[Attribute]) -> list[str]:
    number, text = line
    if text.startswith("{") and text.endswith("}"):
        cells = [next(iter(attribute.labels or "0")) for attribute in attributes]
        for entry in filter(None, _values(source, number, text[1:-1])):
            parts = re.fullmatch(r"([0-9]{1,9})\s+(.+)", entry)
            if not parts or int(parts[1]) >= len(cells):
                raise source.error(f"{entry!r:.40} is not a column's number and a value", number)
            cells[int(parts[1])] = _unquoted(parts[2])
    else:
        cells = list(map(_unquoted, _values(source, number, text)))
    if len(cells) != len(attributes):
        message = f"this row has {len(cells)} cells, but the header has {len(attributes)}"
        raise source.error(message, number)
    for cell, attribute in zip(cells, attributes, strict=True):
        if attribute.labels and cell not in attribute.labels and cell != "?":
            raise source.error(
                f"{cell!r:.40} is not a declared value of {attribute.name!r}", number
            )
    return cells


def _values(source: Source, number: int, text: str) -> list[str]:
    """The values between commas, with their quotes."""
    values, start = [], 0
    while found := _VALUE.match(text, start):
        values.append(found[1].strip())
        if found[2] != ",":
            return values
        start = found.end()
    raise source.error("a quote is not closed", number)


def _unquoted(value: str) -> str:
    if not value.startswith(("'", '"')):
        return value
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), value[1:-1])
