"""Labels with no order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from patterns.errors import PatternError
from patterns.protocols import Atom
from patterns.saving import saveable
from patterns.values import ANY, is_missing, plain, show, sort_key

__all__ = ["Categories"]


@saveable
@dataclass(frozen=True)
class Categories:
    """A label describes to itself, and two different labels meet in `ANY`.

    >>> Categories().meet("red", "red"), Categories().meet("red", "green")
    ('red', ANY)
    """

    top: ClassVar[Hashable] = ANY

    def describe(self, value: Hashable) -> Hashable:
        if not isinstance(value, Hashable):
            raise PatternError(f"Categories needs a hashable label, not {value!r}")
        return ANY if is_missing(value) else plain(value)

    def meet(self, a: Hashable, b: Hashable) -> Hashable:
        return a if a == b else ANY

    def subsumes(self, general: Hashable, specific: Hashable) -> bool:
        return general is ANY or general == specific

    def conditions(self, pattern: Hashable, name: str | None) -> list[str]:
        if pattern is ANY:
            return []
        return [show(pattern) if name is None else f"{name} = {show(pattern)}"]

    def atoms(self, descriptions: Sequence[Hashable], min_support: int) -> Iterator[Atom]:
        rows = defaultdict(list)
        for row, label in enumerate(descriptions):
            rows[label].append(row)
        rows.pop(ANY, None)
        for label in sorted(rows, key=sort_key):
            yield Atom(label, np.array(rows[label]))
