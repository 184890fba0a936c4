"""Galicia's XML for a binary context (`.bin.xml`)."""

from __future__ import annotations

from fca.contexts.context import Context
from fca.formats.markup import root_of, text_of
from fca.formats.parts import from_places
from fca.formats.source import Source
from fca.runtime.envelope import expecting


def read(source: Source) -> Context:
    contexts = root_of(source, "Galicia_Document").findall("BinaryContext")
    if len(contexts) != 1:
        raise source.error(f"the file holds {len(contexts)} binary contexts, not one")
    [context] = contexts
    objects = [text_of(source, each, "object") for each in context.findall("Object")]
    attributes = [text_of(source, each, "attribute") for each in context.findall("Attribute")]
    for key, names in ("numberObj", objects), ("numberAtt", attributes):
        if context.get(key, str(len(names))) != str(len(names)):
            raise source.error(f"{key} is {context.get(key):.20}, but {len(names)} are listed")
    rows: dict[str, list[int]] = {str(place): [] for place in range(len(objects))}
    with expecting("a Galicia context"):
        for cross in context.findall("BinRel"):
            rows[cross.attrib["idxO"]].append(int(cross.attrib["idxA"]))
    return from_places(objects, attributes, list(rows.values()))
