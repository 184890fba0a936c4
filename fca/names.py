"""The names of objects or of attributes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

from fca.errors import InputError
from patterns.values import plain

Names = tuple[Any, ...]


def checked_names(names: Iterable[Hashable] | None, count: int, kind: str) -> Names:
    """`count` distinct names; the numbers from 0 if none are given."""
    if names is None:
        return tuple(range(count))
    listed = tuple(map(plain, names))
    if len(listed) != count:
        raise InputError(f"there are {len(listed)} {kind} names for {count} {kind}s")
    first: dict[Hashable, int] = {}
    for place, name in enumerate(listed):
        if not isinstance(name, Hashable):
            raise InputError(f"the {kind} name {name!r} is not hashable")
        if first.setdefault(name, place) != place:
            raise InputError(
                f"the {kind} name {name!r} occurs twice: "
                f"as {kind} {first[name] + 1} and as {kind} {place + 1}"
            )
    return listed


def places_of(names: Iterable[Hashable], places: dict[Any, int], kind: str) -> list[int]:
    """The positions of some names. A lone string is one name, not its letters."""
    try:
        return [places[name] for name in ([names] if isinstance(names, str) else names)]
    except KeyError as error:
        raise InputError(f"there is no {kind} {error.args[0]!r}") from None
