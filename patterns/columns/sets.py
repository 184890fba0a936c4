"""Sets under intersection: classical FCA as a pattern structure."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from patterns.core.protocols import Atom
from patterns.core.quoting import quoted
from patterns.core.saving import saveable
from patterns.core.values import is_missing, plain, show, sort_key
from patterns.errors import PatternError

__all__ = ["Sets"]

Items = frozenset[Hashable]


@saveable
@dataclass(frozen=True)
class Sets:
    """An iterable describes to a frozenset, and the meet is the intersection.

    >>> Sets().meet(Sets().describe("ab"), Sets().describe("bc"))
    frozenset({'b'})
    """

    top: ClassVar[Items] = frozenset()

    def describe(self, value: Iterable[Hashable] | None) -> Items:
        if value is None or is_missing(value):
            return self.top
        try:
            return frozenset(map(plain, value))
        except TypeError:
            raise PatternError(f"Sets needs an iterable of hashable items, not {value!r}") from None

    def meet(self, a: Items, b: Items) -> Items:
        return a & b

    def subsumes(self, general: Items, specific: Items) -> bool:
        return general <= specific

    def subsumes_all(self, patterns: Sequence[Items], descriptions: Sequence[Items]) -> Any:
        wanted, rows = frozenset().union(*patterns), defaultdict(list)
        for row, items in enumerate(descriptions):
            for item in wanted.intersection(items):
                rows[item].append(row)
        found = np.ones((len(patterns), len(descriptions)), bool)
        for flags, pattern in zip(found, patterns, strict=True):
            for item in pattern:
                flags &= np.bincount(np.array(rows[item], np.intp), minlength=len(flags)) > 0
        return found

    def conditions(self, pattern: Items, name: str | None) -> list[str]:
        return item_conditions(pattern, name)

    def atoms(self, descriptions: Sequence[Items], min_support: int) -> Iterator[Atom]:
        rows = defaultdict(list)
        for row, items in enumerate(descriptions):
            for item in items:
                rows[item].append(row)
        for item in sorted(rows, key=sort_key):
            yield Atom(frozenset([item]), np.array(rows[item]))


def item_conditions(items: Items, name: str | None) -> list[str]:
    """`name has item` for each item or, outside a table, the items alone."""
    ordered = sorted(items, key=sort_key)
    return [show(item) if name is None else f"{name} has {quoted(item)}" for item in ordered]
