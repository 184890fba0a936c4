"""Long tables: one row for each item of each basket."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from fca.contexts.context import Context
from fca.errors import InputError


def long_columns(basket: Any, item: Any, heads: Iterable[Hashable]) -> list[Hashable]:
    """The columns that name the basket, and last that of the item."""
    if basket is None or item is None:
        raise InputError("a long table needs both its columns: --basket COLUMN and --item COLUMN")
    known = list(heads)
    several = isinstance(basket, list | tuple) and basket not in known
    wanted = [*(basket if several else [basket]), item]
    for name in wanted:
        if name not in known:
            raise InputError(f"there is no column {name!r}; there are {known!s:.400}")
    if len(wanted) < 2 or item in wanted[:-1]:
        raise InputError("the basket needs a column, and the item another")
    return wanted


def grouped(keys: Sequence[Sequence[Hashable]], items: Sequence[Any]) -> dict[Hashable, list[Any]]:
    """Each basket's items. A basket is named by its cell, or by the tuple of its cells."""
    baskets: dict[Hashable, list[Any]] = {}
    names = keys[0] if len(keys) == 1 else zip(*keys, strict=True)
    for name, item in zip(names, items, strict=True):
        baskets.setdefault(name, []).append(item)
    return baskets


def from_long(frame: Any, basket: Any, item: Any) -> Context:
    """The baskets of a DataFrame. A row without an item adds only its basket."""
    *keys, items = (frame[name] for name in long_columns(basket, item, frame.columns))
    for key in keys:
        if key.hasnans:
            raise InputError(f"row {key.isna().argmax() + 1} has no basket in {key.name!r}")
    try:
        return Context.from_sets(grouped([key.tolist() for key in keys], items.tolist()))
    except TypeError as error:
        raise InputError(f"a basket must be named by plain values: {error}") from None
