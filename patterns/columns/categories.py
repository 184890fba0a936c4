"""Labels with no order: one at a time, or in sets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from patterns.core.protocols import Atom
from patterns.core.quoting import quoted, quoted_set
from patterns.core.saving import saveable
from patterns.core.values import ANY, is_missing, plain, show, sort_key
from patterns.errors import PatternError

__all__ = ["Categories", "LabelSet", "LabelSets"]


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
        return [show(pattern) if name is None else f"{name} = {quoted(pattern)}"]

    def atoms(self, descriptions: Sequence[Hashable], min_support: int) -> Iterator[Atom]:
        rows = defaultdict(list)
        for row, label in enumerate(descriptions):
            rows[label].append(row)
        rows.pop(ANY, None)
        for label in sorted(rows, key=sort_key):
            yield Atom(label, np.array(rows[label]))


@saveable
class LabelSet(NamedTuple):
    """The labels that are allowed or, if `excluded`, the only ones that are not."""

    labels: frozenset[Hashable]
    excluded: bool = False


@saveable
@dataclass(frozen=True)
class LabelSets:
    """A label describes to the `LabelSet` of itself, and the meet is the union.

    Unlike `Categories` it can say `colour != red`. That is true of every other label, new ones
    included, but not of a missing value. A column of n labels has up to 2ⁿ concepts.

    >>> sets = LabelSets()
    >>> sets.conditions(sets.meet(sets.describe("red"), sets.describe("blue")), "colour")
    ['colour in {blue, red}']
    >>> sets.subsumes(LabelSet(frozenset(["red"]), excluded=True), sets.describe("green"))
    True
    """

    top: ClassVar[Hashable] = ANY

    def describe(self, value: Hashable) -> Any:
        if not isinstance(value, Hashable):
            raise PatternError(f"LabelSets needs a hashable label, not {value!r}")
        return ANY if is_missing(value) else LabelSet(frozenset([plain(value)]))

    def meet(self, a: Any, b: Any) -> Any:
        if a is ANY or b is ANY:
            return ANY
        if a.excluded == b.excluded:
            return LabelSet(a.labels & b.labels if a.excluded else a.labels | b.labels, a.excluded)
        return LabelSet(a.labels - b.labels if a.excluded else b.labels - a.labels, True)

    def subsumes(self, general: Any, specific: Any) -> bool:
        if general is ANY or specific is ANY:
            return general is ANY
        if specific.excluded:
            return general.excluded and general.labels <= specific.labels
        if general.excluded:
            return general.labels.isdisjoint(specific.labels)
        return specific.labels <= general.labels

    def conditions(self, pattern: Any, name: str | None) -> list[str]:
        if pattern is ANY:
            return []
        name = "x" if name is None else name
        if len(pattern.labels) == 1:
            [label] = pattern.labels
            return [f"{name} {'!=' if pattern.excluded else '='} {quoted(label)}"]
        if pattern.excluded and not pattern.labels:
            return [f"{name} is known"]
        return [f"{name} {'not in' if pattern.excluded else 'in'} {quoted_set(pattern.labels)}"]

    def is_label(self, description: Any) -> bool:
        """Whether a description is that of one label, and not of a missing value."""
        is_set = isinstance(description, LabelSet)
        return is_set and len(description.labels) == 1 and not description.excluded

    def any_of(self, descriptions: Iterable[LabelSet], excluded: bool = False) -> LabelSet:
        """The pattern of just the labels that are described or, if `excluded`, of all others."""
        return LabelSet(frozenset().union(*(given.labels for given in descriptions)), excluded)

    def atoms(self, descriptions: Sequence[Any], min_support: int) -> Iterator[Atom]:
        """Each label, all but each label, any label, and any label that occurs."""
        places: dict[Any, int] = {}
        codes = np.array([places.setdefault(d, len(places)) for d in descriptions], np.intp)
        known = [pattern for pattern in places if pattern is not ANY]
        seen = frozenset().union(*(pattern.labels for pattern in known))
        singles = [frozenset([label]) for label in sorted(seen, key=sort_key)]
        patterns = [LabelSet(single) for single in singles]
        if len(singles) > 2 or any(pattern.excluded for pattern in known):
            patterns += [LabelSet(single, True) for single in singles]
        if len(singles) > 1:
            patterns += [LabelSet(frozenset(), True), LabelSet(seen)]
        for pattern in patterns:
            flags = np.array([self.subsumes(pattern, description) for description in places])
            yield Atom(pattern, np.flatnonzero(flags[codes]))
