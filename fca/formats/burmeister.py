"""Burmeister's format: `B`, a title, two counts, the names, and rows of `X` and `.`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from fca.contexts.context import Context
from fca.formats.matrix import context_of, count, filled_lines
from fca.formats.parts import NOT_ON_A_LINE, marks_of, names_of
from fca.formats.source import Source


def recognises(source: Source) -> bool:
    return bool(re.match(r"\s*B *\n(.*\n)? *\d+ *\n *\d+ *\n", source.text))


def read(source: Source) -> Context:
    lines = filled_lines(source)
    while lines and lines[0][1].startswith(("#", "%")):
        del lines[0]
    if not lines or lines[0][1] != "B":
        raise source.error("a Burmeister file starts with the line B", lines[0][0] if lines else 1)
    start = 2 if _has_title(lines) else 1
    if len(lines) < start + 2:
        raise source.error("the file ends before the numbers of objects and attributes")
    height = count(source, lines[start], "objects")
    width = count(source, lines[start + 1], "attributes")
    body, expected = lines[start + 2 :], _body_length(height, width)
    if len(body) != expected:
        raise source.error(
            f"the header says {height:,} objects and {width:,} attributes, which take "
            f"{expected:,} lines of names and rows, but {len(body):,} follow",
            lines[start][0],
        )
    return context_of(source, body[:height], body[height : height + width], body[height + width :])


def write(context: Context) -> Iterator[str]:
    objects, attributes = names_of(context, NOT_ON_A_LINE)
    yield "\n".join(
        ["B", "", str(len(objects)), str(len(attributes)), "", *objects, *attributes, ""]
    )
    for marks in marks_of(context, "X", "."):
        yield "".join(marks) + "\n"


def _body_length(height: int, width: int) -> int:
    return height + width + (height if width else 0)


def _has_title(lines: list[tuple[int, str]]) -> bool:
    """A title that is a number stands right below the `B`, and the counts after it fit the file."""
    numbers = [int(text) if re.fullmatch("[0-9]{1,19}", text) else None for _, text in lines[1:4]]
    match numbers:
        case [None, *_]:
            return True
        case [_, int(height), int(width)] if lines[1][0] == lines[0][0] + 1:
            return len(lines) - 4 == _body_length(height, width)
    return False
