"""A few concepts that say most about a table, found without its lattice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import Any

from fca.contexts.base import BaseContext, Concept
from fca.errors import InputError
from fca.lattices.summary import Summary
from fca.many_valued.rounding import rounded
from fca.runtime.arguments import whole_number
from fca.runtime.progress import Progress
from fca.summaries.overview_conditions import Conditions
from fca.summaries.overview_segments import Premise, Search
from fca.summaries.segments.discovery import subgroups

__all__ = ["overview"]

DEFAULT_SIZE = 25

_ALIKE = 0.75
"""No two concepts share more than this part of the objects that either has."""

_FEWEST_BINS, _MOST_BINS = 8, 16
_ALIKE_PAIRS = 0.55
_JOINS = 0.3
_FILLED, _LONGEST = 0.72, 12
# A condition is left out if the objects stay nearly the same, and sooner from a long list.
_SHORT, _FAITHFUL, _FAITHFUL_IF_LONG = 4, 0.95, 0.7


def overview(context: BaseContext, k: int = DEFAULT_SIZE, *, target: Any = None) -> Summary:
    """About `k` concepts that say most about a context, in an order that can be drawn.

    Most are *segments*: conditions that hold together far more often than independent columns
    would have it. Their `values` are the bits that this saves. The others are the top, and what
    several segments have in common. Where few segments stand out, pairs of conditions that go
    together are added, and then the largest concepts. No two have nearly the same objects.

    Ordered columns are first cut at round thresholds. The result's `context` is that projection,
    with the same objects, and its `definitions` are the few conditions that select each concept.

    With a `target`, which is a column's name or a value for each object, the concepts are instead
    its best `subgroups`, at most half of `k`, with its rate or mean as their `values`.

    >>> from fca import from_table
    >>> ages = [*range(18, 68)] * 4
    >>> homes = ["rent" if age <= 30 else "own" for age in ages]
    >>> found = overview(from_table({"age": ages, "home": homes}), 3)
    >>> [(found.definitions[concept], concept.support) for concept in found]
    [([], 200), (['age >= 30', 'home = own'], 148), (['age <= 30', 'home = rent'], 52)]
    """
    k = whole_number("k", k)
    if not isinstance(context, BaseContext):
        raise InputError(f"expected a context, not a {type(context).__name__}")
    if target is not None:
        return subgroups(context, target, max(k // 2, 1)).lattice()
    coarse = rounded(context, min(max(round(len(context) ** 0.5 / 4), _FEWEST_BINS), _MOST_BINS))
    with Progress("Finding an overview") as progress:
        conditions = Conditions(coarse, context)
        whole = found = _Chosen(conditions)
        for _ in found.grow(Search(conditions)) if conditions and k > 1 else ():
            whole = found.with_joins(min(round(_JOINS * k), k - len(found)))
            progress.update(len(whole) / k)
            if len(whole) >= k:
                break
        whole.fill(k if len(context) <= k else round(_FILLED * k))
    texts = {Concept(coarse, mask): conditions.texts(premise) for mask, premise in whole.items()}
    caption = f"An overview of {len(context):,} objects in {len(whole)} concepts"
    return Summary(
        coarse,
        texts,
        definitions=texts,
        caption=caption + ("." if coarse is context else ", with numbers cut at round thresholds."),
        values={Concept(coarse, mask): bits for mask, bits in found.saved.items()},
        legend="bits saved against independent columns",
    )


class _Chosen(dict[int, Premise]):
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
        for pair in search.pairs():
            cells = [self._conditions[place].cell for place in pair]
            if max(uses[cell] for cell in cells) < 3 and self.is_new(extent(pair), _ALIKE_PAIRS):
                self[extent(pair)] = pair
                uses.update(cells)
                yield

    def is_new(self, mask: int, alike: float = _ALIKE) -> bool:
        return bool(mask) and all(_likeness(mask, other) <= alike for other in self)

    def _simplified(self, premise: Premise) -> Premise:
        """Fewer conditions with nearly the same objects."""
        conditions = self._conditions
        mask = conditions.extent(premise)

        def faults(form: Premise) -> tuple[Any, ...]:
            length = sum(len(conditions[place].patterns) for place in form)
            likeness = _likeness(mask, conditions.extent(form))
            loosest = max(conditions[place].mask.bit_count() for place in form)
            unfaithful = max(_FAITHFUL - likeness, 0)
            is_too_far = likeness < _FAITHFUL_IF_LONG
            bounds = sum(conditions[place].is_ordered for place in form)
            return is_too_far, max(length, _SHORT), unfaithful, length, bounds, -likeness, loosest

        # One condition that implies another is only worth telling together with it.
        forms = [form for form in self._forms(premise) if len(form) > 1]
        return min(forms, key=faults, default=premise)

    def with_joins(self, most: int) -> _Chosen:
        """These, and up to `most` concepts that each gather several of them under one parent."""
        whole = _Chosen(self._conditions)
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
            cells = {conditions[p].cell for p in first} & {conditions[p].cell for p in second}
            own = [p for q in first + second for p in (q, *(conditions[q].bounds or ()))]
            shared = [
                place
                for place in dict.fromkeys(own)
                if conditions[place].cell in cells and (a | b) & ~conditions[place].mask == 0
            ]
            if shared:
                yield from (self._exact(shared), *((place,) for place in shared))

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
