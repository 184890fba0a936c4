"""The input of Lindig's Colibri: `object: attribute attribute;`, with comments after % or #."""

from __future__ import annotations

import re

from fca.contexts.context import Context
from fca.formats.parts import distinct, from_lists
from fca.formats.source import Source


def read(source: Source) -> Context:
    text = re.sub(r"(?<![^\s;])[%#].*", "", source.text)
    *entries, rest = text.split(";")
    names, lists, lines, line = [], [], [], 1
    for entry in entries:
        name, colon, listed = entry.partition(":")
        lines.append(line + entry.count("\n", 0, len(entry) - len(entry.lstrip())))
        if not (name.strip() and colon) or ":" in listed or "\n" in name.strip():
            raise source.error("expected object: attribute attribute;", lines[-1])
        names.append(name.strip())
        lists.append(listed.split())
        line += entry.count("\n")
    if rest.strip():
        raise source.error("the last entry lacks its semicolon", text.rstrip().count("\n") + 1)
    names = distinct(source, names, lines, "object")
    return from_lists(dict(zip(names, lists, strict=True)))
