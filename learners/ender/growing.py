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

MIXER = np.uint64(0x9E3779B97F4A7C15)


class Premise(NamedTuple):
    """Some atoms, the training rows that have them all, and the sums of those rows' terms."""

    atoms: list[int]
    covered: Flags
    sums: Table
    gain: float


@dataclass
class Grower:
    """Grows premises on random parts of the rows, and keeps the one that is best on all of them.

    Attributes:
        max_nodes: the budget of an exact search; `None` for greedy descents.
        exact: whether no exact search has been cut short so far.
    """

    table: fca.AtomTable
    technique: Technique
    chance: np.random.RandomState
    subsample: float
    n_tries: int
    min_support: int
    max_conditions: int | None
    max_nodes: int | None
    exact: bool = True

    def grow(self, terms: Table) -> Premise | None:
        """The round's premise, or `None` if none gains anything."""
        score = self.technique.score(terms)
        best: Premise | None = None
        for _ in range(self.n_tries):
            atoms, gain_on_sample = self._search(score, self._sample())
            covered = self.table.having(atoms)
            if gain_on_sample > 0 and np.count_nonzero(covered) >= self.min_support:
                sums = covered @ terms
                gain = self.technique.gains(sums[None]).max()
                if best is None or _exceeds(gain, best.gain):
                    best = Premise(atoms, covered, sums, gain)
        return best

    def _search(self, score: fca.Score, sample: Flags) -> tuple[list[int], float]:
        rows = np.flatnonzero(sample)
        if not len(rows):
            return [], 0.0
        least = math.ceil(self.min_support * len(rows) / len(sample))
        greedy = fca.descend(
            self.table, score, rows=rows, min_support=least, max_conditions=self.max_conditions
        )
        if self.max_nodes is None:
            return greedy
        best = fca.best_concepts(
            self.table,
            self.technique.bounded_score(score.weights * sample[:, None]),
            1,
            min_support=least,
            max_nodes=self.max_nodes,
            max_conditions=self.max_conditions,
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
        keys = np.ones(len(self.table.context), np.uint64)
        for codes in self.table.scales.codes:
            keys *= MIXER
            keys += codes
        return hash_array(keys)


def _exceeds(gain: float, other: float) -> bool:
    """Whether one gain is larger by more than rounding."""
    return gain > other + 1e-9 * abs(other)
