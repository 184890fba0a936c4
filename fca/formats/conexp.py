"""ConExp's XML, versions 1 and 2. Of a saved diagram, only the places of the nodes are read."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from fca.contexts.context import Context
from fca.formats.markup import root_of, text_of
from fca.formats.parts import NOT_IN_XML, chosen, crosses_of, distinct, from_places, names_of
from fca.formats.source import Source
from fca.runtime.envelope import expecting

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def recognises(source: Source) -> bool:
    return "<ConceptualSystem" in source.text[:1000]


def _context(source: Source, root: Element) -> Element:
    contexts = root.findall("Contexts/Context")
    context = chosen(source, contexts, [str(number + 1) for number in range(len(contexts))])
    if context.get("Type", "Binary") != "Binary":
        raise source.error(f"the context is of the type {context.get('Type')!r}, not binary")
    return context


def read(source: Source) -> Context:
    context = _context(source, root_of(source, "ConceptualSystem"))
    attributes, objects = context.findall("Attributes/Attribute"), context.findall("Objects/Object")
    places = {attribute.get("Identifier"): place for place, attribute in enumerate(attributes)}
    if len(places) != len(attributes):
        raise source.error("two attributes have the same identifier")
    try:
        rows = [
            [places[has.get("AttributeIdentifier")] for has in each.findall("Intent/HasAttribute")]
            for each in objects
        ]
    except KeyError as error:
        raise source.error(f"no attribute has the identifier {error}") from None
    return from_places(
        _names(source, objects, "object"), _names(source, attributes, "attribute"), rows
    )


def _names(source: Source, elements: list[Element], kind: str) -> list[str]:
    names = [text_of(source, each.find("Name"), kind) for each in elements]
    return distinct(source, names, None, kind)


def read_figures(source: Source) -> list[tuple[list[str], float, float]]:
    """The intent, x and y of each node of the file's largest diagram. Its y grows downwards."""
    root = root_of(source, "ConceptualSystem")
    names = {
        attribute.get("Identifier"): text_of(source, attribute.find("Name"), "attribute")
        for attribute in _context(source, root).findall("Attributes/Attribute")
    }
    diagrams = root.findall("Lattices/Lattice/LineDiagram/ConceptFigures")
    figures = []
    with expecting("a diagram of ConExp"):
        for figure in max(diagrams, key=len) if diagrams else ():
            intent = [has.attrib["AttributeIdentifier"] for has in figure.iter("HasAttribute")]
            [point] = figure.iter("Point2D")
            x, y = float(point.attrib["x"]), float(point.attrib["y"])
            figures.append(([names[identifier] for identifier in intent], x, y))
    if not figures:
        raise source.error("the file holds no arranged diagram")
    return figures


def write(context: Context) -> Iterator[str]:
    objects, attributes = names_of(context, NOT_IN_XML)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<ConceptualSystem>'
    yield '<Version MajorNumber="1" MinorNumber="0" />'
    yield '<Contexts><Context Identifier="0" Type="Binary"><Attributes>'
    for place, name in enumerate(attributes):
        yield f'<Attribute Identifier="{place}"><Name>{escape(name, False)}</Name></Attribute>'
    yield "</Attributes><Objects>"
    for name, places in zip(objects, crosses_of(context), strict=True):
        intent = "".join(f'<HasAttribute AttributeIdentifier="{place}" />' for place in places)
        yield f"<Object><Name>{escape(name, False)}</Name><Intent>{intent}</Intent></Object>"
    yield "</Objects></Context></Contexts>"
    yield '<RecalculationPolicy Value="Clear" /><Lattices /></ConceptualSystem>\n'
