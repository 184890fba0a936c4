"""Each object's attributes, as Python collections, turned into a matrix."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import chain, compress, count
from string import ascii_lowercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.contexts.names import places_of
from fca.errors import InputError
from fca.runtime.frames import as_pandas
from patterns.core.values import is_missing, plain, sort_key


def named_rows(rows: Any) -> tuple[list[Hashable] | None, Iterable[Any]]:
    """The names that a mapping, a Series or a DataFrame gives its rows, and the rows.

    The cells of a frame are data, and never a shorthand that someone typed.
    """
    rows = as_pandas(rows)
    if isinstance(rows, Mapping):
        return list(rows), rows.values()
    if not hasattr(rows, "iloc"):
        return None, rows
    cells = rows.to_numpy(object)
    if cells.ndim == 2:
        cells = cells[:, 0] if cells.shape[1] == 1 else cells
    return rows.index.tolist(), [_items(c) if isinstance(c, str) else c for c in cells.tolist()]


def incidence_of_sets(
    rows: Iterable[Iterable[Hashable]], attributes: Iterable[Hashable] | None
) -> tuple[Incidence, list[Any]]:
    """The matrix and its column names: those that occur, sorted, unless they are given."""
    attributes = None if attributes is None else list(attributes)
    try:
        lists = _lists(list(rows), attributes)
        lengths = np.fromiter(map(len, lists), np.int64, len(lists))
        names, codes = _code_numbers(lists) or _code_names(lists, lengths.sum())
    except TypeError as error:
        raise InputError(f"each row must be a collection of attribute names: {error}") from None
    present = np.array([not is_missing(name) for name in names], bool)
    if not present.all():
        owners, kept = np.repeat(np.arange(len(lists)), lengths), present[codes]
        lengths = np.bincount(owners[kept], minlength=len(lists))
        codes = (np.cumsum(present, dtype=np.int32) - 1)[codes[kept]]
        names = list(compress(names, present))
    if attributes is not None:
        occurring, names = names, attributes
        places = {name: place for place, name in enumerate(names)}
        codes = np.array(places_of(occurring, places, "attribute"), np.int32).take(codes)
    return Incidence.from_lengths(lengths, codes, len(names)), names


def _lists(rows: list[Any], attributes: list[Any] | None) -> list[list[Any]]:
    if set(map(type, rows)) <= {list}:
        return rows
    if all(isinstance(row, str) for row in rows) and is_shorthand(rows, attributes):
        return list(map(list, rows))
    return list(map(_items, rows))


def is_shorthand(words: list[str], attributes: list[Any] | None) -> bool:
    """Whether strings stand for sets of letters, as "ab" does for {a, b} in a textbook."""
    if attributes is not None:
        known = set(attributes)
        return known.issuperset("".join(words)) and known.isdisjoint(w for w in words if w[1:])
    distinct = {word for word in words if word}
    if not all(map(_is_set_of_letters, distinct)):
        return False
    lower = [word.lower() for word in distinct]
    letters = "".join(sorted(set("".join(lower))))
    if all(word == "".join(sorted(word)) for word in lower):
        return _fill_the_alphabet(letters) or 2 * sum(map(_is_no_word, lower)) > len(lower)
    are_reused = sum(map(len, lower)) >= 2 * len(letters)
    return are_reused and _is_no_word(letters)


def _is_set_of_letters(text: str) -> bool:
    are_letters = len(text) == 1 or re.fullmatch("[a-z]+|[A-Z]+", text)
    return bool(are_letters) and len(set(text)) == len(text)


def _fill_the_alphabet(letters: str) -> bool:
    """Whether they are over half of the letters from a to the last of them."""
    return 2 * len(letters) > ord(max(letters, default="a")) - ord("a") + 1


def _is_no_word(text: str) -> bool:
    """Whether it is a piece of the alphabet other than "de", "hi" and the like, or has no vowel."""
    is_piece = text in ascii_lowercase and (len(text) != 2 or text == "ab")
    return is_piece or set(text).isdisjoint("aeiou")


def _items(row: Any) -> list[Any]:
    if isinstance(row, str | bytes):
        return [row] if row else []
    return [] if is_missing(row) else list(row)


def _code_numbers(lists: list[list[Any]]) -> tuple[list[int], NDArray[np.int32]] | None:
    """The usual item numbers need no hashing, which would take longer than most searches."""
    if type(next(chain.from_iterable(lists), None)) is not int:
        return None
    items = array("I")
    try:
        for row in lists:
            items.fromlist(row)
    except (TypeError, OverflowError):
        return None
    numbers = np.frombuffer(items, np.uintc)
    if numbers.max() > 4 * len(numbers) + 65536:
        return None
    occurs = np.zeros(numbers.max() + 1, bool)
    occurs[numbers] = True
    return np.flatnonzero(occurs).tolist(), (np.cumsum(occurs, dtype=np.int32) - 1)[numbers]


def _code_names(lists: list[list[Any]], total: int) -> tuple[list[Any], NDArray[np.int32]]:
    first: dict[Hashable, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(first.__getitem__, chain.from_iterable(lists)), np.int32, total)
    names = sorted(first, key=lambda name: sort_key(None if is_missing(name) else name))
    places = np.argsort([first[name] for name in names]).astype(np.int32)
    return list(map(plain, names)), places.take(codes)
