"""Conditions as people type them: where one ends, and which spellings mean the same."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from typing import Generic, TypeVar

from fca.errors import InputError

Meaning = TypeVar("Meaning")

_SEPARATOR = re.compile(r",|(?<=\s)(?:and|AND|&&?|∧)(?=\s)")
_SIGNS = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", '"': "", "'": ""}
_MOST_LISTED = 12


class Unreadable(Exception):
    """A text is no condition. Most such texts are only guesses at where one ends, so the reason
    is a function, which is called when someone is to read it."""

    def __init__(self, reason: Callable[[], str]) -> None:
        self.reason = reason


class Glossary(Generic[Meaning]):
    """Texts with their meanings. Spacing and quotes count only where they tell two apart."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        self.exact: dict[str, list[Meaning]] = {}
        for text, meaning in entries:
            self.exact.setdefault(text, []).append(meaning)
        self._spellings: dict[str, list[str]] = {}
        for text in self.exact:
            self._spellings.setdefault(squeezed(text), []).append(text)

    def __getitem__(self, text: str) -> list[Meaning]:
        for spelling in (text, text.strip(), unquoted(text)):
            if spelling in self.exact:
                return self.exact[spelling]
        alike = self._spellings.get(squeezed(text), [])
        return self.exact[alike[0]] if len(alike) == 1 else []


def read_all(given: str | Iterable[str], read: Callable[[str], Meaning]) -> list[Meaning]:
    """The meaning of each condition in a text, or in several."""
    try:
        texts = [given] if isinstance(given, str) else given
        return [meaning for text in texts for meaning in read_list(text, read)]
    except Unreadable as error:
        raise InputError(error.reason()) from None


def read_list(text: str, read: Callable[[str], Meaning]) -> list[Meaning]:
    """The meanings of the items between commas or `and`, with or without braces around all.

    A name may itself hold a separator, so each item is the longest that can be read.
    """
    try:
        return _read_items(text, read)
    except Unreadable:
        bare = text.strip()
        if bare[:1] + bare[-1:] != "{}":
            raise
        return _read_items(bare[1:-1], read)


def _read_items(text: str, read: Callable[[str], Meaning]) -> list[Meaning]:
    gaps = [found.span() for found in _SEPARATOR.finditer(text)]
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
    meanings, first = [], 0
    while first < len(starts):
        for last in reversed(range(first, len(ends))):
            try:
                meanings.append(read(text[starts[first] : ends[last]]))
                break
            except Unreadable:
                if last == first and text[starts[first] : ends[last]].strip():
                    read(text[starts[first] : _end_of_braces(text, starts[first], ends[first:])])
        first = last + 1
    return meanings


def _end_of_braces(text: str, start: int, ends: list[int]) -> int:
    """Where an item was meant to end, so that a message is about all of `x in {a, b}`."""
    for end in ends:
        if sum(map(text[start:end].count, "{[(")) <= sum(map(text[start:end].count, "}])")):
            return end
    return ends[0]


def squeezed(text: str) -> str:
    """A text without spaces and quotes, and with one spelling of each sign."""
    text = "".join(text.split())
    for sign, usual in _SIGNS.items():
        text = text.replace(sign, usual)
    return text


def unquoted(text: str) -> str:
    text = text.strip()
    if len(text) < 2 or text[0] != text[-1] or text[0] not in "\"'":
        return text
    if text[0] == "'":
        return text if "'" in text[1:-1] else text[1:-1]
    with suppress(ValueError):
        return json.loads(text)
    return text


def hint(text: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown text: the nearest known one, or else some of them."""
    by_key = {squeezed(name).casefold(): name for name in known}
    if near := get_close_matches(squeezed(text).casefold(), by_key, 1, 0.75):
        return f"; did you mean {by_key[near[0]]!r}?"
    names = [repr(name) for name in by_key.values()]
    more = f" and {len(names) - _MOST_LISTED:,} more" if len(names) > _MOST_LISTED else ""
    return f"; there are {', '.join(names[:_MOST_LISTED])}{more}" if names else ""
