"""Partitions of a table's rows, under their common refinement.

Reference: Baixeries, Kaytoue and Napoli, "Characterizing Functional Dependencies in Formal Concept
Analysis with Pattern Structures", 2014.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from patterns.core.saving import saveable
from patterns.core.values import is_missing, show
from patterns.errors import PatternError

__all__ = ["Partitions"]

Partition = frozenset[frozenset[int]]

MAX_ROWS_SHOWN = 24


@saveable
@dataclass(frozen=True)
class Partitions:
    """A whole column describes to its groups of equal cells, and the meet keeps what both group.

    A pattern is a set of groups, each a set of two or more row positions. Missing cells are equal.
    With a table's columns as the objects, an extent holds all the columns that it determines.

    >>> partitions = Partitions()
    >>> both = partitions.meet(partitions.describe("aaabb"), partitions.describe("xxyyy"))
    >>> partitions.conditions(both, None)
    ['{0, 1}', '{3, 4}']
    """

    top: ClassVar[Partition] = frozenset()

    def describe(self, value: Iterable[Hashable] | None) -> Partition:
        if value is None or is_missing(value):
            return self.top
        try:
            return _grouped(enumerate(None if is_missing(cell) else cell for cell in value))
        except TypeError:
            raise PatternError(
                f"Partitions needs a column of hashable cells, not {value!r:.60}"
            ) from None

    def meet(self, a: Partition, b: Partition) -> Partition:
        in_a = {row: place for place, group in enumerate(a) for row in group}
        in_b = ((row, place) for place, group in enumerate(b) for row in group)
        return _grouped((row, (in_a[row], place)) for row, place in in_b if row in in_a)

    def conditions(self, pattern: Partition, name: str | None) -> list[str]:
        prefix = "" if name is None else f"{name} groups "
        if (size := sum(map(len, pattern))) > MAX_ROWS_SHOWN:
            return [f"{prefix}{size:,} rows in {len(pattern):,} group{'s' * (len(pattern) > 1)}"]
        return [prefix + show(group) for group in sorted(pattern, key=min)]


def _grouped(keyed_rows: Iterable[tuple[int, Hashable]]) -> Partition:
    groups = defaultdict(list)
    for row, key in keyed_rows:
        groups[key].append(row)
    return frozenset(frozenset(rows) for rows in groups.values() if len(rows) > 1)
