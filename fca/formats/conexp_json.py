"""conexp-clj's JSON: version 1.1 with pairs, and version 1.0 with an adjacency list."""

from __future__ import annotations

from collections.abc import Iterator

from fca.contexts.context import Context
from fca.contexts.names import checked_names, places_of
from fca.formats.parts import as_json, crosses_of, listed, names_of, natural_order
from fca.formats.source import Source
from fca.runtime.envelope import expecting


def recognises(source: Source) -> bool:
    return source.has_key("incidence") or source.has_key("adjacency-list")


def read(source: Source) -> Context:
    data = source.json
    with expecting("a context of conexp-clj"):
        if "adjacency-list" in data:
            entries = listed(data["adjacency-list"])
            pairs = [(e["object"], name) for e in entries for name in listed(e["attributes"])]
            names = checked_names([entry["object"] for entry in entries], len(entries), "object")
            objects = natural_order(names)
        else:
            objects = listed(data["objects"])
            pairs = [tuple(listed(pair)) for pair in listed(data["incidence"])]
        rows: list[list[object]] = [[] for _ in checked_names(objects, len(objects), "object")]
        places = {name: place for place, name in enumerate(objects)}
        owners = places_of([name for name, _ in pairs], places, "object")
        for place, (_, attribute) in zip(owners, pairs, strict=True):
            rows[place].append(attribute)
        return Context.from_sets(dict(zip(objects, rows, strict=True)), listed(data["attributes"]))


def write(context: Context) -> Iterator[str]:
    objects, attributes = names_of(context)
    rows = zip(objects, crosses_of(context), strict=True)
    pairs = [[name, attributes[place]] for name, places in rows for place in places]
    return as_json({"objects": objects, "attributes": attributes, "incidence": pairs})
