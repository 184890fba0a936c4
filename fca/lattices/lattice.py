"""The concept lattice."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.contexts.laws import Laws
from fca.engine.listing.mining import find_store
from fca.engine.listing.results import Concepts
from fca.errors import InputError
from fca.lattices.congruences import congruence_classes
from fca.lattices.order import ConceptOrder, sorted_edges
from fca.lattices.sublattices import generated
from fca.runtime.arguments import support_count
from fca.runtime.limits import Limits

__all__ = ["Lattice"]


class Lattice(ConceptOrder, Laws):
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

    def atoms(self) -> list[Concept]:
        """The concepts directly above the bottom."""
        self._require_whole()
        return self.parents(-1)

    def coatoms(self) -> list[Concept]:
        """The concepts directly below the top."""
        return self.children(0)

    def join_irreducibles(self) -> list[Concept]:
        """The concepts with exactly one lower cover. Every concept is a join of some of them."""
        self._require_whole()
        return self._named_once(0)

    def meet_irreducibles(self) -> list[Concept]:
        """The concepts with exactly one upper cover. Every concept is a meet of some of them."""
        return self._named_once(1)

    def witness(self, law: str) -> tuple[Concept, ...] | None:
        """Concepts that break a law, or `None` if it holds: see `BaseContext.witness`."""
        self._require_whole()
        return self.context.witness(law)

    def sublattice(self, generators: Iterable[Concept | int]) -> ConceptOrder:
        """The order of some concepts with all that their meets and joins give. It can be drawn."""
        self._require_whole()
        chosen = [self[self._place(concept)].mask for concept in generators]
        masks = generated(self.context, chosen)
        return self.suborder([Concept(self.context, mask) for mask in masks])

    def congruence(self, subcontext: Context) -> list[list[Concept]]:
        """The classes of concepts that are alike within one of the `compatible_subcontexts`.

        The classes form a lattice, which is that of the subcontext. Each is an interval, and lists
        its largest concept first.

        Raises:
            InputError: if the subcontext is not compatible.
        """
        self._require_whole()
        return congruence_classes(self, subcontext)

    def _named_once(self, side: int) -> list[Concept]:
        counts = np.bincount(np.asarray(self.edges)[:, side], minlength=len(self))
        return [self[place] for place in np.flatnonzero(counts == 1).tolist()]

    def _require_whole(self) -> None:
        if self.min_support and self.context.concept_of([]).support < self.min_support:
            raise InputError(
                "this needs the whole lattice, but min_support has cut off its lower part: "
                "build it with no min_support"
            )
