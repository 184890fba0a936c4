"""Terms of a tree, alone or in sets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from patterns.columns.sets import item_conditions
from patterns.core.protocols import Atom
from patterns.core.quoting import quoted
from patterns.core.saving import saveable
from patterns.core.values import ANY, is_missing, plain, show, sort_key
from patterns.errors import PatternError

__all__ = ["Taxonomy", "TaxonomySets"]

Terms = frozenset[Hashable]


@dataclass(frozen=True)
class _Tree:
    """Terms with their parents. `ANY` stands above the roots."""

    parents: Mapping[Any, Any]

    def __post_init__(self) -> None:
        if not hasattr(self.parents, "items"):
            raise PatternError(f"a taxonomy is a mapping {{child: parent}}, not {self.parents!r}")
        parents = {plain(c): None if is_missing(p) else plain(p) for c, p in self.parents.items()}
        for child, parent in parents.items():
            if isinstance(parent, frozenset) or not isinstance(parent, Hashable):
                raise PatternError(f"{child!r} must have one parent, not {parent!r}")
        object.__setattr__(self, "parents", parents)
        self._depths  # noqa: B018  # finds any cycle now

    def __hash__(self) -> int:
        return hash(frozenset(self.parents.items()))

    @cached_property
    def _depths(self) -> dict[Hashable, int]:
        depths: dict[Hashable, int] = {ANY: 0}
        for term in self.parents:
            path: dict[Hashable, None] = {}
            while term not in depths:
                if term in path:
                    cycle = [*list(path)[list(path).index(term) :], term]
                    raise PatternError(f"the taxonomy has a cycle: {' -> '.join(map(repr, cycle))}")
                path[term] = None
                term = self._parent(term)
            for depth, below in enumerate(reversed(path), depths[term] + 1):
                depths[below] = depth
        return depths

    def _parent(self, term: Hashable) -> Hashable:
        parent = self.parents.get(term)
        return ANY if parent is None else parent

    def _term(self, value: Any) -> Hashable:
        try:
            if (term := plain(value)) in self._depths:
                return term
        except TypeError:
            pass
        raise PatternError(f"{value!r} is not a term of the taxonomy")

    def _with_ancestors(self, terms: Iterable[Hashable]) -> set[Hashable]:
        found = set()
        for term in terms:
            while term is not ANY and term not in found:
                found.add(term)
                term = self._parent(term)
        return found

    def _holders(self, descriptions: Iterable[Iterable[Hashable]]) -> Iterator[tuple[Any, Any]]:
        """Each term with the rows that have it or a term below it, most general first."""
        rows = defaultdict(list)
        for row, terms in enumerate(descriptions):
            for term in self._with_ancestors(terms):
                rows[term].append(row)
        for term in sorted(rows, key=lambda term: (self._depths[term], sort_key(term))):
            yield term, np.array(rows[term])


@saveable
class Taxonomy(_Tree):
    """A term describes to itself, and two terms meet in their nearest common ancestor.

    Args:
        parents: `{child: parent}`. Terms under different roots meet in `ANY`.

    Raises:
        PatternError: if the terms form a cycle; from `describe`, for a term that is not listed.

    >>> Taxonomy({"cat": "mammal", "dog": "mammal", "mammal": "animal"}).meet("cat", "dog")
    'mammal'
    """

    top: ClassVar[Hashable] = ANY

    def describe(self, value: Hashable) -> Hashable:
        return ANY if is_missing(value) else self._term(value)

    def meet(self, a: Hashable, b: Hashable) -> Hashable:
        while a != b:
            if self._depths[a] < self._depths[b]:
                a, b = b, a
            a = self._parent(a)
        return a

    def subsumes(self, general: Hashable, specific: Hashable) -> bool:
        for _ in range(self._depths[specific] - self._depths[self._term(general)]):
            specific = self._parent(specific)
        return general == specific

    def conditions(self, pattern: Hashable, name: str | None) -> list[str]:
        if pattern is ANY:
            return []
        return [show(pattern) if name is None else f"{name} is {quoted(pattern)}"]

    def atoms(self, descriptions: Sequence[Hashable], min_support: int) -> Iterator[Atom]:
        return (Atom(term, rows) for term, rows in self._holders([d] for d in descriptions))


@saveable
class TaxonomySets(_Tree):
    """Several terms describe to a frozenset of the most specific of them.

    The meet is the most specific terms that both sets have, themselves or through a term below.

    Args:
        parents: `{child: parent}`, as for `Taxonomy`.

    >>> foods = TaxonomySets({"apple": "fruit", "pear": "fruit", "tea": "drink"})
    >>> sorted(foods.meet(foods.describe(["apple", "tea"]), foods.describe(["pear", "tea"])))
    ['fruit', 'tea']
    """

    top: ClassVar[Terms] = frozenset()

    def describe(self, value: Any) -> Terms:
        return self._most_specific(self._with_ancestors(self._terms(value)))

    def meet(self, a: Terms, b: Terms) -> Terms:
        return self._most_specific(self._with_ancestors(a) & self._with_ancestors(b))

    def subsumes(self, general: Terms, specific: Terms) -> bool:
        return self._with_ancestors(specific).issuperset(self._terms(general))

    def conditions(self, pattern: Terms, name: str | None) -> list[str]:
        return item_conditions(pattern, name)

    def atoms(self, descriptions: Sequence[Terms], min_support: int) -> Iterator[Atom]:
        return (Atom(frozenset([term]), rows) for term, rows in self._holders(descriptions))

    def _terms(self, value: Any) -> list[Hashable]:
        several = isinstance(value, Iterable) and not isinstance(value, str)
        return [self._term(x) for x in (value if several else [value]) if not is_missing(x)]

    def _most_specific(self, closed: set[Hashable]) -> Terms:
        return frozenset(closed - set(map(self._parent, closed)))
