"""Between a binary context and the parts that formats store: names as text, and rows of crosses."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, count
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
    source: Source, names: Sequence[str], lines: Sequence[int] | None, kind: str, advice: str = ""
) -> list[str]:
    """Names that all differ. One that occurs again is an error, or is numbered on request."""
    taken, found = set(names), list(names)
    first: dict[str, int] = {}
    numbers: dict[str, Iterator[int]] = {}
    for place, name in enumerate(names):
        if first.setdefault(name, place) == place:
            continue
        if not source.options.get("number_repeats"):
            both = f"as {kind} {first[name] + 1} and as {kind} {place + 1}"
            if lines and lines[first[name]] != lines[place]:
                both = f"on lines {lines[first[name]]} and {lines[place]}"
            message = f"the {kind} name {name!r} occurs twice: {both}{advice}"
            line = lines[place] if lines else None
            raise source.error(f"{message}; to keep both, give --number-repeats", line)
        while found[place] in taken:
            found[place] = f"{name} ({next(numbers.setdefault(name, count(2)))})"
        taken.add(found[place])
    return found


def chosen(source: Source, contexts: Sequence[Any], titles: Sequence[str]) -> Any:
    """A file's only context, or the one that the option `sheet` names by number or by title."""
    named = {str(number): context for number, context in enumerate(contexts, 1)}
    named |= dict(zip(titles, contexts, strict=True))
    wanted = str(source.options.get("sheet") or ("1" if len(contexts) == 1 else None))
    if wanted not in named:
        advice = f" {list(titles)!s:.300}; choose one by its number with --sheet" * bool(contexts)
        raise source.error(f"the file holds {len(contexts)} binary contexts{advice}")
    return named[wanted]


def natural_order(names: Iterable[Any]) -> list[Any]:
    """Distinct names, sorted with a2 before a10, for the formats that give them no order."""

    def key(name: Any) -> tuple[list[Any], str]:
        parts: list[Any] = re.split(r"([0-9]+)", str(name))
        parts[1::2] = [(len(digits), digits) for digits in parts[1::2]]
        return parts, repr(name)

    return sorted(set(names), key=key)
