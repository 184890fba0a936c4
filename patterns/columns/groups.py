"""Labels in nested groups: some sets of labels, where all of them would be too many."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from patterns.columns.categories import LabelSet, LabelSets
from patterns.core.protocols import Atom
from patterns.core.saving import saveable
from patterns.core.values import ANY, plain
from patterns.errors import PatternError

__all__ = ["LabelGroups"]

SETS = LabelSets()


@saveable
@dataclass(frozen=True)
class LabelGroups:
    """A label describes to the smallest group that holds it, and so do two groups that meet.

    A pattern is a `LabelSet`, or `ANY` where there is no such group.

    Args:
        groups: sets of labels. Of any two, one holds the other or they have no label in common.

    >>> uses = LabelGroups([{"car"}, {"tv"}, {"car", "tv"}, {"school"}])
    >>> uses.conditions(uses.meet(uses.describe("car"), uses.describe("tv")), "purpose")
    ['purpose in {car, tv}']
    >>> uses.meet(uses.describe("car"), uses.describe("school"))
    ANY
    """

    groups: Sequence[Collection[Hashable]]

    top: ClassVar[Hashable] = ANY

    def __post_init__(self) -> None:
        if not isinstance(self.groups, list | tuple) or not all(
            isinstance(group, set | frozenset | list | tuple) and group for group in self.groups
        ):
            raise PatternError(f"LabelGroups needs a list of sets of labels, not {self.groups!r}")
        distinct = dict.fromkeys(frozenset(map(plain, group)) for group in self.groups)
        object.__setattr__(self, "groups", tuple(distinct))
        for group in self.groups:
            if len({path[: path.index(group)] for path in map(self._paths.get, group)}) > 1:
                raise PatternError(f"the group {set(group)!s:.60} overlaps another only in part")

    @cached_property
    def _paths(self) -> Any:
        """For each label its groups, the largest first."""
        paths: dict[Hashable, tuple[Any, ...]] = {}
        for group in sorted(self.groups, key=len, reverse=True):
            for label in group:
                paths[label] = (*paths.get(label, ()), group)
        return paths

    def describe(self, value: Hashable) -> Any:
        path = self._path(SETS.describe(value))
        return LabelSet(path[-1]) if path else ANY

    def meet(self, a: Any, b: Any) -> Any:
        shared = [x for x, y in zip(self._path(a), self._path(b), strict=False) if x is y]
        return LabelSet(shared[-1]) if shared else ANY

    def subsumes(self, general: Any, specific: Any) -> bool:
        return SETS.subsumes(general, specific)

    def conditions(self, pattern: Any, name: str | None) -> list[str]:
        return SETS.conditions(pattern, name)

    def atoms(self, descriptions: Sequence[Any], min_support: int) -> Iterator[Atom]:
        """Each group, followed by those within it."""
        places = {group: place for place, group in enumerate(self.groups)}
        rows = defaultdict(list)
        for row, description in enumerate(descriptions):
            path = tuple(map(places.__getitem__, self._path(description)))
            for depth in range(len(path)):
                rows[path[: depth + 1]].append(row)
        for path in sorted(rows):
            yield Atom(LabelSet(frozenset(self.groups[path[-1]])), np.array(rows[path]))

    def is_alternative(self, pattern: Any) -> bool:
        """Whether an atom answers the same question as the one that is listed before it."""
        return True

    def _path(self, pattern: Any) -> list[Any]:
        """The groups that hold a group or a single label."""
        if pattern is ANY:
            return []
        path = self._paths.get(next(iter(pattern.labels)), ())
        return [group for group in path if len(group) >= len(pattern.labels)]
