"""How one round finds its premise."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pandas.util import hash_array

import fca
from learners.ender.constraints import Flags, Permits
from learners.ender.losses import Table
from learners.ender.techniques import Technique
from learners.ender.tuning import noise_of

Search = Callable[[NDArray[np.intp]], fca.Descent]


class Premise(NamedTuple):
    """Some atoms, the training rows that have them all, and the sums of those rows' terms."""

    atoms: list[int]
    covered: Flags
    sums: Table
    gain: float


@dataclass(frozen=True)
class Limits:
    """What a search may find and spend. Without `max_nodes` it is greedy, and with it exact."""

    min_support: int
    max_conditions: int | None
    min_gain: float
    max_nodes: int | None

    def support_among(self, count: int, size: int) -> int:
        """`min_support` for a sample of `count` out of `size` rows."""
        return max(math.ceil(self.min_support * count / size), 1)


@dataclass(frozen=True)
class Sampler:
    """Draws each row by a chance. Neither the rows' order nor their repeats change a sample."""

    table: fca.AtomTable
    chance: np.random.RandomState
    share: float

    def rows(self) -> NDArray[np.intp]:
        """The positions of a sample. Multiply-shift hashing stands in for a draw."""
        if self.share == 1:
            return np.arange(len(self.table.context))
        return (self._keys * next(self._factors) < np.uint64(self.share * 2**64)).nonzero()[0]

    @cached_property
    def _factors(self) -> Iterator[np.uint64]:
        while True:
            yield from np.frombuffer(self.chance.bytes(8 * 256), "<u8") | np.uint64(1)

    @cached_property
    def _keys(self) -> NDArray[np.uint64]:
        return hash_array(self.table.row_keys())


@dataclass
class Grower:
    """Grows premises on random parts of the rows, and keeps the one that is best on all of them.

    Attributes:
        exact: whether no exact search has been cut short so far.
    """

    table: fca.AtomTable
    permits: Permits
    limits: Limits
    sampler: Sampler
    technique: Technique
    n_tries: int
    exact: bool = True

    def grow(self, terms: Table, weights: Table) -> Premise | None:
        """The round's premise, or `None` if none gains anything."""
        best: Premise | None = None
        searches = {side: self._search(terms, weights, side) for side in self.permits.sides}
        for _ in range(self.n_tries if self.sampler.share < 1 else 1):
            rows = self.sampler.rows()
            for side, search in searches.items():
                atoms, gain_on_sample = search(rows)
                covered = self.table.having(atoms)
                if gain_on_sample > 0 and np.count_nonzero(covered) >= self.limits.min_support:
                    sums = covered @ terms
                    gain = self.technique.gain(sums[None], side).item()
                    if best is None or _exceeds(gain, best.gain):
                        best = Premise(atoms, covered, sums, gain)
        return best

    def _search(self, terms: Table, weights: Table, side: int) -> Search:
        """The search of a sample, for a response of one side."""
        table, limits = self.table, self.limits
        if isinstance(table, fca.LeastSquaresTable):
            form = self.technique.least_squares(terms, side)
            descend = partial(
                table.descend,
                form.weights,
                ridge=form.ridge,
                side=form.side,
                min_gain=(1 + limits.min_gain) ** form.power - 1,
                noise=noise_of(form.weights, weights),
            )
        else:
            score = self.technique.score(terms, side)
            descend = partial(fca.descend, table, score, min_gain=limits.min_gain)

        def search(rows: NDArray[np.intp]) -> fca.Descent:
            greedy = descend(
                rows=rows,
                min_support=limits.support_among(len(rows), len(terms)),
                max_conditions=limits.max_conditions,
                allowed=self.permits.allowed(side),
            )
            return greedy if limits.max_nodes is None else self._bettered(greedy, terms, rows)

        return search

    def _bettered(self, greedy: fca.Descent, terms: Table, rows: NDArray[np.intp]) -> fca.Descent:
        """The best concept of a sample, by branch and bound."""
        sampled = np.zeros_like(terms)
        sampled[rows] = terms[rows]
        best = fca.best_concepts(
            self.table,
            self.technique.bounded_score(sampled),
            1,
            min_support=self.limits.min_support,
            max_nodes=self.limits.max_nodes,
            max_conditions=self.limits.max_conditions,
        )
        self.exact &= best.exact
        is_better = _exceeds(best.scores[0], greedy.score)
        return fca.Descent(best.atoms[0], best.scores[0]) if is_better else greedy


def _exceeds(gain: float, other: float) -> bool:
    """Whether one gain is larger by more than rounding."""
    return gain > other + 1e-9 * abs(other)
