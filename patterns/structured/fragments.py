"""Patterns that say which small fragments a value contains: what sequences and graphs share.

A value describes to all of its fragments up to a size. That set holds every part of each member,
so the meet is an intersection, and the largest members are enough to say the pattern.

Reference: Ganter and Kuznetsov, "Pattern Structures and Their Projections", 2001.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, NamedTuple, NoReturn, Protocol, Self

import numpy as np

from patterns.columns.projections import KeepsMeets
from patterns.core.protocols import Atom
from patterns.core.saving import saveable
from patterns.core.values import is_missing, sort_key, whole_number
from patterns.errors import PatternError, PatternLimitError

__all__ = ["Fragments", "MaxSize", "Repeated"]


class Fragment(Protocol):
    """A hashable sub-pattern, whose `str` is its label."""

    @property
    def size(self) -> int:
        """What the size bound counts."""

    def parts(self) -> Iterable[Fragment]:
        """The fragments that are one step more general."""


class Repeated(NamedTuple):
    """A fragment that occurs at least `times` (2 or more) times. Occurrences may overlap."""

    fragment: Fragment
    times: int

    @property
    def size(self) -> int:
        return self.fragment.size

    def parts(self) -> Iterator[Fragment]:
        yield repeated(self.fragment, self.times - 1)

    def __str__(self) -> str:
        return f"{self.fragment} ({self.times}+ times)"


def repeated(fragment: Fragment, times: int) -> Fragment:
    return fragment if times == 1 else Repeated(fragment, times)


def unrepeated(fragment: Fragment) -> tuple[Any, int]:
    """The inverse of `repeated`."""
    return fragment if isinstance(fragment, Repeated) else (fragment, 1)


def _smallest_first(fragments: Iterable[Fragment]) -> list[Fragment]:
    return sorted(fragments, key=lambda f: (f.size, sort_key(unrepeated(f)[::-1])))


class Fragments(Collection[Any]):
    """A pattern of `Sequences` or `Graphs`: a hashable collection of maximal fragments.

    `len`, `in` and iteration see the maximal fragments only, smallest first.

    >>> from patterns import Sequences
    >>> pattern = Sequences().describe("ab")
    >>> list(pattern), sorted(pattern.closure)
    ([('a', 'b')], [('a',), ('a', 'b'), ('b',)])
    """

    def __init__(self, fragments: Iterable[Fragment] = ()) -> None:
        self._given = frozenset(fragments)

    @classmethod
    def _closed(cls, fragments: Iterable[Fragment]) -> Self:
        pattern = cls(fragments)
        pattern.closure = pattern._given
        return pattern

    @cached_property
    def closure(self) -> frozenset[Fragment]:
        """The fragments with all of their parts."""
        found, fresh = set(self._given), set(self._given)
        while fresh:
            fresh = {part for fragment in fresh for part in fragment.parts()} - found
            found |= fresh
        return frozenset(found)

    @cached_property
    def _maximal(self) -> list[Fragment]:
        if len(self._given) == 1:
            return list(self._given)
        parts = {part for fragment in self.closure for part in fragment.parts()}
        return _smallest_first(self._given - parts)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._maximal)

    def __len__(self) -> int:
        return len(self._maximal)

    def __contains__(self, fragment: object) -> bool:
        return fragment in self._maximal

    def __eq__(self, other: object) -> bool:
        return self.closure == other.closure if isinstance(other, Fragments) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.closure)

    def __repr__(self) -> str:
        return "{" + ", ".join(map(str, self)) + "}"


class FragmentStructure(ABC):
    """All that a structure of fragments does, given a way to list those of one value."""

    top: ClassVar[Fragments] = Fragments()
    bound_name: ClassVar[str]
    counts: bool
    max_fragments: int
    max_total: int

    @abstractmethod
    def _occurrences(self, value: Any) -> Iterator[Fragment]:
        """Every fragment of a value; with `counts`, once for each place where it occurs."""

    @abstractmethod
    def _encode_fragment(self, fragment: Any) -> Any: ...

    @abstractmethod
    def _decode_fragment(self, data: Any) -> Fragment: ...

    def describe(self, value: Any) -> Fragments:
        return self.describe_all([value])[0]

    def describe_all(self, values: Iterable[Any]) -> list[Fragments]:
        """The descriptions, with one copy in memory of each fragment."""
        shared: dict[Fragment, Fragment] = {}
        descriptions, total = [], 0
        for value in values:
            found = () if is_missing(value) else self._fragments(value)
            total += len(found)
            if total > self.max_total:
                self._refuse("these values have, in all,", "max_total")
            descriptions.append(self.top._closed(map(shared.setdefault, found, found)))
        return descriptions

    def meet(self, a: Fragments, b: Fragments) -> Fragments:
        return a._closed(a.closure & b.closure)

    def subsumes(self, general: Fragments, specific: Fragments) -> bool:
        try:
            return general._given <= specific.closure
        except AttributeError:
            raise PatternError(
                f"{general!r} is not a pattern of {type(self).__name__}: make one with describe"
            ) from None

    def conditions(self, pattern: Fragments, name: str | None) -> list[str]:
        prefix = "" if name is None else f"{name} has "
        return [f"{prefix}{fragment}" for fragment in pattern]

    def atoms(self, descriptions: Sequence[Fragments], min_support: int) -> Iterator[Atom]:
        """One atom for each frequent fragment, smallest first."""
        rows = defaultdict(list)
        for row, description in enumerate(descriptions):
            for fragment in description.closure:
                rows[fragment].append(row)
        for fragment in _smallest_first(f for f in rows if len(rows[f]) >= min_support):
            yield Atom(type(self.top)([fragment]), np.array(rows[fragment]))

    def encode(self, pattern: Fragments) -> list[Any]:
        return [[self._encode_fragment(f), times] for f, times in map(unrepeated, pattern)]

    def decode(self, data: list[Any]) -> Fragments:
        try:
            pairs = [(self._decode_fragment(fragment), times) for fragment, times in data]
            most = self.max_fragments if self.counts else 1
            if all(f.size <= self._bound and times in range(1, most + 1) for f, times in pairs):
                return type(self.top)(repeated(*pair) for pair in pairs)
        except (TypeError, ValueError):
            pass
        raise PatternError(f"this is not a saved pattern of {self}: {str(data)[:80]}")

    @property
    def _bound(self) -> int:
        return getattr(self, self.bound_name)

    def _fragments(self, value: Any) -> Collection[Fragment]:
        occurrences = self._occurrences(value)
        found: Counter[Fragment] = Counter()
        while batch := list(islice(occurrences, 10_000)):
            found.update(batch)
            if (found.total() if self.counts else len(found)) > self.max_fragments:
                self._refuse("a value has", "max_fragments")
        if not self.counts:
            return found
        return [repeated(f, times + 1) for f, count in found.items() for times in range(count)]

    def _refuse(self, subject: str, limit: str) -> NoReturn:
        raise PatternLimitError(
            f"{subject} more than {getattr(self, limit):,} fragments with "
            f"{self.bound_name}={self._bound}: lower {self.bound_name}, or raise {limit}"
        )


def settle_whole_numbers(instance: object, **least: int) -> None:
    """Check the named fields of a frozen dataclass against their least values."""
    for name, floor in least.items():
        object.__setattr__(instance, name, whole_number(name, getattr(instance, name), floor))


@saveable
@dataclass(frozen=True)
class MaxSize(KeepsMeets):
    """Keep the fragments of at most `size` items or edges: the size bound as a projection.

    >>> from patterns import Sequences
    >>> MaxSize(2)(Sequences(3).describe("abc"))
    {a .. b, a .. c, b .. c}
    >>> _ == Sequences(2).describe("abc")
    True
    """

    size: int

    def __post_init__(self) -> None:
        settle_whole_numbers(self, size=0)

    def __call__(self, pattern: Fragments) -> Fragments:
        if not isinstance(pattern, Fragments):
            raise PatternError(f"MaxSize projects sequence and graph patterns, not {pattern!r}")
        return pattern._closed(f for f in pattern.closure if f.size <= self.size)
