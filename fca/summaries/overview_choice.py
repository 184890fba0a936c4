"""The concepts of an overview: short, different from each other, and joined into a hierarchy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import Any

from fca.summaries.overview_conditions import Conditions
from fca.summaries.overview_segments import Premise, Search

_ALIKE = 0.75
"""No two concepts share more than this part of the objects that either has."""

_MOST_LINES = 6  # a range takes two
_ALIKE_PAIRS, _PAIRS_OF_A_CELL = 0.55, 3
_LONGEST = 12
# A condition is left out if the objects stay nearly the same, and sooner from a long list,
# above all from one with bounds, which correlated numbers pile up.
_SHORT, _FAITHFUL, _FAITHFUL_IF_LONG = 4, 0.95, {False: 0.9, True: 0.7}


class Chosen(dict[int, Premise]):
    """Extents that differ from each other, with the conditions that select each."""

    def __init__(self, conditions: Conditions) -> None:
        super().__init__({conditions.everything: ()})
        self._conditions = conditions
        self.saved: dict[int, float] = {}

    def grow(self, search: Search) -> Iterator[None]:
        """Add one concept at each step: the segments, and after them pairs that differ more."""
        extent = self._conditions.extent
        for premise, bits in search.segments():
            if self.is_new(mask := extent(short := self._simplified(premise))):
                self[mask], self.saved[mask] = short, bits
                yield
        uses: Counter[int] = Counter()
        for pair in map(self._simplified, search.pairs()):
            mask, cells = extent(pair), self._cells(pair)
            if max(uses[cell] for cell in cells) >= _PAIRS_OF_A_CELL:
                continue
            # A pair that only moves the bounds of an earlier concept tells nothing new.
            same = (other for other, premise in self.items() if self._cells(premise) == cells)
            if self.is_new(mask, _ALIKE_PAIRS) and not any(mask & other for other in same):
                self[mask] = pair
                uses.update(cells)
                yield

    def is_new(self, mask: int, alike: float = _ALIKE) -> bool:
        return bool(mask) and all(_likeness(mask, other) <= alike for other in self)

    def _simplified(self, premise: Premise) -> Premise:
        """Fewer conditions with nearly the same objects."""
        conditions = self._conditions
        mask = conditions.extent(premise)
        least = _FAITHFUL_IF_LONG[any(conditions[place].is_ordered for place in premise)]

        def faults(form: Premise) -> tuple[Any, ...]:
            length = sum(len(conditions[place].patterns) for place in form)
            likeness = _likeness(mask, conditions.extent(form))
            loosest = max(conditions[place].mask.bit_count() for place in form)
            unfaithful = max(_FAITHFUL - likeness, 0)
            is_too_far = likeness < least
            bounds = sum(conditions[place].is_ordered for place in form)
            excess = max(len(form) - _SHORT, length - _MOST_LINES, 0)
            return is_too_far, excess, unfaithful, length, bounds, -likeness, loosest

        # One condition that implies another is only worth telling together with it.
        forms = [form for form in self._forms(premise) if len(form) > 1]
        return min(forms, key=faults, default=premise)

    def with_joins(self, most: int) -> Chosen:
        """These, and up to `most` concepts that each gather several of them under one parent."""
        whole = Chosen(self._conditions)
        whole.update(self)
        joins = {self._conditions.extent(premise): premise for premise in self._common()}
        below = {join: {mask for mask in self if mask & join == mask} for join in joins}
        loose = {m for m in self if sum(m & other == m for other in self) <= 2}
        while joins and len(whole) < len(self) + most:
            best = max(joins, key=lambda join: (len(below[join] & loose), -join.bit_count()))
            if len(below[best] & loose) < 2:
                break
            premise = joins.pop(best)
            if whole.is_new(best):
                whole[best] = premise
                loose -= below[best]
        return whole

    def fill(self, size: int) -> None:
        """Add single conditions, first those in use and then the largest, and then their meets."""
        conditions = self._conditions
        singles = [place for place, condition in enumerate(conditions) if not condition.bounds]
        uses = Counter(conditions[place].mask for premise in self.values() for place in premise)
        parents: list[Premise] = [()]
        while parents and len(self) < size:
            meets = {conditions.extent((*p, one)): (*p, one) for p in parents for one in singles}
            parents = []
            for mask in sorted(meets, key=lambda mask: (-uses[mask], -mask.bit_count())):
                if len(self) < size and self.is_new(mask):
                    self[mask] = self._exact(meets[mask])
                    parents.append(self[mask])
            # Where each condition leaves nearly all objects, it takes several to get anywhere.
            smaller = [mask for mask in meets if mask and self._exact(meets[mask]) == meets[mask]]
            if not parents and smaller and len(meets[smaller[0]]) < _LONGEST:
                parents = [meets[mask] for mask in sorted(smaller, key=int.bit_count)[:size]]

    def _common(self) -> Iterator[Premise]:
        """For two concepts, the conditions that both have, or the looser of two bounds."""
        conditions = self._conditions
        for (a, first), (b, second) in combinations(self.items(), 2):
            cells = self._cells(first) & self._cells(second)
            own = [p for q in first + second for p in (q, *(conditions[q].bounds or ()))]
            shared = [
                place
                for place in dict.fromkeys(own)
                if conditions[place].cell in cells and (a | b) & ~conditions[place].mask == 0
            ]
            if shared:
                yield from (self._exact(shared), *((place,) for place in shared))

    def _cells(self, premise: Premise) -> set[int]:
        return {self._conditions[place].cell for place in premise}

    def _exact(self, places: Iterable[int]) -> Premise:
        """The same objects from no more conditions than it takes."""
        premise, extent = tuple(places), self._conditions.extent
        for place in premise:
            rest = tuple(other for other in premise if other != place)
            premise = rest if extent(rest) == extent(premise) else premise
        return premise

    def _forms(self, premise: Premise) -> Iterator[Premise]:
        """With each condition, without it, and with either end of a range alone."""
        options = [(None, place, *(self._conditions[place].bounds or ())) for place in premise]
        return (tuple(p for p in form if p is not None) for form in product(*options))


def _likeness(a: int, b: int) -> float:
    return (a & b).bit_count() / (a | b).bit_count()
