"""The JSON of FCApy and LatViz: the names, and then the positions of each object's crosses."""

from __future__ import annotations

from collections.abc import Iterator

from fca.contexts.context import Context
from fca.formats.parts import as_json, crosses_of, from_places, listed, names_of
from fca.formats.source import Source
from fca.runtime.envelope import expecting


def recognises(source: Source) -> bool:
    return source.text.lstrip().startswith("[") and '"ObjNames"' in source.text


def read(source: Source) -> Context:
    with expecting("a binary context of FCApy"):
        names, body = source.json
        rows = [listed(row["Inds"]) for row in listed(body["Data"])]
        counts = [body.get("Count"), *(row.get("Count") for row in body["Data"])]
        for count, items in zip(counts, [rows, *rows], strict=True):
            if count not in (None, len(items)):
                raise source.error(f"a Count is {count!r:.20}, but {len(items)} are listed")
        return from_places(listed(names["ObjNames"]), listed(names["Params"]["AttrNames"]), rows)


def write(context: Context) -> Iterator[str]:
    objects, attributes = names_of(context)
    rows = [{"Count": len(places), "Inds": places} for places in crosses_of(context)]
    names = {"ObjNames": objects, "Params": {"AttrNames": attributes}}
    return as_json([names, {"Count": len(rows), "Data": rows}])
