"""XML, parsed without entities and to a bounded depth."""

from __future__ import annotations

import io
import re
from typing import TYPE_CHECKING

from fca.formats.source import Source

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_DEPTH = 100


def root_of(source: Source, *tags: str) -> Element:
    """The document's root, which must have one of some tags."""
    from defusedxml import DefusedXmlException, ElementTree

    declared = re.match(rb"<\?xml[^>]*encoding=.(?!utf)", source.data, re.I)
    own_encoding = declared and not source.options.get("encoding")
    stream = io.BytesIO(source.data) if own_encoding else io.StringIO(source.text.lstrip())
    depth = 0
    try:
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                break
            root = element
    except DefusedXmlException:
        raise source.error("XML that declares entities is refused") from None
    except (SyntaxError, LookupError, ValueError) as error:
        raise source.error(f"the XML is damaged or cut short: {error}") from None
    if depth:
        raise source.error("the XML is nested too deeply")
    if root.tag not in tags:
        raise source.error(f"expected an XML document <{tags[0]}>, not <{root.tag:.40}>")
    return root


def text_of(source: Source, element: Element | None, what: str) -> str:
    """The name that an element holds."""
    if element is None or not (text := (element.text or "").strip()):
        raise source.error(f"an {what} has no name")
    return text
