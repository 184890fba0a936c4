"""How one round finds its premise."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pandas.util import hash_array

import fca
from learners.ender.losses import Table
from learners.ender.techniques import Technique

Flags = NDArray[np.bool_]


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


@dataclass
class Grower:
    """Grows premises on random parts of the rows, and keeps the one that is best on all of them.

    Attributes:
        exact: whether no exact search has been cut short so far.
    """

    table: fca.AtomTable
    technique: Technique
    limits: Limits
    chance: np.random.RandomState
    subsample: float
    n_tries: int
    exact: bool = True

    def grow(self, terms: Table) -> Premise | None:
        """The round's premise, or `None` if none gains anything."""
        score = self.technique.score(terms)
        best: Premise | None = None
        for _ in range(self.n_tries if self.subsample < 1 else 1):
            atoms, gain_on_sample = self._search(score, self._sample())
            covered = self.table.having(atoms)
            if gain_on_sample > 0 and np.count_nonzero(covered) >= self.limits.min_support:
                sums = covered @ terms
                gain = self.technique.gains(sums[None]).max()
                if best is None or _exceeds(gain, best.gain):
                    best = Premise(atoms, covered, sums, gain)
        return best

    def _search(self, score: fca.Score, sample: Flags) -> tuple[list[int], float]:
        rows, limits = np.flatnonzero(sample), self.limits
        greedy = fca.descend(
            self.table,
            score,
            rows=rows,
            min_support=math.ceil(limits.min_support * len(rows) / len(sample)),
            max_conditions=limits.max_conditions,
            min_gain=limits.min_gain,
        )
        if limits.max_nodes is None:
            return greedy
        best = fca.best_concepts(
            self.table,
            self.technique.bounded_score(score.weights * sample[:, None]),
            1,
            min_support=limits.min_support,
            max_nodes=limits.max_nodes,
            max_conditions=limits.max_conditions,
        )
        self.exact &= best.exact
        return (best.atoms[0], best.scores[0]) if _exceeds(best.scores[0], greedy.score) else greedy

    def _sample(self) -> Flags:
        """Each row by its chance. Multiply-shift hashing stands in for a draw."""
        if self.subsample == 1:
            return np.ones(len(self.table.context), bool)
        factor = np.frombuffer(self.chance.bytes(8), "<u8") | np.uint64(1)
        return self._keys * factor < np.uint64(self.subsample * 2**64)

    @cached_property
    def _keys(self) -> NDArray[np.uint64]:
        """A hash of each row's atoms, so that neither their order nor repeats change a sample."""
        return hash_array(self.table.row_keys())


def _exceeds(gain: float, other: float) -> bool:
    """Whether one gain is larger by more than rounding."""
    return gain > other + 1e-9 * abs(other)
