"""Burmeister's format: `B`, a title, two counts, the names, and rows of `X` and `.`.

conexp-clj's anonymous form is `A`, the two counts and the rows.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from fca.contexts.context import Context
from fca.formats.matrix import Line, context_of, count, filled_lines
from fca.formats.parts import NOT_ON_A_LINE, marks_of, names_of
from fca.formats.source import Source


def recognises(source: Source) -> bool:
    start = r"\s*(B *\n(.*\n)? *\d+ *\n *\d+ *\n|A *\n\d+ *\n\d+ *\n[Xx. ]*$)"
    return bool(re.match(start, source.text, re.M))


def read(source: Source) -> Context:
    lines = filled_lines(source)
    while lines and lines[0][1].startswith(("#", "%")):
        del lines[0]
    if not lines or lines[0][1] not in ("A", "B"):
        raise source.error("a Burmeister file starts with the line B", lines[0][0] if lines else 1)
    named = lines[0][1] == "B"
    start = 2 if named and _has_title(lines) else 1
    if len(lines) < start + 2:
        raise source.error("the file ends before the numbers of objects and attributes")
    height = count(source, lines[start], "objects")
    width = count(source, lines[start + 1], "attributes")
    end = start + 2 + (height + width) * named
    names, rows = lines[start + 2 : end], lines[end:]
    if len(lines) >= end and not _are_whole(rows, height, width):
        rows = _with_spaces_as_blanks(source, lines[end - 1][0], height, width) or rows
    expected = _body_length(height, width) - (height + width) * (not named)
    if len(names) + len(rows) != expected:
        raise source.error(
            f"the header says {height:,} objects and {width:,} attributes, which take "
            f"{expected:,} lines of names and rows, but {len(names) + len(rows):,} follow",
            lines[start][0],
        )
    if named:
        return context_of(source, names[:height], names[height:], rows)
    source.check_cells(height + width)
    objects, attributes = ([(0, str(at)) for at in range(size)] for size in (height, width))
    return context_of(source, objects, attributes, rows).numbered()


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


def _are_whole(rows: list[Line], height: int, width: int) -> bool:
    """Whether every cell has a mark of its own."""
    return len(rows) == height and all(len("".join(text.split())) == width for _, text in rows)


def _with_spaces_as_blanks(source: Source, after: int, height: int, width: int) -> list[Line]:
    """The rows after a line with a dot for each space, or none if they are not written so."""
    rows = list(enumerate(source.lines[after:], after + 1))
    while len(rows) > height and not rows[-1][1]:
        rows.pop()
    rows = rows[1:] if len(rows) > height and not rows[0][1] else rows
    fit = len(rows) == height and all(len(text.rstrip()) <= width for _, text in rows)
    if not fit or not any(" " in text[:width] for _, text in rows):
        return []
    if any("." in text and len(text) < width for _, text in rows):
        return []
    source.check_cells(height * width)
    return [(number, text.rstrip().ljust(width).replace(" ", ".")) for number, text in rows]
