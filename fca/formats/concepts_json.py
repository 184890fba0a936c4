"""The JSON of the package `concepts`. A lattice in it is not read."""

from __future__ import annotations

from collections.abc import Iterator

from fca.contexts.context import Context
from fca.formats.parts import as_json, crosses_of, from_places, listed, names_of
from fca.formats.source import Source
from fca.runtime.envelope import expecting


def recognises(source: Source) -> bool:
    return source.has_key("properties")


def read(source: Source) -> Context:
    with expecting("a context of the package concepts"):
        objects, attributes, rows = (source.json[k] for k in ("objects", "properties", "context"))
        return from_places(listed(objects), listed(attributes), list(map(listed, listed(rows))))


def write(context: Context) -> Iterator[str]:
    objects, attributes = names_of(context)
    rows = list(crosses_of(context))
    return as_json({"objects": objects, "properties": attributes, "context": rows})
