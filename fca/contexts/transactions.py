"""Each object's attributes, as Python collections, turned into a matrix."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.contexts.names import places_of
from fca.errors import InputError
from patterns.core.values import plain, sort_key


def incidence_of_sets(
    rows: Iterable[Iterable[Hashable]], attributes: Iterable[Hashable] | None
) -> tuple[Incidence, list[Any]]:
    """The matrix and its column names: those that occur, sorted, unless they are given."""
    try:
        lists: list[list[Any]] = [row if type(row) is list else list(row) for row in rows]
        lengths = np.fromiter(map(len, lists), np.int64, len(lists))
        names, codes = _code_numbers(lists) or _code_names(lists, lengths.sum())
    except TypeError as error:
        raise InputError(f"each row must be a collection of attribute names: {error}") from None
    if attributes is not None:
        occurring, names = names, list(attributes)
        places = {name: place for place, name in enumerate(names)}
        codes = np.array(places_of(occurring, places, "attribute"), np.int32).take(codes)
    return Incidence.from_lengths(lengths, codes, len(names)), names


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
    names = sorted(first, key=sort_key)
    places = np.argsort([first[name] for name in names]).astype(np.int32)
    return list(map(plain, names)), places.take(codes)
