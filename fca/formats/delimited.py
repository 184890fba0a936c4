"""Text with a delimiter between cells, as rows of cells and back."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from sys import intern

from fca.errors import InputError
from fca.formats.source import Source
from fca.formats.tabular.header import Row

DELIMITERS = "\t;|,"  # the earlier wins a tie, as commas also stand in numbers and in names
NOT_IN_A_CELL = r"\A\Z|\A[\s\ufeff]|\s\Z|[\0\r]|(?s:\A.{100000})"
SAMPLE, SAMPLE_LINES = 1 << 16, 300

_QUOTED = re.compile(r'(?<![^\n,;\t| ])"(?:[^"]|"")*+"')
_NEEDS_QUOTES = re.compile(r'[,;\t|"\n]|\A(?:[#%]|//|sep=)')
# A sign before one plain word, as in the features +high and -1, can neither call nor refer.
_FORMULA = re.compile(r"'*(?:[=@]|[+-](?!(?![A-Za-z]{1,3}\d+\Z)[\w.]*(?:e[+-]\d+)?\Z))")

NOT_UNQUOTED = rf"{NOT_IN_A_CELL}|{_NEEDS_QUOTES.pattern}|\A{_FORMULA.pattern}"


@dataclass(frozen=True)
class Delimited:
    """A file's text, and the delimiter that was given, declared or found."""

    source: Source
    text: str
    delimiter: str

    @classmethod
    def of(cls, source: Source, usual: str) -> Delimited:
        text, given = source.text, source.options.get("delimiter")
        if declared := re.match(r'"?sep=(.)"?\n', text):
            text, given = text[declared.end() - 1 :], given or declared[1]
        delimiter = {"tab": "\t", "\\t": "\t"}.get(given or "", given) or _guess(
            _start(text), usual
        )
        if len(delimiter) != 1 or delimiter in '"\r\n':
            raise source.error(f"the delimiter must be one character, not {delimiter!r}")
        return cls(source, text, delimiter)

    @property
    def usual_decimal(self) -> str | None:
        """Semicolons come from the countries that write 1.234 for a thousand and more."""
        return None if self.delimiter == ";" else "."

    def rows(self) -> tuple[list[list[str]], list[int]]:
        """The rows of stripped cells, and the line on which each starts."""
        return self.rows_in(self.text)

    def sample(self) -> list[Row]:
        """The first rows that are not empty; none if a quote is open where they end."""
        try:
            rows, lines = self.rows_in("\n".join(_start(self.text).split("\n")[:SAMPLE_LINES]))
        except InputError:
            return []
        return [Row(line, row) for line, row in zip(lines, rows, strict=True) if any(row)]

    def rows_in(self, text: str) -> tuple[list[list[str]], list[int]]:
        """`rows` for a part of the text."""
        # The text holds no NUL, so a quote that is never closed shows by swallowing this last row.
        stream = io.StringIO(f"{text}\n\0")
        reader = csv.reader(stream, delimiter=self.delimiter, skipinitialspace=True)
        rows, lines = [], [1]
        try:
            for row in reader:
                rows.append(list(map(intern, map(str.strip, row))))  # most cells repeat
                lines.append(reader.line_num + 1)
        except csv.Error as error:
            raise self.source.error(
                f"a quote is not closed, or a cell is huge: {error}", lines[-1]
            ) from None
        if rows.pop() != ["\0"]:
            raise self.source.error("a quote is not closed", lines[-2])
        return list(map(cleaned, rows)) if "'" in text else rows, lines[: len(rows)]


def cleaned(cells: list[str]) -> list[str]:
    """Cells without the spaces around them, and without the apostrophe that `join` may add."""
    return [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in map(str.strip, cells)]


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


def _start(text: str) -> str:
    return text[: text.find("\n", SAMPLE) + 1 or None]


@lru_cache(maxsize=1)
def _guess(sample: str, usual: str) -> str:
    """The delimiter that the most lines have equally often."""
    lines = [line for line in _QUOTED.sub("q", sample).split("\n") if line.strip(" ")]
    lines = [line for line in lines if not line.startswith("#")] or lines

    def score(delimiter: str) -> int:
        counts = Counter(line.count(delimiter) for line in lines)
        del counts[0]
        return max(counts.values(), default=0)

    best = max(DELIMITERS, key=score)
    is_in_a_title_only = score(best) == 1 and len(lines) > 4 and sum(best in n for n in lines) == 1
    return usual if not score(best) or is_in_a_title_only else best
