"""Galicia's SLF: two counts, and the sections of objects, attributes and rows of 0 and 1."""

from __future__ import annotations

from collections.abc import Iterator

from fca.contexts.context import Context
from fca.formats.matrix import context_of, count, filled_lines
from fca.formats.parts import NOT_ON_A_LINE, marks_of, names_of
from fca.formats.source import Source


def recognises(source: Source) -> bool:
    return source.text.lstrip()[:9].lower() == "[lattice]"


def read(source: Source) -> Context:
    lines = filled_lines(source)
    if len(lines) < 3 or not recognises(source):
        raise source.error("an SLF file starts with [Lattice] and two counts", 1)
    height, width = count(source, lines[1], "objects"), count(source, lines[2], "attributes")
    sections, start = [], 3
    for title, size in (
        ("[Objects]", height),
        ("[Attributes]", width),
        ("[relation]", width and height),
    ):
        if start >= len(lines) or lines[start][1].lower() != title.lower():
            raise source.error(
                f"the header says {height:,} objects and {width:,} attributes, but {title} is "
                "not where that puts it",
                lines[min(start, len(lines) - 1)][0],
            )
        sections.append(lines[start + 1 : start + 1 + size])
        start += 1 + size
    if start != len(lines):
        rows = len(lines) - height - width - 6
        message = f"the header says {height:,} objects, but there are {rows:,} rows"
        raise source.error(message, lines[1][0])
    return context_of(source, *sections)


def write(context: Context) -> Iterator[str]:
    objects, attributes = names_of(context, NOT_ON_A_LINE)
    yield f"[Lattice]\n{len(objects)}\n{len(attributes)}\n"
    yield "\n".join(["[Objects]", *objects, "[Attributes]", *attributes, "[relation]", ""])
    for marks in marks_of(context, "1 ", "0 "):
        yield "".join(marks) + "\n"
