"""The pool: every premise, and every beginning of one, that a long and slow boosting meets."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import fca
from learners.ender.constraints import Flags, Permits
from learners.ender.coverage import Coverage
from learners.ender.growing import Limits, Sampler
from learners.ender.losses import Table
from learners.ender.responses import Objective
from learners.ender.tuning import Tuning, noise_of

Path = list[tuple[list[int], Flags]]

MOST_PREMISES = 5_000
FIRST_COLUMNS = 0.35  # the share of the columns from which a round takes its first condition
ROUNDS_FOR_EACH_NOISE = 10


class Pool(NamedTuple):
    """Premises of distinct extents, the empty one first, and the boosted scores of the rows."""

    premises: list[list[int]]
    coverage: Coverage
    scores: Table


@dataclass(frozen=True)
class PoolGrower:
    """Boosts with Newton steps. The rounds take turns among the columns, for varied premises."""

    table: fca.LeastSquaresTable
    permits: Permits
    limits: Limits
    sampler: Sampler
    tuning: Tuning

    def grow(self, rounds: int) -> Pool:
        loss, rows = self.tuning.loss, self.tuning.rows
        scores, width = rows.scores + loss.default(rows), rows.scores.shape[1]
        objective = Objective.of(loss, rows)
        terms, turns = objective.terms(scores), self._turns()
        found: dict[bytes, tuple[list[int], NDArray[np.uint8]]] = {}
        found[_key(self.table.having([]))] = [], np.empty(0, np.uint8)
        with fca.Progress("Boosting") as progress:
            for done in range(rounds):
                if done % ROUNDS_FOR_EACH_NOISE == 0:
                    noise = noise_of(terms, rows.weights)
                    progress.update(done / rounds, f"{len(found) - 1:,} premises")
                search = partial(self._path, terms, noise, turns[done % len(turns)])
                if len(path := search(self.sampler.rows())) == 1:  # as when few rows are distinct
                    path = search(np.arange(len(scores)))
                for atoms, covered in path:
                    if len(found) <= MOST_PREMISES and (key := _key(covered)) not in found:
                        found[key] = atoms, np.packbits(covered)
                atoms, covered = path[-1]
                positions = covered.nonzero()[0]
                sums = np.ones(len(positions)) @ terms.take(positions, axis=0)
                step = sums[:width] / (sums[width:] + self.tuning.settings.round_ridge)
                if self.permits.sign(atoms) * step[0] >= 0:
                    rate = self.tuning.rate(float(step @ sums[:width]) / (width * noise))
                    scores[positions] = moved = scores.take(positions, axis=0) + rate * step
                    terms[positions] = objective.terms(moved, positions)
        premises, packed = zip(*found.values(), strict=True)
        return Pool(list(premises), Coverage(packed[1:], len(scores)), scores)

    def _path(self, terms: Table, noise: float, first: Flags, sample: NDArray[np.intp]) -> Path:
        """The premises on the way of one descent, from the empty one, with their rows."""
        descents = [
            self.table.descend(
                terms,
                ridge=self.tuning.settings.round_ridge,
                rows=sample,
                side=side,
                min_support=self.limits.support_among(len(sample), len(terms)),
                max_conditions=self.limits.max_conditions,
                min_gain=self.tuning.settings.min_gain,
                condition_cost=self.tuning.settings.condition_cost * noise,
                noise=noise,
                allowed=self.permits.allowed(side, first),
            )
            for side in self.permits.sides
        ]
        path: Path = [([], self.table.having([]))]
        for atom in max(descents, key=lambda descent: descent.score).atoms:
            atoms, covered = [*path[-1][0], atom], path[-1][1] & self.table.having([atom])
            if np.count_nonzero(covered) < self.limits.min_support:
                break
            path.append((atoms, covered))
        return path

    def _turns(self) -> list[Flags]:
        """For each turn, the atoms of some columns, in an order that mixes the columns."""
        columns: NDArray[np.intp] = np.unique(self.permits.columns, return_inverse=True)[1]
        count = int(columns.max(initial=0)) + 1
        chance, taken = np.random.RandomState(0), math.ceil(FIRST_COLUMNS * count)
        orders = [chance.permutation(count)[columns] for _ in range(16)]
        return [
            (order + start) % count < taken for order in orders for start in range(0, count, taken)
        ]


def _key(covered: Flags) -> bytes:
    """Equal for an extent and for all the other rows: beside a default rule, they say the same."""
    return np.packbits(covered ^ covered[0]).tobytes()
