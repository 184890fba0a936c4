"""Seeded greedy descents: the cheapest search for good concepts that cover a description."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.engine.best.atoms import AtomTable
from fca.engine.kernels.binned_atoms import BinnedAtoms
from fca.errors import InputError

__all__ = ["SeededDescent", "seeded_descents"]


@dataclass(frozen=True, eq=False)
class SeededDescent:
    """The concepts at which one seed's descents end.

    Attributes:
        ends: for each description, the number of its concept.
        counts: for each concept, its objects of each class.
        sample: which objects chose the steps.
    """

    ends: NDArray[np.int64]
    counts: NDArray[np.int64]
    sample: NDArray[np.bool_]
    _paths: NDArray[np.int32]
    _depths: NDArray[np.int64]

    def atoms(self, end: int) -> list[int]:
        """The steps from the top to a concept. Every description that ends there has them all."""
        return self._paths[end, : self._depths[end]].tolist()


def seeded_descents(
    table: AtomTable,
    classes: Sequence[int] | NDArray[np.integer],
    descriptions: Sequence[Any],
    seeds: Iterable[int],
    *,
    subsample: float = 1.0,
    width: int | None = None,
    cuts: int = 2,
    min_support: int = 1,
    max_steps: int = 64,
) -> Iterator[SeededDescent]:
    """For each seed, go down from the top by atoms that a description has, until one class is left.

    A step draws some features, and some cuts in each. Of the atoms that end at those cuts and that
    the description has, it takes the one whose split has the least Gini impurity, both sides
    counted. Descriptions share the steps that they agree on, but do not affect each other.

    Args:
        table: a compact table.
        classes: the class of each object, numbered from 0.
        descriptions: what the concepts must cover.
        seeds: one for each descent, below 2⁶⁴.
        subsample: the share of the objects that choose the steps. `counts` are of all objects.
        width: the features that compete at a step; by default the square root of their number.
        cuts: the cuts to draw in each.
        min_support: the least number of sampled objects of a concept.
        max_steps: the most steps.

    >>> from fca import Context
    >>> context = Context.from_sets(["ab", "ac", "bc", "c"])
    >>> table = AtomTable(context, compact=True)
    >>> [descent] = seeded_descents(table, [1, 1, 0, 0], [frozenset("abc")], [0], width=3)
    >>> descent.counts.tolist(), [table.pattern(atom) for atom in descent.atoms(0)]
    ([[0, 2]], [frozenset({'a'})])
    """
    from fca.engine.kernels.seeded_descent import Edges, Ends, Job, Scratch, descend

    codes, binned, n_queries = np.asarray(classes), table.scales, len(descriptions)
    if codes.shape != (len(table.context),) or codes.dtype.kind not in "iu" or (codes < 0).any():
        raise InputError("classes must be a whole number of at least 0 for each object")
    n_classes, n_features = int(codes.max(initial=0)) + 1, len(binned.sizes)
    width = round(n_features**0.5) if width is None else width
    if (
        not 0 < subsample <= 1
        or min(cuts, min_support, max_steps) < 1
        or width < min(n_features, 1)
    ):
        raise InputError("subsample must be above 0 and at most 1, and each count at least 1")
    codes, sampled = codes.astype(np.int32), np.empty(len(codes), np.int32)
    has = table.bits_of(descriptions)
    job = Job(
        binned, Edges(*_edges(binned)), codes, sampled, has, int(width), int(cuts), int(min_support)
    )
    scratch = Scratch(
        objects=np.arange(len(codes), dtype=np.uint32),
        queries=np.arange(n_queries, dtype=np.uint32),
        stack=np.zeros((n_queries + 2, 5), np.int64),
        path=np.zeros(min(max_steps, len(codes)), np.int64),
        seeds=np.zeros(min(max_steps, len(codes)) + 1, np.uint64),
        order=np.arange(n_features),
        swaps=np.zeros(n_features, np.int64),
        totals=np.zeros(n_classes + 1, np.int64),
        histogram=np.zeros((256, n_classes + 1), np.int32),
        atoms=np.zeros(cuts * len(table) + 1, np.int64),
        gains=np.zeros(cuts * len(table) + 1),
    )
    ends = Ends(
        of_query=np.zeros(n_queries, np.int64),
        counts=np.zeros((n_queries, n_classes), np.int64),
        paths=np.zeros((n_queries, len(scratch.path)), np.int32),
        depths=np.zeros(n_queries, np.int64),
    )
    for seed in seeds:
        scratch.seeds[0] = seed
        count = descend(job, scratch, ends, float(subsample))
        depths = ends.depths[:count].copy()
        paths = ends.paths[:count, : depths.max(initial=0)].copy()
        yield SeededDescent(
            ends.of_query.copy(), ends.counts[:count].copy(), sampled < n_classes, paths, depths
        )


def _edges(binned: BinnedAtoms) -> tuple[NDArray[np.int64], ...]:
    first = np.concatenate([[0], np.cumsum(binned.sizes)])
    origins = np.repeat(first[:-1], np.diff(binned.first))
    cuts = np.concatenate([origins + binned.high, origins + binned.low - 1])
    order = np.argsort(cuts, kind="stable")
    return first, cuts[order].searchsorted(np.arange(first[-1] + 1)), order % max(len(origins), 1)
