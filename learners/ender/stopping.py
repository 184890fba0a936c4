"""Early stopping: rows that no rule is grown on say how many rules to keep."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

import fca
from learners.ender.boosting import Step
from learners.ender.losses import Loss, Rows, Table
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
            covered = np.ones(len(self.descriptions), bool)
            for atom in step.atoms:
                covered &= self.descriptions.having(table.pattern(atom))
            rows.scores[covered] += step.response
            if step.rule < len(self.losses):
                continue
            total = rows.total(loss.values(rows.targets, rows.scores))
            self.losses.append((total / rows.weights.sum()).item())
            since_best = step.rule - np.argmin(self.losses)
            if since_best == 0:
                yield from pending
                pending.clear()
            elif since_best >= patience:
                return
