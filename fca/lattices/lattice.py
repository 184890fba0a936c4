"""The concept lattice."""

from __future__ import annotations

import numpy as np

from fca.contexts.base import BaseContext, Concept
from fca.engine.listing.mining import find_store
from fca.engine.listing.results import Concepts
from fca.lattices.order import ConceptOrder, sorted_edges
from fca.runtime.arguments import support_count
from fca.runtime.limits import Limits

__all__ = ["Lattice"]


class Lattice(ConceptOrder):
    """All concepts of a context, by falling support, with their covers.

    With `min_support` of 1 or more it is an iceberg: it has a top, and may have no bottom.
    The arguments and the errors are those of `find_concepts`; edges count towards `max_memory`.

    >>> from fca import Context
    >>> birds = Context.from_sets({"duck": ["flies", "swims"], "owl": ["flies", "hunts"]})
    >>> lattice = Lattice(birds)
    >>> lattice, lattice.top.intent
    (<Lattice: 4 concepts, 4 edges>, ('flies',))
    """

    min_support: int
    """The least number of objects of a concept."""

    def __init__(
        self,
        context: BaseContext,
        min_support: float = 0,
        n_jobs: int | None = None,
        *,
        max_concepts: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        limits = Limits(max_concepts, max_memory)
        store = find_store(context, min_support, n_jobs, limits)
        self.min_support = support_count(min_support, len(context))
        places = np.argsort(-store.supports, kind="stable").astype(np.int32)
        Concepts.__init__(self, context, store, places)
        ranks = np.empty_like(places)
        ranks[places] = np.arange(len(places))
        pairs = store.covers(limits, n_jobs)
        for start in range(0, len(pairs), 1 << 16):
            block = pairs[start : start + (1 << 16)]
            block[:] = ranks.take(block)
        self.edges = sorted_edges(pairs)
        self.notes, self.values = {}, {}

    @property
    def top(self) -> Concept:
        """The concept of all objects."""
        return self[0]

    @property
    def bottom(self) -> Concept | None:
        """The concept below all others, or `None` in an iceberg that has none."""
        uppers = np.asarray(self.edges)[:, 0]
        with_children = np.count_nonzero(uppers[1:] != uppers[:-1]) + bool(len(uppers))
        return self[-1] if with_children == len(self) - 1 else None

    def meet(self, a: Concept | int, b: Concept | int) -> Concept | None:
        """The largest common subconcept, or `None` if it has less than `min_support` objects."""
        meet = self[self._place(a)] & self[self._place(b)]
        return meet if meet.support >= self.min_support else None

    def join(self, a: Concept | int, b: Concept | int) -> Concept:
        """The smallest common superconcept."""
        objects = self[self._place(a)].mask | self[self._place(b)].mask
        return self.context.concept(Concept(self.context, objects).intent)
