"""A criterion as a score for the engine, with what breaks its ties.

The first columns of each score's sums are the class counts.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fca
from learners.data.criteria import Counts, Criterion, information_gain

HALF_LIFE = 1.5
NEIGHBOURS = 12
MAX_COMPARED = 1 << 24


def by_support(criterion: Criterion, codes: NDArray[np.intp], weights: Any = 1) -> fca.Score:
    """Of equally good concepts, the larger wins. A row counts `weights` times."""
    classes = (_one_hot(codes).T * weights).T
    return _score(criterion, classes, lambda sums: sums[:, : classes.shape[1]])


def by_neighbours(
    criterion: Criterion, codes: NDArray[np.intp], table: fca.AtomTable, weights: Any = 1
) -> Callable[[NDArray[np.bool_]], fca.Score]:
    """Of equally good concepts, the one that holds more of a row's nearest training rows wins.

    The distance of two rows adds up the information gains of the atoms that just one of them has.
    A neighbour's weight halves with every 1.5 rows that are nearer. Gains and weights are rounded
    to whole numbers, so that their sums do not depend on the order of their terms.
    A row counts `weights` times.
    """
    classes = (_one_hot(codes).T * weights).T
    sizes = classes.sum(axis=1)
    atoms, gains = _telling_atoms(table, classes)
    has = np.array([table.having([atom]) for atom in atoms], np.float32).reshape(-1, len(codes))
    own, blank = gains @ has, np.asfortranarray(np.hstack([classes, 0 * classes]))

    def score_for(flags: NDArray[np.bool_]) -> fca.Score:
        distances = own - 2 * (gains * flags[atoms]) @ has
        last = min(NEIGHBOURS, len(codes)) - 1
        near = np.flatnonzero(distances <= np.partition(distances, last)[last])
        _, rings = np.unique(distances[near], return_inverse=True)
        in_ring = np.bincount(rings, sizes[near])
        nearer = in_ring.cumsum() - in_ring
        closeness = np.ceil(2.0 ** ((NEIGHBOURS - nearer - in_ring / 2) / HALF_LIFE))
        closeness[nearer >= NEIGHBOURS] = 0
        terms = blank.copy("F")
        terms[near, classes.shape[1] + codes[near]] = closeness[rings] * sizes[near]
        return _score(criterion, terms, lambda sums: sums[:, classes.shape[1] :])

    return score_for


def _one_hot(codes: NDArray[np.intp]) -> Counts:
    return (codes[:, None] == np.arange(codes.max() + 1)).astype(float)


def _telling_atoms(table: fca.AtomTable, classes: Counts) -> tuple[Any, NDArray[np.float32]]:
    """The atoms of the largest gains, as many as can be compared quickly; and those gains."""
    counts = np.array([table.having([atom]) @ classes for atom in range(len(table))])
    gains = information_gain(counts.reshape(-1, classes.shape[1]), classes.sum(axis=0))
    atoms = np.argsort(-gains, kind="stable")[: min(MAX_COMPARED // len(classes), 4096)]
    return atoms, np.rint(1000 * gains[atoms] / gains.max(initial=1e-9)).astype(np.float32)


def _score(criterion: Criterion, weights: Counts, tie: Callable[[Counts], Counts]) -> fca.Score:
    """`tie` picks from the sums one column for each class. Their total breaks ties."""
    n_classes = tie(weights).shape[1]
    totals = weights[:, :n_classes].sum(axis=0)

    def value(sums: Counts, supports: Any) -> Any:
        scores = criterion.value(sums[:, :n_classes], totals)
        return np.column_stack([scores, np.einsum("ij->i", tie(sums))])

    def bound(sums: Counts, supports: Any) -> Any:
        counts = sums[:, :n_classes]
        if not criterion.wants_purity:
            return criterion.bound(counts, totals)
        most = (_largest(tie(sums)), _largest(counts))
        return np.column_stack([criterion.bound(counts, totals), *most])

    def promise(sums: Counts, supports: Any) -> Any:
        """The part that one class could keep, less what it would cost to drop the others."""
        return _largest((tie(sums) + 0.25) * (sums[:, :n_classes] / supports[:, None]) ** 2)

    return fca.Score(weights, value, bound, promise if criterion.wants_purity else None)


def _largest(rows: Counts) -> NDArray[np.float64]:
    return np.ascontiguousarray(rows.T).max(axis=0)  # numpy is slow to reduce many short rows
