"""Galicia's XML for a binary context (`.bin.xml`), in its older and its newer form."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from fca.contexts.context import Context
from fca.formats.markup import root_of, text_of
from fca.formats.parts import chosen, distinct, from_places
from fca.formats.source import Source
from fca.runtime.envelope import expecting

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


class Form(NamedTuple):
    """The tags and keys of one form. Each pair is for objects and for attributes."""

    names: tuple[str, str]
    counts: tuple[str, str]
    cross: str
    ends: tuple[str, str]


FORMS = {
    "BinaryContext": Form(
        ("Object", "Attribute"), ("numberObj", "numberAtt"), "BinRel", ("idxO", "idxA")
    ),
    "BIN": Form(("OBJS/OBJ", "ATTS/ATT"), ("nbObj", "nbAtt"), "RELS/REL", ("idObj", "idAtt")),
}


def read(source: Source) -> Context:
    root = root_of(source, "Galicia_Document", "BIN", "FAM")
    contexts = [element for element in (root, *root) if element.tag in FORMS]
    titles = [each.get("name") or each.findtext("Name", "").strip() for each in contexts]
    context = chosen(source, contexts, titles)
    form = FORMS[context.tag]
    objects, object_places = _names(source, context, form, 0)
    attributes, attribute_places = _names(source, context, form, 1)
    rows: list[list[int]] = [[] for _ in objects]
    with expecting("a Galicia context"):
        for cross in context.findall(form.cross):
            row, column = (cross.attrib[key].strip() for key in form.ends)
            rows[object_places[row]].append(attribute_places[column])
    return from_places(objects, attributes, rows)


def _names(
    source: Source, context: Element, form: Form, side: int
) -> tuple[list[str], dict[str, int]]:
    """The names of the objects or of the attributes, and the position of each id."""
    kind, key, found = ("object", "attribute")[side], form.counts[side], form.names[side]
    elements = context.findall(found)
    if context.get(key, str(len(elements))) != str(len(elements)):
        raise source.error(f"{key} is {context.get(key):.20}, but {len(elements)} are listed")
    places = {element.get("id", str(place)): place for place, element in enumerate(elements)}
    if len(places) < len(elements):
        raise source.error(f"two {kind}s have the same id")
    return distinct(source, [text_of(source, each, kind) for each in elements], None, kind), places
