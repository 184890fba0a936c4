"""Indices that rank and prune concepts.

Each follows from how many of a concept's objects have each attribute. So it depends on the context
alone, and is the same in a lattice, an iceberg, a sub-order and a stream.

Reference: Kuznetsov and Makhalova, "On Interestingness Measures of Formal Concepts", 2018.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.overlaps import Overlaps
from fca.contexts.atoms import BinaryTable
from fca.contexts.base import Concept
from fca.engine.listing.results import Concepts
from fca.errors import InputError
from fca.lattices.stability import PRECISION_BITS, share_meeting
from fca.runtime.arguments import whole_number
from fca.runtime.progress import Progress

__all__ = ["concept_index", "top_concepts"]

BATCH_CELLS = 1 << 18
BATCH_CONCEPTS = 1024
SLOW_BATCH_CONCEPTS = 32

Values = NDArray[Any]


def concept_index(concepts: Iterable[Concept], name: str) -> Values:
    """One value for each concept of a lattice, an order or any other collection.

    | Name | Value for extent A and intent B |
    |---|---|
    | `support` | the size of A |
    | `stability` | the share of the subsets of A whose intent is B |
    | `stability_lower`, `stability_upper` | bounds on it, which are quick at any size |
    | `delta_stability` | the fewest objects that are lost on the way to a subconcept |
    | `separation` | the share of the crosses in A's rows and B's columns that lie in A × B |
    | `lift` | the support over what it would be if the attributes of B were independent |

    Raises:
        InputError: for an unknown name.
        LimitError: if the exact stability of a concept takes too long.

    >>> from fca import Context, Lattice
    >>> lattice = Lattice(Context.from_sets(["ab", "ab", "ac"]))
    >>> concept_index(lattice, "stability").tolist()
    [0.375, 0.75, 0.5, 1.0]
    """
    measure = INDICES[check_index(name)]
    if name == "support" and isinstance(concepts, Concepts):
        return concepts.supports.astype(np.int64)
    most = SLOW_BATCH_CONCEPTS if name == "stability" else BATCH_CONCEPTS
    values = [measure(batch) for batch in _batches(concepts, name, most)]
    return np.concatenate(values) if values else np.empty(0)


def top_concepts(concepts: Iterable[Concept], k: int, by: str) -> list[tuple[Concept, float]]:
    """The `k` concepts with the largest index, with its values. It holds no others in memory.

    Ties go to the larger support, and then to the extent whose last object is earlier.

    >>> from fca import Context, iter_concepts
    >>> top_concepts(iter_concepts(Context.from_sets(["ab", "ab", "ac"]), 1), 1, "stability")
    [(<Concept {0, 1}: {a, b}>, 0.75)]
    """
    whole_number("k", k)
    measure = INDICES[check_index(by)]
    bound = _Batch.stability_upper if by == "stability" else measure
    best: list[tuple[float, int, int, Concept]] = []
    for batch in _batches(concepts, by, BATCH_CONCEPTS):
        bounds = bound(batch)
        for place in np.argsort(-bounds, kind="stable").tolist():
            concept, value = batch.concepts[place], bounds[place].item()
            if len(best) == k and (value, concept.support) < best[0][:2]:
                continue
            if by == "stability":
                value = batch.stability_at(place)
            push = heapq.heappush if len(best) < k else heapq.heappushpop
            push(best, (value, concept.support, -concept.mask, concept))
    return [(concept, value) for value, _, _, concept in sorted(best, reverse=True)]


@dataclass(frozen=True)
class _Batch:
    """Some concepts, with a method for each index."""

    table: BinaryTable
    overlaps: Overlaps
    concepts: list[Concept]

    def support(self) -> Values:
        return self._sizes

    def stability(self) -> Values:
        return np.array([self.stability_at(place) for place in range(len(self.concepts))])

    def stability_at(self, place: int) -> float:
        low, high = self._lower[place].item(), self._upper[place].item()
        if low == high:
            return low
        extent, losses = self.concepts[place].mask, self._losses[place]
        close = np.flatnonzero(losses <= min(PRECISION_BITS, self._sizes[place])).tolist()
        share = share_meeting({extent & ~self.table.column(at) for at in close})
        return min(max(share, low), high)

    def stability_lower(self) -> Values:
        return self._lower

    def stability_upper(self) -> Values:
        return self._upper

    def delta_stability(self) -> Values:
        return np.minimum(self._losses.min(axis=1, initial=np.inf), self._sizes).astype(np.int64)

    def separation(self) -> Values:
        area = self._sizes * self._shared.sum(axis=1)
        crosses = self._counts.sum(axis=1) + self._shared @ self.table.supports - area
        return area / np.maximum(crosses, 1)

    def lift(self) -> Values:
        tightest = self._shared.copy()
        specific, general = self.table.vocabulary.links
        concepts, links = np.nonzero(self._shared[:, specific])
        tightest[concepts, general[links]] = False
        n_objects = max(self.table.incidence.n_rows, 1)
        shares = np.where(tightest, self.table.supports / n_objects, 1)
        return self._sizes / n_objects / np.maximum(shares.prod(axis=1), np.finfo(float).tiny)

    @cached_property
    def _sizes(self) -> NDArray[np.int64]:
        return np.array([concept.support for concept in self.concepts], np.int64)

    @cached_property
    def _counts(self) -> NDArray[np.int64]:
        return self.overlaps([concept.mask for concept in self.concepts])

    @cached_property
    def _shared(self) -> NDArray[np.bool_]:
        return self._counts == self._sizes[:, None]

    @cached_property
    def _losses(self) -> NDArray[np.float64]:
        """The objects lost to each attribute; infinite where it is no step towards a subconcept."""
        losses = np.where(self._shared, np.inf, self._sizes[:, None] - self._counts)
        specific, general = self.table.vocabulary.links
        concepts, links = np.nonzero(~self._shared[:, general])
        losses[concepts, specific[links]] = np.inf
        return losses

    @cached_property
    def _upper(self) -> Values:
        return 1 - np.exp2(-self._losses.min(axis=1, initial=np.inf))

    @cached_property
    def _lower(self) -> Values:
        """Meeting one gap makes meeting another no less likely (Harris's inequality)."""
        chances = np.where(self._counts > 0, 1 - np.exp2(-self._losses), 1)
        return np.clip(chances.prod(axis=1), np.exp2(-self._sizes), self._upper)


INDICES: dict[str, Callable[[_Batch], Values]] = {
    "support": _Batch.support,
    "stability": _Batch.stability,
    "stability_lower": _Batch.stability_lower,
    "stability_upper": _Batch.stability_upper,
    "delta_stability": _Batch.delta_stability,
    "separation": _Batch.separation,
    "lift": _Batch.lift,
}


def check_index(name: str) -> str:
    if name not in INDICES:
        raise InputError(f"there is no index {name!r}; there are {', '.join(INDICES)}")
    return name


def _batches(concepts: Iterable[Concept], name: str, most: int) -> Iterator[_Batch]:
    total = len(concepts) if isinstance(concepts, Concepts | list) else None
    stream = iter(concepts)
    first = next(stream, None)
    if first is None:
        return
    if not isinstance(first, Concept):
        raise InputError(f"expected a concept, not {first!r}")
    context = first.context
    table = BinaryTable.of_atoms(context, []) if name == "support" else BinaryTable.of(context)
    overlaps, width = Overlaps(table.incidence), len(table.vocabulary)
    size = min(most, BATCH_CELLS // (width + len(first.context) // 64 + 1) + 1)
    stream, done = chain([first], stream), 0
    with Progress(f"Computing {name}") as progress:
        while batch := list(islice(stream, size)):
            yield _Batch(table, overlaps, batch)
            done += len(batch)
            progress.update(done / total if total else None, f"{done:,} concepts")
