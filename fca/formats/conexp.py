"""ConExp's XML, versions 1 and 2. Of a saved diagram, only the places of the nodes are read."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from fca.contexts.context import Context
from fca.formats.markup import root_of, text_of
from fca.formats.parts import NOT_IN_XML, crosses_of, from_places, names_of
from fca.formats.source import Source
from fca.runtime.envelope import expecting

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def recognises(source: Source) -> bool:
    return "<ConceptualSystem" in source.text[:1000]


def _chosen(source: Source, root: Element) -> Element:
    contexts = root.findall("Contexts/Context")
    numbered = {str(number): context for number, context in enumerate(contexts, 1)}
    only = "1" if len(contexts) == 1 else None
    context = numbered.get(str(source.options.get("sheet") or only))
    if context is None:
        advice = "; choose one by its number with --sheet" if contexts else ""
        raise source.error(f"the file holds {len(contexts)} contexts{advice}")
    if context.get("Type", "Binary") != "Binary":
        raise source.error(f"the context is of the type {context.get('Type')!r}, not binary")
    return context


def read(source: Source) -> Context:
    context = _chosen(source, root_of(source, "ConceptualSystem"))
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
        [text_of(source, each.find("Name"), "object") for each in objects],
        [text_of(source, each.find("Name"), "attribute") for each in attributes],
        rows,
    )


def read_figures(source: Source) -> list[tuple[list[str], float, float]]:
    """The intent, x and y of each node of the file's largest diagram. Its y grows downwards."""
    root = root_of(source, "ConceptualSystem")
    names = {
        attribute.get("Identifier"): text_of(source, attribute.find("Name"), "attribute")
        for attribute in _chosen(source, root).findall("Attributes/Attribute")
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
