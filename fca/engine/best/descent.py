"""A good concept under a score, found by walking down the lattice one atom at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.best.atoms import AtomTable
from fca.engine.best.scores import Score, keys_of
from fca.errors import InputError
from fca.runtime.arguments import support_count

Allowed = Callable[[list[int]], NDArray[np.bool_]]

TIE = 1e-9


class Descent(NamedTuple):
    """Where a descent ended: the atoms in the order of their choice, and their extent's score."""

    atoms: list[int]
    score: float


def descend(
    table: AtomTable,
    score: Score,
    *,
    rows: Any = None,
    min_support: float = 1,
    max_conditions: int | None = None,
    min_gain: float = 0,
    allowed: Allowed | None = None,
) -> Descent:
    """From the top concept, add the atom that most raises the score, for as long as one does.

    Scores that differ by no more than rounding are equal, and of equals the first atom is taken.

    Args:
        table: a compact table of atoms.
        score: its `bound`, and whatever breaks its ties, are not used.
        rows: the positions of the objects that count; by default, all.
        min_support: the least number of those objects (int), or the least share of them (float).
        max_conditions: the largest number of atoms.
        min_gain: the share of the score by which each atom after the first must raise it.
        allowed: given the atoms so far, a flag for each atom of the table that may come next.

    >>> from fca import PatternContext
    >>> from patterns import Intervals
    >>> table = AtomTable(PatternContext([1, 2, 3, 4], Intervals()), compact=True)
    >>> found = descend(table, Score([-2, 1, 1, -1], value=lambda sums, supports: sums[:, 0]))
    >>> [table.context.conditions(table.pattern(atom)) for atom in found.atoms], found.score
    ([['x >= 2'], ['x <= 3']], 2.0)
    """
    from fca.engine.kernels.histograms import Tally, narrow, tally_atoms

    size, binned = len(table.context), table.scales
    if len(score.weights) != size:
        raise InputError(f"the score weighs {len(score.weights)} objects, not {size}")
    chosen = positions_of(rows, size)
    least = max(support_count(min_support, len(chosen) or 1), 1)
    weights = score.weights.take(chosen, axis=0)
    starts, width = np.append(0, binned.sizes.cumsum()), weights.shape[1] + 1
    tally = Tally(starts, np.empty((starts[-1], width)), np.empty((width, len(table))))
    best = _values(score, np.append(len(chosen), np.ones(len(chosen)) @ weights)[:, None])[0]
    atoms: list[int] = []
    while max_conditions is None or len(atoms) < max_conditions:
        tally.bins.fill(0)
        tally_atoms(binned, chosen, weights, tally)
        fitting = np.flatnonzero((tally.totals[0] >= least) & (tally.totals[0] < len(chosen)))
        if allowed:
            fitting = fitting[allowed(atoms)[fitting]]
        if not len(fitting):
            break
        values = _values(score, tally.totals.take(fitting, axis=1))
        highest = values.max()
        near = highest - TIE * abs(highest) if np.isfinite(highest) else highest
        if near <= best or (atoms and near - best < min_gain * abs(best)):
            break
        place = np.argmax(values >= near)
        atom, best = int(fitting[place]), values[place]
        atoms.append(atom)
        kept = narrow(
            binned, int(binned.first.searchsorted(atom, "right")) - 1, atom, chosen, weights
        )
        chosen, weights = chosen[:kept], weights[:kept]
    return Descent(atoms, float(best))


def positions_of(rows: Any, size: int) -> NDArray[np.uint32]:
    """A checked copy of some positions of objects."""
    given = np.arange(size) if rows is None else np.asarray(rows)
    if given.ndim != 1 or (
        len(given) and (given.dtype.kind not in "iu" or given.min() < 0 or given.max() >= size)
    ):
        raise InputError(f"rows must be positions of objects, from 0 to {size - 1}")
    return given.astype(np.uint32)


def _values(score: Score, totals: NDArray[np.float64]) -> NDArray[np.float64]:
    supports = totals[0].astype(np.int64)
    return keys_of(score.value(totals[1:].T, supports), supports)[:, 0]
