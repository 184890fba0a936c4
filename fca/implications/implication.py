"""One implication, and its text."""

from __future__ import annotations

import json
import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from fca.contexts.names import Names
from fca.errors import InputError
from patterns.core.values import sort_key

__all__ = ["Implication"]

NOTHING = "{}"
_NEEDS_QUOTES = re.compile(r'^$|^\{\}$|^["#\s]|\s$|\[\d+\]$|,|->|[\x00-\x1f]')
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_NAME = re.compile(rf"\s*({_QUOTED}(?=\s*(?:,|->|$))|.*?)\s*(,|->|$)", re.DOTALL)
_SUPPORT = re.compile(r"\s\[(\d{1,18})\]\s*$")


@dataclass(frozen=True, init=False, eq=False, slots=True)
class Implication:
    """Whatever has all attributes of `premise` has all those of `conclusion`.

    It unpacks as `premise, conclusion`. Two are equal if they name the same attributes.

    >>> print(Implication(["flies", "swims"], "bird"))
    flies, swims -> bird
    """

    premise: Names
    """Names of attributes or, for a pattern context, the texts of conditions."""

    conclusion: Names
    """What follows. The toolkit's own results do not repeat the premise here."""

    support: int | None
    """The number of objects that have the premise, where that is known."""

    def __init__(
        self,
        premise: Iterable[Hashable],
        conclusion: Iterable[Hashable],
        support: int | None = None,
    ) -> None:
        object.__setattr__(self, "premise", as_names(premise))
        object.__setattr__(self, "conclusion", as_names(conclusion))
        object.__setattr__(self, "support", support)

    def __iter__(self) -> Iterator[Names]:
        return iter((self.premise, self.conclusion))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Implication):
            return NotImplemented
        return [*map(set, self)] == [*map(set, other)]

    def __hash__(self) -> int:
        return hash(tuple(map(frozenset, self)))

    def __str__(self) -> str:
        return arrow(self.premise, self.conclusion)


ImplicationLike = Implication | tuple[Iterable[Hashable], Iterable[Hashable]] | str


def as_names(names: Iterable[Hashable]) -> Names:
    """A lone string is one name, and a set is put in an order that no hash seed changes."""
    if type(names) is tuple:
        return names
    if isinstance(names, set | frozenset):
        return tuple(sorted(names, key=sort_key))
    try:
        return (names,) if isinstance(names, str) else tuple(names)
    except TypeError:
        raise InputError(f"expected some attribute names, not {names!r}") from None


def as_implication(given: ImplicationLike) -> Implication:
    """An implication from itself, from a (premise, conclusion) pair or from its text."""
    match given:
        case Implication():
            return given
        case str():
            return _parse(given)
        case (premise, conclusion):
            return Implication(premise, conclusion)
    raise InputError(f"expected an implication or a (premise, conclusion) pair, not {given!r}")


def listing(names: Iterable[Hashable]) -> str:
    """Names between commas. One that could be misread there is quoted, as in JSON."""
    texts = [
        json.dumps(text, ensure_ascii=False) if _NEEDS_QUOTES.search(text) else text
        for text in map(str, names)
    ]
    return ", ".join(texts) or NOTHING


def arrow(premise: Names, conclusion: Names) -> str:
    return f"{listing(premise)} -> {listing(conclusion)}"


def parse_listings(text: str) -> list[list[str]]:
    """The inverse of `listing`, for each part of a text between arrows."""
    sides: list[list[str]] = [[]]
    for name, separator in _NAME.findall(text):
        if re.fullmatch(_QUOTED, name):
            try:
                sides[-1].append(json.loads(name))
            except ValueError:
                raise InputError(f"write a backslash twice inside quotes: {name}") from None
        elif name not in ("", NOTHING):
            sides[-1].append(name)
        if separator == "->":
            sides.append([])
    return sides


def _parse(text: str) -> Implication:
    support = _SUPPORT.search(text)
    sides = parse_listings(text[: support.start()] if support else text)
    if len(sides) != 2:
        raise InputError(f"expected an implication such as 'a, b -> c', not {text!r}")
    return Implication(sides[0], sides[1], int(support[1]) if support else None)
