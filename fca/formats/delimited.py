"""Text with a delimiter between cells, as rows of cells and back."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from sys import intern

from fca.formats.source import Source

DELIMITERS = "\t;|,"  # the earlier wins a tie, as commas also stand in numbers and in names
NOT_IN_A_CELL = r"\A\Z|\A[\s\ufeff]|\s\Z|[\0\r]|(?s:\A.{100000})"
SAMPLE = 1 << 16

_QUOTED = re.compile(r'(?<![^\n,;\t| ])"(?:[^"]|"")*+"')
_NEEDS_QUOTES = re.compile(r'[,;\t|"\n]|\A(?:[#%]|//|sep=)')
# A sign before one plain word, as in the features +high and -1, can neither call nor refer.
_FORMULA = re.compile(r"'*(?:[=@]|[+-](?!(?![A-Za-z]{1,3}\d+\Z)[\w.]*(?:e[+-]\d+)?\Z))")

NOT_UNQUOTED = rf"{NOT_IN_A_CELL}|{_NEEDS_QUOTES.pattern}|\A{_FORMULA.pattern}"


def split(source: Source, usual: str) -> tuple[list[list[str]], list[int], str]:
    """The rows of stripped cells, the line on which each starts, and the delimiter."""
    text, delimiter = source.text, source.options.get("delimiter")
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text, delimiter = text[declared.end() - 1 :], delimiter or declared[1]
    delimiter = {"tab": "\t", "\\t": "\t"}.get(delimiter or "", delimiter) or _guess(text, usual)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise source.error(f"the delimiter must be one character, not {delimiter!r}")
    # The text holds no NUL, so a quote that is never closed shows by swallowing this last row.
    reader = csv.reader(io.StringIO(f"{text}\n\0"), delimiter=delimiter, skipinitialspace=True)
    rows, lines = [], [1]
    try:
        for row in reader:
            rows.append(list(map(intern, map(str.strip, row))))  # most cells repeat
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise source.error(
            f"a quote is not closed, or a cell is huge: {error}", lines[-1]
        ) from None
    if rows.pop() != ["\0"]:
        raise source.error("a quote is not closed", lines[-2])
    if "'" in text:
        rows = [[c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in row] for row in rows]
    return rows, lines[: len(rows)], delimiter


def join(rows: Iterable[Iterable[object]], delimiter: str) -> Iterator[str]:
    """Lines of cells. An apostrophe goes before text that a spreadsheet would run as a formula."""
    for row in rows:
        yield (delimiter.join(map(_cell, row)) or '""') + "\n"


def _cell(value: object) -> str:
    text = str(value)
    if len(text) < 2 and text in "X":
        return text
    if _FORMULA.match(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _guess(text: str, usual: str) -> str:
    """The delimiter that the most lines have equally often."""
    sample = text[: text.find("\n", SAMPLE) + 1 or None]
    lines = [line for line in _QUOTED.sub("q", sample).split("\n") if line.strip(" ")]
    lines = [line for line in lines if not line.startswith("#")] or lines

    def score(delimiter: str) -> int:
        counts = Counter(line.count(delimiter) for line in lines)
        del counts[0]
        return max(counts.values(), default=0)

    best = max(DELIMITERS, key=score)
    return best if score(best) > (len(lines) > 4) else usual
