"""The concepts that save most bits against independent columns, counting each cell once.

If independent columns predict a share q of the objects for some conditions, and a share p has them,
then knowing p saves n·KL(p ‖ q) bits. The cells of a chosen concept then count as known: they no
longer lower q, so the next concept must tell of other rows or other columns.

Reference: Mampaey, Vreeken and Tatti, "Summarizing Data Succinctly with the Most Informative
Itemsets", 2012, whose model of maximum entropy the counting of cells stands in for.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from fca.bits.words import Words, flags_of_masks, words_of_flags
from fca.summaries.overview_conditions import Conditions

Premise = tuple[int, ...]

MAX_ROWS = 8192
"""A longer table is searched on a fixed sample of this many rows."""

_MOST_CONDITIONS = 6
_COMMONEST = 0.9
_WORTHWHILE = 1.07  # what a further condition must multiply the bits by
_NARROW = 0.16
_FIRST_STARTS, _STARTS, _PATIENCE = 24, 6, 8


class Savings:
    """What sets of conditions save, given the cells that are known so far."""

    def __init__(self, conditions: Conditions) -> None:
        size = len(conditions.context)
        self.size = min(size, MAX_ROWS)
        rows = np.sort(Random(0).sample(range(size), self.size))
        self.rows: Words = np.concatenate(
            [words_of_flags(flags_of_masks([c.mask], size).take(rows, 1)) for c in conditions]
        )
        self.shares = _count(self.rows) / self.size
        self._cells = np.array([condition.cell for condition in conditions])
        self._bits = -np.log2(self.shares.clip(1e-9))
        self._price = np.log2(len(conditions) + 1) * np.array([len(c.patterns) for c in conditions])
        self._price[self.shares > _COMMONEST] = np.inf
        self._all = words_of_flags(np.ones(self.size, bool))

        # Only atoms are counted. A range has those of both its atoms, less those of either.
        counted = [place for place, c in enumerate(conditions) if c.bounds is None]
        index = {place: at for at, place in enumerate(counted)}
        unions = {c.cell: c.bounds for c in conditions if c.bounds}
        either = {cell: len(counted) + at for at, cell in enumerate(unions)}
        self._terms = np.array(
            [
                (*map(index.get, c.bounds), either[c.cell]) if c.bounds else (index[place],) * 3
                for place, c in enumerate(conditions)
            ]
        ).T
        wholes = [self.rows[[a]] | self.rows[b] for a, b in unions.values()]
        self._atoms = np.concatenate([self.rows[counted], *wholes])
        self._atom_cells = np.array([*self._cells[counted], *unions])
        self._unknown = self._atoms.copy()

    def extent(self, premise: Premise) -> Words:
        return np.bitwise_and.reduce(self.rows[list(premise)]) & self._all

    def price(self, premise: Premise) -> float:
        """The bits that it takes to name some conditions."""
        return float(self._price[list(premise)].sum())

    def of(self, premise: Premise) -> float:
        """The bits that some conditions save, less their price."""
        extent = self.extent(premise)
        saved = self._saved(_count(extent), self._surprise(premise, extent))
        return float(saved - self.price(premise))

    def extended(self, premise: Premise) -> tuple[Premise, float]:
        """Some conditions with the one more that looks best, and about what they save."""
        extent = self.extent(premise)
        counts, unknown = (self._counts(table, extent) for table in (self._atoms, self._unknown))
        surprise = self._surprise(premise, extent) + self._bits * unknown / counts.clip(1)
        saved = self._saved(counts, surprise) - self._price
        for place in premise:
            saved[self._cells == self._cells[place]] = -np.inf
        best = int(saved.argmax())
        return tuple(sorted((*premise, best))), saved[best] - self.price(premise)

    def paired(self, place: int) -> tuple[Premise, float]:
        """A condition with its best partner. A pair is only a start, so it pays no price."""
        pair, saved = self.extended((place,))
        return pair, saved + self.price(pair) if saved > -np.inf else saved

    def learn(self, premise: Premise) -> None:
        """Take as known the cells of some conditions, and the telling ones that they imply."""
        extent = self.extent(premise)
        implied = (self._counts(self._atoms, extent) == _count(extent)) & (self.shares <= 0.5)
        implied[list(premise)] = True
        self._unknown[np.isin(self._atom_cells, self._cells[implied])] &= ~extent

    def _counts(self, table: Words, extent: Words) -> Any:
        low, high, either = _count(table & extent)[self._terms]
        return low + high - either

    def _surprise(self, premise: Premise, extent: Words) -> float:
        """The mean bits, in a row of the extent, of the conditions' unknown cells."""
        places = list(premise)
        unknown = _count(self._unknown[self._terms[0, places]] & extent)
        return float(self._bits[places] @ unknown / max(_count(extent), 1))

    def _saved(self, counts: Any, surprise: Any) -> Any:
        p = np.clip(counts / self.size, 1e-12, 1 - 1e-12)
        q = np.minimum(np.exp2(-surprise), p)
        return self.size * (p * np.log2(p / q) + (1 - p) * np.log2((1 - p) / (1 - q)))


class Search:
    """Segments, one after the other, and the pairs of conditions that they are grown from."""

    def __init__(self, conditions: Conditions) -> None:
        self._savings = savings = Savings(conditions)
        self._scale = len(conditions.context) / savings.size
        self._pairs = {
            place: savings.paired(place)
            for place, condition in enumerate(conditions)
            if savings.shares[place] <= (_NARROW if condition.bounds else _COMMONEST)
        }

    def pairs(self) -> list[Premise]:
        """Pairs that are worth half their price while no cell is known, the best first."""
        price = self._savings.price
        ranked = sorted(self._pairs.values(), key=lambda item: -item[1])
        return list(dict.fromkeys(pair for pair, saved in ranked if 2 * saved > price(pair)))

    def segments(self) -> Iterator[tuple[Premise, float]]:
        """Sets of conditions, with the bits that each saves after those before, while any does."""
        savings, quota = self._savings, _FIRST_STARTS
        starts = sorted((-saved, place) for place, (_, saved) in self._pairs.items() if saved > 0)
        grown: dict[Premise, float] = {}
        tried: set[Premise] = set()
        misses = 0
        while (grown or starts) and misses < _PATIENCE:
            for pair in _best_pairs(savings, starts, tried, quota):
                premise = _grown(savings, pair)
                grown[premise] = savings.of(premise)
            quota, misses = _STARTS, misses + 1
            if best := _pop_best(savings, grown):
                yield best, savings.of(best) * self._scale
                savings.learn(best)
                misses = 0


def _best_pairs(
    savings: Savings, starts: list[tuple[float, int]], tried: set[Premise], quota: int
) -> Iterator[Premise]:
    """The best pairs that are new. Savings only fall, so a start is looked at when it is on top."""
    while starts and quota:
        promised, place = heapq.heappop(starts)
        pair, saved = savings.paired(place)
        if saved <= 0:
            continue
        if saved < -0.9 * promised:
            heapq.heappush(starts, (-saved, place))
        elif pair not in tried:
            tried.add(pair)
            heapq.heappush(starts, (-saved / 2, place))
            quota -= 1
            yield pair


def _grown(savings: Savings, premise: Premise) -> Premise:
    """Add conditions while that saves more, and then try a better one in the place of each."""
    saved = savings.of(premise)
    while len(premise) < _MOST_CONDITIONS:
        longer, promised = savings.extended(premise)
        if promised <= saved or savings.of(longer) <= _WORTHWHILE * saved:
            break
        premise, saved = longer, savings.of(longer)
    for place in premise:
        rest = tuple(other for other in premise if other != place)
        rival = savings.extended(rest)[0]
        if rival != premise and (more := savings.of(rival)) > saved:
            premise, saved = rival, more
        if len(rest) > 1 and _WORTHWHILE * (less := savings.of(rest)) > saved:
            premise, saved = rest, less
    return premise


def _pop_best(savings: Savings, grown: dict[Premise, float]) -> Premise | None:
    """The set that saves most now. One whose cells have partly become known is grown again."""
    while grown:
        best = max(grown, key=grown.__getitem__)
        promised, saved = grown.pop(best), savings.of(best)
        if saved >= promised > 0:
            return best
        if saved > 0:
            best = _grown(savings, best) if saved < promised / 2 else best
            grown[best] = savings.of(best)
    return None


def _count(words: Words) -> Any:
    return np.bitwise_count(words).sum(axis=-1, dtype=np.int32)
