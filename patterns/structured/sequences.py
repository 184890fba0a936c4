"""Sequences of items or of itemsets, by their short subsequences or contiguous runs.

Reference: Buzmakov, Egho, Jay, Kuznetsov, Napoli and Raïssi, "On Mining Complex Sequential Data by
Means of FCA and Pattern Structures", 2016.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import KW_ONLY, dataclass
from itertools import combinations
from typing import Any, ClassVar, Self

import numpy as np

from patterns.core.saving import saveable
from patterns.core.values import is_missing, plain, show
from patterns.errors import PatternError
from patterns.structured.fragments import FragmentStructure, settle_whole_numbers

__all__ = ["Sequences"]

Itemset = frozenset[Hashable]


class Subsequence(tuple[Hashable, ...]):
    """Steps in order, with any gaps between them. A step is an item or a frozenset of several."""

    __slots__ = ()

    @property
    def size(self) -> int:
        return sum(len(step) if isinstance(step, frozenset) else 1 for step in self)

    def parts(self) -> Iterator[Self]:
        for place, step in enumerate(self):
            before, after = self[:place], self[place + 1 :]
            if isinstance(step, frozenset):
                yield from (type(self)((*before, _step(step - {item}), *after)) for item in step)
            elif len(self) > 1 and self._may_drop(place):
                yield type(self)(before + after)

    def _may_drop(self, place: int) -> bool:
        return True

    def __str__(self) -> str:
        return " .. ".join(_visible(show(step)) for step in self)


class Run(Subsequence):
    """Steps that follow each other directly."""

    __slots__ = ()

    def _may_drop(self, place: int) -> bool:
        return place in (0, len(self) - 1)

    def __str__(self) -> str:
        if all(isinstance(step, str) and len(step) == 1 for step in self):
            return _visible("".join(map(str, self)))
        return " -> ".join(_visible(show(step)) for step in self)


@saveable
@dataclass(frozen=True)
class Sequences(FragmentStructure):
    """A string, a list of items or a list of itemsets describes to its maximal subsequences.

    The meet is the maximal common ones. A set, list or tuple inside a sequence is an itemset, and
    an item is the same as the itemset that holds it alone.

    Args:
        max_length: the most items in a fragment; by default 3, or 6 if `contiguous`.
        contiguous: take runs without gaps in place of subsequences. Long sequences over few
            items, such as DNA or text, need this: they all have every short subsequence.
        counts: also say how often a run occurs at least.
        max_fragments: the most fragments that one sequence may have.
        max_total: the most fragments that sequences described together may have in all.

    Raises:
        PatternLimitError: from `describe`, past either limit.

    >>> gaps, runs = Sequences(), Sequences(contiguous=True)
    >>> gaps.meet(gaps.describe("abcd"), gaps.describe("acbd"))
    {a .. b .. d, a .. c .. d}
    >>> runs.meet(runs.describe("gattaca"), runs.describe("attic"))
    {c, att}
    """

    max_length: int | None = None
    _: KW_ONLY
    contiguous: bool = False
    counts: bool = False
    max_fragments: int = 200_000
    max_total: int = 20_000_000

    bound_name: ClassVar[str] = "max_length"

    def __post_init__(self) -> None:
        if self.max_length is None:
            object.__setattr__(self, "max_length", 6 if self.contiguous else 3)
        settle_whole_numbers(self, max_length=1, max_fragments=1, max_total=1)
        if self.counts and not self.contiguous:
            raise PatternError("counts=True counts runs, so it needs contiguous=True")

    def _occurrences(self, value: Any) -> Iterator[Subsequence]:
        return (_runs if self.contiguous else _subsequences)(_itemsets(value), self._bound)

    def _encode_fragment(self, fragment: Subsequence) -> list[Hashable]:
        return list(fragment)

    def _decode_fragment(self, data: Any) -> Subsequence:
        itemsets = _itemsets(data)
        if not itemsets or not all(itemsets):
            raise ValueError("a fragment has no empty step")
        return (Run if self.contiguous else Subsequence)(map(_step, itemsets))


def _itemsets(value: Any) -> list[Itemset]:
    """A sequence's itemsets. A missing item leaves an empty one, which breaks a run."""
    if isinstance(value, Set | Mapping) or not isinstance(value, Iterable):
        raise PatternError(f"Sequences needs a string or a list, in order, not {value!r}")
    return list(map(_itemset, value))


def _itemset(step: Any) -> Itemset:
    several = isinstance(step, set | frozenset | list | np.ndarray) or type(step) is tuple
    try:
        items = frozenset(plain(x) for x in (step if several else [step]) if not is_missing(x))
        if not any(isinstance(item, frozenset) for item in items):
            return items
    except TypeError:
        pass
    raise PatternError(f"a step of a sequence is a hashable item or a set of such, not {step!r}")


def _step(items: Iterable[Hashable]) -> Hashable:
    first, *others = items
    return frozenset([first, *others]) if others else first


def _steps(itemset: Itemset, room: int) -> Iterator[tuple[Hashable, int]]:
    """Each part of an itemset with at most `room` items, and its size."""
    for size in range(1, min(room, len(itemset)) + 1):
        for items in combinations(itemset, size):
            yield (items[0] if size == 1 else frozenset(items)), size


def _runs(itemsets: list[Itemset], max_length: int) -> Iterator[Run]:
    """Every occurrence of a run, fewest steps first."""
    level = [(Run(), max_length, start) for start in range(len(itemsets))]
    while level:
        longer = []
        for prefix, room, place in level:
            for step, size in _steps(itemsets[place], room):
                yield (run := Run((*prefix, step)))
                if size < room and place + 1 < len(itemsets):
                    longer.append((run, room - size, place + 1))
        level = longer


def _subsequences(itemsets: list[Itemset], max_length: int) -> Iterator[Subsequence]:
    """Every subsequence once, fewest steps first. Each grows from its earliest occurrence."""
    places: dict[tuple[Hashable, int], list[int]] = {}
    for place, itemset in enumerate(itemsets):
        for sized in _steps(itemset, max_length):
            if sized not in places:
                yield Subsequence(sized[:1])
            places.setdefault(sized, []).append(place)
    latest_first = sorted(places.items(), key=lambda entry: -entry[1][-1])
    level = [(Subsequence([step]), max_length - size, at[0]) for (step, size), at in latest_first]
    while level:
        fitting = {
            room: [(step, size, at) for (step, size), at in latest_first if size <= room]
            for room in {room for _, room, _ in level}
        }
        longer = []
        for prefix, room, end in level:
            for step, size, at in fitting[room]:
                if at[-1] <= end:
                    break
                yield (subsequence := Subsequence((*prefix, step)))
                if size < room:
                    longer.append((subsequence, room - size, at[bisect_right(at, end)]))
        level = longer


def _visible(text: str) -> str:
    return text if text and text == text.strip() else repr(text)
