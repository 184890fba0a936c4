"""Early stopping: rows that no rule is grown on say how many rules to keep."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

import fca
from learners.ender.boosting import Step
from learners.ender.losses import Loss, Rows, Table
from learners.ender.selection import Selection
from patterns import Described

Positions = NDArray[np.intp]


def hold_out(
    rows: Positions, targets: Table, share: float, chance: np.random.RandomState
) -> tuple[Positions, Positions]:
    """The rows to keep and the rows to hold out, which are spread evenly over the targets."""
    count = max(round(share * len(rows)), 1)
    if count >= len(rows):
        raise fca.InputError(
            f"validation_fraction={share} leaves none of {len(rows):,} rows to learn from"
        )
    shuffled = chance.permutation(rows)
    ordered = shuffled[np.lexsort(targets[shuffled].T)]
    places = ((np.arange(count) + 0.5) * len(rows) / count).astype(np.intp)
    return np.sort(np.delete(ordered, places)), np.sort(ordered[places])


@dataclass(frozen=True)
class HeldOut:
    """Held-out rows, and their mean loss under 0, 1, 2, ... rules."""

    descriptions: Described
    rows: Rows
    losses: list[float] = field(default_factory=list)

    def best_steps(
        self, steps: Iterator[Step], loss: Loss, table: fca.AtomTable, patience: int
    ) -> Iterator[Step]:
        """The steps up to the least loss, which `patience` more rules did not beat."""
        rows, pending = self.rows, []
        for step in steps:
            pending.append(step)
            rows.scores[self._covered(table, step.atoms)] += step.response
            if step.rule < len(self.losses):
                continue
            since_best = self._record(loss, rows.scores)
            if since_best == 0:
                yield from pending
                pending.clear()
            elif since_best >= patience:
                return

    def best_stage(
        self, selection: Selection, start: Table, table: fca.AtomTable, patience: int
    ) -> Table:
        """The responses of as many first rules as have the least loss, by the same patience."""
        premises, coverage, responses, objective = selection
        covered = np.array([self._covered(table, atoms) for atoms in premises])
        for values in responses.staged(objective, coverage, start):
            since_best = self._record(objective.loss, covered[: len(values)].T @ values)
            if since_best == 0:
                best = values
            elif since_best >= patience:
                break
        return best

    def _covered(self, table: fca.AtomTable, atoms: list[int]) -> NDArray[np.bool_]:
        covered = np.ones(len(self.descriptions), bool)
        for atom in atoms:
            covered &= self.descriptions.having(table.pattern(atom))
        return covered

    def _record(self, loss: Loss, scores: Table) -> int:
        """Note the loss under one more rule, and count the rules since the least."""
        total = self.rows.total(loss.values(self.rows.targets, scores))
        self.losses.append((total / self.rows.weights.sum()).item())
        return len(self.losses) - 1 - int(np.argmin(self.losses))
