"""From a pool to a few rules: choose them, fit them together, and move their conditions."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import fca
from learners.ender.constraints import Flags, Permits
from learners.ender.coverage import Coverage
from learners.ender.losses import Table
from learners.ender.pool import Pool
from learners.ender.responses import JITTER, Objective, Responses
from learners.ender.tuning import Tuning, noise_of
from patterns import KNOWN, MISSING

NEGLIGIBLE = 1e-6  # a share of the first rule's gain
TIE = 1e-7


class Selection(NamedTuple):
    """Some premises, the empty one first, and what their responses were fitted to."""

    premises: list[list[int]]
    coverage: Coverage
    responses: Responses
    objective: Objective


@dataclass(frozen=True)
class Selector:
    """Fits a few rules to a blend of the targets and of the pool's boosted scores."""

    table: fca.LeastSquaresTable
    permits: Permits
    min_support: int
    tuning: Tuning

    def select(self, pool: Pool, n_rules: int) -> Selection:
        loss, rows = self.tuning.loss, self.tuning.rows._replace(scores=pool.scores)
        trust, ridge = self.tuning.fit(pool.scores, min(n_rules, len(pool.premises)))
        chosen = self._chosen(pool, Objective.of(loss, rows, trust), ridge, n_rules)
        noise = noise_of(Objective.of(loss, rows).terms(pool.scores), rows.weights)
        return self._moved(chosen, noise)

    def _chosen(self, pool: Pool, objective: Objective, ridge: float, n_rules: int) -> Selection:
        """Forward selection, under a parabola that stands in for the loss at the boosted scores."""
        scores, width = pool.scores, pool.scores.shape[1]
        terms = objective.terms(scores)
        slopes, curvatures = terms[:, :width], terms[:, width:] + JITTER * objective.weights
        shared = pool.coverage.affordable(curvatures.mean(axis=1))
        centred = scores - (curvatures * scores).sum(axis=0) / curvatures.sum(axis=0)
        sums = pool.coverage.sums(
            np.column_stack([curvatures * centred + slopes, shared[:, None] * scores, shared])
        )
        prices = np.array(list(map(self._length, pool.premises))) ** self.tuning.settings.thrift
        labels = [sum(self.table.width(atom) - 1 for atom in atoms) for atoms in pool.premises]
        ridges = ridge + self.tuning.settings.label_ridge * np.array(labels)
        ridges[0] = 0
        signs = np.array(list(map(self.permits.sign, pool.premises)))
        overlaps = cache(pool.coverage.overlaps_by_line(shared))
        diagonal = sums[:, -1] + ridges + JITTER * sums[0, -1]
        lines = forward(overlaps, diagonal, sums[:, :width], prices, signs, n_rules)
        square = np.array([overlaps(line)[lines] for line in lines])
        np.fill_diagonal(square, diagonal[lines])
        start = np.linalg.solve(square, sums[lines, width:-1])
        start[start * signs[lines, None] < 0] = 0
        coverage = pool.coverage.take(lines[1:])
        responses = Responses(start, ridges[lines], signs[lines]).fitted(objective, coverage, 3)
        return Selection([pool.premises[line] for line in lines], coverage, responses, objective)

    def _length(self, atoms: list[int]) -> float:
        """The number of conditions, where a set of four labels counts as two."""
        return sum(1 + math.log2(self.table.width(atom)) / 2 for atom in atoms) or 1

    def _moved(self, selection: Selection, noise: float) -> Selection:
        """Rule by rule, put each condition where it does most beside all the others, or drop it."""
        premises, coverage, responses, objective = selection
        values, width = responses.values.copy(), responses.values.shape[1]
        scores = coverage.scores(values)
        terms = objective.terms(scores)
        premises, packed = premises.copy(), list(coverage.bits)
        extents = {bits.tobytes() for bits in packed}
        for line in range(1, len(premises)):
            old, ridge = coverage.flags(line), responses.ridges[line]
            without = terms.copy()
            without[:, :width] += old[:, None] * terms[:, width:] * values[line]
            sign = int(responses.signs[line])
            atoms = self._placed(premises[line], without, ridge, sign, noise)
            new = self.table.having(atoms)
            bits, sums = np.packbits(new), new @ without
            response = sums[:width] / (sums[width:] + ridge)
            if bits.tobytes() in extents or self.permits.sign(atoms) * response[0] < 0:
                continue
            extents.add(bits.tobytes())
            scores += new[:, None] * response - old[:, None] * values[line]
            changed = (old | new).nonzero()[0]
            terms[changed] = objective.terms(scores[changed], changed)
            premises[line], packed[line], values[line] = atoms, bits, response
        premises = list(map(self.table.shorten, premises))
        for line, atoms in enumerate(premises):
            if gap := self._gap_of(atoms):
                premises[line], packed[line] = gap, np.packbits(self.table.having(gap))
                values[0], values[line] = values[0] + values[line], -values[line]
        coverage = Coverage(packed[1:], coverage.size)
        signs = np.array(list(map(self.permits.sign, premises)))
        responses = replace(responses, values=values, signs=signs).fitted(objective, coverage)
        return Selection(premises, coverage, responses, objective)

    def _gap_of(self, atoms: list[int]) -> list[int]:
        """`x is missing` for `x is known`. The model is the same, and the gap becomes a reason."""
        if len(atoms) != 1 or self._part(atoms[0]) is not KNOWN:
            return []
        if np.count_nonzero(~self.table.having(atoms)) < self.min_support:
            return []
        same_column = np.flatnonzero(self.permits.columns == self.table.column(atoms[0]))
        return [atom for atom in same_column.tolist() if self._part(atom) is MISSING]

    def _part(self, atom: int) -> Any:
        described: Any = self.table.context.descriptions
        return described.split(self.table.pattern(atom))[self.table.column(atom)]

    def _placed(
        self, atoms: list[int], terms: Table, ridge: float, sign: int, noise: float
    ) -> list[int]:
        """The premise, with each atom in turn replaced by the best of its column, or by none."""
        for atom in atoms.copy():
            if atom not in atoms:
                continue
            place = atoms.index(atom)
            others = atoms[:place] + atoms[place + 1 :]
            column = self.permits.columns == self.table.column(atom)
            best = self.table.descend(
                terms,
                ridge=ridge,
                rows=self.table.having(others).nonzero()[0],
                side=sign,
                min_support=self.min_support,
                max_conditions=1,
                noise=noise,
                allowed=self.permits.allowed(sign, column),
            )
            if self.table.width(atom) > 1:  # a descent might not find this set again
                pulls, bends = np.split(self.table.having(atoms) @ terms, 2)
                if best.score < (pulls**2 / (bends + ridge)).sum():
                    continue
            atoms = atoms[:place] + best.atoms + atoms[place + 1 :] or atoms
        return atoms


def forward(
    overlaps: Callable[[int], Table],
    diagonal: Table,
    pulls: Table,
    prices: Table,
    signs: NDArray[np.intp],
    count: int,
) -> list[int]:
    """Line 0 and up to `count` more, each of which gains most for its price beside those before.

    This is least squares by a Cholesky factor that grows a row at a time. `overlaps` gives a line
    of the normal equations' matrix, but for its `diagonal`. `pulls` is their right side.
    """
    factor = np.empty((min(count + 1, len(pulls)), len(pulls)))
    room, least = diagonal, JITTER * diagonal
    is_open: Flags = np.ones(len(pulls), bool)
    lines, floor = [0], 0.0
    for done in range(len(factor) - 1):
        line, root = lines[-1], math.sqrt(room[lines[-1]])
        factor[done] = row = (overlaps(line) - factor[:done, line] @ factor[:done]) / root
        pulls = pulls - row[:, None] * (pulls[line] / root)
        room, is_open[line] = np.maximum(room - row**2, least), False
        gains = np.einsum("ij,ij->i", pulls, pulls) / (room * prices)
        gains *= is_open & (pulls[:, 0] * signs >= 0)
        if (best := gains.max()) <= floor:
            break
        floor = floor or NEGLIGIBLE * best
        lines.append(int(np.argmax(gains >= best * (1 - TIE))))
    return lines
