"""Seeded greedy descents: the cheapest search for good concepts that cover a description."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.engine.best.atoms import AtomTable
from fca.engine.kernels.binned_atoms import BinnedAtoms
from fca.errors import InputError

__all__ = ["SeededDescent", "seeded_descents"]

WEIGHT_BITS = 30  # of the largest weight, as a whole number


@dataclass(frozen=True, eq=False)
class SeededDescent:
    """The concepts at which one seed's descents end.

    Attributes:
        ends: for each description, the number of its concept.
        counts: for each concept, its objects of each class; their weights, if they have any.
        supports: for each concept, the number of its objects.
    """

    ends: NDArray[np.int64]
    counts: NDArray[Any]
    supports: NDArray[np.int64]
    _paths: NDArray[np.int32]
    _depths: NDArray[np.int64]
    _objects: Any
    _seed: int

    @cached_property
    def sample(self) -> NDArray[np.bool_]:
        """Which objects could choose the steps."""
        return self.draws(np.arange(len(self._objects.keys))).max(axis=1, initial=0) > 0

    def draws(self, rows: NDArray[np.intp]) -> NDArray[np.int8]:
        """For each of some objects, a row: 1 for a sampled copy, 0 for another, and then -1."""
        from fca.engine.kernels.seeded_sample import MAX_COPIES, NO_COPY, draw_copies

        rows = np.arange(len(self._objects.keys))[rows]
        draws = np.full((len(rows), MAX_COPIES), NO_COPY, np.int8)
        draw_copies(self._objects, np.uint64(self._seed), rows, draws)
        return draws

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
    weights: Any = None,
    keys: Any = None,
    max_sample: int | None = None,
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
        weights: an object of weight w counts as w objects, and is sampled as about w copies (at
            most 8).
        keys: for each object, the whole number that settles with a seed whether it is sampled; by
            default its position. Its further copies have the next numbers.
        max_sample: in an extent of more objects, about this many of them choose the step.

    >>> from fca import Context
    >>> context = Context.from_sets(["ab", "ac", "bc", "c"])
    >>> table = AtomTable(context, compact=True)
    >>> [descent] = seeded_descents(table, [1, 1, 0, 0], [frozenset("abc")], [0], width=3)
    >>> descent.counts.tolist(), [table.pattern(atom) for atom in descent.atoms(0)]
    ([[0, 2]], [frozenset({'a'})])
    """
    from fca.engine.kernels.seeded_cuts import Cutting
    from fca.engine.kernels.seeded_descent import Ends, Job, descend
    from fca.engine.kernels.seeded_sample import Objects

    size, binned, n_queries = len(table.context), table.scales, len(descriptions)
    width = round(len(binned.sizes) ** 0.5) if width is None else width
    max_sample = max(size, 1) if max_sample is None else max_sample
    if (
        not 0 < subsample <= 1
        or min(cuts, min_support, max_steps, max_sample) < 1
        or width < min(len(binned.sizes), 1)
    ):
        raise InputError("subsample must be above 0 and at most 1, and each count at least 1")
    codes, masses, keys = _arrays(size, classes, weights, keys)
    unit = 2.0 ** (WEIGHT_BITS - math.frexp(masses.max(initial=0))[1])
    objects = Objects(codes, masses, keys, unit, float(subsample), int(max_sample))
    least = unit * min_support if min_support > 1 else 1.0
    first, starts, atoms = _edges(binned)
    cutting = Cutting(binned, first, starts, atoms, int(cuts), float(least))
    job = Job(cutting, objects, table.bits_of(descriptions), int(width))
    scratch = _scratch(job, n_queries, min(max_steps, size))
    ends = Ends(
        of_query=np.zeros(n_queries, np.int64),
        counts=np.zeros((n_queries, len(scratch.sample.totals))),
        supports=np.zeros(n_queries, np.int64),
        paths=np.zeros((n_queries, len(scratch.path)), np.int32),
        depths=np.zeros(n_queries, np.int64),
    )
    for seed in seeds:
        scratch.seeds[0] = seed
        count = descend(job, scratch, ends) if n_queries else 0
        counts = ends.counts[:count].astype(np.int64 if weights is None else np.float64)
        supports, depths = ends.supports[:count].copy(), ends.depths[:count].copy()
        paths = ends.paths[:count, : depths.max(initial=0)].copy()
        yield SeededDescent(ends.of_query.copy(), counts, supports, paths, depths, objects, seed)


def _arrays(size: int, classes: Any, weights: Any, keys: Any) -> tuple[Any, Any, Any]:
    classes = np.asarray(classes)
    weights = np.ones(size) if weights is None else np.array(weights, np.float64)
    keys = np.arange(size) if keys is None else np.asarray(keys)
    if classes.shape != (size,) or classes.dtype.kind not in "iu" or (classes < 0).any():
        raise InputError("classes must be a whole number of at least 0 for each object")
    if weights.shape != (size,) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError("weights must be a finite number of at least 0 for each object")
    if keys.shape != (size,) or keys.dtype.kind not in "iu":
        raise InputError("keys must be a whole number for each object")
    return classes.astype(np.int32), weights, keys.astype(np.int64)


def _scratch(job: Any, n_queries: int, depth: int) -> Any:
    from fca.engine.kernels.seeded_cuts import Candidates
    from fca.engine.kernels.seeded_descent import FRAME, Scratch
    from fca.engine.kernels.seeded_sample import Sample

    classes, binned = job.objects.classes, job.cutting.binned
    size, n_classes = len(classes), int(classes.max(initial=0)) + 1
    extents = np.empty(size * (n_queries.bit_length() + 1) + 1, np.uint32)
    extents[:size] = classes.astype(np.min_scalar_type(n_classes)).argsort(kind="stable")
    room = job.cutting.cuts * len(job.cutting.atoms) + 1
    return Scratch(
        extents,
        queries=np.arange(n_queries, dtype=np.uint32),
        stack=np.zeros((n_queries + 2, FRAME), np.int64),
        path=np.zeros(depth, np.int64),
        seeds=np.zeros(depth + 1, np.uint64),
        order=np.arange(len(binned.sizes)),
        swaps=np.zeros(len(binned.sizes), np.int64),
        sample=Sample(
            rows=np.empty(size, np.uint32),
            weights=np.empty(size, np.int64),
            ends=np.zeros(n_classes, np.int64),
            totals=np.zeros(n_classes, np.int64),
            drawn=np.empty(size, np.int64),
        ),
        candidates=Candidates(np.zeros(room, np.int64), np.zeros(room), np.empty(size, np.uint8)),
    )


def _edges(binned: BinnedAtoms) -> tuple[NDArray[np.int64], ...]:
    first = np.concatenate([[0], np.cumsum(binned.sizes)])
    origins = np.repeat(first[:-1], np.diff(binned.first))
    cuts = np.concatenate([origins + binned.high, origins + binned.low - 1])
    order = np.argsort(cuts, kind="stable")
    return first, cuts[order].searchsorted(np.arange(first[-1] + 1)), order % max(len(origins), 1)
