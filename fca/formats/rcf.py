"""Galicia's family of contexts (`.rcf`): each has a title, two lines of names, and its rows."""

from __future__ import annotations

import re
from itertools import pairwise

from fca.contexts.context import Context
from fca.formats.matrix import Line, context_of
from fca.formats.parts import chosen
from fca.formats.source import Source

# The lines that stand between a section's title and its objects.
LEADS = {
    "[binary relation]": 1,
    "[binary alpha relation]": 1,
    "[scaling binary relation]": 1,
    "[inter object binary relation]": 3,
}
END = "[end relational context]"


def recognises(source: Source) -> bool:
    return bool(re.match(r"(?:\s*+#.*)*+\s*+\[Relational Context\]", source.text, re.I))


def read(source: Source) -> Context:
    lines = list(enumerate(map(str.strip, source.lines), 1))
    starts = [at for at, (_, text) in enumerate(lines) if text.lower() in (*LEADS, END)]
    sections = [
        lines[a:b] for a, b in pairwise([*starts, len(lines)]) if lines[a][1].lower() != END
    ]
    titles = ["".join(text for _, text in section[1:2]) for section in sections]
    (number, title), *rest = chosen(source, sections, titles)
    body = [line for line in rest[LEADS[title.lower()] :] if line[1]]
    if len(body) < 2:
        raise source.error("the relation lacks its lines of objects and attributes", number)
    objects, attributes, rows = _names(body[0]), _names(body[1]), body[2:]
    if len(rows) != len(objects):
        raise source.error(f"there are {len(objects):,} objects but {len(rows):,} rows", body[0][0])
    return context_of(source, objects, attributes, rows)


def _names(line: Line) -> list[Line]:
    return [(line[0], name.strip()) for name in line[1].split("|") if name.strip()]
