"""Weka's ARFF, dense or sparse. Its columns are of the kinds that it declares."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime

from fca.formats.matrix import Line, filled_lines
from fca.formats.source import Source
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import MARKS
from fca.formats.tabular.table import Table

KINDS = {"numeric": "number", "real": "number", "integer": "number", "date": "date"}

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(
    rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*"
    rf"(?:\{{((?:{_QUOTED}|[^}}])*+)\}}|(\w+)\s*({_QUOTED}|[^\s%]*))",
    re.I,
)
_BEFORE_COMMENT = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%])*+")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*[\d.eE+-]+\s*\}[\s,]*\Z")
_VALUE = re.compile(rf"""\s*+((?:\d+\s+)?(?:{_QUOTED})|[^,'"][^,]*+|)\s*+(,|\Z)""")
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

# Java's letters for the parts of a date, as those of strptime. A run of any other length is as one.
_DATE_PARTS = {"yy": "y", "y": "Y", "Y": "Y", "MMMM": "B", "MMM": "b", "M": "m", "d": "d", "D": "j"}
_DATE_PARTS |= {"H": "H", "k": "H", "h": "I", "m": "M", "s": "S", "S": "f", "a": "p"}
_DATE_PARTS |= {"EEEE": "A", "E": "a", "z": "Z", "Z": "z", "X": "z"}


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str
    labels: dict[str, None] | None = None
    date_format: str = ""


def recognises(source: Source) -> bool:
    return bool(re.match(r"(?:\s*+%.*)*+\s*+@relation", source.text, re.I))


def read_grid(source: Source) -> Grid:
    lines = [line for line in filled_lines(source) if not line[1].startswith("%")]
    start = next((at for at, (_, text) in enumerate(lines) if text[:5].lower() == "@data"), None)
    if start is None:
        raise source.error("there is no @data line")
    heads = [line for line in lines[:start] if line[1][:9].lower() != "@relation"]
    attributes, body = [_attribute(source, line) for line in heads], lines[start + 1 :]
    if not attributes:
        raise source.error("there is no @attribute line")
    source.check_cells(len(attributes) * len(body))
    binary = all(a.labels and {label.lower() for label in a.labels} <= MARKS for a in attributes)
    return Grid(
        source,
        [attribute.name for attribute in attributes],
        [_row(source, line, attributes) for line in body],
        [number for number, _ in body],
        ".",
        declared={a.name: "cross" if binary else a.kind for a in attributes},
        free_text=[a.name for a in attributes[:1] if a.kind == "label" and a.labels is None],
    )


def read_table(source: Source, target: str | None) -> Table:
    return Table.of(read_grid(source), target)


def _attribute(source: Source, line: Line) -> Attribute:
    number, text = line
    if not (parts := _ATTRIBUTE.match(text)):
        raise source.error(f"expected @attribute NAME TYPE, not {text!r:.40}", number)
    name, labels, word = _unquoted(parts[1]), parts[2], (parts[3] or "").lower()
    if labels is not None:
        values = _between_commas(labels) if "," in labels else []
        values = list(filter(None, values)) or _words(source, number, labels)
        return Attribute(name, "label", dict.fromkeys(map(_unquoted, values)))
    if word not in (*KINDS, "string"):
        raise source.error(f"attributes of the type {word!r:.40} cannot be read", number)
    return Attribute(name, KINDS.get(word, "label"), None, _unquoted(parts[4]) * (word == "date"))


def _row(source: Source, line: Line, attributes: list[Attribute]) -> list[str]:
    number, text = line
    if "%" in text:
        text = _BEFORE_COMMENT.match(text)[0].strip()  # type: ignore[index]  # it always matches
    text = _WEIGHT.sub("", text) if "}" in text else text
    if text.startswith("{") and (sparse := text.rstrip(", \t")).endswith("}"):
        cells = _sparse_cells(source, number, sparse[1:-1], attributes)
    else:
        values = _between_commas(text)
        if len(values) > len(attributes) and not any(values[len(attributes) :]):
            del values[len(attributes) :]
        if len(values) != len(attributes):
            values = _words(source, number, text)
        cells = list(map(_unquoted, values))
    if len(cells) != len(attributes):
        message = f"this row has {len(cells)} cells, but the header has {len(attributes)}"
        raise source.error(message, number)
    for place, (cell, attribute) in enumerate(zip(cells, attributes, strict=True)):
        if attribute.labels and cell not in attribute.labels and cell != "?":
            raise source.error(
                f"{cell!r:.40} is not a declared value of {attribute.name!r}", number
            )
        if attribute.date_format and cell != "?":
            cells[place] = _date(source, number, cell, attribute.date_format)
    return cells


def _sparse_cells(source: Source, number: int, text: str, attributes: list[Attribute]) -> list[str]:
    cells = [next(iter(attribute.labels or "0")) for attribute in attributes]
    words = _words(source, number, text)
    paired = len(words) % 2 == 0 and all(map(str.isdecimal, words[::2]))
    entries = map(" ".join, zip(words[::2], words[1::2], strict=False)) if paired else None
    for entry in entries or filter(None, _between_commas(text) or [text]):
        parts = re.fullmatch(r"([0-9]{1,9})\s+(.+)", entry)
        if not parts or int(parts[1]) >= len(cells):
            raise source.error(f"{entry!r:.40} is not a column's number and a value", number)
        cells[int(parts[1])] = _unquoted(parts[2])
    return cells


def _between_commas(text: str) -> list[str]:
    """The values between commas, with their quotes; none if the quotes do not allow that."""
    values, start = [], 0
    while found := _VALUE.match(text, start):
        values.append(found[1].strip())
        if found[2] != ",":
            return values
        start = found.end()
    return []


def _words(source: Source, number: int, text: str) -> list[str]:
    """The values as Weka finds them, between any commas, spaces and tabs."""
    words = _WORD.findall(text)
    if any(word[0] in "'\"" and not re.fullmatch(_QUOTED, word) for word in words):
        raise source.error("a quote is not closed", number)
    return words


def _unquoted(value: str) -> str:
    if not value.startswith(("'", '"')):
        return value
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), value[1:-1])


def _date(source: Source, number: int, cell: str, java_format: str) -> str:
    """A date in the declared format, as ISO text."""

    def translated(part: re.Match[str]) -> str:
        if part[1]:
            return f"%{_DATE_PARTS.get(part[0]) or _DATE_PARTS.get(part[1], '?')}"
        return (part[0].strip("'") or "'").replace("%", "%%")

    try:
        format = re.sub(r"([A-Za-z])\1*|'[^']*'|%", translated, java_format)
        return datetime.strptime(cell, format).isoformat()
    except (ValueError, re.error):
        message = f"{cell!r:.40} is not a date of the declared form {java_format!r:.40}"
        raise source.error(message, number) from None
