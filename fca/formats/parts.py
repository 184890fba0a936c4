"""Between a binary context and the parts that formats store: names as text, and rows of crosses."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from fca.bits.incidence import Incidence
from fca.contexts.context import Context
from fca.contexts.names import checked_names
from fca.errors import InputError
from fca.formats.source import Source

NOT_ON_A_LINE = r"\A\Z|\A[\s\ufeff]|\s\Z|[\0\r\n]"
NOT_IN_XML = r"\A\Z|\A\s|\s\Z|[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]"


def texts(names: Iterable[Hashable], kind: str, forbidden: str | None = None) -> list[str]:
    """Names as text. Raises for one that matches `forbidden`, or that two names have in common."""
    found = list(map(str, names))
    for text in filter(re.compile(forbidden).search, found) if forbidden else ():
        raise InputError(f"it cannot hold the {kind} {text!r:.80}; rename that, or write .json")
    checked_names(found, len(found), kind)
    return found


def names_of(context: Context, forbidden: str | None = None) -> tuple[list[str], list[str]]:
    """The texts of the objects and of the attributes."""
    objects = texts(context.objects, "object", forbidden)
    return objects, texts(context.attributes, "attribute", forbidden)


def crosses_of(context: Context) -> Iterator[list[int]]:
    """The positions of each object's attributes."""
    return (context.incidence.row(row).tolist() for row in range(len(context)))


def marks_of(context: Context, cross: str, blank: str) -> Iterator[list[str]]:
    """A mark for each cell of each row."""
    for places in crosses_of(context):
        marks = [blank] * len(context.attributes)
        for place in places:
            marks[place] = cross
        yield marks


def require_used(context: Context) -> None:
    """Raise for an attribute that a format would lose because it lists only crosses."""
    counts = np.bincount(context.incidence.indices, minlength=len(context.attributes))
    if not counts.all():
        name = context.attributes[int(counts.argmin())]
        raise InputError(f"it cannot hold the attribute {name!r}, which no object has")


def from_places(objects: list[Any], attributes: list[Any], rows: list[Any]) -> Context:
    """A context from the positions of each object's attributes, as a file gives them."""
    if len(rows) != len(objects):
        raise InputError(f"there are {len(rows)} rows for {len(objects)} objects")
    places = [place for row in rows for place in row]
    for place in places:
        if type(place) is not int or not 0 <= place < len(attributes):
            raise InputError(f"{place!r:.40} is not the position of one of the attributes")
    incidence = Incidence.from_lengths(list(map(len, rows)), np.array(places), len(attributes))
    return Context(incidence, objects, attributes)


def from_lists(lists: dict[str, list[str]], unused: Iterable[str] = ()) -> Context:
    """A context from each object's attributes, which are sorted as the file gives them no order."""
    return Context.from_sets(lists, natural_order(chain(unused, *lists.values())))


def listed(data: Any) -> list[Any]:
    """A part of a JSON document that must be a list."""
    if not isinstance(data, list):
        raise InputError(f"expected a list, not {data!r:.40}")
    return data


def as_json(data: Any) -> Iterator[str]:
    """A document in ASCII, which every program reads the same under every locale."""
    import json

    yield json.dumps(data, separators=(",", ":"), allow_nan=False) + "\n"


def distinct(
    source: Source, names: Sequence[str], lines: Sequence[int], kind: str, advice: str = ""
) -> None:
    """Raise, with both lines, if a name occurs twice."""
    first: dict[str, int] = {}
    for place, name in enumerate(names):
        if first.setdefault(name, place) != place:
            both = f"on lines {lines[first[name]]} and {lines[place]}"
            raise source.error(
                f"the {kind} name {name!r} occurs twice: {both}{advice}", lines[place]
            )


def natural_order(names: Iterable[Any]) -> list[Any]:
    """Distinct names, sorted with a2 before a10, for the formats that give them no order."""

    def key(name: Any) -> tuple[list[Any], str]:
        parts: list[Any] = re.split(r"([0-9]+)", str(name))
        parts[1::2] = [(len(digits), digits) for digits in parts[1::2]]
        return parts, repr(name)

    return sorted(set(names), key=key)
