"""ConExp's object-attribute lists: `object:attribute;attribute` on each line."""

from __future__ import annotations

from collections.abc import Iterator

from fca.contexts.context import Context
from fca.formats.matrix import filled_lines
from fca.formats.parts import NOT_ON_A_LINE, crosses_of, distinct, from_lists, require_used, texts
from fca.formats.source import Source


def read(source: Source) -> Context:
    lines = [(n, text) for n, text in filled_lines(source) if ":" in text or text[0] not in "#%"]
    names, lists = [], []
    for number, text in lines:
        name, colon, listed = text.partition(":")
        if not (name and colon):
            raise source.error(f"expected object:attribute;attribute, not {text!r:.40}", number)
        names.append(name.strip())
        lists.append(list(filter(None, map(str.strip, listed.split(";")))))
    names = distinct(source, names, [number for number, _ in lines], "object")
    return from_lists(dict(zip(names, lists, strict=True)))


def write(context: Context) -> Iterator[str]:
    objects = texts(context.objects, "object", f"{NOT_ON_A_LINE}|:")
    attributes = texts(context.attributes, "attribute", f"{NOT_ON_A_LINE}|;")
    require_used(context)
    for name, places in zip(objects, crosses_of(context), strict=True):
        yield f"{name}:{';'.join(map(attributes.__getitem__, places))}\n"
