"""The names of objects or of attributes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from typing import Any

from fca.errors import InputError
from patterns.core.values import plain, sort_key

Names = tuple[Any, ...]
Renaming = Mapping[Any, Hashable] | Callable[[Any], Hashable] | Iterable[Hashable] | None


def checked_names(names: Iterable[Hashable] | None, count: int, kind: str) -> Names:
    """`count` distinct names; the numbers from 0 if none are given."""
    if names is None:
        return tuple(range(count))
    listed = tuple(names)
    if set(map(type, listed)) <= {int, str} and len(set(listed)) == len(listed) == count:
        return listed
    listed = tuple(map(plain, listed))
    if len(listed) != count:
        raise InputError(f"there are {len(listed)} {kind} names for {count} {kind}s")
    first: dict[Hashable, int] = {}
    for place, name in enumerate(listed):
        try:
            first.setdefault(name, place)
        except TypeError:
            raise InputError(f"the {kind} name {name!r} is not hashable") from None
        if first[name] != place:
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


def chosen_places(names: Iterable[Hashable] | None, places: dict[Any, int], kind: str) -> list[int]:
    """The distinct positions of some names, or of all. A set's come in the context's order."""
    found = list(dict.fromkeys(places_of(places if names is None else names, places, kind)))
    return sorted(found) if isinstance(names, Set) else found


def renamed(names: Names, change: Renaming, kind: str) -> Iterable[Hashable]:
    """Names after a change: a mapping of some of them, a function, or all the new ones."""
    if isinstance(change, Mapping):
        places_of(change, dict.fromkeys(names, 0), kind)
        return [change.get(name, name) for name in names]
    if callable(change):
        return map(change, names)
    return names if change is None else change


def require_same(first: Names, second: Names, kind: str) -> None:
    """Raise unless two contexts have the same names, in any order."""
    for name in sorted(set(first) ^ set(second), key=sort_key):
        raise InputError(f"the contexts need the same {kind}s, but only one has {name!r}")


def joined(first: Names, second: Names) -> Names | None:
    """The names of two contexts as one list; `None`, to number them anew, if both are numbered."""
    numbered = all(names == tuple(range(len(names))) for names in (first, second))
    return None if numbered else first + second
